"""The questions of a quiz, as `pigasus replay --json` and the history give them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.kit.race_report import PastRace
from pigasus.games.quiz.outcomes import Answer, QuestionScored, QuestionUndone
from pigasus.games.quiz.state import State
from pigasus.games.stored import from_stored
from pigasus.words import Json


@dataclass(frozen=True, slots=True)
class QuestionResult:
    """One scored question: its right `answer`, what each seat `said`, and who won the pig."""

    card: str
    trait: str
    answer: Answer
    said: Mapping[str, Answer]
    winner: str | None
    dead_heat: bool
    margin_ms: tuple[float, float] | None


@dataclass(frozen=True, slots=True)
class QuizResult:
    """All questions that have been scored."""

    questions: list[QuestionResult]


def result(state: State) -> QuizResult:
    return QuizResult([_question(each) for each in state.scored])


def races(outcomes: Sequence[Json]) -> list[PastRace]:
    """Those of the questions that were scored, and not taken back."""
    scorings: list[Json] = []
    for outcome in outcomes:
        if outcome["kind"] == QuestionScored.kind:
            scorings.append(outcome)
        elif outcome["kind"] == QuestionUndone.kind and outcome["number"]:
            del scorings[-1:]
    return [
        from_stored(PastRace, {**each["race"], "card": each["card"], "pad": each["answer"]})
        for each in scorings
        if each["race"]
    ]


def _question(scored: QuestionScored) -> QuestionResult:
    race = scored.race
    dead_heat, margin_ms = (race.dead_heat, race.margin_ms) if race else (False, None)
    return QuestionResult(
        scored.card, scored.trait, scored.answer, scored.said, scored.winner, dead_heat, margin_ms
    )
