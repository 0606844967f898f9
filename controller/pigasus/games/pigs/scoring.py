"""When a round closes, what it pays, and who has won."""

from collections.abc import Iterator
from dataclasses import dataclass

from pigasus.games.kit.scoring import GameFinished, leaders, points_for
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import alone, centre, chips, lifted_chips, race
from pigasus.games.pigs.outcomes import RoundScored, ScoredChip, TeamScore
from pigasus.games.pigs.state import Animal, Claim, ClosedBy, Round, ScoredRound, State


@dataclass(frozen=True, slots=True)
class Closing:
    """When and why the open round will close by itself."""

    by: ClosedBy
    at_us: int


def closing(state: State, round: Round) -> Closing | None:
    """When the round closes by itself if no chip moves. With turns, a quiet spell only passes the turn."""
    if (
        round.reopened
        or round.interrupted
        or state.waits_for_parent
        or centre.crowded(state)
        or not (round.held or lifted_chips.is_cleared_away(round))
    ):
        return None
    rules = state.rules
    playing = state.playing
    slowest = min(playing, key=lambda seat: rules.seats[seat].head_start_us)
    last_to_start_us = round.start.by_us + state.wait_us(slowest)
    quiet = Closing(ClosedBy.QUIET, max(round.moved_us, last_to_start_us) + rules.quiet_us)
    placed = [claim.since_us for claim in round.claims if claim.holds and claim.lifted_us is None]
    if len(placed) < sum(rules.seats[seat].chips for seat in playing):
        return quiet
    if round.restarted_us is not None:
        placed.append(round.restarted_us)
    all_placed = Closing(ClosedBy.ALL_PLACED, max(placed) + rules.all_placed_us)
    return min(all_placed, quiet, key=lambda each: each.at_us)


def close(state: State, round: Round, by: ClosedBy, at_us: int) -> Iterator[Outcome]:
    if lifted_chips.is_cleared_away(round):
        yield from lifted_chips.undo_clearing(state, round, at_us)
    yield from chips.withdraw_lifted(state, round, at_us)

    right, seats, traits = round.animal.traits, list(state.rules.seats), state.rules.traits
    held = sorted(
        (claim for claim in round.claims if claim.holds),
        key=lambda claim: (claim.trait not in right, seats.index(claim.seat), traits.index(claim.trait)),
    )
    after = dict(state.pigs)
    for claim in held:
        after[claim.seat] += _change(state, claim, round.animal, after[claim.seat])
    missed = alone.within_reach(state, round.animal) - sum(claim.trait in right for claim in held)
    wrong = [each for each in held if _costs(state, each, round.animal)]
    scored = ScoredRound(
        round.animal,
        round.start,
        at_us,
        by,
        tuple(held),
        before=state.pigs,
        after=after,
        table_gain=missed + len(wrong) if state.rules.together else 0,
        turner=state.turner,
        practice=state.number == 0,
        tie_break=state.tie_break,
        runners_up=tuple(claim for claim in round.claims if not claim.holds),
        beaten=round.beaten,
        corrections=state.corrections,
    )
    state.scored, state.round, state.tie_break, state.corrections = (*state.scored, scored), None, (), ()
    centre.forget_waiting(state)
    yield last_scoring(state)
    if state.finished:
        yield finished(state)


def finished(state: State) -> Outcome:
    return GameFinished(winners(state), state.pigs, offers_tie_break(state), table_won(state))


def table_won(state: State) -> bool:
    return state.finished and state.rules.together and _has_counted(state) and not winners(state)


def winners(state: State) -> tuple[str, ...]:
    if not (state.finished and _has_counted(state)):
        return ()
    pigs = state.pigs
    if state.rules.together:
        return state.seated if sum(pigs.values()) >= state.table_pigs else ()
    tied = state.scored[-1].tie_break if state.scored else ()
    return leaders(pigs, [seat for seat in tied if seat in state.seated] or state.seated)


def offers_tie_break(state: State) -> bool:
    return len(winners(state)) > 1 and not state.rules.together and not state.ended


def last_scoring(state: State) -> RoundScored:
    """The latest scoring, chip by chip."""
    scored = state.scored[-1]
    right, pigs, shown = scored.animal.traits, dict(scored.before), []
    for claim in scored.claims:
        change = _change(state, claim, scored.animal, pigs[claim.seat])
        pigs[claim.seat] += change
        shown.append(
            ScoredChip(
                seat=claim.seat,
                trait=claim.trait,
                correct=claim.trait in right,
                close_call=claim.trait in scored.animal.close,
                change=change,
                pigs=pigs[claim.seat],
                race=race.report(claim, claim.rivals, scored.start),
            )
        )
    claimed = [claim.trait for claim in scored.claims]
    missed = [trait for trait in right if trait not in claimed]
    # A mistake is the best thing to explain, and then what nobody found.
    worth_a_why = [*(trait for trait in claimed if trait not in right), *missed, *scored.animal.why]
    table = scored.table_gain if scored.practice else state.table_pigs
    return RoundScored(
        round=state.number - 1,
        practice=scored.practice,
        tie_break=bool(scored.tie_break),
        animal=scored.animal.id,
        closed_by=scored.closed_by,
        at_us=scored.at_us,
        before=scored.before,
        after=scored.after,
        chips=tuple(shown),
        missed=tuple(missed),
        why=next((trait for trait in worth_a_why if trait in scored.animal.why), None),
        together=TeamScore(sum(pigs.values()), table, scored.table_gain) if state.rules.together else None,
        turner=None if state.finished or state.rules.table_deals else state.turner,
    )


def _has_counted(state: State) -> bool:
    return any(not scored.practice for scored in state.scored)


def _change(state: State, claim: Claim, animal: Animal, pigs: int) -> int:
    return points_for(pigs, right=claim.trait in animal.traits, costs=_costs(state, claim, animal))


def _costs(state: State, claim: Claim, animal: Animal) -> bool:
    wrong = claim.trait not in animal.traits and not animal.forgives(claim.trait)
    # An edit of its answers can leave an open round's animal with nothing to find.
    return wrong and bool(animal.traits) and state.rules.seats[claim.seat].minus_points
