"""A `hands` command for the nodes of `tests/live_node.py`, which it moves through their `hands.json`.

    hands = { command = ["python3", "CHECKOUT/tests/hil/live_hands.py", "RUN_DIRECTORY"] }

It can unplug a node whose process id is in NODE.pid in that directory.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

CANNOT = 3
_UIDS = {"A": "04A1B2C3D4E5F6", "B": "04A1F0112233C4", "C": "0459E7A0B1C2D3"}


def uid_of(tag):
    return _UIDS.get(tag) or f"04{tag.encode().hex().upper():0>12}"


def change(folder, changes, afresh=False):
    """None takes an entry out."""
    file, new = folder / "hands.json", folder / "hands.new"
    before = json.loads(file.read_text()) if file.exists() and not afresh else {}
    new.write_text(json.dumps({key: value for key, value in (before | changes).items() if value is not None}))
    new.replace(file)


def make(folder, words):
    match words:
        case ["clear"]:
            change(folder, {}, afresh=True)
        case ["put", tag, pad]:
            change(folder, {uid_of(tag): int(pad)})
        case ["lower", tag, pad, speed]:
            change(folder, {uid_of(tag): {"pad": int(pad), "speed": float(speed)}})
        case ["lift", tag]:
            change(folder, {uid_of(tag): None})
        case ["cut-off", pad]:
            change(folder, {"faults": [["dead", int(pad)]]})
        case ["mend", _]:
            change(folder, {"faults": None})
        case ["press-button"]:
            change(folder, {"button": True})
            time.sleep(0.3)
            change(folder, {"button": None})
        case ["unplug" | "plug-in" as verb, node] if (file := folder / f"{node}.pid").exists():
            os.kill(int(file.read_text()), signal.SIGSTOP if verb == "unplug" else signal.SIGCONT)
        case _:
            sys.exit(CANNOT)


if __name__ == "__main__":
    make(Path(sys.argv[1]), sys.argv[2:])
