"""The devices that have been let in. Each holds a token, of which the table stores only a hash."""

import hashlib
import secrets
import threading
from dataclasses import asdict, dataclass, replace
from typing import Literal, TypeAlias

from pigasus.store import Store
from pigasus.words import NotFound, tr

MOST_DEVICES = 50
_KEY = "access.devices"
_DAY_S = 86_400

Way: TypeAlias = Literal["button", "pin", "code"]


@dataclass(frozen=True, slots=True)
class Device:
    """A browser or a program that may watch and play. Dates are seconds since 1970."""

    id: str
    name: str
    way: Way
    let_in_at: float
    seen_at: float
    token_hash: str


class Devices:
    """The stored list, with a copy in memory so that checking a request never waits for the disk."""

    def __init__(self, store: Store) -> None:
        self._settings = store.settings
        self._lock = threading.Lock()
        self._by_hash = {row["token_hash"]: Device(**row) for row in self._settings.get(_KEY, [])}

    def all(self) -> list[Device]:
        """The one that was seen longest ago comes first."""
        return list(self._by_hash.values())

    def find(self, token: str | None) -> Device | None:
        return self._by_hash.get(_hash(token)) if token else None

    def has(self, device: Device) -> bool:
        return device.token_hash in self._by_hash

    def let_in(self, name: str, way: Way, now_s: float) -> str:
        """Returns the new device's token. A full list drops its first, so that it shuts nobody out."""
        token = secrets.token_urlsafe(24)
        device = Device(secrets.token_hex(6), name, way, now_s, now_s, _hash(token))
        with self._lock:
            self._save([*self.all(), device][-MOST_DEVICES:])
        return token

    def note_seen(self, device: Device, now_s: float) -> None:
        """At most once a day, to spare the memory card."""
        with self._lock:
            if self.has(device) and now_s // _DAY_S != device.seen_at // _DAY_S:
                self._save([*self._without(device.id), replace(device, seen_at=now_s)])

    def remove(self, device_id: str) -> None:
        with self._lock:
            others = self._without(device_id)
            if len(others) == len(self._by_hash):
                raise NotFound("no-such-device", tr("That device has been removed already."))
            self._save(others)

    def _without(self, device_id: str) -> list[Device]:
        return [device for device in self.all() if device.id != device_id]

    def _save(self, devices: list[Device]) -> None:
        self._settings.set(_KEY, [asdict(device) for device in devices])
        self._by_hash = {device.token_hash: device for device in devices}


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
