"""Records what a board answers its node, and plays that back on a bus that costs nothing."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from pigasus_node.board import Board

Tape = dict[str, list[Any]]
"""By the name of a board's method, its answers in order."""

_FILLING = ("read", "receive")
"""These answer in the buffer that is their last argument."""


def record(board: Board) -> Tape:
    """The tape grows for as long as the board is used."""
    tape: Tape = defaultdict(list)
    for name in ("ticks_us", "low_lines", "edge_us", *_FILLING):
        setattr(board, name, recorded(getattr(board, name), tape[name], fills=name in _FILLING))
    return tape


def recorded(call: Callable[..., Any], answers: list[Any], fills: bool = False) -> Callable[..., Any]:
    def recording(*args: Any) -> Any:
        result = call(*args)
        answers.append(bytes(args[-1][:result]) if fills else result)
        return result

    return recording


class TapeBoard(Board):
    """A board that answers from a tape at once, so that only the node's own code takes time."""

    def __init__(self, tape: Tape) -> None:
        self._ticks, self._lines, self._edges = (iter(tape[n]) for n in ("ticks_us", "low_lines", "edge_us"))
        self._reads, self._received = iter(tape["read"]), iter(tape["receive"])

    @property
    def played_out(self) -> bool:
        return not list(self._ticks)

    def ticks_us(self) -> Any:
        return next(self._ticks)

    def write(self, selects: int, data: bytes | bytearray) -> None:
        pass

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        into[:] = next(self._reads)

    def low_lines(self, lines: int) -> Any:
        return next(self._lines)

    def edge_us(self, line: int) -> Any:
        return next(self._edges)

    def hold_reset(self, lines: int) -> None:
        pass

    def button(self) -> bool:
        return False

    def collect(self) -> None:
        pass

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        return end - start

    def receive(self, into: bytearray) -> int:
        data = next(self._received)
        if data:
            into[: len(data)] = data
        return len(data)
