"""Shows the doctor's progress and results in a terminal."""

import time
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from pigasus.diagnosis.findings import Finding, Severity
from pigasus.diagnosis.places import in_ranges
from pigasus.diagnosis.watch import PadWatch
from pigasus.doctor.run import DoctorRun, ProgressListener
from pigasus.link.recording import Playback
from pigasus.table.sightings import (
    ButtonChanged,
    ReaderBlind,
    SignalLevels,
    TagArrived,
    TagFaint,
    TagMissing,
    TagsListed,
)

_MARKS = {
    Severity.OK: ("ok", "green"),
    Severity.WARNING: ("note", "yellow"),
    Severity.FAULT: ("FAULT", "bold red"),
}
_INVITATION = "Lower a sticker slowly onto each pad in turn; leave the last lying. Ctrl-C when done."


class TerminalView(ProgressListener):
    """Prints each finding as it comes, and shows the pads live while they are watched."""

    def __init__(self, console: Console, invite: bool) -> None:
        self._console, self._invite = console, invite
        self._live: Live | None = None
        self._drawn_s = 0.0
        self._stage: str | None = None

    def begin(self, stage: str) -> None:
        self._stage = stage

    def _head_stage(self) -> None:
        """A stage that has nothing to show gets no heading."""
        if self._stage:
            self._console.print(f"\n{self._stage}", style="bold")
            self._stage = None

    def found(self, finding: Finding) -> None:
        self._head_stage()
        row = Table.grid(padding=(0, 1))
        row.add_column(width=7, justify="right")
        row.add_column(overflow="fold")
        row.add_row(Text(*_MARKS[finding.level]), Text(finding.text.en))
        for line in finding.quoted:
            row.add_row("", Text(line, "dim"))
        if finding.remedy.en:
            row.add_row("", Text(finding.remedy.en, "cyan"))
        self._console.print(row)

    def watching(self, watch: PadWatch, left_s: float) -> None:
        self._head_stage()
        if not left_s:
            self.close()
        elif time.monotonic() > self._drawn_s + 0.1:
            self._drawn_s = time.monotonic()
            if self._live is None:
                self._live = Live(console=self._console, auto_refresh=False, transient=True)
                self._live.start()
            heading = Text(f"{_INVITATION if self._invite else 'Watching.'} {left_s:.0f} s")
            self._live.update(Group(heading, *_pads(watch)), refresh=True)

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def sum_up(self, run: DoctorRun) -> None:
        by_pad = [
            results
            for results in run.readers.values()
            if results.fitted and (results.read_back_errors is not None or results.lying is not None)
        ]
        table = Table(
            "Pad",
            "Version",
            "Read-back",
            "RST",
            "IRQ",
            "Errors",
            "Steps",
            "Tags",
            "mfrc522",
            box=box.SIMPLE_HEAD,
        )
        table.padding = (0, 1, 0, 0)
        for results in by_pad:
            errors = results.read_back_errors
            table.add_row(
                str(results.pad),
                results.version or "-",
                "-" if errors is None else _verdict(results.answers, f"{errors:.2%} bad"),
                _verdict(results.reset_wire, "cut"),
                _verdict(results.irq_wire, "bad"),
                "-" if results.error_rate is None or not results.seen else f"{results.error_rate:.0%}",
                _verdict(results.steps_work, "none"),
                " ".join(results.seen[:2]) + " …" * (len(results.seen) > 2) or "-",
                "-" if results.second_opinion is None else results.second_opinion or "nothing",
            )
        self._console.print(table if by_pad else "")
        answering = [results.pad for results in by_pad if results.answers or results.lying is not None]
        if (
            answering
            and len(run.readers) - len(answering) > 1
            and all(r.fitted for r in run.readers.values())
        ):
            pads = in_ranges(answering).replace("–", "-").replace(" ", "")
            self._console.print(f"If only the readers that answer are fitted so far, add: --fitted {pads}")
        faults = sum(finding.level is Severity.FAULT for finding in run.findings)
        verdict = f"{faults} fault{'s' * (faults > 1)}" if faults else "No fault"
        table_kind = " on the simulated table" if run.access.simulated else ""
        self._console.print(f"{verdict}{table_kind}.", style="bold red" if faults else "bold green")


def _verdict(good: bool | None, otherwise: str) -> Text:
    return Text("-") if good is None else Text("ok") if good else Text(otherwise, "bold red")


def _pads(watch: PadWatch) -> Iterable[Text]:
    for pad, lying in watch.lying.items():
        if not watch.by_pad[pad].fitted and pad not in watch.working:
            continue
        if trouble := watch.troubles.get(pad):
            state = Text(f"{' '.join(lying)} {trouble}".strip(), "red")
        elif lying:
            state = Text(" ".join(lying), "bold green")
        else:
            state = Text("empty, has read a tag" if watch.by_pad[pad].seen else "empty", "dim")
        yield Text.assemble(f"{pad:7} ", state)


def recording_lines(playback: Playback) -> Iterable[str]:
    """A recording's sightings, a line each, in milliseconds from its start."""

    def ms(at_us: int) -> str:
        return f"{(at_us - playback.start_us) / 1000:.3f}"

    for sighting in playback:
        match sighting:
            case TagArrived(pad, uid, span):
                within = f"{(span.by_us - span.after_us) / 1000:.3f}"
                since = "it was there already" if span.after_us < playback.start_us else f"within {within} ms"
                yield f"{ms(span.by_us):>12} pad {pad:2} {uid} arrived ({since})"
            case TagMissing(pad, uid, last_seen_us, at_us):
                yield f"{ms(at_us):>12} pad {pad:2} {uid} left (last seen at {ms(last_seen_us)})"
            case SignalLevels(pad, uid, readings) if readings:
                steps = " ".join(f"{'>' if each.heard else '<'}{each.threshold_db:.0f}" for each in readings)
                yield f"{ms(readings[-1].at_us):>12} pad {pad:2} {uid} answered at {steps} dB"
            case TagFaint(pad, uid, at_us):
                yield f"{ms(at_us):>12} pad {pad:2} {uid} answered only when asked again"
            case ReaderBlind(pad, at_us):
                yield f"{ms(at_us):>12} pad {pad:2} is blind"
            case TagsListed(pad, uids, at_us):
                yield f"{ms(at_us):>12} pad {pad:2} works, and has {' '.join(sorted(uids)) or 'no tag'}"
            case ButtonChanged(down, at_us):
                yield f"{ms(at_us):>12} button {'down' if down else 'up'}"
