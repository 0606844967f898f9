"""The rules of the quiz."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from pigasus.games.events import (
    AlreadyThere,
    AnswersNow,
    Command,
    Deadline,
    Event,
    Lifted,
    Masked,
    Outage,
    Passed,
    Paused,
    Rested,
    Resumed,
)
from pigasus.games.kit.race import Racer, rule
from pigasus.games.kit.race_report import report
from pigasus.games.kit.scoring import GameFinished, leaders, points_for
from pigasus.games.outcome import Outcome
from pigasus.games.quiz.outcomes import (
    Answer,
    QuestionAnswered,
    QuestionAsked,
    QuestionScored,
    QuestionUndone,
)
from pigasus.games.quiz.questions import Question
from pigasus.games.quiz.state import HEAR_OUT, Chip, State
from pigasus.games.settings import LIFT
from pigasus.pieces import Answers
from pigasus.pieces.chips import SEAT_OF
from pigasus.table.referee import Span
from pigasus.words import Refused, tr

Step: TypeAlias = tuple[State, Sequence[Outcome]]

ANSWER_US = 3_000_000
"""How long the others have after the first chip."""
AFTER_A_BREAK_US = 10_000_000
"""How long they have after a restart, a pause or a dead reader. The question is said again meanwhile."""
STACK_US = 10_000_000
"""How long the table waits for stacked chips to be parted. It cannot tell if the whole stack is lifted."""
BREATH_US = 1_000_000
"""From the last chip's leaving to the question. A chip that only changes pads is down again by then."""


def step(state: State, event: Event) -> Step:
    after, outcomes = _apply(state, event)
    if after.finished and not state.finished:
        outcomes = [*outcomes, GameFinished(winners(after), after.pigs)]
    return (state if after == state else after), outcomes


def winners(state: State) -> tuple[str, ...]:
    return leaders(state.pigs) if state.finished and state.scored else ()


def deadline_us(state: State) -> int | None:
    if state.paused or state.finished or state.telling:
        return None
    if not state.opened:
        return state.due_us + STACK_US if state.masked else None if state.lying else state.due_us
    if not state.chips or kept_open(state):
        return None
    # The first right chip may be in a stack of which no chip has been heard.
    unheard = {*state.masked} - {chip.answer for chip in state.chips.values()}
    return state.due_us + (STACK_US if unheard and not state.all_answered else 0)


def kept_open(state: State) -> bool:
    """Somebody's answer may lie on a pad that cannot be read."""
    return bool(state.opened and state.unreadable) and not state.all_answered


def _apply(state: State, event: Event) -> Step:
    match event:
        case Command():
            return _obey(state, event)
        case Deadline() if deadline_us(state) is not None:
            if state.opened:
                return _score(state, event.at_us)
            if state.masked:
                return _after_a_breath(replace(state, masked=()), event.at_us), []
            return _ask(state, event.at_us)
        case Rested() | AlreadyThere() if SEAT_OF.get(event.piece) in state.seating.by_seat:
            state = replace(state, lying={**state.lying, event.piece: event.pad})
            if not state.opened:
                return _heard_on(state, event.pad), []
            return _answer(state, event) if isinstance(event, Rested) else (state, [])
        case Lifted() if state.lying.get(event.piece) == event.pad:
            state = replace(state, lying={id: pad for id, pad in state.lying.items() if id != event.piece})
            return (state if state.opened else _after_a_breath(state, event.at_us)), []
        case AnswersNow() if state.question and state.question.card == event.piece:
            return replace(state, answers=event.answers), []
        # At a scoring the table gives a silent stack up for gone. It would answer the next question.
        case Masked() if state.opened:
            others = _heard_on(state, event.pad).masked
            return replace(state, masked=(*others, event.pad) if event.masked else others), []
        case Passed() if not state.opened and event.pad in state.masked:
            return _after_a_breath(_heard_on(state, event.pad), event.at_us), []
        case Outage():
            after = replace(state, unreadable=event.pads)
            # A reader that blinked for a moment does not lengthen the question.
            waited = kept_open(state) and not kept_open(after) and event.at_us > state.due_us
            return (replace(after, due_us=event.at_us + ANSWER_US) if waited else after), []
        case Paused():
            return _after_a_break(replace(state, paused=event.paused), event.at_us), []
        case Resumed():
            fresh = replace(state, unreadable=(), paused=False)
            return _after_a_break(fresh, event.at_us), []
    return state, []


def _heard_on(state: State, pad: str) -> State:
    return replace(state, masked=tuple(each for each in state.masked if each != pad))


def _ask(state: State, at_us: int) -> Step:
    question = state.questions[len(state.scored)]
    asked = QuestionAsked(len(state.scored) + 1, question.card, question.trait)
    return replace(state, opened=Span.exactly(at_us)), [asked]


def _answer(state: State, event: Rested) -> Step:
    seat, answer = SEAT_OF[event.piece], cast(Answer, event.pad)
    # Of two chips that a player puts down together, the one that is known first need not have been first.
    if (known := state.chips.get(seat)) and known.span.likeliest_us <= event.span.likeliest_us:
        return state, []
    after = replace(state, chips={**state.chips, seat: Chip(answer, event.span)})
    due_us = state.due_us if state.chips else event.at_us + ANSWER_US
    # Even the last answer waits for a deadline, which comes after every chip that was down before it.
    due_us = min(due_us, event.at_us) if after.all_answered else due_us
    return replace(after, due_us=due_us), [QuestionAnswered(seat, answer)]


def _score(state: State, at_us: int) -> Step:
    scored = _scoring(state, cast(Question, state.question), cast(Span, state.opened))
    twice = (scored.number,) if scored.number <= state.revealed else ()
    after = replace(
        _closed(state, at_us),
        scored=(*state.scored, scored),
        revealed=max(state.revealed, scored.number),
        asked_twice=(*state.asked_twice, *twice),
    )
    return after, [scored]


def _scoring(state: State, question: Question, opened: Span) -> QuestionScored:
    number, said = len(state.scored) + 1, {seat: chip.answer for seat, chip in state.chips.items()}
    answer: Answer = "yes" if question.trait in state.answers.traits else "no"
    close = question.trait in state.answers.close
    gains = {
        seat: 0 if said[seat] == answer else points_for(state.pigs[seat], right=False, costs=not close)
        for seat in said
    }
    winner = race = None
    if racers := [Racer(seat, chip.span) for seat, chip in state.chips.items() if chip.answer == answer]:
        verdict = rule(racers, state.seating.by_seat, f"{state.seating.seed} {number}")
        winner, race = verdict.winner.seat, report(verdict.winner, verdict.rivals, opened)
        gains[winner] = 1
    return QuestionScored(number, question.card, question.trait, answer, said, winner, gains, race, close)


def _closed(state: State, at_us: int) -> State:
    """With no question open, and something to tell before the next."""
    telling = bool(HEAR_OUT.value(state.seating))
    closed = replace(state, opened=None, chips={}, answers=Answers(), telling=telling, due_us=at_us)
    return _after_a_breath(closed, at_us)


def _after_a_breath(state: State, at_us: int) -> State:
    """A lift is known only some time later. A chip that comes before that cannot have heard the question."""
    least_us = BREATH_US if HEAR_OUT.value(state.seating) else 0
    return replace(
        state, due_us=max(state.due_us, at_us + max(least_us, int(LIFT.value(state.seating)) * 1000))
    )


def _after_a_break(state: State, at_us: int) -> State:
    if state.finished:
        return state
    if state.opened and not state.all_answered:
        return replace(state, due_us=at_us + AFTER_A_BREAK_US)
    return _after_a_breath(state, at_us)


def _obey(state: State, command: Command) -> Step:
    at_us, question = command.at_us, state.question
    match command.name:
        case "undo":
            return _undo(state, at_us)
        case _ if state.finished:
            pass
        case "end-game":
            return replace(_closed(state, at_us), ended=True), []
        case "again" if question:
            return state, [QuestionAsked(len(state.scored) + 1, question.card, question.trait, again=True)]
        case "told" if state.telling:
            return replace(state, telling=False, due_us=max(state.due_us, at_us)), []
        case "go-on" if state.chips and kept_open(state):
            return _score(state, at_us)
        case "go-on" if not question:
            # A dead reader never reports the lift. A chip that does still lie there is no answer anyway.
            return replace(state, lying={}, masked=(), due_us=max(state.due_us, at_us)), []
    return state, []


def _undo(state: State, at_us: int) -> Step:
    if state.ended:
        return replace(_closed(state, at_us), ended=False), [QuestionUndone(None)]
    if not state.scored:
        raise Refused(
            "nothing-to-undo", tr("Nothing has been scored or corrected, so there is nothing to undo.")
        )
    return replace(_closed(state, at_us), scored=state.scored[:-1]), [QuestionUndone(len(state.scored))]
