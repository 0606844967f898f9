"""Reads a file's animals as their author meant them, or refuses it with the cell and the cause.

This runs in a child process and sees no store. The file's content says what kind it is, not its name.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from pigasus.cards.naming import checked_id, checked_name
from pigasus.cards.sheets.answers import (
    check_marks,
    check_some_yes,
    crosses_mean_no,
    failed_formula,
    marks_of,
)
from pigasus.cards.sheets.cells import SheetAddress, Worksheet, as_typed, bad_sheet
from pigasus.cards.sheets.csv_files import Encoding, csv_page, decoded
from pigasus.cards.sheets.headings import ID, NAME, NAME_IN, NAMES, Headings
from pigasus.cards.sheets.layout import Block, Row, blocks_of
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.cards.sheets.other_rows import is_unused, opening_of, why_no_animal
from pigasus.cards.sheets.workbooks import ZIP_SIGNATURE, workbook_pages
from pigasus.words import Language, Malformed, Names, Text, number, tr

MOST_ROWS = 5000
"""Of animals and skipped rows together. It leaves room for all the animals that the table holds."""

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class AnimalRow:
    """One animal's row. It has an id or a name, or both."""

    where: Text
    """The cell that says which animal it is."""
    id: str
    names: Names
    """In the languages in which the row has one."""
    name: str
    """From a column that states no language."""
    language: Language
    """Of the table's headings."""
    traits: frozenset[str]


@dataclass(slots=True)
class Contents:
    """All that was found in a file."""

    entries: list[AnimalRow] = field(default_factory=list)
    skipped: list[Text] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    encoding: Encoding | None = None
    """Only where it was guessed or chosen."""


def read_sheet(
    data: bytes, traits: Mapping[str, Text], known: Collection[str], encoding: Encoding | None
) -> Contents:
    """`known` has the `name_key` of every id and name of the animals that the table holds."""
    reader = _Reader(Headings(traits), known)
    if data.startswith(ZIP_SIGNATURE):
        return reader.read(workbook_pages(data))
    text, taken = (None, None) if data.startswith(_OLD_OFFICE_SIGNATURE) else decoded(data, encoding)
    reader.contents.encoding = taken
    try:
        return reader.read(None if text is None else [csv_page(text, reader.headings.count)])
    except Malformed as error:
        if taken is None:
            raise
        raise Malformed(
            "bad-sheet-or-encoding",
            tr(
                "{cause} The file was read as {encoding}. If that garbles letters, choose another encoding.",
                cause=error.text,
                encoding=taken.label,
            ),
        ) from None


class _Reader:
    """Collects the contents of a file, page by page."""

    def __init__(self, headings: Headings, known: Collection[str]) -> None:
        self.headings, self._known = headings, known
        self.contents = Contents()

    def read(self, pages: list[Worksheet] | None) -> Contents:
        if pages is None:
            raise bad_sheet(
                tr(
                    "This is not a CSV, xlsx or ods file, or it has a password. "
                    "Save or export it as one of these."
                )
            )
        if not [page for page in pages if self._read_page(page)]:
            expected = ", ".join([ID, *NAME_IN.values(), *list(self.headings.traits)[:2]])
            raise bad_sheet(
                tr(
                    "No row has the column headings ({expected} …). "
                    "Put them in row 1, or start from an exported sheet.",
                    expected=expected,
                )
            )
        return self.contents

    def _read_page(self, page: Worksheet) -> bool:
        """Whether it has a table."""
        if page.hidden:
            self._skip(SheetAddress(page.name), tr("It is hidden."))
            return False
        titles, *tables = blocks_of(page, self.headings)
        if not tables:
            self._skip(
                SheetAddress(page.name),
                tr("It has no headings. If it lists animals, copy the headings to its top."),
            )
            return False
        for row in titles.rows:
            marks = marks_of(tables[0], row, self.headings.traits).values()
            if Mark.UNKNOWN not in marks and AFFIRMING & set(marks) and tables[0].label_columns(row):
                raise titles.place(row.number).error(
                    tr("This animal stands before the headings. Move the headings to the top.")
                )
            self._skip(
                titles.place(row.number), tr("“{row}” stands before the headings.", row=opening_of(row))
            )
        for table in tables:
            self._read_table(table)
        return True

    def _read_table(self, table: Block) -> None:
        traits = self.headings.traits
        rows = [(row, marks_of(table, row, traits)) for row in table.rows if not is_unused(table, row)]
        animals = []
        for row, marks in rows:
            if reason := why_no_animal(table, row, marks, self._known):
                self._skip(table.place(row.number), reason)
            else:
                check_marks(table, row, marks)
                animals.append((row, marks))
        check_some_yes(table, rows)
        yes = AFFIRMING
        if crosses_mean_no(table, animals):
            yes -= {Mark.CROSS}
            self.contents.notes.append(
                table.place(animals[0][0].number).remark(
                    tr("From here on, every cell has a cross or another sign, so a cross was read as no.")
                )
            )
        language = self.headings.language(cell.text for cell in table.headings.values())
        for row, marks in animals:
            answers = frozenset(trait for trait, mark in marks.items() if mark in yes)
            self.contents.entries.append(_entry(table, row, language, answers))
            self._check_size()
        self._skip_other_columns(table, [row for row, _ in animals])

    def _skip_other_columns(self, table: Block, animals: list[Row]) -> None:
        """A column of notes or of numbers does no harm. One of crosses would be a lost answer."""
        others: dict[int, dict[int, str]] = {column: {} for column in table.headings}
        for row in animals:
            for column, cell in row.cells.items():
                others.setdefault(column, {})[row.number] = cell.text
        for column in sorted(others.keys() - table.columns.values()):
            texts = others[column]
            crossed = [
                row for row, text in texts.items() if mark_of(text) in AFFIRMING and not text[0].isdigit()
            ]
            if crossed and Mark.UNKNOWN not in map(mark_of, texts.values()):
                raise table.place(crossed[0], column).error(
                    tr("This mark belongs to none of the game's traits. Delete it, or move it.")
                )
            self._skip(table.place(None, column), tr("It is not a name or a trait."))

    def _skip(self, place: SheetAddress, reason: Text) -> None:
        self.contents.skipped.append(place.remark(reason))
        self._check_size()

    def _check_size(self) -> None:
        if len(self.contents.entries) + len(self.contents.skipped) > MOST_ROWS:
            raise bad_sheet(
                tr(
                    "A sheet can have {most_rows} rows at most. Split it into several files.",
                    most_rows=number(MOST_ROWS),
                )
            )


def _entry(table: Block, row: Row, language: Language, traits: frozenset[str]) -> AnimalRow:
    def checked(meaning: str, check: Callable[[str], str]) -> str:
        column = table.columns.get(meaning)
        if column is None or column not in row.cells:
            return ""
        if row.cells[column].failed:
            raise failed_formula(table, row, column)
        try:
            return check(as_typed(row.cells[column].text))
        except Malformed as error:
            raise table.place(row.number, column).error(error.text) from None

    values = {ID: checked(ID, checked_id)} | {meaning: checked(meaning, checked_name) for meaning in NAMES}
    filled = [meaning for meaning, value in values.items() if value]
    if not filled:
        column = next(table.columns[each] for each in (*NAMES, ID) if each in table.columns)
        raise table.place(row.number, column).error(
            tr("These answers have no animal's name. One language is enough.")
        )
    where = table.place(row.number, table.columns[filled[0]]).text()
    names = {code: values[meaning] for code, meaning in NAME_IN.items() if values[meaning]}
    return AnimalRow(where, values[ID], names, values[NAME], language, traits)
