"""Runs the doctor's checks in order: the host, the wiring, the pads, the receivers, and a second opinion."""

import contextlib
from collections.abc import Collection, Iterable, Iterator

from pigasus.diagnosis.findings import Finding, ReaderResults, fault, healthy
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.power import SupplyWatch
from pigasus.diagnosis.report import report
from pigasus.diagnosis.watch import PadWatch
from pigasus.doctor import second_opinion, thresholds
from pigasus.doctor.access import TableAccess
from pigasus.doctor.scanning import ScanCheck
from pigasus.doctor.wire.check import WireCheck
from pigasus.doctor.wiring import WiringCheck
from pigasus.link.lines import HostPort
from pigasus.link.node_link import NodeStatus
from pigasus.link.ports import monotonic_us
from pigasus.rig import BoardKind, NodeConfig
from pigasus.words import Json, Refused


class ProgressListener:
    """Is told of each stage and finding as it comes. This base class ignores them."""

    def begin(self, stage: str) -> None: ...

    def found(self, finding: Finding) -> None: ...

    def watching(self, watch: PadWatch, left_s: float) -> None: ...


class DoctorRun:
    """One run of all checks on one table, with its findings and its report."""

    def __init__(
        self,
        access: TableAccess,
        listener: ProgressListener | None = None,
        fitted: Collection[int] | None = None,
    ) -> None:
        """`fitted` gives the pads that have a reader so far. Without it, all have."""
        self.access, self._listener = access, listener or ProgressListener()
        self.findings: list[Finding] = []
        self.readers = {
            reader.pad: ReaderResults(reader.pad, reader.node, fitted is None or reader.pad in fitted)
            for reader in access.rig.readers
        }
        self.nodes: list[NodeStatus] = []
        self._usable: list[NodeConfig] = []
        self._wires = [
            WireCheck(node)
            for node in access.rig.nodes
            if node.board is BoardKind.OTHER and any(self.readers[r.pad].fitted for r in node.readers)
        ]
        self._supply = None if access.simulated else SupplyWatch()

    @property
    def healthy(self) -> bool:
        return healthy(self.findings)

    def run(self, watch_s: float) -> None:
        self._listener.begin("Host")
        self._note(self.access.check_host())
        self._usable = list(self.access.reached)
        if self._usable:
            self._listener.begin("Wiring")
        for node in list(self._usable):
            with self._catching_refusal(node), self.access.board(node) as board:
                self._note(WiringCheck(node, board, self.readers).check())
        if self._wires:
            self._listener.begin("Wire")
        for wire in self._wires:
            self._note(wire.interview())
        if any(r.answers for r in self.readers.values()) or any(wire.playable for wire in self._wires):
            self._listener.begin("What the pads see")
            self._note(self._watch(watch_s))
            self._try_lying_tags()
        self._judge_supply()

    def report(self) -> Json:
        """The JSON object that `docs/doctor.md` describes."""
        access = self.access
        return report(
            access.rig, self.findings, self.nodes, self.readers.values(), simulated=access.simulated
        )

    def _watch(self, watch_s: float) -> list[Finding]:
        wires = [wire for wire in self._wires if wire.playable]

        def overhear(port: HostPort, data: bytes) -> None:
            for wire in wires:
                wire.overhear(port, data)

        with self.access.scanning() as source:
            source.links.overhear = overhear
            nodes = [*self._usable, *(wire.node for wire in wires)]
            scan = ScanCheck(self.access, source, nodes, self.readers, self._supply)
            found = scan.run(watch_s, self._listener.watching)
        self.nodes = scan.reports
        return [finding for wire in wires for finding in wire.new_findings()] + found

    def _judge_supply(self) -> None:
        if self._supply:
            self._supply.look(monotonic_us())
            if found := list(self._supply.findings()):
                self._listener.begin("Supply")
                self._note(found)

    def _try_lying_tags(self) -> None:
        """Runs both checks that need a tag and the bare board in one go, since each stop restarts a Pico."""
        driver = second_opinion.load_driver()
        for node in list(self._usable):
            with self._catching_refusal(node), self.access.board(node) as board:
                thresholds.try_lying_tags(node, board, self.readers)
                if driver:
                    second_opinion.ask(driver, node, board, self.readers)
        self._listener.begin("Receivers")
        self._note(thresholds.judge(self.readers, Places(self.access.rig.nodes)))
        if self._usable:
            self._listener.begin("Second opinion")
            self._note(second_opinion.compare(self.readers) if driver else [second_opinion.MISSING])

    @contextlib.contextmanager
    def _catching_refusal(self, node: NodeConfig) -> Iterator[None]:
        """Turns a node's failure into a finding, so that the other nodes are still checked."""
        try:
            yield
        except Refused as refusal:
            self._usable.remove(node)
            cause, _, remedy = refusal.text.en.partition(". ")
            self._note([fault(refusal.code, f"{cause}.", remedy, [reader.pad for reader in node.readers])])

    def _note(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            # A node none of whose readers is fitted need not be there either.
            if finding.code != "node-missing" or any(self.readers[pad].fitted for pad in finding.pads):
                self.findings.append(finding)
                self._listener.found(finding)
