"""The sheets there are. What a game gets follows from its pieces, pads and traits."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.paper.order import Order
from pigasus.words import NotFound, Text, joined, tr


class Kind(StrEnum):
    """What a sheet shows."""

    CARDS = "cards"
    OWN_CARDS = "own-cards"
    TRAITS = "traits"
    CHIPS = "chips"
    SOLUTIONS = "solutions"
    OVERLAY = "overlay"
    ADDRESS = "address"


@dataclass(frozen=True, slots=True)
class Sheet:
    """One PDF that can be printed."""

    id: str
    kind: Kind
    game: Game[Any] | None
    names: Text
    about: Text
    picture: str
    """FOLDER/NAME."""


_BOTH_SIDES = tr("Print on both sides, flipped on the long edge, and cut along the lines.")
_WORDS = {
    Kind.CARDS: (tr("cards"), _BOTH_SIDES),
    Kind.OWN_CARDS: (tr("only your own cards"), _BOTH_SIDES),
    Kind.TRAITS: (tr("trait cards"), _BOTH_SIDES),
    Kind.CHIPS: (
        tr("chip labels"),
        tr("For discs of 30 mm: a label on top, the sticker underneath. The second set is spare."),
    ),
    Kind.SOLUTIONS: (
        tr("solutions"),
        tr("Every card in the deck with its answers, your own included."),
    ),
    Kind.OVERLAY: (
        tr("overlay"),
        tr("Print on one side, cut along the lines and tape the tiles together."),
    ),
}
_ADDRESS = Sheet(
    "address",
    Kind.ADDRESS,
    None,
    tr("The table's address"),
    tr("With QR codes, to keep by the table."),
    "common/logo",
)


def all_sheets() -> tuple[Sheet, ...]:
    return (*(sheet for game in GAMES.values() for sheet in _sheets_of(game)), _ADDRESS)


def _sheets_of(game: Game[Any]) -> Iterator[Sheet]:
    # A set that several games use is printed under the name of the first.
    own = [
        each for each in game.piece_sets if next(g for g in GAMES.values() if each in g.piece_sets) is game
    ]
    first = {piece.kind: piece.id for each in reversed(own) for piece in reversed(each.pieces())}
    pictures = {
        Kind.CARDS: first.get("card"),
        Kind.OWN_CARDS: game.deck.blank_picture.rpartition("/")[2]
        if game.deck and game.deck in own
        else None,
        Kind.TRAITS: first.get("mat"),
        Kind.CHIPS: first.get("chip"),
        Kind.SOLUTIONS: "cover" if game.deck in own else None,
        # Mats show which pad is which. A game without them needs the table top to say so.
        Kind.OVERLAY: None if game.traits else "cover",
    }
    for kind, picture in pictures.items():
        if picture:
            what, about = _WORDS[kind]
            names = joined([game.names, what], " – ")
            yield Sheet(f"{game.id}-{kind}", kind, game, names, about, f"{game.id}/{picture}")


def find(sheet_id: str) -> Sheet:
    by_id = {sheet.id: sheet for sheet in all_sheets()}
    wanted = sheet_id[:80].strip().lower().removesuffix(".pdf")
    if wanted in by_id:
        return by_id[wanted]
    ids = ", ".join(difflib.get_close_matches(wanted, by_id, len(by_id), cutoff=0))
    raise NotFound(
        "no-sheet", tr("There is no sheet {wanted}. Choose from: {ids}.", wanted=repr(wanted), ids=ids)
    )


def make_pdf(sheet: Sheet, order: Order) -> bytes:
    """Not for two threads at once: reportlab shares its fonts between documents."""
    from pigasus.paper import address, cards, chips, overlay, solutions
    from pigasus.paper.artwork import Artwork
    from pigasus.paper.page import Pages

    pages = Pages(order.size, order.language, sheet.names, sheet.about)
    if sheet.game is None:
        address.draw(pages, order.addresses, order.hotspot)
        return pages.pdf()
    artwork = Artwork(pages, sheet.game, order)
    match sheet.kind:
        case Kind.CARDS:
            cards.draw_cards(pages, artwork)
        case Kind.OWN_CARDS:
            cards.draw_own_cards(pages, artwork)
        case Kind.TRAITS:
            cards.draw_mats(pages, artwork)
        case Kind.CHIPS:
            chips.draw(pages, artwork)
        case Kind.SOLUTIONS:
            solutions.draw(pages, artwork)
        case Kind.OVERLAY:
            overlay.draw(pages, artwork, order.rig)
    return pages.pdf()
