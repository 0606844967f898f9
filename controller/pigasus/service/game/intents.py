"""Keeps a move on screen from counting in a later round or turn than it was made in."""

from pigasus.games.events import Event, Passed, Rested
from pigasus.words import Refused, tr


def too_late() -> Refused:
    return Refused("too-late", tr("That came too late: the game has moved on."))


class Intents:
    """A piece rests only some time after it was put down. This remembers the moment that it was meant for."""

    def __init__(self) -> None:
        self._moments: dict[str, str] = {}
        self._missed: list[str] = []

    def note(self, piece: str, moment: str | None) -> None:
        """With no moment, the piece counts whenever it rests."""
        self._moments.pop(piece, None)
        if moment is not None:
            self._moments[piece] = moment

    def is_pending(self, piece: str) -> bool:
        return piece in self._moments

    def checked(self, event: Event, moment: str) -> Event:
        """The event, unless it is a piece resting too late. To the game, that piece has then only passed."""
        if isinstance(event, Rested) and self._moments.pop(event.piece, moment) != moment:
            self._missed.append(event.piece)
            return Passed(event.at_us, event.piece, event.pad)
        return event

    def take_missed(self) -> list[str]:
        """The pieces that came too late, and are to be taken off the table."""
        missed, self._missed = self._missed, []
        return missed
