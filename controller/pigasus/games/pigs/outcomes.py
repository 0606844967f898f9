"""Everything that Pigs announces, apart from the kit's `turn` and `finished`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pigasus.games.kit.race_report import RaceReport
from pigasus.games.outcome import Names, Outcome
from pigasus.games.pigs.state import ClosedBy
from pigasus.games.pigs.topic_words import ON_ANIMALS, Nouns

AnimalReason: TypeAlias = Literal[
    "already-scored", "round-running", "two-animals", "turn-again", "game-over", "nothing-to-find"
]
ChipReason: TypeAlias = Literal["early", "head-start", "own-chip", "spare", "out-of-turn", "removed"]

_ANIMAL_REASONS: Mapping[AnimalReason, str] = {
    "already-scored": "it has been scored",
    "round-running": "it did not stay for a second, so the round goes on",
    "two-animals": "two {centre}s lie on the centre",
    "turn-again": "it lay there before, and must be put down again",
    "game-over": "the game is over",
    "nothing-to-find": "it has none of the traits that are played",
}
_CHIP_REASONS: Mapping[ChipReason, str] = {
    "early": "it came before the {centre}",
    "head-start": "another player's head start is running",
    "own-chip": "that player already holds the {ring}",
    "spare": "that player has no chips left",
    "out-of-turn": "it is another player's turn",
    "removed": "a parent has removed it",
}


def _round_name(number: int, practice: bool, tie_break: bool) -> str:
    return "Practice round" if practice else "Tie-break" if tie_break else f"Round {number}"


@dataclass(frozen=True)
class RoundOpened(Outcome):
    """An animal has opened a round, or `replaced` the open one's. `early` players must lift a chip."""

    animal: str
    round: int
    practice: bool
    tie_break: bool
    replaced: str | None
    early: tuple[str, ...]
    kind: Literal["opened"] = "opened"

    def describe(self, names: Names) -> str:
        return f"{_round_name(self.round, self.practice, self.tie_break)}: {self.animal}"


@dataclass(frozen=True)
class AnimalIgnored(Outcome):
    """An animal on the centre opens no round."""

    animal: str
    reason: AnimalReason
    kind: Literal["animal-ignored"] = "animal-ignored"

    def describe(self, names: Names, nouns: Nouns = ON_ANIMALS.nouns) -> str:
        return f"{self.animal} opens nothing: " + _ANIMAL_REASONS[self.reason].format_map(nouns._asdict())


@dataclass(frozen=True)
class ChipTouched(Outcome):
    """A chip has come down and is shown at once. It claims nothing yet, and is not stored."""

    piece: str
    seat: str
    trait: str
    kind: Literal["touched"] = "touched"


@dataclass(frozen=True)
class CardClaimed(Outcome):
    """A chip holds a trait card that was free, or that was `passed_on` when its holder left."""

    piece: str | None
    seat: str
    trait: str
    passed_on: bool
    kind: Literal["claimed"] = "claimed"

    def describe(self, names: Names) -> str:
        who = names[self.seat]
        return f"{self.trait} passes to {who}" if self.passed_on else f"{who} holds {self.trait}"


@dataclass(frozen=True)
class RaceRuled(RaceReport, Outcome):
    """Two players' chips lie on one trait card, and one of them holds it."""

    trait: str
    kind: Literal["race"] = "race"

    def describe(self, names: Names) -> str:
        return f"{names[self.winner]} wins {self.trait} from {names[self.loser]} {self.how()}"


@dataclass(frozen=True)
class ChipIgnored(Outcome):
    """A chip lies on a trait card and claims nothing."""

    piece: str | None
    seat: str
    trait: str
    reason: ChipReason
    kind: Literal["chip-ignored"] = "chip-ignored"

    def describe(self, names: Names, nouns: Nouns = ON_ANIMALS.nouns) -> str:
        reason = _CHIP_REASONS[self.reason].format_map(nouns._asdict())
        return f"{names[self.seat]}'s chip on {self.trait} does not count: {reason}"


@dataclass(frozen=True)
class CardFreed(Outcome):
    """A trait card's holder has left, and no other chip lies there."""

    seat: str
    trait: str
    kind: Literal["freed"] = "freed"

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} lets go of {self.trait}"


@dataclass(frozen=True)
class ChipsMasked(Outcome):
    """The chips on a trait card are stacked, so the reader hears none of them."""

    trait: str
    kind: Literal["masked"] = "masked"

    def describe(self, names: Names) -> str:
        return f"The chips on {self.trait} silence each other"


@dataclass(frozen=True)
class ChipHeardAgain(Outcome):
    """A chip that seemed lifted answered once its reader was reset, so it counts."""

    seat: str
    trait: str
    kind: Literal["heard-again"] = "heard-again"

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]}'s chip had not left {self.trait}: the reader hears it again"


@dataclass(frozen=True)
class ClearedChipsCounted(Outcome):
    """The table was cleared before the round was scored, and these chips count as they lay."""

    pieces: tuple[str, ...]
    kind: Literal["cleared"] = "cleared"

    def describe(self, names: Names) -> str:
        return "The chips count as they lay before the table was cleared"


@dataclass(frozen=True)
class RoundKeptOpen(Outcome):
    """The round would have closed by itself, but these pads cannot be read."""

    pads: tuple[str, ...]
    kind: Literal["kept-open"] = "kept-open"

    def describe(self, names: Names) -> str:
        return "The round stays open: the table cannot read " + ", ".join(self.pads)


@dataclass(frozen=True)
class EndAsked(Outcome):
    """No card is held, so the table wants a second press to end the round. `cleared`: chips had lain."""

    cleared: bool
    kind: Literal["end-asked"] = "end-asked"

    def describe(self, names: Names, nouns: Nouns = ON_ANIMALS.nouns) -> str:
        return f"No {nouns.ring} is held. A second press ends the round"


@dataclass(frozen=True, slots=True)
class ScoredChip:
    """One chip of a scoring, with what it changed and its player's pigs afterwards."""

    seat: str
    trait: str
    correct: bool
    close_call: bool
    change: int
    pigs: int
    race: RaceReport | None

    def describe(self) -> str:
        if self.close_call:
            return self.trait + (" (a close call)" if self.correct else " (wrong, but a close call)")
        return self.trait + ("" if self.correct else " (wrong)")


@dataclass(frozen=True, slots=True)
class TeamScore:
    """The pigs of all players together and of the table, and what the table gained in the last round."""

    team: int
    table: int
    table_gain: int


@dataclass(frozen=True)
class RoundScored(Outcome):
    """A round is over. `why` names the trait worth explaining, and `turner` who turns the next animal."""

    round: int
    practice: bool
    tie_break: bool
    animal: str
    closed_by: ClosedBy
    at_us: int
    before: Mapping[str, int]
    after: Mapping[str, int]
    chips: tuple[ScoredChip, ...]
    missed: tuple[str, ...]
    why: str | None
    together: TeamScore | None
    turner: str | None
    kind: Literal["scored"] = "scored"

    def describe(self, names: Names) -> str:
        lines = [f"{_round_name(self.round, self.practice, self.tie_break)} is scored"]
        for seat, pigs in self.after.items():
            chips = ", ".join(chip.describe() for chip in self.chips if chip.seat == seat)
            lines.append(f"  {names[seat]} has {pigs}" + (f": {chips}" if chips else ""))
        if self.together:
            lines.append(f"  The table has {self.together.table}")
        if self.missed:
            lines.append("  Nobody found: " + ", ".join(self.missed))
        return "\n".join(lines)


@dataclass(frozen=True)
class TieBreakBegun(Outcome):
    """The players who share the win play one more round."""

    seats: tuple[str, ...]
    kind: Literal["tie-break"] = "tie-break"

    def describe(self, names: Names) -> str:
        return "A tie-break for " + " and ".join(names[seat] for seat in self.seats)


@dataclass(frozen=True)
class ScoringUndone(Outcome):
    """A parent has reopened this animal's round, or with no animal taken back the end of the game."""

    animal: str | None
    round: int
    kind: Literal["undone"] = "undone"

    def describe(self, names: Names) -> str:
        return f"Undone: {self.animal} is open again" if self.animal else "Undone: play goes on"


@dataclass(frozen=True)
class CardCorrected(Outcome):
    """A parent has given a trait card to a player, or taken it away. `action` is the command's name."""

    action: str
    trait: str
    seat: str
    kind: Literal["corrected"] = "corrected"

    def describe(self, names: Names) -> str:
        verb, preposition = ("takes", "from") if self.action == "remove-chip" else ("gives", "to")
        return f"A parent {verb} {self.trait} {preposition} {names[self.seat]}"


@dataclass(frozen=True)
class CorrectionUndone(Outcome):
    """A parent has taken back their last correction, which was the command `action`."""

    action: str
    trait: str | None
    seat: str
    kind: Literal["correction-undone"] = "correction-undone"

    def describe(self, names: Names) -> str:
        return f"Undone: {self.trait} is as it was" if self.trait else f"Undone: {names[self.seat]} is back"


@dataclass(frozen=True)
class PlayerDropped(Outcome):
    """A player has left the game."""

    seat: str
    kind: Literal["dropped"] = "dropped"

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} leaves the game"
