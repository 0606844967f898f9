"""Decides which sentence has the voice. The show's come at once, and a page's wait for a gap."""

import threading
import time
from collections import deque
from collections.abc import Callable

from pigasus.show.speaker.mixer import Mixer
from pigasus.show.speaker.sentence import Sentence

MOST_ASIDES = 4
STALE_S = 8.0
"""A page's sentence that has waited this long is not said."""

_GAP_S = 0.2
"""The show keeps the voice for this long after a sentence's time, in which its next sentence comes."""


class Announcer:
    """An *aside* is a sentence that a page asks for, such as a tapped card's name. Any thread may use it."""

    def __init__(
        self, mixer: Mixer, sound_of: Callable[[Sentence], bytes], now_s: Callable[[], float] = time.monotonic
    ) -> None:
        self._mixer = mixer
        self._sound_of = sound_of
        self._now_s = now_s
        self._asides: deque[tuple[Sentence, float]] = deque(maxlen=MOST_ASIDES)
        self._held_until_s = 0.0
        self._maker: threading.Thread | None = None
        """The thread that is finding the sound of the sentence that has the voice."""
        self._lock = threading.RLock()

    @property
    def show_has_the_voice(self) -> bool:
        return self._now_s() < self._held_until_s

    def say(self, sentence: Sentence) -> None:
        with self._lock:
            self.hush()
            self._held_until_s = self._now_s() + sentence.for_ms / 1000 + _GAP_S
            self._begin(sentence)

    def say_aside(self, sentence: Sentence, after: bool) -> None:
        """In place of other asides, or `after` them."""
        with self._lock:
            if not after:
                self._asides.clear()
                if not self.show_has_the_voice:
                    self.hush()
            self._asides.append((sentence, self._now_s()))
            self._mixer.woken.set()
            self.tick()

    def hush(self) -> None:
        with self._lock:
            self._asides.clear()
            self._held_until_s = 0
            self._maker = None
            self._mixer.speak(b"")

    def tick(self) -> None:
        """Begins the next aside if the voice is free."""
        with self._lock:
            while self._asides and not (self._maker or self._mixer.is_speaking or self.show_has_the_voice):
                sentence, asked_s = self._asides.popleft()
                if self._now_s() - asked_s < STALE_S:
                    self._begin(sentence)

    def _begin(self, sentence: Sentence) -> None:
        self._maker = threading.Thread(target=self._make, args=(sentence,), daemon=True)
        self._maker.start()

    def _make(self, sentence: Sentence) -> None:
        audio = self._sound_of(sentence)
        with self._lock:
            if self._maker is threading.current_thread():
                self._maker = None
                self._mixer.speak(audio)
