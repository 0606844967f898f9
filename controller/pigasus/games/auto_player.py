"""What moves pieces by itself when a game is played on screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pigasus.pieces import Piece

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class AutoMove:
    """Puts a piece on a pad, or with no pad lifts it."""

    at_us: int
    piece: str
    pad: str | None


@dataclass(frozen=True, slots=True)
class AutoCommand:
    """Gives a command that needs no parent."""

    at_us: int
    command: str


class AutoPlayer(Generic[State]):
    """Deals, clears up, and plays the computer's seats. This base only hands each player their chips."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.listening = False
        """The table is telling a scoring, which a polite player hears out."""
        self._pieces = pieces

    def moves(self, state: State, lying: Mapping[str, str], now_us: int) -> Sequence[AutoMove | AutoCommand]:
        """Called about every 20 ms. Each move is returned once, at most 100 ms before its time.

        `lying` gives the pad of every piece that has been put down and not lifted.
        """
        return ()

    def delay(self, by_us: int) -> None:
        """The game has waited for a parent, so all that was planned is to come this much later."""

    def tray(self, state: State, seat: str) -> Sequence[str]:
        """The pieces that only this seat may move. If they are cards, only this seat sees them."""
        return [piece.id for piece in self._pieces if piece.seat == seat]

    def supply(self, state: State) -> Sequence[str]:
        """The pieces that anybody may move."""
        return ()
