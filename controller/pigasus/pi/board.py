"""A node's board on a Raspberry Pi's header."""

import time

from pigasus.link.node_socket import NodeSocket
from pigasus.pi.header import OpenHeader
from pigasus.rig import NodeConfig
from pigasus_node.board import Board
from pigasus_node.ticks import MASK


class _InterruptLine:
    def __init__(self, header: OpenHeader, number: int) -> None:
        self.edge_us = -1
        self.pin = header.pins.pin(number)
        self.pin.input_with_pull("up")
        self.pin.edges = "falling"
        # Only a pin's own callback gets the kernel's stamp. It has no debounce, which would shift that stamp.
        self.pin.when_changed = self._fell

    def _fell(self, monotonic_s: float, _level: int) -> None:
        self.edge_us = int(monotonic_s * 1e6) & MASK


class PiBoard(Board):
    """Gives the scanner the SPI bus, the pins and the socket. The doctor uses it without a socket."""

    def __init__(self, node: NodeConfig, header: OpenHeader, wire: NodeSocket | None = None) -> None:
        self._wire = wire
        self._drive, self._spi = header.drive_selects, header.spi
        self._writes_end_early = header.writes_end_early
        self._none_selected = (1 << len(node.readers)) - 1
        self._lines = [_InterruptLine(header, number) for number in node.irq_pins]
        self._resets = [header.pins.pin(number) for number in node.reset_pins]
        for pin in self._resets:
            pin.output_with_state(True)
        self._button = None if node.button is None else header.pins.pin(node.button)
        if self._button:
            self._button.input_with_pull("up")

    def ticks_us(self) -> int:
        return time.monotonic_ns() // 1000 & MASK

    def write(self, selects: int, data: bytes | bytearray) -> None:
        self._drive(self._none_selected ^ selects)
        if self._writes_end_early:
            # The select must not rise before the last bit, and a transfer that reads has to wait for that.
            self._spi.xfer2(list(data))
        else:
            # Gives up the GIL once, where xfer2 does so four times.
            self._spi.writebytes2(data)
        self._drive(self._none_selected)

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        self._drive(self._none_selected ^ 1 << select)
        into[:] = self._spi.xfer2(list(data))
        self._drive(self._none_selected)

    def low_lines(self, lines: int) -> int:
        low = 0
        for index, line in enumerate(self._lines):
            if lines >> index & 1 and not line.pin.state:
                low |= 1 << index
        return low

    def edge_us(self, line: int) -> int:
        return self._lines[line].edge_us

    def hold_reset(self, lines: int) -> None:
        for index, pin in enumerate(self._resets):
            pin.state = not lines >> index & 1

    def button(self) -> bool:
        return self._button is not None and not self._button.state

    def collect(self) -> None:
        """CPython frees as it goes."""

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        return self._wire.send(data, start, end) if self._wire else end - start

    def receive(self, into: bytearray) -> int:
        return self._wire.receive(into) if self._wire else 0

    def sleep_us(self, us: int) -> None:
        time.sleep(us / 1e6)
