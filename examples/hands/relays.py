#!/usr/bin/env python3
"""Moves the tags of the hardware tests with relays. docs/hardware-tests.md lists the moves.

A loose coil lies on each pad for each tag, and a relay joins that coil to the tag's chip. So a tag is on a
pad while one pin of the Pi is high. `pinctrl` comes with Raspberry Pi OS, and its pins stay as it set them.
"""

import subprocess
import sys
import time

CANNOT = 3
COIL_PINS = {"A": {"0": 12, "1": 13}, "B": {"0": 16, "1": 19}, "C": {"0": 22, "1": 23}}
"""By tag and pad."""
BUTTON_PIN = 24
"""Its relay is across the table's button."""


def switch(pin: int, on: bool) -> None:
    subprocess.run(["pinctrl", "set", str(pin), "op", "dh" if on else "dl"], check=True)


def lift(tag: str) -> None:
    for pin in COIL_PINS[tag].values():
        switch(pin, False)


match sys.argv[1:]:
    case ["clear"]:
        for tag in COIL_PINS:
            lift(tag)
    case ["put", tag, pad] if pad in COIL_PINS.get(tag, {}):
        lift(tag)
        switch(COIL_PINS[tag][pad], True)
    case ["lift", tag] if tag in COIL_PINS:
        lift(tag)
    case ["press-button"]:
        switch(BUTTON_PIN, True)
        time.sleep(0.2)
        switch(BUTTON_PIN, False)
    case _:
        sys.exit(CANNOT)
