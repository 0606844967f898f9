"""Logs each change in the state of a reader, a node or a port, without flooding the log."""

import logging
from dataclasses import dataclass

LINES_AT_ONCE = 6
LINE_EVERY_US = 60_000_000
"""A subject that has used up `LINES_AT_ONCE` gets one more line after each such time."""


@dataclass(slots=True)
class _Subject:
    rested_at_us: int
    """When it will have all of its `LINES_AT_ONCE` again."""
    level: int = logging.NOTSET
    text: str = ""
    unlogged: int = 0
    """How many changes there have been since its last line."""


class StateLog:
    """Tell it each subject's state as often as you like. It writes one line when that state changes.

    A subject that keeps changing is held to one line a minute, which gives its latest state and the number
    of changes that were left out. Call `flush` regularly, so that this line is written.
    """

    def __init__(self, log: logging.Logger) -> None:
        self._log = log
        self._subjects: dict[str, _Subject] = {}
        self._waiting: dict[str, _Subject] = {}

    def trouble(self, subject: str, text: str) -> None:
        self._note(subject, logging.WARNING, text)

    def working(self, subject: str, text: str) -> None:
        self._note(subject, logging.INFO, text)

    def recovered(self, subject: str, text: str) -> None:
        """Like `working`, but silent about a subject that has never been in trouble."""
        if subject in self._subjects:
            self.working(subject, text)

    def flush(self, now_us: int) -> None:
        """Writes the lines that are due."""
        for name, subject in list(self._waiting.items()):
            if subject.rested_at_us - now_us <= (LINES_AT_ONCE - 1) * LINE_EVERY_US:
                skipped = subject.unlogged - 1
                note = f" It keeps changing; changes not logged: {skipped}." if skipped else ""
                self._log.log(subject.level, "%s %s%s", name, subject.text, note)
                subject.rested_at_us = max(subject.rested_at_us, now_us) + LINE_EVERY_US
                subject.unlogged = 0
                del self._waiting[name]

    def _note(self, name: str, level: int, text: str) -> None:
        subject = self._subjects.get(name) or self._subjects.setdefault(name, _Subject(0))
        if text != subject.text:
            subject.level, subject.text = level, text
            subject.unlogged += 1
            self._waiting[name] = subject
