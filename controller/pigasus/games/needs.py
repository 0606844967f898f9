"""What a game needs of the family's pieces before it can start."""

from dataclasses import dataclass

from pigasus.pieces import Piece
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class Need:
    """At least `fewest` of these `pieces` must be there, and on a real table they must have tags."""

    names: Text
    """What the pieces are called, such as "Animals"."""
    pieces: tuple[Piece, ...]
    fewest: int
    seat: str | None = None
    """Only this seat needs them."""
    house_rule: str | None = None
    """The setting that asks for them. The game can be played without, under other house rules."""
