"""The answers: a row for each card, with a trait's picture wherever it is right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pigasus.cards.naming import plain
from pigasus.games.base import Pad
from pigasus.paper import lettering
from pigasus.paper.artwork import Artwork
from pigasus.paper.cards import empty_deck
from pigasus.paper.page import AREA_HEIGHT_MM, AREA_WIDTH_MM, GREY, Pages, pale
from pigasus.pieces import Card
from pigasus.words import Text, tr

ORIGINS = {
    "rulebook": tr("from the rulebook"),
    "model-labelled": tr("model-labelled"),
    "computed": tr("computed"),
    "own": tr("your own answers"),
}

_HEADING = tr("Model-labelled answers come from a language model, and may differ from your booklet.")
_LEFT_MM, _TOP_MM = -AREA_WIDTH_MM / 2, AREA_HEIGHT_MM / 2
_NAMES_MM = 56
_HEAD_MM = 42
_ROW_MM = 14
_WHY_SIZE_MM, _WHY_LINE_MM = 2.4, 3.8


class _Row(NamedTuple):
    card: Card
    whys: list[tuple[Pad, Text]]

    @property
    def height_mm(self) -> float:
        return _ROW_MM + len(self.whys) * _WHY_LINE_MM


def draw(pages: Pages, artwork: Artwork) -> None:
    if not artwork.cards:
        raise empty_deck()
    traits = artwork.game.traits
    rows = [
        _Row(
            card,
            [(trait, card.why[trait.id]) for trait in traits if trait.id in card.why],
        )
        for card in sorted(
            artwork.cards, key=lambda card: plain(lettering.printable(card.names, pages.language))
        )
    ]
    pitch_mm = (AREA_WIDTH_MM - _NAMES_MM) / len(traits)
    columns = [(_LEFT_MM + _NAMES_MM + (n + 0.5) * pitch_mm, trait) for n, trait in enumerate(traits)]
    for page in _paged(rows):
        with pages.page(_HEADING, true_size=False):
            artwork.picture("cover", _LEFT_MM + 18, _TOP_MM - _HEAD_MM / 2, 34)
            for x, trait in columns:
                artwork.picture(trait.picture, x, _TOP_MM - _HEAD_MM + 5, pitch_mm - 0.6)
                with pages.at(x, _TOP_MM - _HEAD_MM + 10, 90):
                    pages.words(trait.names, 0, 0, _HEAD_MM - 11, pitch_mm - 0.6, 2.5, align="left")
            top = _TOP_MM - _HEAD_MM
            for n, row in enumerate(page):
                if n % 2 == 0:
                    shade = pale(artwork.colour("cover"), 0.14)
                    pages.panel(0, top - row.height_mm / 2, AREA_WIDTH_MM, row.height_mm, shade, corner_mm=2)
                _row(pages, artwork, row, top, columns, pitch_mm)
                top -= row.height_mm


def _paged(rows: Sequence[_Row]) -> Iterator[list[_Row]]:
    page: list[_Row] = []
    for row in rows:
        if sum(each.height_mm for each in [*page, row]) > AREA_HEIGHT_MM - _HEAD_MM:
            yield page
            page = []
        page.append(row)
    yield page


def _row(
    pages: Pages,
    artwork: Artwork,
    row: _Row,
    top: float,
    columns: Sequence[tuple[float, Pad]],
    pitch_mm: float,
) -> None:
    card, y = row.card, top - _ROW_MM / 2
    artwork.portrait(card.id, _LEFT_MM + 7.5, y, _ROW_MM - 1)
    pages.words(card.names, _LEFT_MM + 16, y + 2, _NAMES_MM - 17, 8.4, 3.2, align="left")
    pages.words(ORIGINS[card.origin], _LEFT_MM + 16, y - 3.8, _NAMES_MM - 17, 3.2, 2.2, GREY, "left")
    for x, trait in columns:
        if trait.id in card.traits:
            artwork.picture(trait.picture, x, y, pitch_mm - 0.6)
        else:
            pages.line(x - 0.6, y, x + 0.6, y)
    for n, (trait, why) in enumerate(row.whys):
        line_y = top - _ROW_MM + 1 - (n + 0.5) * _WHY_LINE_MM
        if trait.id in card.traits:
            words = tr("{trait}: yes. {why}", trait=trait.names, why=why)
        else:
            words = tr("{trait}: no. {why}", trait=trait.names, why=why)
        pages.words(
            words, _LEFT_MM + 16, line_y, AREA_WIDTH_MM - 18, _WHY_LINE_MM, _WHY_SIZE_MM, align="left"
        )
