"""Before a round is scored, the table can wait a little and settle what is in doubt about single tags."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pigasus.table.sightings import ReaderBlind, Sighting, TagArrived, TagsListed
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Place

RECHECK_US = 600_000
"""The longest wait for readers that were told to reset. A healthy one answers within about 100 ms."""


class Whether(StrEnum):
    """What can be asked about a tag."""

    RETURNS = "returns"
    """The lifted tag is heard there again in time."""
    STAYS = "stays"
    """The resting tag is not lifted before the time."""
    UNHEARD = "unheard"
    """The tag lies there unheard: it answers once its reader has been reset, and not before."""


@dataclass(frozen=True, slots=True)
class Question:
    """One thing to find out about one tag, by a time."""

    whether: Whether
    place: Place
    until_us: int


class SecondLook:
    """Waits for the answers. Its owner has `readers` reset, and meanwhile acts only on touches."""

    def __init__(self, table: Table[Any], questions: Collection[Question]) -> None:
        self.readers = frozenset(each.place.reader for each in questions if each.whether is Whether.UNHEARD)
        self._table = table
        self._questions = questions
        self._give_up_us = table.source.now_us() + RECHECK_US
        self._awaited = set(self.readers)
        self._resetting: set[int] = set()
        self._woken: set[tuple[str, int]] = set()

    def see(self, sighting: Sighting) -> None:
        match sighting:
            case ReaderBlind(reader) if reader in self._awaited:
                self._resetting.add(reader)
            case TagArrived(reader, uid) if reader in self._resetting:
                self._woken.add((uid, reader))
            case TagsListed(reader) if reader in self._resetting:
                self._resetting.remove(reader)
                self._awaited.remove(reader)

    def confirmed(self) -> list[Question] | None:
        """The questions whose answer is yes. None while any is open."""
        answers = {question: self._answer(question) for question in self._questions}
        return None if None in answers.values() else [question for question, yes in answers.items() if yes]

    def _answer(self, question: Question) -> bool | None:
        table, (uid, reader, origin) = self._table, question.place
        tag, presence = (uid, reader), table.presences[origin]
        if question.whether is Whether.UNHEARD:
            waiting = reader in self._awaited and table.source.now_us() < self._give_up_us
            return None if waiting else tag in self._woken
        over = table.horizon_us >= question.until_us
        if question.whether is Whether.RETURNS:
            return presence.touched_before(*tag, question.until_us) or (False if over else None)
        left = presence.left_before(*tag, question.until_us)
        return False if left else True if over and left is not None else None
