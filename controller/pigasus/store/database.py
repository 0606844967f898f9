"""One connection for all threads, whose transactions outlast a full disk and a damaged file.

Every write is remembered until it is committed. When a commit fails, the writes are made again in a
transaction that stays open: reads see them, and a later commit stores them.
"""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pigasus.store import connections, schema
from pigasus.store.opening import StoreFile
from pigasus.store.problems import DAMAGED, IN_USE, UNWRITABLE, StorageProblem, diagnose

T = TypeVar("T")
log = logging.getLogger(__name__)

RETRY_S = 5.0


class _Write(NamedTuple):
    sql: str
    values: tuple[Any, ...]
    replaces: Hashable
    backed_up: bool


class Database:
    """The store's SQL, from a file or in memory. `make_room` frees space, and says whether it freed any."""

    def __init__(self, file: StoreFile | None, make_room: Callable[[], bool] = lambda: False) -> None:
        self.lock = threading.RLock()
        self.disk_problem: StorageProblem | None = None
        self.on_set_aside: Callable[[], None] = lambda: None
        self._file = file
        self._make_room = make_room
        self._depth = 0
        self._writes: list[_Write] = []
        self._unsaved: dict[Hashable, _Write] = {}
        self._retry: threading.Timer | None = None
        self._data_version: int | None = None
        self._connection, problem = file.open() if file else (connections.in_memory(), None)
        self._in_memory = file is None or problem is not None
        self._report(problem)
        self.changed_elsewhere()

    @property
    def revision(self) -> int:
        """Rises with every transaction that changes what a backup would hold."""
        with self.lock:
            return self._surviving(lambda: schema.revision_of(self._connection))

    @property
    def size_bytes(self) -> int:
        """The pages in use, which is about what a copy takes."""
        sql = "SELECT (page_count - freelist_count) * page_size"
        return int(self.read(f"{sql} FROM pragma_page_count, pragma_freelist_count, pragma_page_size")[0][0])

    def read(self, sql: str, *values: Any) -> list[Any]:
        with self.lock:
            return self._surviving(lambda: self._connection.execute(sql, values).fetchall())

    def write(self, sql: str, *values: Any, replaces: Hashable = None, backed_up: bool = True) -> int:
        """Returns the new row's id. Of unsaved writes with the same `replaces`, only the last is kept."""

        def execute() -> int:
            if not self._connection.in_transaction:
                self._connection.execute("BEGIN IMMEDIATE")
            return self._connection.execute(sql, values).lastrowid or 0

        with self.transaction():
            row = self._surviving(execute)
            self._writes.append(_Write(sql, values, replaces, backed_up))
            return row

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Nests, and is one commit. An exception takes back the writes made inside it."""
        with self.lock:
            before = len(self._writes)
            self._depth += 1
            try:
                yield
                if self._depth == 1 and any(write.backed_up for write in self._writes):
                    self.write("UPDATE revision SET n = n + 1", replaces="revision")
            except BaseException:
                del self._writes[before:]
                self._write_again()
                raise
            finally:
                self._depth -= 1
            if self._depth == 0 and self._writes:
                for write in self._writes:
                    self._unsaved.pop(write.replaces, None)
                    self._unsaved[write.replaces or object()] = write
                self._writes.clear()
                if self._retry is None:
                    self.save()

    def save(self) -> None:
        """Commits what is unsaved. If the disk will not have it, this is tried again by itself."""
        with self.lock:
            self._stop_retrying()
            while self._unsaved:
                try:
                    self._connection.commit()
                except sqlite3.Error as error:
                    if (problem := diagnose(error)) is None:
                        raise
                    self._surviving(self._write_again)
                    if not self._make_room():
                        self._report(UNWRITABLE if problem is DAMAGED else problem)
                        self._retry = threading.Timer(RETRY_S, self.save)
                        self._retry.daemon = True
                        self._retry.start()
                        return
                else:
                    self._unsaved.clear()
                    if not self._in_memory:
                        self._report(None)

    def checkpoint(self) -> None:
        """Moves the write-ahead log into the file and empties it. Pulling the plug never does that."""
        with self.lock:
            if self._connection.in_transaction:
                return
            # Waiting for a backup that is reading would hold up play.
            self._connection.execute("PRAGMA busy_timeout = 0")
            try:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            except sqlite3.Error as error:
                log.warning("The log was not moved into the store, and keeps what it holds: %s", error)
            finally:
                self._connection.execute(f"PRAGMA busy_timeout = {connections.BUSY_TIMEOUT_S * 1000:.0f}")

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        with self.lock:
            before, self._data_version = self._data_version, self.read("PRAGMA data_version")[0][0]
            return bool(before != self._data_version)

    def copy_to(self, copy: Path) -> None:
        """Checks the whole store and copies it, with what is unsaved. Play goes on if the file is shared."""
        with ExitStack() as stack:
            with self.lock:
                unsaved = list(self._unsaved.values())
                if self._file and not (self._in_memory or self._file.alone):
                    reader = stack.enter_context(closing(connections.connect(self._file.path)))
                else:
                    reader = self._connection
                    stack.enter_context(self.lock)
                    stack.callback(self._write_again)
                    reader.rollback()
                saved_revision = schema.revision_of(reader)
            _copy(reader, copy, unsaved, saved_revision)

    def replace_with(self, other: sqlite3.Connection) -> None:
        """Takes over all of another store in one commit: a power cut leaves the old or the new."""
        with self.lock:
            self.save()
            if self.disk_problem:
                raise self.disk_problem.refusal()
            self._connection.execute("PRAGMA cache_spill = ON")
            try:
                other.backup(self._connection)
            finally:
                self._connection.execute("PRAGMA cache_spill = OFF")
                self.checkpoint()

    def start_afresh(self) -> None:
        """The file is damaged: it is set aside, and play goes on with what can be rescued."""
        with self.lock:
            self._connection.rollback()
            try:
                if self._file is None or self._in_memory:
                    self._connection = connections.in_memory()
                else:
                    self._connection = self._file.start_afresh(self._connection)
            except sqlite3.Error:
                self._connection, self._in_memory = connections.in_memory(), True
                self._report(UNWRITABLE)
            self._data_version = None
            self._write_again()
            self.on_set_aside()

    def close(self) -> None:
        with self.lock:
            self.save()
            self._stop_retrying()
            self._unsaved.clear()
            self._connection.close()

    def _report(self, problem: StorageProblem | None) -> None:
        if problem and problem != self.disk_problem:
            log.warning("The store is not being saved: %s", problem.code)
        elif self.disk_problem and not problem:
            log.info("The store is being saved again")
        self.disk_problem = problem

    def _surviving(self, statement: Callable[[], T]) -> T:
        """Runs a statement. If the disk or the file fails it, runs it again on whatever still works."""
        try:
            return statement()
        except sqlite3.Error as error:
            problem = diagnose(error)
            if problem is None:
                raise
            if problem is IN_USE:
                raise problem.refusal() from error
            if problem is DAMAGED:
                self.start_afresh()
            elif self._make_room():
                self._surviving(self._write_again)
                return self._surviving(statement)
            else:
                self._go_on_in_memory()
        return statement()

    def _go_on_in_memory(self) -> None:
        self._connection.rollback()
        try:
            copy = connections.in_memory(self._connection)
        except sqlite3.Error:
            # It is reading that fails: the file lies on a bad spot of the card.
            self.start_afresh()
            return
        self._connection.close()
        self._connection, self._in_memory = copy, True
        self._report(UNWRITABLE)
        self._write_again()

    def _write_again(self) -> None:
        self._connection.rollback()
        _apply(self._connection, [*self._unsaved.values(), *self._writes])

    def _stop_retrying(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None


def _apply(connection: sqlite3.Connection, writes: Iterable[_Write]) -> None:
    """Makes the writes in a transaction, and leaves that open."""
    for write in writes:
        if not connection.in_transaction:
            connection.execute("BEGIN IMMEDIATE")
        connection.execute(write.sql, write.values)


def _copy(source: sqlite3.Connection, copy: Path, unsaved: Iterable[_Write], saved_revision: int) -> None:
    connections.shrink_cache(source)
    schema.check_pages(source)
    source.execute("VACUUM INTO ?", (str(copy),))
    with closing(connections.connect(copy)) as connection:
        # A later revision means that the unsaved writes were committed meanwhile.
        if schema.revision_of(connection) == saved_revision:
            _apply(connection, unsaved)
            connection.commit()
