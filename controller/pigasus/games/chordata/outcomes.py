"""Everything that Chordata announces, apart from the kit's `finished`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pigasus.games.chordata.state import Reason
from pigasus.games.outcome import Names, Outcome

_MOVES = {
    "open": "opens a class with {piece}",
    "line-up": "lines up {piece} for {points}",
    "food": "puts food in {pad}",
    "cut": "may cut into {pad}",
    "lock": "locks {pad}",
    "unlock": "unlocks {pad}",
    "transfer": "plays a transfer",
    "take": "takes {piece}",
    "discard": "discards {piece}",
}


@dataclass(frozen=True)
class MoveReport:
    """An allowed move, what it scored, and whether its player must draw a card."""

    seat: str
    piece: str
    pad: str
    move: str
    points: int
    draw: bool


@dataclass(frozen=True)
class CardPlayed(MoveReport, Outcome):
    """A move was made. `turn` says who is next, and `skipped` who has no card to play."""

    turn: str | None
    skipped: str | None
    kind: Literal["played"] = "played"

    def describe(self, names: Names) -> str:
        skipped = f". {names[self.skipped]} has no card, and is skipped" if self.skipped else ""
        return f"{names[self.seat]} {_MOVES[self.move].format_map(vars(self))}{skipped}"


@dataclass(frozen=True)
class CardRefused(Outcome):
    """A move is against the rules, and nothing has changed. A card that is too small is `behind` another."""

    seat: str
    piece: str
    pad: str
    reason: Reason
    behind: str | None
    kind: Literal["refused"] = "refused"

    def describe(self, names: Names) -> str:
        return f"{self.piece} on {self.pad} is refused: {self.reason}"


@dataclass(frozen=True)
class MoveUndone(Outcome):
    """A parent has taken back the move of these cards, or their own last command. `action` names which."""

    pieces: tuple[str, ...]
    turn: str
    action: str
    drew: bool = False
    """The player drew a card for the move, which goes back on the deck."""
    kind: Literal["undone"] = "undone"

    def describe(self, names: Names) -> str:
        return "Undone: " + (", ".join(self.pieces) or "the parent's last step")


@dataclass(frozen=True)
class CardsRecounted(Outcome):
    """A parent has said how many cards the hands and the deck really hold."""

    hands: Mapping[str, int]
    deck: int
    kind: Literal["mended"] = "mended"

    def describe(self, names: Names) -> str:
        hands = ", ".join(f"{names[seat]} {count}" for seat, count in self.hands.items())
        return f"A parent mends the count: {hands}, deck {self.deck}"
