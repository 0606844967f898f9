"""The family's own cards: the routes for editing them, for their photos and for sheets."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from pigasus.cards import photos, sheets
from pigasus.cards.editing import Editor
from pigasus.cards.listing import AnimalEntry, EditableDeck, animals, editable_decks
from pigasus.cards.topic_import import TopicReport, topic_report
from pigasus.cards.topics import topic
from pigasus.child_process import place_in_queue
from pigasus.web.attachments import attachment
from pigasus.web.deps import Backend, paced
from pigasus.web.documented import Documented
from pigasus.web.fields import Body, Id
from pigasus.web.router import api_router
from pigasus.web.uploads import with_upload
from pigasus.words import Language, Refused, tr

router = api_router()

_DECK = "/api/cards/{kind}"
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

uploads = photos.Uploads()


class NewCard(Body):
    """All that one tap on Save stores."""

    names: dict[Language, str]
    """By language. One is enough: it stands in for those that are empty or left out."""
    traits: list[str]
    photo: Id | None = None
    """The name that its upload returned. Null removes a card's photo; left out, the photo stays."""
    picture: Id | None = None
    """An OpenMoji, such as "openmoji/1F68C". It replaces a photo, and null removes both."""


class CorrectedCard(NewCard):
    """A save of a card that exists."""

    based_on: Id | None = None
    """The card's `version` when editing began. The save is refused if it would undo a newer one."""


class DeckChoice(Body):
    """Cards to put into the deck, or to take out."""

    ids: list[str] | None = None
    """None for all."""
    in_deck: bool


class Animals(Documented[list[AnimalEntry]]):
    """As `pigasus animals list --json` prints them."""


class Decks(Documented[list[EditableDeck]]):
    """Each with all its cards."""


class AddedCard(BaseModel):
    """The id that a new card was given."""

    id: str


class UploadedPhoto(BaseModel):
    """The name under which a save can refer to a photo."""

    name: str


def _editor(backend: Backend, kind: str) -> Editor:
    return Editor(backend.store, topic(backend.store, kind))


Editing = Annotated[Editor, Depends(_editor)]


@router.get(
    "/api/animals",
    response_model=Animals,
    dependencies=[Depends(paced)],
    summary="Every animal with its answers",
)
def list_animals(backend: Backend) -> Response:
    return Response(backend.catalogue.listing(animals), media_type="application/json")


@router.get(
    "/api/cards",
    response_model=Decks,
    dependencies=[Depends(paced)],
    summary="The decks that a family can edit",
)
def list_decks(backend: Backend) -> Response:
    return Response(backend.catalogue.listing(editable_decks), media_type="application/json")


@router.post(
    _DECK + "/photos",
    dependencies=[Depends(_editor)],
    max_body_size=photos.MOST_BYTES,
    summary="Prepare a photo for a save, and store nothing",
)
async def upload_photo(request: Request) -> UploadedPhoto:
    try:
        jpeg = await with_upload(request, photos.prepared_in_child)
    except OSError as error:
        raise Refused(
            "no-room",
            tr(
                "The table cannot take a photo now ({reason}). Make room, or save without one.",
                reason=error.strerror,
            ),
        ) from error
    return UploadedPhoto(name=uploads.keep(jpeg))


@router.post(_DECK + "/cards", summary="Add a card. Sent twice, it adds one")
def add_card(backend: Backend, editor: Editing, card: NewCard) -> AddedCard:
    with backend.store.transaction():
        id = editor.add(card.names, card.traits)
        _save_picture(editor, id, card)
    reload(backend)
    return AddedCard(id=id)


@router.put(_DECK + "/cards/{id}", status_code=204, summary="Change a card's names, answers and picture")
def correct_card(backend: Backend, editor: Editing, id: str, card: CorrectedCard) -> None:
    with editor.unless_changed_since(id, card.based_on):
        editor.correct(id, card.names, card.traits)
        _save_picture(editor, id, card)
    reload(backend)


@router.delete(
    _DECK + "/cards/{id}", status_code=204, summary="Delete an own card, or reset one of the deck's"
)
def remove_card(backend: Backend, editor: Editing, id: str) -> None:
    editor.remove(id)
    reload(backend)


@router.put(_DECK + "/deck", status_code=204, summary="Put cards into the deck, or take them out")
def choose_deck(backend: Backend, editor: Editing, choice: DeckChoice) -> None:
    editor.set_in_deck(editor.cards() if choice.ids is None else choice.ids, choice.in_deck)
    reload(backend)


@router.get(
    _DECK + "/sheet.{format}",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
    summary="All cards as a sheet",
)
def export_sheet(editor: Editing, format: sheets.Format, language: Language = "en") -> Response:
    with place_in_queue():
        content = sheets.export_sheet(editor, format, language)
    return attachment(content, editor.deck.names.say(language), f".{format}", MEDIA_TYPES[format])


@router.post(
    _DECK + "/sheet",
    max_body_size=sheets.MOST_BYTES,
    summary="Import the sheet in the body, or say what that would change",
)
async def import_sheet(
    backend: Backend,
    editor: Editing,
    request: Request,
    preview: bool = False,
    encoding: sheets.Encoding | None = None,
) -> TopicReport:
    def work(data: bytes) -> TopicReport:
        report = sheets.import_sheet(editor, data, preview=preview, encoding=encoding)
        if not preview:
            reload(backend)
        return topic_report(report, editor.deck)

    with place_in_queue():
        return await run_in_threadpool(work, await request.body())


def _save_picture(editor: Editor, id: str, card: NewCard) -> None:
    if "picture" in card.model_fields_set:
        editor.set_picture(id, card.picture)
    if "photo" in card.model_fields_set:
        editor.set_photo(id, uploads.get(card.photo) if card.photo else None)


def reload(backend: Backend) -> None:
    backend.call(lambda service: service.reload())
