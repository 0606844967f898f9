"""The commands of Pigs, and those of them that end a round or the game."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pigasus.games.base import CommandSpec
from pigasus.games.events import Command
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import centre, chips, corrections, dealing, lifted_chips, scoring, turns, undo
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.outcomes import (
    AnimalIgnored,
    EndAsked,
    TieBreakBegun,
)
from pigasus.games.pigs.refusals import refused
from pigasus.games.pigs.state import ClosedBy, State
from pigasus.pieces.chips import SEATS
from pigasus.words import Text, tr

ASKED_US = 10_000_000
"""For how long a second press answers the question whether a round with no chips should end."""


def obey(state: State, command: Command) -> Iterator[Outcome]:
    if state.round and state.round.interrupted:
        chips.note_movement(state.round, command.at_us)
    yield from _COMMANDS[command.name](state, command)


def _end_round(state: State, command: Command) -> Iterator[Outcome]:
    if state.round is None or _was_for_the_last_round(state, command):
        return
    if _undecided(state):
        yield AnimalIgnored(state.round.animal.id, "two-animals")
    else:
        yield from scoring.close(state, state.round, ClosedBy.BUTTON, command.at_us)


def _ask_to_end(state: State, command: Command) -> Iterator[Outcome]:
    """A round that is scored with no chips is lost, so one press is not enough for that."""
    if dealing.takes_press(state, command.at_us):
        return
    round = state.round
    if round and not (round.held or round.reopened or lifted_chips.is_cleared_away(round)):
        cleared = bool(lifted_chips.cleared(round))
        answered = round.asked_us is not None and command.at_us - round.asked_us <= ASKED_US
        played = bool(round.claims or round.lifted) and not cleared
        if not (answered or played or _undecided(state) or _was_for_the_last_round(state, command)):
            round.asked_us = command.at_us
            yield EndAsked(cleared)
            return
    yield from _end_round(state, command)


def _was_for_the_last_round(state: State, command: Command) -> bool:
    """It was pressed while the table was still waiting to see whether the next animal would stay."""
    last = state.scored[-1] if state.scored else None
    return bool(
        last and last.closed_by is ClosedBy.NEXT_ANIMAL and command.at_us <= last.at_us + centre.STAY_US
    )


def _undecided(state: State) -> bool:
    """Taking one of two animals away settles it, unless the centre cannot see that."""
    return centre.crowded(state) and CENTRE not in state.unreadable_pads


def _pass(state: State, command: Command) -> Iterator[Outcome]:
    if (round := state.round) and round.turn:
        if command.seat not in (None, round.turn):
            raise turns.refusal(state, round)
        chips.note_movement(round, command.at_us)
        yield from turns.pass_on(state, round, round.turn)


def _tie_break(state: State, _: Command) -> Iterator[Outcome]:
    if state.tie_break:
        return
    if not scoring.offers_tie_break(state):
        raise refused("no-tie")
    state.tie_break = scoring.winners(state)
    yield TieBreakBegun(state.tie_break)


def _end_game(state: State, command: Command) -> Iterator[Outcome]:
    if state.round and (state.round.held or lifted_chips.is_cleared_away(state.round)):
        yield from _end_round(state, command)
    if not state.finished:
        state.ended, state.round = True, None
        yield scoring.finished(state)


def specs(traits: Sequence[str]) -> tuple[CommandSpec, ...]:
    """The commands of a game in which these traits are played."""

    def parents(name: str, names: Text, *args: str) -> CommandSpec:
        return CommandSpec(
            name, True, dict.fromkeys(args, str), names, {"trait": traits, "seat": tuple(SEATS)}
        )

    anybodys = ("end-round", "ask-to-end", "tie-break", "pass", "go-on", "deal")
    return (
        *(CommandSpec(name, parent=False) for name in anybodys),
        parents("undo", tr("The last step was taken back")),
        parents("overrule", tr("A race was overruled"), "trait", "seat"),
        parents("add-chip", tr("A chip was added"), "trait", "seat"),
        parents("remove-chip", tr("A chip was removed"), "trait"),
        parents("drop-player", tr("A player left the game"), "seat"),
        parents("end-game", tr("The game was ended early")),
    )


_COMMANDS: dict[str, Callable[[State, Command], Iterable[Outcome]]] = {
    "end-round": _end_round,
    "ask-to-end": _ask_to_end,
    "tie-break": _tie_break,
    "pass": _pass,
    "deal": dealing.ask,
    "go-on": lambda *_: (),
    "undo": lambda state, command: undo.undo(state, command.at_us),
    **dict.fromkeys(("overrule", "add-chip", "remove-chip", "drop-player"), corrections.correct),
    "end-game": _end_game,
}
