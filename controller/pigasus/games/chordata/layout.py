"""Chordata's seats and pads. Each player has a door for each class, and a discard pad."""

from pigasus.games.base import CENTRE_PAD, Pad
from pigasus.pieces import SeatStyle
from pigasus.pieces.dance_cards import CLASS_NAMES, CLASSES
from pigasus.words import joined, tr

CENTRE = CENTRE_PAD.id
DISCARD = "discard"
SEATS = {
    "a": SeatStyle("#8e5bd9", "#ebe0fb", "#5f32a3", "common/seat-a", tr("Purple")),
    "b": SeatStyle("#f07f2e", "#ffe6d1", "#974409", "common/seat-b", tr("Orange")),
}
OTHER = {"a": "b", "b": "a"}
HAND = 5
"""How many cards a player holds."""

PLACES = {f"{seat}-{place}": (seat, place) for seat in SEATS for place in (*CLASSES, DISCARD)}
"""By pad: whose it is, and its class or `discard`."""

# Seat a is at the bottom and b at the top. A class's two doors face each other, and each discard pad is at
# its player's right hand.
_POSITIONS = {"a": (12, 11, 10, 9, 8, 7), "b": (16, 17, 1, 2, 3, 15)}


def _pad(seat: str, place: str) -> Pad:
    names = tr("Discard") if place == DISCARD else CLASS_NAMES[place]
    names = joined([names, seat.upper()])
    return Pad(f"{seat}-{place}", names, DISCARD if place == DISCARD else f"class-{place}", seat=seat)


_RING = {
    position: _pad(seat, place)
    for seat in SEATS
    for position, place in zip(_POSITIONS[seat], (*CLASSES, DISCARD), strict=True)
}
PADS = (CENTRE_PAD, *map(_RING.get, range(1, max(_RING) + 1)))
