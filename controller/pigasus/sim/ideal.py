"""The rig with no readers: exact sightings go straight to the table."""

import heapq
import itertools
from collections.abc import Mapping

from pigasus.sim.hand import Hand
from pigasus.table.exact import ExactMoves
from pigasus.table.referee import Span
from pigasus.table.sightings import ReaderBlind, Sighting, TagsListed
from pigasus.table.source import Batch, ReaderHealth, ScanSettings
from pigasus.words import Malformed, verbatim


class IdealSource:
    """Reports each move at its true time. A restart of the host gets a new one."""

    presence_lag_us = 0

    def __init__(self, rig: "IdealRig") -> None:
        self._rig = rig
        self._origin_us = rig.now_us
        self._moves = ExactMoves()
        self._rechecked = 0
        self._health = {reader: ReaderHealth(reader, "ideal") for reader in range(rig.reader_count)}
        self._sightings: list[Sighting] = []
        for uid, reader in rig.lying.items():
            self.move(uid, reader, rig.now_us)
        self._sightings += map(self._list_tags, self._health)

    def move(self, uid: str, reader: int | None, at_us: int) -> None:
        self._sightings += self._moves.move(uid, reader, Span.exactly(at_us - self._origin_us))

    def now_us(self) -> int:
        return self._rig.now_us - self._origin_us

    def poll(self) -> Batch:
        sightings, self._sightings = self._sightings, []
        return Batch(sightings, self.now_us())

    def configure(self, orders: ScanSettings) -> None:
        """Exact sightings need no pace, and a reader that is asked again answers at once."""
        serial, readers = orders.recheck
        if serial != self._rechecked:
            self._rechecked = serial
            for reader in sorted(readers):
                self._sightings += [ReaderBlind(reader, self.now_us()), self._list_tags(reader)]

    def _list_tags(self, reader: int) -> TagsListed:
        uids = frozenset(uid for uid, where in self._rig.lying.items() if where == reader)
        return TagsListed(reader, uids, self.now_us())

    def health(self) -> Mapping[int, ReaderHealth]:
        return self._health


class IdealRig:
    """Stands in for a simulated rig where only the rules matter. It has no faults."""

    def __init__(self, reader_count: int) -> None:
        self.reader_count = reader_count
        self.now_us = 0
        self.lying: dict[str, int] = {}
        self._coming: list[tuple[int, int, str, int | None]] = []
        self._order = itertools.count()
        self.source = IdealSource(self)

    def run_until(self, until_us: int) -> None:
        while self._coming and self._coming[0][0] <= until_us:
            at_us, _, uid, reader = heapq.heappop(self._coming)
            self.source.move(uid, reader, at_us)
            if reader is None:
                self.lying.pop(uid, None)
            else:
                self.lying[uid] = reader
        self.now_us = max(self.now_us, until_us)

    def put(self, uid: str, reader: int | None, at_us: int | None = None, mat: bool = False) -> None:
        heapq.heappush(self._coming, (max(self.now_us, at_us or 0), next(self._order), uid, reader))

    def land(self, uid: str, reader: int, at_us: int | None, hand: Hand, mat: bool = False) -> int:
        """The tag leaves its old place when the hand sets out, and is next seen when it touches."""
        at_us = hand.touch_us(at_us, self.now_us)
        self.lift(uid, at_us - hand.approach_us)
        self.put(uid, reader, at_us)
        return at_us

    def nudge(self, uid: str, at_us: int, off_mm: float, up_mm: float, for_us: int) -> None:
        """The tag stays on its pad, which is all that this rig knows of it."""

    def lift(self, uid: str, at_us: int | None = None) -> None:
        """A hand that is still on its way then does not touch."""
        at_us = max(self.now_us, at_us or 0)
        self._coming = sorted(move for move in self._coming if move[2] != uid or move[0] <= at_us)
        self.put(uid, None, at_us)

    def set_range(self, reader: int, range_mm: float) -> None:
        """Without a field there is no range."""

    def fault(self, kind: str, where: int | None = None, value: float | None = None) -> None:
        reason = (
            f"The ideal rig has no readers or nodes, so it cannot have the fault {kind}. "
            "Use --rig pi, or --rig pico for three nodes."
        )
        raise Malformed("no-such-fault", verbatim(reason))

    def mend(self, kind: str, where: int | None = None) -> None:
        self.fault(kind)

    def power_cut(self) -> None:
        self.run_until(self.now_us)
        self.source = IdealSource(self)

    restart_host = power_cut
