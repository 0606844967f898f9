"""Moves the table to the Wi-Fi that a parent has chosen, and back if that fails."""

import logging
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from pigasus.network import hotspot, profiles
from pigasus.network.in_reach import Network, Security, look_around
from pigasus.network.nmcli import NmcliFailed, nmcli
from pigasus.network.profiles import Profile
from pigasus.store.settings import Settings
from pigasus.words import Malformed, NotFound, Refused, tr

log = logging.getLogger(__name__)

FAREWELL_S = 2.0
"""Time for the reply to reach the tablet, before the table leaves their network."""
_LONGEST_SSID_BYTES = 32
_KEY = "wifi.attempt"

Radio: TypeAlias = Literal["on", "off", "missing", "unmanaged"]
Outcome: TypeAlias = Literal["trying", "joined", "wrong-password", "not-found", "failed", "interrupted"]


@dataclass(frozen=True, slots=True)
class Attempt:
    """The last network that a parent chose, and how that went."""

    name: str
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class _Newcomer:
    ssid: bytes
    security: Security
    hidden: bool


def radio() -> Radio:
    try:
        if "wifi" not in nmcli("--get-values", "TYPE", "device").split():
            return "missing"
        return "on" if nmcli("radio", "wifi") == "enabled" else "off"
    except NmcliFailed:
        return "unmanaged"


class Wifi:
    """One change at a time. Any thread may call it.

    No stored network is touched until the new one works. So after a power cut or a crash at any moment,
    NetworkManager joins a network that worked, or the hotspot opens.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._changing = threading.Lock()
        self._heard: dict[str, Network] = {}

    def attempt(self) -> Attempt | None:
        """It is stored, since the tablet hears of it only when it has found the table again."""
        # Read in this order, an attempt that ends just now is not taken for one that was cut off.
        was_changing = self._changing.locked()
        if (stored := self._settings.get(_KEY)) is None:
            return None
        cut_off = stored["outcome"] == "trying" and not (was_changing or self._changing.locked())
        return Attempt(stored["name"], "interrupted" if cut_off else stored["outcome"])

    def clear_attempt(self) -> None:
        """A parent has read how it went."""
        with self._quick_change():
            self._settings.set(_KEY, None)

    def stored(self) -> list[Profile]:
        with _in_words():
            return profiles.stored()

    def in_reach(self) -> list[Network]:
        own = [profile.name for profile in self.stored() if profile.is_hotspot and profile.is_active]
        with _in_words():
            heard = [each for each in look_around(on_hotspot=bool(own)) if each.name not in own]
        self._heard = {network.name: network for network in heard}
        return heard

    def join(self, name: str, password: str) -> None:
        """Returns before the table leaves its network. With no password, it uses the one that is stored."""
        self._begin_change()
        try:
            before = self.stored()
            known = [] if password else [each for each in before if each.name == name and not each.is_hotspot]
            known = [each for each in known if each.joins_by_itself]
            target = known[0] if known else self._newcomer(name, password)
            self._settings.set(_KEY, asdict(Attempt(name, "trying")))
            threading.Thread(target=self._move, args=(name, target, password, before), daemon=True).start()
        except BaseException:
            self._changing.release()
            raise

    def forget(self, name: str) -> None:
        with self._quick_change():
            named = [each for each in self.stored() if each.name == name and not each.is_hotspot]
            if not named:
                raise NotFound("no-such-network", tr("The table has forgotten that network already."))
            if any(each.is_active for each in named):
                raise Refused(
                    "network-in-use", tr("The table is on that network now. Join another one first.")
                )
            with _in_words():
                for each in named:
                    profiles.delete(each.uuid)

    @contextmanager
    def _quick_change(self) -> Iterator[None]:
        self._begin_change()
        try:
            yield
        finally:
            self._changing.release()

    def _begin_change(self) -> None:
        if not self._changing.acquire(blocking=False):
            raise Refused("wifi-busy", tr("The table is changing its Wi-Fi just now. Wait a minute."))

    def _newcomer(self, name: str, password: str) -> _Newcomer:
        heard = self._heard.get(name)
        ssid = heard.ssid if heard else name.encode()
        if not 0 < len(ssid) <= _LONGEST_SSID_BYTES or b"\0" in ssid:
            raise Malformed(
                "bad-network-name",
                tr("A network’s name has 1 to 32 letters, and fewer with accents. Copy it from the router."),
            )
        if heard and heard.security == "unsupported":
            raise Refused(
                "network-unsupported",
                tr("This network asks for a user name, or has the outdated WEP. Choose another."),
            )
        if not password and not (heard and heard.needs_password):
            return _Newcomer(ssid, heard.security if heard else "none", hidden=not heard)
        # With a password the table never joins an open network, which anybody could have given that name.
        security: Security = "sae" if heard and heard.security == "sae" else "wpa-psk"
        fits = 8 <= len(password.encode()) <= 63 or re.fullmatch(r"[0-9a-fA-F]{64}", password)
        if not (fits or (password and security == "sae")) or re.search(r"[\0-\x1f\x7f]", password):
            raise Malformed(
                "bad-wifi-password", tr("A Wi-Fi password has 8 to 63 characters. Copy it from the router.")
            )
        return _Newcomer(ssid, security, hidden=not heard)

    def _move(self, name: str, target: Profile | _Newcomer, password: str, before: list[Profile]) -> None:
        try:
            time.sleep(FAREWELL_S)
            outcome = _try(name, target, password, before)
            if outcome != "joined":
                _go_back(before)
            log.info("Joining the Wi-Fi that a parent chose: %s", outcome)
            self._settings.set(_KEY, asdict(Attempt(name, outcome)))
        finally:
            self._changing.release()


def _try(name: str, target: Profile | _Newcomer, password: str, before: list[Profile]) -> Outcome:
    trial = None
    try:
        if isinstance(target, Profile):
            key = target.uuid
        else:
            key = trial = profiles.add_trial(target.ssid, target.security, hidden=target.hidden)
        profiles.activate(key, password)
        profiles.keep(key, name, [other for other in before if other.uuid != key])
    except NmcliFailed as failure:
        log.warning("NetworkManager says: %s", failure)
        if trial:
            with suppress(NmcliFailed):
                profiles.delete(trial)
        said = str(failure).lower()
        return "wrong-password" if "secrets" in said else "not-found" if "not be found" in said else "failed"
    return "joined"


def _go_back(before: list[Profile]) -> None:
    """To the Wi-Fi that the table was on, or else to its hotspot. A table on a cable has not moved."""
    for former in (profile for profile in before if profile.is_active):
        try:
            profiles.activate(former.uuid)
        except NmcliFailed:
            with suppress(NmcliFailed):
                nmcli("connection", "up", "id", hotspot.PROFILE)


@contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except NmcliFailed as failure:
        log.warning("NetworkManager says: %s", failure)
        raise Refused(
            "network-manager-failed",
            tr("The table’s network settings do not answer. Try again, or unplug it for a moment."),
        ) from failure
