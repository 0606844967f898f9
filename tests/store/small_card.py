"""A table on a small memory card that can fill up, and whose plug can be pulled in the middle of anything."""

import os
import shutil
from contextlib import ExitStack, suppress

from pigasus.store import Store, files, policy
from tests.store.sdcard import SdCard

RESERVE_BYTES = 600_000


class SmallCard:
    """`store` is the running table's. `capacity_bytes` is what the data directory may take in all."""

    def __init__(self, folder, monkeypatch, chance=None):
        self.capacity_bytes = 10**9
        self.cut_in = None
        """The power goes at this many more syncs, of SQLite's or of a backup."""
        self._folder, self._chance = folder, chance
        self._boots = 0
        self._after_cut = None
        self._running = ExitStack()
        self.directory = folder / "boot-0"
        self.directory.mkdir()
        real_free_bytes = files.free_bytes
        monkeypatch.setattr(policy, "RESERVE_BYTES", RESERVE_BYTES)
        monkeypatch.setattr(os, "fsync", lambda _: self._at_sync())
        monkeypatch.setattr(
            files,
            "free_bytes",
            lambda place: self.free_bytes() if place == self.directory else real_free_bytes(place),
        )

    def __enter__(self):
        self._card = self._running.enter_context(SdCard(self.directory))
        self._card.free_bytes, self._card.before_sync = self.free_bytes, self._at_sync
        self.store = self._running.enter_context(Store.open(self.directory, serving=True))
        self.store.backups.finish()
        return self

    def __exit__(self, *_):
        self._running.close()

    def free_bytes(self):
        used = 0
        for folder, _, names in os.walk(self.directory):
            for name in names:
                with suppress(FileNotFoundError):
                    used += 0 if name.endswith("-shm") else os.stat(f"{folder}/{name}").st_size
        return self.capacity_bytes - used

    def fill(self, leaving_bytes=0):
        """Something else takes the card's free room."""
        self.capacity_bytes -= max(0, self.free_bytes() - leaving_bytes)

    def restart(self):
        """The power comes back after the cut that `cut_in` brought about, or after one at this moment."""
        self.cut_in = None
        after_cut, self._after_cut = self._after_cut or self._image(), None
        self._running.close()
        shutil.rmtree(self.directory)
        self.directory = after_cut
        self.__enter__()

    def _at_sync(self):
        if self.cut_in is not None:
            self.cut_in -= 1
            if self.cut_in == 0:
                self._after_cut = self._image()

    def _image(self):
        self._boots += 1
        fate = self._chance.choice(("lost", "kept", "garbled")) if self._chance else "lost"
        image = self._card.after_cut(self._folder / f"boot-{self._boots}", fate, self._chance)
        for path in self.directory.iterdir():
            if path.is_dir():
                shutil.copytree(path, image / path.name)
            elif not path.name.startswith(files.STORE_NAME):
                shutil.copy(path, image)
        return image
