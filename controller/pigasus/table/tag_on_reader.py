"""The states of one tag on one reader, the transitions between them, and the changes that games are told."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from pigasus.table.referee import Span


class ChangeKind(StrEnum):
    """What happened to a tag.

    It *touched* the card, and then either *passed* (left again at once) or *rested*. A tag that rested is
    later *lifted*. A reader is *masked* while stacked tags silence each other.
    """

    TOUCHED = "touched"
    PASSED = "passed"
    RESTED = "rested"
    LIFTED = "lifted"
    MASKED = "masked"
    UNMASKED = "unmasked"


class Origin(Enum):
    """Where a change came from."""

    READER = auto()
    SCREEN = auto()
    """A piece was moved on the tablet. Its id stands in for a UID, and its position for a reader."""


class Place(NamedTuple):
    """A tag on a reader, or a piece on screen."""

    uid: str
    reader: int
    origin: Origin = Origin.READER


@dataclass(frozen=True, slots=True)
class Change:
    """Something that happened to a tag on a reader, once the table is sure of it."""

    kind: ChangeKind
    at_us: int
    """The moment from which it counts."""
    uid: str
    reader: int
    span: Span
    by_us: int
    """By when it had certainly happened. For a lift, `at_us` is the last answer, and this is later."""
    origin: Origin = Origin.READER

    @property
    def place(self) -> Place:
        return Place(self.uid, self.reader, self.origin)


class TagState(Enum):
    """Where a tag stands on one reader."""

    STRAY = auto()
    """Heard here, but not reported: another reader has the better claim to the tag."""
    SETTLING = auto()
    """It has touched, and has not yet lain long enough to rest."""
    BOUNCING = auto()
    """It fell silent before it had rested."""
    RESTING = auto()
    FADING = auto()
    """It had rested and is silent, but does not yet count as lifted."""
    GONE = auto()


class Trigger(Enum):
    """What moves a tag from one `TagState` to the next."""

    HEARD = auto()
    SILENT = auto()
    UNCONTESTED = auto()
    """No other working reader claims the tag."""
    LAY_LONG_ENOUGH = auto()
    LEFT = auto()
    """It was silent for long enough, or has come to rest elsewhere."""
    OUTVOTED = auto()
    """It rests on another reader, although this one still hears it."""


TRANSITIONS: Mapping[tuple[TagState, Trigger], tuple[TagState, tuple[ChangeKind, ...]]] = {
    (TagState.STRAY, Trigger.UNCONTESTED): (TagState.SETTLING, (ChangeKind.TOUCHED,)),
    (TagState.STRAY, Trigger.LAY_LONG_ENOUGH): (TagState.RESTING, (ChangeKind.TOUCHED, ChangeKind.RESTED)),
    (TagState.STRAY, Trigger.SILENT): (TagState.GONE, ()),
    (TagState.STRAY, Trigger.LEFT): (TagState.GONE, ()),
    (TagState.STRAY, Trigger.OUTVOTED): (TagState.STRAY, ()),
    (TagState.SETTLING, Trigger.LAY_LONG_ENOUGH): (TagState.RESTING, (ChangeKind.RESTED,)),
    (TagState.SETTLING, Trigger.SILENT): (TagState.BOUNCING, ()),
    (TagState.SETTLING, Trigger.LEFT): (TagState.GONE, (ChangeKind.PASSED,)),
    (TagState.SETTLING, Trigger.OUTVOTED): (TagState.STRAY, (ChangeKind.PASSED,)),
    (TagState.BOUNCING, Trigger.HEARD): (TagState.SETTLING, ()),
    (TagState.BOUNCING, Trigger.LAY_LONG_ENOUGH): (TagState.FADING, (ChangeKind.RESTED,)),
    (TagState.BOUNCING, Trigger.LEFT): (TagState.GONE, (ChangeKind.PASSED,)),
    (TagState.RESTING, Trigger.SILENT): (TagState.FADING, ()),
    (TagState.RESTING, Trigger.LEFT): (TagState.GONE, (ChangeKind.LIFTED,)),
    (TagState.RESTING, Trigger.OUTVOTED): (TagState.STRAY, (ChangeKind.LIFTED,)),
    (TagState.FADING, Trigger.HEARD): (TagState.RESTING, ()),
    (TagState.FADING, Trigger.LEFT): (TagState.GONE, (ChangeKind.LIFTED,)),
}
"""The next state, and what is reported. A pair that is not listed cannot occur."""


@dataclass(slots=True, eq=False)
class TagOnReader:
    """One tag on one reader, from its arrival until it has left. Two readers can each have the same tag."""

    uid: str
    reader: int
    span: Span
    since_us: int
    """When the present run of being heard, or of silence, began."""
    state: TagState = TagState.STRAY
    lain_us: int = 0
    """How long it was heard before the present run."""
    last_seen_us: int = 0
    missed_us: int = 0
    """When its silence was certain."""
    left_by_us: int = 0
    """It left between `last_seen_us` and this, which is no later than `missed_us`."""
    falters_us: deque[int] = field(default_factory=lambda: deque(maxlen=16))
    """When it last failed to answer. A stray read is fitful, and a true one is not."""

    @property
    def heard(self) -> bool:
        return self.state in (TagState.STRAY, TagState.SETTLING, TagState.RESTING)

    @property
    def rested(self) -> bool:
        return self.state in (TagState.RESTING, TagState.FADING)

    def fall_silent(self, last_seen_us: int, missed_us: int, silent_us: int | None = None) -> None:
        self.since_us = self.last_seen_us = last_seen_us
        self.missed_us = missed_us
        self.left_by_us = missed_us if silent_us is None else max(last_seen_us, silent_us)


class TagsOnReaders:
    """Every `TagOnReader` that has not left. Only `apply` changes a state, and it appends to `changes`."""

    def __init__(self, origin: Origin, changes: list[Change]) -> None:
        self.changes = changes
        self._origin = origin
        self._tags: dict[tuple[str, int], TagOnReader] = {}

    def __iter__(self) -> Iterator[TagOnReader]:
        return iter(self._tags.values())

    def add(self, tag: TagOnReader) -> TagOnReader:
        self._tags[tag.uid, tag.reader] = tag
        return tag

    def get(self, uid: str, reader: int) -> TagOnReader | None:
        return self._tags.get((uid, reader))

    def on(self, reader: int) -> list[TagOnReader]:
        return [tag for tag in self if tag.reader == reader]

    def elsewhere(self, tag: TagOnReader) -> list[TagOnReader]:
        """The same tag on other readers."""
        return [other for other in self if other.uid == tag.uid and other is not tag]

    def apply(self, tag: TagOnReader, trigger: Trigger) -> None:
        tag.state, reported = TRANSITIONS[tag.state, trigger]
        if tag.state is TagState.GONE:
            del self._tags[tag.uid, tag.reader]
        for kind in reported:
            self.report(tag, kind, tag.last_seen_us if kind is ChangeKind.LIFTED else tag.span.by_us)

    def report(self, tag: TagOnReader, kind: ChangeKind, at_us: int) -> None:
        by_us = tag.left_by_us if kind is ChangeKind.LIFTED else at_us
        self.changes.append(Change(kind, at_us, tag.uid, tag.reader, tag.span, by_us, self._origin))
