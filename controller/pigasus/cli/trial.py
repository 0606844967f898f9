"""`pigasus trial`: leads a builder through the bench trial, and says whether to buy the rest."""

import contextlib
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.cli.data import created
from pigasus.words import Malformed, verbatim

if TYPE_CHECKING:
    from pigasus.trial.bench import Bench
    from pigasus.trial.builder import Builder

RIG_FILE = Path("bench-tried.toml")
# 2 is for a wrong command, as everywhere.
EXIT_STATUSES = {"buy": 0, "change": 1, "unfinished": 3}


def trial(
    rig: Annotated[
        str | None,
        typer.Option(metavar="FILE", envvar="PIGASUS_RIG", help="The bench's rig file. Default: bench."),
    ] = None,
    to: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"Where the rig file that works goes. Default: {RIG_FILE}."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the report. The guidance goes to standard error.")
    ] = False,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Try a simulated bench, with a simulated builder.")
    ] = False,
    fault: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Give it a fault, such as 'mask 1'.")
    ] = None,
) -> None:
    """Try two readers and your stickers, step by step, before you buy the rest.

    Exit status 0 means buy the rest, 1 change something first, and 3 not finished.
    """
    from rich.console import Console

    from pigasus.trial.guide import Effort, Guide
    from pigasus.trial.run import Trial
    from pigasus.trial.screen import TerminalView

    path = to or (None if as_json else RIG_FILE)
    if path:
        _check_writable(path)
    with contextlib.ExitStack() as stack:
        bench, builder = _choose(rig, simulated, fault or [], stack)
        quiet = as_json and bench.simulated and not sys.stderr.isatty()
        console = Console(stderr=as_json, quiet=quiet, markup=False, highlight=False, emoji=False)
        view = stack.enter_context(contextlib.closing(TerminalView(console, bench.simulated)))
        view.welcome()
        run = Trial(Guide(bench, builder, view, Effort()))
        run.run()
    view.sum_up(run)
    if as_json:
        print(json.dumps(run.report()))
    if path and run.rig_file:
        # `created` tells of an earlier file that it has kept, and that must not get into the JSON.
        with contextlib.redirect_stdout(console.file), created(path) as file:
            file.write(run.rig_text(with_hands=True).encode())
        view.tell_of_rig(run, path)
    raise typer.Exit(EXIT_STATUSES[run.verdict])


def _choose(
    name: str | None, simulated: bool, faults: list[str], stack: contextlib.ExitStack
) -> tuple["Bench", "Builder"]:

    from pigasus.diagnosis.report import pi_model
    from pigasus.rig import RIG_NAMES, load_rig
    from pigasus.trial.bench import RealBench, is_bench
    from pigasus.trial.keyboard import Keyboard
    from pigasus.trial.simulated import SimulatedBench
    from pigasus.trial.simulated_builder import SimulatedBuilder

    rig = load_rig(name or "bench")
    if not is_bench(rig):
        reason = (
            f"The trial needs two readers on a Raspberry Pi's own header, and {name} is another table. "
            "Give --rig bench if the bench is wired, or check that table with: pigasus doctor"
        )
        raise Malformed("not-a-bench", verbatim(reason))
    # Where no bench can be, a rig's bare name means what it means to the doctor.
    if simulated or faults or (str(name).lower() in RIG_NAMES and not pi_model()):
        bench = SimulatedBench.with_faults(name or "bench", faults)
        return bench, SimulatedBuilder(bench.model)
    if not sys.stdin.isatty():
        reason = "The trial asks you to press keys, so it needs a terminal. Log in first, or use ssh -t."
        raise Malformed("no-terminal", verbatim(reason))
    keyboard = Keyboard(sys.stdin.fileno())
    stack.enter_context(keyboard.key_by_key())
    return RealBench(rig), keyboard


def _check_writable(path: Path) -> None:
    """Refuses now what would otherwise fail only after the builder's work."""
    if os.path.isdir(path) or not os.path.isdir(path.parent) or not os.access(path.parent, os.W_OK):
        reason = f"{path} cannot be written. Give --to a file in a folder that you may write to."
        raise Malformed("unwritable", verbatim(reason))
