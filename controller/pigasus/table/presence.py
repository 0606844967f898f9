"""Turns sightings into what rests where. It knows tags and readers, and no game.

This module runs the timers and follows failed readers. `tag_on_reader.py` has a tag's states,
`crosstalk.py` chooses between readers that hear one tag, and `masking.py` recognises stacked tags.
"""

from collections.abc import Callable, Mapping

from pigasus.table.crosstalk import Crosstalk
from pigasus.table.masking import Masking
from pigasus.table.referee import Span
from pigasus.table.sightings import (
    PresenceSighting,
    ReaderBlind,
    TagArrived,
    TagFaint,
    TagMissing,
    TagNear,
    TagsListed,
)
from pigasus.table.tag_on_reader import (
    Change,
    ChangeKind,
    Origin,
    TagOnReader,
    TagsOnReaders,
    TagState,
    Trigger,
)

REST_US = 200_000
LIFT_US = 300_000
BOUNCE_US = 120_000
"""A tag that leaves for longer before it has rested comes back with a new time."""


class Presence:
    """Follows every tag on every reader, and appends what happens to `changes`.

    Give it sightings in order of time, and call `pass_time` before each.
    """

    def __init__(
        self, may_be_back: Callable[[TagOnReader, int], bool], origin: Origin, changes: list[Change]
    ) -> None:
        """`may_be_back(tag, by_us)` says whether a queued sighting shows the tag back by then."""
        self.rest_us = REST_US
        self.lift_us = LIFT_US
        self.blind_since_us: dict[int, int] = {}
        self._may_be_back = may_be_back
        self._tags = TagsOnReaders(origin, changes)
        self._crosstalk = Crosstalk(self._tags, self.blind_since_us)
        self._masking = Masking(self._tags)
        self._now_us = 0
        self.changes = self._tags.changes

    @property
    def mats(self) -> frozenset[str]:
        """The tags of cards that chips are put on."""
        return self._masking.mats

    @mats.setter
    def mats(self, uids: frozenset[str]) -> None:
        self._masking.mats = uids

    def expect_races(self, racers: Mapping[str, str]) -> None:
        """Starts a round. `racers` gives the player of each chip, by UID. An empty mapping ends the round."""
        self._masking.racers = racers
        self._masking.forget_stacks(self._now_us)

    def restore(self, uid: str, reader: int, at_us: int, *, unsure: bool) -> None:
        """Puts back a tag that rested there before a restart. If `unsure`, the reader must confirm it."""
        if unsure:
            self.blind_since_us[reader] = at_us
        self._tags.add(TagOnReader(uid, reader, Span.exactly(at_us), at_us, TagState.RESTING))

    def heard_on(self, reader: int) -> list[str]:
        return [
            tag.uid for tag in self._tags.on(reader) if tag.state in (TagState.SETTLING, TagState.RESTING)
        ]

    def touched_before(self, uid: str, reader: int, at_us: int) -> bool:
        """For a tag that was reported lifted: whether it may have been back by `at_us`."""
        spans = [change.span for change in self.changes if (change.uid, change.reader) == (uid, reader)]
        if (tag := self._tags.get(uid, reader)) and tag.state is not TagState.STRAY:
            spans.append(tag.span)
        return any(span.after_us < at_us for span in spans)

    def left_before(self, uid: str, reader: int, at_us: int) -> bool | None:
        """For a tag that was reported resting: whether it was lifted by `at_us`. None if undecided."""
        for change in self.changes:
            if (change.kind, change.uid, change.reader) == (ChangeKind.LIFTED, uid, reader):
                return change.by_us < at_us
        tag = self._tags.get(uid, reader)
        return None if tag and self._is_absent(tag) and tag.left_by_us < at_us else False

    def undecided_us(self) -> int | None:
        """The earliest time of a touch or lift that is not yet confirmed, if there is one."""
        touches = [
            tag.span.by_us for tag in self._tags if tag.state in (TagState.SETTLING, TagState.BOUNCING)
        ]
        lifts = [tag.left_by_us for tag in self._tags if self._is_absent(tag)]
        return min(touches + lifts, default=None)

    def pass_time(self, until_us: int) -> None:
        """Lets tags rest or leave whose waiting time is over by `until_us`."""
        while due := [
            (due_us, tag)
            for tag in self._tags
            if tag.state is not TagState.RESTING
            and (due_us := self._due_us(tag)) is not None
            and due_us <= until_us
        ]:
            due_us, tag = min(due, key=lambda pair: pair[0])
            self._now_us = max(self._now_us, due_us)
            if not self._is_absent(tag):
                self._remove_from_other_readers(tag)
                self._tags.apply(tag, Trigger.LAY_LONG_ENOUGH)
            elif not self._masking.explain_silence(tag):
                self._end(tag)
        self._now_us = max(self._now_us, until_us)

    def see(self, sighting: PresenceSighting) -> None:
        match sighting:
            case TagNear(reader, uid, at_us):
                self._masking.neared(uid, reader, at_us)
            case TagArrived(reader, uid, span):
                self._arrive(reader, uid, span)
            case TagMissing(reader, uid, last_seen_us, at_us, silent_us):
                if (tag := self._tags.get(uid, reader)) and tag.heard:
                    # A mat goes unasked for a whole round, so its last answer says little.
                    self._miss(tag, at_us if uid in self.mats else last_seen_us, at_us, silent_us)
            case TagFaint(reader, uid, at_us):
                if tag := self._tags.get(uid, reader):
                    tag.falters_us.append(at_us)
            case ReaderBlind(reader, at_us):
                self.blind_since_us.setdefault(reader, at_us)
                for tag in self._tags.on(reader):
                    self._crosstalk.hand_over(tag)
            case TagsListed(reader, uids, at_us):
                self._take_list(reader, uids, at_us)

    def _arrive(self, reader: int, uid: str, span: Span) -> None:
        self._masking.arrived(uid, reader, span.by_us)
        tag = self._tags.get(uid, reader)
        if tag and tag.state is TagState.BOUNCING and self._is_absent(tag):
            # It left at some time between its last answer and the report, and the middle errs least.
            left_us = max(tag.since_us, (tag.last_seen_us + tag.missed_us) // 2)
            if span.after_us - left_us > BOUNCE_US:
                self._end(tag)
                tag = None
        if tag is None:
            tag = self._tags.add(TagOnReader(uid, reader, span, span.by_us))
            if not self._crosstalk.rivals(tag):
                self._tags.apply(tag, Trigger.UNCONTESTED)
        elif not tag.heard:
            tag.since_us = span.by_us
            self._tags.apply(tag, Trigger.HEARD)

    def _miss(self, tag: TagOnReader, last_seen_us: int, at_us: int, silent_us: int | None = None) -> None:
        self._tags.apply(tag, Trigger.SILENT)
        if tag.state is TagState.GONE:
            return
        tag.lain_us += max(0, last_seen_us - tag.since_us)
        tag.fall_silent(last_seen_us, at_us, silent_us)
        tag.falters_us.append(at_us)
        self._crosstalk.doubt_overlaps(tag, at_us, self.lift_us)
        self._crosstalk.hand_over(tag)
        self._masking.missed(tag)

    def _take_list(self, reader: int, uids: frozenset[str], at_us: int) -> None:
        blind_us = self.blind_since_us.pop(reader, None)
        for uid in sorted(uids):
            # It was thought to have moved on while this reader could not say otherwise.
            if blind_us is not None and self._tags.get(uid, reader) is None:
                self._arrive(reader, uid, Span(min(blind_us, at_us), at_us, at_us))
        for tag in self._tags.on(reader):
            if tag.uid in uids:
                if tag.state is TagState.RESTING:
                    self._remove_from_other_readers(tag)
            elif tag.heard:
                self._miss(tag, at_us, at_us)
            elif blind_us is not None:
                tag.since_us = at_us

    def _due_us(self, tag: TagOnReader) -> int | None:
        """When it will have left, or have rested, if nothing more is reported."""
        if self._is_absent(tag):
            lift_us = tag.since_us + self.lift_us
            return None if self._may_be_back(tag, lift_us) else lift_us
        if tag.rested or not (tag.heard or self._masking.covers(tag.reader)):
            return None
        return self._crosstalk.rests_at_us(tag, tag.since_us + self.rest_us - tag.lain_us, self.rest_us)

    def _remove_from_other_readers(self, tag: TagOnReader) -> None:
        """The tag rests on this reader, so it ends or becomes a stray read on all others."""
        rivals = self._crosstalk.rivals(tag)
        for other in self._tags.elsewhere(tag):
            if other.heard or self._masking.covers(other.reader):
                other.last_seen_us = other.missed_us = other.left_by_us = tag.span.by_us
            if other in rivals:
                # A node reports a tag only once, so a reader that still hears it must be remembered.
                self._tags.apply(other, Trigger.OUTVOTED)
                other.lain_us = 0
            else:
                self._end(other)

    def _end(self, tag: TagOnReader) -> None:
        self._tags.apply(tag, Trigger.LEFT)
        self._masking.tag_left(tag, self._now_us)

    def _is_absent(self, tag: TagOnReader) -> bool:
        """Whether the tag is silent, and neither a failed reader nor a stack could explain that."""
        return not (tag.heard or tag.reader in self.blind_since_us or self._masking.covers(tag.reader))
