"""Cards and trait cards, eight to a leaf, each back behind its front."""

from collections.abc import Callable, Sequence

from reportlab.lib.colors import Color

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
    built_in = {card.id for card in artwork.deck.cards} if artwork.deck else set()
    if not (cards := [card for card in artwork.pieces("card") if card.id not in built_in]):
        raise Refused(
            "no-own-cards", tr("No card of your own is in the deck. Add one on the parent's page first.")
        )
    _leaves(pages, artwork, cards, _card_front, _card_back)


def draw_mats(pages: Pages, artwork: Artwork) -> None:
    wanted = {trait.id for trait in artwork.traits}
    mats = [mat for mat in artwork.pieces("mat") if mat.pad in wanted or not artwork.deck]
    _leaves(pages, artwork, mats, _mat_front, _mat_back)


def draw_pads(pages: Pages, artwork: Artwork) -> None:
    """A card for each pad. It carries no sticker, and so needs no back."""
    mats = [Piece(pad.id, "mat", pad.names, picture=pad.picture) for pad in artwork.game.pads if pad]
    _leaves(pages, artwork, mats, _mat_front, None)


def empty_deck() -> Refused:
    return Refused("empty-deck", tr("No card is in the deck. Choose some on the parent's page first."))


def _leaves(pages: Pages, artwork: Artwork, pieces: Sequence[Piece], front: Side, back: Side | None) -> None:
    pages.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if back else "Simplex")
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
        if back is None:
            continue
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


def _frame(pages: Pages, colour: Color) -> None:
    pages.panel(0, 0, WIDTH_MM - 2 * _BORDER_MM, HEIGHT_MM - 2 * _BORDER_MM, pale(colour), colour, 1.4)


def _card_front(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    colour, picture = artwork.colour_of(piece), piece.picture or piece.id
    _frame(pages, colour)
    if piece.corner:
        pages.disc(-20, 32.5, 12, WHITE, colour, 1.2)
        pages.words(piece.corner, -20, 32.5, 9, 11, 8)
    if badge := artwork.badge(piece.id):
        artwork.picture(badge, 20, 32.5, 13.5)
    if not artwork.has_picture(picture):
        pages.words(piece.names, 0, 0, 49, 70, 9)
    elif piece.caption:
        artwork.picture(picture, 0, 15, 42)
        pages.words(piece.names, 0, -13, 50, 10, 5.5)
        pages.words(piece.caption, 0, -28, 49, 19, 3)
    else:
        artwork.picture(picture, 0, 1 if piece.corner else 7, LARGEST_MM)
        pages.words(piece.names, 0, -31, 50, 14, 5.2)


def _card_back(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    """The same for every card, since hands are secret."""
    _frame(pages, artwork.colour("cover"))
    if artwork.has_picture(artwork.subject.cover):
        artwork.picture(artwork.subject.cover, 0, 26, 23)
    of_game = artwork.subject.id == artwork.game.id
    _sticker_spot(pages, 0, tr("Sticker here") if of_game else tr("Sticker here (optional)"))
    pages.words(artwork.subject.names, 0, -26, 48, 18, 5.5)


def _mat_front(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    colour, picture = artwork.colour_of(piece), piece.picture or piece.id
    _frame(pages, colour)
    if artwork.has_picture(picture):
        artwork.picture(picture, 0, 20.5, 37.5)
    else:
        # A chip covers the name in the landing circle.
        pages.words(piece.names, 0, 20.5, 49, 35, 8)
    pages.disc(0, LANDING_Y_MM, LANDING_MM, WHITE, colour, 0.8, dashed=True)
    pages.words(piece.names, 0, LANDING_Y_MM, 32, 20, 4.6)


def _mat_back(pages: Pages, artwork: Artwork, piece: Piece) -> None:
    _frame(pages, artwork.colour_of(piece))
    pages.words(piece.names, 0, 25, 48, 20, 5)
    _sticker_spot(pages, MAT_STICKER_Y_MM, tr("Sticker here (optional)"))
    if piece.about:
        pages.words(piece.about, 0, -27, 49, 22, 3)


def _sticker_spot(pages: Pages, y: float, words: Text) -> None:
    pages.disc(0, y, STICKER_MM, WHITE, GREY, dashed=True)
    pages.words(words, 0, y, 17, 12, 2.6, GREY)
