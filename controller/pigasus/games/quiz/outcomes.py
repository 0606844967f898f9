"""What happens in a quiz."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pigasus.games.kit.race_report import RaceReport
from pigasus.games.outcome import Names, Outcome

Answer: TypeAlias = Literal["yes", "no"]
"""It is also the id of the pad that gives it."""
ANSWERS: tuple[Answer, Answer] = ("yes", "no")


@dataclass(frozen=True)
class QuestionAsked(Outcome):
    """The race for this question has opened, or with `again` somebody wants to hear it once more."""

    number: int
    card: str
    trait: str
    again: bool = False
    kind: Literal["asked"] = "asked"

    def describe(self, names: Names) -> str:
        return f"Question {self.number}{' again' if self.again else ''}: {self.card}, {self.trait}?"


@dataclass(frozen=True)
class QuestionAnswered(Outcome):
    """A player's first chip has come to rest. Whether it is right is told only by the scoring."""

    seat: str
    answer: Answer
    kind: Literal["answered"] = "answered"

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} says {self.answer}"


@dataclass(frozen=True)
class QuestionScored(Outcome):
    """A question is over. `said` has each seat's answer, and `gains` what that adds to its pigs."""

    number: int
    card: str
    trait: str
    answer: Answer
    """The right one."""
    said: Mapping[str, Answer]
    winner: str | None
    gains: Mapping[str, int]
    race: RaceReport | None
    close_call: bool
    """A wrong answer costs no pig."""
    kind: Literal["question-scored"] = "question-scored"

    def describe(self, names: Names) -> str:
        lines = [f"The answer is {self.answer}"]
        if self.winner:
            race = f", and beats {names[self.race.loser]} {self.race.how()}" if self.race else ""
            lines.append(f"{names[self.winner]} wins a pig{race}")
        lines += [
            f"{names[seat]} is wrong{', and loses a pig' if self.gains[seat] else ''}"
            for seat, said in self.said.items()
            if said != self.answer
        ]
        return "\n  ".join(lines)


@dataclass(frozen=True)
class QuestionUndone(Outcome):
    """A parent has taken back this question's scoring, or with no number the end of the game."""

    number: int | None
    kind: Literal["question-undone"] = "question-undone"

    def describe(self, names: Names) -> str:
        return f"Undone: question {self.number} comes again" if self.number else "Undone: play goes on"
