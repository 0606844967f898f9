"""What a game is told. Each event's `kind` is its name in the journal, and never changes.

`at_us` is the moment from which an event counts, which is earlier than the moment at which it is known:
a piece rests from when it was first seen, and is lifted from when it was last seen. So times may step
back a little from one event to the next. A `Command` or a `Deadline`, though, comes after every `Rested`,
`Passed` and `Lifted` that counts from before it, and before every one that counts from later. Where
the readers cannot tell whether a piece was lifted before it, the `Lifted` comes after it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias

from pigasus.games.stored import stored_as
from pigasus.pieces import Answers
from pigasus.table.referee import Span
from pigasus.table.second_look import Whether

Arguments: TypeAlias = Mapping[str, str | int | None]


@dataclass(frozen=True, slots=True)
class Touched:
    """A piece has come down on a pad, and is not yet resting. `Rested` or `Passed` follows."""

    kind: ClassVar[str] = "touched"
    at_us: int
    piece: str
    pad: str
    span: Span


@dataclass(frozen=True, slots=True)
class Passed:
    """A piece touched, and went again without resting."""

    kind: ClassVar[str] = "passed"
    at_us: int
    piece: str
    pad: str


@dataclass(frozen=True, slots=True)
class Rested:
    """A piece has lain on a pad for long enough to count. If it lay elsewhere, its `Lifted` came first."""

    kind: ClassVar[str] = "rested"
    at_us: int
    piece: str
    pad: str
    span: Span
    answers: Answers | None = field(default=None, metadata=stored_as("facts"))
    """A card's answers as they are now. The family may correct them later."""


@dataclass(frozen=True, slots=True)
class AlreadyThere:
    """A piece was lying there before the game began, or before the pads were rearranged."""

    kind: ClassVar[str] = "found"
    at_us: int
    piece: str
    pad: str


@dataclass(frozen=True, slots=True)
class Lifted:
    """A resting piece has gone. The game may never have been told that it rested."""

    kind: ClassVar[str] = "lifted"
    at_us: int
    piece: str
    pad: str


@dataclass(frozen=True, slots=True)
class Dealt:
    """The table deals a card that the game has chosen. It lies on no pad."""

    kind: ClassVar[str] = "dealt"
    at_us: int
    piece: str
    naming_us: int = 0
    """How long its name takes to say."""
    answers: Answers | None = None


@dataclass(frozen=True, slots=True)
class Tried:
    """`check_move` has raised `MoveRefused` for this move on screen. The game may remember it, in secret."""

    kind: ClassVar[str] = "tried"
    at_us: int
    piece: str
    pad: str


@dataclass(frozen=True, slots=True)
class Masked:
    """The chips on the pad are stacked and silence each other, or no longer do."""

    kind: ClassVar[str] = "masked"
    at_us: int
    pad: str
    masked: bool


@dataclass(frozen=True, slots=True)
class Outage:
    """From now on, exactly these pads cannot be read. A game is told of them only in a round."""

    kind: ClassVar[str] = "outage"
    at_us: int
    pads: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something that a game wants the table to find out about a piece on a pad, by a time."""

    whether: Whether
    piece: str
    pad: str
    until_us: int


@dataclass(frozen=True, slots=True)
class DoubtsSettled:
    """The answers to a game's doubts. The `Command` or `Deadline` that raised them comes next."""

    kind: ClassVar[str] = "looked"
    at_us: int
    confirmed: tuple[Doubt, ...]
    denied: tuple[Doubt, ...]


@dataclass(frozen=True, slots=True)
class Command:
    """A button, or a parent's correction. `args` have been checked against the game's `CommandSpec`."""

    kind: ClassVar[str] = "command"
    at_us: int
    name: str
    args: Arguments = field(default_factory=dict)
    seat: str | None = None
    """The player who gave it, if a tablet named one."""


@dataclass(frozen=True, slots=True)
class Paused:
    """A parent is correcting or setting up, or has finished. Meanwhile no timer may end a round or turn."""

    kind: ClassVar[str] = "paused"
    at_us: int
    paused: bool


@dataclass(frozen=True, slots=True)
class AnswersNow:
    """The answers of a card that the game named in `open_cards`. The family may have corrected them."""

    kind: ClassVar[str] = "answers"
    at_us: int
    piece: str
    answers: Answers


@dataclass(frozen=True, slots=True)
class Deadline:
    """The time that the game asked for has come."""

    kind: ClassVar[str] = "deadline"
    at_us: int


@dataclass(frozen=True, slots=True)
class Resumed:
    """The table has started again from the journal. Pieces that had only touched will touch anew."""

    kind: ClassVar[str] = "resumed"
    at_us: int


PieceEvent: TypeAlias = Touched | Passed | Rested | AlreadyThere | Lifted
"""A piece comes to a pad, lies on it, or leaves it."""

Event: TypeAlias = (
    PieceEvent
    | Dealt
    | Tried
    | Masked
    | Outage
    | DoubtsSettled
    | Command
    | Paused
    | AnswersNow
    | Deadline
    | Resumed
)
