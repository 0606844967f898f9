"""`pigasus topics`: list, import, export and delete topics."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.cli.data import Data, created, opened, reading, writing
from pigasus.cli.importing import ChosenEncoding, Preview, imported, report_lines
from pigasus.words import Malformed, Refused, Text, verbatim

if TYPE_CHECKING:
    from pigasus.cards.sheets import Encoding
    from pigasus.cards.topic_import import TopicReport
    from pigasus.pieces import Deck
    from pigasus.store import Store

app = typer.Typer(help="List the topics, make one from a sheet, or pass one on.", no_args_is_help=True)


@app.command("list")
def list_topics(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array, with the cards.")] = False,
    data: Data = None,
) -> None:
    """Show every topic with its traits."""
    from pigasus.cards.topic_listing import topic_entries

    with reading(data) as store:
        topics = topic_entries(store)
    if as_json:
        print(json.dumps([asdict(topic) for topic in topics], default=Text.json))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in ("id", "names", "origin", "cards", "traits"):
        table.add_column(heading, overflow="fold", no_wrap=heading in ("id", "origin"))
    for topic in topics:
        names, origin = "\n".join(topic.names.versions()), "own" if topic.own else "built-in"
        table.add_row(topic.id, names, origin, str(len(topic.cards)), " ".join(topic.traits))
    Console(markup=False, emoji=False, highlight=False).print(table)


@app.command("import")
def import_topic(
    file: Annotated[Path, typer.Argument(help="A CSV, xlsx or ods file, or a pack from another table.")],
    name: Annotated[
        str | None, typer.Option(help="The topic's name. Default: the file's, or the pack's.")
    ] = None,
    preview: Preview = False,
    encoding: ChosenEncoding = None,
    data: Data = None,
) -> None:
    """Make a topic from a sheet or a pack, or update the one of that name."""
    from pigasus.cards import topic_import

    with opened(file) as source:
        content = source.read(topic_import.MOST_BYTES + 1)

    def work(store: "Store", only: bool, chosen: "Encoding | None") -> "TopicReport":
        try:
            return topic_import.import_topic(
                store, content, file.name, name=name, preview=only, encoding=chosen
            )
        except Refused as error:
            if error.code not in ("name-taken", "no-name", "bad-name", "animals-sheet"):
                raise
            raise Malformed(error.code, verbatim(f"{error.text.en} The flag for a name is --name.")) from None

    report = imported(file, data, preview, encoding, work)
    print("\n".join([*_topic_lines(report), *report_lines(report, preview)]))


def _topic_lines(report: "TopicReport") -> Iterator[str]:
    yield f"{'New topic' if report.is_new else 'Topic'} {report.id} ({' / '.join(report.names.versions())})."
    names = {trait.id: trait.names.en for trait in (*report.traits, *report.dropped_traits)}
    dropped = [trait.id for trait in report.dropped_traits]
    for verb, ids in (
        ("Added", report.added_traits),
        ("Changed", report.changed_traits),
        ("Dropped", dropped),
    ):
        yield from (f"{verb} the trait {id} ({names[id]})." for id in ids)


@app.command("export")
def export_topic(
    topic: Annotated[str, typer.Argument(help="Its id or name.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A sheet if it ends in .csv or .xlsx, else a pack. Default: TOPIC.pigasus-topic."
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Write a topic with its pictures to one file for another table, or to a sheet to edit."""
    from pigasus.cards import packs, sheets
    from pigasus.cards.editing import Editor
    from pigasus.cards.topics import is_own

    with reading(data) as store:
        deck, file = _topic_and_file(store, topic, file)
        if file.is_dir():
            file /= deck.id + packs.SUFFIX
        editor, suffix = Editor(store, deck), file.suffix.lower()
        if suffix in (".ods", ".xls", ".numbers", ".tsv", ".json"):
            advice = f"end the name in .csv or .xlsx for a sheet, or in {packs.SUFFIX} for a pack"
            raise Malformed(
                "bad-format", verbatim(f"{file}: Pigasus writes no {suffix} files. Please {advice}.")
            )
        if suffix in (".csv", ".xlsx"):
            language = store.settings.get("language", "en") if suffix == ".xlsx" or is_own(deck) else "en"
            content = sheets.export_sheet(editor, "csv" if suffix == ".csv" else "xlsx", language)
            what = f"the {len(editor.cards())} cards of {deck.id}, without photos,"
        else:
            content = packs.export_pack(editor)
            what = f"the topic {deck.id}" if is_own(deck) else f"your own and changed cards of {deck.id}"
    with created(file) as out:
        out.write(content)
    print(f"Wrote {what} to {file}.")


def _topic_and_file(store: "Store", first: str, second: Path | None) -> tuple["Deck", Path]:
    """The two may be swapped. A file alone is for the topic of its name, or for the family's only one."""
    from pigasus.cards.topics import is_own, topic, topics

    if deck := _called(store, first):
        return deck, second or Path()
    if second is not None:
        return _called(store, str(second)) or topic(store, first), Path(first)
    own = [each for each in topics(store) if is_own(each)]
    if Path(first).suffix and (
        deck := _called(store, Path(first).stem) or (own[0] if len(own) == 1 else None)
    ):
        return deck, Path(first)
    return topic(store, first), Path()


def _called(store: "Store", word: str) -> "Deck | None":
    """By id, or else by its name in any language."""
    from pigasus.cards.naming import name_key, tidy
    from pigasus.cards.topics import topics

    decks = {name_key(name): deck for deck in topics(store) for name in deck.names.versions()}
    return (decks | {deck.id: deck for deck in decks.values()}).get(name_key(tidy(word)))


@app.command("delete")
def delete_topic(
    topic: Annotated[str, typer.Argument(help="The id or name of one of your own.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask, even at a terminal.")] = False,
    data: Data = None,
) -> None:
    """Delete a topic with its cards, photos and tags. Past games stay."""
    from pigasus.cards import topic_editing

    with reading(data) as store:
        deck = _called(store, topic)
        id = topic_editing.own_topic(store, deck.id if deck else topic).id
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete the topic {id}, with its cards, photos and tags?", abort=True)
    with writing(data) as store:
        topic_editing.delete_topic(store, id)
    print(f"Deleted the topic {id}.")
