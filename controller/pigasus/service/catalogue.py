"""The games with their pads, pieces, settings and commands, for `GET /api/games`.

It changes seldom and can be large, so it is not part of the state. The state's `catalogue` says when to
fetch it again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pigasus.games.base import Game, Pad
from pigasus.games.registry import GAMES
from pigasus.games.seating import Value
from pigasus.games.settings import Setting
from pigasus.pieces import Card, Piece, SeatStyle, address_of
from pigasus.pieces.model import CardOrigin, PieceKind
from pigasus.service.house_rules import as_chosen, as_laid_out, stored_settings
from pigasus.service.inventory import Inventory
from pigasus.service.service import Service
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class PadEntry:
    """One of a game's pads."""

    names: Text
    about: Text | None
    picture: str
    caption: Text | None


@dataclass(frozen=True, slots=True)
class PieceEntry:
    """One of a game's pieces. Other games may list the same piece."""

    id: str
    kind: PieceKind
    set: str
    seat: str | None
    pad: str | None
    corner: str | None
    facts: Mapping[str, str | int]
    tagged: bool
    names: Text
    about: Text | None
    picture: str


@dataclass(frozen=True, slots=True)
class PieceSetEntry:
    """A set of pieces that a game uses."""

    id: str
    names: Text


@dataclass(frozen=True, slots=True)
class CardEntry:
    """The answers of one card of a game's deck."""

    traits: Sequence[str]
    origin: CardOrigin
    why: Mapping[str, Text]
    in_deck: bool


@dataclass(frozen=True, slots=True)
class CommandEntry:
    """A command for `POST /api/game/commands/NAME`. One with `parent` needs the PIN."""

    name: str
    parent: bool
    args: Sequence[str]
    names: Text | None


@dataclass(frozen=True, slots=True)
class TopicEntry:
    """A topic that a game can be played on."""

    id: str
    names: Text
    picture: str


@dataclass(frozen=True, slots=True)
class GameEntry:
    """A game, on the `topic` that is on the table or chosen in the lobby.

    It needs `readers` readers, and `fits` if this table has as many.
    """

    id: str
    names: Text
    seats: Sequence[str]
    seat_styles: Mapping[str, SeatStyle]
    fewest_players: int
    computer_plays: bool
    readers: int
    fits: bool
    has_view: bool
    has_secret_hands: bool
    button: str | None
    ring: Sequence[str | None]
    pads: Mapping[str, PadEntry]
    traits: Sequence[str]
    piece_sets: Sequence[PieceSetEntry]
    pieces: Sequence[PieceEntry]
    cards: Mapping[str, CardEntry]
    settings: Sequence[Setting]
    rules: Mapping[str, Value]
    commands: Sequence[CommandEntry]
    topic: str | None
    topics: Sequence[TopicEntry]
    answers_hidden: bool = False


@dataclass(frozen=True, slots=True)
class WholeTopic:
    """A topic's cards and all its traits, whichever of them a game plays. The fields are a game's."""

    pads: Mapping[str, PadEntry]
    traits: Sequence[str]
    pieces: Sequence[PieceEntry]
    cards: Mapping[str, CardEntry]


def catalogue(service: Service) -> list[GameEntry]:
    return [_game_entry(service, as_chosen(service, game)) for game in GAMES.values()]


def whole_topic(service: Service, game: Game[Any]) -> WholeTopic:
    """Of the topic that is on the table or chosen in the lobby. It is empty for a game with no topics."""
    if not game.topics or not (deck := as_chosen(service, game).deck):
        return WholeTopic({}, [], [], {})
    cards = service.inventory.cards[deck.id]
    return WholeTopic(
        pads={trait.id: _pad_entry(game, Pad.for_trait(trait)) for trait in deck.traits},
        traits=[trait.id for trait in deck.traits],
        pieces=[_piece_entry(service.inventory, piece) for piece in deck.pieces(cards)],
        cards=_card_entries(cards),
    )


def without_answers(game: GameEntry) -> GameEntry:
    """The entry as it is shown during a round. What is said about a card would give an answer away too."""
    pieces = [
        replace(piece, about=None, facts={}) if piece.id in game.cards else piece for piece in game.pieces
    ]
    return replace(game, pieces=pieces, cards={}, answers_hidden=bool(game.cards))


def _game_entry(service: Service, game: Game[Any]) -> GameEntry:
    inventory = service.inventory
    cards = inventory.cards[game.deck.id] if game.deck in game.piece_sets and game.deck else ()
    topics = inventory.topics.values() if game.topics else ()
    return GameEntry(
        id=game.id,
        names=game.names,
        seats=list(game.seats),
        seat_styles={
            seat: replace(each, picture=address_of(each.picture)) for seat, each in game.seats.items()
        },
        fewest_players=game.fewest_players,
        computer_plays=game.computer_plays,
        readers=game.fewest_readers,
        fits=service.ring.fits(game),
        has_view=(game.folder / "static/view.js").is_file(),
        has_secret_hands=game.has_secret_hands,
        button=game.button,
        ring=service.ring.pads(as_laid_out(service, game) if service.ring.fits(game) else game),
        pads={pad.id: _pad_entry(game, pad) for pad in game.pads if pad},
        traits=[trait.id for trait in game.traits],
        piece_sets=[PieceSetEntry(each.id, each.names) for each in game.piece_sets],
        pieces=[_piece_entry(inventory, piece) for piece in inventory.used_by(game)],
        cards=_card_entries(cards),
        settings=game.settings,
        rules=stored_settings(service, game),
        commands=[
            CommandEntry(each.name, each.parent, list(each.args), each.names) for each in game.commands
        ],
        topic=game.deck.id if game.deck and topics else None,
        topics=[TopicEntry(deck.id, deck.names, address_of(deck.cover)) for deck in topics],
    )


def _card_entries(cards: Sequence[Card]) -> dict[str, CardEntry]:
    return {card.id: CardEntry(sorted(card.traits), card.origin, card.why, card.in_deck) for card in cards}


def _pad_entry(game: Game[Any], pad: Pad) -> PadEntry:
    return PadEntry(pad.names, pad.about, address_of(game.picture_of(pad)), pad.caption)


def _piece_entry(inventory: Inventory, piece: Piece) -> PieceEntry:
    return PieceEntry(
        id=piece.id,
        kind=piece.kind,
        set=inventory.set_of[piece.id].id,
        seat=piece.seat,
        pad=piece.pad,
        corner=piece.corner,
        facts=piece.facts,
        tagged=piece.id in inventory.uids,
        names=piece.names,
        about=piece.about,
        picture=address_of(inventory.picture_of(piece)),
    )
