"""The Wi-Fi networks that the table can hear."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from pigasus.network.nmcli import nmcli

MOST_NETWORKS = 40
BEFORE_HOTSPOT = Path("/run/pigasus-hotspot/networks")
"""A radio that is a hotspot hears little, so hotspot-watch.sh leaves its last look here."""

# In hex, since a neighbour chooses these bytes, and nmcli would print a line break among them as it is.
_FIELDS = "SSID-HEX,MODE,SIGNAL,SECURITY"
_ROW = re.compile(r"^((?:[0-9A-F]{2}){1,32}):Infra:(\d+):(.*)$", re.MULTILINE)

Security: TypeAlias = Literal["none", "owe", "wpa-psk", "sae", "unsupported"]
"""Between the first and the last are NetworkManager's words for Enhanced Open, WPA or WPA2, and WPA3."""


@dataclass(frozen=True, slots=True)
class Network:
    """One name on the air, at its strongest router."""

    ssid: bytes
    signal_percent: int
    security: Security

    @property
    def name(self) -> str:
        try:
            return self.ssid.decode()
        except UnicodeDecodeError:
            # As NetworkManager shows the name from an old router.
            return self.ssid.decode("latin-1")

    @property
    def needs_password(self) -> bool:
        return self.security in ("wpa-psk", "sae")


def look_around(*, on_hotspot: bool) -> list[Network]:
    """The strongest first. It may take 15 seconds."""
    rows = nmcli("--fields", _FIELDS, "device", "wifi", "list")
    if on_hotspot:
        with suppress(OSError):
            rows += "\n" + BEFORE_HOTSPOT.read_text()
    heard = [
        Network(bytes.fromhex(ssid), int(signal), _security(how)) for ssid, signal, how in _ROW.findall(rows)
    ]
    strongest: dict[str, Network] = {}
    for network in sorted(heard, key=lambda network: -network.signal_percent):
        # A hidden network may send zeros for its name.
        if b"\0" not in network.ssid:
            strongest.setdefault(network.name, network)
    return list(strongest.values())[:MOST_NETWORKS]


def _security(shown: str) -> Security:
    words = set(shown.split())
    if words & {"802.1X", "WEP"}:
        return "unsupported"
    if words & {"WPA1", "WPA2"}:
        return "wpa-psk"
    return "sae" if "WPA3" in words else "owe" if "OWE" in words else "none"
