"""Splits the bytes of a port into checked lines of the wire protocol, which `docs/wire.md` describes."""

import re
from typing import NamedTuple, Protocol

from pigasus.link.traffic import DAMAGED, FROM_NODE, TO_NODE, RecentTraffic
from pigasus_node.host import wire
from pigasus_node.radio.iso14443 import CRC_PRESET

_MAGIC = wire.MAGIC.encode()
# The same in every version of the protocol, so that a node of another can be named.
_HEAD = re.compile(r"pigasus/(\d{1,4}) ([!-~]{1,40}) ([ -~]*)")
_MOST_UNSENT = 4 * wire.LONGEST_LINE
_MOST_READ = 1 << 17


class HostPort(Protocol):
    """The host's end of a serial port or socket. Neither call blocks, and each raises `OSError` once it has
    gone.
    """

    def read(self) -> bytes:
        """What has come since the last call, perhaps nothing."""

    def write(self, data: bytes) -> int:
        """Returns how many bytes were taken."""


class NodeLine(NamedTuple):
    """A line from a node whose checksum was right. `rest` is all that follows the node's id."""

    version: int
    node: str
    rest: str


class LineChannel:
    """Reads and writes whole lines on a `HostPort`, and counts those that were damaged."""

    def __init__(self, port: HostPort, traffic: RecentTraffic) -> None:
        self.port = port
        self._traffic = traffic
        self._node = b""
        self.gone = False
        self.lines = self.bad_lines = 0
        self.last_read = b""
        self._unread = b""
        self._unsent = b""

    def read(self) -> list[NodeLine]:
        try:
            data = self.port.read()
        except OSError:
            self.gone, data = True, b""
        self.last_read = data
        if not data:
            return []
        *whole, unread = (self._unread + data[-_MOST_READ:]).split(b"\n")
        self._unread = unread[-wire.LONGEST_LINE :]
        lines = []
        for raw in whole:
            if line := _parse(raw):
                lines.append(line)
                self._node = line.node.encode()
                self._traffic.note(FROM_NODE, b"%b %b" % (self._node, line.rest.encode()))
            else:
                self._traffic.note(DAMAGED, raw[-wire.LONGEST_LINE :])
        self.lines += len(whole)
        self.bad_lines += len(whole) - len(lines)
        return lines

    def send(self, line: bytes) -> None:
        """Queues a line for `flush`. It is dropped if the queue is full, since sessions
        repeat what matters.
        """
        if len(self._unsent) < _MOST_UNSENT:
            self._unsent += line
            self._traffic.note(TO_NODE, b"%b %b" % (self._node, line.rpartition(b"*")[0]))

    def flush(self) -> None:
        if self._unsent and not self.gone:
            try:
                self._unsent = self._unsent[self.port.write(self._unsent) :]
            except OSError:
                self.gone = True


def _parse(raw: bytes) -> NodeLine | None:
    # A line that was cut short runs into the next, which is still good.
    raw = raw[max(raw.rfind(_MAGIC), 0) :]
    end = len(raw) <= wire.LONGEST_LINE and wire.unsealed(raw, len(raw), CRC_PRESET)
    found = _HEAD.fullmatch(raw[:end].decode("latin-1"))
    return NodeLine(int(found[1]), found[2], found[3]) if found else None
