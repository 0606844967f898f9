"""A Pico's MicroPython prompt, through mpremote."""

import contextlib
import io
import re
import termios
from collections.abc import Iterator
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from pigasus.words import Refused, verbatim

OLDEST_MICROPYTHON = (1, 23)
# machine.WDT cannot be stopped, so this clears ENABLE in the watchdog's CTRL, through its atomic-clear alias.
_STOP_WATCHDOG = "import machine; machine.mem32[{:#x} + 0x3000] = 1 << 30"
_WATCHDOG_CTRL = {"RP2040": 0x40058000, "RP2350": 0x400D8000}
GET_MICROPYTHON = "Copy the newest UF2 for your board from micropython.org onto it, with BOOTSEL held down."


def refuse(code: str, reason: str) -> Refused:
    return Refused(code, verbatim(reason))


@contextlib.contextmanager
def prompt(path: str) -> Iterator[Any]:
    """Stops the Pico's program and watchdog, empties its heap, and gives mpremote's transport.

    Afterwards the Pico reboots.
    """
    try:
        transport = SerialTransport(path, timeout=5)
    except TransportError:
        raise refuse(
            "port-busy",
            f"Cannot open {path}. Check that it is a serial port, that nothing else has it "
            "(sudo systemctl stop pigasus), and that you are in the group dialout.",
        ) from None
    transport.serial.write_timeout = 5
    try:
        _interrupt(transport)
        _check_board(transport, path)
        # What a stopped program still holds can split the heap into pieces too small for a copy. The soft
        # reset frees it all, and from the raw prompt it does not start main.py.
        _interrupt(transport, soft_reset=True)
        try:
            yield transport
        finally:
            with contextlib.suppress(TransportError, OSError, termios.error):
                _interrupt(transport)
                transport.exec_raw_no_follow("import time, machine; time.sleep_ms(100); machine.reset()")
    except TransportExecError as error:
        last_line = error.error_output.strip().splitlines()[-1]
        raise refuse("pico-failed", f"The Pico at {path} says: {last_line}. Is its flash full?") from None
    except (TransportError, OSError, termios.error) as error:
        raise refuse(
            "pico-silent",
            f"The Pico at {path} does not answer as MicroPython does ({error}). Plug it in again and retry. "
            f"If it has no MicroPython: {GET_MICROPYTHON}",
        ) from None
    finally:
        transport.serial.close()


def _interrupt(transport: Any, soft_reset: bool = False) -> None:
    # mpremote prints what it did not understand.
    with contextlib.redirect_stdout(io.StringIO()):
        transport.enter_raw_repl(soft_reset=soft_reset, timeout_overall=5)


def _check_board(transport: Any, path: str) -> None:
    transport.exec("import os, sys")
    board, version = transport.eval("(os.uname().machine, sys.implementation.version[:2])")
    chip = re.search("|".join(_WATCHDOG_CTRL), board)
    if not chip:
        raise refuse("no-pico", f"{path} is a {board!r}, not a Pico or Pico 2.")
    transport.exec(_STOP_WATCHDOG.format(_WATCHDOG_CTRL[chip[0]]))
    if version < OLDEST_MICROPYTHON:
        has, needs = (".".join(map(str, numbers)) for numbers in (version, OLDEST_MICROPYTHON))
        raise refuse("old-micropython", f"{path} has MicroPython {has} and needs {needs}. {GET_MICROPYTHON}")
