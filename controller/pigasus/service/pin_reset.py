"""A forgotten PIN. For two minutes after a reset a new one may be chosen. Then the old one holds again."""

from collections.abc import Callable

from pigasus.service.notices import PinReset
from pigasus.service.publisher import Publisher
from pigasus.store import Store

OPEN_US = 120_000_000
_KEY = "pin.reset"
_ASKED, _OPEN = "asked", "open"


def ask_for_reset(store: Store) -> None:
    """The two minutes begin when the service sees this, so another process may call it."""
    if store.settings.get("pin") is not None:
        store.settings.set(_KEY, _ASKED)


def is_reset(store: Store) -> bool:
    return store.settings.get(_KEY) is not None


def end_reset(store: Store) -> None:
    store.settings.set(_KEY, None)


class PinResetTimer:
    """Counts the two minutes on the table's clock, since anybody can set the date."""

    def __init__(self, store: Store, publisher: Publisher, now_us: Callable[[], int]) -> None:
        self._store = store
        self._publisher = publisher
        self._now_us = now_us
        self._ends_us: int | None = None
        # Pulling the plug must not save a reset for another day.
        if store.settings.get(_KEY) == _OPEN:
            end_reset(store)
        self.start_if_asked()

    def reset(self) -> None:
        with self._publisher.commit():
            ask_for_reset(self._store)
            self.start_if_asked()

    def start_if_asked(self) -> None:
        if self._store.settings.get(_KEY) == _ASKED:
            with self._publisher.commit():
                self._store.settings.set(_KEY, _OPEN)
                self._ends_us = self._now_us() + OPEN_US
                self._publisher.announce(PinReset())

    def tick(self) -> None:
        if self._ends_us is not None and self._now_us() >= self._ends_us:
            self._ends_us = None
            with self._publisher.commit():
                end_reset(self._store)
                self._publisher.mark_changed()
