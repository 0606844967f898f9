"""The parts of the store under one roof. Any thread may call any of them."""

import os
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Self

from pigasus.store.backups import Backups
from pigasus.store.cards import Cards
from pigasus.store.database import Database
from pigasus.store.disk_space import DiskSpace
from pigasus.store.files import BACKUPS_NAME, STORE_NAME, make_private_directory
from pigasus.store.journal import Journal
from pigasus.store.opening import StoreFile
from pigasus.store.players import Players
from pigasus.store.problems import StorageProblem
from pigasus.store.settings import Settings
from pigasus.store.tags import Tags
from pigasus.store.topics import Topics
from pigasus.words import Refused, tr, verbatim


class Store:
    """A family's data: settings, tags, players, games, topics, cards and the backups of them all."""

    def __init__(
        self, database: Database, file: StoreFile | None = None, space: DiskSpace | None = None
    ) -> None:
        self._database = database
        self._file = file
        self.directory = file.path.parent if file else None
        self.settings = Settings(database)
        self.tags = Tags(database)
        self.players = Players(database)
        self.journal = Journal(database)
        self.cards = Cards(database)
        self.topics = Topics(database)
        self.backups = Backups(database, space)

    @classmethod
    def open(cls, directory: Path | None, *, serving: bool = False, alone: bool = False) -> Self:
        """Opens the store in a directory, or with none a new one in memory.

        `serving` is for the process that runs the table. Only one may, and it looks after the card's room
        and catches up on backups. `alone` refuses a store that any other process has open.
        """
        if directory is None:
            return cls(Database(None))
        try:
            make_private_directory(directory)
            with ExitStack() as on_failure:
                file = StoreFile(directory / STORE_NAME, alone=alone)
                on_failure.callback(file.release)
                if serving or alone:
                    file.claim()
                space = DiskSpace(directory)
                if serving:
                    space.free_for_start()
                store = cls(Database(file, space.free_for_play) if serving else Database(file), file, space)
                if serving:
                    store.backups.at_start()
                on_failure.pop_all()
                return store
        except OSError as error:
            raise Refused(
                "no-directory",
                verbatim(
                    f"The data directory {directory} cannot be used: {error.strerror}. "
                    "Name another with --data."
                ),
            ) from error

    @staticmethod
    def may_exist(directory: Path) -> bool:
        """False only where there is certainly no store, and no backup of one."""
        try:
            return bool({STORE_NAME, BACKUPS_NAME} & set(os.listdir(directory)))
        except OSError as error:
            return not isinstance(error, FileNotFoundError)

    @property
    def problem(self) -> StorageProblem | None:
        """The gravest thing that a parent should be told. Asking costs nothing."""
        return self._database.disk_problem or self.backups.problem

    def transaction(self) -> AbstractContextManager[None]:
        """Nests, and is one commit. An exception takes back the writes made inside it."""
        return self._database.transaction()

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked. It is cheap, and only reads."""
        return self._database.changed_elsewhere()

    def must_be_saved(self) -> None:
        """For a command that ends now, and so cannot wait for room on the disk."""
        self._database.save()
        if problem := self._database.disk_problem:
            raise Refused(
                problem.code,
                tr(
                    "Nothing was changed: {directory} is full or cannot be written to. "
                    "Make room, or check its permissions.",
                    directory=self.directory,
                ),
            )

    def close(self) -> None:
        self.backups.schedule.close()
        self._database.close()
        if self._file:
            self._file.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
