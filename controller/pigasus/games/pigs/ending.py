"""What ends a round besides a button, and what the table must find out before any round is scored."""

from collections.abc import Iterator

from pigasus.games.events import Doubt, DoubtsSettled, Outage
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import centre, chips, lifted_chips, scoring, turns
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.outcomes import RoundKeptOpen
from pigasus.games.pigs.state import ClosedBy, Round, State
from pigasus.table.second_look import Whether


def deadline_us(state: State, round: Round) -> int | None:
    # A deadline at a newcomer's arrival, though past, keeps later chips waiting until it is judged.
    times = [*centre.newcomers(state).values(), *(chips.place_lost_us(state, each) for each in round.claims)]
    if (closing := scoring.closing(state, round)) and not round.kept_open:
        times.append(closing.at_us)
    return min((time for time in times if time is not None), default=None)


def time_is_up(state: State, round: Round, at_us: int) -> Iterator[Outcome]:
    lapsed = [
        claim
        for claim in round.claims
        if (lost_us := chips.place_lost_us(state, claim)) is not None and lost_us <= at_us
    ]
    yield from chips.withdraw(state, round, lapsed, at_us)
    if came := newcomers_by(state, at_us):
        yield from _next_animal(state, round, came, at_us)
        return
    closing = scoring.closing(state, round)
    if closing is None or closing.at_us > at_us or round.kept_open:
        return
    if state.unreadable_pads:
        round.kept_open = True
        yield RoundKeptOpen(state.unreadable_pads)
    elif round.turn and closing.by is ClosedBy.QUIET:
        chips.note_movement(round, at_us)
        yield from turns.pass_on(state, round, round.turn)
    else:
        yield from scoring.close(state, round, closing.by, at_us)


def outage(state: State, event: Outage) -> None:
    state.unreadable_pads = event.pads
    if (round := state.round) and round.kept_open and not state.unreadable_pads:
        round.kept_open = False
        chips.restart_timers(round, event.at_us)


def newcomers_by(state: State, at_us: int) -> list[str]:
    return [id for id, came_us in centre.newcomers(state).items() if came_us <= at_us]


def doubts_of_next_animal(state: State, round: Round, at_us: int) -> list[Doubt]:
    """Whether it stays, if there is anything to score, and then the doubts of any closing."""
    came = [id for id in newcomers_by(state, at_us) if id in state.centre]
    played = round.held or any(each.claim.holds for each in round.lifted)
    if not came or not played or centre.crowded(state):
        return []
    stays = [Doubt(Whether.STAYS, id, CENTRE, at_us + centre.STAY_US) for id in came]
    return [*stays, *lifted_chips.doubts(round, lifted_chips.cleared(round), at_us)]


def doubts_settled(state: State, round: Round, event: DoubtsSettled) -> Iterator[Outcome]:
    taken_back = [doubt.piece for doubt in event.denied if doubt.whether is Whether.STAYS]
    for animal in taken_back:
        if animal in state.centre:
            yield from centre.refuse(state, animal, "round-running")
    if not taken_back or newcomers_by(state, event.at_us):
        yield from lifted_chips.heard_again(state, round, event.confirmed, event.at_us)


def _next_animal(state: State, round: Round, came: list[str], at_us: int) -> Iterator[Outcome]:
    # One that has flickered for too long to be waited for becomes a newcomer again if it ever rests.
    state.touching = tuple(spot for spot in state.touching if spot.pad != CENTRE or spot.piece not in came)
    rested = [id for id in came if id in state.centre]
    if rested and not centre.crowded(state):
        lifted_chips.undo_false_start(round, at_us)
        yield from lifted_chips.undo_clearing(state, round, at_us)
        yield from chips.withdraw_lifted(state, round, at_us)
        if round.held:
            yield from scoring.close(state, round, ClosedBy.NEXT_ANIMAL, at_us)
    for animal in rested:
        yield from centre.admit_newcomer(state, animal)
    if state.round is None:
        # With no round to end, the others that have come need not wait their turn.
        for animal in [id for id, each in state.centre.items() if each.newcomer]:
            yield from centre.admit_newcomer(state, animal)
