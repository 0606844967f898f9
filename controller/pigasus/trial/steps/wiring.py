"""The first step, which is the doctor's check of the host and of the wires."""

from pigasus.diagnosis.findings import ReaderResults, Severity
from pigasus.doctor.wiring import WiringCheck
from pigasus.trial.guide import Guide
from pigasus.trial.results import Outcome, Result


def wiring(guide: Guide) -> Result:
    access = guide.bench.access(guide.settings)
    [node] = access.rig.nodes
    found = list(access.check_host())
    if all(finding.level is not Severity.FAULT for finding in found):
        with access.board(node) as board:
            by_pad = {reader.pad: ReaderResults(reader.pad, node.id) for reader in node.readers}
            found += WiringCheck(node, board, by_pad).check()
    for finding in found:
        if finding.level is Severity.WARNING:
            guide.listener.noted(finding.text.en)
    if faults := [finding for finding in found if finding.level is Severity.FAULT]:
        text = " ".join(finding.text.en for finding in faults)
        return Result(Outcome.FAILED, text, " ".join(dict.fromkeys(each.remedy.en for each in faults)))
    return Result(Outcome.PASSED, "Both readers are wired right.")
