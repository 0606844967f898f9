"""A sentence that is to be said, and how a voice is made to keep to its time."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from pigasus.show.speaker.audio import length_ms, trimmed

MOST_LETTERS = 400
LONGEST_MS = 30_000

_FASTEST = 2.0
_TRIES = 3


class Sentence(NamedTuple):
    """`words` have been through `as_text`."""

    words: str
    language: str
    for_ms: int


def as_text(words: str) -> str:
    """Leaves out what a voice would take as an order: [[phonemes]], <markup> and control characters."""
    kept = (
        " " if letter in "[]<>" or unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in words[:MOST_LETTERS]
    )
    return " ".join("".join(kept).split())


def fitted(speak: Callable[[float], bytes], most_ms: float) -> bytes:
    """Calls `speak(speed)` with rising speeds until it is short enough. The last may still be too long."""
    speed = 1.0
    for _ in range(_TRIES):
        audio = trimmed(speak(speed))
        if length_ms(audio) <= most_ms or speed == _FASTEST:
            break
        # Pauses shrink less than vowels, so a sentence shortens by less than its speed rises.
        speed = min(_FASTEST, speed * 1.04 * (length_ms(audio) / max(most_ms, 1)) ** 1.5)
    return audio
