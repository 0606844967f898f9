"""Cards and trait cards, eight to a leaf, each back behind its front."""

from collections.abc import Callable, Sequence

from pigasus.paper.artwork import Artwork
from pigasus.paper.page import GREY, WHITE, Pages, pale
from pigasus.paper.photos import LARGEST_MM
from pigasus.pieces import Piece
from pigasus.words import Refused, Text, tr

# Poker size, for which sleeves and blank cards are sold.
WIDTH_MM, HEIGHT_MM = 63, 88
STICKER_MM = 25
LANDING_MM = 40
LANDING_Y_MM = -18.8
# Two stickers that lie on top of each other detune each other; 15 mm apart they hardly do.
MAT_STICKER_Y_MM = LANDING_Y_MM + 17

# The cards lie on their sides. Nine upright ones would leave no margin on Letter.
_COLUMNS, _ROWS = 2, 4
# A white border hides a cut, or a back, that is a little off.
_BORDER_MM = 3.5

Side = Callable[[Pages, Artwork, Piece], None]


def draw_cards(pages: Pages, artwork: Artwork) -> None:
    if not (cards := artwork.pieces("card")):
        raise empty_deck()
    _leaves(pages, artwork, cards, _card_front, _card_back)


def draw_own_cards(pages: Pages, artwork: Artwork) -> None:
    if not (cards := [card for card in artwork.pieces("card") if card.id in artwork.own_cards]):
        raise Refused(
            "no-own-cards", tr("No card of your own is in the deck. Add one on the parent's page first.")
        )
    _leaves(pages, artwork, cards, _card_front, _card_back)


def draw_mats(pages: Pages, artwork: Artwork) -> None:
    _leaves(pages, artwork, artwork.pieces("mat"), _mat_front, _mat_back)


def empty_deck() -> Refused:
    return Refused("empty-deck", tr("No card is in the deck. Choose some on the parent's page first."))


def _leaves(pages: Pages, artwork: Artwork, pieces: Sequence[Piece], front: Side, back: Side) -> None:
    pages.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    places = [
        ((column - (_COLUMNS - 1) / 2) * HEIGHT_MM, ((_ROWS - 1) / 2 - row) * WIDTH_MM)
        for row in range(_ROWS)
        for column in range(_COLUMNS)
    ]
    for first in range(0, len(pieces), len(places)):
        leaf = list(zip(places, pieces[first:], strict=False))
        with pages.page():
            _cutting_lines(pages)
            for (x, y), piece in leaf:
                with pages.at(x, y, 90):
                    front(pages, artwork, piece)
        with pages.page(tr("Backs")):
            for (x, y), piece in leaf:
                with pages.at(-x, y, -90):
                    back(pages, artwork, piece)


def _cutting_lines(pages: Pages) -> None:
    right, top = _COLUMNS * HEIGHT_MM / 2, _ROWS * WIDTH_MM / 2
    for column in range(_COLUMNS + 1):
        pages.line(column * HEIGHT_MM - right, -top - 2, column * HEIGHT_MM - right, top + 2, pale(GREY, 0.6))
    for row in range(_ROWS + 1):
        pages.line(-right - 5, row * WIDTH_MM - top, right + 5, row * WIDTH_MM - top, pale(GREY, 0.6))


def _frame(pages: Pages, artwork: Artwork, name: str) -> None:
    colour = artwork.colour(name)
    pages.panel(0, 0, WIDTH_MM - 2 * _BORDER_MM, HEIGHT_MM - 2 * _BORDER_MM, pale(colour), colour, 1.4)


def _card_front(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    _frame(pages, artwork, piece.id)
    if piece.corner:
        pages.disc(-20, 32.5, 12, WHITE, artwork.colour(piece.id), 1.2)
        pages.words(piece.corner, -20, 32.5, 9, 11, 8)
    if badge := artwork.badge(piece.id):
        artwork.picture(badge, 20, 32.5, 13.5)
    if piece.caption:
        artwork.portrait(piece.id, 0, 15, 42)
        pages.words(piece.names, 0, -13, 50, 10, 5.5)
        pages.words(piece.caption, 0, -28, 49, 19, 3)
    else:
        artwork.portrait(piece.id, 0, 1 if piece.corner else 7, LARGEST_MM)
        pages.words(piece.names, 0, -31, 50, 14, 5.2)


def _card_back(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    """The same for every card, since hands are secret."""
    _frame(pages, artwork, "cover")
    artwork.picture("cover", 0, 26, 23)
    _sticker_spot(pages, 0, tr("Sticker here"))
    pages.words(artwork.game.names, 0, -26, 48, 18, 5.5)


def _mat_front(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    colour = artwork.colour(piece.id)
    _frame(pages, artwork, piece.id)
    artwork.picture(piece.id, 0, 20.5, 37.5)
    pages.disc(0, LANDING_Y_MM, LANDING_MM, WHITE, colour, 0.8, dashed=True)
    pages.words(piece.names, 0, LANDING_Y_MM, 32, 20, 4.6)


def _mat_back(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    _frame(pages, artwork, piece.id)
    pages.words(piece.names, 0, 25, 48, 20, 5)
    _sticker_spot(pages, MAT_STICKER_Y_MM, tr("Sticker here (optional)"))
    if piece.about:
        pages.words(piece.about, 0, -27, 49, 22, 3)


def _sticker_spot(pages: Pages, y: float, words: Text) -> None:
    pages.disc(0, y, STICKER_MM, WHITE, GREY, dashed=True)
    pages.words(words, 0, y, 17, 12, 2.6, GREY)
