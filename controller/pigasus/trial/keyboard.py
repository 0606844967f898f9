"""The builder at a terminal, who answers with single keys."""

import contextlib
import os
import select
import termios
import time
import tty
from collections.abc import Callable, Iterator, Sequence

from pigasus.trial.builder import Answer, Request

_ENTER, _CTRL_D = "\n", "\x04"
_KEYS = {_ENTER: Answer.DONE, "s": Answer.SKIP, "r": Answer.REPEAT, "q": Answer.QUIT, _CTRL_D: Answer.QUIT}
# The trial moves on by itself, so an Enter that was meant for one request may come just after the next.
_READING_S = 1.0


class Keyboard:
    """A `Builder` who is a person."""

    def __init__(self, descriptor: int, now_s: Callable[[], float] = time.monotonic) -> None:
        self._descriptor, self._now_s = descriptor, now_s
        self._asked_s = now_s()

    @contextlib.contextmanager
    def key_by_key(self) -> Iterator[None]:
        """Keys act at once and are not shown, until this ends."""
        before = termios.tcgetattr(self._descriptor)
        tty.setcbreak(self._descriptor)
        try:
            yield
        finally:
            # The terminal is gone if the connection has dropped.
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, before)

    def ask(self, request: Request) -> None:
        self._asked_s = self._now_s()

    def answer(self) -> Answer | None:
        answer = _KEYS.get(self._key(0))
        return None if answer is Answer.DONE and self._too_soon() else answer

    def choose(self, numbers: Sequence[int], within_s: float) -> int | None:
        self._asked_s, by_key = self._now_s(), {str(number): number for number in numbers}
        while (left_s := self._asked_s + within_s - self._now_s()) > 0:
            key = self._key(left_s)
            if key in by_key:
                return by_key[key]
            if _KEYS.get(key) is Answer.QUIT or (key == _ENTER and not self._too_soon()):
                break
        return None

    def _too_soon(self) -> bool:
        return self._now_s() - self._asked_s < _READING_S

    def _key(self, within_s: float) -> str:
        """Empty if none was pressed. An arrow key, a paste or a burst of keys is no answer either."""
        if not select.select([self._descriptor], [], [], within_s)[0]:
            return ""
        try:
            typed = os.read(self._descriptor, 4096).decode(errors="replace").lower().replace("\r", _ENTER)
        except OSError:
            return _CTRL_D
        return _CTRL_D if not typed else typed[0] if len(set(typed)) == 1 else ""
