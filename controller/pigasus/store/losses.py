"""Noticing that the store has lost data, and keeping the backup that still holds it on offer."""

import logging
from contextlib import suppress

from pigasus.store import archive
from pigasus.store.backup_folder import Backup, BackupFolder
from pigasus.store.database import Database
from pigasus.store.problems import BEHIND, DAMAGED, StorageProblem
from pigasus.store.settings import Settings
from pigasus.store.settings_keys import LOSS_KEY
from pigasus.words import Refused

log = logging.getLogger(__name__)


class Losses:
    """Knows whether the store was found damaged, or older than its newest backup, until a parent decides.

    The setting `LOSS_KEY` is "new" right after a rescue, then "noticed"; or "behind".
    """

    def __init__(self, database: Database, folder: BackupFolder | None) -> None:
        self.problem: StorageProblem | None = None
        self._database = database
        self._settings = Settings(database)
        self._folder = folder
        database.on_set_aside = self.check
        self.check()

    def check(self) -> None:
        """Compares the store with its newest backup."""
        # The backup is read first: a running table may make a later one at any moment.
        newest = self._folder.newest() if self._folder else None
        revision = newest.manifest.revision if newest else 0
        behind = self._database.revision < revision
        noted = self._settings.get(LOSS_KEY)
        if behind or noted == "new":
            noted = "behind" if noted in (None, "behind") else "noticed"
            if self._folder and newest:
                self._folder.protect(newest)
                log.warning("The store has lost data, and backup %d is on offer", newest.number)
            with self._database.transaction():
                self._settings.set(LOSS_KEY, noted)
                self._database.write("UPDATE revision SET n = max(n, ?)", revision)
        self.problem = None if noted is None else BEHIND if noted == "behind" else DAMAGED

    def last_good(self) -> Backup | None:
        """The newest backup from before the loss that still reads whole."""
        backups = list(self._folder or ())
        last = next((backup.number for backup in backups if backup.reason == "before-damage"), 0)
        for backup in backups:
            with suppress(Refused, OSError):
                if backup.number <= last and archive.read_back(backup.path):
                    return backup
        return None

    def decline(self) -> None:
        """The family goes on with what the store has."""
        self._settings.set(LOSS_KEY, None)
        self.problem = None
        log.info("A parent chose to go on without the backup")
