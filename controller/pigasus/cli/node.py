"""`pigasus node`: scans the readers on this Pi's header."""

import os
import sys

from pigasus.cli.rig import RigOption


def node(rig: RigOption = "pi-plain") -> None:
    """Scan the readers on this Pi's header, for `pigasus serve`."""
    # Reading the command line has loaded typer and pydantic, which the node would keep in memory for good.
    # So a fresh interpreter takes over. The process id stays the same, which systemd relies on.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "pigasus.pi.process", rig])
