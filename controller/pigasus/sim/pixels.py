"""A node's string of WS2812B pixels, laid as its rig file says."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from pigasus.rig import NodeConfig
from pigasus.sim.air import Violation
from pigasus.sim.clock import Clock

Rgb: TypeAlias = tuple[int, int, int]

BYTE_US = 10.08
LATCH_US = 280
"""Pixels show what they were sent once the line has been low for this long."""
LED_MA, DARK_PIXEL_MA = 20, 1


class SimPixels:
    """Each pixel keeps three bytes and passes the rest on. It shows them until the next frame."""

    def __init__(self, node: NodeConfig) -> None:
        self.order = node.pixel_order or "grb"
        """In which this make of string takes its colours."""
        self.on_frame: Callable[[float], None] = lambda at_us: None
        self._pixels = node.pixels
        self._held = bytearray(3 * max(self._pixels.values(), default=0))
        self._busy_until_us = -inf

    @property
    def by_pad(self) -> dict[int, Rgb]:
        """What the pads show. Dark ones are left out."""
        return {pad: rgb for pad, pixel in self._pixels.items() if any(rgb := self.pixel(pixel))}

    @property
    def milliamps(self) -> float:
        """The mean over the pixels' own PWM."""
        return sum(self._held) * LED_MA / 255 + len(self._held) // 3 * DARK_PIXEL_MA

    def pixel(self, number: int) -> Rgb:
        """Counted from 1, loose pixels included."""
        red, green, blue = (self._held[3 * (number - 1) + self.order.index(letter)] for letter in "rgb")
        return red, green, blue

    def send(self, frame: bytes, clock: Clock) -> None:
        """A frame begins to go down the wire now."""
        if clock.now_us < self._busy_until_us:
            raise Violation("A frame of the lights began before the last had been latched.")
        self._busy_until_us = at_us = clock.now_us + BYTE_US * len(frame) + LATCH_US

        def arrive() -> None:
            if self._busy_until_us == at_us:
                self.latch(frame, at_us)

        clock.at(at_us, arrive)

    def latch(self, frame: bytes, at_us: float) -> None:
        whole = min(len(frame) // 3 * 3, len(self._held))
        self._held[:whole] = frame[:whole]
        self.on_frame(at_us)

    def switch_off(self) -> None:
        self._held, self._busy_until_us = bytearray(len(self._held)), -inf
