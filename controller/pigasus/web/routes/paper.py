"""The PDFs, for the print buttons."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel

from pigasus.cards.topics import topic, topics
from pigasus.child_process import place_in_queue
from pigasus.network.hotspot import find_hotspot
from pigasus.paper.order import Order, Size
from pigasus.paper.press import make_pdf_in_child
from pigasus.paper.selection import ids_in, select
from pigasus.paper.sheets import Kind, Sheet, all_sheets, find, is_of_use, topic_sheets
from pigasus.pieces import address_of
from pigasus.web.access.code import with_code
from pigasus.web.deps import Backend
from pigasus.web.router import api_router
from pigasus.words import Language, Malformed, Text, tr

router = api_router("/api/paper")

MOST_CHOSEN = 200
"""Cards in one selection. Their ids travel in the PDF's address."""


class Pictured(BaseModel):
    """A topic, a card or a trait, to be chosen."""

    id: str
    names: Text
    picture: str


class Printout(Pictured):
    """A PDF that the table can make."""

    about: Text
    url: str
    topic: str | None
    """The id of the topic that it shows."""
    of_use: bool
    """False if it belongs to a game that needs more readers than this table has."""


class PrintableTopic(Pictured):
    """A topic's sheets, and what they can be narrowed to. It holds no answers."""

    sheets: list[Printout]
    cards: list[Pictured]
    """Those in the deck."""
    traits: list[Pictured]
    most_chosen: int = MOST_CHOSEN


def _printout(backend: Backend, sheet: Sheet) -> Printout:
    return Printout(
        id=sheet.id,
        names=sheet.names,
        about=sheet.about,
        picture=address_of(sheet.picture),
        url=f"/api/paper/{sheet.id}.pdf",
        topic=sheet.deck.id if sheet.deck else None,
        of_use=is_of_use(sheet, len(backend.rig.readers)),
    )


def _pictured(id: str, names: Text, picture: str) -> Pictured:
    return Pictured(id=id, names=names, picture=address_of(picture))


@router.get("", summary="What can be printed for the games")
def printouts(backend: Backend) -> list[Printout]:
    return [_printout(backend, sheet) for sheet in all_sheets()]


@router.get("/topics", summary="The topics that can be printed")
def printable_topics(backend: Backend) -> list[Pictured]:
    return [_pictured(deck.id, deck.names, deck.cover) for deck in topics(backend.store)]


@router.get("/topics/{id}", summary="What can be printed of a topic")
def printable_topic(backend: Backend, id: str) -> PrintableTopic:
    deck = topic(backend.store, id)
    return PrintableTopic(
        id=deck.id,
        names=deck.names,
        picture=address_of(deck.cover),
        sheets=[_printout(backend, sheet) for sheet in topic_sheets(deck)],
        cards=[
            _pictured(each.id, each.names, deck.picture_of(each))
            for each in select(backend.store, deck).cards
        ],
        traits=[_pictured(each.id, each.names, each.picture) for each in deck.traits],
    )


Ids = Annotated[str, Query(description="Ids with commas between them. Without any, all are printed.")]


@router.get("/{sheet_id}.pdf", response_class=Response, responses={200: {"content": {"application/pdf": {}}}})
def pdf(
    backend: Backend,
    sheet_id: str,
    size: Size = "a4",
    language: Language = "en",
    cards: Ids = "",
    traits: Ids = "",
) -> Response:
    store = backend.store
    sheet = find(sheet_id, topics(store))
    if len(ids_in(cards)) > MOST_CHOSEN:
        raise Malformed(
            "too-many-cards", tr("Choose at most {most} cards at a time, or all.", most=MOST_CHOSEN)
        )
    addresses = with_code(store, backend.addresses())
    hotspot = find_hotspot() if backend.wifi and sheet.kind is Kind.ADDRESS else None
    with place_in_queue():
        selection = select(store, sheet.deck, ids_in(cards), ids_in(traits))
        order = Order(size, language, backend.rig, addresses, selection, store.cards.photo, hotspot)
        content = make_pdf_in_child(sheet, order)
    headers = {"Content-Disposition": f'inline; filename="{sheet.id}-{size}-{language}.pdf"'}
    return Response(content, media_type="application/pdf", headers=headers)
