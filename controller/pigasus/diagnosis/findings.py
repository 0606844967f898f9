"""The results of the doctor's checks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from pigasus.diagnosis.places import Places
from pigasus.words import Json, Text, verbatim

Words: TypeAlias = Text | str
"""A message, or plain English for a check that only the terminal's doctor can make."""


class Severity(StrEnum):
    """Only a fault makes the doctor fail."""

    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    """One result, with its remedy and the pads that it concerns."""

    level: Severity
    code: str
    text: Text
    remedy: Text
    pads: tuple[int, ...]
    quoted: tuple[str, ...] = ()
    """The lines of a node that show it."""

    def json(self) -> Json:
        """As the report has it, in English."""
        return {**vars(self), "text": self.text.en, "remedy": self.remedy.en}


def ok(code: str, text: Words, pads: Iterable[int] = ()) -> Finding:
    return _finding(Severity.OK, code, text, "", pads)


def warning(code: str, text: Words, remedy: Words, pads: Iterable[int] = ()) -> Finding:
    return _finding(Severity.WARNING, code, text, remedy, pads)


def fault(code: str, text: Words, remedy: Words, pads: Iterable[int] = ()) -> Finding:
    return _finding(Severity.FAULT, code, text, remedy, pads)


def _finding(level: Severity, code: str, text: Words, remedy: Words, pads: Iterable[int]) -> Finding:
    return Finding(level, code, _text(text), _text(remedy), tuple(sorted(pads)))


def _text(words: Words) -> Text:
    return verbatim(words) if isinstance(words, str) else words


def healthy(findings: Iterable[Finding]) -> bool:
    return all(finding.level is not Severity.FAULT for finding in findings)


def pads_in_words(pads: Iterable[int]) -> str:
    """For the checks that only the terminal's doctor makes."""
    return Places(()).pads(pads).en


@dataclass
class ReaderResults:
    """What the checks found out about one reader. None stands for what could not be checked."""

    pad: int
    node: str
    fitted: bool = True
    """False where the builder has said that there is no reader yet."""
    version: str | None = None
    read_back_errors: float | None = None
    """The share of written patterns that came back changed."""
    reset_wire: bool | None = None
    irq_wire: bool | None = None
    error_rate: float | None = None
    """The worst share of failed exchanges with tags that the node reported."""
    seen: list[str] = field(default_factory=list)
    lying: list[str] | None = None
    """The tags that were there when the watch ended."""
    second_opinion: str | None = None
    """The start of the UID that mfrc522 read, or empty if it saw nothing."""
    steps_work: bool | None = None
    """Whether making the receiver less sensitive was seen to silence a tag."""
    heard_at_steps: list[int] | None = None
    """How many replies of the tag that lay there were heard at each step."""

    @property
    def answers(self) -> bool:
        return self.read_back_errors == 0
