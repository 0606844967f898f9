"""The doctor inside the service. It listens to what the nodes say anyway, and stops or resets none."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, TypeAlias, runtime_checkable

from pigasus.diagnosis.examination import Examination
from pigasus.diagnosis.findings import Finding, ReaderResults, Severity
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.power import SupplyWatch
from pigasus.link.links import NodeLinks
from pigasus.rig import Rig
from pigasus.rig.model import pinless_node, pinless_reader
from pigasus.service.game.session import GameSession
from pigasus.service.leases import Leases
from pigasus.service.ring import Ring
from pigasus.store import Store
from pigasus.store.settings_keys import NOT_FITTED_KEY
from pigasus.table.source import Source
from pigasus.table.tag_on_reader import Change, ChangeKind
from pigasus.table.touch.timer import TouchTimer
from pigasus.words import Json, Malformed, Text, tr

Play: TypeAlias = Literal["none", "game", "round", "paused"]
"""What a piece that is put down now meets. Only with "none" and "paused" is it no move."""

_LONGEST_LOOK_US = 2 * 3600 * 1_000_000
_WORST_FIRST = (Severity.FAULT, Severity.WARNING, Severity.OK)


@runtime_checkable
class _Linked(Protocol):
    """A source with nodes behind it, which all have but the ideal rig's."""

    links: NodeLinks


@dataclass(frozen=True, slots=True)
class PadView:
    """One position of the ring, live. It does not say which pieces lie there, since some are secret."""

    name: Text
    """With its hub and socket."""
    fitted: bool
    tags: int
    tried: bool
    """It has read a tag since the doctor was opened."""


@dataclass(frozen=True, slots=True)
class FindingView:
    """A finding, by the ring's positions."""

    level: Severity
    code: str
    text: Text
    remedy: Text
    positions: Sequence[int]


@dataclass(frozen=True, slots=True)
class CheckupView:
    """All that the doctor's page shows. `pads` is by position, and the worst findings come first."""

    pads: Sequence[PadView]
    findings: Sequence[FindingView]
    play: Play


class Checkup:
    """Gathers evidence all the time, and has it judged when somebody asks.

    While a page is open and no game can be disturbed, the readers scan at racing pace, as they do for
    `pigasus doctor`. A game goes on untouched unless that page has paused it between two rounds.
    """

    def __init__(
        self, store: Store, source: Source, touch_timer: TouchTimer, game: GameSession, ring: Ring
    ) -> None:
        self.simulated = False
        """The readers are modelled, so this machine's supply says nothing of them."""
        self._store, self._timer, self._game, self._ring = store, touch_timer, game, ring
        self.links = source.links if isinstance(source, _Linked) else None
        self._rig = self.links.rig if self.links else _ideal_rig(len(source.health()))
        self._results = {reader.pad: ReaderResults(reader.pad, reader.node) for reader in self._rig.readers}
        self._examination = Examination(self._rig.nodes, self._results)
        self._supply = SupplyWatch()
        self._open, self._pausing = Leases(source.now_us), Leases(source.now_us)

    @property
    def wants_racing(self) -> bool:
        return self._open.held and self._play() in ("none", "paused")

    def tick(self) -> None:
        """Call it after each poll of the table."""
        for sighting in self._timer.entries:
            self._examination.watch.see(sighting)
        if not self.simulated:
            self._supply.look(self._timer.now_us())

    def takes(self, change: Change) -> bool:
        """True for a piece that a parent puts down to try a pad. The game is not to hear of it."""
        return change.kind is ChangeKind.TOUCHED and self._play() == "paused"

    def look(self, page: str, *, pausing: bool = False) -> CheckupView:
        """Keeps the doctor open for a few seconds more. `pausing` says that this page has paused the game."""
        if not self._open.held:
            self.start_again()
        self._open.renew(page, _LONGEST_LOOK_US)
        if pausing:
            self._pausing.renew(page, _LONGEST_LOOK_US)
        else:
            self._pausing.end(page)
        places, watch = Places(self._rig.nodes, self._ring.readers), self._examination.watch
        blind = watch.long_blind(self._timer.now_us())
        tags = {pad: 0 if pad in blind else len(lying) for pad, lying in watch.lying.items()}
        findings = [
            FindingView(each.level, each.code, each.text, each.remedy, [*map(self._ring.position, each.pads)])
            for each in self._findings(places)
        ]
        results = (self._results[pad] for pad in self._ring.readers)
        pads = [PadView(places.with_sockets([r.pad]), r.fitted, tags[r.pad], bool(r.seen)) for r in results]
        return CheckupView(pads, findings, self._play())

    def start_again(self) -> None:
        """Forgets what tags have shown so far, as after a repair."""
        self._take_health()
        self._examination.start_again(self._timer.now_us())

    def set_fitted(self, positions: Collection[int]) -> None:
        if not positions or not set(positions) <= set(self._results):
            raise Malformed("no-such-pad", tr("Choose at least one place, and only places of this table."))
        left_out = [pad for position, pad in enumerate(self._ring.readers) if position not in positions]
        self._store.settings.set(NOT_FITTED_KEY, sorted(left_out) or None)

    def as_text(self) -> str:
        """The present findings in plain English, with the rig's numbers for pads."""
        lines = (
            f"{each.level.upper()} {each.code}: {each.text.en} {each.remedy.en}".rstrip()
            for each in self._findings(Places(self._rig.nodes))
        )
        return "\n".join(lines) or "No finding."

    def report(self) -> Json:
        """As `pigasus doctor` writes it. Tags have made-up names, since one may be a phone or a door key."""
        from pigasus.diagnosis.report import report

        findings, lying = self._findings(Places(self._rig.nodes)), self._examination.watch.lying
        names: dict[str, str] = {}

        def named(uids: Collection[str]) -> list[str]:
            return [names.setdefault(uid, f"tag-{len(names) + 1}") for uid in uids]

        readers = [replace(r, seen=named(r.seen), lying=named(lying[r.pad])) for r in self._results.values()]
        nodes = self._examination.statuses.values()
        return report(self._rig, findings, nodes, readers, simulated=self.simulated)

    def _findings(self, places: Places) -> list[Finding]:
        left_out = self._store.settings.get(NOT_FITTED_KEY, [])
        for pad, results in self._results.items():
            results.fitted = pad not in left_out
        self._take_health()
        found = self._examination.findings(self._timer.now_us(), places)
        found += () if self.simulated else self._supply.findings()
        return sorted(found, key=lambda finding: _WORST_FIRST.index(finding.level))

    def _take_health(self) -> None:
        self._examination.take(self._timer.health(), self.links.nodes() if self.links else {})

    def _play(self) -> Play:
        game = self._game
        if not game.is_on or game.playing().seating.on_screen:
            return "none"
        if game.in_round:
            return "round"
        return "paused" if game.paused and self._pausing.held else "game"


def _ideal_rig(reader_count: int) -> Rig:
    readers = (pinless_reader(pad, "ideal", 100 * pad, 0) for pad in range(reader_count))
    return Rig("ideal", (pinless_node("ideal", readers, None),))
