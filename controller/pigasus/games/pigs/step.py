"""Hands each event to the rule that it concerns."""

from collections.abc import Iterator

from pigasus.games.events import (
    AlreadyThere,
    AnswersNow,
    Command,
    Deadline,
    Dealt,
    Doubt,
    DoubtsSettled,
    Event,
    Lifted,
    Masked,
    Outage,
    Passed,
    Paused,
    PieceEvent,
    Rested,
    Resumed,
    Touched,
    Tried,
)
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import centre, chips, commands, dealing, ending, lifted_chips, scoring, turns
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.outcomes import ChipsMasked, ChipTouched
from pigasus.games.pigs.refusals import refused
from pigasus.games.pigs.state import Animal, ClosedBy, PieceOnPad, State
from pigasus.pieces.animals import TRAIT_CARDS
from pigasus.pieces.chips import SEAT_OF
from pigasus.words import Refused

_TRAIT_CARDS = {piece.id for piece in TRAIT_CARDS.pieces()}


def step(state: State, event: Event) -> tuple[State, list[Outcome]]:
    after = state.copy()
    outcomes = list(_apply(after, event))
    if round := after.round:
        outcomes += turns.settle(after, round)
        if turns.all_passed(after, round) and not centre.crowded(after):
            outcomes += scoring.close(after, round, ClosedBy.PASSED, event.at_us)
    dealing.forget_asking(after)
    return (state if after == state else after), outcomes


def deadline_us(state: State) -> int | None:
    return ending.deadline_us(state, state.round) if state.round else None


def doubts(state: State, event: Command | Deadline) -> list[Doubt]:
    if (round := state.round) is None:
        return []
    if isinstance(event, Deadline) and ending.newcomers_by(state, event.at_us):
        return ending.doubts_of_next_animal(state, round, event.at_us)
    unsure = list(
        lifted_chips.doubts(
            round, lifted_chips.cleared(round) if lifted_chips.is_cleared_away(round) else [], event.at_us
        )
    )
    return unsure if unsure and _scores(state, event) else []


def check_move(state: State, seat: str | None, piece: str, pad: str) -> None:
    """On screen a piece that could only lie there and do nothing is not put down at all."""
    if piece not in SEAT_OF:
        if pad != CENTRE and piece not in _TRAIT_CARDS:
            raise refused("belongs-on-centre")
        return
    if pad == CENTRE:
        raise refused("belongs-on-trait")
    if seat not in state.playing:
        raise refused("has-left" if seat in state.dropped else "not-in-tie-break")
    if state.round is None:
        raise refused("not-dealt-yet" if state.rules.table_deals else "no-animal")
    if state.round.turn not in (None, seat):
        raise turns.refusal(state, state.round)


def _scores(state: State, event: Event) -> bool:
    try:
        return len(step(state, event)[0].scored) > len(state.scored)
    except Refused:
        return False


def _apply(state: State, event: Event) -> Iterator[Outcome]:
    match event:
        case Command():
            yield from commands.obey(state, event)
        case Deadline():
            if state.round:
                yield from ending.time_is_up(state, state.round, event.at_us)
        case DoubtsSettled():
            if state.round:
                yield from ending.doubts_settled(state, state.round, event)
        case Outage():
            ending.outage(state, event)
        case Paused():
            state.waits_for_parent = event.paused
            if state.round and not event.paused:
                chips.restart_timers(state.round, event.at_us)
        case AnswersNow():
            if state.round and state.round.animal.id == event.piece:
                state.round.animal = Animal.with_answers(event.piece, event.answers, state.rules.traits)
        case Resumed():
            state.touching, state.masked, state.unreadable_pads = (), (), ()
            state.waits_for_parent = False
            if state.round:
                chips.resume(state.round, event.at_us)
            yield from centre.open_if_alone(state)
        case Dealt():
            yield from dealing.open_round(state, event)
        case Tried():
            pass
        case Masked(pad=pad):
            if event.masked and pad not in state.masked and pad != CENTRE:
                state.masked += (pad,)
                yield ChipsMasked(pad)
            elif not event.masked:
                state.masked = tuple(each for each in state.masked if each != pad)
        case _ if event.piece in SEAT_OF:
            if SEAT_OF[event.piece] not in state.rules.seats:
                return
            if event.pad == CENTRE:
                _chip_on_centre(state, event)
            elif event.pad in state.rules.traits:
                yield from _chip(state, event)
        case _ if event.pad == CENTRE:
            yield from _animal(state, event)


def _chip(state: State, event: PieceEvent) -> Iterator[Outcome]:
    piece, trait, seat = event.piece, event.pad, SEAT_OF[event.piece]
    touch = _end_touch(state, piece, trait)
    match event:
        case Touched():
            state.touching += (PieceOnPad(piece, trait, event.span),)
            if state.round and seat in state.playing:
                yield ChipTouched(piece, seat, trait)
        case Passed():
            chips.take_off(state, piece, trait)
            if touch and seat in state.playing:
                chips.passed_over(state, touch)
        case Rested():
            yield from chips.rest(state, piece, trait, event.span, event.at_us)
        case AlreadyThere():
            state.lying[piece] = PieceOnPad(piece, trait, None)
        case Lifted():
            yield from chips.lift(state, piece, trait, event.at_us)


def _chip_on_centre(state: State, event: PieceEvent) -> None:
    others = tuple(chip for chip in state.chips_on_centre if chip != event.piece)
    if isinstance(event, Rested | AlreadyThere):
        state.chips_on_centre = (*others, event.piece)
    elif isinstance(event, Lifted):
        state.chips_on_centre = others


def _animal(state: State, event: PieceEvent) -> Iterator[Outcome]:
    _end_touch(state, event.piece, CENTRE)
    match event:
        case Touched():
            state.touching += (PieceOnPad(event.piece, CENTRE, event.span),)
        case Passed():
            yield from centre.open_if_alone(state)
        case Rested():
            yield from centre.rest(state, event)
        case AlreadyThere():
            yield from centre.found(state, event.piece)
        case Lifted():
            yield from centre.lift(state, event.piece, event.at_us)


def _end_touch(state: State, piece: str, pad: str) -> PieceOnPad | None:
    touch = next((spot for spot in state.touching if (spot.piece, spot.pad) == (piece, pad)), None)
    state.touching = tuple(spot for spot in state.touching if spot is not touch)
    return touch
