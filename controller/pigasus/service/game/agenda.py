"""What the game session acts on next. A command or deadline is held up while the game has doubts."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TypeAlias

from pigasus.games.events import Arguments, Command, Deadline, Doubt, DoubtsSettled
from pigasus.service.game.match import Match
from pigasus.service.game.piece_tracker import PieceTracker
from pigasus.table.second_look import Question, SecondLook, Whether
from pigasus.table.sightings import Sighting
from pigasus.table.table import Due, Posted, Table
from pigasus.table.tag_on_reader import Change, Origin


@dataclass(slots=True)
class Request:
    """A command that waits for its place in the table's order."""

    match: Match
    name: str
    args: Arguments
    once: str | None
    seat: str | None
    moment: str | None
    """It is refused if the match has come to another by the time of its turn."""
    answer: Future[None] = field(default_factory=Future)
    look: Callable[[Match], None] | None = None
    """In place of a command, this is shown the match when its turn has come."""


Item: TypeAlias = Change | DoubtsSettled | Posted[Request] | Due


def event_of(item: Posted[Request] | Due, match: Match) -> Command | Deadline:
    """The item as the game is told of it, on the game's clock."""
    at_us = item.at_us + match.offset_us
    if isinstance(item, Due):
        return Deadline(at_us)
    return Command(at_us, item.item.name, item.item.args, item.item.seat)


@dataclass(slots=True)
class _Inquiry:
    """The doubts that hold up one command or deadline."""

    match: Match
    held_up: Posted[Request] | Due
    doubts: dict[Question, Doubt]
    look: SecondLook
    answered: bool = False


class Agenda:
    """Passes on the table's order of items, and has a game's doubts settled on the way."""

    def __init__(self, table: Table[Request], pieces: PieceTracker) -> None:
        self.recheck: tuple[int, frozenset[int]] = (0, frozenset())
        """The latest readers to reset, with a serial number, as `ScanSettings` takes them."""
        self._table = table
        self._pieces = pieces
        self._inquiry: _Inquiry | None = None

    @property
    def held_up(self) -> bool:
        return self._inquiry is not None

    def see(self, sighting: Sighting) -> None:
        if self._inquiry:
            self._inquiry.look.see(sighting)

    def next(self, match: Match | None) -> Item | None:
        """A command or deadline that raises doubts comes straight after its `DoubtsSettled`."""
        if inquiry := self._inquiry:
            if inquiry.match is match and not inquiry.answered:
                return self._findings(inquiry) or self._table.next_touch()
            self._inquiry = None
            # A deadline lapses if its game has left the table. A request is still owed its answer.
            if inquiry.match is match or isinstance(inquiry.held_up, Posted):
                return inquiry.held_up
        item = self._table.next(match.deadline_us if match else None)
        if match is None or item is None or isinstance(item, Change):
            return item
        if isinstance(item, Posted) and (item.item.match is not match or item.item.look):
            return item
        if doubts := match.game.doubts(match.state, event_of(item, match)):
            self._inquire(match, item, doubts)
            return self.next(match)
        return item

    def _inquire(self, match: Match, item: Posted[Request] | Due, doubts: Sequence[Doubt]) -> None:
        questions = {
            Question(doubt.whether, place, doubt.until_us - match.offset_us): doubt
            for doubt in doubts
            if (place := self._pieces.place_on(doubt.pad, doubt.piece, match))
            # A piece on the tablet has no reader that could have failed to hear it.
            and not (place.origin is Origin.SCREEN and doubt.whether is Whether.UNHEARD)
        }
        self._inquiry = _Inquiry(match, item, questions, SecondLook(self._table, questions))
        if readers := self._inquiry.look.readers:
            self.recheck = self.recheck[0] + 1, readers

    def _findings(self, inquiry: _Inquiry) -> DoubtsSettled | None:
        if (confirmed := inquiry.look.confirmed()) is None:
            return None
        inquiry.answered = True
        return DoubtsSettled(
            inquiry.held_up.at_us + inquiry.match.offset_us,
            confirmed=tuple(doubt for question, doubt in inquiry.doubts.items() if question in confirmed),
            denied=tuple(doubt for question, doubt in inquiry.doubts.items() if question not in confirmed),
        )
