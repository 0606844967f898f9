"""Takes back the last move, recount or early end."""

from dataclasses import replace
from functools import reduce

from pigasus.games.chordata import rules
from pigasus.games.chordata.outcomes import MoveUndone
from pigasus.games.chordata.state import Play, Recount, State, dealt
from pigasus.games.outcome import Outcome
from pigasus.words import Refused, tr


def next_undo(state: State) -> MoveUndone | None:
    """What undo would announce."""
    return _undone(state)[1] if state.acts or state.situation.ended else None


def undo(state: State) -> tuple[State, list[Outcome]]:
    if not (state.acts or state.situation.ended):
        raise Refused("nothing-to-undo", tr("No move has been made, so there is nothing to undo."))
    before, outcome = _undone(state)
    return before, [outcome]


def _undone(state: State) -> tuple[State, MoveUndone]:
    now = state.situation
    if now.ended:
        return replace(state, situation=replace(now, ended=False)), MoveUndone((), now.turn, "end-game")
    kept = len(state.acts) - 1
    if _is_take(state.acts[kept]):
        kept -= 1
        while isinstance(state.acts[kept], Recount):
            kept -= 1
    at = reduce(rules.after, state.acts[:kept], dealt(now.rules))
    plays = [act for act in state.acts[kept:] if isinstance(act, Play)]
    outcome = MoveUndone(
        pieces=tuple(play.piece for play in plays),
        turn=at.turn,
        action=rules.kind_of(plays[-1]) if plays else "mend-count",
        drew=bool(plays) and plays[0].piece not in at.played and at.deck > 0,
    )
    return replace(state, situation=at, acts=state.acts[:kept]), outcome


def _is_take(act: Play | Recount) -> bool:
    return isinstance(act, Play) and rules.kind_of(act) == "take"
