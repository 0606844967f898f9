"""The open streams of events: how many there may be, and how they are woken."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from pigasus.web.pin import TooSoon
from pigasus.words import tr

MOST_STREAMS = 64
MOST_FOR_ONE_BROWSER = 4
"""A browser opens six connections to one host at most. Streams must leave it some for everything else."""


class Streams:
    """`open` belongs to the event loop, where nothing can come between its count and its entry."""

    def __init__(self) -> None:
        self._open: dict[asyncio.Event, tuple[asyncio.AbstractEventLoop, str | None]] = {}

    @contextmanager
    def open(self, browser: str | None) -> Iterator[asyncio.Event]:
        """Gives an event that is set whenever there is news. Raises `TooSoon` past a limit."""
        browsers = [other for _, other in self._open.values()]
        if len(browsers) >= MOST_STREAMS or (browser and browsers.count(browser) >= MOST_FOR_ONE_BROWSER):
            raise TooSoon(
                "too-many-tablets",
                tr(
                    "Too many screens are watching: "
                    "the limit is {most_streams}, and {most_for_one_browser} for one browser. Close one.",
                    most_streams=MOST_STREAMS,
                    most_for_one_browser=MOST_FOR_ONE_BROWSER,
                ),
            )
        news = asyncio.Event()
        self._open[news] = asyncio.get_running_loop(), browser
        try:
            yield news
        finally:
            del self._open[news]

    def wake(self) -> None:
        """Any thread may call it."""
        for news, (loop, _) in self._open.copy().items():
            if not news.is_set() and not loop.is_closed():
                loop.call_soon_threadsafe(news.set)
