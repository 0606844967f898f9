"""The node's `Board` on modelled hardware, charging a host's costs to the virtual clock."""

from collections import deque
from math import inf
from random import Random
from typing import Protocol

from pigasus.sim.costs import Costs
from pigasus.sim.wired_readers import WiredReaders
from pigasus_node.board import Board

TICKS = 1 << 30
_LAST_TICK = TICKS - 1


class NodePort(Protocol):
    """The node's end of its link. Neither call may block."""

    def send(self, data: bytes) -> int: ...

    def receive(self, most: int) -> bytes: ...


class SimBoard(Board):
    """A Pi as its node sees it. Each call acts on the modelled readers, and moves the clock by its cost."""

    def __init__(
        self, hardware: WiredReaders, costs: Costs, port: NodePort, first_tick: int = 0, drift_ppm: float = 0
    ) -> None:
        self.hardware = hardware
        self.costs = costs
        self.port = port
        self.asleep_us = 0.0
        self._clock = hardware.clock
        self._rate = 1 + drift_ppm / 1e6
        self._offset = first_tick - self._clock.now_us * self._rate
        # A transfer acts when its last byte is through, with the system's overhead on both sides of that.
        self._half_us = costs.transfer_us / 2
        self._byte_us = costs.byte_us(hardware.node.spi_hz)
        self._polling_limit_us = costs.polling_limit_us
        self._chance = Random(f"sleeps {first_tick}")
        self._edges: list[deque[float]] = [deque(maxlen=16) for _ in hardware.lines]
        hardware.on_line = self._stamp

    def ticks_us(self) -> int:
        return int(self._clock.now_us * self._rate + self._offset) & _LAST_TICK

    def write(self, selects: int, data: bytes | bytearray) -> None:
        # `Clock.spend`, written out: this is where the simulator spends most of its time.
        clock, bytes_us = self._clock, self._byte_us * len(data)
        at_us = clock.now_us + self._half_us + bytes_us
        if clock.due_us <= at_us:
            clock.run_until(at_us)
        else:
            clock.now_us = at_us
        self.hardware.write(selects, data)
        at_us = clock.now_us + self._half_us
        if bytes_us > self._polling_limit_us:
            at_us += self.costs.lateness_us(self._chance)
        if clock.due_us <= at_us:
            clock.run_until(at_us)
        else:
            clock.now_us = at_us

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        bytes_us = self._byte_us * len(data)
        self._clock.spend(self._half_us + bytes_us)
        into[:] = self.hardware.read(select, data)
        self._clock.spend(self._half_us)
        if bytes_us > self._polling_limit_us:
            self._clock.spend(self.costs.lateness_us(self._chance))

    def low_lines(self, lines: int) -> int:
        """Pin by pin, so the first level is stale by the time the last is read."""
        low, clock, pin_us = 0, self._clock, self.costs.pin_read_us
        if clock.due_us > clock.now_us + pin_us * lines.bit_count():
            clock.now_us += pin_us * lines.bit_count()
            return self.hardware.low_lines & lines
        for line in range(lines.bit_length()):
            if lines >> line & 1:
                clock.spend(pin_us)
                low |= self.hardware.low_lines & 1 << line
        return low

    def edge_us(self, line: int) -> int:
        known_us = self._clock.now_us - self.costs.callback_us
        for at_us in reversed(self._edges[line]):
            if at_us <= known_us:
                return int(at_us * self._rate + self._offset) & _LAST_TICK
        return -1

    def hold_reset(self, lines: int) -> None:
        self._clock.spend(self.costs.pin_read_us * len(self.hardware.node.reset_pins))
        self.hardware.hold_reset(lines)

    def button(self) -> bool:
        if self.hardware.node.button is None:
            return False
        self._clock.spend(self.costs.pin_read_us)
        return self.hardware.button_down

    def collect(self) -> None:
        """A Pi's garbage is not charged for."""

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        return self.port.send(bytes(data[start:end]))

    def receive(self, into: bytearray) -> int:
        data = self.port.receive(len(into))
        if data:
            into[: len(data)] = data
        return len(data)

    def sleep_us(self, us: int) -> None:
        self._clock.spend(self.sleep_takes_us(us))

    def sleep_takes_us(self, us: int) -> float:
        """Counts a sleep that the caller will let pass on the clock."""
        takes_us = us / self._rate + self.costs.lateness_us(self._chance)
        self.asleep_us += takes_us
        return takes_us

    def end_step(self) -> None:
        """Charges for the Python of a step of the node's loop, which on a Pi is free."""

    def continue_long_work(self) -> bool:
        """Does a slice of work that is too long for one step, if there is any. Tags can
        move between slices.
        """
        return False

    @property
    def interrupt_us(self) -> float:
        """When a sleeping board's next interrupt is due."""
        return inf

    def continue_sleep(self) -> bool:
        """Runs the interrupt if it is due, and returns whether the board sleeps on."""
        return True

    def _stamp(self, line: int, low: bool) -> None:
        if low:
            self._edges[line].append(self._clock.now_us)
