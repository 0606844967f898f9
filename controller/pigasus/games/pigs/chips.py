"""Chips on trait cards: put down, moved, lifted and withdrawn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pigasus.games.outcome import Outcome
from pigasus.games.pigs import lifted_chips, race, turns
from pigasus.games.pigs.outcomes import CardClaimed, CardFreed, ChipIgnored, RaceRuled
from pigasus.games.pigs.state import Claim, LiftedChip, NoClaim, PieceOnPad, Round, State
from pigasus.pieces.chips import SEAT_OF
from pigasus.table.referee import Span, certainly_before


def rest(state: State, piece: str, trait: str, span: Span, at_us: int) -> Iterator[Outcome]:
    if piece in state.lying and state.lying[piece].pad == trait:
        return
    state.lying[piece] = PieceOnPad(piece, trait, span)
    if state.round and SEAT_OF[piece] in state.playing:
        note_movement(state.round, at_us)
        lifted_chips.note_put(state.round, at_us)
        lifted_chips.undo_drop_out(state, state.round, piece, trait, span, at_us)
        lifted_chips.forget(state.round, piece)
        yield from play(state, state.round, piece, trait, span, at_us)


def lift(state: State, piece: str, trait: str, at_us: int) -> Iterator[Outcome]:
    take_off(state, piece, trait)
    if (round := state.round) and SEAT_OF[piece] in state.playing:
        note_movement(round, at_us)
        round.no_claim.pop(piece, None)
        claim = round.claim_of(piece)
        if claim and claim.trait == trait and claim.lifted_us is None:
            round.swap(claim, replace(claim, lifted_us=at_us))
            round.lifted += (LiftedChip(piece, claim, at_us),)
            yield from _give_way(state, round, trait, [], at_us)
            yield from _play_spare(state, round, claim.seat, at_us)


def take_off(state: State, piece: str, trait: str) -> None:
    if piece in state.lying and state.lying[piece].pad == trait:
        del state.lying[piece]


def passed_over(state: State, spot: PieceOnPad) -> None:
    """It may have been silenced by a second chip, so it is remembered in case of a dead heat."""
    if state.round and spot.span and not is_early(state, state.round, SEAT_OF[spot.piece], spot.span):
        _remember(state.round, spot)


def note_movement(round: Round, at_us: int) -> None:
    round.moved_us = max(round.moved_us, at_us)
    if round.interrupted:
        round.interrupted, round.restarted_us = False, at_us


def restart_timers(round: Round, at_us: int) -> None:
    """What kept the round from closing is over, and every countdown begins again."""
    round.moved_us, round.restarted_us = max(round.moved_us, at_us), at_us


def resume(round: Round, at_us: int) -> None:
    """Nobody saw whether a lifted chip came back while the table was off, so its time begins again."""
    round.interrupted, round.kept_open = True, False
    round.claims = [
        claim if claim.lifted_us is None else replace(claim, lifted_us=at_us) for claim in round.claims
    ]


def is_early(state: State, round: Round, seat: str, span: Span) -> bool:
    return certainly_before(span, round.start.shifted(state.wait_us(seat)))


def play(state: State, round: Round, piece: str, trait: str, span: Span, at_us: int) -> Iterator[Outcome]:
    seat = SEAT_OF[piece]
    round.no_claim.pop(piece, None)
    old = round.claim_of(piece)
    if old and old.trait == trait:
        yield from _come_back(state, round, old, at_us)
        return
    if old:
        yield from withdraw(state, round, [old], at_us)

    holder = round.holder(trait)
    own = next((each for each in round.on(trait) if each.seat == seat and each.lifted_us is not None), None)
    if own:
        # A player's chips look alike, so any of them may come back for the one that was lifted.
        lifted_chips.forget(round, own.piece)
        yield from _come_back(state, round, round.swap(own, replace(own, piece=piece)), at_us)
    elif holder and holder.piece is None and holder.seat == seat:
        round.swap(holder, replace(holder, piece=piece, since_us=at_us))
    elif is_early(state, round, seat, span):
        yield ChipIgnored(
            piece, seat, trait, "early" if certainly_before(span, round.start) else "head-start"
        )
    elif reason := _barred(state, round, seat):
        round.no_claim[piece] = reason
        yield ChipIgnored(piece, seat, trait, reason.value)
    else:
        yield from _make_room(state, round, seat, at_us)
        yield from _give_way(state, round, trait, [span], at_us)
        holder = round.holder(trait)
        race.join(state, round, Claim(piece, seat, trait, span, at_us), at_us)
        yield from _announce(round, piece, holder)
        if (claim := round.claim_of(piece)) and claim.holds:
            yield from turns.taken(state, round, seat)


def withdraw(state: State, round: Round, claims: Sequence[Claim], at_us: int) -> Iterator[Outcome]:
    """They lose their places, and each card that they held passes on or is free."""
    for claim in claims:
        round.claims.remove(claim)
        if claim.piece:
            _remember(round, PieceOnPad(claim.piece, claim.trait, claim.span))
    for claim in claims:
        if not claim.holds:
            continue
        if heir := race.award(state, round, claim.trait, at_us):
            yield _claimed(heir, passed_on=True)
        else:
            yield CardFreed(claim.seat, claim.trait)


def withdraw_lifted(state: State, round: Round, at_us: int) -> Iterator[Outcome]:
    yield from withdraw(state, round, [each for each in round.claims if each.lifted_us is not None], at_us)


def place_lost_us(state: State, claim: Claim) -> int | None:
    return None if claim.lifted_us is None else claim.lifted_us + state.rules.keep_place_us


def _come_back(state: State, round: Round, claim: Claim, at_us: int) -> Iterator[Outcome]:
    back = round.swap(claim, replace(claim, lifted_us=None, since_us=at_us))
    if back.piece and not back.holds:
        holder = round.holder(back.trait)
        race.challenge(state, round, back, at_us)
        now = round.holder(back.trait)
        if holder is None or now is None or now.piece != holder.piece:
            yield from _announce(round, back.piece, holder)


def _give_way(state: State, round: Round, trait: str, coming: list[Span], at_us: int) -> Iterator[Outcome]:
    """A lifted chip keeps no place on a card that has only chips which found it empty."""
    spans = [claim.span for claim in round.on(trait) if claim.lifted_us is None] + coming
    if not spans:
        return
    first = min(spans, key=lambda span: span.after_us)
    # One that answers the same request as the first was there, unheard.
    back = state.touched_with(trait, first)
    too_late = [
        claim
        for claim in round.on(trait)
        if claim.lifted_us is not None
        and claim.lifted_us + state.rules.lift_us < first.after_us
        and claim.piece not in back
    ]
    yield from withdraw(state, round, too_late, at_us)


def _barred(state: State, round: Round, seat: str) -> NoClaim | None:
    lying = sum(claim.seat == seat and claim.lifted_us is None for claim in round.claims)
    if lying >= state.rules.seats[seat].chips:
        return NoClaim.SPARE
    return None if round.turn in (None, seat) else NoClaim.OUT_OF_TURN


def _play_spare(state: State, round: Round, seat: str, lifted_us: int) -> Iterator[Outcome]:
    """A lift is known later than a rest, so the chip that took a lifted one's place may have looked spare."""
    for piece, spot in state.lying.items():
        spare = SEAT_OF[piece] == seat and round.no_claim.get(piece) is NoClaim.SPARE
        if spare and spot.span and spot.span.by_us >= lifted_us:
            yield from play(state, round, piece, spot.pad, spot.span, spot.span.by_us)
            return


def _make_room(state: State, round: Round, seat: str, at_us: int) -> Iterator[Outcome]:
    """With fewer chips, any of the four may be played: a lifted one then gives way to the new one."""
    own = [claim for claim in round.claims if claim.seat == seat]
    if len(own) >= state.rules.seats[seat].chips:
        lifted = min((each for each in own if each.lifted_us is not None), key=lambda each: each.holds)
        yield from withdraw(state, round, [lifted], at_us)


def _announce(round: Round, piece: str, before: Claim | None) -> Iterator[Outcome]:
    claim = round.claim_of(piece)
    assert claim
    holder = round.holder(claim.trait)
    assert holder
    if before and before.seat != holder.seat:
        yield _race(round, holder, before)
    if claim.seat != holder.seat:
        yield _race(round, holder, claim)
    elif before is None:
        yield _claimed(holder, passed_on=False)
    elif before.seat == holder.seat:
        yield ChipIgnored(before.piece if claim.holds else piece, claim.seat, claim.trait, "own-chip")


def _remember(round: Round, spot: PieceOnPad) -> None:
    if not any((each.piece, each.pad) == (spot.piece, spot.pad) for each in round.visits):
        round.visits += (spot,)


def _race(round: Round, holder: Claim, loser: Claim) -> Outcome:
    if (loser.seat, loser.trait) not in round.beaten:
        round.beaten += ((loser.seat, loser.trait),)
    report = race.report(holder, [race.why_behind(holder, loser)], round.start)
    assert report
    return RaceRuled(**vars(report), trait=holder.trait)


def _claimed(claim: Claim, passed_on: bool) -> Outcome:
    return CardClaimed(claim.piece, claim.seat, claim.trait, passed_on)
