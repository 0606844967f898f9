"""The natural voice. Piper is large and can be slow, so it works in a process that may fail by itself."""

import json
import logging
import subprocess
import sys
import threading
import time
from pathlib import Path

from pigasus.show.speaker import voices
from pigasus.show.speaker.sentence import Sentence
from pigasus.show.speaker.voices import Voice

log = logging.getLogger(__name__)

COMMAND = (sys.executable, "-P", "-m", "pigasus.show.speaker.piper_process")

_PATIENCE_S = 120
_REST_S = 600
"""A voice that has failed is left alone for this long. It may have run out of memory."""


class Piper:
    """Keeps one voice loaded. Only one thread may call `load` and `speak`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._voices: dict[str, Voice] = {}
        self._loaded: Voice | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._failed_s: dict[Voice, float] = {}
        self._ms_per_letter = 0.0
        self.look_for_voices()

    def look_for_voices(self) -> None:
        self._voices = voices.by_language(self._folder) if voices.piper_is_installed() else {}

    def languages(self) -> list[str]:
        """Those that it can speak now."""
        return sorted(language for language in self._voices if self.voice(language))

    def voice(self, language: str) -> Voice | None:
        voice = self._voices.get(language)
        resting = voice in self._failed_s and time.monotonic() < self._failed_s[voice] + _REST_S
        return None if resting else voice

    def is_quick_enough(self, sentence: Sentence, most_ms: float) -> bool:
        """Whether it could be done in that time, going by the sentence before."""
        loaded = self._loaded is not None and self._loaded == self.voice(sentence.language)
        return loaded and self._ms_per_letter * len(sentence.words) < most_ms

    def load(self, voice: Voice) -> None:
        if voice != self._loaded:
            self.close()
            command = [*COMMAND, str(voice.model)]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            if self._ask(voice, b"") is not None:
                self._loaded = voice

    def speak(self, voice: Voice, sentence: Sentence) -> bytes | None:
        self.load(voice)
        began_s = time.monotonic()
        audio = self._ask(voice, json.dumps([sentence.words, sentence.for_ms]).encode() + b"\n")
        self._ms_per_letter = (time.monotonic() - began_s) * 1000 / len(sentence.words)
        return audio

    def close(self) -> None:
        process, self._process, self._loaded = self._process, None, None
        if process:
            process.kill()
            process.wait()

    def _ask(self, voice: Voice, question: bytes) -> bytes | None:
        process = self._process
        if not (process and process.stdin and process.stdout):
            return None
        watchdog = threading.Timer(_PATIENCE_S, process.kill)
        watchdog.start()
        try:
            process.stdin.write(question)
            process.stdin.flush()
            head = process.stdout.read(4)
            audio = process.stdout.read(int.from_bytes(head))
            if len(head) == 4 and len(audio) == int.from_bytes(head):
                return audio
        except BrokenPipeError:
            pass
        finally:
            watchdog.cancel()
        log.warning("The voice %s has failed, so espeak-ng speaks for a while", voice.model.name)
        self._failed_s[voice] = time.monotonic()
        self.close()
        return None
