"""What can be wrong with the store while play goes on, and how SQLite's errors map to it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pigasus.words import Refused, Text, tr


@dataclass(frozen=True, slots=True)
class StorageProblem:
    """Something wrong with the store, its backups or the memory card, and what a parent can do about it."""

    code: str
    text: Text

    def refusal(self) -> Refused:
        return Refused(self.code, self.text)


DISK_FULL = StorageProblem(
    "disk-full",
    tr(
        "The memory card is full, so nothing new is being saved. You can play on. "
        "Make room before you pull the plug, for instance by deleting an old backup."
    ),
)
UNWRITABLE = StorageProblem(
    "unwritable",
    tr(
        "The memory card cannot be written to, so nothing new is being saved. You can play on. "
        "Download a backup before you pull the plug; the card may be worn out."
    ),
)
DAMAGED = StorageProblem(
    "damaged",
    tr(
        "The table's memory was damaged and has been set aside. What could still be read was kept. "
        "A parent can bring back the last backup, under Backups."
    ),
)
BEHIND = StorageProblem(
    "behind",
    tr(
        "The table has lost its latest changes, but a backup still holds them. "
        "A parent can bring it back, under Backups."
    ),
)
NEARLY_FULL = StorageProblem(
    "nearly-full",
    tr(
        "The memory card is nearly full. Games are still being saved. "
        "Download a backup, then delete old ones or move to a larger card."
    ),
)
NO_ROOM = StorageProblem(
    "no-room",
    tr(
        "The memory card has no room for another backup. Games are still being saved. "
        "Delete old backups, or move to a larger card."
    ),
)
BACKUP_FAILED = StorageProblem(
    "backup-failed",
    tr(
        "The table could not make its backup, and tries again after the next game. "
        "Download a backup now; the memory card may be worn out."
    ),
)
IN_USE = StorageProblem(
    "store-in-use",
    tr("Another Pigasus is using this data. Use the tablet instead, or stop that Pigasus and try again."),
)


class Damage(sqlite3.DatabaseError):
    """A check of ours failed on a file that SQLite itself would still open."""


def diagnose(error: sqlite3.Error) -> StorageProblem | None:
    """None where the fault is the program's and not the disk's."""
    if isinstance(error, Damage):
        return DAMAGED
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_IOERR_SHMSIZE:
        return DISK_FULL
    return {
        sqlite3.SQLITE_FULL: DISK_FULL,
        sqlite3.SQLITE_IOERR: UNWRITABLE,
        sqlite3.SQLITE_READONLY: UNWRITABLE,
        sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
        sqlite3.SQLITE_CORRUPT: DAMAGED,
        sqlite3.SQLITE_NOTADB: DAMAGED,
        sqlite3.SQLITE_BUSY: IN_USE,
    }.get(code & 0xFF)


@contextmanager
def disk_errors_refused() -> Iterator[None]:
    """Turns the disk's errors, met while a backup is made or restored, into refusals for the parent."""
    try:
        yield
    except OSError as error:
        raise (NO_ROOM if error.errno == errno.ENOSPC else BACKUP_FAILED).refusal() from error
    except sqlite3.Error as error:
        if (problem := diagnose(error)) is None:
            raise
        raise {DISK_FULL: NO_ROOM, UNWRITABLE: BACKUP_FAILED}.get(problem, problem).refusal() from error
