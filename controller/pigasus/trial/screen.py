"""Shows the trial in a terminal."""

import json
import shlex
import time
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from pigasus.trial.builder import Request
from pigasus.trial.guide import TrialListener
from pigasus.trial.pads import PadView
from pigasus.trial.results import Outcome, Result, Verdict
from pigasus.trial.run import Trial
from pigasus.trial.steps import STEPS

_MARKS = {
    Outcome.PASSED: ("ok", "green"),
    Outcome.MENDED: ("mended", "green"),
    Outcome.FAILED: ("FAILED", "bold red"),
    Outcome.UNCLEAR: ("unclear", "yellow"),
    Outcome.SKIPPED: ("skipped", "yellow"),
}
_VERDICTS = {
    Verdict.BUY: ("Buy the rest", "bold green"),
    Verdict.CHANGE: ("Do not buy the rest yet. Change this, and try again", "bold red"),
    Verdict.UNFINISHED: ("Do not buy the rest yet. The trial is not finished", "bold yellow"),
}
_WELCOME = (
    "Have ready two chips, a trait card with its sticker, and an empty matchbox. Use the very stickers, "
    "chips and wood that you mean to build with. The trial goes on by itself when it hears that you have "
    "done as it asks. Where it cannot tell, it asks for Enter."
)
_KEYS = "s skips this step, r begins it again, q ends the trial"
_INSTALLER = "sudo bash systemd/install.sh --rig"
_REDRAW_S = 0.1


class TerminalView(TrialListener):
    """Prints each request and result as it comes, with the two pads live below them."""

    def __init__(self, console: Console, simulated: bool) -> None:
        self._console, self._simulated = console, simulated
        self._live: Live | None = None
        self._drawn_s = 0.0

    def welcome(self) -> None:
        self._console.print("The bench trial", style="bold")
        self._console.print(
            "The bench and its builder are simulated. No hardware is used." if self._simulated else _WELCOME
        )

    def began(self, number: int, title: str, question: str) -> None:
        self.close()
        self._console.print(Text.assemble((f"\nStep {number} of {len(STEPS)}: {title}\n", "bold"), question))

    def asked(self, request: Request) -> None:
        self._print(_row(Text(">", "bold"), Text(request.text + " Then press Enter." * request.by_word)))

    def waiting(self, pads: Mapping[int, PadView], left_s: float, objection: str, may_say_done: bool) -> None:
        unnoticed = "If you have done it and nothing happens, press Enter." * may_say_done
        status = Text(objection, "bold yellow") if objection else Text(unnoticed, "dim")
        self._draw(pads, status, Text(f"{_KEYS}; {left_s:.0f} s left", "dim"))

    def listening(self, pads: Mapping[int, PadView], left_s: float) -> None:
        self._draw(pads, Text("Listening: hands off.", "cyan"), Text(_KEYS, "dim"))

    def noted(self, text: str) -> None:
        self._print(_row(Text(""), Text(text, "dim")))

    def ended(self, result: Result) -> None:
        self._print(_row(Text(*_MARKS[result.outcome]), Text(result.text), *_advice(result)))

    def offered(self, steps: Mapping[int, tuple[str, Result]], within_s: float) -> None:
        if not self._simulated:
            self._list("So far", steps)
            self._console.print(
                f"\nPress a step's number to repeat it, or Enter to finish. This waits {within_s:.0f} s."
            )

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def sum_up(self, trial: Trial) -> None:
        steps = {n: (step.title, trial.result(step)) for n, step in enumerate(STEPS, 1)}
        self._list("Result", steps)
        words, style = _VERDICTS[trial.verdict]
        lead = "On the simulated bench: " * self._simulated
        self._console.print(f"\n{lead}{words}.", style=style)
        for title, result in steps.values():
            if result.advice:
                self._print(_row(Text("-"), Text(f"{title}: {result.text}"), *_advice(result)))

    def tell_of_rig(self, trial: Trial, path: Path) -> None:
        """Says how to use the rig file, and what its settings mean for the rigs of the later steps."""
        say, settings = self._console.print, trial.guide.settings
        say(f"\nThe settings that work are in {path}.", style="bold", soft_wrap=True)
        say("To play with them on the bench, run this in the Pigasus folder:")
        say(f"  {_INSTALLER} {shlex.quote(str(path.absolute()))}", style="cyan", soft_wrap=True)
        say("\nFor the larger tables", style="bold")
        for name, changes in settings.carried_over().items():
            if not changes:
                say(f"The rig {name} has these settings already: install with --rig {name}.")
                continue
            say(f"For {name}, install with a copy of hw/rigs/{name}.toml in which you have set:")
            for key, value in changes.items():
                where = "for every reader" if key == "gain_db" else "under every [[node]]"
                say(Text.assemble((f"  {key} = {json.dumps(value)}", "cyan"), f"  {where}"))

    def _list(self, heading: str, steps: Mapping[int, tuple[str, Result]]) -> None:
        self._print(Text(f"\n{heading}", "bold"))
        for number, (title, result) in steps.items():
            self._print(_row(Text(*_MARKS[result.outcome]), Text(f"{number} {title}")))

    def _print(self, what: RenderableType) -> None:
        self.close()
        self._console.print(what)

    def _draw(self, pads: Mapping[int, PadView], *lines: Text) -> None:
        if not self._console.is_terminal or self._simulated or time.monotonic() < self._drawn_s + _REDRAW_S:
            return
        self._drawn_s = time.monotonic()
        if self._live is None:
            self._live = Live(console=self._console, auto_refresh=False, transient=True)
            self._live.start()
        heard = Text("    ").join(_pad(pad, view) for pad, view in pads.items())
        self._live.update(Group("", _row(Text(""), heard, *lines)), refresh=True)


def _row(mark: Text, *lines: Text) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=8, justify="right")
    row.add_column(overflow="fold")
    row.add_row(mark, Group(*lines))
    return row


def _advice(result: Result) -> list[Text]:
    return [Text(result.advice, "cyan")] if result.advice else []


def _pad(pad: int, view: PadView) -> Text:
    tags = f"{view.heard} tag{'s' * (view.heard > 1)}" if view.heard else "nothing"
    return Text(f"Pad {pad} hears {tags}", "bold green" if view.heard == view.wanted else "bold")
