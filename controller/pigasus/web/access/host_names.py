"""The host names that the table answers to."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from pigasus.store import Store

MOST_ALLOWED = 8

_KEY = "access.host-names"
# Names that nobody on the internet can own. Any other could be pointed at the table by its owner, whose
# pages the browser would then take for the table's own.
_HOME_SUFFIXES = (
    *(".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".test", ".example", ".invalid", ".fritz.box", ".speedport.ip"),
)


class HostNames:
    """Addresses, names that belong to a home network, and the names that a parent has allowed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.allowed: list[str] = store.settings.get(_KEY, [])

    def allow(self, names: Iterable[str]) -> None:
        """These names replace those that were allowed."""
        self.allowed = list(dict.fromkeys(name.lower().rstrip(".") for name in names))
        self._store.settings.set(_KEY, self.allowed or None)

    def answers_to(self, host: str) -> bool:
        """`host` is the request's Host header."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
            if name in self.allowed or name.endswith(_HOME_SUFFIXES):
                return True
            if not name or "." in name or ":" in name:
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True
