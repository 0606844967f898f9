"""Phrases that have been spoken before. They hold children's names, so only the service may read them."""

import hashlib
import os
import shutil
import threading
import zlib
from contextlib import suppress
from pathlib import Path

MOST_IN_MEMORY_BYTES = 6_000_000
MOST_ON_DISK_BYTES = 64_000_000
"""24 minutes of speech."""
LEAST_FREE_BYTES = 500_000_000
"""On a card with less room than this, the files give way to play and to backups."""


class PhraseCache:
    """The latest phrases in memory, and the costly ones in a folder too. Any thread may use it.

    A file is written once and never synced or touched, to spare the card. It ends in a checksum, because a
    power cut could leave noise in it.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._memory: dict[str, bytes] = {}
        self._memory_lock = threading.Lock()
        self._disk_lock = threading.Lock()

    def get(self, voice: str, words: str) -> bytes | None:
        name = _name(voice, words)
        if audio := self._memory.get(name) or self._read(name):
            self._remember(name, audio)
        return audio

    def remember(self, voice: str, words: str, audio: bytes) -> None:
        """In memory only."""
        self._remember(_name(voice, words), audio)

    def store(self, voice: str, words: str, audio: bytes) -> None:
        """On the disk only. A disk in trouble stores nothing."""
        with self._disk_lock, suppress(OSError):
            if self._folder and self._make_room(self._folder, len(audio)):
                path = self._folder / _name(voice, words)
                with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(audio + _checksum(audio))

    def give_way(self) -> None:
        """Deletes the files if the card has become short of room."""
        with self._disk_lock, suppress(OSError):
            if self._folder and _is_short_of_room(self._folder):
                shutil.rmtree(self._folder)

    def _remember(self, name: str, audio: bytes) -> None:
        with self._memory_lock:
            self._memory.pop(name, None)
            self._memory[name] = audio
            while sum(map(len, self._memory.values())) > MOST_IN_MEMORY_BYTES:
                del self._memory[next(iter(self._memory))]

    def _read(self, name: str) -> bytes | None:
        with suppress(OSError):
            stored = (self._folder / name).read_bytes() if self._folder else b""
            if len(stored) > 4 and stored[-4:] == _checksum(stored[:-4]):
                return stored[:-4]
        return None

    def _make_room(self, folder: Path, needed_bytes: int) -> bool:
        """The oldest files go first."""
        if _is_short_of_room(folder.parent):
            return False
        folder.mkdir(0o700, exist_ok=True)
        files = sorted((path.stat().st_mtime_ns, path.stat().st_size, path) for path in folder.iterdir())
        over_bytes = sum(size for _, size, _ in files) + needed_bytes - MOST_ON_DISK_BYTES
        for _, size, path in files:
            if over_bytes <= 0:
                break
            path.unlink()
            over_bytes -= size
        return True


def _is_short_of_room(place: Path) -> bool:
    return shutil.disk_usage(place).free < LEAST_FREE_BYTES


def _name(voice: str, words: str) -> str:
    return hashlib.blake2s(f"{voice}\n{words}".encode(), digest_size=16).hexdigest()


def _checksum(audio: bytes) -> bytes:
    return zlib.crc32(audio).to_bytes(4)
