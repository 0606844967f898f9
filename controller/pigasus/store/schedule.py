"""Running the automatic backups beside play, on a thread that ends when there is nothing to do."""

import logging
import threading
import time
from collections.abc import Callable

from pigasus.store import policy
from pigasus.store.problems import BACKUP_FAILED, DAMAGED, NO_ROOM, StorageProblem
from pigasus.words import Refused

log = logging.getLogger(__name__)


class BackupSchedule:
    """Counts the games and edits since the last backup, and calls `back_up` when the policy says so.

    `tidy` runs first, whether or not a backup is due. `back_up` says whether there was anything new to save.
    """

    def __init__(
        self, tidy: Callable[[], None], store_bytes: Callable[[], int], back_up: Callable[[], bool]
    ) -> None:
        self.failure: StorageProblem | None = None
        """Why the last backup failed, until one succeeds."""
        self.running_s: Callable[[], float] = time.monotonic
        self._tidy = tidy
        self._store_bytes = store_bytes
        self._back_up = back_up
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._hurry = threading.Event()
        self._asked = self._closed = False
        self._changes = 0
        self._last_s: float | None = None

    def look(self, *, changes: int = 0, delay_s: float = 0) -> None:
        """Returns at once. The thread looks whether a backup is due, and makes it."""
        with self._lock:
            self._asked = True
            self._changes += changes
            if not delay_s:
                self._hurry.set()
            if not (self._thread or self._closed):
                self._thread = threading.Thread(target=self._work, args=[delay_s], name="backup", daemon=True)
                self._thread.start()

    def make_due(self) -> None:
        """The next look makes a backup, however large the store is."""
        self._last_s = None

    def finish(self) -> None:
        """Waits until the thread has done all that it was asked."""
        self._hurry.set()
        if thread := self._thread:
            thread.join()

    def close(self) -> None:
        """Waits for a backup that was asked for, but leaves one that is still delayed to the next start."""
        self._closed = not self._hurry.is_set()
        self.finish()
        self._closed = True

    def _work(self, delay_s: float) -> None:
        if delay_s:
            self._tidy()
            self._hurry.wait(delay_s)
            self._hurry.set()
        while True:
            with self._lock:
                if self._closed or not self._asked:
                    self._thread = None
                    return
                self._asked, changes = False, self._changes
            try:
                self._back_up_if_due(changes)
            except Exception as error:
                self._fail(error)

    def _back_up_if_due(self, changes: int) -> None:
        self._tidy()
        since_last_s = None if self._last_s is None else self.running_s() - self._last_s
        if self.failure or policy.is_due(self._store_bytes(), changes, since_last_s):
            if self._back_up():
                self._last_s = self.running_s()
            self.failure = None
            with self._lock:
                self._changes -= changes

    def _fail(self, error: Exception) -> None:
        code = error.code if isinstance(error, Refused) else None
        log.warning("No backup was made: %s", error.__cause__ or error, exc_info=code is None)
        # Damage has a notice of its own.
        if code != DAMAGED.code:
            self.failure = NO_ROOM if code == NO_ROOM.code else BACKUP_FAILED
