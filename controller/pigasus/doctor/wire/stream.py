"""Checks a node's lines against each other: their numbers, their times, and what they say lies where."""

from collections import deque
from itertools import pairwise

from pigasus.doctor.wire import grammar
from pigasus.doctor.wire.lines import LineCheck, Said
from pigasus.doctor.wire.rules import Breaches, Rule
from pigasus.rig import NodeConfig
from pigasus_node.ticks import diff

_OLDEST_US = 240_000_000
# The page's 500 ms, and time for the request that follows a stall.
_LONGEST_HOLD_US = 600_000
_MOST_KEPT = 1000


class StreamCheck:
    """Follows one connection to a node, and only listens."""

    def __init__(self, node: NodeConfig, breaches: Breaches) -> None:
        self.lines = LineCheck(node, breaches)
        self._breaches = breaches
        self._start_over(None)

    def take(self, data: bytes) -> list[Said]:
        """Returns the lines that are right in themselves."""
        lines = self.lines.take(data)
        for said in lines:
            if said.boot != self._boot:
                if self._boot is not None:
                    self._breaches.add(Rule.BOOT, f"it was {self._boot}; did the node restart?", said.quote)
                self._start_over(said.boot)
            if said.is_report:
                self._report(said)
            else:
                self._unnumbered(said)
        return lines

    def _start_over(self, boot: int | None) -> None:
        self._boot = boot
        self._latest: int | None = None
        """The number of the latest report, once a state has been seen."""
        self._reports: dict[int, Said] = {}
        self._horizon: int | None = None
        self._undated: deque[Said] = deque(maxlen=_MOST_KEPT)
        self._present: set[tuple[str, ...]] = set()
        self._working: set[str] = set()

    def _unnumbered(self, said: Said) -> None:
        if self._latest is not None and said.sequence < self._latest:
            self._breaches.add(Rule.SEQUENCE, f"the latest report was {self._latest}", said.quote)
        if said.verb == "pong":
            self._undated.append(said)
        if said.verb != "beat":
            return
        horizon, now = map(int, said.words)
        if diff(horizon, now) > 0:
            self._breaches.add(Rule.HORIZON, "HORIZON is after NOW", said.quote)
        elif diff(now, horizon) > _LONGEST_HOLD_US:
            self._breaches.add(Rule.HORIZON, f"it lags by {diff(now, horizon) // 1000} ms", said.quote)
        elif said.sequence == self._latest:
            self._horizon = horizon
        while self._undated:
            self._date(self._undated.popleft(), now)

    def _date(self, said: Said, now: int) -> None:
        for name, word in grammar.named(said.verb, said.words) or ():
            if (
                name in grammar.TIMES
                and word != "-"
                and not 0 <= diff(now, int(word)) <= _OLDEST_US + 5_000_000
            ):
                self._breaches.add(Rule.TICKS, f"{name} does not fit the next beat's NOW, {now}", said.quote)
                return

    def _report(self, said: Said) -> None:
        if first := self._reports.get(said.sequence):
            if (first.verb, first.words) != (said.verb, said.words):
                self._breaches.add(Rule.SEQUENCE, f"that number was taken by a {first.verb}", said.quote)
            return
        self._reports[said.sequence] = said
        self._reports.pop(said.sequence - _MOST_KEPT, None)
        if said.verb == "state":
            self._latest = said.sequence
            self._present, self._working = set(), set()
        elif self._latest is not None:
            # A line that was bad in itself has been named already, and may have had the missing number.
            if said.sequence > self._latest + 1 and not self.lines.dropped:
                self._breaches.add(Rule.SEQUENCE, f"the report before it was {self._latest}", said.quote)
            self._latest = max(self._latest, said.sequence)
            if said.verb in grammar.FORMS:
                self._undated.append(said)
                self._follow_tags(said)

    def _follow_tags(self, said: Said) -> None:
        match said.verb, *said.words:
            case "arrived", reader, uid, after, asked, by:
                self._present.add((reader, uid))
                self._in_order(said, *([] if after == "-" else [after]), asked, by)
                if reader in self._working and self._horizon is not None and diff(int(by), self._horizon) < 0:
                    self._breaches.add(Rule.HORIZON, f"a beat had already said {self._horizon}", said.quote)
            case "missed", reader, uid, seen, at, *_:
                self._in_order(said, seen, at)
                self._have_arrived(said, reader, uid)
                self._present.discard((reader, uid))
            case "surveyed", reader, _, *uids:
                self._have_arrived(said, reader, *uids)
                self._working.add(reader)
            case "blind", reader, _:
                self._working.discard(reader)

    def _in_order(self, said: Said, *times: str) -> None:
        if any(diff(int(later), int(earlier)) < 0 for earlier, later in pairwise(times)):
            self._breaches.add(Rule.ORDER, "its times go backwards", said.quote)

    def _have_arrived(self, said: Said, reader: str, *uids: str) -> None:
        if not self.lines.dropped and (new := [uid for uid in uids if (reader, uid) not in self._present]):
            self._breaches.add(Rule.PRESENCE, f"{new[0]} has not arrived there", said.quote)
