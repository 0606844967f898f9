"""What the steps of the set-up have in common."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from pigasus.games.outcome import Outcome
from pigasus.table.tag_on_reader import Change

Announce: TypeAlias = Callable[[Outcome], None]


class Step(Protocol):
    """A step of the set-up, which borrows some readers from the game."""

    @property
    def done(self) -> bool:
        """It then borrows no reader."""

    def borrows(self, reader: int) -> bool:
        """While it does, the game is not told of pieces that come to this reader."""

    def see(self, change: Change) -> None:
        """Takes every change on a reader."""


def is_random(uid: str) -> bool:
    """Phones show a new four-byte UID, beginning 08, every time (NXP AN10927)."""
    return len(uid) == 8 and uid.startswith("08")
