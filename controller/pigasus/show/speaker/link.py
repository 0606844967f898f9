"""The service's end of the speaker's process: it starts it, gives it orders, and replaces it if it fails."""

import json
import logging
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pigasus.show.cues import Sound
from pigasus.show.speaker.sentence import LONGEST_MS, Sentence, as_text
from pigasus.words import Language

log = logging.getLogger(__name__)

COMMAND = (sys.executable, "-P", "-m", "pigasus.show.speaker")
SILENCE_S = 20.0
"""A process that has not reported for this long is stuck."""
FIRST_PAUSE_S = 0.5
"""Before a restart. It doubles while the process keeps failing."""

_LONGEST_PAUSE_S = 60.0
_REPORTS_OF_A_GOOD_RUN = 60
_MOST_EXPECTED = 32


@dataclass(frozen=True, slots=True)
class Report:
    """What the process has found to play on, and the languages that have a natural voice."""

    found: Literal["starting", "speaker", "socket", "no-device", "no-programs", "failed"]
    natural: Sequence[str] = ()


class SpeakerLink:
    """A `Speaker`. No method but `close` waits for the process, and an order that it cannot take is lost."""

    def __init__(self, device: str | None, voices: Path, cache: Path | None) -> None:
        self.report = Report("starting")
        self._command = [*COMMAND, device or "", str(voices), str(cache or "")]
        self._volume: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="speaker", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def say(self, sentence: str, language: Language, for_ms: int) -> None:
        words = as_text(sentence)
        self._send("say", Sentence(words, language, for_ms)) if words else self.hush()

    def say_aside(self, sentence: str, language: Language, *, after: bool = False) -> None:
        """A page's own sentence, which never interrupts one of the show's."""
        if words := as_text(sentence):
            self._send("aside", Sentence(words, language, LONGEST_MS), after)

    def play(self, sound: Sound) -> None:
        self._send("play", sound.tune, sound.pitch)

    def play_aside(self, sound: Sound) -> None:
        """A page's own tune, which is left out while the show has the voice."""
        self._send("play-aside", sound.tune, sound.pitch)

    def hush(self) -> None:
        self._send("hush")

    def expect(self, sentences: Sequence[tuple[str, int]], language: Language) -> None:
        expected = (Sentence(as_text(words), language, ms) for words, ms in sentences[:_MOST_EXPECTED])
        self._send("expect", [each for each in expected if each.words], language)

    def set_volume(self, volume: int) -> None:
        self._volume = volume
        self._send("volume", volume)

    def stop(self) -> None:
        """As `close`, without waiting."""
        self._closing.set()
        self._kill()

    def close(self) -> None:
        self.stop()
        self._thread.join()

    def _send(self, *order: object) -> None:
        line = json.dumps(order, ensure_ascii=False).encode() + b"\n"
        with self._lock, suppress(BrokenPipeError):
            if self._process and self._process.stdin and self._process.stdin.write(line) != len(line):
                # The pipe is full, so the process has long stopped reading.
                self._kill()

    def _kill(self) -> None:
        """aplay and piper go with it."""
        with self._lock, suppress(ProcessLookupError):
            if self._process:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _supervise(self) -> None:
        pause_s = FIRST_PAUSE_S
        while not self._closing.is_set():
            try:
                if self._run() >= _REPORTS_OF_A_GOOD_RUN:
                    pause_s = FIRST_PAUSE_S
            except OSError as error:
                log.warning("The speaker's process could not be started: %s", error)
            if not self._closing.is_set():
                log.warning("The speaker's process has failed, and starts again in %g s", pause_s)
                self.report = Report("failed")
                self._closing.wait(pause_s)
                pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)

    def _run(self) -> int:
        """Runs one process to its end, and counts its reports."""
        reports, pipe = 0, subprocess.PIPE
        with subprocess.Popen(self._command, 0, stdin=pipe, stdout=pipe, process_group=0) as process:
            assert process.stdin
            assert process.stdout
            os.set_blocking(process.stdin.fileno(), False)
            with self._lock:
                self._process = process
                if self._volume is not None:
                    self.set_volume(self._volume)
            while not self._closing.is_set() and select.select([process.stdout], [], [], SILENCE_S)[0]:
                if not (line := process.stdout.readline()).endswith(b"\n"):
                    break
                self.report = Report(*json.loads(line))
                reports += 1
            with self._lock:
                self._kill()
                self._process = None
        return reports
