"""Estimates the moment of the touch from a chip's readings, once it lies.

A chip that comes down at a steady speed grows louder at a steady rate, and touches when that rise reaches
its resting level plus `KNEE_DB`. Each way that it may have come is weighed by how well it explains the
readings. Times here are milliseconds from the entry, and rates are dB a millisecond.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import exp, hypot, inf, log, sqrt
from typing import NamedTuple

from pigasus.table.referee import Span
from pigasus.table.sightings import LevelReading
from pigasus.table.touch.levels import LOUD_DB, TOP_DB, USUAL_NOISE, WIDE_NOISE
from pigasus.table.touch.ranges import CHIP_MM, DB_PER_MM, KNEE_DB, RestingLevel
from pigasus.table.touch.stillness import Stillness

_RATES = [0.1 * 1.07**step for step in range(52)]
# Assumed: hands move at 0.2 to 1.5 m/s. Others are taken to be rare.
_RATE_WEIGHTS = [rate * (1 if 0.19 <= rate / DB_PER_MM <= 1.55 else 0.04) for rate in _RATES]
_SPEEDS = [
    (rate, log(weight / sum(_RATE_WEIGHTS))) for rate, weight in zip(_RATES, _RATE_WEIGHTS, strict=True)
]
_DEVIATIONS = [(step, -(step**2) / 2 - log(2.5)) for step in (0, -1, 1, -2, 2)]
# Noise lets a slow chip be heard while it is still under the threshold. A fast one must wake first.
_ENTRY_DB, _ENTRY_SPREAD_DB, _WAKING_MS, _WAKING_SPREAD_MS = -1, 1.3, 0.9, 1.1
_LONGEST_ENTRY_MS = 100
_LONGEST_WAY_MS = 500
_HALF_GRAVITY_DB_PER_MS2 = DB_PER_MM * 9.81e-3 / 2
_LIVELIEST_BOUNCE, _LONGEST_FLIGHT_MS = 0.65, 165
_RETURN_LAG_MS, _RETURN_STEP_MS = 30, 10
_MOST_STEPS_UNREAD, _PLAINLY_DB = 12, 3.5
_LOG_BOUNCE, _LOG_UNSEEN_BOUNCE, _CAME_NEAR_DB = log(0.05), log(0.002), 6
_SHORTEST_PAUSE_MS = 70
_LOG_PAUSE_PER_MS = log(0.05 / 1000)
_LOG_AGREES, _LOG_DISAGREES, _LOG_TOSS = log(0.9), log(0.1), log(0.5)
_SILENT_DB = -20
_HOPELESS = 8
"""A descent whose log likelihood is this far under the best is dropped."""
_BOUNDS = 2.5
"""A span's bounds are this many standard deviations from the estimate."""
_LEAST_SPREAD_MS = 1


class _Descent(NamedTuple):
    """One way in which the chip may have come down, and how well that explains the readings."""

    log_weight: float
    rate: float
    touch_ms: float


def touch(
    entry: Span, readings: Sequence[LevelReading], still: Stillness, resting: RestingLevel, *, held: bool
) -> Span:
    """Estimates when a chip that now lies touched the card. `held`: it probably hovered on the way."""
    search = _Search(entry, readings, still, resting)
    descents = search.descents()
    deviations = (resting.db - TOP_DB) / hypot(resting.own_db, resting.shared_db, 1)
    if not held and 0 < deviations < _BOUNDS and search.doubts_the_stillness():
        # A chip that lies at the top threshold seems to move, since it is heard there in streaks.
        at_top = _Search(entry, readings, still, replace(resting, db=TOP_DB))
        descents += [
            descent._replace(log_weight=descent.log_weight - deviations**2 / 2)
            for descent in at_top.descents()
        ]
    best = max(descent.log_weight for descent in descents)
    weights = [exp(descent.log_weight - best) for descent in descents]

    def mean(values: Iterator[float]) -> float:
        return sum(weight * value for weight, value in zip(weights, values, strict=True)) / sum(weights)

    touch_ms, ms_per_db = (
        mean(descent.touch_ms for descent in descents),
        mean(1 / descent.rate for descent in descents),
    )
    timing_ms = sqrt(mean((descent.touch_ms - touch_ms) ** 2 for descent in descents))
    # Readings at the resting level show when the rise ended, whatever that level is.
    stacked_db = DB_PER_MM * CHIP_MM if still.level_db > TOP_DB else KNEE_DB
    return estimate(
        entry.by_us + 1000 * touch_ms,
        1000 * hypot(timing_ms, resting.own_db * ms_per_db, _LEAST_SPREAD_MS),
        1000 * resting.shared_db * ms_per_db,
        1000 * stacked_db * ms_per_db,
        entry,
    )


def estimate(at_us: float, spread_us: float, shared_us: float, stacked_us: float, entry: Span) -> Span:
    """The `Span` of an estimated touch. It never starts before the entry."""
    doubt_us = _BOUNDS * hypot(spread_us, shared_us)
    after_us = min(at_us, max(entry.after_us, at_us - doubt_us - stacked_us))
    times_us = after_us, at_us, at_us + doubt_us, entry.slack_us, spread_us, shared_us, stacked_us
    return Span(*map(round, times_us))


class _Search:
    """Tries many descents against one chip's readings, and keeps the plausible ones."""

    def __init__(
        self, entry: Span, readings: Sequence[LevelReading], still: Stillness, resting: RestingLevel
    ) -> None:
        self._still_ms = (still.since_us - entry.by_us) / 1000
        from_us, to_us = (still.since_us + 1000 * ms for ms in (-_LONGEST_WAY_MS, _LONGEST_WAY_MS / 2))
        self._readings = [each for each in readings if from_us <= each.at_us <= to_us]
        self._times_ms = [(each.at_us - entry.by_us) / 1000 for each in self._readings]
        self._aloft_ms, self._down_ms = (
            (us - entry.by_us) / 1000
            for us in _last_aloft_and_first_down_us(self._readings, still, resting, entry.by_us)
        )
        came_near = any(
            each.heard and each.threshold_db >= _CAME_NEAR_DB and each.at_us < still.since_us
            for each in self._readings
        )
        self._log_bounce = _LOG_BOUNCE if came_near else _LOG_UNSEEN_BOUNCE
        self._entry_ms = min((entry.by_us - entry.after_us) / 1000, _LONGEST_ENTRY_MS)
        # A chip that joins another's measurement is first heard at a threshold under the usual one.
        self._entry_db = _ENTRY_DB + min(0, readings[0].threshold_db) / 2
        self._level_db = min(resting.db, LOUD_DB + 2)
        self._touch_db = resting.db + KNEE_DB
        # A bounce that dips under the top suggests that the chip is one of the quieter loud ones.
        quieter_db = max(TOP_DB + 1.5, resting.db - 1.2 * hypot(resting.own_db, resting.shared_db))
        self._bounce_dbs = {self._touch_db, min(self._touch_db, quieter_db + KNEE_DB)}
        lying = (USUAL_NOISE.log_chance(each, self._level_db) for each in reversed(self._readings))
        self._lying_from = list(accumulate(lying, initial=0.0))[::-1]
        """By reading, how well lying still explains it and all later ones."""
        self._best = -inf
        self._descents: list[_Descent] = []

    def descents(self) -> list[_Descent]:
        if self._still_ms < _LONGEST_WAY_MS:
            likeliest = self._level_db / max(self._still_ms, 1)
            for rate, log_prior in sorted(
                _SPEEDS, key=lambda speed: abs(log(speed[0] / max(likeliest, 0.1)))
            ):
                self._try_straight(rate, log_prior)
        if self._down_ms > _SHORTEST_PAUSE_MS:
            unexplained = list(accumulate(_log_chances_without_a_model(self._readings), initial=0.0))
            for rate, log_prior in _SPEEDS[1::4]:
                self._try_after_pause(rate, log_prior + log(4), unexplained)
        return self._descents

    def doubts_the_stillness(self) -> bool:
        """Whether the chip may have been still for longer than the readings seem to show."""
        return self._down_ms - self._aloft_ms > _SHORTEST_PAUSE_MS or self._still_ms > _LONGEST_ENTRY_MS

    def _try_straight(self, rate: float, log_prior: float) -> None:
        """From the entry to the card at one speed, perhaps with a bounce."""
        mean_db = self._entry_db + rate * (_WAKING_MS + self._entry_ms / 2)
        spread_db = hypot(_ENTRY_SPREAD_DB, rate * _WAKING_SPREAD_MS, rate * self._entry_ms / sqrt(12))
        for deviations, log_share in _DEVIATIONS:
            entry_db = mean_db + deviations * spread_db
            end = bisect_left(self._times_ms, (self._level_db - entry_db) / rate)
            score = self._rising(log_prior + log_share + self._lying_from[end], end, entry_db, rate)
            self._keep(score, rate, (self._touch_db - entry_db) / rate)
        for touch_db in self._bounce_dbs:
            self._try_bounces(log_prior + self._log_bounce, mean_db, rate, touch_db)

    def _rising(self, score: float, end: int, entry_db: float, rate: float) -> float:
        """Adds the readings before `end`, from the last: a wrong rate shows soonest there."""
        hopeless = self._best - _HOPELESS
        for index in range(end - 1, -1, -1):
            if score < hopeless:
                break
            score += USUAL_NOISE.log_chance(
                self._readings[index], max(entry_db + rate * self._times_ms[index], _SILENT_DB)
            )
        return score

    def _try_bounces(self, log_prior: float, entry_db: float, rate: float, touch_db: float) -> None:
        """It touched, flew freely, and was back on the card about when the stillness began."""
        gravity, touch_ms = _HALF_GRAVITY_DB_PER_MS2, (touch_db - entry_db) / rate
        longest_ms = min(_LIVELIEST_BOUNCE * rate / gravity, _LONGEST_FLIGHT_MS)
        returns_ms = [
            ms
            for ms in range(round(self._aloft_ms), round(self._down_ms) + _RETURN_LAG_MS, _RETURN_STEP_MS)
            if 0 < ms - touch_ms < longest_ms
        ]
        if not returns_ms or touch_ms >= self._still_ms:
            return
        level_db = min(self._level_db, touch_db - KNEE_DB)
        start = bisect_left(self._times_ms, (level_db - entry_db) / rate)
        risen = self._rising(log_prior, start, entry_db, rate)
        for back_ms in returns_ms:
            end = bisect_left(self._times_ms, back_ms)
            score = risen + self._lying_from[end]
            for index in range(start, end):
                if score < self._best - _HOPELESS:
                    break
                at_ms = self._times_ms[index]
                db = touch_db - gravity * (at_ms - touch_ms) * (back_ms - at_ms)
                score += WIDE_NOISE.log_chance(self._readings[index], max(min(db, level_db), _SILENT_DB))
            self._keep(score, rate, touch_ms)

    def _try_after_pause(self, rate: float, log_prior: float, unexplained: list[float]) -> None:
        """It hovered, or moved in some way of its own. Only the last stretch was at this speed."""
        unread_ms = self._down_ms - self._aloft_ms
        step_ms = max(3 + 1.5 / rate, unread_ms / _MOST_STEPS_UNREAD)
        for step in range(-1, int(unread_ms / step_ms) + 5):
            level_ms = self._aloft_ms + step * step_ms
            end = bisect_left(self._times_ms, level_ms)
            rising, score = 0.0, unexplained[end]
            for index in range(end - 1, -1, -1):
                db = self._level_db - rate * (level_ms - self._times_ms[index])
                rising += USUAL_NOISE.log_chance(self._readings[index], max(db, _SILENT_DB))
                if db < 0 or rising + unexplained[index] < score - _HOPELESS / 2:
                    break
                score = max(score, rising + unexplained[index])
            score += log_prior + _LOG_PAUSE_PER_MS + log(step_ms) + self._lying_from[end]
            self._keep(score, rate, level_ms + (self._touch_db - self._level_db) / rate)

    def _keep(self, score: float, rate: float, touch_ms: float) -> None:
        if score >= self._best - _HOPELESS:
            self._best = max(self._best, score)
            self._descents.append(_Descent(score, rate, touch_ms))


def _last_aloft_and_first_down_us(
    readings: Sequence[LevelReading], still: Stillness, resting: RestingLevel, entry_us: int
) -> tuple[int, int]:
    """The last time at which a reading shows the chip in the air, and the first at which one shows it down.

    The two can be far apart: a busy node leaves long gaps, and many readings fit either.
    """
    before = (each for each in readings if each.at_us < still.since_us and not each.heard)
    aloft = (each.at_us for each in before if each.threshold_db < resting.db - _PLAINLY_DB)
    after = (each for each in readings if each.at_us >= still.since_us and each.heard)
    down = (each.at_us for each in after if each.threshold_db > min(resting.db, LOUD_DB) - 2 * _PLAINLY_DB)
    earliest_us = max(entry_us, still.since_us - 1000 * _LONGEST_WAY_MS)
    return max(aloft, default=earliest_us), next(down, still.since_us)


def _log_chances_without_a_model(readings: Sequence[LevelReading]) -> Iterator[float]:
    """The log chance of each reading where nothing is known of the chip's way.

    A reading mostly agrees with those just before it. Where they leave its answer open, it is a toss.
    """
    for index, reading in enumerate(readings):
        # At any other threshold, the node chose it for being close to the level.
        leeway_db = 0 if reading.threshold_db >= TOP_DB else 2
        for earlier in reversed(readings[max(0, index - 4) : index]):
            over_db = earlier.threshold_db - reading.threshold_db
            if (over_db if earlier.heard else -over_db) >= leeway_db:
                yield _LOG_AGREES if reading.heard == earlier.heard else _LOG_DISAGREES
                break
        else:
            yield _LOG_TOSS
