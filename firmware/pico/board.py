"""A node's board on a Pico or Pico 2. Nothing here allocates once it is built."""

import gc
import json
from time import sleep_ms, ticks_diff, ticks_us  # type: ignore[attr-defined]

from machine import SPI, Pin, idle

from pico import bus
from pico.beat import InterruptBeat
from pico.chip import Chip
from pico.pixels import PixelString
from pico.usb import Usb
from pigasus_node.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The beat's interrupt ends `idle` within this time.
_LONGEST_IDLE_US = 500


def read_settings() -> "dict[str, Any]":
    with open("pigasus.json") as file:
        return json.loads(file.read())  # type: ignore[no-any-return]


class PicoBoard(Board):
    """The pins that the settings name, both SPI controllers, USB, the lights, and a beat of its own."""

    def __init__(self, settings: "dict[str, Any]") -> None:
        self._settings, self._chip = settings, Chip()
        for pin in settings["select_pins"]:
            Pin(pin, Pin.OUT, value=1)
        for each in settings["buses"]:
            pins = {name: Pin(each[name]) for name in ("sck", "mosi", "miso")}
            SPI(each["spi"], baudrate=settings["spi_hz"], polarity=0, phase=0, **pins)
        spis = [reader["bus"] for reader in settings["readers"]]
        bus.set_up(self._chip, settings["select_pins"], spis, settings["spi_hz"])
        self.lines = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in settings["irq_pins"]]
        self._resets = [Pin(pin, Pin.OUT, value=1) for pin in settings["reset_pins"]]
        button = settings["button_pin"]
        self._button = None if button is None else Pin(button, Pin.IN, Pin.PULL_UP)
        self._beat: "InterruptBeat | None" = None
        # Not wrapped in methods, since every call of one costs some 20 µs.
        usb = Usb()
        self.ticks_us, self.collect = ticks_us, gc.collect  # type: ignore[method-assign, assignment]
        self.write, self.write_script, self.read = bus.write, bus.write_script, bus.read  # type: ignore[method-assign]
        self.send, self.receive = usb.send, usb.receive  # type: ignore[method-assign]
        if settings["lights"]:
            self.show_pixels = PixelString(settings["lights"]["pin"]).show  # type: ignore[method-assign]

    def start_beat(self, request: "tuple[bytes, ...]") -> InterruptBeat:
        settings = self._settings
        self.stop_beat()
        line_pins = [settings["irq_pins"][reader["line"]] for reader in settings["readers"]]
        self._beat = InterruptBeat(self._chip, line_pins, settings["spi_hz"], request)
        return self._beat

    def stop_beat(self) -> None:
        if self._beat:
            self._beat.stop()

    def darken(self) -> None:
        """Pixels keep their colour for as long as they have power, also when the node has stopped."""
        lights = self._settings["lights"]
        if lights:
            # A frame may still be on its way.
            sleep_ms(3)
            self.show_pixels(bytearray(3 * max(pixel for _, pixel in lights["pixels"])))
            sleep_ms(3)

    def low_lines(self, lines: int) -> int:
        low, bit = 0, 1
        for pin in self.lines:
            if lines & bit and not pin():
                low |= bit
            bit <<= 1
        return low

    def hold_reset(self, lines: int) -> None:
        for pin in self._resets:
            pin(not lines & 1)
            lines >>= 1

    def button(self) -> bool:
        return self._button is not None and not self._button()

    def sleep_us(self, us: int) -> None:
        began = ticks_us()
        left_us = us
        while left_us > 0 and not (self._beat and self._beat.has_news()):
            if left_us > _LONGEST_IDLE_US and self._beat:
                idle()
            left_us = us - ticks_diff(ticks_us(), began)
