"""The devices that are waiting for somebody to hold the table's button."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from pigasus.web.pin import TooSoon
from pigasus.words import tr

MOST_ASKING = 8


@dataclass(eq=False, slots=True)
class Asker:
    """One waiting device."""

    let_in: bool = False


class AskingDevices:
    """A hold lets a device in only if that one alone was asking, from the press to the release.

    Nobody at the table can tell which of two devices the button would answer, so it answers neither.
    This is the `HoldListener` of the service's button.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asking: list[Asker] = []
        self._chosen: Asker | None = None
        self.button: Literal["up", "down", "held"] = "up"
        """As the waiting device shows it: `held` means that it is time to let go."""

    def __len__(self) -> int:
        return len(self._asking)

    @contextmanager
    def ask(self) -> Iterator[Asker]:
        asker = Asker()
        with self._lock:
            if len(self._asking) >= MOST_ASKING:
                raise TooSoon(
                    "too-many-asking",
                    tr("Too many devices are asking to be let in. Use the PIN or the printed code."),
                )
            self._asking.append(asker)
            self._choose(None)
        try:
            yield asker
        finally:
            with self._lock:
                self._asking.remove(asker)
                self._choose(None)

    def pressed(self) -> bool:
        """Whether any device is asking, so that this press may be meant for it and not for the game."""
        with self._lock:
            self._choose(self._asking[0] if len(self._asking) == 1 else None)
            return bool(self._asking)

    def held(self) -> None:
        with self._lock:
            if self._chosen:
                self.button = "held"

    def released(self, *, lets_in: bool) -> None:
        with self._lock:
            if self._chosen and lets_in:
                self._chosen.let_in = True
            self._choose(None)

    def _choose(self, asker: Asker | None) -> None:
        self._chosen = asker
        self.button = "down" if asker else "up"
