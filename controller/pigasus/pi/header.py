"""Claims the pins and the SPI bus of a Raspberry Pi's header, or says what stands in the way."""

import contextlib
import fcntl
import functools
import importlib
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pigasus.rig import NodeConfig
from pigasus.words import Refused, verbatim

SPI_DEVICE = "/dev/spidev0.0"
PI_5_LABEL = "pinctrl-rp1"
HEADER_LABELS = (PI_5_LABEL, "pinctrl-bcm2711", "pinctrl-bcm2835")
# Below the kernel's interrupt threads, which run at 50.
PRIORITY = 40
_OVERLAY = "put the line dtoverlay=spi0-0cs at the end of /boot/firmware/config.txt, and reboot"
_GPIO_GET_CHIPINFO = 0x8044B401  # linux/gpio.h: a name and a label of 32 bytes, and the number of lines
_LINE_IS_USED = 1


class PiNotReady(Refused):
    """Something about this machine keeps a node from its readers."""

    def __init__(self, code: str, cause: str, remedy: str) -> None:
        super().__init__(code, verbatim(f"{cause} {remedy}"))
        self.cause, self.remedy = cause, remedy


@dataclass(frozen=True)
class OpenHeader:
    """The header's pins and SPI bus, claimed for one node."""

    pins: Any
    """A gpiozero pin factory."""
    spi: Any
    """An open `spidev.SpiDev`."""
    drive_selects: Callable[[int], object]
    """Sets all selects in one system call: a bit for each reader's level."""
    writes_end_early: bool = False
    """On a Pi 5 a transfer that only writes can return before its last bits are out."""


@contextlib.contextmanager
def open_header(node: NodeConfig) -> Iterator[OpenHeader]:
    with open_spi(node) as spi, open_pins(pins_of(node)) as pins:
        lgpio, selects = import_lgpio(), [reader.select for reader in node.readers]
        handle = lgpio.gpiochip_open(pins.chip)
        try:
            lgpio.group_claim_output(handle, selects, [1] * len(selects))
            drive_selects = functools.partial(lgpio.group_write, handle, selects[0])
            yield OpenHeader(pins, spi, drive_selects, writes_end_early=find_chip()[1] == PI_5_LABEL)
        finally:
            lgpio.gpiochip_close(handle)


def pins_of(node: NodeConfig) -> list[int]:
    button = [] if node.button is None else [node.button]
    return [*(reader.select for reader in node.readers), *node.irq_pins, *node.reset_pins, *button]


@contextlib.contextmanager
def open_spi(node: NodeConfig) -> Iterator[Any]:
    spi = _library("spidev", "SpiDev").SpiDev()
    try:
        spi.open(0, 0)
    except PermissionError:
        raise _forbidden(SPI_DEVICE, "spi") from None
    except OSError as error:
        raise PiNotReady(
            "spi-off", f"SPI is off: {SPI_DEVICE}: {error.strerror}.", f"On a Raspberry Pi, {_OVERLAY}."
        ) from None
    with contextlib.closing(spi):
        # no_cs stays unset: the overlay leaves the bus no select of its own, and a Pi 5 refuses that mode.
        spi.mode = 0
        spi.max_speed_hz = node.spi_hz
        yield spi


@contextlib.contextmanager
def open_pins(needed: list[int]) -> Iterator[Any]:
    """A gpiozero pin factory on the header's chip, where the needed pins are free."""
    chip, _ = find_chip()
    check_free(chip, needed)
    from gpiozero.pins.lgpio import LGPIOFactory

    with contextlib.closing(LGPIOFactory(chip)) as pins:
        yield pins


def find_chip() -> tuple[int, str]:
    """The number and label of the header's GPIO chip. The number depends on the model and the kernel."""
    forbidden = None
    for number in range(32):
        path = f"/dev/gpiochip{number}"
        try:
            with open(path, "r+b", buffering=0) as chip:
                info = fcntl.ioctl(chip, _GPIO_GET_CHIPINFO, bytes(68))
        except PermissionError:
            forbidden = forbidden or path
        except OSError:
            continue
        else:
            if (label := info[32:64].split(b"\0")[0].decode(errors="replace")) in HEADER_LABELS:
                return number, label
    if forbidden:
        raise _forbidden(forbidden, "gpio")
    raise PiNotReady(
        "no-header",
        "This machine has no Raspberry Pi header: no /dev/gpiochip* has its label.",
        "Run this on the Pi. To try it without hardware: pigasus doctor --simulated, or pigasus demo",
    )


def check_free(chip: int, pins: list[int]) -> None:
    """Refuses if another program or the kernel has one of the pins."""
    lgpio = import_lgpio()
    handle = lgpio.gpiochip_open(chip)
    try:
        lines = [lgpio.gpio_get_line_info(handle, pin) for pin in sorted(pins)]
    finally:
        lgpio.gpiochip_close(handle)
    busy = {pin: user for _, pin, flags, _, user in lines if flags & _LINE_IS_USED}
    if not busy:
        return
    cause = f"GPIO {', '.join(map(str, busy))}: busy"
    if "lg" in busy.values():
        raise PiNotReady(
            "pins-busy",
            f"{cause} in another program, most likely a running node.",
            "Stop it with: sudo systemctl stop pigasus-node",
        )
    if any(user.startswith("spi0") for user in busy.values()):
        raise PiNotReady("pins-busy", f"{cause} as SPI's own selects.", f"To free them, {_OVERLAY}.")
    raise PiNotReady(
        "pins-busy",
        f"{cause} for {', '.join(sorted({user or 'the kernel' for user in busy.values()}))}.",
        "Switch that off in /boot/firmware/config.txt and reboot, or give the rig file other pins.",
    )


@functools.cache
def import_lgpio() -> Any:
    """Imports lgpio with a private working folder.

    On import it changes to $LG_WD and opens a pipe there, under the same name in every process. In a shared
    folder, programs would take each other's edges.
    """
    named = os.environ.get("LG_WD", "")
    parent = named if os.access(named, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="lgpio-", dir=parent) as folder:
        here = os.open(".", os.O_PATH)
        os.environ["LG_WD"] = folder
        try:
            return _library("lgpio", "gpiochip_open")
        finally:
            os.environ["LG_WD"] = named
            os.fchdir(here)
            os.close(here)


def ask_for_real_time() -> bool:
    """Returns whether real-time priority was granted. Ask before lgpio starts its
    threads, which inherit it.
    """
    try:
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(PRIORITY))
    except (OSError, AttributeError):
        return False
    return True


def _library(name: str, needed: str) -> Any:
    with contextlib.suppress(ImportError):
        # Where lgpio has no wheel, pip installs an empty package of that name.
        if hasattr(library := importlib.import_module(name), needed):
            return library
    raise PiNotReady(
        "no-library",
        f"The {name} library is missing.",
        f"On a Raspberry Pi: sudo apt install python3-{name}, and use a virtual environment made with "
        "--system-site-packages.",
    )


def _forbidden(path: str, group: str) -> PiNotReady:
    return PiNotReady(
        "no-permission",
        f"This user may not open {path}.",
        f"Run: sudo usermod -aG {group} $USER, then log in again.",
    )
