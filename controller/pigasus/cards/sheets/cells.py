"""Cells and pages as a file holds them, and how to point a person at one of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pigasus.cards.naming import tidy
from pigasus.cards.sheets import vocabulary
from pigasus.words import Malformed, Text, joined, named, tr

# A spreadsheet runs what begins with = + - or @, and # begins a comment or an error. Opened with the other
# separator, a cell begins anew after every comma or semicolon.
_FORMULA = re.compile(r"""((?:^|[,;])[ "]*)('*[=+\-@#])""")
_DEFUSED = re.compile(r"""((?:^|[,;])[ "]*)'('*[=+\-@#])""")
# As Excel, LibreOffice, Numbers and Google Sheets write a failed formula.
_FAILED = vocabulary.pattern(vocabulary.FAILED)
_ERROR = re.compile(rf"#(N/[A-Z]|NV|[A-ZÀ-Þ][A-ZÀ-Þ/0_]+ ?[!?])|({_FAILED}) ?:\d{{3}}")


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell that is not blank. Rows and columns count from 1."""

    row: int
    column: int
    text: str
    height: int = 1
    width: int = 1
    """Height and width are above 1 where cells have been merged."""
    struck_out: bool = False
    uncalculated: bool = False
    """It is a formula, and the file does not hold its result."""

    @property
    def failed(self) -> bool:
        """Whether it is a formula that gave an error or no result."""
        return self.uncalculated or bool(_ERROR.fullmatch(self.text))


@dataclass(frozen=True, slots=True)
class Worksheet:
    """A worksheet, or all of a CSV file."""

    name: str | None
    cells: Sequence[Cell]
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class SheetAddress:
    """A page, a row, a column or a cell, as a message names it."""

    page: str | None
    """None where the file has only one."""
    row: int | None = None
    column: int | None = None
    heading: str = ""

    def text(self) -> Text:
        parts = []
        if self.page:
            parts.append(tr("sheet “{page}”", page=excerpt(self.page)))
        if self.row:
            parts.append(tr("row {row}", row=self.row))
        if self.column:
            from openpyxl.utils import get_column_letter

            letter = get_column_letter(self.column)
            parts.append(tr("column {letter}", letter=letter))
        return joined([joined(parts, ", "), f" ({excerpt(self.heading)})" if self.heading else ""], "")

    def error(self, cause: Text) -> Malformed:
        return refusal_at(self.text(), cause)

    def remark(self, words: Text) -> Text:
        return remark_at(self.text(), words)


def refusal_at(where: Text, cause: Text) -> Malformed:
    return bad_sheet(tr("In {where}: {cause}", where=where, cause=cause))


def remark_at(where: Text, words: Text) -> Text:
    remark = tr("{where}: {remark}", where=where, remark=words)
    return named({language: said[:1].upper() + said[1:] for language, said in remark.json().items()})


def bad_sheet(cause: Text) -> Malformed:
    return Malformed("bad-sheet", joined([cause, tr("Nothing was changed.")]))


def excerpt(text: str) -> str:
    """Short, and with nothing in it that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in tidy(text[:200]))
    return shown if len(shown) <= 30 else f"{shown[:29]}…"


def defused(text: str) -> str:
    """With an apostrophe before whatever would not be taken for plain text."""
    return _FORMULA.sub(r"\1'\2", text)


def as_typed(text: str) -> str:
    """Undoes `defused`."""
    return _DEFUSED.sub(r"\1\2", text)
