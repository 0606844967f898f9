"""Decides whether each reader's thresholds work, and times a chip where they do not.

A receiver that ignores its threshold hears every chip at the highest one at once. A sound receiver does the
same if the chip appears in an instant, as a test tag with a switched coil does. The only proof is a chip
that, on its way down, is unheard at high thresholds and heard at low ones.
"""

from collections.abc import Mapping, Sequence
from itertools import dropwhile, takewhile

from pigasus.table.referee import Span
from pigasus.table.sightings import LevelReading
from pigasus.table.touch.descent import estimate
from pigasus.table.touch.levels import NEAR_DB, first_test, is_loud

# Scores are roughly the log odds that the steps work.
_LEAST, _PROVED, _MOST = -6, 3, 12
# At the edge of the field any receiver misses replies, but one without steps misses them at low steps too.
_IN_ORDER, _OUT_OF_ORDER = 1, -2
_FAINT_DB, _NOISE_DB = 0.0, 3
_LOUD_AT_ONCE = -3
# Assumed: 15 to 35 mm at 0.2 to 1.5 m/s. The spread is a little over its deviation, for the long tail.
_WAY_US, _WAY_SPREAD_US = 37_000, 30_000
_SHARP_ENTRY_US = 30_000


class ThresholdProofs:
    """A score for each reader, which rises with evidence that its thresholds work and falls with the
    opposite.
    """

    def __init__(self, scores: Mapping[int, int] | None = None) -> None:
        self.scores = dict(scores or {})
        self._struck: set[int] = set()
        """The readers that have lost points since a hand was last seen anywhere."""
        self._hand_seen = False

    def proved(self, reader: int) -> bool:
        return self.scores.get(reader, 0) >= _PROVED

    def doubted(self, reader: int) -> bool:
        """Whether the evidence so far says that the reader ignores its thresholds."""
        return self.scores.get(reader, 0) < 0

    def weigh(self, reader: int, readings: Sequence[LevelReading]) -> None:
        """Takes the readings of a chip that has come down."""
        first = first_test(readings, NEAR_DB)
        if first is None or first.heard:
            return
        points, heard_db = 0, _FAINT_DB
        # A tag that misses the first frame ignores all until the next request, whatever the steps do.
        since_heard = dropwhile(lambda each: not each.heard, readings)
        for reading in takewhile(lambda each: not is_loud(each), since_heard):
            if reading.heard:
                heard_db = max(heard_db, reading.threshold_db - _NOISE_DB)
            elif reading.threshold_db <= heard_db:
                points += _OUT_OF_ORDER
            elif reading.threshold_db >= NEAR_DB:
                points += _IN_ORDER
        self._add(reader, max(0, points))
        self._hand_seen = True
        self._struck.clear()

    def loud_at_once(self, reader: int) -> None:
        """Notes a chip that was loud from its first reading, which counts against the reader.

        A proved reader loses points only once for each hand that is seen, so that a run of test tags costs it
        nothing.
        """
        if not self.proved(reader) or (self._hand_seen and reader not in self._struck):
            self._add(reader, _LOUD_AT_ONCE)
            self._struck.add(reader)

    def _add(self, reader: int, points: int) -> None:
        self.scores[reader] = max(_LEAST, min(_MOST, self.scores.get(reader, 0) + points))


def by_entry(entry: Span) -> Span:
    """Estimates the touch from the entry alone, allowing for the slowest and the fastest hand."""
    return _widened(entry) if entry.by_us - entry.after_us <= _SHARP_ENTRY_US else any_time_from(entry)


def any_time_from(entry: Span) -> Span:
    """A span in which no moment is likelier than another. A chip that touches within it gets a dead heat."""
    latest_us = _widened(entry).by_us
    return Span(entry.after_us, latest_us, latest_us, entry.slack_us)


def _widened(entry: Span) -> Span:
    return estimate(entry.by_us + _WAY_US, _WAY_SPREAD_US, 0, 0, entry)
