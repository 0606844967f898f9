"""Getting a connection that works out of whatever is on the disk."""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from pigasus.store import rescue, schema
from pigasus.store.connections import connect, connect_store, connect_untouched, in_memory, prepare
from pigasus.store.files import BACKUPS_NAME, lock_directory
from pigasus.store.problems import DAMAGED, DISK_FULL, IN_USE, UNWRITABLE, StorageProblem, diagnose
from pigasus.words import Refused


class StoreFile:
    """The store's file, as one process opens it. With `alone`, no other process may have it open."""

    def __init__(self, path: Path, *, alone: bool = False) -> None:
        self.path = path
        self.alone = alone
        self._claim: int | None = None

    def claim(self) -> None:
        """Makes this the one process that may run a table on the store or replace it, or refuses."""
        if self._claim is None:
            try:
                self._claim = lock_directory(self.path.parent, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise IN_USE.refusal() from None

    def release(self) -> None:
        if self._claim is not None:
            os.close(self._claim)
            self._claim = None

    def open(self) -> tuple[sqlite3.Connection, StorageProblem | None]:
        """With a problem, the connection is to a copy in memory, since the disk takes no writes at all."""
        try:
            return self._open(), None
        except sqlite3.Error as error:
            problem = diagnose(error)
            if problem is None:
                raise
        if problem is IN_USE:
            raise problem.refusal()
        if problem is DISK_FULL and not self.alone:
            # A connection that shares with nobody needs no room for the index of the write-ahead log.
            self.alone = True
            return self.open()
        return self._copy_in_memory(), UNWRITABLE

    def start_afresh(self, damaged: sqlite3.Connection | None) -> sqlite3.Connection:
        """Sets the file aside and begins a new one. Refused while another process runs a table on it."""
        self.claim()
        return rescue.start_afresh(self.path, damaged, alone=self.alone)

    def _open(self) -> sqlite3.Connection:
        empty = not (self.path.exists() and self.path.stat().st_size)
        if empty and any(self.path.parent.glob(f"{BACKUPS_NAME}/[!.]*")):
            return self.start_afresh(None)
        connection = connect_store(self.path, alone=self.alone)
        try:
            prepare(connection)
        except (sqlite3.Error, Refused, UnicodeDecodeError) as error:
            with closing(connection):
                # SQLite quotes a garbled schema in its message, which Python then cannot decode.
                garbled = isinstance(error, UnicodeDecodeError)
                if garbled or (isinstance(error, sqlite3.Error) and diagnose(error) in (DAMAGED, None)):
                    return self.start_afresh(connection)
                raise
        return connection

    def _copy_in_memory(self) -> sqlite3.Connection:
        # The first way respects a process that is writing. The second needs no index of the log.
        for reader in (partial(connect, options="mode=ro"), connect_untouched):
            with suppress(sqlite3.Error), closing(reader(self.path)) as source:
                schema.version_of(source)
                return in_memory(source)
        return in_memory()
