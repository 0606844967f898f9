"""What a step finds, and the verdict that follows from all steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    """How a step ended. The values appear in the report."""

    PASSED = "passed"
    MENDED = "mended"
    """It failed, and then passed with another setting, or without something that the table can spare."""
    FAILED = "failed"
    UNCLEAR = "unclear"
    SKIPPED = "skipped"

    @property
    def good(self) -> bool:
        return self in (Outcome.PASSED, Outcome.MENDED)


@dataclass(frozen=True)
class Result:
    """What one step found, and what the builder is to do or to know because of that."""

    outcome: Outcome
    text: str
    advice: str = ""


class StepEnded(Exception):
    """Ends a step from the middle of a wait."""

    def __init__(self, outcome: Outcome, text: str, advice: str = "") -> None:
        super().__init__(text)
        self.result = Result(outcome, text, advice)


class Verdict(StrEnum):
    """The answer to "shall I buy the rest?". The values appear in the report."""

    BUY = "buy"
    CHANGE = "change"
    UNFINISHED = "unfinished"

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Verdict":
        outcomes = {result.outcome for result in results}
        if Outcome.FAILED in outcomes:
            return cls.CHANGE
        return cls.BUY if all(outcome.good for outcome in outcomes) else cls.UNFINISHED
