"""Sightings of moves that no reader has to find: on the ideal rig, or on the tablet."""

from pigasus.table.referee import Span
from pigasus.table.sightings import TagArrived, TagMissing


class ExactMoves:
    """Remembers where each tag lies, and gives the sightings that a perfect reader would."""

    def __init__(self) -> None:
        self.lying: dict[str, int] = {}

    def move(self, uid: str, reader: int | None, span: Span) -> list[TagArrived | TagMissing]:
        """Puts a tag on a reader, or with none lifts it."""
        at_us = span.by_us
        old = self.lying.pop(uid, None)
        sightings: list[TagArrived | TagMissing] = []
        if old is not None and old != reader:
            sightings.append(TagMissing(old, uid, at_us, at_us))
        if reader is not None:
            self.lying[uid] = reader
            if old != reader:
                sightings.append(TagArrived(reader, uid, span))
        return sightings
