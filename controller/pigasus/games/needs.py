"""What a game needs of the family's pieces before it can start."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigasus.games.seating import Value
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
    may_be_dealt: bool = False
    """They need no tags: where too few have one, the table deals them."""
    if_too_few: Text | None = None
    """What to say if fewer are there at all, in place of their number."""
    instead: Mapping[str, Value] = field(default_factory=dict)
    """The nearest house rules for which those that are there would do."""
