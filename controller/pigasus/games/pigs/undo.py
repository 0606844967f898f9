"""Takes back the last thing that a parent or a scoring did."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pigasus.games.outcome import Outcome
from pigasus.games.pigs import centre, chips, race
from pigasus.games.pigs.outcomes import CorrectionUndone, ScoringUndone
from pigasus.games.pigs.refusals import refused
from pigasus.games.pigs.state import Claim, Correction, Round, State


@dataclass(frozen=True, slots=True)
class NextUndo:
    """What undo would take back. `action` is `scoring`, or the name of a parent's command."""

    action: str
    trait: str | None = None
    seat: str | None = None
    animal: str | None = None
    drops: str | None = None
    """The animal of an open round that would be lost with it."""


def next_undo(state: State) -> NextUndo | None:
    if state.ended:
        return NextUndo("end-game")
    if state.corrections:
        last = state.corrections[-1]
        return NextUndo(last.action, last.trait, last.seat)
    if state.scored:
        drops = state.round.animal.id if state.round else None
        return NextUndo("scoring", animal=state.scored[-1].animal.id, drops=drops)
    return None


def undo(state: State, at_us: int) -> Iterator[Outcome]:
    if state.ended:
        state.ended = False
        yield ScoringUndone(None, state.number)
    elif state.corrections:
        *earlier, last = state.corrections
        state.corrections = tuple(earlier)
        _take_back(state, last, at_us)
        yield CorrectionUndone(last.action, last.trait, last.seat)
    elif state.scored:
        yield _reopen(state, at_us)
    else:
        raise refused("nothing-to-undo")


def remember(before: State, after: State, action: str, trait: str | None, seat: str) -> None:
    """Notes in `after` how to take back the correction that led there from `before`."""
    old, new = before.round, after.round
    traits = {claim.trait for each in (old, new) if each for claim in each.claims}
    changed = tuple(sorted(each for each in traits if old and new and old.on(each) != new.on(each)))
    correction = Correction(
        action,
        trait,
        seat,
        tie_break=before.tie_break,
        round=old,
        traits=changed,
        turns=new.turns if new else 0,
    )
    after.corrections += (correction,)


def _take_back(state: State, correction: Correction, at_us: int) -> None:
    if correction.action == "drop-player":
        state.dropped = tuple(seat for seat in state.dropped if seat != correction.seat)
        state.tie_break = correction.tie_break
    if (before := correction.round) is None:
        return
    if (round := state.round) is None:
        # The player's leaving had ended the game.
        state.round = round = before.copy()
    else:
        _restore_cards(state, round, before, correction.traits, at_us)
        if round.turns == correction.turns:
            round.turn, round.passed = before.turn, before.passed
    chips.restart_timers(round, at_us)


def _restore_cards(state: State, round: Round, before: Round, traits: tuple[str, ...], at_us: int) -> None:
    """These cards are as they were, but for chips that have gone to other cards or come since."""
    old = [claim for claim in before.claims if claim.trait in traits]
    known = {(claim.piece, claim.trait) for claim in old}
    came = [each for each in round.claims if each.trait in traits and not each.by_parent]
    came = [each for each in came if (each.piece, each.trait) not in known]
    round.claims = [claim for claim in round.claims if claim.trait not in traits]
    for claim in old:
        if _is_free(state, [*round.claims, *came], claim):
            round.claims.append(claim)
            round.no_claim.pop(claim.piece or "", None)
    for claim in came:
        race.join(state, round, replace(claim, holds=False, rivals=()), at_us)
    for trait in traits:
        if round.holder(trait) is None:
            race.award(state, round, trait, at_us)


def _is_free(state: State, others: list[Claim], claim: Claim) -> bool:
    """Whether the claim's chip, and one of its player's chips at all, is not in use elsewhere."""
    own = [other for other in others if other.seat == claim.seat]
    in_use = claim.piece is not None and any(other.piece == claim.piece for other in own)
    return not in_use and len(own) < state.rules.seats[claim.seat].chips


def _reopen(state: State, at_us: int) -> Outcome:
    last, state.scored = state.scored[-1], state.scored[:-1]
    tied = tuple(seat for seat in last.tie_break if seat in state.seated)
    state.tie_break = tied or (state.seated if last.tie_break else ())
    state.corrections = last.corrections
    claims = [claim for claim in (*last.claims, *last.runners_up) if claim.seat in state.playing]
    state.round = Round(last.animal, last.start, at_us, claims, reopened=True, beaten=last.beaten)
    for trait in dict.fromkeys(claim.trait for claim in claims):
        if state.round.holder(trait) is None:
            race.award(state, state.round, trait, at_us)
    centre.forget_waiting(state)
    return ScoringUndone(last.animal.id, state.number)
