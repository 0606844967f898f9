"""What `--rig` means to `replay` and `demo`: a bundled rig, a rig file, or no readers at all."""

import re
from pathlib import Path

from pigasus.rig import RIG_NAMES, BoardKind, Rig, load_rig
from pigasus.rig.toml import nearest, refuse

IDEAL = "ideal"


def chosen_rig(name_or_path: str) -> Rig | None:
    """None for the ideal rig, which no file describes."""
    word, names = name_or_path.lower(), (*RIG_NAMES, IDEAL)
    if word == IDEAL:
        return None
    if word not in names and re.fullmatch(r"[\w-]*", word) and not Path(name_or_path).is_file():
        refuse(name_or_path or "--rig", f"there is no such rig or rig file. {nearest(word, names)}")
    return load_rig(name_or_path)


def is_modelled(rig: Rig) -> bool:
    """Whether its nodes all run our driver. Somebody else's node cannot be modelled."""
    return all(node.board is not BoardKind.OTHER for node in rig.nodes)


def caveat(rig: Rig | None) -> str | None:
    """What the user should know about how this rig is simulated."""
    if rig is None or is_modelled(rig):
        return None
    return f'The rig {rig.name} has a node with board = "other", so all its readers are ideal ones here.'
