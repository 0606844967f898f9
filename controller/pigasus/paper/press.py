"""Makes a PDF in a child process, for the service."""

from dataclasses import replace

from pigasus import child_process
from pigasus.paper.order import Order
from pigasus.paper.sheets import Kind, Sheet, find, make_pdf
from pigasus.words import tr

PRINTING = child_process.Task(
    tr("This printout"),
    tr("Put fewer cards in the deck, and print them in parts."),
    most_s=280,
)

_received_photos: dict[str, bytes | None] = {}
"""Filled only in the child."""


def make_pdf_in_child(sheet: Sheet, order: Order) -> bytes:
    """The photos are handed over one at a time and shrunk, since all of them may not fit into memory."""
    deck = (
        sheet.game.deck if sheet.game and sheet.kind in (Kind.CARDS, Kind.OWN_CARDS, Kind.SOLUTIONS) else None
    )
    cards = order.cards[deck.id] if deck else ()
    names = [card.photo for card in cards if card.in_deck and card.photo]
    with child_process.started(PRINTING) as child:
        for name in set(names):
            if jpeg := order.photo(name):
                child.call(_receive_photo, name, jpeg, len(names))
        return child.call(_make_pdf, sheet.id, replace(order, photo=_received_photo))


def _receive_photo(name: str, jpeg: bytes, photos_in_deck: int) -> None:
    from pigasus.paper.photos import LARGEST_MM, for_print

    _received_photos[name] = for_print(jpeg, LARGEST_MM, photos_in_deck)


def _received_photo(name: str) -> bytes | None:
    return _received_photos.get(name)


def _make_pdf(sheet_id: str, order: Order) -> bytes:
    return make_pdf(find(sheet_id), order)
