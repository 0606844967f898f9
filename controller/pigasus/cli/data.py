"""What the commands for the family's data share: the option, the store, and files with clear errors."""

import itertools
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from pigasus.words import Refused, verbatim

if TYPE_CHECKING:
    from pigasus.store import Store

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The family's data. Default: $PIGASUS_DATA, or ~/.local/share/pigasus."),
]


@contextmanager
def reading(data: Path | None) -> Iterator["Store"]:
    """The store, for a command that only reads. Where there is no data yet, none is made."""
    from pigasus.store import Store, default_directory

    directory = data or default_directory()
    with Store.open(directory if Store.may_exist(directory) else None) as store:
        _warn(store)
        yield store


@contextmanager
def writing(data: Path | None, *, alone: bool = False) -> Iterator["Store"]:
    """The store, for a command that changes it. The command fails if its changes cannot be saved."""
    from pigasus.store import Store, default_directory

    with Store.open(data or default_directory(), alone=alone) as store:
        store.must_be_saved()
        yield store
        store.must_be_saved()
        _warn(store)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file to read. An error of the disk becomes a refusal that names it."""
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Refused(
            "unreadable",
            verbatim(f"{path} cannot be read: {error.strerror}. Check its name and permissions."),
        ) from error


@contextmanager
def created(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file to write. Once it is whole, one that was there before is renamed, and the user is told."""
    from pigasus.store.files import replacing

    try:
        with replacing(path, private=private, before=lambda _: _keep_beside(path)) as file:
            yield file
    except OSError as error:
        raise Refused(
            "unwritable",
            verbatim(f"{path} cannot be written: {error.strerror}. Choose another place."),
        ) from error


def _keep_beside(path: Path) -> None:
    if path.is_file():
        names = (path.with_stem(f"{path.stem}.old-{n}") for n in itertools.count(1))
        kept = path.rename(next(name for name in names if not os.path.lexists(name)))
        print(f"The earlier {path} is kept as {kept}.")


def _warn(store: "Store") -> None:
    from pigasus.store.problems import BEHIND

    if problem := store.backups.losses.problem:
        advice = ""
        if backup := store.backups.losses.last_good():
            command = shlex.join(["pigasus", "restore", "--data", str(store.directory), str(backup.path)])
            advice = f" To get the last backup: {command}"
        what = "has lost its latest changes" if problem is BEHIND else "was damaged, and was set aside"
        print(f"The store in {store.directory} {what}.{advice}", file=sys.stderr)
