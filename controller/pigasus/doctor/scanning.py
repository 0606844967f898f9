"""The check that runs the real scanner: what the pads see, and how fast they are asked."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence

from pigasus.diagnosis.examination import Examination
from pigasus.diagnosis.findings import Finding, ReaderResults, fault, ok, pads_in_words, warning
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.power import SupplyWatch
from pigasus.diagnosis.readers import stack_unread
from pigasus.diagnosis.watch import PadWatch
from pigasus.doctor.access import RunningNodes, TableAccess
from pigasus.link.node_link import NodeStatus
from pigasus.rig import NodeConfig
from pigasus.table.sightings import TagArrived
from pigasus.table.source import Pace, ReaderTrouble, ScanSettings
from pigasus.table.touch.timer import TouchTimer

NODES_START_WITHIN_US = 20_000_000
SETTLING_US = 1_000_000
MEASURING_US = 3_000_000
# A few times the watching pace's period.
_PAUSING_US = 150_000
_SETTLING_STACK_US = 300_000
_STACK_UNTRIED = warning(
    "stack-untried",
    "Stacking is untried: two chips on top of each other may silence each other.",
    "Settle it before you buy the rest of a table, with the bench trial: pigasus trial",
)


class ScanCheck:
    """Scans at racing pace for a while, and then has the nodes and readers judged."""

    def __init__(
        self,
        access: TableAccess,
        source: RunningNodes,
        nodes: Sequence[NodeConfig],
        by_pad: Mapping[int, ReaderResults],
        supply: SupplyWatch | None,
    ) -> None:
        self._access, self._source, self._nodes, self._supply = access, source, nodes, supply
        self.reports: list[NodeStatus] = []
        self._examination = Examination(nodes, by_pad)
        self._watch = self._examination.watch
        self._touches = TouchTimer(source)

    def run(self, watch_s: float, show: Callable[[PadWatch, float], None]) -> list[Finding]:
        source, watch = self._source, self._watch
        self._set_pace(Pace.RACING)
        self._await_nodes()
        end_us = source.now_us() + round(watch_s * 1e6)
        with contextlib.suppress(KeyboardInterrupt):
            while (left_us := end_us - source.now_us()) > 0:
                self._poll()
                show(watch, left_us / 1e6)
        self._await_figures()
        show(watch, 0)
        found = list(self._look_with_pauses())
        self._record_results()
        places = Places(self._nodes)
        # The stacks come down faster after each other than in any game, which is not to count as a wait.
        found[:0] = self._examination.findings(source.now_us(), places)
        statuses = self._examination.statuses
        self.reports = [statuses[node.id] for node in self._nodes if statuses[node.id].live]
        return [*found, *self._try_stacks(places)]

    def _set_pace(self, pace: Pace) -> None:
        self._touches.configure(
            ScanSettings((pace,) * len(self._source.health()), frozenset(), in_round=True)
        )

    def _poll(self) -> None:
        self._source.wait(0.01)
        self._touches.poll()
        for sighting in self._touches.entries:
            self._watch.see(sighting)
        self._examination.take(self._source.health(), self._source.links.nodes())
        if self._supply:
            self._supply.look(self._source.now_us())

    def _await_nodes(self) -> None:
        source, watch = self._source, self._watch
        pads = {reader.pad for node in self._nodes for reader in node.readers}
        pads = {pad for pad in pads if watch.by_pad[pad].fitted}
        until_us = source.now_us() + NODES_START_WITHIN_US
        while source.now_us() < until_us and not pads <= watch.working:
            self._poll()
            if (
                all(watch.troubles.get(pad) is not ReaderTrouble.NODE_MISSING for pad in pads)
                and watch.working
            ):
                until_us = min(until_us, source.now_us() + SETTLING_US)

    def _await_figures(self) -> None:
        until_us = self._source.now_us() + MEASURING_US
        while self._source.now_us() < until_us and any(
            report.live and report.probe_period_us is None for report in self._source.links.nodes().values()
        ):
            self._poll()

    def _look_with_pauses(self) -> Iterator[Finding]:
        """Finds tags that answer only after 5 ms without a request. The standard allows that; racing does
        not.
        """
        raced = {uid for results in self._watch.by_pad.values() for uid in results.seen}
        from_us, pads = self._source.now_us(), set()
        self._set_pace(Pace.WATCHING)
        while self._source.now_us() < from_us + _PAUSING_US:
            self._poll()
            came = (each for each in self._touches.entries if isinstance(each, TagArrived))
            pads |= {each.reader for each in came if each.uid not in raced and each.span.by_us >= from_us}
        # The remedy is a setting of our own node.
        pads = {pad for pad in pads if not Places(self._nodes).on_other_boards([pad])}
        # A sticker that a hand has brought just now proves nothing.
        if pads and (self._touches.calibration.hand_us or 0) < from_us:
            yield fault(
                "needs-quiet",
                f"A tag on {pads_in_words(pads)} answered only when requests came slowly, "
                "so a round would miss it.",
                "If it lay there during the watch, set quiet_field = true for each node in the rig file.",
                pads,
            )

    def _record_results(self) -> None:
        learned, watch = self._touches.calibration, self._watch
        for pad, results in watch.by_pad.items():
            if pad in watch.working:
                results.lying = sorted(watch.lying[pad])
            if pad in learned.rough or learned.proofs.proved(pad):
                results.steps_work = pad not in learned.rough

    def _try_stacks(self, places: Places) -> Iterator[Finding]:
        """A real stack needs hands and the right stickers, which is the bench trial's business."""
        watch = self._watch
        pads = [
            pad for pad in sorted(watch.working) if len(watch.lying[pad]) == 1 and watch.by_pad[pad].fitted
        ]
        with self._access.stacks_on(pads) as down_us:
            if down_us is None or not pads:
                yield from [] if watch.silenced_by_stack else [_STACK_UNTRIED]
                return
            while self._source.now_us() < down_us + _SETTLING_STACK_US:
                self._poll()
            read = {pad for pad in pads if len(watch.lying[pad]) == 2}
        if unread := set(pads) - read:
            yield stack_unread(unread, places)
        if read:
            yield ok(
                "stack-read", f"Two stickers on top of each other are both read on {pads_in_words(read)}."
            )
