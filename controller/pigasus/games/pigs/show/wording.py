"""The names and pictures that the messages of Pigs are made of."""

from collections.abc import Iterable

from pigasus.pieces.animals import TRAITS
from pigasus.pieces.chips import SEATS
from pigasus.show.lines import Picture
from pigasus.words import Text, listed

PIGLET = Picture("/pictures/pigs/piglet.svg")
UNKNOWN_ANIMAL = Picture("/pictures/common/unknown-animal.svg")
TRAIT = {trait.id: trait for trait in TRAITS}


def chip(seat: str, badge: str | None = None) -> Picture:
    return Picture(f"/pictures/pigs/chip-{seat}.svg", badge=badge)


def trait_card(id: str, badge: str | None = None) -> Picture:
    return Picture(id, "pad", badge)


def colour(seat: str) -> Text:
    """During a round a player is called by the colour of the chip that is meant."""
    return SEATS[seat].names


def colours(seats: Iterable[str]) -> Text:
    return listed(map(colour, seats))


def captions(traits: Iterable[str]) -> Text:
    return listed(TRAIT[id].caption for id in traits)
