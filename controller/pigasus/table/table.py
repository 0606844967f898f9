"""Puts what the readers see, commands and deadlines into one order of time."""

import heapq
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from pigasus.table.presence import Presence
from pigasus.table.sightings import (
    ButtonChanged,
    PresenceSighting,
    Sighting,
    SignalLevels,
    TagArrived,
    TagMissing,
    TagsListed,
)
from pigasus.table.source import Source
from pigasus.table.tag_on_reader import Change, ChangeKind, Origin, Place, TagOnReader

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Posted(Generic[Item]):
    """An item that was given to `Table.post`, whose turn has come."""

    at_us: int
    item: Item


@dataclass(frozen=True, slots=True)
class Due:
    """The deadline that was given to `Table.next` has come."""

    at_us: int


class _Queued(NamedTuple):
    at_us: int
    order: int
    sighting: PresenceSighting
    origin: Origin


class Table(Generic[Item]):
    """Hands out changes, posted items and deadlines, one at a time.

    A posted item or a deadline waits until every piece that came or went before it has been decided. Later
    moves are handled after it. So a button that ends a round scores exactly what lay there. A piece counts
    as still there if it cannot be told whether it was lifted before or after.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._changes: list[Change] = []
        self.presences = {origin: Presence(self._may_be_back, origin, self._changes) for origin in Origin}
        self.presence = self.presences[Origin.READER]
        self.started_us = self.horizon_us = source.now_us()
        self._judging_us: int | None = None
        self._order = itertools.count()
        self._sightings: list[_Queued] = []
        self._listed_us: dict[int, int] = {}
        self._posted: list[tuple[int, int, Item]] = []

    def set_timings(self, rest_us: int, lift_us: int) -> None:
        """How long a piece must lie to have rested, and be silent to have been lifted."""
        for presence in self.presences.values():
            presence.rest_us, presence.lift_us = rest_us, lift_us

    def restore(self, place: Place) -> None:
        """A piece rested there before a restart. A reader has yet to confirm that it still does."""
        unsure = place.origin is Origin.READER
        self.presences[place.origin].restore(place.uid, place.reader, self.started_us, unsure=unsure)

    def clear_screen(self) -> None:
        """Forgets every piece on screen at once, with no change reported."""
        old = self.presences[Origin.SCREEN]
        new = self.presences[Origin.SCREEN] = Presence(self._may_be_back, Origin.SCREEN, self._changes)
        new.rest_us, new.lift_us = old.rest_us, old.lift_us
        self._changes[:] = [change for change in self._changes if change.origin is not Origin.SCREEN]
        self._sightings = sorted(each for each in self._sightings if each.origin is not Origin.SCREEN)

    def post(self, at_us: int, item: Item) -> None:
        heapq.heappush(self._posted, (at_us, next(self._order), item))

    def tell(self, sighting: PresenceSighting, origin: Origin = Origin.READER) -> None:
        """Queues a sighting until the horizon has passed it."""
        if isinstance(sighting, TagArrived):
            if sighting.span.after_us < self.started_us:
                # What came while the table was off is later than all that the journal holds.
                span, start_us = sighting.span, self.started_us
                asked_us, by_us = max(span.asked_us, start_us), max(span.by_us, start_us)
                span = replace(span, after_us=start_us, asked_us=asked_us, by_us=by_us)
                sighting = replace(sighting, span=span)
            at_us = sighting.span.by_us
        elif isinstance(sighting, TagMissing) and sighting.uid not in self.presence.mats:
            # Queue it as early as is true, so that a tag which left during a stall does not rest first.
            arrivals = (each.at_us for each in self._sightings if _same_tag(each.sighting, sighting))
            at_us = max(sighting.last_seen_us, max(arrivals, default=sighting.last_seen_us))
        else:
            at_us = sighting.at_us
        if origin is Origin.READER:
            # A list of tags sums up the reports before it. A later report must not be sorted ahead of it,
            # or the list would undo that report.
            at_us = max(at_us, self._listed_us.get(sighting.reader, at_us))
            if isinstance(sighting, TagsListed):
                self._listed_us[sighting.reader] = at_us
        heapq.heappush(self._sightings, _Queued(at_us, next(self._order), sighting, origin))

    def poll(self) -> Sequence[Sighting]:
        """Catches up with the source. Returns its sightings as they came, buttons included."""
        batch = self.source.poll()
        for sighting in batch.sightings:
            if not isinstance(sighting, ButtonChanged | SignalLevels):
                self.tell(sighting)
        self.horizon_us = max(self.horizon_us, batch.horizon_us)
        self._judging_us = batch.undecided_us
        while self._sightings and self._sightings[0].at_us <= self.horizon_us:
            self._pass_time(self._sightings[0].at_us)
            queued = heapq.heappop(self._sightings)
            self.presences[queued.origin].see(queued.sighting)
        self._pass_time(self.horizon_us)
        return batch.sightings

    def next(self, deadline_us: int | None) -> Change | Posted[Item] | Due | None:
        """The next thing to act on. Ask again after each, with the deadline as it then stands."""
        posted_first = bool(self._posted) and (deadline_us is None or self._posted[0][0] < deadline_us)
        barrier_us = self._posted[0][0] if posted_first else deadline_us
        if barrier_us is None:
            return self._changes.pop(0) if self._changes else None
        for change in self._changes:
            if change.by_us <= barrier_us:
                return self._take(change)
        if self._settled(barrier_us):
            if not posted_first:
                return Due(barrier_us)
            return Posted(barrier_us, heapq.heappop(self._posted)[2])
        return self.next_touch()

    def next_touch(self) -> Change | None:
        """A touch decides nothing, so it may overtake everything but earlier changes of the same tag."""
        waiting = set()
        for change in self._changes:
            if change.kind is ChangeKind.TOUCHED and change.uid not in waiting:
                return self._take(change)
            waiting.add(change.uid)
        return None

    def _pass_time(self, until_us: int) -> None:
        for presence in self.presences.values():
            presence.pass_time(until_us)

    def _take(self, change: Change) -> Change:
        """Takes the oldest change of this one's tag, since one tag's changes must keep their order."""
        return self._changes.pop(next(i for i, other in enumerate(self._changes) if other.uid == change.uid))

    def _settled(self, at_us: int) -> bool:
        """Whether all that happened by then has been decided, or has been waited for long enough."""
        waited_us = self.horizon_us - self.source.presence_lag_us - at_us
        if waited_us < 0 or (self._judging_us is not None and self._judging_us <= at_us):
            return False
        undecided = (presence.undecided_us() for presence in self.presences.values())
        patience_us = self.presence.rest_us + self.presence.lift_us
        return waited_us > patience_us or all(since_us is None or since_us > at_us for since_us in undecided)

    def _may_be_back(self, tag: TagOnReader, by_us: int) -> bool:
        return any(
            isinstance(sighting := each.sighting, TagArrived)
            and (sighting.uid, sighting.reader) == (tag.uid, tag.reader)
            and sighting.span.after_us < by_us
            for each in self._sightings
        )


def _same_tag(sighting: Sighting, missing: TagMissing) -> bool:
    return isinstance(sighting, TagArrived) and (sighting.uid, sighting.reader) == (
        missing.uid,
        missing.reader,
    )
