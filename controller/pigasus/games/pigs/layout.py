"""The pads of Pigs: the centre for the topic's cards, and a ring of its traits."""

from collections.abc import Sequence

from pigasus.games.base import CENTRE_PAD, Pad
from pigasus.pieces import Deck

CENTRE = CENTRE_PAD.id


def pads(deck: Deck, traits: Sequence[str] = ()) -> tuple[Pad, ...]:
    """With the `traits` that are played, or else with all."""
    return (CENTRE_PAD, *(Pad.for_trait(each) for each in deck.traits if each.id in traits or not traits))


def spread(deck: Deck, places: int) -> list[str | None]:
    """Traits that do not fill the ring lie evenly round it, so that they are as near to every child."""
    round_it = max(places - 1, len(deck.traits))
    at = {n * round_it // len(deck.traits): trait.id for n, trait in enumerate(deck.traits)}
    return [CENTRE, *(at.get(n) for n in range(round_it))]
