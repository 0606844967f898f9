"""Animals on the centre: which of them a round is about, and from when its clock runs."""

from collections.abc import Iterator
from dataclasses import replace

from pigasus.games.events import Rested
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import chips, turns
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.outcomes import AnimalIgnored, AnimalReason, RoundOpened
from pigasus.games.pigs.state import Animal, CentreCard, Round, State
from pigasus.pieces import Answers
from pigasus.pieces.chips import SEAT_OF
from pigasus.table.referee import Span

STAY_US = 1_000_000
"""An animal that has lain this long was meant, and not dropped or held over the centre by mistake."""


def rest(state: State, event: Rested) -> Iterator[Outcome]:
    animal = Animal.with_answers(event.piece, event.answers or Answers(), state.rules.traits)
    if reason := _barred(state, animal.id):
        state.centre[animal.id] = CentreCard(animal)
        yield AnimalIgnored(animal.id, reason)
        return
    round = state.round
    _settle_ambiguity(round, event.at_us)
    if round and round.animal.id == animal.id:
        state.centre[animal.id], round.animal_lifted_us = CentreCard(animal), None
    elif round and animal.id not in round.ambiguous:
        state.centre[animal.id] = CentreCard(animal, event.span, newcomer=True)
    else:
        state.centre[animal.id] = CentreCard(animal, event.span)
        yield from _admit(state, animal.id)
    _note_if_alone(state, event.at_us)


def found(state: State, animal: str) -> Iterator[Outcome]:
    """It may be left over from the last game, with that game's chips around it, so it opens nothing."""
    state.centre[animal] = CentreCard(Animal(animal))
    if to_turn_again(state) == animal:
        yield AnimalIgnored(animal, "turn-again")


def lift(state: State, animal: str, at_us: int) -> Iterator[Outcome]:
    was_crowded, before = crowded(state), state.round
    if state.centre.pop(animal, None) is None:
        return
    _settle_ambiguity(before, at_us)
    if before and before.animal.id == animal:
        before.animal_lifted_us = at_us
    if was_crowded and not crowded(state):
        _start_clock_now_unless_played(state, at_us)
        yield from open_if_alone(state)
        if round := state.round:
            round.ambiguous = (animal, round.animal.id)
            chips.restart_timers(round, at_us)
    _note_if_alone(state, at_us)


def crowded(state: State) -> bool:
    """Two animals lie there, and the table cannot know which of them is meant."""
    return len(_candidates(state)) > 1


def to_turn_again(state: State) -> str | None:
    """The top animal, if it would open the next round once it is lifted and put down again."""
    top = None if state.rules.table_deals else next(reversed(state.centre), None)
    if top is None or state.round or _candidates(state) or _barred(state, top):
        return None
    return None if state.centre[top].nothing_to_find else top


def with_nothing_to_find(state: State) -> str | None:
    """The top animal, if the table has asked for another because it has none of the traits."""
    top = next(reversed(state.centre), None)
    return top if top and state.centre[top].nothing_to_find and not state.round else None


def newcomers(state: State) -> dict[str, int]:
    """When each animal came that may end the open round. Some may only have touched so far."""
    if state.round is None:
        return {}
    touches = {
        spot.piece: spot.span.by_us
        for spot in state.touching
        if spot.pad == CENTRE and spot.span and spot.piece != state.round.animal.id
    }
    return touches | {id: each.span.by_us for id, each in state.centre.items() if each.newcomer and each.span}


def admit_newcomer(state: State, animal: str) -> Iterator[Outcome]:
    """It has ended the round, or found nothing to end. Now it is a candidate like any other."""
    state.centre[animal] = replace(state.centre[animal], newcomer=False)
    if reason := _barred(state, animal):
        yield from refuse(state, animal, reason)
        return
    if (round := state.round) and crowded(state) and not round.held:
        round.ambiguous, round.alone_us = tuple(each.animal.id for each in _candidates(state)), None
    yield from _admit(state, animal)


def refuse(state: State, animal: str, reason: AnimalReason) -> Iterator[Outcome]:
    state.centre[animal] = CentreCard(state.centre[animal].animal)
    yield AnimalIgnored(animal, reason)


def forget_waiting(state: State) -> None:
    """What lies on the centre now opens nothing until it is put down again. A newcomer is still to come."""
    state.centre = {
        id: each if each.newcomer else replace(each, span=None) for id, each in state.centre.items()
    }


def open_if_alone(state: State) -> Iterator[Outcome]:
    candidates = _candidates(state)
    if len(candidates) != 1 or (start := candidates[0].span) is None or _second_is_coming(state, start):
        return
    animal, round = candidates[0].animal, state.round
    forget_waiting(state)
    if reason := _barred(state, animal.id):
        yield AnimalIgnored(animal.id, reason)
    elif not animal.traits:
        # Any round that is still open is one that this animal would take over, with its chips.
        state.forget_corrected_cards()
        state.round, state.centre[animal.id] = None, CentreCard(animal, nothing_to_find=True)
        yield AnimalIgnored(animal.id, "nothing-to-find")
    elif round and animal.id in round.ambiguous and round.claims:
        replaced, round.animal, round.animal_lifted_us = round.animal.id, animal, None
        yield _opened(state, animal, replaced, early=set())
    else:
        yield from open_round(state, animal, start)


def _admit(state: State, animal: str) -> Iterator[Outcome]:
    if crowded(state):
        yield AnimalIgnored(animal, "two-animals")
    yield from open_if_alone(state)


def open_round(state: State, animal: Animal, start: Span, naming_us: int | None = None) -> Iterator[Outcome]:
    replaced = state.round.animal.id if state.round else None
    state.forget_corrected_cards()
    round = state.round = Round(animal, start, start.by_us, naming_us=naming_us)
    lying = [spot for spot in state.lying.values() if SEAT_OF[spot.piece] in state.playing]
    # The clock may start in the past, so a chip that already rests need not be early.
    timely = [
        (spot.span, spot)
        for spot in lying
        if spot.span and not chips.is_early(state, round, SEAT_OF[spot.piece], spot.span)
    ]
    early = {SEAT_OF[spot.piece] for spot in lying if (spot.span, spot) not in timely}
    yield _opened(state, animal, replaced, early)
    yield from turns.settle(state, round)
    for span, spot in sorted(timely, key=lambda each: each[0].by_us):
        chips.note_movement(round, span.by_us)
        yield from chips.play(state, round, spot.piece, spot.pad, span, span.by_us)


def _opened(state: State, animal: Animal, replaced: str | None, early: set[str]) -> Outcome:
    return RoundOpened(
        animal=animal.id,
        round=state.number,
        practice=state.number == 0,
        tie_break=bool(state.tie_break),
        replaced=replaced,
        early=tuple(seat for seat in state.playing if seat in early),
    )


def _barred(state: State, animal: str) -> AnimalReason | None:
    if state.finished:
        return "game-over"
    return "already-scored" if state.is_scored(animal) else None


def _candidates(state: State) -> list[CentreCard]:
    """The open round's animal, and those that could take its place. Others are only underneath."""
    current = state.round.animal.id if state.round else None
    return [each for id, each in state.centre.items() if id == current or (each.span and not each.newcomer)]


def _second_is_coming(state: State, first: Span) -> bool:
    """Two cards that stick together rest one after the other, and the first must not open a round."""
    coming = [(spot.piece, spot.span) for spot in state.touching if spot.pad == CENTRE]
    coming += [(id, each.span) for id, each in state.centre.items() if each.newcomer]
    return any(
        span is not None and span.by_us < first.by_us + state.rules.rest_us and not state.is_scored(id)
        for id, span in coming
    )


def _start_clock_now_unless_played(state: State, at_us: int) -> None:
    """Chips that came while two animals lay there stand. With none, head starts run from this moment."""
    spots = (*state.lying.values(), *state.touching)
    put_us = [spot.span.by_us for spot in spots if spot.span and spot.pad != CENTRE]
    for left in _candidates(state):
        if left.span and left.span.by_us < at_us and not any(left.span.by_us <= us < at_us for us in put_us):
            state.centre[left.animal.id] = replace(left, span=Span(at_us, at_us, at_us, left.span.slack_us))


def _settle_ambiguity(round: Round | None, at_us: int) -> None:
    if round and round.alone_us is not None and at_us - round.alone_us >= STAY_US:
        round.ambiguous = ()


def _note_if_alone(state: State, at_us: int) -> None:
    if round := state.round:
        alone = round.ambiguous and [each.animal.id for each in _candidates(state)] == [round.animal.id]
        round.alone_us = (round.alone_us or at_us) if alone else None
