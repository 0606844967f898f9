"""Estimates how loud a tag is from readings that only say "heard" or "not heard" at a threshold.

Levels are in dB above what the receiver just hears with its usual settings.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from math import erf, exp, log, sqrt

from pigasus.table.sightings import LevelReading, threshold_db

TOP_DB = threshold_db(0, 15)
"""The highest threshold that the receiver has. Most chips that lie are louder."""
NEAR_DB = threshold_db(0, 6)
"""Nearly every tag that lies is louder, and none that has only just entered the field."""
LOUD_DB = TOP_DB + 3
"""From here on all levels give the same readings."""
GRID_DB = range(-6, 48)
"""The levels that are told apart."""

_PER_DB, _REACH_DB = 4, 80
# The share of replies that are lost however loud, and of noises that pass for a reply.
_LOST, _PHANTOM = 0.015, 0.003
_RARE_NOISE_DB, _RARE_SHARE = 3.5, 0.15


class NoiseModel:
    """Gives the chance of a reading at a given level. Replies vary by `noise_db`, and sometimes by more."""

    def __init__(self, noise_db: float) -> None:
        overs_db = [step / _PER_DB for step in range(-_REACH_DB * _PER_DB, _REACH_DB * _PER_DB)]
        clears = [
            (1 - _RARE_SHARE) * _normal(db / noise_db) + _RARE_SHARE * _normal(db / _RARE_NOISE_DB)
            for db in overs_db
        ]
        heard = [_PHANTOM + (1 - _PHANTOM - _LOST) * share for share in clears]
        self._logs = [log(1 - share) for share in heard], [log(share) for share in heard]

    def log_chance(self, reading: LevelReading, level_db: float) -> float:
        return self._logs[reading.heard][int((level_db - reading.threshold_db + _REACH_DB) * _PER_DB + 0.5)]


def _normal(deviations: float) -> float:
    return (1 + erf(deviations / sqrt(2))) / 2


USUAL_NOISE = NoiseModel(1.15)
WIDE_NOISE = NoiseModel(2)
"""For a level that is itself only roughly known."""


def is_loud(reading: LevelReading) -> bool:
    """Whether the tag was heard at the highest threshold."""
    return reading.heard and reading.threshold_db >= TOP_DB


def first_test(readings: Iterable[LevelReading], db: float) -> LevelReading | None:
    """The first reading that tells whether a tag was louder than that."""
    telling = (
        each for each in readings if (each.threshold_db >= db if each.heard else each.threshold_db <= db)
    )
    return next(telling, None)


def loud_spell(readings: Sequence[LevelReading]) -> list[LevelReading]:
    """The readings at the highest threshold since the last that was not heard."""
    return list(filter(is_loud, takewhile(lambda each: each.heard, reversed(readings))))[::-1]


def likelihood(readings: Iterable[LevelReading]) -> list[float]:
    """For each level of `GRID_DB`, how well it explains the readings of a still chip. The best has 1."""
    logs = [0.0] * len(GRID_DB)
    for (db, heard), count in Counter(reading[1:] for reading in readings).items():
        logs = [sum_ + count * each for sum_, each in zip(logs, _logs_on_grid(db, heard), strict=True)]
    best = max(logs)
    return [exp(each - best) for each in logs]


def level_db(chances: Sequence[float]) -> float:
    """The level that a `likelihood` points to, up to `LOUD_DB`."""
    return sum(min(db, LOUD_DB) * each for db, each in zip(GRID_DB, chances, strict=True)) / sum(chances)


@lru_cache(maxsize=256)
def _logs_on_grid(db: float, heard: bool) -> list[float]:
    return [USUAL_NOISE.log_chance(LevelReading(0, db, heard), level) for level in GRID_DB]
