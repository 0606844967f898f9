"""Reads the marks of a table's rows as yes or no. What a cross means depends on the whole table."""

from collections.abc import Iterable, Mapping, Sequence

from pigasus.cards.sheets.cells import excerpt
from pigasus.cards.sheets.layout import Block, Row
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.words import Malformed, Text, tr

_OTHER_YES = AFFIRMING - {Mark.CROSS}


def marks_of(block: Block, row: Row, traits: Iterable[str]) -> dict[str, Mark]:
    cells = {trait: row.cells.get(block.columns[trait]) for trait in traits}
    return {trait: mark_of(cell.text) if cell else Mark.BLANK for trait, cell in cells.items()}


def check_marks(block: Block, row: Row, marks: Mapping[str, Mark]) -> None:
    for trait, mark in marks.items():
        if cell := row.cells.get(block.columns[trait]):
            place, text = block.place(row.number, block.columns[trait]), excerpt(cell.text)
            if cell.failed:
                raise failed_formula(block, row, block.columns[trait])
            if mark is Mark.UNKNOWN:
                raise place.error(
                    tr("“{text}” is neither yes nor no. Write x for yes, and nothing for no.", text=text)
                )
            if cell.struck_out and mark in AFFIRMING:
                raise place.error(tr("“{text}” is struck out. Delete it, or take the line away.", text=text))


def failed_formula(block: Block, row: Row, column: int) -> Malformed:
    text = excerpt(row.cells[column].text)
    return block.place(row.number, column).error(
        tr(
            "“{text}” is a formula that failed or was never calculated. Correct it, or type the value.",
            text=text,
        )
    )


def crosses_mean_no(block: Block, rows: Sequence[tuple[Row, Mapping[str, Mark]]]) -> bool:
    """They do in a table that is filled with crosses and another sign. A table in between is refused."""
    used = {mark for _, marks in rows for mark in marks.values()}
    if Mark.CROSS not in used or not used & _OTHER_YES:
        return False
    if used <= AFFIRMING:
        return True
    for row, marks in rows:
        in_row = set(marks.values())
        if Mark.CROSS in in_row and (Mark.TICK in in_row or in_row <= AFFIRMING):
            column = block.columns[next(trait for trait, mark in marks.items() if mark is Mark.CROSS)]
            text = excerpt(row.cells[column].text)
            raise block.place(row.number, column).error(
                tr(
                    "“{text}” could mean yes or no, since the table has other signs for both. "
                    "Use one sign for yes, and leave the cell empty for no.",
                    text=text,
                )
            )
    return False


def check_some_yes(block: Block, rows: Sequence[tuple[Row, Mapping[str, Mark]]], if_none: Text) -> None:
    """In a table without any yes, the answers are probably colours, or the cells that were left empty."""
    named = [(row, set(marks.values())) for row, marks in rows if block.label_columns(row)]
    with_gaps = [(row, used) for row, used in named if Mark.BLANK in used]
    doubtful = len(with_gaps) > 1 or any(Mark.NO in used for _, used in with_gaps)
    if doubtful and not any(used & AFFIRMING for _, used in named):
        raise block.place(with_gaps[0][0].number).error(if_none)
