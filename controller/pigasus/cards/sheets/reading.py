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
from pigasus.cards.sheets.cells import SheetAddress, Worksheet, as_typed, bad_sheet, excerpt
from pigasus.cards.sheets.csv_files import Encoding, csv_page, decoded
from pigasus.cards.sheets.headings import ID, NAME, NAME_DE, NAME_EN, NAMES, Headings
from pigasus.cards.sheets.layout import Block, Row, blocks_of
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.cards.sheets.other_rows import is_unused, why_no_animal
from pigasus.cards.sheets.workbooks import ZIP_SIGNATURE, workbook_pages
from pigasus.words import Language, Malformed, Text

MOST_ROWS = 5000
"""Of animals and skipped rows together. It leaves room for all the animals that the table holds."""

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class AnimalRow:
    """One animal's row. It has an id or a name, or both."""

    where: Text
    """The cell that says which animal it is."""
    id: str
    names: Text
    """Empty where the row has none."""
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
            f"{error.text.en} The file was read as {taken.label}. "
            "If that garbles letters, choose another encoding.",
            f"{error.text.de} Die Datei wurde als {taken.label} gelesen. "
            "Wenn das Buchstaben verstümmelt, wähle eine andere Kodierung.",
        ) from None


class _Reader:
    """Collects the contents of a file, page by page."""

    def __init__(self, headings: Headings, known: Collection[str]) -> None:
        self.headings, self._known = headings, known
        self.contents = Contents()

    def read(self, pages: list[Worksheet] | None) -> Contents:
        if pages is None:
            raise bad_sheet(
                "This is not a CSV, xlsx or ods file, or it has a password. "
                "Save or export it as one of these.",
                "Das ist keine CSV-, xlsx- oder ods-Datei, oder sie hat ein Passwort. "
                "Speichere oder exportiere sie in einem dieser Formate.",
            )
        if not [page for page in pages if self._read_page(page)]:
            expected = ", ".join([ID, NAME_EN, NAME_DE, *list(self.headings.traits)[:2]])
            raise bad_sheet(
                f"No row has the column headings ({expected} …). Put them in row 1, "
                "or start from an exported sheet.",
                f"Keine Zeile enthält die Spaltenüberschriften ({expected} …). Schreibe sie in Zeile 1, "
                "oder beginne mit einer exportierten Tabelle.",
            )
        return self.contents

    def _read_page(self, page: Worksheet) -> bool:
        """Whether it has a table."""
        if page.hidden:
            self._skip(SheetAddress(page.name), "It is hidden.", "Es ist ausgeblendet.")
            return False
        titles, *tables = blocks_of(page, self.headings)
        if not tables:
            self._skip(
                SheetAddress(page.name),
                "It has no headings. If it lists animals, copy the headings to its top.",
                "Es hat keine Überschriften. Wenn dort Tiere stehen, kopiere die Überschriften darüber.",
            )
            return False
        for row in titles.rows:
            marks = marks_of(tables[0], row, self.headings.traits).values()
            if Mark.UNKNOWN not in marks and AFFIRMING & set(marks) and tables[0].label_columns(row):
                raise titles.place(row.number).error(
                    "This animal stands before the headings. Move the headings to the top.",
                    "Dieses Tier steht vor den Überschriften. Verschiebe die Überschriften an den Anfang.",
                )
            self._skip_row(titles, row, Text("stands before the headings", "steht vor den Überschriften"))
        for table in tables:
            self._read_table(table)
        return True

    def _read_table(self, table: Block) -> None:
        traits = self.headings.traits
        rows = [(row, marks_of(table, row, traits)) for row in table.rows if not is_unused(table, row)]
        animals = []
        for row, marks in rows:
            if reason := why_no_animal(table, row, marks, self._known):
                self._skip_row(table, row, reason)
            else:
                check_marks(table, row, marks)
                animals.append((row, marks))
        check_some_yes(table, rows)
        yes = AFFIRMING
        if crosses_mean_no(table, animals):
            yes -= {Mark.CROSS}
            self.contents.notes.append(
                table.place(animals[0][0].number).remark(
                    "From here on, every cell has a cross or another sign, so a cross was read as no.",
                    "Ab hier steht überall ein Kreuz oder ein anderes Zeichen, also gilt ein Kreuz als Nein.",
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
                    "This mark belongs to none of the game's traits. Delete it, or move it.",
                    "Dieses Kreuz gehört zu keinem Merkmal des Spiels. Lösche oder verschiebe es.",
                )
            self._skip(
                table.place(None, column),
                "It is not a name or a trait.",
                "Das ist kein Name oder Merkmal.",
            )

    def _skip_row(self, block: Block, row: Row, reason: Text) -> None:
        words = [text for text in row.texts() if mark_of(text) is Mark.UNKNOWN] or row.texts()
        text = excerpt(" ".join(words[:3]))
        self._skip(block.place(row.number), f"“{text}” {reason.en}.", f"„{text}“ {reason.de}.")

    def _skip(self, place: SheetAddress, en: str, de: str) -> None:
        self.contents.skipped.append(place.remark(en, de))
        self._check_size()

    def _check_size(self) -> None:
        if len(self.contents.entries) + len(self.contents.skipped) > MOST_ROWS:
            raise bad_sheet(
                f"A sheet can have {MOST_ROWS:,} rows at most. Split it into several files.",
                f"Eine Tabelle darf höchstens {MOST_ROWS} Zeilen haben. Teile sie in mehrere Dateien.",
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
            raise table.place(row.number, column).error(error.text.en, error.text.de) from None

    values = {ID: checked(ID, checked_id)} | {meaning: checked(meaning, checked_name) for meaning in NAMES}
    filled = [meaning for meaning, value in values.items() if value]
    if not filled:
        column = next(table.columns[each] for each in (*NAMES, ID) if each in table.columns)
        raise table.place(row.number, column).error(
            "These answers have no animal's name. One language is enough.",
            "Zu diesen Antworten fehlt der Name des Tiers. Eine Sprache genügt.",
        )
    where = table.place(row.number, table.columns[filled[0]]).text()
    return AnimalRow(
        where, values[ID], Text(values[NAME_EN], values[NAME_DE]), values[NAME], language, traits
    )
