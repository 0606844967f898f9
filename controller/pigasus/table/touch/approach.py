"""Follows one tag from its entry into a reader's field, and decides when it has come down on the card."""

from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise
from math import log
from statistics import mean

from pigasus.table.referee import Span
from pigasus.table.sightings import LevelReading
from pigasus.table.touch.descent import estimate, touch
from pigasus.table.touch.levels import TOP_DB, is_loud, loud_spell
from pigasus.table.touch.ranges import Ranges
from pigasus.table.touch.stillness import Stillness

BOUNCE_US = 120_000
"""A chip that is back within this time has bounced, and keeps its first touch."""
# Long enough to outlast the swing of a tremor.
_LOUD_US = 90_000
_FEWEST_READINGS, _SOME_LOUD = 8, 3
_SHORTEST_STILL_US, _LONGEST_STILL_US = 100_000, 3_000_000
_LONGEST_DOUBT_US = 1_500_000
# The wait grows from the shortest by this much whenever the odds of a hover are e times greater.
_NEGLIGIBLE_ODDS, _WAIT_PER_ODDS_US = 1.5e-3, 150_000
_SMALL_ODDS, _EVEN_ODDS, _LIKELY_ODDS, _PLAIN_ODDS = 0.1, 0.7, 12, 60
_FIRST_TREMOR_CHECK_US, _TREMOR_CHECK_EVERY_US = 400_000, 150_000
_SOME_TREMOR, _PLAIN_TREMOR = 5, 8
# Whatever has been in the field for so long lies there, even if something makes its replies swing.
_LONGEST_HOVER_US = 10_000_000
_OVERDUE_US, _PROMISED_US = 400_000, 1_000_000
_MOST_READINGS, _WINDOW = 1200, 200
_BRIEF_US = 15_000
_DIP_DB = 4
_READING_GAP_US = 30_000
_FITFUL_US, _FEWEST_LAPSES, _LOSS_DB = 600_000, 3, 3
_LONGEST_BOUNCE_US = BOUNCE_US + _READING_GAP_US


@dataclass(frozen=True, slots=True)
class Landing:
    """A chip that is down: when it touched, and the readings since it has lain still."""

    span: Span
    still: Stillness


class Approach:
    """The readings of one tag that is still in the air over one reader."""

    def __init__(self, reader: int, uid: str, entry: Span, ranges: Ranges) -> None:
        self.entry = entry
        self.readings: list[LevelReading] = []
        self.measuring = True
        self.crowded = False
        """Another chip is on this pad or over it, so this one may come to rest on that."""
        self.undecided_us = entry.by_us
        """Its touch, when it is known, will not count from before this."""
        self.doubted_us = entry.by_us
        """Like `undecided_us`, but more cautious. The end of a round waits on this, since it cannot be
        undone.
        """
        self.heard_us = entry.by_us
        """When it last answered."""
        self.awaited_us = entry.by_us
        """Since when more readings have been due."""
        self._reader, self._uid, self._ranges = reader, uid, ranges
        self._tremor = self._latest_hover_odds = 0.0
        self._still_db: float | None = None
        self._still_since_us = self._tremor_checked_us = self._trembled_us = entry.by_us

    @property
    def last_us(self) -> int:
        return self.readings[-1].at_us if self.readings else self.entry.by_us

    @property
    def latest_entry(self) -> Span:
        """For a tag that is measured no further: it may still have been on its way at the last reading."""
        return replace(self.entry, asked_us=self.last_us, by_us=self.last_us)

    def is_given_up(self, horizon_us: int) -> bool:
        """Whether further readings are overdue. A node that has promised more may only be busy, and gets
        longer.
        """
        return horizon_us - self.awaited_us > (_PROMISED_US if self.measuring else _OVERDUE_US)

    def add(self, readings: tuple[LevelReading, ...]) -> None:
        self.readings = sorted([*self.readings, *readings])[-_MOST_READINGS:]
        self.heard_us = max([self.heard_us, *(each.at_us for each in readings if each.heard)])
        self.awaited_us = max(self.awaited_us, self.last_us)

    def landing(self) -> Landing | None:
        """The landing, once the readings show that the chip lies on the card. Call it after each `add`."""
        loud = loud_spell(self.readings)
        if loud and (not self.measuring or _lasts_us(loud) >= _LOUD_US):
            return self._loud_landing(loud)
        if self._is_loud_but_fitful():
            return self._fitful_landing()
        early = len(self.readings) < _FEWEST_READINGS or self._in_field_us < _SHORTEST_STILL_US
        if early or len(loud) > _SOME_LOUD:
            return None
        return self._quiet_landing()

    def cut_short(self) -> Landing | None:
        """The readings have ended early. Gives the landing if it had plainly touched by then."""
        last = max((index for index, each in enumerate(self.readings) if each.heard), default=-1)
        heard = self.readings[: last + 1]
        if not heard:
            return None
        still = Stillness.at_end_of(heard)
        if _lasts_us(loud_spell(heard)) < _BRIEF_US and (
            still.for_us < _SHORTEST_STILL_US / 2 or self._hover_odds(still) > _SMALL_ODDS
        ):
            return None
        landing = self._timed(still)
        return landing if heard[-1].at_us >= landing.span.asked_us + _BRIEF_US else None

    @property
    def _in_field_us(self) -> int:
        return self.last_us - self.entry.by_us

    @property
    def _still_for_us(self) -> int:
        return self.last_us - self._still_since_us

    def _loud_landing(self, loud: list[LevelReading]) -> Landing:
        """The usual case: the chip is heard steadily at the highest threshold, so it is down."""
        # After a likely hover, even one at the top threshold, only the loud spell counts as lying.
        held = self._latest_hover_odds > _EVEN_ODDS
        lying = self.readings[self.readings.index(loud[0]) :] if held else self.readings
        return self._timed(Stillness.at_end_of(lying), held=held)

    def _fitful_landing(self) -> Landing:
        """Too many replies are lost to follow the descent, so the touch is put at the first loud one."""
        heard = list(filter(is_loud, self.readings))
        span = estimate(heard[0].at_us, _READING_GAP_US, 0, 0, self.entry)
        return Landing(span, Stillness.at_end_of(heard))

    def _quiet_landing(self) -> Landing | None:
        """A quiet chip may lie or hover. It counts as lying once it has kept still for long enough."""
        still = self._follow_stillness()
        if self._still_for_us < _SHORTEST_STILL_US:
            self._tremor = 0
            return None
        if self._in_field_us >= _LONGEST_HOVER_US:
            return Landing(estimate(self.last_us, _READING_GAP_US, 0, 0, self.entry), still)
        odds = self._latest_hover_odds = self._hover_odds(still)
        self._check_for_tremor(still, odds)
        if self._has_kept_still(_wait_us(odds)):
            whole = [each for each in self.readings if each.at_us >= self._still_since_us]
            return self._timed(replace(still, readings=whole))
        self._stop_holding_up_the_table(odds)
        return None

    def _follow_stillness(self) -> Stillness:
        """Works out since when the chip has kept its level. Its touch cannot be much earlier than that."""
        still = Stillness.at_end_of(self.readings[-_WINDOW:], self._still_db)
        # A stillness that fills most of the window may have begun before it, so its known start is kept.
        if len(self.readings) <= _WINDOW or len(still.readings) < _WINDOW * 3 // 4:
            self._still_since_us = still.since_us
        self._still_db = still.level_db if still.for_us >= _SHORTEST_STILL_US else None
        self.doubted_us = max(self.doubted_us, self._still_since_us - _LONGEST_BOUNCE_US)
        self.undecided_us = max(self.undecided_us, self.doubted_us)
        return still

    def _check_for_tremor(self, still: Stillness, hover_odds: float) -> None:
        """Looks now and then for the shaking of a hand. A weaker sign will do where a hover is likely."""
        due = self.last_us >= self._tremor_checked_us + _TREMOR_CHECK_EVERY_US
        if due and self._still_for_us >= _FIRST_TREMOR_CHECK_US:
            self._tremor_checked_us, self._tremor = self.last_us, still.tremor()
            if self._tremor > (_SOME_TREMOR if hover_odds > _LIKELY_ODDS else _PLAIN_TREMOR):
                self._trembled_us = self.last_us

    def _has_kept_still(self, wait_us: float) -> bool:
        # Tremor is easily missed, so once it has been found, much of the wait begins again.
        calm_for_us = self.last_us - self._trembled_us
        calm = self._tremor < _SOME_TREMOR and calm_for_us >= wait_us - _FIRST_TREMOR_CHECK_US
        return calm and self._still_for_us >= wait_us

    def _stop_holding_up_the_table(self, hover_odds: float) -> None:
        """Races stop waiting for a chip that probably hovers. A round's end stops only if it plainly does."""
        if hover_odds > _LIKELY_ODDS or self._still_for_us > _LONGEST_DOUBT_US:
            self.undecided_us = self.last_us
        if hover_odds > _PLAIN_ODDS or self._trembled_us > self._still_since_us:
            self.doubted_us = self.undecided_us

    def _is_loud_but_fitful(self) -> bool:
        """Whether replies are lost at every threshold alike, as on a weak reader, so that no loud spell
        lasts.
        """
        latest = [each for each in self.readings[-_WINDOW:] if each.at_us >= self.last_us - _FITFUL_US]
        since_loud = list(dropwhile(lambda each: not is_loud(each), latest))
        tops = [each.heard for each in since_loud if each.threshold_db >= TOP_DB]
        lows = [each.heard for each in since_loud if each.threshold_db <= TOP_DB - _LOSS_DB]
        kinds = [is_loud(each) for each in since_loud if is_loud(each) or _is_loss(each)]
        lapses = sum(loud and not before for before, loud in pairwise(kinds))
        return lapses >= _FEWEST_LAPSES and mean(lows) <= mean(tops)

    def _hover_odds(self, still: Stillness) -> float:
        return self._ranges.hover_odds(self._reader, self._uid, still.chances, self.crowded)

    def _timed(self, still: Stillness, *, held: bool = False) -> Landing:
        """Estimates the first touch, leaving out the readings from after a bounce."""
        readings = self.readings[: self._bounced_after(still) or self.readings.index(still.readings[-1]) + 1]
        first_rest = still if readings[-1] is still.readings[-1] else Stillness.at_end_of(readings)
        resting = self._ranges.resting(self._reader, self._uid, still.chances)
        span = touch(self.entry, readings, first_rest, resting, held=held)
        return Landing(span, still)

    def _bounced_after(self, still: Stillness) -> int | None:
        """If the chip touched, jumped and was back in time: the index of the reading at which it jumped."""
        end = None
        for index, reading in enumerate(self.readings):
            if reading.at_us >= still.since_us:
                break
            if reading.heard or still.since_us - reading.at_us > _LONGEST_BOUNCE_US:
                continue
            if end is None and _lasts_us(loud_spell(self.readings[:index])) >= _BRIEF_US:
                end = index
            if end and reading.threshold_db < TOP_DB - _DIP_DB:
                return end
        return None


def _is_loss(reading: LevelReading) -> bool:
    return not reading.heard and reading.threshold_db <= TOP_DB - _LOSS_DB


def _lasts_us(readings: list[LevelReading]) -> int:
    return readings[-1].at_us - readings[0].at_us if readings else 0


def _wait_us(odds: float) -> float:
    """How long a chip must keep still before it counts as lying."""
    if odds > _LIKELY_ODDS:
        return _LONGEST_STILL_US
    return _SHORTEST_STILL_US + _WAIT_PER_ODDS_US * log(max(1, odds / _NEGLIGIBLE_ODDS))
