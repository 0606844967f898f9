"""What the trial asks of the person at the bench, and what that person can answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol


class Placing(Enum):
    """How the chips of a request are to lie. The readers cannot tell these apart."""

    CENTRED = auto()
    STACKED = auto()
    """They are to come down slowly, so that each is heard before the stack can silence it."""
    SIDE_BY_SIDE = auto()
    ON_A_SPACER = auto()
    ON_A_HIGH_SPACER = auto()


@dataclass(frozen=True)
class Request:
    """Something for the builder to do, and what lies on the bench once it is done."""

    text: str
    chips: tuple[int, int]
    """How many on pad 0, and how many on pad 1."""
    placing: Placing = Placing.CENTRED
    card: bool = False
    """A tagged trait card lies on pad 1, under its chips."""
    by_word: bool = False
    """Only the builder can say that it is done."""

    @property
    def tags(self) -> tuple[int, int]:
        return self.chips[0], self.chips[1] + self.card

    def checked(self) -> "Request":
        """The same once more, for when the parts should not be blamed before the builder has had a look."""
        text = f"That was not heard clearly. Check it, and take your hands off. {self.text}"
        return replace(self, text=text, by_word=True)


class Answer(Enum):
    """What the builder may say at any time."""

    DONE = auto()
    SKIP = auto()
    REPEAT = auto()
    QUIT = auto()


class Builder(Protocol):
    """The person at the bench, or a simulated one."""

    def ask(self, request: Request) -> None:
        """A new request. Whatever was said before it is no answer to it."""

    def answer(self) -> Answer | None:
        """What has been said since the last call. It never waits."""

    def choose(self, numbers: Sequence[int], within_s: float) -> int | None:
        """Waits for the number of a step to repeat. None ends the trial."""
