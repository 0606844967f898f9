"""The option `--rig` of the commands that simulate a table."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.words import Refused

if TYPE_CHECKING:
    from pigasus.rig import Rig

RigOption = Annotated[
    str,
    typer.Option(
        "--rig",
        metavar="RIG",
        help="The modelled table: pi, pi-plain, pico, six, bench or a rig file. "
        "ideal has no readers, and is the fastest.",
    ),
]


def rig_from(option: str) -> "Rig | None":
    """None for the ideal rig."""
    from pigasus.sim.choice_of_rig import caveat, chosen_rig

    try:
        rig = chosen_rig(option)
    except Refused as refusal:
        print(refusal.text.en, file=sys.stderr)
        raise typer.Exit(2) from None
    if warning := caveat(rig):
        print(warning, file=sys.stderr)
    return rig
