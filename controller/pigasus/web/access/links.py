"""Short-lived keys for plain links, such as to a PDF or a backup, since a link cannot carry a token."""

import secrets
import time
from collections.abc import Callable

from starlette.requests import Request

LINK_LIFE_S = 60
_MOST_LINKS = 32


class Links:
    """A key opens one path. It works more than once, because browsers fetch a download twice."""

    def __init__(self, now_s: Callable[[], float] = time.monotonic) -> None:
        self._now_s = now_s
        self._made: dict[str, tuple[str, float]] = {}

    def key_for(self, path: str) -> str:
        if len(self._made) >= _MOST_LINKS:
            del self._made[next(iter(self._made))]
        key = secrets.token_urlsafe(18)
        self._made[key] = path, self._now_s()
        return key

    def opens(self, request: Request) -> bool:
        path, made_s = self._made.get(request.query_params.get("link", ""), (None, 0.0))
        fresh = self._now_s() - made_s <= LINK_LIFE_S
        return request.method == "GET" and path == request.scope["path"] and fresh

    def forget_all(self) -> None:
        self._made = {}
