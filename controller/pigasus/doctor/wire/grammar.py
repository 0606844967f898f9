"""The words that each verb of a node has."""

import re
from collections.abc import Collection, Sequence

from pigasus_node.ticks import MASK

UNNUMBERED = ("beat", "pong", "load")
"""The verbs of the lines that are no reports."""

# A word that ends in ? may be left out, and one that ends in * may come any number of times.
FORMS = {
    "beat": "HORIZON NOW",
    "pong": "PING TICKS SESSION PACES MATS RECHECK? LIGHTS?",
    "load": "BROADCAST PERIOD LONGEST TRANSFER AWAKE",
    "state": "SESSION",
    "firmware": "ID",
    "arrived": "READER UID AFTER ASKED BY",
    "missed": "READER UID SEEN AT SILENT?",
    "faint": "READER UID AT",
    "blind": "READER AT",
    "surveyed": "READER AT UID*",
    "health": "READER WORD ERRORS VERSION",
    "button": "WAY AT",
    "measuring": "",
    "levels": "READER UID MORE AT READINGS",
    "neared": "READER AT",
}
TIMES = ("AFTER", "ASKED", "BY", "SEEN", "AT", "SILENT", "TICKS")

_HEALTH = ["ok", "dead", "deaf", "noisy", "irq-cut", "bus", "setting-ignored", "full"]
_PATTERNS = {
    "UID": (r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}", "4, 7 or 10 bytes in upper-case hex"),
    "WORD": ("|".join(_HEALTH), f"one of {', '.join(_HEALTH)}"),
    "WAY": ("down|up", "down or up"),
    "MORE": ("0|1", "0 or 1"),
    "BROADCAST": ("0|1", "0 or 1"),
    "ERRORS": (r"100|[0-9]{1,2}", "a whole per cent"),
    "READINGS": (r"-|([0-9A-F]{6})+", "- or six upper-case hex digits for each reading"),
    "ID": (r".+", "a word"),
}


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,10}", word)) and int(word) <= MASK


def named(verb: str, words: Sequence[str]) -> list[tuple[str, str]] | None:
    """Each word with its name on the page. None if there are too few or too many."""
    names: list[str] = []
    for name in FORMS[verb].split():
        left = max(0, len(words) - len(names))
        names += [name.rstrip("?*")] * {"?": min(left, 1), "*": left}.get(name[-1], 1)
    return list(zip(names, words, strict=True)) if len(names) == len(words) else None


def mistake(verb: str, words: Sequence[str], pads: Collection[int]) -> str | None:
    """What is wrong with the words of a known verb, if anything."""
    if (pairs := named(verb, words)) is None:
        form = re.sub(r"(\w+)\?", r"[\1]", FORMS[verb]).replace("*", "…")
        return f"it should be: {verb} {form}".rstrip()
    for name, word in pairs:
        if name in _PATTERNS:
            pattern, wanted = _PATTERNS[name]
            if not re.fullmatch(pattern, word):
                return f"{name} must be {wanted}"
        elif not is_number(word) and (name, word) != ("AFTER", "-"):
            return f"{name} must be decimal, from 0 to 2^30 - 1"
        elif name == "READER" and int(word) not in pads:
            return f"the rig file gives this node only the pads {', '.join(map(str, pads))}"
    return None
