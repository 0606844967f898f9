"""`pigasus animals`: list, import and export the animals."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.cli.data import Data, created, opened, reading, writing
from pigasus.words import Malformed, Text, tr, verbatim

if TYPE_CHECKING:
    from pigasus.cards.sheets import CardChange, Report

app = typer.Typer(help="List the animals, or exchange them with a spreadsheet.", no_args_is_help=True)


class _Encoding(StrEnum):
    WINDOWS = "windows"
    MACINTOSH = "macintosh"
    MS_DOS = "ms-dos"
    UTF_8 = "utf-8"


@app.command("list")
def list_animals(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False, data: Data = None
) -> None:
    """Show every animal with its answers, and where they come from."""
    from pigasus.cards import listing

    with reading(data) as store:
        animals = listing.animals(store)
    if as_json:
        print(json.dumps([asdict(animal) for animal in animals], default=Text.json))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in ("id", "names", "origin", "traits"):
        table.add_column(heading, overflow="fold", no_wrap=heading in ("id", "origin"))
    for animal in animals:
        origin = animal.origin + ("" if animal.in_deck else "\nnot in the deck")
        table.add_row(animal.id, "\n".join(animal.names.versions()), origin, " ".join(animal.traits))
    Console(markup=False, emoji=False, highlight=False).print(table)


@app.command("import")
def import_animals(
    file: Annotated[Path, typer.Argument(help="A CSV, xlsx or ods file.")],
    preview: Annotated[
        bool, typer.Option("--preview", help="Say what would change, and change nothing.")
    ] = False,
    encoding: Annotated[
        _Encoding | None, typer.Option(case_sensitive=False, help="Of a CSV file. Default: it is detected.")
    ] = None,
    data: Data = None,
) -> None:
    """Add and correct animals from a sheet. Animals that it does not name stay as they are."""
    from pigasus.cards import sheets
    from pigasus.cards.editing import Editor
    from pigasus.pieces.animals import ANIMALS

    with opened(file) as sheet:
        content = sheet.read(sheets.MOST_BYTES + 1)
    chosen = sheets.Encoding[encoding.name] if encoding else None

    def run(only_preview: bool) -> "Report":
        with (reading if only_preview else writing)(data) as store:
            try:
                return sheets.import_sheet(
                    Editor(store, ANIMALS), content, preview=only_preview, encoding=chosen
                )
            except Malformed as error:
                flag = f" The flag is --encoding {'|'.join(_Encoding)}." * (
                    error.code == "bad-sheet-or-encoding"
                )
                raise Malformed(error.code, verbatim(f"{file}: {error.text.en}{flag}")) from None

    # A guessed encoding can garble names, so a person who is there to ask sees them before they are stored.
    if sys.stdin.isatty() and not (preview or chosen) and (guess := run(True)).accented:
        print("\n".join(_encoding_lines(guess)))
        typer.confirm("Import them like this?", abort=True)
    print("\n".join(_report_lines(run(preview))))
    if preview:
        print("This was a preview. Nothing was changed.")


def _report_lines(report: "Report") -> Iterator[str]:
    yield f"{len(report.added)} added, {len(report.changed)} changed, {report.unchanged} unchanged."
    yield from (f"Added {_described(change, 'has')}" for change in report.added)
    yield from (f"Changed {_described(change, 'gains')}" for change in report.changed)
    yield from (f"Skipped: {sentence.en}" for sentence in report.skipped)
    yield from (f"Note: {sentence.en}" for sentence in report.notes)
    yield from _encoding_lines(report)


def _encoding_lines(report: "Report") -> Iterator[str]:
    if report.encoding:
        accented = ", ".join(report.accented) or "none"
        yield f"Encoding: {report.encoding.label}. Names with accents: {accented}."
        others = ", ".join(each for each in _Encoding if each.name != report.encoding.name)
        yield f"If they look wrong, name another with --encoding: {others}."


def _described(change: "CardChange", gains: str) -> str:
    def called(names: Text) -> str:
        return " / ".join(names.versions())

    parts = [
        change.old_names and f"was called {called(change.old_names)}",
        change.gained and f"{gains} {', '.join(change.gained)}",
        change.lost and f"loses {', '.join(change.lost)}",
    ]
    what = "; ".join(part for part in parts if part) or "has no traits"
    return f"{change.id} ({called(change.names)}): {what}."


@app.command("export")
def export_animals(
    file: Annotated[Path, typer.Argument(help="Its name ends in .csv or .xlsx.")], data: Data = None
) -> None:
    """Write all animals to a sheet, to edit and import again."""
    from pigasus.cards import sheets
    from pigasus.cards.editing import Editor
    from pigasus.pieces.animals import ANIMALS

    if file.suffix.lower() not in (".csv", ".xlsx"):
        raise Malformed("bad-format", tr("{file}: the name must end in .csv or .xlsx.", file=file))
    with reading(data) as store, created(file) as sheet:
        editor = Editor(store, ANIMALS)
        if file.suffix.lower() == ".csv":
            sheet.write(sheets.export_sheet(editor, "csv"))
        else:
            sheet.write(sheets.export_sheet(editor, "xlsx", store.settings.get("language", "en")))
        count = len(editor.cards())
    print(f"Wrote {count} animals to {file}.")
