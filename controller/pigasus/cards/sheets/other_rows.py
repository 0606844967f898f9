"""Tells the rows that are not cards: comments, section headings, legends and totals."""

import re
from collections.abc import Container, Mapping

from pigasus.cards.naming import name_key
from pigasus.cards.sheets import vocabulary
from pigasus.cards.sheets.cells import as_typed, excerpt
from pigasus.cards.sheets.layout import Block, Row
from pigasus.cards.sheets.marks import AFFIRMING, Mark, mark_of
from pigasus.words import Text, tr

_TOTAL = re.compile(rf"({vocabulary.pattern(vocabulary.TOTAL)})\b", re.IGNORECASE)
_LEGEND = re.compile(rf"({vocabulary.pattern(vocabulary.LEGEND)})\s*([:=].*)?", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"# ?\d+")
_MOST_CELLS_OF_A_LEGEND = 2
"""Under the traits. A row with more text there is a card whose marks are not understood."""


def is_unused(block: Block, row: Row) -> bool:
    """Whether it holds only what was filled in ahead of time: a running number, empty boxes or zeros."""
    return not block.label_columns(row) and all(
        mark_of(cell.text) in (Mark.BLANK, Mark.NO) or (cell.text.isdigit() and not block.reads(column))
        for column, cell in row.cells.items()
    )


def opening_of(row: Row) -> str:
    """Its first few words, by which a message names it."""
    words = [text for text in row.texts() if mark_of(text) is Mark.UNKNOWN] or row.texts()
    return excerpt(" ".join(words[:3]))


def why_no_card(block: Block, row: Row, marks: Mapping[str, Mark], known: Container[str]) -> Text | None:
    """A sentence about the row, or None for a card. `known` has the keys of ids and names."""
    labels = [row.cells[column] for column in block.label_columns(row)]
    first = row.cells[min(row.cells)]
    openers = (
        labels[:1]
        if _ROW_NUMBER.fullmatch(first.text) and not block.reads(first.column)
        else [first, *labels[:1]]
    )
    if any(cell.text.startswith("#") and not cell.failed for cell in openers):
        return tr("“{row}” begins with #.", row=opening_of(row))
    if any(cell.struck_out for cell in labels):
        return tr("“{row}” is struck out.", row=opening_of(row))
    answers = [row.cells[column].text for column in map(block.columns.get, marks) if column in row.cells]
    if (
        answers
        and all(map(str.isdigit, answers))
        and any(_TOTAL.match(cell.text) for cell in (first, *labels))
    ):
        return tr("“{row}” is a total.", row=opening_of(row))
    # A legend may put its sample mark under a trait: "Key:", then "x".
    if len(labels) == 1 and _LEGEND.fullmatch(labels[0].text):
        return tr("“{row}” is a legend.", row=opening_of(row))
    found = list(marks.values())
    unclear = found.count(Mark.UNKNOWN) > _MOST_CELLS_OF_A_LEGEND
    if AFFIRMING & set(found) or (labels and (unclear or set(found) == {Mark.NO})):
        return None
    # A known card may lose all its traits. A heading that is merged across the table is not that card.
    if any(name_key(as_typed(cell.text)) in known and cell.width == 1 for cell in labels):
        return None
    return tr("“{row}” has no answers.", row=opening_of(row))
