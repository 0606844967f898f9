"""A backup as one file: a zip of a manifest and a copy of the store. See docs/storage.md."""

import hashlib
import sqlite3
import time
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO

from pydantic import BaseModel, Field, NonNegativeInt

from pigasus.store import schema
from pigasus.store.connections import connect
from pigasus.store.files import STORE_NAME
from pigasus.words import Malformed, number, tr

FORMAT = "pigasus-backup"
VERSION = 1
SUFFIX = ".pigasus"
MOST_BYTES = 4_000_000_000
"""The limit on a backup, packed or unpacked. 2,000 photos of pure noise come to half of it."""

_MANIFEST = "manifest.json"
_MOST_MANIFEST_BYTES = 4096
_LATEST_DATE_S = 2**35
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, RuntimeError, OverflowError)


class Counts(BaseModel, frozen=True):
    """How many of each thing a backup holds. `cards` are the family's own and those that it has changed."""

    tags: NonNegativeInt
    players: NonNegativeInt
    cards: NonNegativeInt
    photos: NonNegativeInt
    games: NonNegativeInt
    topics: NonNegativeInt = 0


class _Label(BaseModel, frozen=True):
    """The part of a manifest that every version has."""

    format: str = ""
    version: int = 0


class Manifest(_Label, frozen=True):
    """What a backup says about itself."""

    made_at: float = Field(ge=0, le=_LATEST_DATE_S)
    counts: Counts
    sha256: str
    revision: int = Field(default=0, ge=0, lt=2**62)


def file_name(made_at: float) -> str:
    """The name under which a backup is saved or downloaded."""
    return f"pigasus-{time.strftime('%Y-%m-%d-%H%M', time.localtime(made_at))}{SUFFIX}"


def pack(copy: Path, file: IO[bytes], made_at: float) -> Manifest:
    """Writes the copy of a store to `file`, as a backup."""
    if copy.stat().st_size > MOST_BYTES:
        raise too_large()
    with closing(connect(copy)) as connection, copy.open("rb") as pages:
        counts = {
            table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in Counts.model_fields
        }
        manifest = Manifest(
            format=FORMAT,
            version=VERSION,
            made_at=min(max(made_at, 0), _LATEST_DATE_S),
            counts=Counts(**counts),
            sha256=hashlib.file_digest(pages, "sha256").hexdigest(),
            revision=schema.revision_of(connection),
        )
    # A Pi with no clock may believe that it is 1970, which is before a zip's dates begin.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest.model_dump_json(indent=1))
        archive.write(copy, STORE_NAME)
    return manifest


def manifest_of(path: Path) -> Manifest:
    """Reads only the manifest, and refuses a file that has no sound one."""
    if path.stat().st_size > MOST_BYTES:
        raise too_large()
    try:
        with zipfile.ZipFile(path) as archive:
            if _MANIFEST not in archive.namelist():
                raise foreign()
            with archive.open(_MANIFEST) as member:
                text = member.read(_MOST_MANIFEST_BYTES)
        label = _Label.model_validate_json(text)
        if label.format != FORMAT:
            raise foreign()
        if label.version > VERSION:
            raise schema.newer()
        return Manifest.model_validate_json(text)
    except (*_UNREADABLE, OSError):
        with path.open("rb") as file:
            began_well = _MANIFEST.encode() in file.read(64)
        raise (damaged() if began_well else foreign()) from None


def unpacked_bytes(path: Path) -> int:
    """The size of the store in a backup, as the zip declares it. Unpacking never gives more."""
    manifest_of(path)
    try:
        with zipfile.ZipFile(path) as archive:
            member = archive.getinfo(STORE_NAME)
    except _UNREADABLE:
        raise damaged() from None
    # Only for these two methods does zipfile unpack bit by bit.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.header_offset < 0:
        raise damaged()
    if member.file_size > MOST_BYTES:
        raise too_large()
    return member.file_size


def read_back(path: Path, into: IO[bytes] | None = None) -> Manifest:
    """Reads every byte and checks it against the manifest."""
    manifest, digest = manifest_of(path), hashlib.sha256()
    unpacked_bytes(path)
    try:
        with zipfile.ZipFile(path) as archive, archive.open(STORE_NAME) as pages:
            while chunk := pages.read(1 << 18):
                digest.update(chunk)
                if into:
                    into.write(chunk)
    except _UNREADABLE:
        raise damaged() from None
    if digest.hexdigest() != manifest.sha256:
        raise damaged()
    return manifest


def unpack(path: Path, copy: Path) -> Manifest:
    """Leaves a sound store of the newest version at `copy`, or refuses."""
    with copy.open("wb") as file:
        manifest = read_back(path, file)
    try:
        with closing(connect(copy)) as connection:
            if not schema.version_of(connection):
                raise damaged()
            schema.check_layout(connection)
            schema.migrate(connection)
            schema.check_pages(connection)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
            raise
        raise damaged() from None
    return manifest


def foreign() -> Malformed:
    return Malformed(
        "not-a-backup",
        tr(
            "This is not a Pigasus backup, so nothing was changed. "
            "Choose a file whose name ends in {suffix}.",
            suffix=SUFFIX,
        ),
    )


def damaged() -> Malformed:
    return Malformed(
        "damaged-backup",
        tr(
            "This backup is damaged or incomplete, so nothing was changed. "
            "Copy it again, or take an older one."
        ),
    )


def too_large() -> Malformed:
    gigabytes = number(MOST_BYTES / 1e9)
    return Malformed(
        "too-large",
        tr(
            "A backup can have {gigabytes} GB at most, packed or unpacked. Nothing was changed. "
            "Check that this is the right file.",
            gigabytes=gigabytes,
        ),
    )
