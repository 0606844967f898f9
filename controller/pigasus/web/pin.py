"""The parent's PIN: stored hashed, slow to guess, and exchanged for a token that lapses."""

import hashlib
import hmac
import math
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from pigasus.service.pin_reset import end_reset, is_reset
from pigasus.store import Store
from pigasus.words import Json, Refused, tr, tr_plural

FREE_TRIES = 3
LONGEST_WAIT_S = 900
TOKEN_IDLE_S = 1800
_MOST_TOKENS = 32
_ROUNDS = 100_000
_FAILURES = "pin.failures"
_STRANGERS_FAILURES = "pin.strangers-failures"


class Locked(Refused):
    """The caller lacks what this needs: the PIN, or having been let in."""


class TooSoon(Refused):
    """Asked more often than is allowed."""


@dataclass(slots=True)
class _Unlocked:
    pin: Json
    used_s: float


class Pin:
    """Checks the PIN, and keeps the tokens of unlocked tablets and programs. Any thread may call it."""

    def __init__(self, store: Store, now_s: Callable[[], float] = time.monotonic) -> None:
        self._settings = store.settings
        self._store = store
        self._now_s = now_s
        self._lock = threading.RLock()
        self._tokens: dict[str, _Unlocked] = {}
        # Failures are stored, and the wait starts again with the process: pulling the plug gains nothing.
        self._failed_s = dict.fromkeys((_FAILURES, _STRANGERS_FAILURES), now_s())

    @property
    def exists(self) -> bool:
        """Also during a reset, when the old PIN still unlocks."""
        return self._settings.get("pin") is not None

    def set(self, pin: str, old_pin: str | None) -> str:
        """Returns a token. It takes the old PIN or a reset, since a tablet may have been left unlocked."""
        with self._lock:
            if self.exists and not is_reset(self._store):
                if old_pin is None:
                    raise Locked("old-pin-needed", tr("To change the PIN, give the old one first."))
                self.verify(old_pin)
            salt = secrets.token_hex(16)
            stored = {"version": 1, "salt": salt, "rounds": _ROUNDS, "hash": _hash(pin, salt, _ROUNDS)}
            with self._store.transaction():
                self._settings.set("pin", stored)
                end_reset(self._store)
                for key in self._failed_s:
                    self._settings.set(key, None)
            return self._token(stored)

    def unlock(self, pin: str, *, stranger: bool = False) -> str:
        with self._lock:
            self.verify(pin, stranger=stranger)
            return self._token(self._stored())

    def verify(self, pin: str, *, stranger: bool = False) -> None:
        """Devices that are not let in have their own count of failures, so they cannot lock a parent out."""
        key = _STRANGERS_FAILURES if stranger else _FAILURES
        with self._lock:
            stored = self._stored()
            failures = self._settings.get(key, 0)
            if failures >= FREE_TRIES:
                pause_s = min(5 * 2 ** min(failures - FREE_TRIES, 10), LONGEST_WAIT_S)
                if (wait_s := math.ceil(self._failed_s[key] + pause_s - self._now_s())) > 0:
                    raise TooSoon(
                        "pin-wait",
                        tr_plural(
                            "Too many wrong tries. Wait {n} second.",
                            "Too many wrong tries. Wait {n} seconds.",
                            wait_s,
                        ),
                    )
            if not hmac.compare_digest(_hash(pin, stored["salt"], stored["rounds"]), stored["hash"]):
                self._failed_s[key] = self._now_s()
                self._settings.set(key, failures + 1)
                raise Locked("wrong-pin", tr("That is not the PIN. Please ask a parent."))
            self._settings.set(key, None)

    def accepts(self, token: str | None) -> bool:
        """A token dies with the PIN that it was given for. Each use keeps it from lapsing."""
        held = self._tokens.get(token or "")
        if not held or held.pin != self._settings.get("pin") or self._now_s() - held.used_s > TOKEN_IDLE_S:
            return False
        held.used_s = self._now_s()
        return True

    def check(self, token: str | None) -> None:
        if not self.accepts(token):
            self._stored()
            raise Locked("pin-needed", tr("This needs the parent's PIN."))

    def lock(self, token: str | None) -> None:
        with self._lock:
            self._tokens.pop(token or "", None)

    def lock_all_but(self, token: str | None) -> None:
        with self._lock:
            self._tokens = {other: held for other, held in self._tokens.items() if other == token}

    def _stored(self) -> Json:
        stored: Json | None = self._settings.get("pin")
        if stored is None:
            raise Locked("no-pin", tr("There is no parent's PIN yet. Choose one in the set-up."))
        return stored

    def _token(self, stored: Json) -> str:
        if len(self._tokens) >= _MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]
        token = secrets.token_urlsafe(24)
        self._tokens[token] = _Unlocked(stored, self._now_s())
        return token


def _hash(pin: str, salt: str, rounds: int) -> str:
    return hashlib.pbkdf2_hmac("sha256", pin.encode(), bytes.fromhex(salt), rounds).hex()
