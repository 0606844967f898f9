"""A node's end of the wire."""

from pigasus_node.board import Board
from pigasus_node.host import wire
from pigasus_node.ticks import NEVER, add, diff
from pigasus_node.viper import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_RESEND_US = 50_000
_RESEND_UNHEARD_US = 500_000
_RESEND_LINES = 24
_BYTES_AT_ONCE = 24


class Link:
    """Numbers reports, sends them until they are acknowledged, and puts the host's lines together."""

    def __init__(
        self, board: Board, node: str, boot: int, most_lines: int, on_report: "Callable[[], None]"
    ) -> None:
        self._on_report = on_report
        self._board = board
        self._head = wire.head(node, boot)
        self._check = wire.checksum(self._head)
        self._most_lines = most_lines
        self._pen, self._report_pen = wire.Pen(self._head), wire.Pen(self._head)
        self.session = 0
        """The host's last `state` token. While it is 0, nobody is listening and no report is kept."""
        self.sequence = 0
        self.reports = 0
        """How many were made, kept or not, modulo 2**16."""
        self.ping = 0
        self._order: "list[bytes] | None" = None
        """The words of a line that has come and is more than a ping or an acknowledgement."""
        self.on_lights: "Callable[[bytearray, int, int], None] | None" = None
        """Is given a `lights` line's words where they lie, since splitting them would leave garbage."""
        self.pinged_at = NEVER
        self.heard_at = self._sent_at = self._began_at = board.ticks_us()
        self._unacked: "list[bytearray]" = []
        self._next = self._resend = self._resend_end = 0
        self._out: "bytes | bytearray" = b""
        self._out_start = self._out_end = 0
        self._first_byte, self._more_bytes = bytearray(1), bytearray(_BYTES_AT_ONCE)
        self._chunk, self._chunk_start, self._chunk_end = self._first_byte, 0, 0
        self._line = bytearray(wire.LONGEST_LINE)
        self._length = 0

    def report(self, verb: bytes, words: "Sequence[int | bytes]") -> None:
        self.reports = self.reports + 1 & 0xFFFF
        if not self.session:
            return
        self.sequence += 1
        if len(self._unacked) == self._most_lines:
            # The number that was used up keeps the host from believing the horizon.
            self.open(0)
            return
        pen = self._report_pen
        self._unacked.append(pen.line[: pen.write(self.sequence, verb, words)])
        self._on_report()

    def open(self, session: int) -> None:
        self.session = session
        self._unacked.clear()
        self._next = self._resend = self._resend_end = 0

    def take_order(self) -> "list[bytes] | None":
        order, self._order = self._order, None
        return order

    def take_ping(self) -> int:
        ping, self.ping = self.ping, 0
        return ping

    def silent_for(self, now: int, us: int) -> bool:
        """Whether the host has said nothing for that long. Ask it every few seconds."""
        if diff(now, self.heard_at) <= us:
            return False
        self.heard_at = add(now, -us)
        return True

    def has_unsent(self) -> bool:
        """A report is waiting for its first turn, and the port is taking lines."""
        return self._next < len(self._unacked) and self._out_start == self._out_end

    def flush(self) -> bool:
        """Whether the line that was begun is out."""
        if self._out_start < self._out_end:
            self._out_start += self._board.send(self._out, self._out_start, self._out_end)
        return self._out_start == self._out_end

    def say(self, sequence: int, verb: bytes, words: "list[int]") -> None:
        """A line that is not sent again. Only after `flush` has said yes."""
        self._send(self._pen.line, self._pen.write(sequence, verb, words))

    def send_new_report(self) -> bool:
        """Sends the next report that has never gone out, if there is one and the port takes it."""
        if self._next == len(self._unacked) or not self.flush():
            return False
        line = self._unacked[self._next]
        if not self._next:
            self._sent_at = self._board.ticks_us()
        self._next += 1
        self._send(line, len(line))
        return True

    def send_overdue_report(self, now: int) -> bool:
        """The same for one that had not been acknowledged in time by `now`."""
        if not self._next or not self.flush():
            return False
        patience_us = _RESEND_US if diff(now, self.heard_at) < 2_000_000 else _RESEND_UNHEARD_US
        if diff(now, self._sent_at) >= patience_us:
            self._resend, self._resend_end, self._sent_at = 0, min(self._next, _RESEND_LINES), now
        if self._resend >= self._resend_end:
            return False
        line = self._unacked[self._resend]
        self._resend += 1
        self._send(line, len(line))
        return True

    def receive(self) -> bool:
        """Whether anything came. One call ends one line at most."""
        if self._chunk_start == self._chunk_end:
            # A Pico pays for each byte that it reads, and a line's first is to be stamped promptly.
            self._chunk = self._more_bytes if self._length else self._first_byte
            self._chunk_start, self._chunk_end = 0, self._board.receive(self._chunk)
            if not self._chunk_end:
                return False
        self._gather()
        return True

    @micropython.native
    def _gather(self) -> None:
        start, length = self._chunk_start, self._length
        if not length:
            self._began_at = self._board.ticks_us()
        stop = wire.copy_line(self._chunk, start, self._chunk_end, self._line, length)
        length = min(length + stop - start, wire.LONGEST_LINE)
        if stop == self._chunk_end:
            self._chunk_start, self._length = stop, length
        else:
            self._chunk_start, self._length = stop + 1, 0
            self._take(wire.unsealed(self._line, length, self._check))

    def _send(self, line: "bytes | bytearray", end: int) -> None:
        self._out, self._out_end = line, end
        self._out_start = self._board.send(line, 0, end)

    @micropython.native
    def _take(self, end: int) -> None:
        line = self._line
        verb = line.find(b" ", 0, end) + 1
        acknowledged = wire.number(line, 0, verb - 1)
        if acknowledged < 0:
            return
        self.heard_at = self._began_at
        self._acknowledge(acknowledged)
        if line.startswith(b"ping ", verb):
            self.ping, self.pinged_at = max(0, wire.number(line, verb + 5, end)), self._began_at
        elif self.on_lights and line.startswith(b"lights ", verb):
            self.on_lights(line, verb + 7, end)
        elif not line.startswith(b"ack*", verb):
            self._order = bytes(line[verb:end]).split(b" ")

    def _acknowledge(self, sequence: int) -> None:
        done = len(self._unacked) - (self.sequence - sequence)
        if 0 < done <= self._next:
            del self._unacked[:done]
            self._next -= done
            self._sent_at = self._began_at
            self._resend = max(0, self._resend - done)
            self._resend_end = max(0, self._resend_end - done)
