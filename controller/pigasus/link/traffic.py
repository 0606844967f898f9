"""The latest lines between the host and its nodes, kept in memory for a game's report."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

MOST_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 14

FROM_NODE, TO_NODE = b"<", b">"


@dataclass(frozen=True, slots=True)
class WireLine:
    """One line as it went over a wire, damaged or not."""

    at_us: int
    """When the host read or queued it, on the table's clock."""
    direction: str
    text: str
    """With backslash escapes for all that is not printable ASCII."""


class RecentTraffic:
    """Noting a line only appends its bytes to a block. The oldest block goes when there are too many."""

    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self._full: deque[bytes] = deque(maxlen=MOST_BYTES // _BLOCK_BYTES - 1)
        self._block = bytearray()

    def note(self, direction: bytes, line: bytes) -> None:
        """The line has no line feed."""
        self._block += b"%d %b %b\n" % (self._now_us(), direction, line)
        if len(self._block) >= _BLOCK_BYTES:
            self._full.append(bytes(self._block))
            self._block.clear()

    def lines(self) -> Iterator[WireLine]:
        """Oldest first, up to this moment. The call is quick, and any thread may then go through them."""
        return _unpacked([*self._full, bytes(self._block)])


def _unpacked(blocks: Sequence[bytes]) -> Iterator[WireLine]:
    for block in blocks:
        for entry in block.split(b"\n")[:-1]:
            at_us, direction, line = entry.decode("latin-1").split(" ", 2)
            yield WireLine(int(at_us), direction, line.encode("unicode_escape").decode())
