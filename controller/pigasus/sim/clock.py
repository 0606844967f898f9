"""The virtual clock of the models. It moves only when it is told to."""

import heapq
import itertools
import time
from collections.abc import Callable
from math import inf


class Clock:
    """The simulation's true time in microseconds, and the actions that are scheduled in it."""

    def __init__(self, now_us: float = 0) -> None:
        self.now_us = now_us
        self.due_us = inf
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def at(self, when_us: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (when_us, next(self._order), action))
        self.due_us = self._agenda[0][0]

    def run_until(self, until_us: float) -> None:
        agenda = self._agenda
        while self.due_us <= until_us:
            when_us, _, action = heapq.heappop(agenda)
            self.due_us = agenda[0][0] if agenda else inf
            if when_us > self.now_us:
                self.now_us = when_us
            action()
        if until_us > self.now_us:
            self.now_us = until_us

    def spend(self, us: float) -> None:
        until_us = self.now_us + us
        if self.due_us <= until_us:
            self.run_until(until_us)
        else:
            self.now_us = until_us


class WallClock(Clock):
    """Follows the machine's monotonic clock, each time it is asked to catch up. For one thread at a time."""

    def __init__(self) -> None:
        super().__init__(time.monotonic_ns() / 1000)

    def catch_up(self) -> None:
        self.run_until(time.monotonic_ns() / 1000)
