"""Four chips in each of four colours. A colour is a seat."""

from pathlib import Path

from pigasus.pieces.model import Piece, PieceSet, SeatStyle
from pigasus.words import Text

CHIPS_EACH = 4

SEATS = {
    "red": SeatStyle("#e5484d", "#ffe0df", "#a82227", "common/seat-red"),
    "green": SeatStyle("#2fa66a", "#d7f3e1", "#17693f", "common/seat-green"),
    "blue": SeatStyle("#3b82e8", "#dbeafe", "#1d54a5", "common/seat-blue"),
    "yellow": SeatStyle("#f5b81f", "#fff1c2", "#7d5a00", "common/seat-yellow"),
}
_ADJECTIVES = {
    "red": Text("Red", "Roter"),
    "green": Text("Green", "Grüner"),
    "blue": Text("Blue", "Blauer"),
    "yellow": Text("Yellow", "Gelber"),
}

CHIPS = PieceSet(
    "chips",
    Text("Chips", "Chips"),
    Path(__file__).parent,
    tuple(
        Piece(f"{seat}-{n}", "chip", Text(f"{colour.en} chip {n}", f"{colour.de} Chip {n}"), seat=seat)
        for seat, colour in _ADJECTIVES.items()
        for n in range(1, CHIPS_EACH + 1)
    ),
)
SEAT_OF = {chip.id: str(chip.seat) for chip in CHIPS.pieces()}
"""Whose each chip is, by its id."""
