"""Four chips in each of four colours. A colour is a seat."""

from pathlib import Path

from pigasus.pieces.model import Piece, PieceSet, SeatStyle
from pigasus.words import Text, tr

CHIPS_EACH = 4

SEATS = {
    "red": SeatStyle("#e5484d", "#ffe0df", "#a82227", "common/seat-red", tr("Red")),
    "green": SeatStyle("#2fa66a", "#d7f3e1", "#17693f", "common/seat-green", tr("Green")),
    "blue": SeatStyle("#3b82e8", "#dbeafe", "#1d54a5", "common/seat-blue", tr("Blue")),
    "yellow": SeatStyle("#f5b81f", "#fff1c2", "#7d5a00", "common/seat-yellow", tr("Yellow")),
}


def _names(seat: str, n: int) -> Text:
    return {
        "red": tr("Red chip {n}", n=n),
        "green": tr("Green chip {n}", n=n),
        "blue": tr("Blue chip {n}", n=n),
        "yellow": tr("Yellow chip {n}", n=n),
    }[seat]


CHIPS = PieceSet(
    "chips",
    tr("Chips"),
    Path(__file__).parent,
    tuple(
        Piece(f"{seat}-{n}", "chip", _names(seat, n), seat=seat)
        for seat in SEATS
        for n in range(1, CHIPS_EACH + 1)
    ),
)
SEAT_OF = {chip.id: str(chip.seat) for chip in CHIPS.pieces()}
"""Whose each chip is, by its id."""
