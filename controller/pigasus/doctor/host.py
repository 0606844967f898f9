"""Checks the computer that the readers or the Picos are plugged into."""

import contextlib
import os
import resource
from collections.abc import Iterator
from pathlib import Path

from pigasus.diagnosis.findings import Finding, fault, ok, warning
from pigasus.pi import header
from pigasus.rig import NodeConfig


def check_header(node: NodeConfig) -> Iterator[Finding]:
    found: list[Finding] = []
    with _noting(found):
        chip, label = header.find_chip()
        found.append(ok("gpio-chip", f"The header is /dev/gpiochip{chip} ({label})."))
        header.check_free(chip, header.pins_of(node))
        found.append(ok("pins", "Every pin of the rig is free."))
    if found[0].code != "no-header":
        with _noting(found), header.open_spi(node):
            found.append(ok("spi", f"SPI is on, and this user may open {header.SPI_DEVICE}."))
        found += _advice(node)
    yield from found


def _advice(node: NodeConfig) -> Iterator[Finding]:
    consoles = ("console=serial0", "console=ttyAMA0", "console=ttyS0")
    if {14, 15} & set(header.pins_of(node)) and any(word in _text("/proc/cmdline") for word in consoles):
        yield warning(
            "serial-console",
            "The serial console may be on GPIO 14 and 15, which the rig uses.",
            "Run: sudo raspi-config nonint do_serial_cons 1, and reboot.",
        )
    if os.geteuid() != 0 and resource.getrlimit(resource.RLIMIT_RTPRIO)[0] in range(header.PRIORITY):
        yield warning(
            "no-real-time",
            "This user may not have real-time priority, so a busy Pi times races less finely.",
            "Nothing on an installed table, whose node has it. Otherwise run the node with sudo.",
        )


@contextlib.contextmanager
def _noting(found: list[Finding]) -> Iterator[None]:
    try:
        yield
    except header.PiNotReady as obstacle:
        found.append(fault(obstacle.code, obstacle.cause, obstacle.remedy))


def _text(path: str) -> str:
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""
