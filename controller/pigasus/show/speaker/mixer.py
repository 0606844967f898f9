"""Adds one sentence and any tunes up, a few milliseconds at a time."""

import threading
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from pigasus.show.speaker.audio import FULL_SCALE

LOUDEST = 10
_STEP_DB = 3.5
_MOST_NOTES = 24


class Mixer:
    """Any thread may use it."""

    def __init__(self) -> None:
        self.volume = LOUDEST
        self.woken = threading.Event()
        """Set whenever there is, or will soon be, something to play."""
        self._speech = memoryview(b"").cast("h")
        self._notes: list[Iterator[float]] = []
        self._lock = threading.Lock()

    @property
    def is_speaking(self) -> bool:
        return bool(self._speech)

    def speak(self, audio: bytes) -> None:
        """In place of the sentence before."""
        with self._lock:
            self._speech = memoryview(audio).cast("h")
        self.woken.set()

    def play(self, notes: Sequence[Iterator[float]]) -> None:
        with self._lock:
            self._notes = [*self._notes, *notes][-_MOST_NOTES:]
        self.woken.set()

    def take(self, count: int) -> bytes:
        """The next samples, which are silence where nothing plays."""
        with self._lock:
            speech, self._speech = self._speech[:count], self._speech[count:]
            parts = [list(islice(note, count)) for note in self._notes]
            self._notes = [note for note, part in zip(self._notes, parts, strict=True) if len(part) == count]
        gain = 10 ** ((self.volume - LOUDEST) * _STEP_DB / 20)
        mixed = [int(total * gain) for total in map(sum, zip_longest(speech, *parts, fillvalue=0))]
        if max(map(abs, mixed), default=0) > FULL_SCALE:
            mixed = [max(-FULL_SCALE, min(FULL_SCALE, sample)) for sample in mixed]
        return array("h", mixed).tobytes().ljust(2 * count, b"\0")
