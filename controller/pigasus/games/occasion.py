"""What a game may know of the table and the players when it makes its choices, just before it starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Occasion:
    """The argument of `Game.prepared`."""

    ring: Sequence[str | None]
    """The pad at each place that can be played on: on a real table, one for each reader."""
    seen: frozenset[str] = frozenset()
    """The pads whose tagged trait cards lie on the ring."""
    missed: Mapping[tuple[str, str], int] = field(default_factory=dict)
    """By card and trait: how many of the players have got it wrong, and not shown since that they know it."""
