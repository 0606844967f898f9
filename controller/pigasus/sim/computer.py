"""One simulated computer: the real node on a modelled board, with its own clock and its cable."""

from collections.abc import Callable
from math import inf
from random import Random

from pigasus.rig import BoardKind
from pigasus.sim.board import TICKS, SimBoard
from pigasus.sim.cable import SOCKET, USB, SimCable
from pigasus.sim.costs import Costs
from pigasus.sim.pause import Suspendable
from pigasus.sim.pico_board import SimPicoBoard
from pigasus.sim.wired_readers import WiredReaders
from pigasus_node.node import Node

CRYSTAL_PPM = 50
PAUSE_WITHIN_US = 600
"""A pause begins this soon, at any point of the probe cycle."""


class SimComputer:
    """A Pi or Pico that runs the real node step by step. It can be paused, unplugged and started again."""

    def __init__(
        self, hardware: WiredReaders, costs: Costs, seed: int, host_now_us: Callable[[], float]
    ) -> None:
        self.hardware = hardware
        self.clock = hardware.clock
        self.costs = costs
        self.link_noise = 0.0
        self.next_us = inf
        """When the node next runs; never, while it has no power."""
        self._chance = chance = Random(f"{seed} machine {hardware.node.id}")
        self._host_now_us = host_now_us
        pico = hardware.node.board is BoardKind.PICO
        self._medium = USB if pico else SOCKET
        self.drift_ppm = chance.uniform(-CRYSTAL_PPM, CRYSTAL_PPM) if pico else 0.0
        self._board_kind = SimPicoBoard if pico else SimBoard
        self._wake_us = -inf
        self._pauses = 0
        self._paused_until_us = -inf
        self._stepping: Suspendable | None = None
        self._running: Suspendable | None = None

    @property
    def plugged(self) -> bool:
        return self.next_us < inf

    def boot(self, after_us: float = 0, first_tick: int | None = None) -> None:
        self.cable = self._new_cable()
        first_tick = self._chance.randrange(TICKS) if first_tick is None else first_tick
        self.board = self._board_kind(self.hardware, self.costs, self.cable, first_tick, self.drift_ppm)
        self.start_node(self._chance.randrange(1, TICKS))
        self.next_us = self._wake_us = self.clock.now_us + after_us

    def start_node(self, boot: int) -> None:
        self.node = Node(self.board, self.hardware.node.settings(), boot)

    def switch_off(self) -> None:
        if self._stepping:
            self._stepping.abandon()
        self._stepping, self._paused_until_us, self.next_us = None, -inf, inf
        self.cable.pull()
        self.hardware.pixels.switch_off()

    def reconnect(self) -> None:
        """The host has closed the port and opened it again. What was under way is lost."""
        if self.plugged:
            self.board.port = self.cable = self._new_cable()

    def set_link_noise(self, share: float) -> None:
        self.link_noise = share
        self.cable.set_noise(share)

    def pause(self, for_us: float) -> None:
        def begin() -> None:
            self._pauses -= 1
            self._paused_until_us = max(self._paused_until_us, self.clock.now_us + for_us)
            if self._running:
                self._running.suspend()

        self._pauses += 1
        self.clock.at(self.clock.now_us + self._chance.uniform(0, PAUSE_WITHIN_US), begin)

    def run_before(self, limit_us: float) -> None:
        """Steps until that time, or until the host has something to read."""
        cable = self.cable
        while self.next_us < limit_us and self.next_us < cable.due_us:
            self._step()

    def _step(self) -> None:
        clock = self.clock
        clock.run_until(self.next_us)
        began_us = clock.now_us
        if self._paused_until_us > began_us:
            self.next_us = self._paused_until_us
            return
        if self._wake_us > began_us and self.board.continue_sleep():
            self._sleep()
            return
        self._wake_us = -inf
        if not self._stepping and self.board.continue_long_work():
            self.next_us = clock.now_us
            return
        sleep_us = self._step_pausably() if self._pauses or self._stepping else self._step_node()
        if sleep_us is None:
            self.next_us = self._paused_until_us
        elif sleep_us > 0:
            self._wake_us = clock.now_us + self.board.sleep_takes_us(sleep_us)
            self._sleep()
        else:
            # The node's own code is free here, so a step that only looks at the clock must still move it.
            self.next_us = clock.now_us if clock.now_us > began_us else began_us + 1

    def _sleep(self) -> None:
        self.next_us = max(self.clock.now_us, min(self._wake_us, self.board.interrupt_us))

    def _step_node(self) -> int:
        sleep_us = self.node.step()
        if not sleep_us:
            self.board.end_step()
        return sleep_us

    def _step_pausably(self) -> int | None:
        self._running = self._stepping = self._stepping or Suspendable(self._step_node)
        sleep_us = self._running.resume()
        self._running = None
        if sleep_us is not None:
            self._stepping = None
        return sleep_us

    def _new_cable(self) -> SimCable:
        cable = SimCable(self._medium, self._chance, self.clock, self._host_now_us)
        cable.set_noise(self.link_noise)
        return cable
