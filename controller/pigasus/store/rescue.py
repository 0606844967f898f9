"""Setting a damaged store aside, and beginning a new one with what can still be read from it."""

import itertools
import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from pigasus.store import schema
from pigasus.store.connections import connect, connect_store, connect_untouched, prepare
from pigasus.store.files import make_private_directory, store_files, sync_directory
from pigasus.store.problems import Damage
from pigasus.store.settings_keys import LOSS_KEY

log = logging.getLogger(__name__)

# Tables that make sense only together are rescued together or not at all. Tallies follow from lessons.
_RESCUED_TOGETHER = (
    ("settings",),
    ("tags",),
    ("players",),
    ("cards",),
    ("topics",),
    ("photos",),
    ("topics", "games", "on_table", "entries"),
    ("games", "packed_entries"),
    ("games", "deleted_cards"),
    ("games", "deleted_topics", "deleted_traits"),
    ("games", "players", "lessons"),
)


def start_afresh(path: Path, damaged: sqlite3.Connection | None, *, alone: bool) -> sqlite3.Connection:
    """Closes the damaged connection, moves its files away, and returns a connection to the new store."""
    if damaged:
        _close_unchanged(path, damaged)
    try:
        aside = _set_aside(path)
    except OSError as error:
        raise Damage("the damaged file cannot be moved") from error
    connection = connect_store(path, alone=alone)
    prepare(connection)
    connection.execute("PRAGMA cache_spill = ON")
    connection.execute("BEGIN IMMEDIATE")
    rescued = _rescue(aside / path.name, connection)
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, json_quote('new'))", (LOSS_KEY,))
    connection.execute("COMMIT")
    connection.execute("PRAGMA cache_spill = OFF")
    log.warning("The damaged store was moved to %s. Rescued: %s", aside, ", ".join(rescued) or "nothing")
    return connection


def _close_unchanged(path: Path, damaged: sqlite3.Connection) -> None:
    """The last connection to close writes the log into the file, unless it is one that can only read."""
    with closing(damaged), suppress(sqlite3.Error), closing(connect(path, options="mode=ro")) as last:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            last.execute("PRAGMA user_version").fetchall()
        damaged.close()


def _set_aside(path: Path) -> Path:
    day = time.strftime("%Y-%m-%d")
    aside = next(a for n in itertools.count(1) if not (a := path.with_name(f"damaged-{day}-{n}")).exists())
    make_private_directory(aside)
    for file in store_files(path):
        with suppress(FileNotFoundError):
            file.rename(aside / file.name)
    sync_directory(aside)
    sync_directory(path.parent)
    return aside


def _rescue(path: Path, fresh: sqlite3.Connection) -> list[str]:
    """Copies the sound tables, and returns their names."""
    rescued: list[str] = []
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect_untouched(path)) as damaged:
        # A store of an earlier version lacks some.
        there = {name for (name,) in damaged.execute("SELECT name FROM sqlite_master")}
        for group in _RESCUED_TOGETHER:
            if not (tables := [table for table in group if table in there and table not in rescued]):
                continue
            fresh.execute("SAVEPOINT rescue")
            try:
                schema.check_pages(damaged, *tables)
                for table in tables:
                    rows = damaged.execute(f"SELECT * FROM {table}")
                    # Columns are only added at the end, so a store of an earlier version has the first ones.
                    known = fresh.execute(f"SELECT * FROM {table} LIMIT 0").description
                    columns = [name for name, *_ in known][: len(rows.description)]
                    marks = ", ".join("?" * len(rows.description))
                    fresh.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)
                rescued += tables
            except (sqlite3.Error, UnicodeDecodeError):
                fresh.execute("ROLLBACK TO rescue")
            fresh.execute("RELEASE rescue")
        # Past games name deleted players by id, so those ids must not be given again.
        for table, last_id in damaged.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            if isinstance(last_id, int) and last_id < 2**32:
                fresh.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
                fresh.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))
    return rescued
