"""The Raspberry Pi's under-voltage flag."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from pigasus.diagnosis.findings import Finding, fault, ok
from pigasus.words import tr, tr_plural

SENSORS = Path("/sys/class/hwmon")
_EVERY_US = 1_000_000


class SupplyWatch:
    """Counts the dips of the Pi's supply. On any other machine it finds nothing.

    The kernel's raspberrypi-hwmon driver shows every user whether there was a dip in its last two seconds,
    and clears the firmware's own memory of it. So a dip is known only to whoever keeps looking.
    """

    def __init__(self) -> None:
        self._alarm = _find_alarm()
        self._looked_us: int | None = None
        self._low = False
        self._dips = 0

    def look(self, now_us: int) -> None:
        """Call it at least every two seconds. It reads the flag once a second at most."""
        if self._alarm and (self._looked_us is None or now_us - self._looked_us >= _EVERY_US):
            self._looked_us = now_us
            with contextlib.suppress(OSError):
                low = self._alarm.read_text().strip() == "1"
                self._dips += low and not self._low
                self._low = low

    def findings(self) -> Iterator[Finding]:
        if self._dips:
            text = tr_plural(
                "The Raspberry Pi’s supply has fallen too low once.",
                "The Raspberry Pi’s supply has fallen too low {n} times.",
                self._dips,
            )
            yield fault(
                "under-voltage",
                tr("The Raspberry Pi’s supply is too low now.") if self._low else text,
                tr(
                    "It may restart in mid-game. Use the official power supply, with no extension of its "
                    "cable, and give the USB hub a supply of its own."
                ),
            )
        elif self._alarm:
            yield ok("supply", tr("The Raspberry Pi’s supply has held."))


def _find_alarm() -> Path | None:
    for name in SENSORS.glob("*/name"):
        with contextlib.suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm")
    return None
