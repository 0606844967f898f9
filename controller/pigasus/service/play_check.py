"""The check before Play: all that would spoil a game, found before it starts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pigasus.games.base import Game
from pigasus.games.dealing import TABLE_DEALS, short_of_tags
from pigasus.games.needs import Need
from pigasus.games.seating import Player, Seating, Value
from pigasus.games.topics import TRAITS
from pigasus.service.readers.remedies import not_walked
from pigasus.service.service import Service
from pigasus.table.sightings import CENTRE
from pigasus.table.tag_on_reader import Origin
from pigasus.words import Malformed, Refused, Text, tr

_MOST_PIECES_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that stands in a game's way, and the first few `pieces` that it is about.

    It also goes away if the `seat` is left free, or the `house_rule` is changed, for example to what
    `instead` has.
    """

    kind: Literal["not-walked", "small-deck", "untagged", "on-centre", "too-many-traits", "wrong-card"]
    message: Text
    pieces: Sequence[str] = ()
    seat: str | None = None
    house_rule: str | None = None
    instead: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Dealing:
    """The table will deal the cards, because only `tagged` of the `needed` have tags. It spoils nothing."""

    message: Text
    tagged: int
    needed: int


def findings(service: Service, game: Game[Any], seating: Seating) -> list[Finding]:
    """`game` is on its topic, and has the traits that would be played."""
    # The demo's pieces follow whatever wiring it has, and it clears its own table.
    real = not seating.on_screen and service.simulator is None
    return [
        *(_wiring(service, game) if real else ()),
        *(() if seating.on_screen else _trait_cards(service, game, seating)),
        *_shortages(service, game, seating),
        *(_on_centre(service, game) if real else ()),
    ]


def dealing(service: Service, game: Game[Any], seating: Seating) -> Dealing | None:
    """What the lobby says beforehand, so that a family that is half-way through tagging is not surprised."""
    uids = service.inventory.uids
    if (need := short_of_tags(seating, _needs(service, game, seating), uids)) is None:
        return None
    tagged = sum(piece.id in uids for piece in need.pieces)
    message = tr("The table deals the cards, so you need only your chips.")
    if tagged:
        message = tr(
            "The table deals the cards. To turn your own, tag at least {needed}. Tagged so far: {tagged}.",
            needed=need.fewest,
            tagged=tagged,
        )
    return Dealing(message, tagged, need.fewest)


def refuse_unless_ready(service: Service, game: Game[Any], seating: Seating) -> None:
    for finding in findings(service, service.preparing.with_its_traits(game, seating), seating):
        raise Refused("not-ready", finding.message)


def _wiring(service: Service, game: Game[Any]) -> Iterator[Finding]:
    """Tagged mats tell the table what lies on each reader, however it is wired."""
    if service.ring.walked:
        return
    tagged = {piece.pad for piece in service.inventory.tagged(game)}
    if not game.traits or any(trait.id not in tagged for trait in game.traits):
        yield Finding("not-walked", not_walked(service.ring))


def _trait_cards(service: Service, game: Game[Any], seating: Seating) -> Iterator[Finding]:
    """Either finding also goes away if the choice of traits is left to the table and its tagged cards."""
    instead = {TRAITS.id: TRAITS.default}
    if game.traits and len(game.pads) > len(service.ring.readers):
        try:
            service.preparing.prepared(game, seating)
        except Malformed as refusal:
            yield Finding("too-many-traits", refusal.text, instead=instead)
            return
    for mat in service.game.pieces.mats.misplaced(game)[:1]:
        unchosen = service.inventory.is_used_by(game, mat.piece) and TRAITS.value(seating)
        yield Finding("wrong-card", mat.message, [mat.piece], instead=instead if unchosen else {})


def _needs(service: Service, game: Game[Any], seating: Seating) -> list[Need]:
    # The lobby is checked while it fills, and a game knows only seatings that it can be played with.
    free = [Player(seat, seat) for seat in game.seats if seat not in seating.by_seat]
    enough = replace(
        seating, players=(*seating.players, *free[: max(0, game.fewest_players - len(seating.players))])
    )
    needs = game.needs(enough, service.inventory.used_by(game))
    return [need for need in needs if need.seat in (None, *seating.by_seat)]


def _shortages(service: Service, game: Game[Any], seating: Seating) -> Iterator[Finding]:
    """Of several needs for the same pieces, only the first that is not met."""
    reported = set()
    for need in _needs(service, game, seating):
        if (need.names, need.seat) not in reported and (finding := _shortage(service, need, seating)):
            reported.add((need.names, need.seat))
            yield finding


def _shortage(service: Service, need: Need, seating: Seating) -> Finding | None:
    names, fewest, there = need.names, need.fewest, len(need.pieces)
    if there < fewest:
        message = need.if_too_few or tr(
            "{pieces}: the deck needs {fewest}, and has only {there}.",
            pieces=names,
            fewest=fewest,
            there=there,
        )
        return Finding("small-deck", message, (), need.seat, need.house_rule, need.instead)
    untagged = [piece.id for piece in need.pieces if piece.id not in service.inventory.uids]
    can_be_dealt = need.may_be_dealt and seating.settings.get(TABLE_DEALS.id, True)
    if seating.on_screen or can_be_dealt or (tagged := there - len(untagged)) >= fewest:
        return None
    pieces = tr("{pieces} for {name}", pieces=names, name=seating.names[need.seat]) if need.seat else names
    message = (
        tr(
            "{pieces}: the table knows only {tagged} of {fewest}. Tag the others first.",
            pieces=pieces,
            tagged=tagged,
            fewest=fewest,
        )
        if tagged
        else tr("{pieces}: the table knows none yet. Tag at least {fewest}.", pieces=pieces, fewest=fewest)
    )
    return Finding("untagged", message, untagged[:_MOST_PIECES_SHOWN], need.seat, need.house_rule)


def _on_centre(service: Service, game: Game[Any]) -> Iterator[Finding]:
    inventory, tracker = service.inventory, service.game.pieces
    cards = [
        piece
        for piece, place in tracker.resting.items()
        if place.origin is Origin.READER
        and tracker.position(place) == CENTRE
        and inventory.is_used_by(game, piece)
        and inventory.pieces[piece].kind == "card"
    ]
    if cards:
        message = tr("A card is still lying on the centre. Take it off first.")
        yield Finding("on-centre", message, cards[:_MOST_PIECES_SHOWN])
