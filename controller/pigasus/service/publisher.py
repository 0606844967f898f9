"""Tells the tablets, and any other output, what has changed. It does so only after the change is stored."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from pigasus.games.outcome import Outcome
from pigasus.store import Store

KEPT_HAPPENINGS = 40


@dataclass(frozen=True, slots=True)
class Happening:
    """An outcome as it is published."""

    n: int
    """It rises by one with each happening."""
    outcome: Outcome
    game: str | None
    """The id of the game that announced it. None for the service's own notices."""
    at_us: int
    """When it happened, on the table's clock."""


Output: TypeAlias = Callable[[Sequence[Happening]], None]
"""Called on the service's thread after each change, with the new happenings, if any. It must not block."""


class Publisher:
    """Whoever changes something does it inside `commit`, or says so with `announce` or `mark_changed`."""

    def __init__(self, store: Store, now_us: Callable[[], int]) -> None:
        self.run = secrets.token_hex(4)
        """Tells this service from the one before a restart."""
        self.version = 0
        """Rises with every publication."""
        self.changes = 0
        """Rises with every change, also before it is published."""
        self.catalogue_version = 0
        """Rises when pieces, tags, layouts or house rules have changed."""
        self.history_version = 0
        """Rises when a past game has been deleted or rewritten."""
        self.happenings: deque[Happening] = deque(maxlen=KEPT_HAPPENINGS)
        self._store = store
        self._now_us = now_us
        self._outputs: list[Output] = []
        self._waiting: list[Happening] = []
        self._announced = 0
        self._published_changes = 0
        self._depth = 0

    def subscribe(self, output: Output) -> None:
        self._outputs.append(output)

    def announce(self, outcome: Outcome, game: str | None = None, at_us: int | None = None) -> None:
        n = self._announced + len(self._waiting) + 1
        self._waiting.append(Happening(n, outcome, game, self._now_us() if at_us is None else at_us))
        self.mark_changed()

    def mark_changed(self) -> None:
        self.changes += 1
        self._publish()

    def mark_catalogue_changed(self) -> None:
        self.catalogue_version += 1
        self.mark_changed()

    def mark_history_changed(self) -> None:
        self.history_version += 1
        self.mark_changed()

    @contextmanager
    def commit(self) -> Iterator[None]:
        """One transaction of the store. What is announced inside is published only if it succeeds."""
        before = len(self._waiting)
        with self.batch():
            try:
                with self._store.transaction():
                    yield
            except BaseException:
                del self._waiting[before:]
                raise

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Makes one publication of all that changes inside, however many commits that takes."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        self._publish()

    def _publish(self) -> None:
        if self._depth or self.changes == self._published_changes:
            return
        new, self._waiting, self._published_changes = self._waiting, [], self.changes
        self._announced += len(new)
        self.happenings += new
        self.version += 1
        for output in self._outputs:
            output(new)
