"""Times the touches on one reader. It knows which tags are in the air, down, or have just fallen silent."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pigasus.table.referee import Span
from pigasus.table.sightings import (
    LevelReading,
    ReaderBlind,
    Sighting,
    SignalLevels,
    TagArrived,
    TagFaint,
    TagMissing,
    TagNear,
    TagsListed,
)
from pigasus.table.touch.approach import BOUNCE_US, Approach, Landing
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.levels import NEAR_DB, TOP_DB, first_test
from pigasus.table.touch.proofs import any_time_from, by_entry

# No hand takes a chip from the edge of the field to the first reading's threshold within the first of these
# times, and few within the second.
_SUDDEN_US, _AT_ONCE_US = 4500, 10_000
# A chip that lies this quietly may well miss its first reading when it is heard again.
_QUIET_DB = 15
_RETURN_US = 2_500_000
_LONGEST_WAY_US = 175_000
_SAME_RUSH_US, _SAME_GAME_US = 300_000, 30_000_000
_BOUNCE_AWAITED_US = BOUNCE_US + 30_000
_MOST_SILENT_TAGS = 32
# Hex digits, of a UID that has more than four bytes.
_TOLD_APART_BY = 6


@dataclass(frozen=True, slots=True)
class _SilentTag:
    """A tag that lay on this reader and has fallen silent. `quiet`: it answered only faintly."""

    since_us: int
    quiet: bool


class ReaderTouchTimer:
    """Pass each of the reader's sightings to `see`, then call `judge`. Both yield what the table is to be
    told.
    """

    def __init__(self, reader: int, lies_somewhere: Callable[[str], bool]) -> None:
        """`lies_somewhere` says whether a tag is down on any reader. If so, hearing it here proves no new
        touch.
        """
        self.reader = reader
        self._lies_somewhere = lies_somewhere
        self.calibration = Calibration()
        self.mats: frozenset[str] = frozenset()
        self.racing = False
        self.blind = self._listed_before = False
        self._first_levels: SignalLevels | None = None
        self._latest: tuple[str, Span] | None = None
        """The last tag to enter."""
        self._in_air: dict[str, Approach] = {}
        self._fresh: set[str] = set()
        """The tags in the air that have new readings."""
        self._untested: dict[str, bool] = {}
        """The tags in the air that may have been down all along. True for one that lay here a moment ago."""
        self._bouncing: dict[str, Approach] = {}
        """The tags that fell silent before they were down. They may be back after a bounce."""
        self._down: dict[str, bool] = {}
        """The tags that lie here. True for one that answers only faintly."""
        self._silent: dict[str, _SilentTag] = {}
        self._measured_enough: set[str] = set()

    @property
    def busy(self) -> bool:
        return bool(self._in_air or self._bouncing)

    @property
    def contested(self) -> bool:
        """Whether more than one chip is on or over this reader."""
        undecided = (uid for uid in self._in_air if not self._lies_somewhere(uid))
        return len({*undecided, *self._down} - self.mats) > 1

    def has_lying(self, uid: str) -> bool:
        return uid in self._down

    def undecided(self) -> list[Approach]:
        """The tags that may yet turn out to have touched."""
        undecided = {} if self.blind else self._in_air | self._bouncing
        return [each for uid, each in undecided.items() if not self._lies_somewhere(uid)]

    def take_measured_enough(self) -> set[str]:
        uids, self._measured_enough = self._measured_enough, set()
        return uids

    def see(self, sighting: Sighting) -> Iterator[Sighting]:
        match sighting:
            case SignalLevels():
                self._measure(sighting)
                if sighting.uid in self._untested:
                    yield from self._test_first(sighting.uid)
            case TagArrived(_, uid, entry):
                yield from self._enter(uid, entry)
            case TagMissing(_, uid, last_seen_us):
                yield from self._lose(uid, last_seen_us)
                if self._fall_silent(uid, last_seen_us):
                    yield sighting
            case TagFaint(_, uid) if uid in self._in_air:
                pass
            case ReaderBlind():
                self.blind = True
                yield sighting
            case TagsListed():
                yield from self._take_list(sighting)
            case _:
                yield sighting

    def judge(self, horizon_us: int) -> Iterator[Sighting]:
        """Yields an arrival for each tag in the air that has now landed, or is measured no further."""
        for uid, approach in list(self._in_air.items()):
            approach.crowded = approach.crowded or self.contested
            if uid in self._fresh and (landing := approach.landing()):
                yield self._land(uid, landing)
            elif not self.blind and approach.is_given_up(horizon_us):
                # The node has given up measuring a tag that it still hears.
                landing = approach.cut_short()
                yield (
                    self._land(uid, landing)
                    if landing
                    else self._arrive(uid, by_entry(approach.latest_entry))
                )
        self._fresh.clear()
        self._bouncing = {
            uid: each
            for uid, each in self._bouncing.items()
            if horizon_us - each.heard_us < _BOUNCE_AWAITED_US
        }

    def _measure(self, levels: SignalLevels) -> None:
        if approach := self._in_air.get(levels.uid):
            approach.add(levels.readings)
            approach.measuring = levels.more
            self._fresh.add(levels.uid)
        elif levels.uid not in self._down:
            self._first_levels = levels
        elif levels.more:
            self._measured_enough.add(levels.uid)

    def _enter(self, uid: str, entry: Span) -> Iterator[Sighting]:
        levels, self._first_levels = self._first_levels, None
        if levels and not (
            levels.uid == uid and levels.readings and levels.readings[0].at_us >= entry.after_us
        ):
            levels = None
        silent = self._silent.pop(uid, None)
        if uid in self._down or uid in self._in_air:
            return
        if entry.after_us == entry.by_us:
            # An exact sighting has no field to enter.
            yield self._arrive(uid, entry)
            return
        yield TagNear(self.reader, uid, entry.by_us)
        bouncing, similar_uid = self._bouncing.pop(uid, None), self._entered_with_a_similar_uid(uid, entry)
        self._latest = uid, entry
        if uid in self.mats or self._was_lying(entry, levels, silent):
            yield self._arrive(uid, entry, quiet=bool(silent and silent.quiet))
        elif bouncing and entry.after_us - bouncing.heard_us <= BOUNCE_US:
            bouncing.awaited_us = entry.by_us
            self._follow(uid, bouncing, levels)
        elif similar_uid:
            self._measured_enough.add(uid)
            yield self._arrive(uid, any_time_from(entry))
        elif levels is None:
            if not self.blind:
                self.calibration.unmeasured.add(self.reader)
            yield self._arrive(uid, entry if self.blind else by_entry(entry))
        else:
            self.calibration.unmeasured.discard(self.reader)
            self._untested[uid] = silent is not None and entry.after_us - silent.since_us <= _RETURN_US
            self._follow(uid, Approach(self.reader, uid, entry, self.calibration.ranges), levels)
            yield from self._test_first(uid)

    def _entered_with_a_similar_uid(self, uid: str, entry: Span) -> bool:
        """A node tells falling tags apart by the start of their UIDs. If two share it, their readings are
        mixed up.
        """
        if self._latest is None or self.blind:
            return False
        other, its_entry = self._latest
        alike = other != uid and other[:_TOLD_APART_BY] == uid[:_TOLD_APART_BY] and len(uid) > 8
        return alike and entry.after_us < its_entry.asked_us

    def _was_lying(self, entry: Span, levels: SignalLevels | None, silent: _SilentTag | None) -> bool:
        """Whether the tag lay here all along and was only unheard. Then there is no descent to follow."""
        if self.blind and not self._listed_before:
            return True
        if silent is None:
            return False
        gap_us = entry.after_us - silent.since_us
        lying = levels is None or _passes_first_test(levels.readings, NEAR_DB)
        return gap_us <= BOUNCE_US or (silent.quiet and gap_us <= _RETURN_US) or (self.blind and lying)

    def _test_first(self, uid: str) -> Iterator[Sighting]:
        """Reports the tag at once if its first useful reading shows that it is down already."""
        approach, calibration = self._in_air[uid], self.calibration
        first, entry = first_test(approach.readings, NEAR_DB), approach.entry
        if first is None:
            return
        returning = self._untested.pop(uid)
        if not first.heard:
            if not self._lies_somewhere(uid):
                calibration.hand_us = entry.by_us
            return
        soon = approach.readings[0].at_us - entry.after_us < _AT_ONCE_US
        if soon and self.racing and not returning and all(each.heard for each in approach.readings):
            calibration.proofs.loud_at_once(self.reader)
            calibration.landings += 1
        if returning or self.blind or self._appeared_at_once(approach, first):
            # It was down when it was first measured, or else the receiver hears it at every step.
            sure = calibration.proofs.proved(self.reader) or self.blind
            yield self._arrive(uid, entry if sure else by_entry(entry))

    def _appeared_at_once(self, approach: Approach, first: LevelReading) -> bool:
        """Whether a tag that was loud at its `first` test appeared in an instant, as a test tag does.

        A fast hand's chip looks the same on a busy node. So it is taken for one if hands were seen lately.
        """
        after_us, hand_us = approach.entry.after_us, self.calibration.hand_us
        if hand_us is None or first.at_us - after_us <= _SUDDEN_US:
            return True
        loud = _passes_first_test(approach.readings, TOP_DB)
        return after_us - hand_us > (_SAME_RUSH_US if loud else _SAME_GAME_US)

    def _follow(self, uid: str, approach: Approach, levels: SignalLevels | None) -> None:
        self._in_air[uid] = approach
        if levels:
            self._measure(levels)

    def _land(self, uid: str, landing: Landing) -> TagArrived:
        approach, calibration, span = self._in_air[uid], self.calibration, landing.span
        calibration.landings += 1
        calibration.proofs.weigh(self.reader, approach.readings)
        if not calibration.proofs.proved(self.reader):
            paused = landing.still.since_us - approach.entry.by_us > _LONGEST_WAY_US
            span = by_entry(Span.exactly(landing.still.since_us) if paused else approach.entry)
        elif not self._lies_somewhere(uid):
            calibration.ranges.learn(self.reader, uid, landing.still.chances, approach.crowded)
        return self._arrive(uid, span, quiet=landing.still.level_db < _QUIET_DB)

    def _arrive(self, uid: str, span: Span, *, quiet: bool = False) -> TagArrived:
        if (approach := self._in_air.pop(uid, None)) and approach.measuring:
            self._measured_enough.add(uid)
        self._untested.pop(uid, None)
        self._down[uid] = quiet
        return TagArrived(self.reader, uid, span)

    def _lose(self, uid: str, last_seen_us: int) -> Iterator[Sighting]:
        """A tag in the air has fallen silent. If it had touched first, it is down now."""
        if approach := self._in_air.get(uid):
            if landing := approach.landing() or approach.cut_short():
                yield self._land(uid, landing)
            else:
                approach.heard_us = max(approach.heard_us, last_seen_us)
                self._bouncing[uid] = self._in_air.pop(uid)
                yield TagNear(self.reader, uid, approach.heard_us)
        self._untested.pop(uid, None)
        self._measured_enough.discard(uid)

    def _fall_silent(self, uid: str, at_us: int) -> bool:
        if uid not in self._down:
            return False
        self._silent[uid] = _SilentTag(at_us, self._down.pop(uid))
        if len(self._silent) > _MOST_SILENT_TAGS:
            del self._silent[next(iter(self._silent))]
        return True

    def _take_list(self, listed: TagsListed) -> Iterator[Sighting]:
        for uid in sorted({*self._in_air, *self._down} - listed.uids):
            yield from self._lose(uid, self._in_air[uid].heard_us if uid in self._in_air else listed.at_us)
            self._fall_silent(uid, listed.at_us)
        for approach in self._in_air.values():
            approach.awaited_us = max(approach.awaited_us, listed.at_us)
        for uid in listed.uids - self._in_air.keys():
            self._down.setdefault(uid, False)
        self.blind, self._listed_before = False, True
        yield replace(listed, uids=listed.uids.difference(self._in_air))


def _passes_first_test(readings: Sequence[LevelReading], db: float) -> bool:
    first = first_test(readings, db)
    return first is not None and first.heard
