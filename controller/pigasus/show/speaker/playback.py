"""One run of aplay, which is fed just ahead of the sound card so that a new sentence starts at once."""

import fcntl
import os
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from contextlib import suppress

from pigasus.show.speaker.audio import RATE_HZ

PROGRAM = "aplay"
PERIOD_S = 0.01
BUFFER_S = 0.04
"""What the card holds. aplay has one more period in hand, and one waits in the pipe."""

_PERIOD = round(RATE_HZ * PERIOD_S)
_AHEAD = 1.02
"""Feeding may be this much faster than the clock, so that the card's own clock sets the pace."""
_STUCK_S = 8.0


class Unplayable(Exception):
    """aplay has ended or is stuck. The text is its last complaint."""


class Playback:
    """Raises `Unplayable` unless the device takes sound."""

    def __init__(self, device: str) -> None:
        command = [PROGRAM, "--quiet", f"--device={device}", "--file-type=raw", "--format=S16_LE"]
        command += [f"--rate={RATE_HZ}", f"--period-time={PERIOD_S * 1e6:.0f}"]
        command += [f"--buffer-time={BUFFER_S * 1e6:.0f}"]
        read_end, self._pipe = os.pipe()
        self._complaints, complaints = os.pipe2(os.O_NONBLOCK)
        self._complaint = ""
        self._due_s = 0.0
        self._process = subprocess.Popen(command, stdin=read_end, stderr=complaints)
        os.close(complaints)
        self._read_end = read_end
        try:
            # aplay reads nothing until the device is open, and a second period only once the first is taken.
            for _ in range(3):
                self.feed(lambda count: bytes(2 * count))
        except Unplayable:
            self.close()
            raise

    def feed(self, take: Callable[[int], bytes]) -> None:
        """Waits until the card wants more, and only then takes a period's samples."""
        began_s = time.monotonic()
        time.sleep(max(0, self._due_s - began_s))
        while self._unread_bytes() >= 2 * _PERIOD:
            self.check()
            if time.monotonic() > began_s + _STUCK_S:
                raise Unplayable("The device takes no sound")
            time.sleep(PERIOD_S / 4)
        os.write(self._pipe, take(_PERIOD))
        self._due_s = max(self._due_s, time.monotonic() - BUFFER_S) + PERIOD_S / _AHEAD

    def check(self) -> None:
        ended = self._process.poll() is not None
        with suppress(BlockingIOError):
            lines = os.read(self._complaints, 65536).decode(errors="replace").splitlines()
            self._complaint = lines[-1] if lines else self._complaint
        if ended:
            raise Unplayable(self._complaint)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for descriptor in (self._pipe, self._read_end, self._complaints):
            os.close(descriptor)

    def _unread_bytes(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._read_end, termios.FIONREAD, bytes(4)), sys.byteorder)
