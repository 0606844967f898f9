"""Judges a table while its nodes scan. The terminal's doctor and the tablet's both do it with this."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from pigasus.diagnosis import nodes, readers
from pigasus.diagnosis.findings import Finding, ReaderResults, fault, ok
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.silent import silent_readers
from pigasus.diagnosis.watch import PadWatch
from pigasus.link.node_link import NodeStatus
from pigasus.rig import BoardKind, NodeConfig
from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus.words import tr


class Examination:
    """Give its `watch` each sighting, and call `take` after each poll.

    Readers whose wiring has been checked are judged only for what that check could not show.
    """

    def __init__(self, examined: Sequence[NodeConfig], by_pad: Mapping[int, ReaderResults]) -> None:
        self.watch = PadWatch(by_pad)
        self.statuses: dict[str, NodeStatus] = {}
        """By node, the latest, but with the longest period of the whole examination."""
        self._nodes, self._by_pad = examined, by_pad
        self._health: Mapping[int, ReaderHealth] = {}
        self._counted_from: dict[str, NodeStatus] = {}

    def take(self, health: Mapping[int, ReaderHealth], statuses: Mapping[str, NodeStatus]) -> None:
        self._health = health
        self.watch.take(health)
        for node, status in statuses.items():
            earlier = self.statuses.get(node, status)
            if status.lines < self._counted_from.get(node, status).lines:
                del self._counted_from[node]
            longest_us = max(status.longest_period_us or 0, earlier.longest_period_us or 0)
            self.statuses[node] = replace(status, longest_period_us=longest_us or None)

    def start_again(self, now_us: int) -> None:
        """Forgets what tags have shown, and the longest periods."""
        self._counted_from, self.statuses = self.statuses, {}
        self.watch.start_again(now_us)

    def findings(self, now_us: int, places: Places) -> list[Finding]:
        found: list[Finding] = []
        heard: set[int] = set()
        for node in self._nodes:
            if not any(self._by_pad[reader.pad].fitted for reader in node.readers):
                continue
            if absence := self._absence(node):
                found.append(absence)
            else:
                silent = self._silent(node, now_us)
                found += self._judge_node(node)
                found += self._judge_wiring(node, silent, places)
                heard |= {reader.pad for reader in node.readers} - silent
        sound = {pad for pad in heard if self._by_pad[pad].fitted and not self._by_pad[pad].read_back_errors}
        found += self._judge_radios(sound, now_us, places)
        unfitted = {pad for pad, results in self._by_pad.items() if not results.fitted}
        if surprises := unfitted & self.watch.working:
            found.append(readers.fitted_after_all(surprises, places))
        if unfitted:
            found.append(readers.not_fitted(unfitted, places))
        if self.watch.presses:
            found.append(ok("button", tr("The button works.")))
        return found

    def _having(self, trouble: ReaderTrouble, pads: Collection[int]) -> set[int]:
        return {pad for pad in pads if self.watch.troubles.get(pad) is trouble}

    def _absence(self, node: NodeConfig) -> Finding | None:
        pads, status = [reader.pad for reader in node.readers], self.statuses.get(node.id)
        if self._having(ReaderTrouble.NODE_VERSION, pads):
            return nodes.other_version(node)
        if (status and not status.live) or self._having(ReaderTrouble.NODE_MISSING, pads):
            return (
                nodes.overflowed(node)
                if self._having(ReaderTrouble.NODE_OVERFLOW, pads)
                else nodes.missing(node)
            )
        return None

    def _silent(self, node: NodeConfig, now_us: int) -> set[int]:
        """A node says "bus" both of a disturbed bus and of one that is all dead. The second stays blind."""
        pads = [reader.pad for reader in node.readers]
        on_dead_bus = self._having(ReaderTrouble.BUS, pads) & self.watch.long_blind(now_us)
        return self._having(ReaderTrouble.DEAD, pads) | on_dead_bus

    def _on_disturbed_buses(self, pads: set[int]) -> set[int]:
        """A node tells of its readers one by one, so the first word of a bus stands for all of them."""
        bus_of = {r.pad: (node.id, r.spi) for node in self._nodes for r in node.readers}
        disturbed = {bus_of[pad] for pad in self._having(ReaderTrouble.BUS, pads)}
        return {pad for pad in pads if bus_of[pad] in disturbed}

    def _judge_node(self, node: NodeConfig) -> Iterator[Finding]:
        pads = [reader.pad for reader in node.readers]
        if any(self._health[pad].stale_firmware for pad in pads):
            yield nodes.out_of_date(node)
        if self._having(ReaderTrouble.NODE_OVERFLOW, pads):
            yield nodes.overflowed(node)
        if status := self.statuses.get(node.id):
            # Hours of good lines would hide a cable that has just gone bad.
            since = self._counted_from.get(node.id, status)
            lately = nodes.bad_cable(node, status.lines - since.lines, status.bad_lines - since.bad_lines)
            if cable := lately or nodes.bad_cable(node, status.lines, status.bad_lines):
                yield cable
            yield from nodes.judge_speed(node, status)

    def _judge_wiring(self, node: NodeConfig, silent: set[int], places: Places) -> Iterator[Finding]:
        fitted = {reader.pad for reader in node.readers if self._by_pad[reader.pad].fitted}
        disturbed = self._having(ReaderTrouble.BUS, fitted) - silent
        if any(self._by_pad[pad].read_back_errors is not None for pad in fitted):
            yield from self._judge_checked_wiring(node, silent & fitted, disturbed, places)
            return
        yield from silent_readers(node, silent, fitted, places)
        versions = {pad: self._by_pad[pad].version for pad in fitted - silent}
        clones = {pad for pad, version in versions.items() if version not in (None, *readers.NXP_VERSIONS)}
        for pads, diagnose in (
            (disturbed, readers.disturbed_bus),
            (self._having(ReaderTrouble.IRQ_CUT, fitted), readers.interrupt_cut),
            (self._having(ReaderTrouble.SETTING_IGNORED, fitted), readers.gain_ignored),
            (set() if node.board is BoardKind.OTHER else clones, readers.clone),
        ):
            if pads:
                yield diagnose(pads, places)

    def _judge_checked_wiring(
        self, node: NodeConfig, silent: set[int], disturbed: set[int], places: Places
    ) -> Iterator[Finding]:
        """A bus that has a reader with bad wiring needs no other explanation, and its sound readers none."""
        spoilt = {
            r.spi for r in node.readers if self._by_pad[r.pad].fitted and not self._by_pad[r.pad].answers
        }
        disturbed = disturbed - {reader.pad for reader in node.readers if reader.spi in spoilt}
        if pads := {pad for pad in silent | disturbed if self._by_pad[pad].answers}:
            yield fault(
                "fails-at-work",
                f"The wiring of {places.with_sockets(pads).en} passed, but fails with all fields on.",
                "The supply sags. Give the readers a regulator of their own, with 120 mA for each.",
                pads,
            )

    def _judge_radios(self, pads: set[int], now_us: int, places: Places) -> Iterator[Finding]:
        watch = self.watch
        for pair in sorted(watch.stray_pairs(now_us)):
            yield readers.stray(pair, places)
            # A tag that is only overheard answers fitfully, which is not the reader's weakness.
            pads = pads - set(pair)
        pads = pads - self._on_disturbed_buses(pads)
        deaf, full = self._having(ReaderTrouble.DEAF, pads), self._having(ReaderTrouble.FULL, pads)
        stacked = pads & watch.silenced_by_stack
        fitful = {pad for pad in pads - stacked if watch.is_fitful(pad, now_us)}
        weak = (self._having(ReaderTrouble.NOISY, pads) | fitful) - deaf - full
        for pad in sorted(weak):
            yield readers.weak(pad, self._by_pad[pad].error_rate or 0.0, places)
        for some, diagnose in (
            (deaf, readers.deaf),
            (full, readers.full),
            (stacked, readers.stack_unread),
            (pads & watch.long_blind(now_us) - deaf - full - weak, readers.unsettled),
            ({pad for pad in pads if self._health[pad].by_entry}, readers.no_steps),
            ({pad for pad in pads & watch.working if not self._by_pad[pad].seen}, readers.untried),
        ):
            if some:
                yield diagnose(some, places)
