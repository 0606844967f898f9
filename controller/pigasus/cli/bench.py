"""`pigasus bench`: the figures in the manual."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pigasus.words import Refused, verbatim

app = typer.Typer(no_args_is_help=False)

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same races.")]
Races = Annotated[int, typer.Option(min=10, max=100_000, help="Races for each figure.")]
Plot = Annotated[Path, typer.Option(dir_okay=False, help="Where to draw the SVG.")]
_PLOT = Path("photo-finish.svg")


class RigName(StrEnum):
    """The rigs that have figures in the manual."""

    PI = "pi"
    PICO = "pico"
    PI_PLAIN = "pi-plain"


class CaseName(StrEnum):
    """The conditions under which `bench touch` races. `bench/touch_races.py` defines them."""

    PLAIN = "plain"
    HOVER = "hover"
    NO_STEPS = "no-steps"
    UNEVEN_STEPS = "uneven-steps"
    NOISY = "noisy"
    FULL_SET_UP = "full-set-up"
    NO_SET_UP = "no-set-up"


class RacesToExplain(StrEnum):
    """The values of `--explain`."""

    WRONG = "wrong"
    ALL = "all"


Rigs = Annotated[list[RigName] | None, typer.Option("--rig", help="Only this rig. May be repeated.")]


@app.callback(invoke_without_command=True)
def bench(context: typer.Context, seed: Seed = 0, races: Races = 1000, plot: Plot = _PLOT) -> None:
    """Time seeded races on simulated readers, beside the stock libraries.

    Without a command it runs touch (with twice the races), effort and leads.
    """
    if context.invoked_subcommand:
        return
    _check_writable(plot)
    touch(seed, 2 * races)
    effort(seed)
    leads(seed, races, plot)


@app.command()
def touch(
    seed: Seed = 0,
    races: Annotated[
        int, typer.Option(min=8, max=200_000, help="On each rig. Each case but plain gets a fifth.")
    ] = 2000,
    rigs: Rigs = None,
    cases: Annotated[
        list[CaseName] | None, typer.Option("--case", help="Only this case. May be repeated.")
    ] = None,
    explain: Annotated[
        RacesToExplain | None,
        typer.Option(help="Print hands and times: of wrong races, or also of dead heats and bad margins."),
    ] = None,
) -> None:
    """Race modelled hands through the whole table, and count how often the first touch wins."""
    from pigasus.bench import plan, touch_report
    from pigasus.bench.races import RaceGrade

    began_s, names = time.monotonic(), _names(rigs or plan.TOUCH_RIGS)
    with _progress() as progress:
        found = plan.touches(seed, races, names, _names(cases or CaseName), progress)
    for result, account in found.accounts if explain else ():
        if explain is RacesToExplain.ALL or result.grade in (RaceGrade.WRONG, RaceGrade.NONE):
            print(account)
    _show(touch_report.tables(found.rows, names), began_s, found.cpu_s)


@app.command()
def leads(seed: Seed = 0, races: Races = 1000, plot: Plot = _PLOT, rigs: Rigs = None) -> None:
    """Find the smallest lead that is ruled right, for chips that appear on their card in one instant."""
    from pigasus.bench import fairness, plan, report

    _check_writable(plot)
    began_s = time.monotonic()
    with _progress() as progress:
        figures = plan.leads(seed, races, _names(rigs or plan.RIGS), progress)
    _show(report.lead_tables(figures), began_s, figures.cpu_s)
    plot.write_text(report.curves(figures), encoding="utf-8")
    print(f"The plot is in {plot}.")
    if any(not fairness.weigh(results).sound for results in figures.mixed.values()):
        raise typer.Exit(1)


@app.command()
def effort(seed: Seed = 0) -> None:
    """Measure the node's time awake, the scanner's own CPU time, and the simulator's speed."""
    from pigasus.bench import plan, report

    began_s = time.monotonic()
    with _progress() as progress:
        figures = plan.effort(seed, progress)
    _show(report.effort_tables(figures), began_s, figures.cpu_s)


@app.command()
def soak(
    seed: Seed = 0,
    hours: Annotated[float, typer.Option(min=0.01, max=1000, help="Of play on the ideal rig.")] = 24,
    minutes: Annotated[float, typer.Option(min=0.1, max=6000, help="On each rig with readers.")] = 5,
) -> None:
    """Play for a long time, with faults at random, and look for phantom claims, lost claims and leaks."""
    from rich.console import Console

    from pigasus.bench import plan, report

    with _progress() as progress:
        records = plan.soaks(seed, hours, minutes, progress)
    Console(highlight=False).print(report.soaks(records))
    findings = [f"{record.name}: {finding}" for record in records for finding in record.findings]
    if findings:
        print(*findings, sep="\n")
        raise typer.Exit(1)


def _names(choices: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(str, choices)))


def _check_writable(plot: Path) -> None:
    try:
        plot.touch()
    except OSError as error:
        reason = f"Cannot write the plot to {plot}: {error.strerror}. Name another file with --plot."
        raise Refused("unwritable", verbatim(reason)) from None


def _show(tables: Iterable[object], began_s: float, cpu_s: float) -> None:
    from rich.console import Console

    Console(highlight=False).print(*tables)
    print(f"Took {time.monotonic() - began_s:.0f} s ({cpu_s:.0f} s of CPU).")


@contextmanager
def _progress() -> Iterator[Callable[[int, int, str], None]]:
    """A bar in a terminal, and a line for each step in a log."""
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    console = Console(stderr=True, highlight=False)
    if not console.is_terminal:
        yield lambda done, total, name: console.print(f"{done}/{total} {name}")
        return
    with Progress(
        *Progress.get_default_columns()[1:3],
        TimeElapsedColumn(),
        "{task.description}",
        console=console,
        transient=True,
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total, name: bar.update(task, completed=done, total=total, description=name)
