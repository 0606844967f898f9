"""Tells systemd that a process is ready, and that its main loop still runs (sd_notify(3))."""

import contextlib
import os
import socket
import time
from collections.abc import Iterator


class Notifier:
    """Sends systemd's notifications. Outside systemd it does nothing."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._watchdog_us = int(os.environ.get("WATCHDOG_USEC", "0"))
        self._due_s = 0.0

    def ready(self) -> None:
        self._send(b"READY=1")

    def progress(self) -> None:
        """Feeds the watchdog. Call it from the main loop itself, so that systemd notices if that hangs."""
        if self._watchdog_us and (now_s := time.monotonic()) >= self._due_s:
            self._due_s = now_s + self._watchdog_us / 4e6
            self._send(b"WATCHDOG=1")

    @contextlib.contextmanager
    def leeway(self, seconds: int) -> Iterator[None]:
        """Lets the watchdog wait this long, for a step that has to block the main loop."""
        if not self._watchdog_us:
            yield
            return
        self._send(b"WATCHDOG_USEC=%d" % (seconds * 1_000_000))
        try:
            yield
        finally:
            self._send(b"WATCHDOG_USEC=%d" % self._watchdog_us)

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, contextlib.suppress(OSError):
            line.sendto(message, socket.MSG_DONTWAIT, self._address)
