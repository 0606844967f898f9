"""The interface between the table and whatever gives it sightings: real nodes, or a simulated rig."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from pigasus.table.sightings import Sighting


class Pace(StrEnum):
    """How often a reader asks for new tags: as often as it can, about every 20 ms, or twice a second."""

    RACING = "racing"
    WATCHING = "watching"
    DOZING = "dozing"


@dataclass(frozen=True, slots=True)
class ScanSettings:
    """How the host wants the readers to scan. A source repeats it to a node that has restarted."""

    paces: tuple[Pace, ...]
    """One for each reader of the rig, in the order of their numbers."""
    mats: frozenset[str]
    """The UIDs of mats: tagged cards that chips are put on. A mat also shows that its reader still hears."""
    in_round: bool
    """While set, a mat is left alone until a chip on it vanishes, and no healthy reader is reset."""
    recheck: tuple[int, frozenset[int]] = (0, frozenset())
    """The readers to reset and list again, even in a round. The serial before them rises with each request.
    """
    measure: bool = False
    """Nodes are to report the `Levels` of newcomers."""
    down: tuple[int, frozenset[tuple[int, str]]] = (0, frozenset())
    """The readers and UIDs that need no more measuring. The serial before them rises with each request."""


class ReaderTrouble(StrEnum):
    """What is wrong with a reader or with its node. The values appear on the wire and in the API."""

    DEAD = "dead"
    DEAF = "deaf"
    NOISY = "noisy"
    FULL = "full"
    """More tags lie on the pad than its node can follow."""
    IRQ_CUT = "irq-cut"
    BUS = "bus"
    SETTING_IGNORED = "setting-ignored"
    NODE_MISSING = "node-missing"
    NODE_VERSION = "node-version"
    NODE_OVERFLOW = "node-overflow"


@dataclass(frozen=True, slots=True)
class ReaderHealth:
    """The present condition of one reader."""

    reader: int
    node: str
    trouble: ReaderTrouble | None = None
    """The reader's own trouble, or its node's."""
    error_rate: float = 0.0
    """The share of recent exchanges with known tags that failed, to two decimals."""
    version: int | None = None
    stale_firmware: bool = False
    """Its node is a Pico that works, but does not run the firmware that this host would flash."""
    by_entry: bool = False
    """It works, but shows nothing of how chips come down. Its races are timed by the entry, roughly."""
    other_board: bool = False
    """Its node is somebody else's, so flashing is no remedy."""


@dataclass(frozen=True, slots=True)
class Batch:
    """What one `Source.poll` returns."""

    sightings: Sequence[Sighting]
    """New since the last poll; each node's in the order in which it made them."""
    horizon_us: int
    """Every live node has reported all that came before this. It never goes back."""
    undecided_us: int | None = None
    """An exception to the horizon: a tag that is still being judged may have touched from then on."""


class Source(Protocol):
    """Gives the table its sightings and its time."""

    @property
    def presence_lag_us(self) -> int:
        """How long after a tag has left its `Missed` may still be on its way."""

    def now_us(self) -> int:
        """The table's time: monotonic, from any origin."""

    def poll(self) -> Batch:
        """Returns what is new since the last call. It never blocks."""

    def configure(self, settings: ScanSettings) -> None:
        """Replaces the settings. Repeating the same ones is harmless."""

    def health(self) -> Mapping[int, ReaderHealth]:
        """One entry for each reader of the rig, so its length is their number. It is cheap to call."""
