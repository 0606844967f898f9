"""`pigasus animals`: list, import and export the animals."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pigasus.cli.data import Data, created, opened, reading
from pigasus.cli.importing import ChosenEncoding, Preview, imported, report_lines
from pigasus.words import Malformed, Text, tr

app = typer.Typer(help="List the animals, or exchange them with a spreadsheet.", no_args_is_help=True)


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
    preview: Preview = False,
    encoding: ChosenEncoding = None,
    data: Data = None,
) -> None:
    """Add and correct animals from a sheet. Animals that it does not name stay as they are."""
    from pigasus.cards import sheets
    from pigasus.cards.editing import Editor
    from pigasus.pieces.animals import ANIMALS

    with opened(file) as sheet:
        content = sheet.read(sheets.MOST_BYTES + 1)
    report = imported(
        file,
        data,
        preview,
        encoding,
        lambda store, only, chosen: sheets.import_sheet(
            Editor(store, ANIMALS), content, preview=only, encoding=chosen
        ),
    )
    print("\n".join(report_lines(report, preview)))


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
