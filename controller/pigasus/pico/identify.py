"""Finds out which node is on which serial port, without writing to any."""

import contextlib
import re
import termios
import time

from pigasus.link.finder import NODE_MARK, explain, open_serial
from pigasus.pico.console import refuse

LISTEN_S = 1.0
# Every version of the wire begins its lines with the mark, the version and the node's id.
_INTRODUCTION = re.compile(re.escape(NODE_MARK) + rb"\d+ ([a-z0-9-]+) ")


def nodes_on_ports(paths: list[str]) -> dict[str, str | None]:
    """By path, the id of the node that speaks there."""
    return {path: _listen(path) for path in paths}


def _listen(path: str) -> str | None:
    try:
        port = open_serial(path, LISTEN_S)
    except (OSError, termios.error) as error:
        raise refuse("port-busy", explain(path, error)) from None
    heard, until_s = b"", time.monotonic() + LISTEN_S
    with contextlib.closing(port), contextlib.suppress(OSError):
        while time.monotonic() < until_s:
            time.sleep(0.02)
            heard = heard[-200:] + port.read()
            if found := _INTRODUCTION.search(heard):
                return found[1].decode()
    return None
