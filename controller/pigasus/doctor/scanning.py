"""The check that runs the real scanner: what the pads see, and how fast they are asked."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pigasus.doctor.access import RunningNodes
from pigasus.doctor.findings import Finding, fault, ok, pads_in_words, warning
from pigasus.doctor.watch import PadWatch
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
_QUIET_FIELD_US = 5100


def allowed_period_us(node: NodeConfig, broadcast: bool) -> int:
    """The longest wait between two requests that still times a landing as the figures assume."""
    return (5000 if broadcast else 10_000) + _QUIET_FIELD_US * node.quiet_field


class ScanCheck:
    """Scans at racing pace for a while, and then judges each node and reader."""

    def __init__(self, source: RunningNodes, nodes: Sequence[NodeConfig], watch: PadWatch) -> None:
        self.reports: list[NodeStatus] = []
        self._source, self._nodes, self._watch = source, nodes, watch
        self._touches = TouchTimer(source)
        self._longest_us: dict[str, int] = {}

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
        found = [finding for node in self._nodes for finding in self._judge_node(node)]
        found += self._look_with_pauses()
        self._record_thresholds()
        found[:0] = watch.conclude(source.now_us())
        return [*found, ok("button", "The button works.")] if watch.presses else found

    def _set_pace(self, pace: Pace) -> None:
        self._touches.configure(
            ScanSettings((pace,) * len(self._source.health()), frozenset(), in_round=True)
        )

    def _poll(self) -> None:
        self._source.wait(0.01)
        self._touches.poll()
        for sighting in self._touches.entries:
            self._watch.see(sighting)
        self._watch.take(self._source.health())
        for node, report in self._source.links.nodes().items():
            self._longest_us[node] = max(self._longest_us.get(node, 0), report.longest_period_us or 0)

    def _await_nodes(self) -> None:
        source, watch = self._source, self._watch
        pads = {reader.pad for node in self._nodes for reader in node.readers}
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
        # A sticker that a hand has brought just now proves nothing.
        if pads and (self._touches.calibration.hand_us or 0) < from_us:
            yield fault(
                "needs-quiet",
                f"A tag on {pads_in_words(pads)} answered only when requests came slowly, "
                "so a round would miss it.",
                "If it lay there during the watch, set quiet_field = true for each node in the rig file.",
                pads,
            )

    def _record_thresholds(self) -> None:
        learned = self._touches.calibration
        for pad, results in self._watch.by_pad.items():
            if pad in learned.rough or learned.proofs.proved(pad):
                results.steps_work = pad not in learned.rough

    def _judge_node(self, node: NodeConfig) -> Iterator[Finding]:
        pads = [reader.pad for reader in node.readers]
        report = self._source.links.nodes().get(node.id)
        if self._watch.troubles.get(pads[0]) is ReaderTrouble.NODE_VERSION:
            remedy = f"Run: pigasus flash {node.id}"
            yield fault(
                "node-version", f"{node.id} speaks another version of the wire protocol.", remedy, pads
            )
        elif not report or not report.live:
            remedy = "Check its cable and its supply: it may restart when the fields go on."
            yield fault("node-missing", f"{node.id} does not report.", remedy, pads)
        else:
            self.reports.append(replace(report, longest_period_us=self._longest_us.get(node.id) or None))
            yield from _judge_speed(node, self.reports[-1])


def _judge_speed(node: NodeConfig, report: NodeStatus) -> Iterator[Finding]:
    if report.probe_period_us is None or report.longest_period_us is None:
        return
    how = "all at once" if report.broadcast else "one at a time"
    text = (
        f"{node.id} asks its readers {how}, every {report.probe_period_us / 1000:.2f} ms, and its longest "
        f"wait was {report.longest_period_us / 1000:.2f} ms. A transfer takes {report.transfer_us} µs."
    )
    if report.longest_period_us <= allowed_period_us(node, bool(report.broadcast)):
        yield ok("speed", text)
    else:
        remedy = (
            "Chips that come during such a wait are timed less finely. On a Pi, stop other programs, and "
            "give the node real-time priority. On a Pico, run pigasus flash."
        )
        yield warning("slow", text, remedy)
    if node.broadcast and not report.broadcast:
        yield warning(
            "no-broadcast",
            f"{node.id} could not prove that a write reaches all of its readers at once.",
            "Mend the other faults first. Then check the MISO resistors, or set broadcast = false.",
        )
