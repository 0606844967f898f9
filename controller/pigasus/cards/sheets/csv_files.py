"""Reads a CSV file, in any of the encodings and with any of the separators that spreadsheets use."""

import csv
import io
import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum

from pigasus import saved_text
from pigasus.cards.naming import tidy
from pigasus.cards.sheets.cells import Cell, SheetAddress, Worksheet
from pigasus.words import Malformed, number, tr

MOST_COLUMNS = 16_384
"""As many as a spreadsheet has."""

_LAST_LINE = "\0"
_ROWS_THAT_SHOW_THE_SEPARATOR = 100


class Encoding(StrEnum):
    """What a person can choose from. The first three are Excel's Windows, Macintosh and MS-DOS formats."""

    WINDOWS = "cp1252"
    MACINTOSH = "mac-roman"
    MS_DOS = "cp850"
    UTF_8 = "utf-8"

    @property
    def label(self) -> str:
        return {"cp1252": "Windows", "mac-roman": "Macintosh", "cp850": "MS-DOS", "utf-8": "UTF-8"}[self]


def decoded(data: bytes, chosen: Encoding | None) -> tuple[str | None, Encoding | None]:
    """The text, or None for a file that is not text; and the encoding, unless it is certain."""
    name = chosen or saved_text.encoding_of(data, {*saved_text.UNICODE, *Encoding})
    if name is None or _LAST_LINE in (text := data.decode(name, "replace")):
        return None, None
    return text, chosen or (None if name in saved_text.UNICODE or data.isascii() else Encoding(name))


def csv_page(text: str, count_understood: Callable[[Iterable[str]], int]) -> Worksheet:
    """The separator is the one with which the most cells are understood, as headings or as marks."""

    def understood(separator: str) -> float:
        top: list[str] = []
        with suppress(Malformed):
            for _, texts in itertools.islice(_rows(text, separator), _ROWS_THAT_SHOW_THE_SEPARATOR):
                top += texts
        # A space also cuts a heading into words that mean something, as in "Nom anglais".
        return count_understood(top) / (2 if separator == " " else 1)

    cells = [
        Cell(row, column, shown)
        for row, texts in _rows(text, max(",;\t|: ", key=understood))
        for column, written in enumerate(texts, 1)
        if written and (shown := tidy(written))
    ]
    return Worksheet(None, cells)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # The csv module lets an unclosed quote swallow the rest of the file. Then this last line goes with it.
    lines = itertools.chain(io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline=None), [_LAST_LINE])
    row = 0
    try:
        for row, texts in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "), 1
        ):
            if len(texts) > MOST_COLUMNS:
                raise SheetAddress(None, row).error(
                    tr(
                        "The row has more than {most_columns} columns. Save the sheet again.",
                        most_columns=number(MOST_COLUMNS),
                    )
                )
            if texts and texts[-1].endswith(_LAST_LINE):
                if texts != [_LAST_LINE]:
                    raise _open_quote(SheetAddress(None, row, len(texts)))
            elif any(texts):
                yield row, texts
    except csv.Error:
        raise _open_quote(SheetAddress(None, row + 1)) from None


def _open_quote(place: SheetAddress) -> Malformed:
    return place.error(tr("A quotation mark is never closed, or the cell is far too long. Correct it."))
