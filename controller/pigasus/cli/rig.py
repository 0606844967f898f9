"""The option by which commands name a real table."""

from typing import Annotated

import typer

RigOption = Annotated[
    str,
    typer.Option(
        metavar="FILE", envvar="PIGASUS_RIG", help="A rig file, or pi, pi-plain, pico, six or bench."
    ),
]
