"""The `pigasus` command. Each subcommand imports what it needs late, so that all of them start quickly."""

import io
import sys
from typing import Annotated

import typer

from pigasus import __version__
from pigasus.cli import (
    animals,
    backup,
    bench,
    demo,
    doctor,
    flash,
    node,
    paper,
    replay,
    report,
    serve,
    topics,
    trial,
    voices,
)
from pigasus.words import Refused

app = typer.Typer(
    help="A card table that referees.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"pigasus {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A card table that referees."""


app.command()(demo.demo)
app.command()(replay.replay)
app.command()(report.report)
app.command()(serve.serve)
app.command()(node.node)
app.command()(flash.flash)
app.command()(doctor.doctor)
app.command()(trial.trial)
app.command()(serve.address)
app.command()(serve.reset_pin)
app.add_typer(animals.app, name="animals")
app.add_typer(topics.app, name="topics")
app.add_typer(bench.app, name="bench")
app.add_typer(voices.app, name="voices")
app.command("print")(paper.print_sheets)
app.command()(backup.backup)
app.command()(backup.restore)


def main() -> None:
    # A terminal with no umlauts shows a question mark, and not a traceback.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except Refused as refusal:
        print(refusal.text.en, file=sys.stderr)
        raise SystemExit(2) from None
