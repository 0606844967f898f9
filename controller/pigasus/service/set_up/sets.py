"""The sets of pieces that can be tagged, on whichever topic the lobby is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.registry import GAMES
from pigasus.pieces import Piece, address_of
from pigasus.pieces.model import PieceKind
from pigasus.service.inventory import Inventory
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class TaggablePiece:
    """A piece, and whether it has a tag."""

    id: str
    kind: PieceKind
    names: Text
    picture: str
    tagged: bool


@dataclass(frozen=True, slots=True)
class TaggableSet:
    """Pieces that belong together. A topic has two sets: its cards and its trait cards."""

    id: str
    names: Text
    topic: str | None
    pieces: Sequence[TaggablePiece]


@dataclass(frozen=True, slots=True)
class Taggable:
    """All sets, and by game the ids of those that it uses on its first topic."""

    sets: Sequence[TaggableSet]
    games: Mapping[str, Sequence[str]]


def taggable(inventory: Inventory) -> Taggable:
    decks = inventory.topics.values()
    topics = {each.id: deck.id for deck in decks for each in (deck, deck.trait_cards)}
    pieces: dict[str, list[Piece]] = {}
    for piece in inventory.pieces.values():
        pieces.setdefault(inventory.set_of[piece.id].id, []).append(piece)
    sets = [
        TaggableSet(
            id,
            inventory.set_of[own[0].id].names,
            topics.get(id),
            [_entry(inventory, piece) for piece in own],
        )
        for id, own in pieces.items()
    ]
    return Taggable(sets, {game.id: [each.id for each in game.piece_sets] for game in GAMES.values()})


def _entry(inventory: Inventory, piece: Piece) -> TaggablePiece:
    picture = address_of(inventory.picture_of(piece))
    return TaggablePiece(piece.id, piece.kind, piece.names, picture, piece.id in inventory.uids)


def in_tagging_order(pieces: Sequence[Piece]) -> list[Piece]:
    """Their own order, unless the first five cards have three traits in common, as five mammals do.

    Many a family stops after five. So those are then the most unlike of the first dozen, as they are printed.
    """
    slots = [n for n, piece in enumerate(pieces) if piece.answers is not None][:12]
    traits = {n: set(answers.traits) for n in slots if (answers := pieces[n].answers)}
    if not slots or len(set.intersection(*(traits[n] for n in slots[:5]))) < 3:
        return list(pieces)
    first = slots[:1]
    while len(first) < min(5, len(slots)):
        others = (n for n in slots if n not in first)
        first.append(max(others, key=lambda n: min(len(traits[n] ^ traits[m]) for m in first)))
    taken_from = dict(zip(slots, [*first, *(n for n in slots if n not in first)], strict=True))
    return [pieces[taken_from.get(n, n)] for n in range(len(pieces))]
