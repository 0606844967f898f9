"""The settings and the state of a quiz."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigasus.games.quiz.outcomes import Answer, QuestionScored
from pigasus.games.quiz.questions import Question
from pigasus.games.seating import Seating
from pigasus.games.settings import Setting
from pigasus.pieces import Answers
from pigasus.table.referee import Span
from pigasus.words import tr

QUESTIONS = Setting("questions", tr("Questions"), "", free_text=True, remembered=False, secret=True)
HEAR_OUT = Setting("hear-out", tr("Hear each answer out"), True, house_rule=True, in_scripts=False)


@dataclass(frozen=True, slots=True)
class Chip:
    """A player's first chip, which is her answer."""

    answer: Answer
    span: Span


@dataclass(frozen=True)
class State:
    """Either a question is open, or the next one waits until the table is ready for it."""

    seating: Seating
    questions: tuple[Question, ...]
    scored: tuple[QuestionScored, ...] = ()
    opened: Span | None = None
    """When the open question was asked. None between questions."""
    chips: Mapping[str, Chip] = field(default_factory=dict)
    """The answers to the open question, by seat."""
    answers: Answers = field(default_factory=Answers)
    """Those of the open question's card."""
    due_us: int = 0
    """When the open question is scored, or the next one asked, unless something holds that up."""
    telling: bool = False
    """The table is telling the last scoring, or how to play."""
    lying: Mapping[str, str] = field(default_factory=dict)
    """The pad of each chip that lies on one."""
    revealed: int = 0
    """How many questions have had their answer told. After an undo that is more than are scored."""
    asked_twice: tuple[int, ...] = ()
    """The numbers of the questions that were scored when everybody had heard their answer."""
    masked: tuple[str, ...] = ()
    """The pads on which stacked chips have silenced each other, and none has been heard since."""
    unreadable: tuple[str, ...] = ()
    paused: bool = False
    ended: bool = False
    """A parent has ended the game early."""

    @property
    def finished(self) -> bool:
        return self.ended or len(self.scored) == len(self.questions)

    @property
    def question(self) -> Question | None:
        """The one that is open."""
        return self.questions[len(self.scored)] if self.opened else None

    @property
    def pigs(self) -> dict[str, int]:
        return {seat: sum(each.gains.get(seat, 0) for each in self.scored) for seat in self.seating.by_seat}

    @property
    def all_answered(self) -> bool:
        return len(self.chips) == len(self.seating.players)
