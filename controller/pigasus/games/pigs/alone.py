"""One child alone has nobody to beat, so what counts is how much she has found."""

from dataclasses import dataclass

from pigasus.games.pigs.state import Animal, State


@dataclass(frozen=True, slots=True)
class Finds:
    """Her right chips, `of` as many as she could have placed."""

    found: int
    of: int


def finds(state: State) -> Finds | None:
    """In the rounds that have counted. None where several play, or none has."""
    counted = [scored for scored in state.scored if not scored.practice]
    if len(state.rules.seats) > 1 or not counted:
        return None
    return Finds(
        sum(claim.trait in scored.animal.traits for scored in counted for claim in scored.claims),
        sum(within_reach(state, scored.animal) for scored in counted),
    )


def within_reach(state: State, animal: Animal) -> int:
    """How many right traits are there to find. Alone, that is no more than she has chips."""
    right = sum(trait in state.rules.traits for trait in animal.traits)
    first, *others = state.rules.seats.values()
    return right if others else min(right, first.chips)
