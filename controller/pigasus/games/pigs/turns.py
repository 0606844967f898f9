"""The house rule `take-turns`: one chip each, clockwise, until all have passed or have none left."""

from collections.abc import Iterator

from pigasus.games.kit.turns import TurnPassed, next_seat, not_your_turn
from pigasus.games.outcome import Outcome
from pigasus.games.pigs.state import Round, State
from pigasus.words import Refused


def taken(state: State, round: Round, seat: str) -> Iterator[Outcome]:
    if state.rules.take_turns:
        round.passed = ()
        yield from _hand_on(state, round, seat, None)


def pass_on(state: State, round: Round, seat: str) -> Iterator[Outcome]:
    round.passed += (seat,)
    yield from _hand_on(state, round, seat, seat)


def refusal(state: State, round: Round) -> Refused:
    """For a player who acts out of turn."""
    return not_your_turn(state.rules.seats[round.turn or state.turner].name)


def all_passed(state: State, round: Round) -> bool:
    return bool(round.passed) and not _waiting(state, round)


def settle(state: State, round: Round) -> Iterator[Outcome]:
    """A new round, a withdrawn chip or a correction may leave the turn with nobody who can take it."""
    if state.rules.take_turns and not round.reopened:
        waiting = _waiting(state, round)
        if round.turn is None and state.turner in waiting:
            round.turn = state.turner
            yield TurnPassed(round.turn)
        elif round.turn not in waiting and (round.turn or waiting):
            yield from _hand_on(state, round, round.turn or state.turner, None)


def _waiting(state: State, round: Round) -> list[str]:
    return [seat for seat in state.playing if state.chips_left(seat) > 0 and seat not in round.passed]


def _hand_on(state: State, round: Round, seat: str, passed: str | None) -> Iterator[Outcome]:
    waiting = _waiting(state, round)
    round.turn = next_seat(state.rules.seats, seat, waiting) if waiting and not round.reopened else None
    round.turns += 1
    if round.turn:
        yield TurnPassed(round.turn, passed)
