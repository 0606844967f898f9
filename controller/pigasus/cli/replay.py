"""`pigasus replay`: plays table scripts on a virtual clock."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from pigasus.catalogues import ENGLISH
from pigasus.cli.languages import LanguageCode
from pigasus.cli.modelled_rig import RigOption, rig_from
from pigasus.cli.script_file import cards_in, read_script
from pigasus.words import Refused


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Table scripts.", readable=False)],
    rig: RigOption = "pi",
    seed: Annotated[int, typer.Option(help="Chooses the tags' UIDs, the clocks and every coin toss.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    cues: Annotated[
        bool,
        typer.Option("--cues", help="Print what the table says and shines, a line of JSON for each cue."),
    ] = False,
    language: Annotated[
        LanguageCode | None, typer.Option(case_sensitive=False, help="The language of the cues. Default: en.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Play with the topics and cards of the family's data here."),
    ] = None,
) -> None:
    """Play table scripts on a virtual clock, and print each game. Nothing is stored.

    The exit status is 1 if an expect line fails, and 2 if a script is bad.
    """
    from pigasus.sim.replay import account, cue_sheet, play

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    table, own = rig_from(rig), cards_in(data) if data else None
    code, bad, unmet = str(language or ENGLISH), False, False
    for file in files:
        try:
            stage = play(read_script(file, own), table, seed, code if cues else None)
        except Refused as refusal:
            print(refusal.text.en, file=sys.stderr)
            bad = True
            continue
        with stage.store:
            if cues:
                print(*map(json.dumps, cue_sheet(stage, code)), sep="\n", flush=True)
            elif as_json:
                print(json.dumps(stage.result()), flush=True)
            else:
                heading = [f"== {file}"] if len(files) > 1 else []
                print(*heading, *account(stage), sep="\n", flush=True)
        for failure in stage.unmet:
            print(failure, file=sys.stderr)
            unmet = True
    if bad or unmet:
        raise typer.Exit(2 if bad else 1)
