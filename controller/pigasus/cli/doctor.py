"""`pigasus doctor`: checks a table's hardware, or plays back a recording."""

import contextlib
import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.cli.data import created
from pigasus.words import Malformed, verbatim

if TYPE_CHECKING:
    from pigasus.doctor.access import TableAccess

REPORT = Path("pigasus-report.json")


def doctor(
    rig: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            envvar="PIGASUS_RIG",
            help="A rig file, or pi, pi-plain, pico, six or bench. "
            "Default: pico if one is plugged in, else pi-plain.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report, and nothing else.")] = False,
    seconds: Annotated[
        float | None, typer.Option(min=1, max=3600, help="How long to watch the pads. Default: 30.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help=f"Default: {REPORT}.")] = None,
    simulated: Annotated[bool, typer.Option("--simulated", help="Examine a simulated table.")] = False,
    fault: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Give it a fault, such as 'dead 3'.")
    ] = None,
    fitted: Annotated[
        str | None,
        typer.Option(metavar="PADS", help="The pads that have a reader so far, such as 0-2,6. Default: all."),
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Record the wire traffic.")] = None,
    play: Annotated[Path | None, typer.Option(metavar="FILE", help="Only play back a recording.")] = None,
    lights: Annotated[bool, typer.Option("--lights", help="Only light each pad in turn.")] = False,
) -> None:
    """Check the host, the wiring and every reader, and say what to do. Exit status 1 means a fault."""
    from rich.console import Console

    from pigasus.doctor.run import DoctorRun
    from pigasus.doctor.screen import TerminalView

    if lights:
        from pigasus.doctor.lights import try_lights

        if play or as_json or report:
            raise typer.BadParameter("It makes no report and plays no recording.", param_hint="--lights")
        raise typer.Exit(0 if try_lights(_choose(rig, simulated, fault or [], record), typer.echo) else 1)
    if play:
        return _play(play, as_json)
    access = _choose(rig, simulated, fault or [], record)
    pads = None if fitted is None else _pads(fitted, len(access.rig.readers))
    console = Console(
        stderr=as_json, quiet=as_json and not sys.stderr.isatty(), markup=False, highlight=False
    )
    console.print(f"Rig {access.rig.name}: {len(access.rig.readers)} readers")
    with contextlib.closing(TerminalView(console, invite=not access.simulated)) as view:
        run = DoctorRun(access, view, pads)
        run.run(seconds or access.default_watch_s)
    view.sum_up(run)
    text = json.dumps(run.report(), indent=None if as_json else 1) + "\n"
    if as_json:
        sys.stdout.write(text)
    if path := report or (None if as_json else REPORT):
        with created(path) as file:
            file.write(text.encode())
        console.print(f"The report is in {path}. Attach it to a bug.", soft_wrap=True)
    raise typer.Exit(0 if run.healthy else 1)


def _pads(words: str, count: int) -> set[int]:
    pads: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", words).strip(", ")):
        found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not found or not int(found[1]) <= int(found[2] or found[1]) < count:
            raise typer.BadParameter(
                f"{part[:20]!r} is no pad of this rig. Give pads from 0 to {count - 1}, as in 0-2,6.",
                param_hint="--fitted",
            )
        pads.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return pads


def _choose(name: str | None, simulated: bool, faults: list[str], record: Path | None) -> "TableAccess":
    from pigasus.diagnosis.report import pi_model
    from pigasus.doctor.real import RealAccess
    from pigasus.doctor.simulated import SimulatedAccess
    from pigasus.link.finder import pico_paths
    from pigasus.rig import RIG_NAMES, load_rig

    picos = bool(pico_paths(load_rig("pico")))
    # Where no table can be, a rig's bare name means what it means to `replay`.
    simulated = simulated or bool(faults) or (str(name).lower() in RIG_NAMES and not picos and not pi_model())
    # Not pi: broadcast could harm readers that are wired without the hub's resistors.
    name = name or ("pico" if picos else "pi-plain")
    if not simulated:
        return RealAccess(load_rig(name), record)
    if record:
        raise Malformed(
            "nothing-to-record",
            verbatim("--record needs a real table, and this one is simulated."),
        )
    return SimulatedAccess.with_stickers(name, faults)


def _play(path: Path, as_json: bool) -> None:
    from pigasus.doctor.screen import recording_lines
    from pigasus.link.recording import KIND_NAMES, Playback

    playback = Playback(path)
    sightings = ({"kind": KIND_NAMES[type(sighting)], **asdict(sighting)} for sighting in playback)
    for line in (json.dumps(s, default=sorted) for s in sightings) if as_json else recording_lines(playback):
        print(line)
