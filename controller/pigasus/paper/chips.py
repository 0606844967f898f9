"""Round labels for the chips: each colour with its shape, and a number to tell which one is lost."""

from collections import Counter

from pigasus.paper.artwork import Artwork
from pigasus.paper.page import AREA_HEIGHT_MM, GREY, Pages

LABEL_MM = 28

_PITCH_MM = 31
_COLUMNS, _ROWS = 4, 8
_SETS = 2


def draw(pages: Pages, artwork: Artwork) -> None:
    counts: Counter[str | None] = Counter()
    labels = []
    for chip in artwork.pieces("chip"):
        counts[chip.seat] += 1
        labels.append((chip.id, counts[chip.seat]))
    labels *= _SETS
    for first in range(0, len(labels), _COLUMNS * _ROWS):
        with pages.page():
            for n, (chip_id, number) in enumerate(labels[first : first + _COLUMNS * _ROWS]):
                x = (n % _COLUMNS - (_COLUMNS - 1) / 2) * (_PITCH_MM + 10)
                y = AREA_HEIGHT_MM / 2 - (n // _COLUMNS + 0.55) * _PITCH_MM
                artwork.picture(chip_id, x, y, LABEL_MM)
                pages.disc(x, y, LABEL_MM, edge=GREY, edge_mm=0.15)
                pages.words(str(number), x, y, 8, 8, 4.5)
