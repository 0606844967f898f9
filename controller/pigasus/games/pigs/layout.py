"""The pads of Pigs: the centre for the topic's cards, and a ring of its traits."""

from collections.abc import Sequence

from pigasus.games.base import CENTRE_PAD, Pad
from pigasus.pieces import Deck
from pigasus.pieces.model import MOST_TRAITS

CENTRE = CENTRE_PAD.id


def pads(deck: Deck, traits: Sequence[str] = ()) -> tuple[Pad, ...]:
    """With the `traits` that are played, or else with all."""
    return (CENTRE_PAD, *(Pad.for_trait(each) for each in deck.traits if each.id in traits or not traits))


def spread(deck: Deck, places: int) -> list[str | None]:
    """Traits that do not fill the ring lie evenly round it, so that they are as near to every child."""
    count = len(deck.traits)
    # A whole set lies as it is printed, also where there are readers to spare.
    round_it = count if count == MOST_TRAITS else max(places - 1, count)
    at = {n * round_it // count: trait.id for n, trait in enumerate(deck.traits)}
    return [CENTRE, *(at.get(n) for n in range(round_it))]
