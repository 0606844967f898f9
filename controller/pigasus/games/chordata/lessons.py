"""What a game of Chordata shows about the players' knowledge: which class each took an animal for."""

from pigasus.games.base import Lesson
from pigasus.games.chordata import rules
from pigasus.games.chordata.layout import PLACES
from pigasus.games.chordata.state import Play, Reason, State


def lessons(state: State) -> list[Lesson]:
    """A mistake counts once in a game, and not while it would give away a card in a hand."""
    at = state.situation
    refused = (Play(each.piece, each.pad) for each in state.refused if each.reason is Reason.WRONG_CLASS)
    wrong = [
        play for play in dict.fromkeys((*refused, *state.tried)) if at.finished or play.piece in at.played
    ]
    right = [act for act in state.acts if isinstance(act, Play) and rules.kind_of(act) == "line-up"]
    return [*(_lesson(play, False) for play in wrong), *(_lesson(play, True) for play in right)]


def _lesson(play: Play, right: bool) -> Lesson:
    seat, class_ = PLACES[play.pad]
    return Lesson(seat, play.piece, f"class-{class_}", right)
