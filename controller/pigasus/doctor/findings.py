"""The results of the doctor's checks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum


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
    text: str
    remedy: str = ""
    pads: tuple[int, ...] = ()


def ok(code: str, text: str) -> Finding:
    return Finding(Severity.OK, code, text)


def warning(code: str, text: str, remedy: str, pads: Iterable[int] = ()) -> Finding:
    return Finding(Severity.WARNING, code, text, remedy, tuple(sorted(pads)))


def fault(code: str, text: str, remedy: str, pads: Iterable[int] = ()) -> Finding:
    return Finding(Severity.FAULT, code, text, remedy, tuple(sorted(pads)))


def pads_in_words(pads: Iterable[int]) -> str:
    numbers = sorted(pads)
    return f"pad{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


@dataclass
class ReaderResults:
    """What the checks found out about one reader. None stands for what could not be checked."""

    pad: int
    node: str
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
