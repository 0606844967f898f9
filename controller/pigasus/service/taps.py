"""Decides whether a person may make a move on screen, and when it was made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.outcome import MoveRefused
from pigasus.pieces import Piece
from pigasus.service.game.intents import too_late
from pigasus.service.game.match import Match
from pigasus.service.service import Service
from pigasus.service.virtual_table import VirtualTable
from pigasus.table.referee import Span
from pigasus.words import Malformed, Refused, tr

LONGEST_ON_ITS_WAY_US = 2_000_000
"""A tap that claims to be older than this is taken to be just so old."""


@dataclass(frozen=True, slots=True)
class Tap:
    """A piece goes to a `pad`, or else to a `position`, or else off the table."""

    piece: str
    pad: str | None = None
    position: int | None = None
    seat: str | None = None
    """Who moves it. None for a piece that anybody may move."""
    moment: str | None = None
    """The game's moment that the tablet showed. In a game it is required."""
    made_us: int | None = None
    """The game's clock as the tablet had it, which lags by the network's delay and is never ahead."""
    key: str | None = None
    """The tablet's own, for a secret card."""


def make_move(service: Service, table: VirtualTable, tap: Tap) -> None:
    """Raises `Refused` for a move that is not this seat's to make now. Nobody else then learns of it."""
    try:
        with service.change():
            _move(service, table, tap)
    except MoveRefused as refusal:
        refusal.explanation = service.show.telling.narrator(service.game.playing()).explain(refusal.outcome)
        position = _position(service, table, tap)
        if position is not None and (pad := service.ring.pad_at(service.game.playing().game, position)):
            service.game.note_tried(tap.piece, pad)
        raise


def _move(service: Service, table: VirtualTable, tap: Tap) -> None:
    piece, match = service.inventory.piece(tap.piece), table.match
    position = _position(service, table, tap)
    if position == table.positions.get(piece.id):
        # The request is a repeat, or the piece has just been cleared away.
        return
    span = _when(service.now_us(), tap, match)
    for_set_up = service.set_up.step is not None and not table.on_screen
    if match is None or match.standing.finished or for_set_up:
        table.put(piece.id, position, span)
        return
    _check_moment(service, tap, match)
    owned = _check_owner(service, table, tap, piece, match)
    if position is not None and (pad := service.ring.pad_at(match.game, position)):
        match.game.check_move(match.state, tap.seat, piece.id, pad)
        if piece.kind == "card":
            _lift_cards_from(service, table, position)
    table.put(piece.id, position, span, match.moment if owned and position is not None else None)


def trays(service: Service, table: VirtualTable, key: str | None) -> dict[str, Sequence[str]]:
    """The pieces of each person's seat that the tablet with this key may see. Cards are secret."""
    if (match := table.match) is None:
        return {}
    people = [player.seat for player in match.seating.players if not player.computer]
    seats = service.seats.held_by(key, match) if match.game.has_secret_hands else people
    return {seat: table.tray(seat) for seat in seats}


def allowed_pads(table: VirtualTable, hands: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Where each card of these secret hands may go now. Between its player's turns that is nowhere."""
    match = table.match
    if match is None or not match.game.has_secret_hands:
        return {}
    return {
        card: [pad.id for pad in match.game.pads if pad and _is_allowed(match, seat, card, pad.id)]
        for seat, cards in hands.items()
        for card in cards
    }


def _is_allowed(match: Match, seat: str, piece: str, pad: str) -> bool:
    try:
        match.game.check_move(match.state, seat, piece, pad)
    except Refused:
        return False
    return True


def _position(service: Service, table: VirtualTable, tap: Tap) -> int | None:
    inventory, match = service.inventory, table.match
    plays = match and inventory.is_used_by(match.game, tap.piece)
    game = match.game if match and plays else inventory.games_with(tap.piece)[0]
    position = tap.position if tap.pad is None else service.ring.position_of(game, tap.pad)
    places = service.ring.pads(game) if table.on_screen else service.ring.readers
    if position is not None and position >= len(places):
        raise Malformed("no-such-place", tr("This table has no such place. Choose one on the ring."))
    return position


def _when(now_us: int, tap: Tap, match: Match | None) -> Span:
    """From the tablet's reading to the request's arrival. Two taps whose spans overlap are a dead heat."""
    if match is None or tap.made_us is None:
        return Span.exactly(now_us)
    made_us = min(now_us, max(tap.made_us - match.offset_us, now_us - LONGEST_ON_ITS_WAY_US))
    return Span(made_us, now_us, now_us)


def _check_moment(service: Service, tap: Tap, match: Match) -> None:
    if tap.moment is None:
        raise Malformed("no-moment", tr("A move must name the moment that it is meant for. Reload the page."))
    if tap.moment != match.moment:
        raise too_late()
    if service.game.paused:
        raise Refused("paused", tr("The game is waiting for a parent. Try again in a moment."))


def _check_owner(service: Service, table: VirtualTable, tap: Tap, piece: Piece, match: Match) -> bool:
    """Whether the piece is the seat's own, and not one that anybody may move."""
    if piece.seat is not None:
        if piece.seat in match.seating.computers:
            raise Refused("not-yours", tr("That chip is the computer's."))
        if piece.seat != tap.seat or piece.seat not in match.seats:
            raise Refused("not-yours", tr("That chip is another player's."))
        return True
    if piece.kind == "mat" or piece.id in table.supply():
        return False
    if not match.game.has_secret_hands and piece.id in table.positions:
        return False
    # The same refusal for every card that is not in this hand, so that none gives another hand away.
    if piece.id not in trays(service, table, tap.key).get(tap.seat or "", ()):
        raise Refused("not-yours", tr("That card is not in your hand."))
    if any(service.game.intents.is_pending(other) for other in table.positions):
        raise too_late()
    return True


def _lift_cards_from(service: Service, table: VirtualTable, position: int) -> None:
    """A card takes the place of one that lies there."""
    for other, lies_at in list(table.positions.items()):
        if lies_at == position and service.inventory.pieces[other].kind == "card":
            table.put(other, None, Span.exactly(service.now_us()))
