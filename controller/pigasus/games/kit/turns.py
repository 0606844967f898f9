"""Whose turn it is."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from pigasus.games.kit.race import Person
from pigasus.games.outcome import Names, Outcome
from pigasus.words import Refused, tr


@dataclass(frozen=True)
class TurnPassed(Outcome):
    """It is now this seat's turn. `passed` names the player before, if they gave theirs up."""

    seat: str
    passed: str | None = None
    kind: Literal["turn"] = "turn"

    def describe(self, names: Names) -> str:
        return (f"{names[self.passed]} passes. " if self.passed else "") + f"{names[self.seat]}'s turn"


def next_seat(seats: Iterable[str], after: str, among: Collection[str]) -> str:
    """The first of `among`, going clockwise from `after` and ending there."""
    ring = list(seats)
    cut = ring.index(after) + 1
    return next(seat for seat in ring[cut:] + ring[:cut] if seat in among)


def not_your_turn(name: str) -> Refused:
    """The refusal for anybody but the player of this name."""
    return Refused("not-your-turn", tr("It is {name}’s turn.", name=name))


def oldest(people: Mapping[str, Person], among: Iterable[str]) -> str:
    """The first of the oldest. Somebody whose age is not given counts as the youngest."""
    return max(among, key=lambda seat: people[seat].age or 0)
