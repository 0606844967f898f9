"""The answers: a row for each card, with a trait's picture or a tick wherever it is right."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pigasus.cards.naming import plain
from pigasus.paper import lettering
from pigasus.paper.artwork import Artwork
from pigasus.paper.cards import empty_deck
from pigasus.paper.page import AREA_HEIGHT_MM, AREA_WIDTH_MM, GREY, INK, Pages, pale
from pigasus.pieces import Card, Trait
from pigasus.words import Language, Text, tr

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
_LARGEST_MARK_MM = 10
_LEVEL_PITCH_MM = 21
"""In a column that is this wide, a trait's name is written level."""
_WHY_SIZE_MM, _WHY_LINE_MM = 2.4, 3.8


class _Row(NamedTuple):
    card: Card
    whys: list[tuple[Trait, Text]]

    @property
    def height_mm(self) -> float:
        return _ROW_MM + len(self.whys) * _WHY_LINE_MM


def draw(pages: Pages, artwork: Artwork) -> None:
    if not artwork.cards:
        raise empty_deck()
    traits = artwork.traits
    rows = [
        _Row(
            card,
            [(trait, card.why[trait.id]) for trait in traits if trait.id in card.why],
        )
        for card in _in_order(artwork, pages.language)
    ]
    pitch_mm = (AREA_WIDTH_MM - _NAMES_MM) / len(traits)
    columns = [(_LEFT_MM + _NAMES_MM + (n + 0.5) * pitch_mm, trait) for n, trait in enumerate(traits)]
    heading = _HEADING if any(card.origin == "model-labelled" for card in artwork.cards) else None
    for page in _paged(rows):
        with pages.page(heading, true_size=False):
            if artwork.has_picture(artwork.subject.cover):
                artwork.picture(artwork.subject.cover, _LEFT_MM + 18, _TOP_MM - _HEAD_MM / 2, 34)
            for x, trait in columns:
                _column_head(pages, artwork, trait, x, pitch_mm)
            top = _TOP_MM - _HEAD_MM
            for n, row in enumerate(page):
                if n % 2 == 0:
                    shade = pale(artwork.colour("cover"), 0.14)
                    pages.panel(0, top - row.height_mm / 2, AREA_WIDTH_MM, row.height_mm, shade, corner_mm=2)
                _row(pages, artwork, row, top, columns, pitch_mm)
                top -= row.height_mm


def _in_order(artwork: Artwork, language: Language) -> Sequence[Card]:
    """By name, unless the topic is computed: a number is looked up by its size, a shape by its form."""
    if artwork.deck and any(card.origin == "computed" for card in artwork.deck.cards):
        return artwork.cards

    def key(card: Card) -> str:
        """Figures count by their value, so that "Line 2" comes before "Line 10"."""
        name = plain(lettering.printable(card.names, language))
        return re.sub(r"\d+", lambda figures: figures[0].zfill(12), name)

    return sorted(artwork.cards, key=key)


def _mark_mm(pitch_mm: float) -> float:
    return min(pitch_mm - 0.6, _LARGEST_MARK_MM)


def _column_head(pages: Pages, artwork: Artwork, trait: Trait, x: float, pitch_mm: float) -> None:
    y = _TOP_MM - _HEAD_MM + 1.5
    if artwork.has_picture(trait.picture):
        artwork.picture(trait.picture, x, y + _mark_mm(pitch_mm) / 2, _mark_mm(pitch_mm))
        y += _mark_mm(pitch_mm) + 1.5
    if pitch_mm >= _LEVEL_PITCH_MM:
        pages.words(trait.names, x, y + 8, pitch_mm - 2, 16, 3)
        return
    with pages.at(x, y, 90):
        pages.words(trait.names, 0, 0, _TOP_MM - 1 - y, pitch_mm - 0.6, 2.5, align="left")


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
    columns: Sequence[tuple[float, Trait]],
    pitch_mm: float,
) -> None:
    card, y = row.card, top - _ROW_MM / 2
    if artwork.deck and artwork.has_picture(picture := artwork.deck.picture_of(card)):
        artwork.picture(picture, _LEFT_MM + 7.5, y, _ROW_MM - 1)
    pages.words(card.names, _LEFT_MM + 16, y + 2, _NAMES_MM - 17, 8.4, 3.2, align="left")
    pages.words(ORIGINS[card.origin], _LEFT_MM + 16, y - 3.8, _NAMES_MM - 17, 3.2, 2.2, GREY, "left")
    for x, trait in columns:
        if trait.id not in card.traits:
            pages.line(x - 0.6, y, x + 0.6, y)
        elif artwork.has_picture(trait.picture):
            artwork.picture(trait.picture, x, y, _mark_mm(pitch_mm))
        else:
            _tick(pages, x, y)
    for n, (trait, why) in enumerate(row.whys):
        line_y = top - _ROW_MM + 1 - (n + 0.5) * _WHY_LINE_MM
        if trait.id in card.traits:
            words = tr("{trait}: yes. {why}", trait=trait.names, why=why)
        else:
            words = tr("{trait}: no. {why}", trait=trait.names, why=why)
        pages.words(
            words, _LEFT_MM + 16, line_y, AREA_WIDTH_MM - 18, _WHY_LINE_MM, _WHY_SIZE_MM, align="left"
        )


def _tick(pages: Pages, x: float, y: float) -> None:
    pages.line(x - 2.2, y, x - 0.5, y - 1.9, INK, 0.7)
    pages.line(x - 0.9, y - 1.9, x + 2.2, y + 2.2, INK, 0.7)
