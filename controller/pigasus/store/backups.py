"""Making and restoring backups."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from pigasus.store import archive, policy, settings_keys
from pigasus.store.backup_folder import Backup, BackupFolder, Reason
from pigasus.store.connections import connect
from pigasus.store.database import Database
from pigasus.store.disk_space import DiskSpace, scratch_elsewhere
from pigasus.store.files import STORE_NAME
from pigasus.store.losses import Losses
from pigasus.store.problems import (
    DAMAGED,
    NEARLY_FULL,
    NO_ROOM,
    StorageProblem,
    diagnose,
    disk_errors_refused,
)
from pigasus.store.schedule import BackupSchedule
from pigasus.store.settings import Settings
from pigasus.words import NotFound, Refused, tr

log = logging.getLogger(__name__)


class Backups:
    """The backups of one store. A store in memory has no `space`, and keeps none by itself."""

    def __init__(self, database: Database, space: DiskSpace | None) -> None:
        self.now_s: Callable[[], float] = time.time
        """The date, which a Pi with no clock learns from a tablet. It only labels backups."""
        self.schedule = BackupSchedule(self._tidy, lambda: database.size_bytes, self._back_up_if_changed)
        self.losses = Losses(database, space.backups if space else None)
        self.downloaded_at: float | None = Settings(database).get(settings_keys.DOWNLOADED_KEY)
        """When a backup last left the card for a tablet, in seconds since 1970."""
        self._database = database
        self._space = space
        self._serving = False
        self._busy = threading.RLock()
        self._before_restore: Backup | None = None
        self._seen_revision: int | None = None

    @property
    def problem(self) -> StorageProblem | None:
        nearly_full = NEARLY_FULL if self._space and self._space.reserve_spent else None
        return self.losses.problem or nearly_full or self.schedule.failure

    def all(self) -> list[Backup]:
        """Newest first."""
        return list(self._space.backups) if self._space else []

    def find(self, number: int) -> Backup:
        for backup in self.all():
            if backup.number == number:
                return backup
        raise NotFound("no-backup", tr("That backup is no longer there. Choose another."))

    def delete(self, number: int) -> None:
        """What failed for lack of room is tried again."""
        with self._busy, disk_errors_refused():
            BackupFolder.delete(self.find(number), "a parent asked")
        self._database.save()
        if self.problem:
            self.schedule.look()

    def at_start(self) -> None:
        """A table begins to run: this sweeps, sets the reserve aside, and backs up what no backup holds."""
        self._serving = True
        self.schedule.look(delay_s=policy.START_DELAY_S)

    def after_change(self) -> None:
        """A game, a set-up step or an edit is over. If a backup is due, a thread makes it."""
        if self._space and (revision := self._database.revision) != self._seen_revision:
            self._seen_revision = revision
            self._database.checkpoint()
            self.schedule.look(changes=1)

    def finish(self) -> None:
        """Waits for the backup that is under way."""
        self.schedule.finish()

    def note_download(self) -> None:
        self.downloaded_at = self.now_s()
        Settings(self._database).set(settings_keys.DOWNLOADED_KEY, self.downloaded_at)
        log.info("A backup was downloaded")

    def write(self, file: IO[bytes]) -> archive.Manifest:
        """Writes a backup of this moment. Making it checks the whole store."""
        with self.scratch(self._database.size_bytes) as scratch:
            return self._write(scratch, file)

    def snapshot(self) -> IO[bytes]:
        """A backup of this moment as an open file without a name, which leaves nothing behind."""
        with self._busy, self.scratch(2 * self._database.size_bytes) as scratch:
            with (scratch / "download").open("wb") as file:
                self._write(scratch, file)
            return (scratch / "download").open("rb")

    @contextmanager
    def unpacked(self, path: Path) -> Iterator[Path]:
        """The first step of a restore: a directory with the backup's store, checked and migrated."""
        with ExitStack() as stack:
            if self._space:
                self._space.backups.in_use.add(path.resolve())
                stack.callback(self._space.backups.in_use.discard, path.resolve())
            with disk_errors_refused():
                size_bytes = archive.unpacked_bytes(path)
            scratch = stack.enter_context(self.scratch(size_bytes))
            archive.unpack(path, scratch / STORE_NAME)
            yield scratch

    def before_restore(self) -> Backup | None:
        """Keeps what is about to be replaced, unless nothing has changed since that was last done."""
        if not self._space:
            return None
        with self._busy:
            kept = self._before_restore
            if kept and kept.path.exists() and kept.manifest.revision == self._database.revision:
                return kept
            try:
                self._before_restore = self._keep(self._space, "before-restore")
            except Refused as refusal:
                if refusal.code != DAMAGED.code:
                    raise
                # The damaged file is safe where it was set aside. This keeps what was rescued.
                self._before_restore = self._keep(self._space, "before-restore")
            return self._before_restore

    def put_back(self, unpacked: Path) -> Backup | None:
        """Replaces all but the table's own settings in one commit. Returns the backup of what was there.

        Calling `before_restore` first takes the slow part out of the time for which this holds the store.
        """
        database, path = self._database, unpacked / STORE_NAME
        with self._busy, database.lock, disk_errors_refused(), closing(connect(path)) as restored:
            replaced = self.before_restore()
            # All of it goes through the write-ahead log, and then the file grows to hold it.
            size_bytes = path.stat().st_size
            if self._space and not self._space.make_room(
                2 * size_bytes - min(size_bytes, database.size_bytes)
            ):
                raise NO_ROOM.refusal()
            own = dict(database.read("SELECT key, value FROM settings"))
            _change_settings(restored, lambda theirs: settings_keys.after_restore(own, theirs))
            restored.execute("UPDATE revision SET n = ?", (database.revision + 1,))
            database.replace_with(restored)
            self.losses.check()
        log.info("A backup was restored")
        if self._serving:
            self.schedule.make_due()
            self.schedule.look()
        return replaced

    @contextmanager
    def scratch(self, needed_bytes: int) -> Iterator[Path]:
        """A private folder with this much room, beside the store if possible: /tmp may be memory."""
        space = self._space
        with disk_errors_refused():
            usable = space and not self._database.disk_problem and os.access(space.directory, os.W_OK)
            beside = space.scratch() if space and usable and space.make_room(needed_bytes) else None
            with beside or scratch_elsewhere(needed_bytes) as folder:
                yield folder

    def _write(self, scratch: Path, file: IO[bytes]) -> archive.Manifest:
        copy = scratch / STORE_NAME
        try:
            self._database.copy_to(copy)
        except sqlite3.Error as error:
            if diagnose(error) is DAMAGED:
                self._database.start_afresh()
            raise
        with closing(connect(copy)) as connection:
            _change_settings(connection, settings_keys.for_backup)
        return archive.pack(copy, file, self.now_s())

    def _keep(self, space: DiskSpace, reason: Reason) -> Backup:
        with self._busy, disk_errors_refused():
            # A copy of the store, and the backup, which is no larger.
            if not space.make_room(2 * self._database.size_bytes):
                raise NO_ROOM.refusal()
            with space.scratch() as scratch:
                backup = space.backups.add(reason, lambda file: self._write(scratch, file))
            space.backups.thin_out()
            return backup

    def _back_up_if_changed(self) -> bool:
        if not self._space or self._database.disk_problem:
            return False
        with self._busy:
            newest = self._space.backups.newest()
            if self._database.revision <= (newest.manifest.revision if newest else 0):
                return False
            self._database.checkpoint()
            self._keep(self._space, "automatic")
        return True

    def _tidy(self) -> None:
        if self._space and self._serving:
            self._space.sweep()
            self._space.keep_reserve()


def _change_settings(copy: sqlite3.Connection, change: Callable[[dict[str, str]], dict[str, str]]) -> None:
    """Empties the table and fills it anew, so that no page keeps a trace of a setting that was left out."""
    settings = change(dict(copy.execute("SELECT key, value FROM settings")))
    copy.execute("BEGIN")
    copy.execute("DELETE FROM settings")
    copy.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
    copy.commit()
