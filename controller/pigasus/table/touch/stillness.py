"""Whether a chip has stopped moving, and whether a hand still holds it."""

from cmath import exp as turn
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, tau

from pigasus.table.sightings import LevelReading
from pigasus.table.touch.levels import TOP_DB, USUAL_NOISE, level_db, likelihood

_LATEST, _LATEST_US = 16, 100_000
# A chip has moved if the readings fit a level this far off better, by this much in log likelihood.
_MOVES_DB, _MOVED_EVIDENCE = (-15, -5, 5, 12, 20), 9
# The end of a descent is too near the resting level to be told from it, but would pull the level down.
_SETTLING_US = 20_000
_TREMORS_HZ = range(6, 14)
_TREMOR_WINDOW_US = 1_000_000


@dataclass(frozen=True, slots=True)
class Stillness:
    """The latest readings of a chip, going back as far as one steady level explains them."""

    readings: Sequence[LevelReading]
    chances: list[float]
    """The likelihood of each level."""
    level_db: float

    @classmethod
    def at_end_of(cls, readings: Sequence[LevelReading], was_db: float | None = None) -> "Stillness":
        """`was_db` is the level that it has kept so far, which is better known than the latest alone."""
        start = len(readings) if was_db is None else _start(readings, was_db)
        if start > len(readings) - 2 * _LATEST:
            latest = [each for each in readings[-_LATEST:] if each.at_us >= readings[-1].at_us - _LATEST_US]
            start = _start(readings, level_db(likelihood(latest)))
        still = readings[start:]
        settled = [each for each in still if each.at_us >= still[0].at_us + _SETTLING_US]
        chances = likelihood(settled if 2 * len(settled) > len(still) else still)
        return cls(still, chances, level_db(chances))

    @property
    def since_us(self) -> int:
        return self.readings[0].at_us

    @property
    def for_us(self) -> int:
        return self.readings[-1].at_us - self.since_us

    def tremor(self) -> float:
        """How strongly the readings swing in time with a shaking hand, in multiples of what chance gives."""
        from_us = self.readings[-1].at_us - _TREMOR_WINDOW_US
        surprises = [
            ((each.at_us - from_us) / 1e6, self._surprise(each))
            for each in self.readings
            if each.at_us >= from_us
        ]
        by_chance = sum(surprise**2 for _, surprise in surprises)
        swings = (
            sum(surprise * turn(1j * tau * hz * at_s) for at_s, surprise in surprises) for hz in _TREMORS_HZ
        )
        return max(map(abs, swings)) ** 2 / by_chance

    def _surprise(self, reading: LevelReading) -> float:
        unlikely = 1 - exp(USUAL_NOISE.log_chance(reading, self.level_db))
        return unlikely if reading.heard else -unlikely


def _start(readings: Sequence[LevelReading], db: float) -> int:
    """Page's test for a change, run backwards: the first reading after the chip last moved."""
    start, last = 0, len(readings) - 1
    # A quieter chip can be heard at the top for a while by luck, and did not move when that began.
    db = min(db, TOP_DB + 1.5)
    for other_db in (db + step_db for step_db in _MOVES_DB if step_db < 0 or db + step_db < TOP_DB + 4):
        evidence, fits_from = 0.0, last
        for index in range(last, start - 1, -1):
            reading = readings[index]
            evidence += USUAL_NOISE.log_chance(reading, other_db) - USUAL_NOISE.log_chance(reading, db)
            if evidence <= 0:
                evidence, fits_from = 0.0, index
            elif evidence > _MOVED_EVIDENCE:
                break
        if evidence > _MOVED_EVIDENCE / 4:
            # The weaker sign will do at the very start, where a fast hand leaves only a reading or two.
            start = max(start, fits_from)
    return start
