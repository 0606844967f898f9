"""Runs NetworkManager's command."""

import os
import subprocess

_SPARE_S = 10


class NmcliFailed(Exception):
    """Its text is nmcli's own, in English. nmcli is never given a password that it could repeat."""


def nmcli(*words: str | bytes, wait_s: int = 20, given: bytes = b"") -> str:
    """What it printed. `given` goes to its standard input, the one way in that other users cannot see."""
    try:
        done = subprocess.run(
            ["nmcli", "--terse", "--escape", "no", "--wait", str(wait_s), *words],
            input=given,
            capture_output=True,
            timeout=wait_s + _SPARE_S,
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NmcliFailed(str(error)) from error
    if done.returncode:
        raise NmcliFailed(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout.decode(errors="replace").removesuffix("\n")
