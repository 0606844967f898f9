"""Where the data lives, who may read it, and writing files so that a power cut leaves them whole."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

STORE_NAME = "pigasus.sqlite3"
BACKUPS_NAME = "backups"
RESERVE_NAME = "reserve"
PHRASES_NAME = "phrases"


def default_directory() -> Path:
    """The data directory of a command that was given no --data."""
    if named := os.environ.get("PIGASUS_DATA") or os.environ.get("STATE_DIRECTORY", "").split(":")[0]:
        return Path(named)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "pigasus"


def store_files(path: Path) -> list[Path]:
    """The files that SQLite may keep for one store, the main one last."""
    return [path.with_name(path.name + suffix) for suffix in ("-shm", "-wal", "-journal", "")]


def free_bytes(place: Path) -> int:
    return shutil.disk_usage(place).free


def lock_directory(directory: Path, how: int) -> int:
    """Takes an flock, and returns the descriptor that holds it. It ends with the process at the latest."""
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def sync_directory(directory: Path) -> None:
    """Makes the names in a directory survive a power cut."""
    # Some network drives cannot sync a directory, and have no need to.
    with suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def hand_over(path: Path) -> None:
    """What root makes in the service's directory must stay the service's to read and to delete."""
    if os.geteuid() == 0:
        owner = path.parent.stat()
        with suppress(OSError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_private(path: Path) -> None:
    """Takes away what the group and others may do with a file or directory, where the disk allows that."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def make_private_directory(path: Path) -> None:
    """A directory that is there already stays as it is: it may be the user's home."""
    if not path.is_dir():
        path.mkdir(0o700, parents=True, exist_ok=True)
        hand_over(path)
        sync_directory(path.parent)


@contextmanager
def replacing(
    path: Path, *, private: bool = False, before: Callable[[Path], object] = lambda whole: None
) -> Iterator[BinaryIO]:
    """A file that gets its name only once it is whole. `before` is given it just before that."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        mode = 0o600 if private else 0o666
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        hand_over(partial)
        before(partial)
        partial.replace(path)
        sync_directory(path.parent)
    finally:
        partial.unlink(missing_ok=True)
