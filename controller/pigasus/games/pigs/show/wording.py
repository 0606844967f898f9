"""The names and pictures that the messages of Pigs are made of."""

from collections.abc import Iterable

from pigasus.games.narrator import Context
from pigasus.pieces import Trait
from pigasus.pieces.chips import SEATS
from pigasus.show.lines import Picture
from pigasus.words import Text, listed, unpunctuated, verbatim

PIGLET = Picture("/pictures/pigs/piglet.svg")


def chip(seat: str, badge: str | None = None) -> Picture:
    return Picture(f"/pictures/pigs/chip-{seat}.svg", badge=badge)


def trait_card(id: str, badge: str | None = None) -> Picture:
    return Picture(id, "pad", badge)


def colour(seat: str) -> Text:
    """During a round a player is called by the colour of the chip that is meant."""
    return SEATS[seat].names


def colours(seats: Iterable[str]) -> Text:
    return listed(map(colour, seats))


def trait_of(context: Context, id: str) -> Trait:
    """One that the topic no longer has is called by its id."""
    traits = context.deck.traits if context.deck else ()
    found = next((trait for trait in traits if trait.id == id), None)
    return found or Trait(id, verbatim(id), "common/unknown-card", None, verbatim(id))


def captions(context: Context, traits: Iterable[str]) -> Text:
    return listed(unpunctuated(trait_of(context, id).caption) for id in traits)
