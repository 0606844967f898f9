"""Which chip holds a trait card. The kit rules each race; this keeps the order as chips come and go."""

from collections.abc import Sequence
from dataclasses import replace

from pigasus.games.kit import race_report
from pigasus.games.kit.race import Racer, Rival, WonBy, rule
from pigasus.games.kit.race_report import RaceReport
from pigasus.games.pigs.state import Claim, Round, State
from pigasus.table.referee import Span, beats


def join(state: State, round: Round, claim: Claim, at_us: int) -> None:
    """Puts a new chip in the order on its card."""
    width = state.rules.dead_heat_us
    for other in round.on(claim.trait):
        if other.seat == claim.seat or other.by_parent:
            continue
        if beats(other.span, claim.span, width):
            round.swap(other, _ahead_of(other, rival(other, claim, WonBy.SPEED)))
        elif beats(claim.span, other.span, width):
            claim = _ahead_of(claim, rival(claim, other, WonBy.SPEED))
    round.claims.append(claim)
    challenge(state, round, claim, at_us)


def challenge(state: State, round: Round, claim: Claim, at_us: int) -> None:
    """Rules again only if this chip could change the verdict: a latecomer must not reopen a dead heat."""
    holder = round.holder(claim.trait)
    if holder is None or not (
        holder.by_parent
        or beats(holder.span, claim.span, state.rules.dead_heat_us)
        or _ruled_over(holder, claim)
    ):
        award(state, round, claim.trait, at_us)


def award(state: State, round: Round, trait: str, at_us: int) -> Claim | None:
    """Gives the card to the first of the chips on it, and returns that chip's claim."""
    claims = [claim for claim in round.on(trait) if claim.holds or claim.lifted_us is None]
    if not claims:
        return None
    racers = [Racer(claim.seat, claim.span, _earlier_span(round, claim)) for claim in claims]
    lot = f"{state.rules.seed} {state.number} {round.animal.id} {trait}"
    verdict = rule(racers, state.rules.seats, lot, state.rules.dead_heat_us)
    first = claims[racers.index(verdict.winner)]
    if (old := round.holder(trait)) and old is not first:
        round.swap(old, deposed(old))
    winner = first if first.holds else replace(first, holds=True, since_us=max(first.since_us, at_us))
    for each in verdict.rivals:
        winner = _ahead_of(winner, each)
    return round.swap(first, winner)


def deposed(claim: Claim) -> Claim:
    """The claim once it no longer holds its card. It stays ahead only of chips that it outran."""
    outrun = tuple(each for each in claim.rivals if each.by is WonBy.SPEED)
    return replace(claim, holds=False, by_parent=False, rivals=outrun)


def rival(winner: Claim, loser: Claim, by: WonBy) -> Rival:
    return Rival.behind(winner.span, loser.seat, loser.span, by)


def why_behind(holder: Claim, loser: Claim) -> Rival:
    by = WonBy.PARENT if holder.by_parent else WonBy.SPEED
    return _ruled_over(holder, loser) or rival(holder, loser, by)


def report(holder: Claim, rivals: Sequence[Rival], start: Span) -> RaceReport | None:
    return race_report.report(Racer(holder.seat, holder.span), rivals, start, holder.by_parent)


def _earlier_span(round: Round, claim: Claim) -> Span | None:
    visits = (each.span for each in round.visits if (each.piece, each.pad) == (claim.piece, claim.trait))
    return next(visits, None)


def _ruled_over(holder: Claim, claim: Claim) -> Rival | None:
    return next((each for each in holder.rivals if (each.seat, each.span) == (claim.seat, claim.span)), None)


def _ahead_of(claim: Claim, new: Rival) -> Claim:
    """Keeps the nearest rival of each seat."""
    rivals = {each.seat: each for each in claim.rivals}
    if new.seat not in rivals or new.span.by_us <= rivals[new.seat].span.by_us:
        rivals[new.seat] = new
    return replace(claim, rivals=tuple(rivals.values()))
