"""A sentence that is to be said, and how a voice is made to keep to its time."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from pigasus.show.speaker.audio import length_ms, trimmed

MOST_LETTERS = 400
LONGEST_MS = 30_000

_FASTEST = 2.0
_LEAST_STEP = 1.1
"""Piper's length varies by chance from one try to the next, and a smaller step would be lost in that."""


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
    """Calls `speak(speed)` with rising speeds until it is short enough. Only the fastest may be too long."""
    speed = 1.0
    while length_ms(audio := trimmed(speak(speed))) > most_ms and speed < _FASTEST:
        # Pauses shrink less than vowels, so a sentence shortens by less than its speed rises.
        step = 1.04 * (length_ms(audio) / max(most_ms, 1)) ** 1.5
        speed = min(_FASTEST, speed * max(step, _LEAST_STEP))
    return audio
