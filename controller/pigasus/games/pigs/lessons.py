"""What a game of Pigs shows about the players' knowledge."""

from collections.abc import Iterator

from pigasus.games.base import Lesson
from pigasus.games.pigs.state import State


def lessons(state: State) -> Iterator[Lesson]:
    """A chip that lost its race is an answer like one that won, so a slow child knows as much as a quick one.

    A chip that held its card and was taken back is none: the child changed her mind.
    """
    for scored in state.scored:
        lying = ((claim.seat, claim.trait) for claim in (*scored.claims, *scored.runners_up))
        for seat, trait in dict.fromkeys((*lying, *scored.beaten)):
            if not scored.animal.forgives(trait):
                yield Lesson(seat, scored.animal.id, trait, trait in scored.animal.traits)
