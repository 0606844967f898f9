"""The family's own topics: making one from a sheet or a pack, changing it, and passing it on."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from pigasus.cards import packs, topic_editing, topic_import, topics
from pigasus.cards.editing import Editor
from pigasus.cards.sheets import Encoding, example
from pigasus.cards.topic_listing import TopicEntry, topic_entries
from pigasus.child_process import place_in_queue
from pigasus.web.attachments import attachment
from pigasus.web.deps import Backend, paced
from pigasus.web.documented import Documented
from pigasus.web.downloads import Download
from pigasus.web.fields import Body, Id
from pigasus.web.router import api_router
from pigasus.web.routes.cards import MEDIA_TYPES, reload, uploads
from pigasus.web.uploads import with_upload
from pigasus.words import Language, Refused, tr

router = api_router("/api/topics")

_PACK_TYPE = "application/octet-stream"
"""A browser would unpack what is called a zip, or add to its name."""


class Topics(Documented[list[TopicEntry]]):
    """As `pigasus topics list --json` prints them."""


class TopicChange(Body):
    """An own topic's new names. Its id stays."""

    names: dict[Language, str]


class TraitChange(Body):
    """What is null or left out stays as it is."""

    names: dict[Language, str] | None = None
    photo: Id | None = None
    """The name that its upload returned."""
    picture: Id | None = None
    """An OpenMoji, such as "openmoji/1F68C". It replaces a photo."""


@router.get("", response_model=Topics, dependencies=[Depends(paced)], summary="Every topic with its cards")
def list_topics(backend: Backend) -> Response:
    return Response(backend.catalogue.listing(topic_entries), media_type="application/json")


@router.post(
    "",
    max_body_size=topic_import.MOST_BYTES,
    summary="Make or update a topic from the sheet or pack in the body, or say what that would change",
)
async def import_topic(
    backend: Backend,
    request: Request,
    name: Annotated[
        str | None, Query(max_length=255, description="Default: the pack's, or the file's.")
    ] = None,
    file: Annotated[str, Query(max_length=255, description="The file's name.")] = "",
    into: Annotated[Id | None, Query(description="The id of an own topic to update.")] = None,
    preview: bool = False,
    encoding: Encoding | None = None,
    language: Annotated[Language | None, Query(description="Of the names. Default: the table's.")] = None,
) -> topic_import.TopicReport:
    def work(data: Path) -> topic_import.TopicReport:
        report = topic_import.import_topic(
            backend.store,
            data,
            file,
            name=name,
            into=into,
            preview=preview,
            encoding=encoding,
            language=language,
        )
        if not preview:
            reload(backend)
        return report

    with _room_for_files():
        return await with_upload(request, work)


@router.get(
    "/example.csv",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPES["csv"]: {}}}},
    summary="A sheet to start a topic from",
)
def example_sheet(language: Language = "en") -> Response:
    return attachment(
        example.example_sheet(language), example.NAMES.say(language), ".csv", MEDIA_TYPES["csv"]
    )


@router.get(
    "/{topic}/pack",
    response_class=Response,
    responses={200: {"content": {_PACK_TYPE: {}}}},
    summary="A topic with its pictures, as one file for another table",
)
def export_pack(backend: Backend, topic: str, language: Language = "en", preview: bool = False) -> Response:
    """A `preview` sends nothing. A page asks for it first, since a plain link cannot show a refusal."""
    deck = topics.topic(backend.store, topic)
    with place_in_queue(), _room_for_files(), ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        packs.write_pack(Editor(backend.store, deck), file)
        file.flush()
        if preview:
            return Response(status_code=204)
        unless_sent.pop_all()
    return attachment(Download(file, deck.id).chunks(), deck.names.say(language), packs.SUFFIX, _PACK_TYPE)


@router.put("/{topic}", status_code=204, summary="Rename an own topic")
def rename_topic(backend: Backend, topic: str, change: TopicChange) -> None:
    topic_editing.rename_topic(backend.store, topic, change.names)
    reload(backend)


@router.put("/{topic}/traits/{id}", status_code=204, summary="Change a trait's names and picture")
def change_trait(backend: Backend, topic: str, id: str, change: TraitChange) -> None:
    with backend.store.transaction():
        if change.names is not None:
            topic_editing.rename_trait(backend.store, topic, id, change.names)
        if change.picture:
            topic_editing.set_trait_picture(backend.store, topic, id, change.picture)
        if change.photo:
            topic_editing.set_trait_photo(backend.store, topic, id, uploads.get(change.photo))
    reload(backend)


@router.delete("/{topic}", status_code=204, summary="Delete an own topic, with its cards, pictures and tags")
def delete_topic(backend: Backend, topic: str) -> None:
    topic_editing.delete_topic(backend.store, topic)
    reload(backend)


@contextmanager
def _room_for_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = tr(
            "The table has no room for this file ({reason}). Make room, and try again.", reason=error.strerror
        )
        raise Refused("no-room", text) from error
