"""The kinds of SQLite connection that the store uses, and the settings that make them safe."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

from pigasus.store import schema
from pigasus.store.files import hand_over, make_private, store_files
from pigasus.store.problems import Damage, diagnose
from pigasus.words import Refused, tr

log = logging.getLogger(__name__)

BUSY_TIMEOUT_S = 2.0
_CACHE_KIB = 256

# These do not grow with the history, so checking them keeps the start quick. Every backup checks the rest.
_CHECKED_AT_START = (
    *("revision", "settings", "tags", "players", "cards", "on_table", "entries", "tallies"),
    *("topics", "deleted_topics", "deleted_traits"),
)


def connect(path: Path | None, *, alone: bool = False, options: str = "") -> sqlite3.Connection:
    """To a file, or with no path to memory. `alone` shuts other connections out."""
    # psow=0: a card that loses power can garble a whole sector, so no two commits may share one.
    uri = f"{path.absolute().as_uri()}?psow=0&{options}" if path else ":memory:"
    connection = sqlite3.connect(
        uri, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.text_factory = _text
    # What a family deletes is overwritten, and does not linger in the file's free pages.
    connection.execute("PRAGMA secure_delete = ON")
    if alone:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def connect_untouched(path: Path) -> sqlite3.Connection:
    """Reads a store and its write-ahead log without writing or locking anything, not even the log's index."""
    return connect(path, alone=True, options="mode=ro&vfs=unix-none")


def connect_store(path: Path, *, alone: bool) -> sqlite3.Connection:
    """To the store's own file, which only its owner may read. SQLite gives the log the same permissions."""
    if not path.exists():
        # If this fails, so does SQLite, with an error that says more.
        with suppress(OSError):
            path.touch(0o600, exist_ok=False)
            hand_over(path)
    for file in store_files(path):
        make_private(file)
    return connect(path, alone=alone)


def in_memory(copy_of: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A store of the newest version in memory, empty or as a copy."""
    connection = connect(None)
    if copy_of:
        copy_of.backup(connection)
    schema.migrate(connection)
    return connection


def shrink_cache(connection: sqlite3.Connection) -> None:
    """The kernel caches the file too, so SQLite's usual 2 MB would hold the same pages a second time."""
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")


def prepare(connection: sqlite3.Connection) -> None:
    """Checks a store's file, and brings it up to the newest version."""
    if version := schema.version_of(connection):
        schema.check_layout(connection)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA journal_size_limit = 8000000")
    # Nothing but a commit touches the disk, so an open transaction can outlast a full one.
    connection.execute("PRAGMA cache_spill = OFF")
    connection.execute("PRAGMA temp_store = MEMORY")
    shrink_cache(connection)
    try:
        schema.migrate(connection)
    except sqlite3.Error as error:
        if diagnose(error):
            raise
        # The step is at fault and not the file, which the version before this one can still open.
        raise Refused(
            "migration-failed",
            tr(
                "The data could not be brought up to date ({error}), and is unchanged. "
                "Go back to the last version.",
                error=str(error),
            ),
        ) from error
    if 0 < version < schema.newest_version():
        log.info("The store was migrated from version %d to %d", version, schema.newest_version())
    schema.check_pages(connection, *_CHECKED_AT_START)


def _text(stored: bytes) -> str:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        raise Damage("garbled text") from None
