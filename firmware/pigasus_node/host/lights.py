"""The lights at a node's pads: what the host has asked for, kept in rhythm and under the current's cap."""

from array import array

from pigasus_node.board import Board
from pigasus_node.host import wire
from pigasus_node.host.link import Link
from pigasus_node.radio.iso14443 import CRC_PRESET, crc
from pigasus_node.scan.scheduler import Job, Scheduler
from pigasus_node.ticks import add, diff
from pigasus_node.viper import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

CAP_MA = 100
"""For the whole string. It is what a hub's supply leaves beside six readers."""
# Assumed for a WS2812B: one of its three LEDs when fully on, and a pixel that is dark.
_LED_MA, _DARK_PIXEL_MA = 20, 1
_MOST_STEPS = 8
_SHORTEST_STEP_MS, _LONGEST_STEP_MS = 50, 60_000
# Longer than the longest string takes to be sent and to latch.
_FRAME_GAP_US = 3000
# A frame that noise has spoilt is put right this soon.
_REFRESH_US = 1_000_000
_FORSAKEN_US = 2_000_000


class PadLight:
    """One pad's colour, and how far it is in its rhythm."""

    def __init__(self, pixel: int) -> None:
        self.at = 3 * (pixel - 1)
        """Where its three bytes are in a frame."""
        self.colour = bytearray(3)
        """Capped, and in the order in which the string takes it."""
        self.check = 0
        """Of the word that lit it. 0 while it is dark."""
        self.steps_us = array("i", [0] * _MOST_STEPS)
        self.steps = self.step = self.due = 0
        """How many steps its rhythm has, which one it is in, and when that ends. It shines in even steps."""


class Lights:
    """Takes the host's `lights` lines, and is the job that draws them. It leaves no garbage."""

    def __init__(self, board: Board, link: Link, scheduler: Scheduler, settings: "dict[str, Any]") -> None:
        """`settings` is the `lights` of the node's settings."""
        self._board, self._link, self._scheduler = board, link, scheduler
        self._by_pad = {pad: PadLight(pixel) for pad, pixel in settings["pixels"]}
        self._lights = list(self._by_pad.values())
        length = max(pixel for _, pixel in settings["pixels"])
        self._frame = bytearray(3 * length)
        self._places = [2 * "rgb".index(letter) for letter in settings["order"]]
        # Each pad has a fixed share, so that none grows dimmer when another comes on.
        self._share = (CAP_MA - length * _DARK_PIXEL_MA) * 255 // (_LED_MA * len(self._lights))
        self._spare_steps_us = array("i", [0] * _MOST_STEPS)
        self.check = 0
        """The sum of the lights' checks, from which the host sees whether the picture is its own."""
        self._job = scheduler.add(self._draw)
        link.on_lights = self._take

    @micropython.native
    def _take(self, line: bytearray, start: int, end: int) -> None:
        now = self._board.ticks_us()
        while start < end:
            stop = _next(line, b" ", start, end)
            colon = _next(line, b":", start, stop)
            light = self._by_pad.get(wire.number(line, start, colon))
            if light and colon == stop:
                self._darken(light)
            elif light and self._set(light, line, colon + 1, stop):
                self.check -= light.check
                light.check = crc(line, start, stop, CRC_PRESET)
                self.check += light.check
                light.due = add(now, light.steps_us[0])
            start = stop + 1
        self._scheduler.rouse(self._job)

    @micropython.native
    def _set(self, light: PadLight, line: bytearray, start: int, end: int) -> bool:
        """Reads a colour and a rhythm. If they are malformed, the light stays as it was."""
        at, steps, steps_us = start + 6, 0, self._spare_steps_us
        if _next(line, b":", start, end) != at or wire.hex_number(line, start, at) < 0:
            return False
        while at < end:
            stop = _next(line, b":", at + 1, end)
            step_ms = wire.number(line, at + 1, stop)
            if steps == _MOST_STEPS or not _SHORTEST_STEP_MS <= step_ms <= _LONGEST_STEP_MS:
                return False
            steps_us[steps] = 1000 * step_ms
            at, steps = stop, steps + 1
        if steps & 1:
            return False
        light.steps_us, self._spare_steps_us = steps_us, light.steps_us
        light.steps, light.step = steps, 0
        colour, total, share = light.colour, 0, self._share
        for index in range(3):
            at = start + self._places[index]
            colour[index] = wire.hex_number(line, at, at + 2)
            total += colour[index]
        if total > share:
            for index in range(3):
                colour[index] = colour[index] * share // total
        return True

    def _darken(self, light: PadLight) -> None:
        self.check -= light.check
        colour = light.colour
        light.check = light.steps = light.step = colour[0] = colour[1] = colour[2] = 0

    def _draw(self, job: Job) -> "Iterator[int]":
        board, frame = self._board, self._frame
        while True:
            now, wait_us = board.ticks_us(), _REFRESH_US
            forsaken = diff(now, self._link.heard_at) > _FORSAKEN_US
            for light in self._lights:
                if forsaken:
                    self._darken(light)
                if light.steps:
                    # From when the step was due, so that a late turn does not shift the rhythm.
                    while diff(light.due, now) <= 0:
                        light.step = (light.step + 1) % light.steps
                        light.due = add(light.due, light.steps_us[light.step])
                    wait_us = min(wait_us, diff(light.due, now))
                at, colour = light.at, light.colour
                if light.step & 1:
                    frame[at] = frame[at + 1] = frame[at + 2] = 0
                else:
                    frame[at], frame[at + 1], frame[at + 2] = colour
            board.show_pixels(frame)
            shown_at = board.ticks_us()
            yield job.rest(max(1, wait_us - diff(shown_at, now)))
            early_us = _FRAME_GAP_US - diff(board.ticks_us(), shown_at)
            if early_us > 0:
                yield early_us


def _next(line: bytearray, mark: bytes, start: int, end: int) -> int:
    """Where the next such mark is, or else `end`."""
    at = line.find(mark, start, end)
    return end if at < 0 else at
