"""What can be wrong with the store while play goes on, and how SQLite's errors map to it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pigasus.words import Refused, Text


@dataclass(frozen=True, slots=True)
class StorageProblem:
    """Something wrong with the store, its backups or the memory card, and what a parent can do about it."""

    code: str
    text: Text

    def refusal(self) -> Refused:
        return Refused(self.code, self.text.en, self.text.de)


DISK_FULL = StorageProblem(
    "disk-full",
    Text(
        "The memory card is full, so nothing new is being saved. You can play on. "
        "Make room before you pull the plug, for instance by deleting an old backup.",
        "Die Speicherkarte ist voll, deshalb wird nichts Neues gespeichert. Ihr könnt weiterspielen. "
        "Schaffe Platz, bevor du den Stecker ziehst, zum Beispiel durch Löschen einer alten Sicherung.",
    ),
)
UNWRITABLE = StorageProblem(
    "unwritable",
    Text(
        "The memory card cannot be written to, so nothing new is being saved. You can play on. "
        "Download a backup before you pull the plug; the card may be worn out.",
        "Die Speicherkarte lässt sich nicht beschreiben, deshalb wird nichts Neues gespeichert. Ihr könnt "
        "weiterspielen. Lade eine Sicherung herunter, bevor du den Stecker ziehst; "
        "vielleicht ist die Karte verschlissen.",
    ),
)
DAMAGED = StorageProblem(
    "damaged",
    Text(
        "The table's memory was damaged and has been set aside. What could still be read was kept. "
        "A parent can bring back the last backup, under Backups.",
        "Das Gedächtnis des Tisches war beschädigt und wurde beiseitegelegt. Was noch lesbar war, ist "
        "erhalten. Ein Elternteil kann unter Sicherungen die letzte Sicherung zurückholen.",
    ),
)
BEHIND = StorageProblem(
    "behind",
    Text(
        "The table has lost its latest changes, but a backup still holds them. "
        "A parent can bring it back, under Backups.",
        "Der Tisch hat die letzten Änderungen verloren, aber eine Sicherung enthält sie noch. "
        "Ein Elternteil kann sie unter Sicherungen zurückholen.",
    ),
)
NEARLY_FULL = StorageProblem(
    "nearly-full",
    Text(
        "The memory card is nearly full. Games are still being saved. "
        "Download a backup, then delete old ones or move to a larger card.",
        "Die Speicherkarte ist fast voll. Spiele werden noch gespeichert. "
        "Lade eine Sicherung herunter, und lösche dann alte oder nimm eine größere Karte.",
    ),
)
NO_ROOM = StorageProblem(
    "no-room",
    Text(
        "The memory card has no room for another backup. Games are still being saved. "
        "Delete old backups, or move to a larger card.",
        "Auf der Speicherkarte ist kein Platz für eine weitere Sicherung. Spiele werden noch gespeichert. "
        "Lösche alte Sicherungen, oder nimm eine größere Karte.",
    ),
)
BACKUP_FAILED = StorageProblem(
    "backup-failed",
    Text(
        "The table could not make its backup, and tries again after the next game. "
        "Download a backup now; the memory card may be worn out.",
        "Der Tisch konnte keine Sicherung anlegen und versucht es nach dem nächsten Spiel wieder. "
        "Lade jetzt eine Sicherung herunter; vielleicht ist die Speicherkarte verschlissen.",
    ),
)
IN_USE = StorageProblem(
    "store-in-use",
    Text(
        "Another Pigasus is using this data. Use the tablet instead, or stop that Pigasus and try again.",
        "Ein anderes Pigasus benutzt diese Daten. Nimm das Tablet, oder beende es und versuche es erneut.",
    ),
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
