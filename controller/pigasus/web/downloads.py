"""Files that were made for a tablet, and wait for the plain link that fetches them."""

import os
import secrets
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from pigasus.words import NotFound, tr

_MOST_WAITING = 2
_CHUNK_BYTES = 1 << 18


@dataclass(frozen=True, slots=True)
class Download:
    """An open file, and the name under which the tablet saves it."""

    file: IO[bytes]
    name: str

    @property
    def size_bytes(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def chunks(self) -> Iterator[bytes]:
        """Reads the file and closes it. It reads by offset, since two fetches share one position."""
        with self.file:
            for offset in range(0, self.size_bytes, _CHUNK_BYTES):
                yield os.pread(self.file.fileno(), _CHUNK_BYTES, offset)


class Downloads:
    """A file waits as long as its link lasts, since a browser may fetch it twice.

    Then it is closed, which frees its room on the card as soon as the last fetch has ended.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._waiting: dict[str, Download] = {}

    def offer(self, download: Download, wait_s: float) -> str:
        """Returns the token that fetches it."""
        token = secrets.token_urlsafe(18)
        with self._lock:
            if len(self._waiting) >= _MOST_WAITING:
                self._drop(next(iter(self._waiting)))
            self._waiting[token] = download
        lapse = threading.Timer(wait_s, self._drop, [token])
        lapse.daemon = True
        lapse.start()
        return token

    def fetch(self, token: str) -> Download:
        """The caller gets a handle of its own, which stays open when the link lapses."""
        with self._lock:
            if waiting := self._waiting.get(token):
                return Download(open(os.dup(waiting.file.fileno()), "rb"), waiting.name)
        raise NotFound("link-lapsed", tr("This link is too old. Download the backup again."))

    def _drop(self, token: str) -> None:
        with self._lock:
            if download := self._waiting.pop(token, None):
                download.file.close()
