"""Points, winners, and the end of a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from pigasus.games.outcome import Names, Outcome


@dataclass(frozen=True)
class GameFinished(Outcome):
    """The game is over. Nobody wins one that was ended before anything was scored, or that the table won."""

    winners: tuple[str, ...]
    scores: Mapping[str, int]
    offer_tie_break: bool = False
    table_won: bool = False
    kind: Literal["finished"] = "finished"

    def describe(self, names: Names) -> str:
        return "The game is over, and the table has won" if self.table_won else "The game is over"


def points_for(score: int, *, right: bool, costs: bool = True) -> int:
    """What an answer adds to a score: one if right. A wrong one that `costs` takes one, never below zero."""
    if right:
        return 1
    return -1 if costs and score > 0 else 0


def leaders(scores: Mapping[str, int], among: Iterable[str] | None = None) -> tuple[str, ...]:
    """The seats that share the highest score."""
    seats = list(scores if among is None else among)
    most = max(scores[seat] for seat in seats)
    return tuple(seat for seat in seats if scores[seat] == most)
