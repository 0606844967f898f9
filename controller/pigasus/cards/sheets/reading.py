"""Reads a file's cards as their author meant them, or refuses it with the cell and the cause.

This runs in a child process and sees no store. The file's content says what kind it is, not its name.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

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
from pigasus.cards.sheets.headings import ID, NAME, NAME_IN, NAMES, PICTURE, Headings
from pigasus.cards.sheets.layout import Block, Row, blocks_of
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.cards.sheets.other_rows import is_unused, opening_of, why_no_card
from pigasus.cards.sheets.topic_layout import count_marks, find_table
from pigasus.cards.sheets.workbooks import ZIP_SIGNATURE, workbook_pages
from pigasus.cards.wording import Wording
from pigasus.words import Language, Malformed, Names, Text, number, tr

MOST_ROWS = 5000
"""Of cards and skipped rows together. It leaves room for all the cards that the table holds."""

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ANOTHER_TOPIC = "another-topic"
_MARKS_WORTH_A_HEADING = 10_000
"""Marks choose the separator only where no heading is known, as in the sheet of another topic."""


@dataclass(frozen=True, slots=True)
class CardEntry:
    """One card as a file gives it. It has an id or a name, or both."""

    where: Text
    """The cell that says which card it is."""
    id: str
    names: Names
    """In the languages in which the row has one."""
    name: str
    """From a column that states no language."""
    language: Language
    """Of the table's headings."""
    traits: frozenset[str]
    emoji: str = ""
    """What stands in the column of pictures."""
    emoji_where: Text | None = None
    picture: str | None = None
    photo: Path | None = None
    """A file with the name that the store will give it."""
    guess: str | None = None
    """An OpenMoji that goes by its name, for a card that is new."""
    in_deck: bool = True

    @property
    def label(self) -> str:
        return self.name or next(iter(self.names.values()), self.id)


@dataclass(slots=True)
class Contents:
    """All that was found in a file."""

    entries: list[CardEntry] = field(default_factory=list)
    skipped: list[Text] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    encoding: Encoding | None = None
    """Only where it was guessed or chosen."""


Found = TypeVar("Found", bound=Contents)


def read_sheet(
    data: bytes,
    traits: Mapping[str, Text],
    known: Collection[str],
    wording: Wording,
    encoding: Encoding | None,
) -> Contents:
    """For a topic with these traits. `known` has the `name_key` of every id and name of its cards."""
    headings = Headings(traits)

    def language(table: Block) -> Language:
        return headings.language(cell.text for cell in table.headings.values())

    def read(pages: list[Worksheet]) -> Contents:
        reader = Reader(list(traits), known, wording, Contents())
        try:
            layouts = [[] if page.hidden else blocks_of(page, headings) for page in pages]
            if not any(len(blocks) > 1 for blocks in layouts):
                raise _no_headings(traits)
        except Malformed:
            _refuse_another_topic(pages, headings)
            raise
        for page, blocks in zip(pages, layouts, strict=True):
            reader.read_page(page, blocks, language)
        return reader.contents

    return read_file(
        data,
        encoding,
        lambda texts: _MARKS_WORTH_A_HEADING * headings.count(texts) + count_marks(texts),
        read,
    )


def _no_headings(traits: Iterable[str]) -> Malformed:
    expected = ", ".join([ID, *NAME_IN.values(), *list(traits)[:2]])
    return bad_sheet(
        tr(
            "No row has the column headings ({expected} …). "
            "Put them in row 1, or start from an exported sheet.",
            expected=expected,
        )
    )


def _refuse_another_topic(pages: list[Worksheet], headings: Headings) -> None:
    """A sheet that has mostly other traits is no slip, and adding the missing columns is not the remedy."""
    found: list[str] = []
    with suppress(Malformed):
        if table := next(filter(None, (find_table(page, Headings({})) for page in pages)), None):
            found = [table.heading_of(trait).text for trait in table.traits]
    other = [text for text in found if headings.meaning(text) not in headings.traits]
    if other and 2 * len(other) >= len(found):
        refusal = bad_sheet(
            tr(
                "This sheet has other traits, such as “{trait}”, so it is a topic of its own. "
                "Import it as a new topic: on the tablet, or with “pigasus topics import”.",
                trait=excerpt(other[0]),
            )
        )
        raise Malformed(_ANOTHER_TOPIC, refusal.text)


def read_file(
    data: bytes,
    encoding: Encoding | None,
    count_understood: Callable[[Iterable[str]], int],
    read: Callable[[list[Worksheet]], Found],
) -> Found:
    """Hands the file's pages to `read`. `count_understood` shows which separator a CSV file has."""
    text, taken, pages = None, None, None
    if data.startswith(ZIP_SIGNATURE):
        pages = workbook_pages(data)
    elif not data.startswith(_OLD_OFFICE_SIGNATURE):
        text, taken = decoded(data, encoding)
    try:
        if text is not None:
            pages = [csv_page(text, count_understood)]
        if pages is None:
            raise bad_sheet(
                tr(
                    "This is not a CSV, xlsx or ods file, or it has a password. "
                    "Save or export it as one of these."
                )
            )
        contents = read(pages)
        contents.encoding = taken
        return contents
    except Malformed as error:
        if taken is None or error.code == _ANOTHER_TOPIC:
            raise
        raise Malformed(
            "bad-sheet-or-encoding",
            tr(
                "{cause} The file was read as {encoding}. If that garbles letters, choose another encoding.",
                cause=error.text,
                encoding=taken.label,
            ),
        ) from None


class Reader:
    """Collects the contents of a file, page by page. `traits` are keys of the tables' `columns`."""

    def __init__(
        self, traits: Sequence[str], known: Collection[str], wording: Wording, contents: Contents
    ) -> None:
        self._traits, self._known, self._wording = traits, known, wording
        self.contents = contents

    def read_page(
        self, page: Worksheet, blocks: Sequence[Block], language: Callable[[Block], Language]
    ) -> None:
        """The first of the blocks holds the titles, and the others are tables."""
        if page.hidden or len(blocks) < 2:
            reason = tr("It is hidden.") if page.hidden else self._wording.page_without_headings
            self.skip(SheetAddress(page.name), reason)
            return
        titles, *tables = blocks
        for row in titles.rows:
            marks = marks_of(tables[0], row, self._traits).values()
            if Mark.UNKNOWN not in marks and AFFIRMING & set(marks) and tables[0].label_columns(row):
                raise titles.place(row.number).error(self._wording.before_headings)
            self.skip(
                titles.place(row.number), tr("“{row}” stands before the headings.", row=opening_of(row))
            )
        for table in tables:
            self._read_table(table, language(table))

    def _read_table(self, table: Block, language: Language) -> None:
        rows = [(row, marks_of(table, row, self._traits)) for row in table.rows if not is_unused(table, row)]
        cards = []
        for row, marks in rows:
            if reason := why_no_card(table, row, marks, self._known):
                self.skip(table.place(row.number), reason)
            else:
                check_marks(table, row, marks)
                cards.append((row, marks))
        check_some_yes(table, rows, self._wording.no_yes)
        yes = AFFIRMING
        if crosses_mean_no(table, cards):
            yes -= {Mark.CROSS}
            self.contents.notes.append(
                table.place(cards[0][0].number).remark(
                    tr("From here on, every cell has a cross or another sign, so a cross was read as no.")
                )
            )
        for row, marks in cards:
            answers = frozenset(trait for trait, mark in marks.items() if mark in yes)
            self.contents.entries.append(_entry(table, row, language, answers, self._wording))
            self._check_size()
        self._skip_other_columns(table, [row for row, _ in cards])

    def _skip_other_columns(self, table: Block, cards: list[Row]) -> None:
        """A column of notes or of numbers does no harm. One of crosses would be a lost answer."""
        others: dict[int, dict[int, str]] = {column: {} for column in table.headings}
        for row in cards:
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
            self.skip(table.place(None, column), tr("It is not a name or a trait."))

    def skip(self, place: SheetAddress, reason: Text) -> None:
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


def _entry(table: Block, row: Row, language: Language, traits: frozenset[str], wording: Wording) -> CardEntry:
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
        raise table.place(row.number, column).error(wording.answers_without_name)
    where = table.place(row.number, table.columns[filled[0]]).text()
    names = {code: values[meaning] for code, meaning in NAME_IN.items() if values[meaning]}
    entry = CardEntry(where, values[ID], names, values[NAME], language, traits)
    if emoji := row.cells.get(table.columns.get(PICTURE, 0)):
        return replace(entry, emoji=emoji.text, emoji_where=table.place(row.number, emoji.column).text())
    return entry
