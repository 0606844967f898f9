"""Plays the notes of show/tunes.json, which the page plays too."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, cycle, islice, repeat
from operator import mul
from pathlib import Path
from typing import Any

from pigasus.show.speaker.audio import FULL_SCALE, RATE_HZ

FILE = Path(__file__).parents[1] / "tunes.json"

_WAVES_A_LOOP = 16
"""A loop is a whole number of samples. With this many waves in it, no note is more than 0.3 % off."""


@cache
def _book() -> Any:
    return json.loads(FILE.read_bytes())


def notes(tune: str, pitch: int) -> list[Iterator[float]]:
    """The samples of each note, from the start of the tune. They are worked out as they are played."""
    book = _book()
    shift = book["pitches"][pitch % len(book["pitches"])]
    return [
        chain(repeat(0.0, round(start_s * RATE_HZ)), _note(semitones + shift, round(length_s * RATE_HZ)))
        for semitones, start_s, length_s in book["tunes"][tune]
    ]


def _note(semitones: int, samples: int) -> Iterator[float]:
    book = _book()
    loop = round(_WAVES_A_LOOP * RATE_HZ / (book["middle_c_hz"] * 2 ** (semitones / 12)))
    triangle = (abs((4 * _WAVES_A_LOOP * n / loop + 3) % 4 - 2) - 1 for n in range(loop))
    fading = (book["faded"] / book["loud"]) ** (1 / samples)
    loudness = accumulate(repeat(fading), mul, initial=book["loud"] * FULL_SCALE)
    return islice(map(mul, cycle(triangle), loudness), samples)
