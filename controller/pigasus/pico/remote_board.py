"""Drives a Pico's pins and SPI from the host. `firmware/pico/lend.py` is the other end."""

import contextlib
from collections.abc import Iterator
from typing import Any

from pigasus.firmware import firmware_id
from pigasus.pico.console import prompt, refuse
from pigasus.pico.image import SETTINGS, settings_file
from pigasus.rig import NodeConfig
from pigasus_node.board import Board


class RemoteBoard(Board):
    """A `Board` whose every call is a round trip on USB. It suits checks of the wiring, not of speed."""

    def __init__(self, port: Any) -> None:
        self._port = port

    def ticks_us(self) -> int:
        return int(self._call("ticks_us"))

    def write(self, selects: int, data: bytes | bytearray) -> None:
        self._call("write", selects, data.hex())

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        into[:] = bytes.fromhex(self._call("read", select, data.hex()))

    def low_lines(self, lines: int) -> int:
        return int(self._call("low_lines", lines))

    def edge_us(self, line: int) -> int:
        return int(self._call("edge_us", line))

    def hold_reset(self, lines: int) -> None:
        self._call("hold_reset", lines)

    def button(self) -> bool:
        return bool(int(self._call("button")))

    def sleep_us(self, us: int) -> None:
        self._call("sleep_us", us)

    def _call(self, *words: object) -> str:
        self._port.write(" ".join(map(str, words)).encode() + b"\n")
        answer: bytes = self._port.readline()
        # The raw prompt sends a Ctrl-D before a traceback.
        if not answer.endswith(b"\n") or b"\x04" in answer:
            raise OSError("it stopped in mid-check")
        return answer.decode(errors="replace").strip()


@contextlib.contextmanager
def borrow(path: str, node: NodeConfig) -> Iterator[Board]:
    """Stops the Pico's scanner and gives its board. The Pico restarts afterwards."""
    with prompt(path) as pico:
        flashed = pico.fs_readfile(SETTINGS, 2048) if pico.fs_exists(SETTINGS) else b""
        if flashed != settings_file(node):
            what = (
                "the settings of another rig file"
                if firmware_id().encode() in flashed
                else "out-of-date firmware"
            )
            raise refuse("stale-settings", f"{node.id} has {what}. Run: pigasus flash {node.id}")
        pico.exec_raw_no_follow("from pico.lend import lend; lend()")
        yield RemoteBoard(pico.serial)
