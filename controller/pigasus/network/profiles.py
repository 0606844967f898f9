"""The Wi-Fi networks that NetworkManager has stored, and trying a new one."""

import os
import uuid
from dataclasses import dataclass

from pigasus.network.in_reach import Security
from pigasus.network.nmcli import nmcli

TRIAL = "pigasus-trial"
"""hotspot-watch.sh holds the hotspot back while a profile of this name is active."""
JOIN_S = 60
_TOP_PRIORITY = 999


@dataclass(frozen=True, slots=True)
class Profile:
    """One stored network. A name may have several, as two homes' routers may have one name."""

    uuid: str
    name: str
    is_hotspot: bool
    is_active: bool
    joins_by_itself: bool
    priority: int


def stored() -> list[Profile]:
    """The one that the table would choose first comes first."""
    found = []
    rows = nmcli("--fields", "UUID,TYPE,STATE,AUTOCONNECT,AUTOCONNECT-PRIORITY", "connection", "show")
    for key, kind, state, automatic, priority in (row.split(":") for row in rows.splitlines()):
        if kind == "802-11-wireless":
            shown = nmcli("--get-values", f"{kind}.mode,{kind}.ssid", "connection", "show", "uuid", key)
            mode, _, name = shown.partition("\n")
            found.append(
                Profile(key, name, mode == "ap", state == "activated", automatic == "yes", int(priority))
            )
    return sorted(found, key=lambda profile: -profile.priority)


def add_trial(ssid: bytes, security: Security, *, hidden: bool) -> str:
    """Returns its UUID. It is only in memory and never joined unasked, so a power cut leaves no trace."""
    key = str(uuid.uuid4())
    nmcli(
        *("connection", "add", "save", "no", "type", "wifi", "con-name", TRIAL),
        *("connection.uuid", key, "connection.autoconnect", "no"),
        *("wifi.ssid", ssid, "wifi.hidden", "yes" if hidden else "no"),
        *(() if security == "none" else ("wifi-sec.key-mgmt", security)),
    )
    return key


def activate(key: str, password: str = "") -> None:
    """Returns once the table has an address there. NetworkManager adds the password to the profile."""
    # Every byte in octal, since nmcli would drop spaces at the ends and read a backslash as an escape.
    escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
    secret = f"802-11-wireless-security.psk:{escaped}\n" if password else ""
    nmcli("connection", "up", "uuid", key, "passwd-file", "/dev/stdin", wait_s=JOIN_S, given=secret.encode())


def keep(key: str, name: str, others: list[Profile]) -> None:
    """From now on the table joins this network by itself, and rather than any of the others."""
    priority = min(max((other.priority + 1 for other in others), default=0), _TOP_PRIORITY)
    nmcli(
        *("connection", "modify", "uuid", key, "connection.autoconnect", "yes"),
        *("connection.autoconnect-priority", str(priority)),
        *("connection.id", f"Wi-Fi {''.join(filter(str.isprintable, name))}"),
    )
    # NetworkManager does not wait for a new file to reach the card, and the plug is this table's switch.
    os.sync()


def delete(key: str) -> None:
    nmcli("connection", "delete", "uuid", key)
