"""Snap: the table names a trait, and the first chip on that card earns a point. Three points win."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pigasus.games.base import CENTRE_PAD, Game, Pad, Standing
from pigasus.games.events import Deadline, Event, Rested
from pigasus.games.kit.race import Race, rule
from pigasus.games.kit.scoring import GameFinished, leaders
from pigasus.games.kit.simple_view import SimpleView
from pigasus.games.outcome import Names, Outcome
from pigasus.games.seating import Seating
from pigasus.pieces import Trait, address_of
from pigasus.pieces.animals import TRAIT_CARDS, TRAITS
from pigasus.pieces.chips import CHIPS, SEAT_OF, SEATS
from pigasus.words import tr

GOAL = 3


@dataclass(frozen=True)
class State:
    """The race that is on, and the points from those before it."""

    seating: Seating
    scores: dict[str, int]
    race: Race

    @property
    def rounds(self) -> int:
        return sum(self.scores.values())

    @property
    def target(self) -> Trait:
        return random.Random(self.seating.seed).sample(TRAITS, len(TRAITS))[self.rounds]

    @property
    def finished(self) -> bool:
        return GOAL in self.scores.values()


@dataclass(frozen=True)
class Snapped(Outcome):
    """A player was the first on the card that the table named."""

    seat: str
    trait: str
    kind: Literal["snapped"] = "snapped"

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} snaps {self.trait}"


class Snap(Game[State]):
    """It is played with the chips and trait cards that the family has tagged for Pigs."""

    id = "snap"
    names = tr("Snap")
    state_type = State
    seats = SEATS
    pads = (CENTRE_PAD, *map(Pad.for_trait, TRAITS))
    piece_sets = (CHIPS, TRAIT_CARDS)

    def start(self, seating: Seating) -> State:
        return State(seating, dict.fromkeys(seating.by_seat, 0), Race.starting(0))

    def step(self, state: State, event: Event) -> tuple[State, Sequence[Outcome]]:
        if isinstance(event, Rested) and event.pad == state.target.id and not state.finished:
            return replace(state, race=state.race.joined(SEAT_OF[event.piece], event.span)), []
        if not isinstance(event, Deadline):
            return state, []
        seat = rule(
            state.race.racers, state.seating.by_seat, f"{state.seating.seed} {state.rounds}"
        ).winner.seat
        after = State(
            state.seating, {**state.scores, seat: state.scores[seat] + 1}, Race.starting(event.at_us)
        )
        ending = [GameFinished((seat,), after.scores)] if after.finished else []
        return after, [Snapped(seat, state.target.id), *ending]

    def deadline_us(self, state: State) -> int | None:
        return state.race.final_us

    def in_round(self, state: State) -> bool:
        return not state.finished

    def standing(self, state: State) -> Standing:
        winners = leaders(state.scores) if state.finished else ()
        return Standing(state.scores, state.finished, winners, state.rounds)

    def view(self, state: State) -> SimpleView:
        if state.finished:
            return SimpleView()
        return SimpleView(state.target.names, address_of(state.target.picture))
