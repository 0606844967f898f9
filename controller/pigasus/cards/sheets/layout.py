"""Finds the tables on a page: their headings, and the rows under them.

A page with the cards side by side is turned first, so that everything after this deals with rows.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pigasus.cards.sheets.cells import Cell, SheetAddress, Worksheet
from pigasus.cards.sheets.headings import ID, NAME, NAMES, Headings
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of


@dataclass(slots=True)
class Row:
    """A row that is not blank, with its cells by column."""

    number: int
    cells: dict[int, Cell]

    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    def has_marks(self) -> bool:
        """Digits do not count, since a title or a row of column numbers has them too."""
        return any(mark_of(text) in AFFIRMING and not text[0].isdigit() for text in self.texts())


@dataclass(slots=True)
class Block:
    """Rows under one set of headings. The rows above a page's first headings are a block with none."""

    page: str | None
    turned: bool
    headings: dict[int, Cell] = field(default_factory=dict)
    columns: dict[str, int] = field(default_factory=dict)
    """The column of each trait, of the id and of the names."""
    rows: list[Row] = field(default_factory=list)

    def reads(self, column: int) -> bool:
        return column in self.columns.values()

    def label_columns(self, row: Row) -> list[int]:
        """The columns in which the row has an id or a name."""
        columns = (self.columns.get(meaning) for meaning in (ID, *NAMES))
        return sorted(column for column in columns if column in row.cells)

    def place(self, row: int | None, column: int | None = None) -> SheetAddress:
        """As the person sees it, also on a page that was turned."""
        heading = self.headings[column].text if column in self.headings else ""
        return SheetAddress(self.page, *((column, row) if self.turned else (row, column)), heading)


def blocks_of(page: Worksheet, headings: Headings) -> list[Block]:
    """The first block holds the titles. It is the only one on a page without headings."""
    blocks = _split(page.name, page.cells, headings, turned=False)
    if len(blocks) == 1:
        cells = (
            replace(cell, row=cell.column, column=cell.row, height=cell.width, width=cell.height)
            for cell in page.cells
        )
        turned = _split(page.name, cells, headings, turned=True)
        # A page that only explains the traits lists them downwards too, but has no marks.
        if any(
            mark_of(text) in AFFIRMING for block in turned[1:] for row in block.rows for text in row.texts()
        ):
            blocks = turned
    for block in blocks[1:]:
        _assign_columns(block, headings)
        spread_merged_marks(block, {block.columns[trait] for trait in headings.traits})
    return blocks


def rows_of(cells: Iterable[Cell]) -> Iterator[Row]:
    ordered = sorted(cells, key=lambda cell: (cell.row, cell.column))
    for number, group in itertools.groupby(ordered, lambda cell: cell.row):
        yield Row(number, {cell.column: cell for cell in group})


def _split(page: str | None, cells: Iterable[Cell], headings: Headings, *, turned: bool) -> list[Block]:
    blocks = [Block(page, turned)]
    for row in rows_of(cells):
        block, texts = blocks[-1], row.texts()
        just_below = bool(block.headings) and not block.rows
        if just_below and (headings.are_in(texts) or names_languages(texts, headings)):
            # The headings take several rows. The lowest one that means something counts.
            for column, cell in row.cells.items():
                if headings.meaning(cell.text) or column not in block.headings:
                    block.headings[column] = cell
        elif headings.are_in(texts):
            blocks.append(Block(page, turned, _from_row_above(block, row, headings) | row.cells))
        else:
            block.rows.append(row)
    return blocks


def names_languages(texts: list[str], headings: Headings) -> bool:
    return all(headings.meaning(text) in NAMES for text in texts) and len(texts) > 1


def _from_row_above(block: Block, row: Row, headings: Headings) -> dict[int, Cell]:
    """Where groups such as "Body" stand over the traits, the names' heading is often in their row."""
    if not block.rows or block.rows[-1].has_marks():
        return {}
    named = any(headings.meaning(text) in NAMES for text in row.texts())
    taken = {
        column: cell
        for column, cell in block.rows[-1].cells.items()
        if column not in row.cells
        and headings.meaning(cell.text)
        and (cell.row + cell.height > row.number or not named)
    }
    if taken:
        block.rows.pop()
    return taken


def _assign_columns(block: Block, headings: Headings) -> None:
    last_row = max(cell.row for cell in block.headings.values())

    def place(column: int | None) -> SheetAddress:
        return block.place(block.headings[column].row if column else last_row, column)

    texts = {column: cell.text for column, cell in block.headings.items()}
    block.columns = headings.columns(texts, place)
    if not block.columns.keys() & NAMES:
        # A cross table often leaves its top left corner empty.
        unheaded = {
            column
            for row in block.rows
            for column, cell in row.cells.items()
            if column < min(block.columns.values()) and column not in texts
            if mark_of(cell.text) is Mark.UNKNOWN and any(map(str.isalpha, cell.text))
        }
        if len(unheaded) == 1:
            block.columns[NAME] = unheaded.pop()
    # A trait without a column would be "no" for every card, and children would lose pigs by it.
    missing = [trait for trait in headings.traits if trait not in block.columns]
    if not block.columns.keys() - headings.traits.keys():
        missing.insert(0, NAME)
    if missing:
        unread = {column: text for column, text in texts.items() if not block.reads(column)}
        raise headings.missing(missing, unread, place)


def spread_merged_marks(block: Block, trait_columns: set[int]) -> None:
    """A mark in merged cells counts for every card and every trait that it covers."""
    for index, row in enumerate(block.rows):
        for column, cell in list(row.cells.items()):
            merged = cell.height > 1 or cell.width > 1
            if merged and column in trait_columns and mark_of(cell.text) is not Mark.UNKNOWN:
                columns = [each for each in trait_columns if column <= each < column + cell.width]
                for covered in block.rows[index : index + cell.height]:
                    if covered.number < cell.row + cell.height:
                        covered.cells |= dict.fromkeys(columns, replace(cell, height=1, width=1))
