"""A topic as one file for another table: a zip of `topic.json` and the photos. See docs/topics.md.

Anybody may have made a pack, so it is opened only in a child process, and its photos are decoded there.
Neither a pack nor its photos are ever held in the service's memory all at once.
"""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Annotated

from pydantic import BaseModel, Field, ValidationError

from pigasus import child_process
from pigasus.cards import photos
from pigasus.cards.editing import MOST_OWN, Editor, checked_picture
from pigasus.cards.naming import LONGEST, checked_names, taken_name
from pigasus.cards.sheets.cells import excerpt, remark_at
from pigasus.cards.sheets.reading import CardEntry
from pigasus.cards.sheets.topic_reading import TopicContents, TraitEntry
from pigasus.cards.topics import is_own
from pigasus.catalogues import ENGLISH, LANGUAGES
from pigasus.pieces.model import MOST_TRAITS
from pigasus.store import Store
from pigasus.store.cards import CardRow, photo_name
from pigasus.words import Malformed, Names, NotFound, Refused, Text, joined, named, number, tr

FORMAT = "pigasus-topic"
VERSION = 1
SUFFIX = ".pigasus-topic"
MOST_BYTES = 30 * 2**20
"""Packed or unpacked. Its photos may take twice that once they are decoded and stored anew."""
MOST_MEMBERS = 2200

READING = child_process.Task(
    tr("This pack"), tr("Ask for one with fewer photos. Nothing was changed."), most_s=300
)

_CONTENTS = "topic.json"
_MOST_CONTENTS_BYTES = 3 * 2**20
_PEEK_BYTES = 2**20
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, RuntimeError, OverflowError)

_Id = Annotated[str, Field(pattern="^[a-z0-9][a-z0-9_-]*$", max_length=LONGEST)]


class _Label(BaseModel, strict=True):
    """The part that every version has."""

    format: str = ""
    version: int = Field(ge=1)


class _Thing(BaseModel, strict=True):
    """A trait, or what a card has in common with one."""

    id: _Id
    names: dict[str, str]
    picture: str | None = Field(default=None, pattern="^openmoji/[0-9A-F-]{1,80}$")
    photo: str | None = Field(default=None, pattern=r"^photos/[A-Za-z0-9_-]{1,80}\.[a-z]{3,4}$")


class _Card(_Thing):
    """A card with its answers."""

    traits: list[_Id] = Field(max_length=MOST_TRAITS)
    in_deck: bool = True


class _Topic(_Label):
    """All of `topic.json`."""

    id: _Id
    names: dict[str, str]
    built_in: bool = False
    traits: list[_Thing] = Field(min_length=1, max_length=MOST_TRAITS)
    cards: list[_Card] = Field(max_length=MOST_OWN + 100)


@dataclass(frozen=True, slots=True)
class Pack:
    """What a pack holds, checked."""

    id: str
    names: Names
    built_in: bool
    """It has only a family's changes to the built-in topic of this id."""
    contents: TopicContents

    def store_photos(self, store: Store) -> None:
        """Those that the store lacks."""
        stored = store.cards.photo_names()
        files = [each.photo for each in self.contents.traits] + [each.photo for each in self.contents.entries]
        for file in dict.fromkeys(files):
            if file and file.name not in stored:
                store.cards.add_photo(file.read_bytes())


def is_pack(path: Path) -> bool:
    """A zip spells out its members' names, and lists them at its end, so this parses nothing."""
    with path.open("rb") as file:
        start = file.read(_PEEK_BYTES)
        file.seek(max(0, path.stat().st_size - _PEEK_BYTES))
        return start.startswith(b"PK") and _CONTENTS.encode() in start + file.read()


def export_pack(editor: Editor) -> bytes:
    write_pack(editor, file := io.BytesIO())
    return file.getvalue()


def write_pack(editor: Editor, file: IO[bytes]) -> None:
    """Of a built-in topic, it has only the cards that the family has added or changed."""
    deck, store, typed = editor.deck, editor.store, editor.typed_names()
    row = store.topics.all()[deck.id] if is_own(deck) else None
    changed = {
        id: each
        for id, each in store.cards.all(deck.stored_as).items()
        if replace(each, in_deck=None) != CardRow(id)
    }
    cards = [
        _Card(
            id=id,
            names=dict(typed[id]),
            picture=changed[id].picture,
            photo=card.photo and f"photos/{card.photo}",
            traits=[trait.id for trait in deck.traits if trait.id in card.traits],
            in_deck=card.in_deck,
        )
        for id, card in editor.cards().items()
        if id in changed
    ]
    traits = [
        _Thing(
            id=each.id,
            names=dict(each.names),
            picture=each.picture,
            photo=each.photo and f"photos/{each.photo}",
        )
        for each in (row.traits if row else ())
    ]
    topic = _Topic(
        format=FORMAT,
        version=VERSION,
        id=deck.id,
        names=dict(row.names) if row else deck.names.json(),
        built_in=row is None,
        traits=traits or [_Thing(id=each.id, names=each.names.json()) for each in deck.traits],
        cards=cards,
    )
    # A rescued store may have lost its photos.
    things = [each for each in (*topic.traits, *topic.cards) if each.photo]
    sizes: dict[str, int] = {}
    for thing in things:
        name = str(thing.photo)
        if jpeg := store.cards.photo(PurePosixPath(name).name):
            sizes[name] = len(jpeg)
        else:
            thing.photo = None
        if sum(sizes.values()) > MOST_BYTES - _MOST_CONTENTS_BYTES:
            raise Refused(
                "too-large",
                tr(
                    "A pack can have {mb} MB at most, and this topic's photos need more. "
                    "Give some cards an emoji in place of a photo, or export a sheet.",
                    mb=MOST_BYTES >> 20,
                ),
            )
    with zipfile.ZipFile(file, "w") as archive:
        # A member that is given as a ZipInfo is dated 1980, and not today.
        contents = topic.model_dump_json(indent=1, exclude_none=True)
        archive.writestr(zipfile.ZipInfo(_CONTENTS), contents, zipfile.ZIP_DEFLATED)
        for name in sizes:
            archive.writestr(zipfile.ZipInfo(name), store.cards.photo(PurePosixPath(name).name) or b"")


def read_in_child(path: Path, stored_photos: Container[str], scratch: Path) -> Pack:
    """Its photos wait in the folder `scratch`, under the names that the store will give them.

    `stored_photos` are the names of those that this table has made itself, and need no decoding.
    """
    if path.stat().st_size > MOST_BYTES:
        raise _too_large()
    return child_process.run(READING, _read, path, stored_photos, scratch)


def _read(path: Path, stored_photos: Container[str], scratch: Path) -> Pack:
    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            return _Unpacker(archive, stored_photos, scratch).pack()
    except _UNREADABLE:
        raise _bad_pack(
            tr("This pack is damaged or incomplete. Copy it again, or export it again.")
        ) from None


class _Unpacker:
    """Reads the members that `topic.json` names, and no others. No name of theirs reaches the disk."""

    def __init__(self, archive: zipfile.ZipFile, stored_photos: Container[str], scratch: Path) -> None:
        members = archive.infolist()
        if len(members) > MOST_MEMBERS or sum(each.file_size for each in members) > MOST_BYTES:
            raise _too_large()
        # Only for these two methods does zipfile unpack bit by bit.
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
            raise zipfile.BadZipFile
        self._archive, self._stored_photos, self._scratch = archive, stored_photos, scratch
        # A pack that was unpacked and zipped again lies in a folder.
        paths = (PurePosixPath(each.filename) for each in members)
        self._folder = min(path for path in paths if path.name == _CONTENTS).parent
        self._photos: dict[str, Path] = {}
        self._photo_bytes = 0
        self._contents = TopicContents()

    def pack(self) -> Pack:
        topic, contents = self._topic(), self._contents
        for key, things in (("traits", topic.traits), ("cards", topic.cards)):
            if twice := [id for id, count in Counter(each.id for each in things).items() if count > 1]:
                raise _mistake(f"{key}.{twice[0]}")
        for trait in topic.traits:
            names = _names(trait.names, f"traits.{trait.id}")
            if taken_name(names.values(), (named(each.names) for each in contents.traits)):
                raise _mistake(f"traits.{trait.id}.names")
            picture = self._picture(trait, tr("the trait “{id}”", id=trait.id))
            contents.traits.append(TraitEntry(trait.id, names, trait.id, picture, self._photo(trait)))
        for card in topic.cards:
            if not {trait.id for trait in topic.traits}.issuperset(card.traits):
                raise _mistake(f"cards.{card.id}.traits")
            where, names = tr("the card “{id}”", id=card.id), _names(card.names, f"cards.{card.id}")
            contents.entries.append(
                CardEntry(
                    *(where, card.id, names, "", ENGLISH, frozenset(card.traits)),
                    picture=self._picture(card, where),
                    photo=self._photo(card),
                    in_deck=card.in_deck,
                )
            )
        return Pack(topic.id, _names(topic.names, "topic"), topic.built_in, contents)

    def _topic(self) -> _Topic:
        text = self._member(_CONTENTS, _MOST_CONTENTS_BYTES).decode("utf-8-sig")
        try:
            label = _Label.model_validate_json(text)
            if label.format != FORMAT:
                raise _mistake("format")
            if label.version > VERSION:
                raise from_newer_version()
            return _Topic.model_validate_json(text)
        except ValidationError as error:
            raise _mistake(".".join(map(str, error.errors()[0]["loc"])) or "JSON") from None

    def _member(self, name: str, most_bytes: int) -> bytes:
        member = self._archive.getinfo(str(self._folder / name))
        if member.file_size > most_bytes:
            raise _too_large()
        with self._archive.open(member) as file:
            return file.read(member.file_size + 1)

    def _picture(self, thing: _Thing, where: Text) -> str | None:
        try:
            return thing.picture and checked_picture(thing.picture)
        except NotFound:
            self._contents.skipped.append(remark_at(where, tr("This table does not have its picture.")))
            return None

    def _photo(self, thing: _Thing) -> Path | None:
        if thing.photo and thing.photo not in self._photos:
            jpeg = self._member(thing.photo, photos.MOST_BYTES)
            try:
                if photo_name(jpeg) not in self._stored_photos:
                    jpeg = photos.prepared(io.BytesIO(jpeg))
            except Malformed:
                cause = tr("The pack's photo for “{id}” cannot be read. Export the pack again.", id=thing.id)
                raise _bad_pack(cause) from None
            self._photo_bytes += len(jpeg)
            if self._photo_bytes > 2 * MOST_BYTES:
                raise _too_large()
            self._photos[thing.photo] = self._scratch / photo_name(jpeg)
            self._photos[thing.photo].write_bytes(jpeg)
        return self._photos.get(thing.photo or "")


def _names(names: Names, of: str) -> Names:
    """Languages that this table does not speak are left out, unless the pack has no other."""
    try:
        return checked_names(
            {ENGLISH: next(iter(names.values()), "")} if names.keys().isdisjoint(LANGUAGES) else names,
            tr("The card needs a name. One language is enough."),
        )
    except Malformed:
        raise _mistake(f"{of}.names") from None


def from_newer_version() -> Malformed:
    return Malformed(
        "newer",
        tr("This pack is from a newer Pigasus, so nothing was changed. Update Pigasus, then try again."),
    )


def _bad_pack(cause: Text) -> Malformed:
    return Malformed("bad-pack", joined([cause, tr("Nothing was changed.")]))


def _mistake(place: str) -> Malformed:
    return _bad_pack(
        tr(
            "This pack has a mistake in topic.json, at “{place}”. Correct it, or export the pack again.",
            place=excerpt(place),
        )
    )


def _too_large() -> Malformed:
    return Malformed(
        "too-large",
        tr(
            "A pack can have {mb} MB at most, packed or unpacked, in {files} files. "
            "Ask for one with fewer photos. Nothing was changed.",
            mb=MOST_BYTES >> 20,
            files=number(MOST_MEMBERS),
        ),
    )
