"""Room on the memory card: a reserve for play, old backups that give way, and folders for work in hand."""

import fcntl
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pigasus.store import files, policy
from pigasus.store.backup_folder import BackupFolder
from pigasus.store.problems import NO_ROOM

log = logging.getLogger(__name__)

_SCRATCH_PREFIX = ".scratch-"
_SHARED_MEMORY = Path("/dev/shm")


class DiskSpace:
    """The free space of one data directory. Play comes first, then a new backup, then old ones."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.reserve_spent = False
        """The card was full, and the reserve has not been set aside again."""
        self.backups = BackupFolder(directory / files.BACKUPS_NAME)
        self._reserve = directory / files.RESERVE_NAME

    def has_room(self, needed_bytes: int) -> bool:
        """Whether this much can be written, and leave as much as the reserve for play meanwhile."""
        return self._lacking_bytes(needed_bytes) <= 0

    def make_room(self, needed_bytes: int) -> bool:
        """Deletes old automatic backups until `has_room`. If that would not be enough, it deletes none."""
        self.sweep()
        if self.has_room(needed_bytes):
            return True
        expendable = self.backups.expendable()
        if sum(backup.size_bytes for backup in expendable) >= self._lacking_bytes(needed_bytes):
            for backup in expendable:
                if not self.has_room(needed_bytes):
                    self.backups.delete(backup, "the card is short of room")
        return self.has_room(needed_bytes)

    def free_for_play(self) -> bool:
        """A write has failed. If the card is full, this frees one more thing, and says whether it did."""
        with suppress(OSError):
            if self.has_room(0):
                return False
            self.reserve_spent = True
            if self._reserve.exists():
                self._reserve.unlink()
                log.warning("The card is full, so play now uses the reserve")
                return True
            for backup in self.backups.expendable()[:1]:
                self.backups.delete(backup, "the card is full")
                return True
        return False

    def free_for_start(self) -> None:
        """Opening a store writes too, so a full card is given a little room first."""
        while files.free_bytes(self.directory) < policy.RESERVE_BYTES // 16 and self.free_for_play():
            pass

    def keep_reserve(self) -> None:
        """Sets the reserve aside if it is missing and there is room for it."""
        was_spent = self.reserve_spent
        try:
            if not (self._reserve.exists() and self._reserve.stat().st_size >= policy.RESERVE_BYTES):
                if not self.make_room(policy.RESERVE_BYTES):
                    self.reserve_spent = True
                    log.warning("The card has no room for a reserve")
                    return
                with self._reserve.open("wb") as file:
                    file.writelines(bytes(policy.RESERVE_BYTES // 100) for _ in range(100))
                files.make_private(self._reserve)
                files.hand_over(self._reserve)
        except OSError as error:
            log.warning("The reserve could not be set aside: %s", error)
            return
        self.reserve_spent = False
        if was_spent:
            log.info("The card has room again, and the reserve is set aside")

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A private folder in the data directory. While it is in use, no process sweeps."""
        files.make_private_directory(self.backups.path)
        with ExitStack() as stack:
            stack.callback(os.close, files.lock_directory(self.backups.path, fcntl.LOCK_SH))
            yield stack.enter_context(_scratch_in(self.directory))

    def sweep(self) -> None:
        """Removes what a power cut left half made."""
        with suppress(OSError), ExitStack() as stack:
            files.make_private_directory(self.backups.path)
            stack.callback(os.close, files.lock_directory(self.backups.path, fcntl.LOCK_EX | fcntl.LOCK_NB))
            for leftover in (
                *self.backups.path.glob(".*.partial"),
                *self.directory.glob(f"{_SCRATCH_PREFIX}*"),
            ):
                shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
                log.info("%s was left by a power cut, and has been removed", leftover.name)

    def _lacking_bytes(self, needed_bytes: int) -> int:
        return needed_bytes + policy.RESERVE_BYTES - files.free_bytes(self.directory)


@contextmanager
def scratch_elsewhere(needed_bytes: int) -> Iterator[Path]:
    """A private folder outside the data directory, so that a card in trouble does not stop a download."""
    for place in (Path(os.environ.get("TMPDIR", "/tmp")), _SHARED_MEMORY):
        if os.access(place, os.W_OK) and files.free_bytes(place) > needed_bytes:
            with _scratch_in(place) as folder:
                yield folder
            return
    raise NO_ROOM.refusal()


@contextmanager
def _scratch_in(place: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory("", _SCRATCH_PREFIX, place, ignore_cleanup_errors=True) as name:
        files.hand_over(Path(name))
        yield Path(name)
