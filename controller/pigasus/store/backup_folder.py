"""The backups that lie on the table's own memory card."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, TypeAlias, cast

from pigasus.store import archive, policy
from pigasus.store.files import make_private, make_private_directory, replacing, sync_directory
from pigasus.store.problems import BACKUP_FAILED
from pigasus.words import Refused

log = logging.getLogger(__name__)

Reason: TypeAlias = Literal["automatic", "before-restore", "before-damage"]
"""Why a backup is kept. The table deletes only automatic ones."""

_NAME = re.compile(rf"(\d+)-(automatic|before-restore|before-damage){re.escape(archive.SUFFIX)}")


@dataclass(frozen=True, slots=True)
class Backup:
    """One backup on the card. Backups are ordered by number and not by date, since a Pi's clock may jump."""

    number: int
    reason: Reason
    path: Path
    manifest: archive.Manifest
    size_bytes: int


class BackupFolder:
    """Lists, adds and deletes the files in `backups/`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.in_use: set[Path] = set()
        """Backups that are being restored, and must not be thinned out meanwhile."""
        make_private(path)
        for _, _, file in self._files():
            make_private(file)

    def __iter__(self) -> Iterator[Backup]:
        """Newest first. A file that cannot be read is left out, and left alone."""
        for number, reason, path in self._files():
            with suppress(Refused, OSError):
                yield Backup(number, reason, path, archive.manifest_of(path), path.stat().st_size)

    def newest(self) -> Backup | None:
        """The latest backup of the store as it went on, which leaves out what a restore replaced."""
        return next((backup for backup in self if backup.reason != "before-restore"), None)

    def add(self, reason: Reason, write: Callable[[IO[bytes]], archive.Manifest]) -> Backup:
        """The file gets its name only once it has been read back whole."""
        make_private_directory(self.path)
        number = max((number for number, _, _ in self._files()), default=0) + 1
        path = self._path(number, reason)
        with replacing(path, private=True, before=_read_back) as file:
            manifest = write(file)
        backup = Backup(number, reason, path, manifest, path.stat().st_size)
        log.info("Backup %s was made, of %d bytes", path.name, backup.size_bytes)
        return backup

    def protect(self, backup: Backup) -> None:
        """Marks the last backup from before a loss, so that later ones cannot push it out."""
        with suppress(OSError):
            backup.path.rename(self._path(backup.number, "before-damage"))
            sync_directory(self.path)

    @staticmethod
    def delete(backup: Backup, why: str) -> None:
        backup.path.unlink(missing_ok=True)
        log.info("Backup %s was deleted: %s", backup.path.name, why)

    def expendable(self) -> list[Backup]:
        """The automatic backups but the newest, in the order in which they are to go."""
        left = {backup.number: backup for backup in self._automatic()}
        order = [left.pop(policy.next_to_go(list(left))) for _ in range(len(left) - 1)]
        return [backup for backup in order if backup.path.resolve() not in self.in_use]

    def thin_out(self) -> None:
        """Deletes automatic backups until no more are left than the policy keeps."""
        sizes = {backup.number: backup.size_bytes for backup in self._automatic()}
        for backup in self.expendable():
            if policy.is_too_many(list(sizes.values())):
                self.delete(backup, "there are enough others")
                del sizes[backup.number]

    def _automatic(self) -> list[Backup]:
        return [backup for backup in self if backup.reason == "automatic"]

    def _path(self, number: int, reason: Reason) -> Path:
        return self.path / f"{number:06}-{reason}{archive.SUFFIX}"

    def _files(self) -> list[tuple[int, Reason, Path]]:
        named = ((_NAME.fullmatch(path.name), path) for path in self.path.glob("*"))
        return sorted(((int(n[1]), cast("Reason", n[2]), path) for n, path in named if n), reverse=True)


def _read_back(path: Path) -> None:
    try:
        archive.read_back(path)
    except Refused as refusal:
        raise BACKUP_FAILED.refusal() from refusal
