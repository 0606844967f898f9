"""Finds a table whose traits are not known beforehand, as an own topic's are not.

`layout.py` knows its headings by their words. Here the marks show where they are: the headings are the row
that stands over the most columns with marks, and a trait is a column of marks.
"""

import itertools
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

from pigasus.cards import emoji_pictures
from pigasus.cards.naming import LONGEST, name_key
from pigasus.cards.sheets import vocabulary
from pigasus.cards.sheets.answers import marks_of
from pigasus.cards.sheets.cells import Cell, Worksheet, as_typed
from pigasus.cards.sheets.headings import NAME, NAMES, PICTURE, Headings, same_heading
from pigasus.cards.sheets.layout import Block, Row, names_languages, rows_of, spread_merged_marks
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.cards.sheets.other_rows import opening_of, why_no_card
from pigasus.words import tr

_ROWS_THAT_MAY_BE_HEADINGS = 50
_NOTES = frozenset(map(name_key, vocabulary.in_any_language(vocabulary.NOTE_HEADINGS)))
_PICTURES = frozenset(map(name_key, vocabulary.in_any_language(vocabulary.PICTURE_HEADINGS)))


@dataclass(slots=True)
class TopicTable:
    """A page's one table, and the rows above it."""

    titles: Block
    block: Block
    traits: list[str] = field(default_factory=list)
    """From left to right, as `block.columns` has them. Equal headings give equal keys."""
    unmarked: set[str] = field(default_factory=set)
    """The `name_key` of each card that has no yes, and is not a section's heading or a footnote."""

    def heading_of(self, trait: str) -> Cell:
        return self.block.headings[self.block.columns[trait]]


def count_marks(texts: Iterable[str]) -> int:
    return sum(1 for text in texts if text and _is_mark(text))


def find_table(page: Worksheet, headings: Headings, known_traits: Container[str] = ()) -> TopicTable | None:
    """`headings` knows those of ids and names. `known_traits` has the `name_key` of the topic's so far."""
    rows = list(rows_of(page.cells))
    if (at := _heading_row(rows, headings)) is None:
        return None
    table = TopicTable(Block(page.name, False, rows=rows[:at]), Block(page.name, False, dict(rows[at].cells)))
    block, below = table.block, rows[at + 1 :]
    if at and (lent := _from_row_above(rows[at - 1], rows[at], headings)):
        block.headings |= lent
        table.titles.rows.pop()
    if names_languages(below[0].texts(), headings):
        block.headings |= below.pop(0).cells
    # A long table may repeat its headings.
    block.rows = [row for row in below if _texts(row) != _texts(rows[at])]
    _assign_labels(block, headings)
    if not block.columns:
        return None
    _assign_traits(table, known_traits)
    spread_merged_marks(block, {block.columns[trait] for trait in table.traits})
    table.unmarked = _unmarked_cards(block, table.traits)
    _check_one_table(table)
    return table if table.traits else None


def _texts(row: Row) -> dict[int, str]:
    return {column: cell.text for column, cell in row.cells.items()}


def _is_mark(text: str) -> bool:
    return mark_of(text) is not Mark.UNKNOWN


def _heading_row(rows: Sequence[Row], headings: Headings) -> int | None:
    """Its index. Of rows over equally many marks, it is the one that also heads the names, or the lowest."""
    marked = [{n for n, cell in list(row.cells.items())[1:] if _is_mark(cell.text)} for row in rows]
    last_mark = {column: index for index, columns in enumerate(marked) for column in columns}
    covered = [
        sum(
            last_mark.get(column, 0) > index and not _is_mark(cell.text) for column, cell in row.cells.items()
        )
        for index, row in enumerate(rows[:_ROWS_THAT_MAY_BE_HEADINGS])
    ]
    if not any(covered):
        return None
    first = covered.index(most := max(covered))
    before_marks = itertools.takewhile(lambda n: n == first or not marked[n], range(first, len(covered)))
    return max(
        (index for index in before_marks if covered[index] == most),
        key=lambda index: (headings.count(rows[index].texts()) > 0, len(rows[index].cells), index),
    )


def _from_row_above(above: Row, row: Row, headings: Headings) -> dict[int, Cell]:
    """Where groups such as "Body" stand over the traits, other headings may stand in their row."""
    return {
        column: cell
        for column, cell in above.cells.items()
        if column not in row.cells and (cell.row + cell.height > row.number or headings.meaning(cell.text))
    }


def _columns(rows: Iterable[Row]) -> dict[int, list[str]]:
    """The texts of each column that has any, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in row.cells.items():
            columns.setdefault(column, []).append(cell.text)
    return dict(sorted(columns.items()))


def _assign_labels(block: Block, headings: Headings) -> None:
    """Finds the columns of ids, names and pictures."""
    marked = [row for row in block.rows if any(map(_is_mark, row.texts()))]
    columns = _columns(marked)
    for column, cell in sorted(block.headings.items()):
        texts = columns.get(column, [])
        # Over marks, "French" is a trait of cheeses.
        if texts and all(map(_is_mark, texts)) and column > min(columns):
            continue
        if meaning := PICTURE if name_key(cell.text) in _PICTURES else headings.exact_meaning(cell.text):
            _assign(block, meaning, column)
    for column, texts in columns.items():
        drawn = (not text.isascii() and emoji_pictures.picture_of(text) for text in texts)
        if not block.reads(column) and all(drawn) and not any(map(_is_mark, texts)):
            block.columns.setdefault(PICTURE, column)
    if NAME not in block.columns and (first := _names_column(block, columns, len(marked))):
        block.columns = {each: column for each, column in block.columns.items() if column != first}
        block.columns[NAME] = first


def _names_column(block: Block, columns: dict[int, list[str]], cards: int) -> int | None:
    """The first, whatever its heading, unless it only numbers the rows or sorts named cards into groups."""
    free = [column for column in columns if not block.reads(column) and not _is_headed(block, column, _NOTES)]
    if named := [block.columns[each] for each in NAMES if each in block.columns]:
        texts = columns[free[0]] if free and free[0] < min(named) else []
        return free[0] if len(set(texts)) == cards and not all(map(_is_number, texts)) else None
    for column in free[:2]:
        texts = columns[column]
        if len(texts) > cards / 2 and not all(_is_number(text) or _is_mark(text) for text in texts):
            return column
    return next((first for first in list(columns)[:1] if not all(map(_is_mark, columns[first]))), None)


def _is_number(text: str) -> bool:
    return text.strip("#. ").isdigit()


def _is_headed(block: Block, column: int, keys: Container[str]) -> bool:
    return column in block.headings and name_key(as_typed(block.headings[column].text)) in keys


def _assign(block: Block, meaning: str, column: int) -> None:
    if meaning in block.columns:
        first, second = (block.place(block.headings[n].row, n) for n in (block.columns[meaning], column))
        raise same_heading(first, second)
    block.columns[meaning] = column


def _assign_traits(table: TopicTable, known_traits: Container[str]) -> None:
    block = table.block
    # Totals and legends have text under the traits too, and must not make them look like notes.
    others = {f"column {n}": n for n in block.headings if not block.reads(n)}
    every = Block(block.page, False, block.headings, block.columns | others, block.rows)
    unmarked = _unmarked_cards(every, list(others))
    cards = [row for row in block.rows if not why_no_card(every, row, marks_of(every, row, others), unmarked)]
    columns = _columns(cards)
    for column in sorted((columns.keys() | block.headings.keys()) - set(block.columns.values())):
        texts = columns.get(column, [])
        if column not in block.headings:
            if all(map(_is_mark, texts)) and any(map(_is_plain_yes, texts)):
                raise block.place(None, column).error(
                    tr("This column has marks, but no heading. Write the name of its trait above it.")
                )
        elif _is_headed(block, column, known_traits) or _holds_answers(block, column, texts):
            table.traits.append(f"trait {name_key(as_typed(block.headings[column].text))}")
            _assign(block, table.traits[-1], column)


def _is_plain_yes(text: str) -> bool:
    """A 1 may just as well be a number."""
    return mark_of(text) in AFFIRMING and not text[0].isdigit()


def _holds_answers(block: Block, column: int, texts: list[str]) -> bool:
    """A slip among marks must be refused, and not take its whole column out as if that held notes."""
    marks = list(filter(_is_mark, texts))
    if _is_headed(block, column, _NOTES):
        return marks == texts and any(map(_is_plain_yes, marks))
    if column < min(block.columns.values()):
        return any(map(_is_plain_yes, marks)) or len(marks) == len(texts) > 1
    if all(map(_is_number, texts)):
        return marks == texts
    return any(map(_is_plain_yes, marks)) or 2 * len(marks) >= len(texts)


def _unmarked_cards(block: Block, traits: Sequence[str]) -> set[str]:
    """With few traits, a card may well have none. Section headings and footnotes are set off in some way."""
    rows = block.rows
    marks = [set(marks_of(block, row, traits).values()) for row in rows]
    # Where every no is written out, a card's row is never empty.
    written_out = any(Mark.NO in used for used in marks) and not any(
        Mark.BLANK in used and used & AFFIRMING for used in marks
    )
    set_off = _after_gaps(rows)
    return {
        name_key(as_typed(cell.text))
        for row, used in zip(rows, marks, strict=True)
        if row.number not in set_off and not (written_out and used == {Mark.BLANK})
        for cell in map(row.cells.__getitem__, block.label_columns(row))
        if any(map(str.isalnum, cell.text)) and ": " not in f"{cell.text} " and len(cell.text) <= LONGEST
    }


def _after_gaps(rows: Sequence[Row]) -> set[int]:
    """The numbers of the rows below a blank one, unless most are."""
    numbers = {row.number for above, row in itertools.pairwise(rows) if row.number > above.number + 1}
    return numbers if len(numbers) <= len(rows) / 2 else set()


def _check_one_table(table: TopicTable) -> None:
    """Words over further marks would be skipped as a remark, and those marks read as the wrong traits."""
    block = table.block
    marks = [(row, marks_of(block, row, table.traits)) for row in block.rows]
    answered = [index for index, (_, found) in enumerate(marks) if AFFIRMING & set(found.values())]
    for row, found in marks[answered[0] : answered[-1]] if answered else ():
        words = [row.cells[block.columns[each]].text for each, mark in found.items() if mark is Mark.UNKNOWN]
        skipped = why_no_card(block, row, found, table.unmarked)
        if skipped and not all(map(_is_number, words)) and not row.texts()[0].startswith("#"):
            raise block.place(row.number).error(
                tr(
                    "“{row}” looks like the headings of a second table. Move that to a file of its own. "
                    "If it is a remark, put # before it.",
                    row=opening_of(row),
                )
            )
