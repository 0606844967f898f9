"""The .local name under which the table is really found."""

import shlex
import subprocess

_ASK_AVAHI = (
    "busctl --auto-start=no call org.freedesktop.Avahi / org.freedesktop.Avahi.Server GetHostNameFqdn"
)


def announced_name() -> str | None:
    """Avahi takes NAME-2.local when it hears another NAME.local. None where it is not running."""
    try:
        done = subprocess.run(_ASK_AVAHI.split(), capture_output=True, text=True, timeout=2, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    _type, name = shlex.split(done.stdout)
    return name.lower()
