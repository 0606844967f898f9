"""Notices when nobody uses the table."""

from collections.abc import Callable

IDLE_US = 600_000_000


class IdleTimer:
    """Says when ten minutes have passed since it was restarted."""

    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self._used_us = now_us()

    def restart(self) -> None:
        self._used_us = self._now_us()

    @property
    def idle(self) -> bool:
        return self._now_us() - self._used_us > IDLE_US
