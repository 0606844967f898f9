"""Runs the doctor's checks in order: the host, the wiring, the pads, the receivers, and a second opinion."""

import contextlib
import platform
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from importlib import metadata

from pigasus.doctor import second_opinion, thresholds
from pigasus.doctor.access import TableAccess
from pigasus.doctor.findings import Finding, ReaderResults, Severity, fault
from pigasus.doctor.host import model
from pigasus.doctor.scanning import ScanCheck
from pigasus.doctor.watch import PadWatch
from pigasus.doctor.wiring import WiringCheck
from pigasus.link.node_link import NodeStatus
from pigasus.rig import NodeConfig
from pigasus.rig.file import as_toml
from pigasus.words import Json, Refused

REPORT_VERSION = 1


class ProgressListener:
    """Is told of each stage and finding as it comes. This base class ignores them."""

    def begin(self, stage: str) -> None: ...

    def found(self, finding: Finding) -> None: ...

    def watching(self, watch: PadWatch, left_s: float) -> None: ...


class DoctorRun:
    """One run of all checks on one table, with its findings and its report."""

    def __init__(self, access: TableAccess, listener: ProgressListener | None = None) -> None:
        self.access, self._listener = access, listener or ProgressListener()
        self.findings: list[Finding] = []
        self.readers = {reader.pad: ReaderResults(reader.pad, reader.node) for reader in access.rig.readers}
        self.nodes: list[NodeStatus] = []
        self._usable: list[NodeConfig] = []

    @property
    def healthy(self) -> bool:
        return all(finding.level is not Severity.FAULT for finding in self.findings)

    def run(self, watch_s: float) -> None:
        self._listener.begin("Host")
        self._note(self.access.check_host())
        self._usable = list(self.access.reached)
        if self._usable:
            self._listener.begin("Wiring")
        for node in list(self._usable):
            with self._catching_refusal(node), self.access.board(node) as board:
                self._note(WiringCheck(node, board, self.readers).check())
        if any(results.answers for results in self.readers.values()):
            self._listener.begin("What the pads see")
            self._note(self._watch(watch_s))
            self._try_lying_tags()

    def report(self) -> Json:
        """The JSON object that `docs/doctor.md` describes."""
        return {
            "format": "pigasus-doctor",
            "version": REPORT_VERSION,
            "simulated": self.access.simulated,
            "healthy": self.healthy,
            "findings": [asdict(finding) for finding in self.findings],
            "nodes": [asdict(status) for status in self.nodes],
            "readers": [asdict(results) for results in self.readers.values()],
            "machine": {
                "model": model() or platform.machine(),
                "system": platform.platform(),
                "python": platform.python_version(),
                **dict(_versions()),
            },
            "rig": as_toml(self.access.rig),
        }

    def _watch(self, watch_s: float) -> list[Finding]:
        with self.access.scanning() as source:
            scan = ScanCheck(source, self._usable, PadWatch(self.readers))
            found = scan.run(watch_s, self._listener.watching)
        self.nodes = scan.reports
        return found

    def _try_lying_tags(self) -> None:
        """Runs both checks that need a tag and the bare board in one go, since each stop restarts a Pico."""
        driver = second_opinion.load_driver()
        for node in list(self._usable):
            with self._catching_refusal(node), self.access.board(node) as board:
                thresholds.try_lying_tags(node, board, self.readers)
                if driver:
                    second_opinion.ask(driver, node, board, self.readers)
        self._listener.begin("Receivers")
        self._note(thresholds.judge(self.readers))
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
            self.findings.append(finding)
            self._listener.found(finding)


def _versions() -> Iterator[tuple[str, str]]:
    for name in ("pigasus", "gpiozero", "lgpio", "spidev", "pyserial", "mpremote"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            yield name, metadata.version(name)
