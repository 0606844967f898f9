"""Chips that have left their cards, and may yet count as though they had not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pigasus.games.events import Doubt
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import race
from pigasus.games.pigs.outcomes import ChipHeardAgain, ClearedChipsCounted
from pigasus.games.pigs.state import Claim, ClearedRound, LiftedChip, PieceOnPad, Round, State
from pigasus.table.referee import Span
from pigasus.table.second_look import Whether

HEARD_AGAIN_US = 600_000
"""How long after the round has closed a chip that is keeping its place may still be heard on its card."""
CLEARING_PAUSE_US = 4_000_000
"""A single chip that is lifted longer than this before the others was taken back, not cleared away."""
FALSE_START_US = 1_000_000
"""A chip that comes to a tidied table this shortly before the next animal was meant for that one."""


def forget(round: Round, piece: str | None) -> None:
    round.lifted = tuple(each for each in round.lifted if each.piece != piece)


def cleared(round: Round) -> list[LiftedChip]:
    """The chips that were cleared away: at least two that held cards, with none put down since."""
    since = [each for each in round.lifted if each.at_us >= round.put_us]
    holders = sorted((each for each in since if each.claim.holds), key=lambda each: each.at_us)
    if len({each.claim.trait for each in holders}) < 2:
        return []
    starts = (
        first.at_us
        for first, second in pairwise(holders)
        if second.at_us - first.at_us <= CLEARING_PAUSE_US
        or (round.animal_lifted_us is not None and round.animal_lifted_us <= first.at_us)
    )
    start_us = next(starts, holders[0].at_us)
    return [each for each in since if each.at_us >= start_us or not each.claim.holds]


def is_cleared_away(round: Round) -> bool:
    """The animal has been cleared away too, or never lay there, so the family has finished with the round."""
    gone = round.is_dealt or round.animal_lifted_us is not None
    return gone and not round.reopened and bool(cleared(round))


def note_put(round: Round, at_us: int) -> None:
    if is_cleared_away(round):
        round.cleared = ClearedRound(at_us, tuple(round.claims), round.lifted, round.put_us)
    round.put_us = max(round.put_us, at_us)


def undo_false_start(round: Round, next_animal_us: int) -> None:
    """A child who answers while the card is still in the air must not wipe out the round before."""
    if (before := round.cleared) and next_animal_us - before.until_us <= FALSE_START_US:
        round.claims, round.lifted, round.put_us = list(before.claims), before.lifted, before.put_us


def undo_clearing(state: State, round: Round, at_us: int) -> Iterator[Outcome]:
    if chips := cleared(round):
        _put_back(state, round, chips, at_us)
        yield ClearedChipsCounted(tuple(each.piece for each in chips))


def doubts(round: Round, counted: list[LiftedChip], at_us: int) -> Iterator[Doubt]:
    """What could change the scoring of a round that closes at `at_us`, in which `counted` count anyway."""
    settled = {each.claim.trait for each in counted}
    unsure = [each for each in round.lifted if each.claim.trait not in settled]
    for claim in round.claims:
        holder = round.holder(claim.trait)
        keeps_place = claim.lifted_us is not None and claim.trait not in settled
        if claim.piece and keeps_place and (holder is None or holder.lifted_us is not None):
            yield Doubt(Whether.RETURNS, claim.piece, claim.trait, at_us + HEARD_AGAIN_US)
    silent = {each.claim.trait for each in unsure if each.claim.holds}
    for each in unsure:
        if each.claim.trait in silent:
            yield Doubt(Whether.UNHEARD, each.piece, each.claim.trait, at_us)


def heard_again(state: State, round: Round, found: Sequence[Doubt], at_us: int) -> Iterator[Outcome]:
    """These chips lay on their cards when the round closed."""
    unheard = {doubt.piece for doubt in found if doubt.whether is Whether.UNHEARD}
    for doubt in found:
        if doubt.whether is Whether.RETURNS and (claim := round.claim_of(doubt.piece)):
            back = round.swap(claim, replace(claim, lifted_us=None))
            race.challenge(state, round, back, at_us)
            if doubt.piece not in unheard:
                forget(round, doubt.piece)
    chips = [each for each in round.lifted if each.piece in unheard]
    _put_back(state, round, chips, at_us)
    for each in chips:
        # It is a leftover in the next round, although the table is about to report it as new.
        state.lying[each.piece] = PieceOnPad(each.piece, each.claim.trait, each.claim.span)
        yield ChipHeardAgain(each.claim.seat, each.claim.trait)


def undo_drop_out(state: State, round: Round, piece: str, trait: str, span: Span, at_us: int) -> None:
    """Chips that left one card and are back on it in one request had not left: no hand is so exact.

    They keep their places again, and so their order, however long the reader did not hear them.
    """
    back = {piece} | state.touched_with(trait, span)
    chips = [each for each in round.lifted if each.piece in back and each.claim.trait == trait]
    if len(chips) > 1 and not any(claim.lifted_us is None for claim in round.on(trait)):
        _put_back(state, round, chips, at_us)
        for claim in round.on(trait):
            round.swap(claim, replace(claim, lifted_us=claim.lifted_us or at_us))


def _put_back(state: State, round: Round, chips: list[LiftedChip], at_us: int) -> None:
    """Lifts are undone from the last to the first, so a card ends with the chip that held it first."""
    for each in sorted(chips, key=lambda each: -each.at_us):
        forget(round, each.piece)
        claim = round.claim_of(each.piece) or each.claim
        others = [other for other in round.claims if other is not claim]
        if _has_room(state, others, claim):
            round.claims = others
            holds = claim.holds or each.claim.holds
            if holds and (holder := round.holder(claim.trait)):
                round.swap(holder, race.deposed(holder))
            round.claims.append(replace(claim, holds=holds, lifted_us=None))
    for trait in dict.fromkeys(each.claim.trait for each in chips):
        if round.holder(trait) is None:
            race.award(state, round, trait, at_us)


def _has_room(state: State, others: list[Claim], claim: Claim) -> bool:
    used = sum(other.seat == claim.seat for other in others)
    return claim.seat in state.playing and used < state.rules.seats[claim.seat].chips
