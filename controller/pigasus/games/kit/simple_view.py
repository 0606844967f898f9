"""The view of a game that has no `static/view.js`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class SimpleView:
    """The page draws this with the scores and the ring, and says the prompt when it changes."""

    prompt: Text | None = None
    picture: str | None = None
    """An address, such as /pictures/GAME/NAME.svg."""
    holders: Mapping[str, str] = field(default_factory=dict)
    """The seat whose chip is shown on each pad."""
