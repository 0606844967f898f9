"""Makes a PDF in a child process, for the service."""

from dataclasses import replace

from pigasus import child_process
from pigasus.paper.order import Order
from pigasus.paper.sheets import Kind, Sheet, make_pdf
from pigasus.paper.subject import photo_in
from pigasus.words import tr

PRINTING = child_process.Task(
    tr("This printout"),
    tr("Choose fewer cards, and print them in parts."),
    most_s=280,
)

_received_photos: dict[str, bytes | None] = {}
"""Filled only in the child."""


def make_pdf_in_child(sheet: Sheet, order: Order) -> bytes:
    """The photos are handed over one at a time and shrunk, since all of them may not fit into memory."""
    cards = () if sheet.kind is Kind.TRAITS else order.selection.cards
    of_cards = [card.photo for card in cards if card.photo]
    others = [trait.picture for trait in order.selection.traits] + ([sheet.deck.cover] if sheet.deck else [])
    order = replace(order, selection=replace(order.selection, cards=cards))
    with child_process.started(PRINTING) as child:
        for name in {*of_cards, *filter(None, map(photo_in, others))}:
            if jpeg := order.photo(name):
                child.call(_receive_photo, name, jpeg, len(of_cards))
        return child.call(make_pdf, sheet, replace(order, photo=_received_photo))


def _receive_photo(name: str, jpeg: bytes, photos_in_deck: int) -> None:
    from pigasus.paper.photos import LARGEST_MM, for_print

    _received_photos[name] = for_print(jpeg, LARGEST_MM, photos_in_deck)


def _received_photo(name: str) -> bytes | None:
    return _received_photos.get(name)
