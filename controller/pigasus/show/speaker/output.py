"""Keeps a sound device open, through unplugging and plugging in, and plays the mixer to it."""

import logging
import shutil
import time
from typing import Literal, TypeAlias

from pigasus.show.speaker import devices, espeak, playback
from pigasus.show.speaker.mixer import Mixer
from pigasus.show.speaker.playback import Playback, Unplayable

log = logging.getLogger(__name__)

Found: TypeAlias = Literal["speaker", "socket", "no-device", "no-programs"]

_RETRY_S = 10.0
_AWAKE_S = 120.0
"""Silence is played for this long after a sound, because many speakers swallow the start of a stream."""


class Output:
    """With no `named` device it finds one itself."""

    def __init__(self, mixer: Mixer, named: str | None) -> None:
        self.found: Found = "no-device"
        self._mixer = mixer
        self._named = named
        self._playback: Playback | None = None
        self._plugged_in: list[str] | None = None
        self._retry_s = 0.0
        self._awake_until_s = 0.0
        self._logged = ""

    def look(self) -> None:
        """Opens a device if none is open, or if cards have come or gone."""
        plugged_in = devices.plugged_in()
        try:
            if self._playback:
                self._playback.check()
            if plugged_in != self._plugged_in or (not self._playback and time.monotonic() > self._retry_s):
                self._plugged_in, self._retry_s = plugged_in, time.monotonic() + _RETRY_S
                self._open()
        except Unplayable as error:
            self._lose(error)

    def play(self, patience_s: float) -> None:
        """Plays one period. When there has long been nothing to play, it waits for something."""
        awake = time.monotonic() < self._awake_until_s
        if self._mixer.woken.wait(0 if awake and self._playback else patience_s):
            self._mixer.woken.clear()
            self._awake_until_s, awake = time.monotonic() + _AWAKE_S, True
        try:
            if awake and self._playback:
                self._playback.feed(self._mixer.take)
        except Unplayable as error:
            self._lose(error)

    def close(self) -> None:
        if self._playback:
            self._playback.close()
        self._playback = None

    def _open(self) -> None:
        self.close()
        if not (shutil.which(playback.PROGRAM) and shutil.which(espeak.PROGRAM)):
            self.found = "no-programs"
            self._log("The table cannot speak without the packages alsa-utils and espeak-ng")
            return
        device = devices.Device(self._named) if self._named else devices.find()
        self._playback = Playback(device.name)
        if device.card:
            devices.turn_up(device.card)
        # What was left unsaid when the last device went is stale.
        self._mixer.speak(b"")
        self.found = "socket" if device.is_socket else "speaker"
        self._log(f"The sound device is {device.name}")

    def _lose(self, error: Unplayable) -> None:
        self.close()
        self.found = "no-device"
        self._log(f"No sound device works: {error}")

    def _log(self, news: str) -> None:
        if news != self._logged:
            log.info(news)
        self._logged = news
