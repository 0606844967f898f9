"""Chooses among ALSA's sound devices."""

import os
import re
import subprocess
from contextlib import suppress
from typing import NamedTuple

_CARD = re.compile(r"^card \d+: (\w+) \[(.*?)\], device (\d+): (.*?) \[", re.MULTILINE)
_PI_SOCKET = re.compile(r"bcm2835|vc4-hdmi")
_PATIENCE_S = 5


class Device(NamedTuple):
    """`name` is ALSA's."""

    name: str
    is_socket: bool = False
    """It is a Pi's own headphone or HDMI socket, which plays whether or not anything is plugged in."""
    card: str | None = None
    """Set for a card that was added to a Pi. It is the table's alone."""


def choose(listing: str) -> Device:
    """From what `aplay --list-devices` prints. A Pi's default is one of its sockets, whatever is added."""
    usb: list[Device] = []
    boards: list[Device] = []
    sockets: list[Device] = []
    for card, title, number, kind in _CARD.findall(listing):
        direct = f"plughw:CARD={card},DEV={number}"
        if not _PI_SOCKET.search(title):
            (usb if kind == "USB Audio" else boards).append(Device(direct, card=card))
        elif card == "Headphones":
            sockets.insert(0, Device(direct, is_socket=True))
        else:
            # HDMI takes its samples in a form that only its own default converts to.
            sockets.append(Device(f"sysdefault:CARD={card}", is_socket=True))
    if sockets:
        return [*usb, *boards, *sockets][0]
    # Another computer's own card belongs to its desktop, and so does the volume.
    return Device(usb[0].name if usb and not boards else "default")


def find() -> Device:
    return choose(_run(["aplay", "--list-devices"]))


def turn_up(card: str) -> None:
    """ALSA starts a new card at -20 dB, and a parent has no terminal. amixer skips unknown controls."""
    orders = "".join(f"sset {control} 0dB unmute\n" for control in ("PCM", "Speaker", "Master", "Headphone"))
    _run(["amixer", "--quiet", "--card", card, "--stdin"], orders)


def plugged_in() -> list[str]:
    """It changes when a card goes, and when udev has given a new one its permissions."""
    with suppress(OSError):
        return sorted(name for name in os.listdir("/dev/snd") if os.access(f"/dev/snd/{name}", os.W_OK))
    return []


def _run(command: list[str], text: str = "") -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        english = os.environ | {"LC_ALL": "C"}
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, env=english, timeout=_PATIENCE_S
        )
        return done.stdout.decode(errors="replace")
    return ""
