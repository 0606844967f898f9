"""The latest lines between the host and its nodes, kept in memory for a game's report."""

import heapq
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

NEWS_BYTES = 768 * 1024
ROUTINE_BYTES = 256 * 1024

FROM_NODE, TO_NODE, DAMAGED = b"<", b">", b"!"

# Nine lines in ten only keep time. They have room of their own, or they would soon push out what happened.
_is_routine = re.compile(rb" (?:beat|ping|pong|load) ").search


@dataclass(frozen=True, slots=True)
class WireLine:
    """One line as it went over a wire, damaged or not."""

    at_us: int
    """When the host read or queued it, on the table's clock."""
    direction: str
    text: str
    """The node's id and the line's words, with no checksum. A damaged line is whole, and escaped."""


class RecentTraffic:
    """It takes all its memory at the start. Noting a line only copies its bytes over the oldest."""

    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self._news, self._routine = _Ring(NEWS_BYTES), _Ring(ROUTINE_BYTES)

    def note(self, direction: bytes, line: bytes) -> None:
        """The line has no line feed."""
        ring = self._routine if _is_routine(line) else self._news
        ring.write(b"%d %b %b\n" % (self._now_us(), direction, line))

    def lines(self) -> Iterator[WireLine]:
        """Oldest first, up to this moment. The call is quick, and any thread may then go through them."""
        return heapq.merge(
            _unpacked(self._news.read()), _unpacked(self._routine.read()), key=lambda line: line.at_us
        )


class _Ring:
    """Lines in a buffer of a fixed size. One that does not fit before its end goes to its start."""

    def __init__(self, size: int) -> None:
        self._buffer = bytearray(size)
        self._next = self._end_of_older = 0

    def write(self, line: bytes) -> None:
        if self._next + len(line) > len(self._buffer):
            self._next, self._end_of_older = 0, self._next
        start, self._next = self._next, self._next + len(line)
        self._buffer[start : self._next] = line

    def read(self) -> bytearray:
        # The oldest line may be partly overwritten.
        return self._buffer[self._next : self._end_of_older].partition(b"\n")[2] + self._buffer[: self._next]


def _unpacked(entries: bytearray) -> Iterator[WireLine]:
    for entry in re.finditer(rb"(-?\d+) (.) (.*)\n", entries):
        text = entry[3].decode("latin-1").encode("unicode_escape").decode()
        yield WireLine(int(entry[1]), entry[2].decode(), text)
