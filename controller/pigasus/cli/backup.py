"""`pigasus backup` and `pigasus restore`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.cli.data import Data, created, opened, reading, writing
from pigasus.words import Refused, tr

if TYPE_CHECKING:
    from pigasus.store.archive import Counts


def backup(
    file: Annotated[Path | None, typer.Argument(help="A file, or a folder for one. Default: here.")] = None,
    data: Data = None,
) -> None:
    """Save tags, players, own cards, photos and history in one file. The table may be running."""
    from pigasus.store import archive
    from pigasus.store.files import STORE_NAME

    path = file or Path()
    if path.is_dir():
        path /= archive.file_name(time.time())
    if path.name.startswith(STORE_NAME):
        raise Refused(
            "bad-name",
            tr(
                "{path} is named like the store itself. Choose a name that ends in {suffix}.",
                path=path,
                suffix=archive.SUFFIX,
            ),
        )
    with reading(data) as store, created(path, private=True) as output:
        store.backups.write(output)
    print(f"Wrote {path}: {_contents(archive.read_back(path).counts)}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], data: Data = None) -> None:
    """Replace the table's data with a backup. The PIN and the wiring stay, and the old data is backed up."""
    from pigasus.service.restoring import restore_from
    from pigasus.store import archive

    with opened(file):
        # Before the store is opened, so that a wrong file does not even make a directory.
        manifest = archive.read_back(file)
    with writing(data, alone=True) as store:
        replaced = restore_from(file, store, store.backups.put_back)
    print(f"Restored {_contents(manifest.counts)}.")
    if replaced:
        print(f"What was there before is in {replaced.path}.")


def _contents(counts: "Counts") -> str:
    nouns = {
        "tags": "tag",
        "players": "player",
        "cards": "own or changed card",
        "photos": "photo",
        "games": "game",
        "topics": "own topic",
    }
    told = ((key, count) for key, count in counts if count or key != "topics")
    return ", ".join(f"{count} {nouns[key]}{'' if count == 1 else 's'}" for key, count in told)
