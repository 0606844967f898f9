"""Plays a stored game through the rules again, to learn what its journal does not say outright.

That is who won each toss, and the order of the players' ages. Both follow from the names and ages, unless a
player has been erased. Then the choice is taken that gives the outcomes in the journal.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from pigasus.games.base import Game, Standing
from pigasus.games.events import Command, Event
from pigasus.games.kit.toss import tossing_with
from pigasus.games.seating import Seating
from pigasus.games.stored import to_stored
from pigasus.report.stored_steps import StoredStep
from pigasus.store.players import ERASED_NAME
from pigasus.words import Refused

_MOST_TOSSES_TRIED = 64
_MOST_AGES_TRIED = 200


@dataclass(frozen=True, slots=True)
class RetoldStep:
    """One event, and how the game stood after it."""

    event: Event
    tosses: tuple[str, ...]
    """The winner of each toss that it took."""
    standing: Standing
    holders: Mapping[str, str]
    open_cards: Sequence[str]
    as_stored: bool
    """The rules made of it what the journal says."""


@dataclass(frozen=True, slots=True)
class Retelling:
    """A whole game. Its seating has ranks in place of ages: 1 is the youngest."""

    seating: Seating
    steps: Sequence[RetoldStep]
    state: Any

    @property
    def differences(self) -> int:
        return sum(not step.as_stored for step in self.steps)


def retell(game: Game[Any], seating: Seating, steps: Sequence[StoredStep]) -> Retelling:
    first, *others = _possible_seatings(seating)[:_MOST_AGES_TRIED]
    best = _play(game, first, steps, len(steps) + 1)
    for other in others:
        if best.differences:
            attempt = _play(game, other, steps, best.differences)
            best = attempt if attempt.differences < best.differences else best
    return best


def is_note(game: Game[Any], event: Event) -> bool:
    """Whether it is something that a parent did, and that the rules were not told of."""
    return isinstance(event, Command) and all(spec.name != event.name for spec in game.commands)


def _play(game: Game[Any], seating: Seating, steps: Sequence[StoredStep], give_up_at: int) -> Retelling:
    state, retold, differences = game.start(seating), [], 0
    for step in steps:
        before = state
        state, tosses, as_stored = (
            (state, (), True) if is_note(game, step.event) else _step(game, state, step)
        )
        if step.outcomes is None and state is before:
            continue
        shown = game.standing(state), game.holders(state), game.open_cards(state)
        retold.append(RetoldStep(step.event, tosses, *shown, as_stored))
        differences += not as_stored
        if differences >= give_up_at:
            break
    return Retelling(seating, retold, state)


def _step(game: Game[Any], state: Any, step: StoredStep) -> tuple[Any, tuple[str, ...], bool]:
    """Tries the players' own draws first, and then the other ways in which the tosses can have fallen."""
    untried: list[tuple[str, ...]] = [()]
    attempts: list[tuple[Any, tuple[str, ...], bool]] = []
    while untried and len(attempts) < _MOST_TOSSES_TRIED:
        coin = _TrialCoin(untried.pop(0))
        try:
            with tossing_with(coin):
                after, outcomes = game.step(state, step.event)
        except Refused:
            return state, (), False
        if step.outcomes is None or _holds([to_stored(each) for each in outcomes], step.outcomes):
            return after, coin.winners, True
        attempts.append((after, coin.winners, False))
        untried += coin.other_ways
    return attempts[0]


class _TrialCoin:
    """Lets the `first` tosses fall as it is told and the rest as drawn, and notes how else those could."""

    def __init__(self, first: tuple[str, ...]) -> None:
        self.winners: tuple[str, ...] = ()
        self.other_ways: list[tuple[str, ...]] = []
        self._first = first

    def __call__(self, drawn: Sequence[str]) -> str:
        if len(self.winners) < len(self._first):
            self.winners += (self._first[len(self.winners)],)
        else:
            self.other_ways += [(*self.winners, seat) for seat in drawn[1:]]
            self.winners += (drawn[0],)
        return self.winners[-1]


def _holds(new: object, stored: object) -> bool:
    """Whether `new` says all that `stored` does. Later releases add fields."""
    if isinstance(new, dict) and isinstance(stored, dict):
        return all(_holds(new[key], value) for key, value in stored.items() if key in new)
    if isinstance(new, list) and isinstance(stored, list):
        return len(new) == len(stored) and all(map(_holds, new, stored))
    return new == stored


def _possible_seatings(seating: Seating) -> list[Seating]:
    return [
        replace(seating, players=tuple(replace(p, age=a) for p, a in zip(seating.players, ages, strict=True)))
        for ages in dict.fromkeys(map(_ranks, _possible_ages(seating)))
    ]


def _possible_ages(seating: Seating) -> Iterator[Sequence[int | None]]:
    """An erased player may have had no age, or one below, equal to or above any other."""
    erased = sum(player.name == ERASED_NAME for player in seating.players)
    known = [None if player.age is None else player.age * (erased + 1) for player in seating.players]
    near = {
        age + by for age in {*known} - {None} or {0} if age is not None for by in range(-erased, erased + 1)
    }
    return product(
        *(
            [None, *sorted(near)] if player.name == ERASED_NAME and age is None else [age]
            for player, age in zip(seating.players, known, strict=True)
        )
    )


def _ranks(ages: Sequence[int | None]) -> tuple[int | None, ...]:
    order = sorted({age for age in ages if age is not None})
    return tuple(None if age is None else order.index(age) + 1 for age in ages)
