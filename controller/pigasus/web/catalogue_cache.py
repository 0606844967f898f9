"""Serves the large lists of games and of cards, so that reading them does not hold up a game."""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any

from pydantic_core import to_json

from pigasus.games.base import Game
from pigasus.service.catalogue import catalogue, whole_topic, without_answers
from pigasus.service.runner import Runner
from pigasus.store import Store

MOST_REPLIES_A_SECOND = 40


class CatalogueCache:
    """Builds each list as JSON once for all who ask, and again only when the catalogue has changed."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._lock = threading.Lock()
        self._version: object = None
        self._json: dict[Hashable, bytes] = {}
        self._next_turn_s = 0.0

    def games(self, *, with_answers: bool) -> bytes:
        def build() -> object:
            games = self._runner.call(catalogue)
            return games if with_answers else list(map(without_answers, games))

        return self._cached(with_answers, build)

    def topic_of(self, game: Game[Any]) -> bytes:
        return self._cached(game.id, lambda: self._runner.call(lambda service: whole_topic(service, game)))

    def listing(self, make: Callable[[Store], object]) -> bytes:
        """`make` may read cards and tags, since a change to either is a change to the catalogue."""
        return self._cached(make, lambda: make(self._runner.engine.service.store))

    async def wait_for_turn(self) -> None:
        """Spaces the replies out. Without pauses they would keep Python's global lock from the game."""
        now_s = time.monotonic()
        turn_s = max(now_s, self._next_turn_s)
        self._next_turn_s = turn_s + 1 / MOST_REPLIES_A_SECOND
        await asyncio.sleep(turn_s - now_s)

    def _cached(self, key: Hashable, build: Callable[[], object]) -> bytes:
        with self._lock:
            # The version is read before the list, so a change in between only makes it be built once more.
            publisher = self._runner.engine.service.publisher
            version = publisher.run, publisher.catalogue_version
            if version != self._version:
                self._version, self._json = version, {}
            if key not in self._json:
                self._json[key] = to_json(build())
            return self._json[key]
