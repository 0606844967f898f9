"""Sightings: what the readers report, in the table's time. Readers have their numbers from the rig file."""

from dataclasses import dataclass
from math import log10
from typing import NamedTuple, TypeAlias

from pigasus.table.referee import Span

CENTRE = 0
_RX_GAINS_DB = (18, 23, 18, 23, 33, 38, 43, 48)


def threshold_db(rx_gain: int, min_level: int) -> float:
    """How loud a reply is assumed to need to be with these settings. Their reset values give 0 dB."""
    return max(-6.0, 33 - _RX_GAINS_DB[rx_gain] + 20 * log10(max(min_level, 0.01) / 8))


class LevelReading(NamedTuple):
    """A tag was called with the receiver made less sensitive, and its reply was heard or not."""

    at_us: int
    threshold_db: float
    """How loud the reply had to be, if the receiver follows its data sheet. The usual settings are 0 dB."""
    heard: bool


@dataclass(frozen=True, slots=True)
class SignalLevels:
    """Readings of how loudly a newcomer answers. A node sends them only under `ScanSettings.measure`."""

    reader: int
    uid: str
    readings: tuple[LevelReading, ...]
    more: bool
    """The node goes on measuring."""


@dataclass(frozen=True, slots=True)
class TagNear:
    """A tag was first heard above this reader. It may never come down, so it claims nothing.

    This is reported once more if the tag falls silent before it is down. `uid` is empty if it was never
    identified.
    """

    reader: int
    uid: str
    at_us: int


@dataclass(frozen=True, slots=True)
class TagArrived:
    """A tag that did not count as present has come down on the pad. `uid` is upper-case hex."""

    reader: int
    uid: str
    span: Span


@dataclass(frozen=True, slots=True)
class TagMissing:
    """A working reader called a known tag several times, and got no answer."""

    reader: int
    uid: str
    last_seen_us: int
    at_us: int
    silent_us: int | None = None
    """When it had first failed to answer, if the node says so. That is a closer bound on its leaving."""


@dataclass(frozen=True, slots=True)
class TagFaint:
    """A known tag answered a presence check only when it was asked again."""

    reader: int
    uid: str
    at_us: int


@dataclass(frozen=True, slots=True)
class ReaderBlind:
    """The reader has failed or is being reset. Until its next `TagsListed`, its silence proves nothing."""

    reader: int
    at_us: int


@dataclass(frozen=True, slots=True)
class TagsListed:
    """The reader works, and exactly these tags lie on it. Each of them has had its `TagArrived`."""

    reader: int
    uids: frozenset[str]
    at_us: int


@dataclass(frozen=True, slots=True)
class ButtonChanged:
    """The table's button went down, or came up."""

    down: bool
    at_us: int


PresenceSighting: TypeAlias = TagNear | TagArrived | TagMissing | TagFaint | ReaderBlind | TagsListed
"""The sightings that bear on what lies where."""
Sighting: TypeAlias = PresenceSighting | SignalLevels | ButtonChanged
