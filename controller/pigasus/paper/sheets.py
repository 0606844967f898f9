"""The sheets there are. What a game gets follows from its pieces and pads, and each topic has its own."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.paper.order import Order
from pigasus.paper.subject import Subject
from pigasus.pieces import Deck
from pigasus.pieces.model import MOST_TRAITS
from pigasus.words import NotFound, Text, joined, listed, tr


class Kind(StrEnum):
    """What a sheet shows."""

    CARDS = "cards"
    OWN_CARDS = "own-cards"
    TRAITS = "traits"
    CHIPS = "chips"
    SOLUTIONS = "solutions"
    PADS = "pads"
    OVERLAY = "overlay"
    ADDRESS = "address"


@dataclass(frozen=True, slots=True)
class Sheet:
    """One PDF that can be printed."""

    id: str
    kind: Kind
    subject: Subject | None
    names: Text
    about: Text
    picture: str
    """As `address_of` takes it."""

    @property
    def deck(self) -> Deck | None:
        """The topic that it shows, if any."""
        return self.subject.deck if self.subject else None


_OF_A_TOPIC = (Kind.CARDS, Kind.OWN_CARDS, Kind.TRAITS, Kind.SOLUTIONS)
_MOST_SUGGESTED = 20

_ONE_SIDE = tr("Print on one side, cut along the lines, and lay each card on its reader.")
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
        tr("Each card with its answers."),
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
    """Those of every game, on the topic that it comes with, and the address."""
    return (*(sheet for game in GAMES.values() for sheet in _sheets_of(game)), _ADDRESS)


def topic_sheets(deck: Deck) -> tuple[Sheet, ...]:
    """Its cards, trait cards and solutions. The topic that a game comes with goes by that game's name."""
    if of_game := tuple(sheet for sheet in all_sheets() if sheet.deck is deck):
        return of_game
    game = next(game for game in GAMES.values() if game.topics and game.traits)
    subject = Subject(deck.id, deck.names, deck.cover, game.on(deck), deck)
    return (
        _sheet(subject, Kind.CARDS, deck.picture_of(deck.cards[0]) if deck.cards else deck.cover),
        _sheet(subject, Kind.TRAITS, deck.traits[0].picture),
        _sheet(subject, Kind.SOLUTIONS, "openmoji/1F4CB"),
    )


def _sheets_of(game: Game[Any]) -> Iterator[Sheet]:
    # A set that several games use is printed under the name of the first.
    own = [
        each for each in game.piece_sets if next(g for g in GAMES.values() if each in g.piece_sets) is game
    ]
    first = {piece.kind: f"{game.id}/{piece.id}" for each in own[::-1] for piece in each.pieces()[::-1]}
    deck = game.deck if game.deck in own else None
    table = Subject(game.id, game.names, f"{game.id}/cover", game)
    topic = replace(table, deck=deck)
    pictures = {
        Kind.CARDS: first.get("card"),
        Kind.OWN_CARDS: deck.blank_picture if deck else None,
        Kind.TRAITS: first.get("mat"),
        Kind.CHIPS: first.get("chip"),
        Kind.SOLUTIONS: table.cover if deck else None,
    }
    for kind, picture in pictures.items():
        if picture:
            yield _sheet(table if kind is Kind.CHIPS else topic, kind, picture)
    # Mats show which pad is which. A game without them needs cards for its few pads, or else an overlay.
    if game.traits:
        return
    if len(game.pads) > MOST_TRAITS:
        yield _sheet(table, Kind.OVERLAY, table.cover)
    else:
        names = joined([game.names, listed(pad.names for pad in game.pads if pad)], " – ")
        yield Sheet(f"{game.id}-{Kind.PADS}", Kind.PADS, table, names, _ONE_SIDE, table.cover)


def _sheet(subject: Subject, kind: Kind, picture: str) -> Sheet:
    what, about = _WORDS[kind]
    return Sheet(f"{subject.id}-{kind}", kind, subject, joined([subject.names, what], " – "), about, picture)


def is_of_use(sheet: Sheet, readers: int) -> bool:
    """False for the sheets of a game that needs more readers. Chips and topics serve on any table."""
    if sheet.subject is None or sheet.deck or sheet.kind is Kind.CHIPS:
        return True
    return sheet.subject.game.fewest_readers <= readers


def _tidied(sheet_id: str) -> str:
    return sheet_id[:120].strip().lower().removesuffix(".pdf")


def is_kind(sheet_id: str, kind: Kind) -> bool:
    """Told by the id's last word, so that a request can be judged without the family's topics."""
    return _tidied(sheet_id).rpartition("-")[2] == kind


def find(sheet_id: str, decks: Sequence[Deck] = (), topic: Deck | None = None) -> Sheet:
    """Among the games' sheets and those of `decks`. With a `topic`, "cards" or "pigs-cards" is its own."""
    by_id = {sheet.id: sheet for sheet in all_sheets()}
    by_id |= {f"{deck.id}-{sheet.kind}": sheet for deck in decks for sheet in topic_sheets(deck)}
    wanted = _tidied(sheet_id)
    if topic:
        kind = by_id[wanted].kind if wanted in by_id and by_id[wanted].deck else wanted
        wanted = f"{topic.id}-{kind}" if kind in _OF_A_TOPIC else wanted
    if wanted in by_id:
        return by_id[wanted]
    known = {sheet.id for sheet in by_id.values()}
    ids = ", ".join(difflib.get_close_matches(wanted, known, _MOST_SUGGESTED, cutoff=0))
    raise NotFound(
        "no-sheet", tr("There is no sheet {wanted}. Choose from: {ids}.", wanted=repr(wanted), ids=ids)
    )


def make_pdf(sheet: Sheet, order: Order) -> bytes:
    """Not for two threads at once: reportlab shares its fonts between documents."""
    from pigasus.paper import address, cards, chips, overlay, solutions
    from pigasus.paper.artwork import Artwork
    from pigasus.paper.page import Pages

    pages = Pages(order.size, order.language, sheet.names, sheet.about)
    if sheet.subject is None:
        address.draw(pages, order.addresses, order.hotspot)
        return pages.pdf()
    artwork = Artwork(pages, sheet.subject, order)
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
        case Kind.PADS:
            cards.draw_pads(pages, artwork)
        case Kind.OVERLAY:
            overlay.draw(pages, artwork, order.rig)
    return pages.pdf()
