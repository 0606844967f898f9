"""Finds the sound of a sentence: in the cache, from piper if it is quick enough, or else from espeak-ng."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from pigasus.show.speaker import espeak
from pigasus.show.speaker.audio import length_ms
from pigasus.show.speaker.cache import PhraseCache
from pigasus.show.speaker.piper import Piper
from pigasus.show.speaker.sentence import Sentence

MOST_WAIT_MS = 500
"""For piper, and only as far as the sentence has time to spare."""

_MOST_WAITING = 64
_MARGIN_MS = 50
"""A phrase that is made ahead ends this long before its time is up."""


class _Backlog:
    """Sentences that one thread works off. The latest come first, and the stalest are dropped."""

    def __init__(self, work: Callable[[Sentence], object]) -> None:
        self._work = work
        self._waiting: deque[Sentence] = deque(maxlen=_MOST_WAITING)
        self._changed = threading.Condition()
        threading.Thread(target=self._run, daemon=True).start()

    def put_first(self, sentences: Sequence[Sentence]) -> None:
        with self._changed:
            self._waiting.extendleft(reversed(sentences))
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                sentence = self._waiting.popleft()
            self._work(sentence)


class Phrases:
    """Any thread may use it."""

    def __init__(self, cache: PhraseCache, piper: Piper) -> None:
        self._cache = cache
        self._piper = piper
        self._piper_spoke = threading.Condition()
        self._for_piper = _Backlog(self._make_natural)
        self._for_espeak = _Backlog(self._prepare_simple)

    def prepare(self, sentences: Sequence[Sentence], language: str) -> None:
        """Loads the language's voice, and makes the sentences in both voices: piper may not be in time."""
        ahead = [each._replace(for_ms=each.for_ms - _MARGIN_MS) for each in sentences]
        self._for_piper.put_first(ahead or [Sentence("", language, 0)])
        self._for_espeak.put_first(ahead)

    def sound_of(self, sentence: Sentence) -> bytes:
        """It ends within the sentence's time, counted from this call."""
        began_s = time.monotonic()

        def left() -> Sentence:
            return sentence._replace(for_ms=sentence.for_ms - int((time.monotonic() - began_s) * 1000))

        if natural := self._natural(sentence):
            return natural
        simple = self._simple(left())
        wait_ms = min(MOST_WAIT_MS, int(left().for_ms - length_ms(simple)) - _MARGIN_MS)
        if not self._piper.is_quick_enough(sentence, wait_ms):
            # It is then there for the next time.
            self.prepare([sentence], sentence.language)
            return simple
        self._for_piper.put_first([sentence._replace(for_ms=left().for_ms - wait_ms)])
        with self._piper_spoke:
            return self._piper_spoke.wait_for(lambda: self._natural(left()), wait_ms / 1000) or simple

    def _cached(self, voice: str, sentence: Sentence) -> bytes | None:
        audio = self._cache.get(voice, sentence.words)
        return audio if audio and length_ms(audio) <= sentence.for_ms else None

    def _natural(self, sentence: Sentence) -> bytes | None:
        voice = self._piper.voice(sentence.language)
        return self._cached(voice.key, sentence) if voice else None

    def _simple(self, sentence: Sentence) -> bytes:
        voice = f"espeak {sentence.language}"
        if cached := self._cached(voice, sentence):
            return cached
        if audio := espeak.speak(sentence):
            self._cache.remember(voice, sentence.words, audio)
        return audio

    def _prepare_simple(self, sentence: Sentence) -> None:
        if not self._natural(sentence):
            self._simple(sentence)

    def _make_natural(self, sentence: Sentence) -> None:
        voice = self._piper.voice(sentence.language)
        if not voice:
            return
        if not sentence.words:
            self._piper.load(voice)
        elif not self._natural(sentence) and (audio := self._piper.speak(voice, sentence)):
            if length_ms(audio) > sentence.for_ms:
                return
            self._cache.remember(voice.key, sentence.words, audio)
            with self._piper_spoke:
                self._piper_spoke.notify_all()
            self._cache.store(voice.key, sentence.words, audio)
