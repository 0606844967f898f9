"""Pieces that are moved on the tablet. They rest and lift by the same timers as real ones."""

from typing import Any

from pigasus.table.exact import ExactMoves
from pigasus.table.referee import Span
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Origin


class TouchInput:
    """Turns a move on screen into sightings. They name the piece and its position, not a tag."""

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._moves = ExactMoves()

    def move(self, piece: str, position: int | None, span: Span) -> None:
        for sighting in self._moves.move(piece, position, span):
            self._table.tell(sighting, Origin.SCREEN)

    def lift(self, piece: str) -> None:
        self.move(piece, None, Span.exactly(self._table.source.now_us()))

    def lift_all(self) -> None:
        for piece in list(self._moves.lying):
            self.lift(piece)

    def forget_all(self) -> None:
        """Every piece is gone from the screen at once, and no game is told."""
        self._moves.lying.clear()
        self._table.clear_screen()

    def restore(self, piece: str, position: int) -> None:
        """It lay there before a restart, or in a backup."""
        self._moves.lying[piece] = position
