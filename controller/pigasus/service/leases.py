"""Keeps something going for as long as a page keeps asking for it."""

from collections.abc import Callable
from dataclasses import dataclass

LAPSE_US = 8_000_000
"""A page renews its lease every few seconds. One that is closed, asleep or out of reach does not."""
_MOST_PAGES = 64


@dataclass(frozen=True, slots=True)
class _Lease:
    began_us: int
    renewed_us: int
    longest_us: int


class Leases:
    """One lease for each page, which names itself by an id of its own choice."""

    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self._leases: dict[str, _Lease] = {}

    @property
    def held(self) -> bool:
        """Whether any page holds one."""
        now_us = self._now_us()
        return any(
            now_us - each.renewed_us <= LAPSE_US and now_us - each.began_us <= each.longest_us
            for each in self._leases.values()
        )

    def renew(self, page: str, longest_us: int) -> None:
        """However often it is renewed, a lease ends `longest_us` after it began."""
        now_us, old = self._now_us(), self._leases.pop(page, None)
        self._leases[page] = _Lease(old.began_us if old else now_us, now_us, longest_us)
        if len(self._leases) > _MOST_PAGES:
            self.end(next(iter(self._leases)))

    def end(self, page: str) -> None:
        self._leases.pop(page, None)
