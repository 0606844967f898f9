"""Converts a node's ticks to the table's time."""

from bisect import bisect_right
from collections import deque
from math import ceil, inf

from pigasus_node.ticks import diff

# Two crystals, each well outside what it is sold for.
_MOST_DRIFT = 200e-6
# How far the drift may have moved, with temperature, since it was measured.
_WANDER = 3e-6
_DRIFT_MARKS_APART_US = 2_000_000
_DRIFT_MARKS = 60
# A margin is a difference of two mapped times, so the map is corrected gently unless it is far out.
_SLEW = 500e-6
_FAR_OUT_US = 3000
_FAST_SLEW = 0.05
_STEER_EVERY_US = 250_000
_KNOTS = 1200


class NodeClock:
    """Estimates the offset between a node's clock and the table's.

    A *count* is the node's ticks with the wraps undone, and the *offset* is table time minus count. A line
    from the node is read after it was stamped, which bounds the offset from above. A ping is stamped after it
    was sent, which bounds it from below. Between such lines the two bounds widen by the drift that is still
    possible.

    The map from ticks to time is made of straight pieces, each starting at a *knot*, and is steered gently
    towards the estimate.
    """

    def __init__(self, ticks: int, read_us: int) -> None:
        self._ticks = ticks
        self._count = 0
        self._read_us = read_us
        self._least: float = -inf
        self._most: float = read_us
        self._slowest, self._fastest = -_MOST_DRIFT, _MOST_DRIFT
        self._marks: deque[tuple[int, float, float]] = deque(maxlen=_DRIFT_MARKS)
        self._knots: list[int] = []
        self._pieces: list[tuple[float, float, float]] = []
        """From each knot on: the offset, the drift, and the rate of correction."""
        self._mapped_to = 0

    @property
    def doubt_us(self) -> float:
        """Half the distance between the bounds. Infinite until a ping has come back."""
        return (self._most - self._least) / 2

    @property
    def slack_us(self) -> int:
        """How far the map may be from the truth now."""
        offset = self._offset(self._count) if self._knots else self._estimate()
        return ceil(min(max(self._most - offset, offset - self._least), 1e6))

    def stamped_before(self, ticks: int, read_us: int) -> None:
        """The node's counter had reached `ticks` by the table's `read_us`."""
        # The table's own clock says how often the counter has wrapped in a long silence.
        passed_us = read_us - self._read_us
        moved = passed_us + diff(ticks, self._ticks + passed_us)
        if moved > 0:
            self._ticks, self._count, self._read_us = ticks, self._count + moved, read_us
            self._least += moved * self._slowest
            self._most += moved * self._fastest
        bound = read_us - self._count_of(ticks) + 1
        if bound < self._least:
            self._start_over()
        self._most = min(self._most, bound)
        self._measure_drift()
        if self._knots and self._count - self._knots[-1] >= _STEER_EVERY_US:
            self._steer()

    def stamped_after(self, ticks: int, sent_us: int) -> None:
        """The node's counter reached `ticks` no sooner than the table's `sent_us`."""
        count = self._count_of(ticks)
        bound = sent_us - count - 1 - abs(self._count - count) * _MOST_DRIFT
        if bound > self._most:
            self._start_over()
            self._most = bound + _FAR_OUT_US
        self._least = max(self._least, bound)

    def table_us(self, ticks: int) -> int:
        """The table's time at these ticks. Later ticks never map earlier, and an answer holds for five
        minutes.
        """
        count = self._count_of(ticks)
        if not self._knots:
            self._knots.append(self._count)
            self._pieces.append((self._estimate(), 0.0, 0.0))
        self._mapped_to = max(self._mapped_to, count)
        return count + round(self._offset(count))

    def _count_of(self, ticks: int) -> int:
        return self._count + diff(ticks, self._ticks)

    def _estimate(self) -> float:
        # Stamped lines far outnumber pings, so where the bounds are wide theirs is the closer one.
        return self._most - min(self.doubt_us, _FAR_OUT_US)

    def _offset(self, count: int) -> float:
        index = bisect_right(self._knots, count) - 1
        offset, drift, slew = self._pieces[max(index, 0)]
        if index < 0:
            return offset
        # A correction does not run on through a silence.
        since = count - self._knots[index]
        return offset + drift * since + slew * min(since, 2 * _STEER_EVERY_US)

    def _steer(self) -> None:
        count = max(self._count, self._mapped_to)
        offset = self._offset(count)
        error_us = self._estimate() - offset
        limit = _FAST_SLEW if abs(error_us) > _FAR_OUT_US else _SLEW
        if abs(error_us) > 100 * _FAR_OUT_US:
            offset, limit = (offset + error_us, 0.0) if error_us > 0 else (offset, 0.5)
        slew = max(-limit, min(limit, error_us / (2 * _STEER_EVERY_US)))
        self._knots.append(count)
        self._pieces.append((offset, (self._slowest + self._fastest) / 2, slew))
        if len(self._knots) > 2 * _KNOTS:
            del self._knots[:_KNOTS], self._pieces[:_KNOTS]

    def _measure_drift(self) -> None:
        if self._least == -inf or (self._marks and self._count - self._marks[-1][0] < _DRIFT_MARKS_APART_US):
            return
        slowest, fastest = -_MOST_DRIFT, _MOST_DRIFT
        for count, least, most in self._marks:
            slowest = max(slowest, (self._least - most) / (self._count - count) - _WANDER)
            fastest = min(fastest, (self._most - least) / (self._count - count) + _WANDER)
        if slowest > fastest:
            self._start_over()
        else:
            self._slowest, self._fastest = slowest, fastest
            self._marks.append((self._count, self._least, self._most))

    def _start_over(self) -> None:
        """The bounds contradict each other: one of the clocks has jumped."""
        self._least = -inf
        self._slowest, self._fastest = -_MOST_DRIFT, _MOST_DRIFT
        self._marks.clear()
