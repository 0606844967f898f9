"""What `animals` and `topics` share: an import with a check of its encoding, and its report."""

import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from pigasus.cli.data import reading, writing
from pigasus.words import Malformed, Text, verbatim

if TYPE_CHECKING:
    from pigasus.cards.sheets import CardChange, Encoding, Report
    from pigasus.store import Store

AnyReport = TypeVar("AnyReport", bound="Report")


class _Encoding(StrEnum):
    WINDOWS = "windows"
    MACINTOSH = "macintosh"
    MS_DOS = "ms-dos"
    UTF_8 = "utf-8"


Preview = Annotated[bool, typer.Option("--preview", help="Say what would change, and change nothing.")]
ChosenEncoding = Annotated[
    _Encoding | None, typer.Option(case_sensitive=False, help="Of a CSV file. Default: it is detected.")
]


def imported(
    file: Path,
    data: Path | None,
    preview: bool,
    encoding: _Encoding | None,
    work: Callable[["Store", bool, "Encoding | None"], AnyReport],
) -> AnyReport:
    """`work` imports the file's content. It is told whether that is only a preview, and the encoding."""
    from pigasus.cards import sheets

    chosen = sheets.Encoding[encoding.name] if encoding else None

    def run(only_preview: bool) -> AnyReport:
        with (reading if only_preview else writing)(data) as store:
            try:
                return work(store, only_preview, chosen)
            except Malformed as error:
                flag = f" The flag is --encoding {'|'.join(_Encoding)}." * (
                    error.code == "bad-sheet-or-encoding"
                )
                raise Malformed(error.code, verbatim(f"{file}: {error.text.en}{flag}")) from None

    # A guessed encoding can garble names, so a person who is there to ask sees them before they are stored.
    if sys.stdin.isatty() and not (preview or chosen) and (guess := run(True)).accented:
        print("\n".join(_encoding_lines(guess)))
        typer.confirm("Import them like this?", abort=True)
    return run(preview)


def report_lines(report: "Report", preview: bool) -> Iterator[str]:
    yield f"{len(report.added)} added, {len(report.changed)} changed, {report.unchanged} unchanged."
    yield from (f"Added {_described(change, 'has')}" for change in report.added)
    yield from (f"Changed {_described(change, 'gains')}" for change in report.changed)
    yield from (f"Skipped: {sentence.en}" for sentence in report.skipped)
    yield from (f"Note: {sentence.en}" for sentence in report.notes)
    yield from _encoding_lines(report)
    if preview:
        yield "This was a preview. Nothing was changed."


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
        change.picture and f"gets the picture {Path(change.picture).stem}",
        change.new_photo and "gets a photo",
    ]
    what = "; ".join(part for part in parts if part) or "has no traits"
    return f"{change.id} ({called(change.names)}): {what}."
