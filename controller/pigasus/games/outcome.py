"""The base class of everything that is announced to the tablets."""

from collections.abc import Mapping
from typing import TypeAlias

from pigasus.show.lines import Message
from pigasus.words import Refused, tr

Names: TypeAlias = Mapping[str, str]
"""The players' names by seat."""


class Outcome:
    """Something that happened, and why.

    Each kind is a frozen dataclass whose last field is `kind: Literal["its-name"] = "its-name"`. That name
    goes into the journal and the API, and so never changes. The class's docstring is its documentation there.
    """

    kind: str

    def describe(self, names: Names) -> str | None:
        """Its lines in the account that `pigasus replay` prints, if it is worth any."""
        return None


class MoveRefused(Refused):
    """A move on screen is against the rules. Only its own tablet gets the `outcome` that says why."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__("against-the-rules", tr("That move is not allowed."))
        self.outcome = outcome
        self.explanation: Message | None = None
        """The same in pictures and words, which the game's narrator adds."""
