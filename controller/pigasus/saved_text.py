"""Turns the bytes of a text file into text, whichever encoding an editor saved it in."""

from collections.abc import Iterable
from contextlib import suppress

from pigasus.words import tr

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(data: bytes, candidates: Iterable[str]) -> str | None:
    """None where the data is not text. This loads chardet, so call it only in a child process."""
    import chardet

    found = chardet.detect(data, include_encodings=candidates, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"]


def decode(data: bytes) -> str:
    """A table script or a rig file, in Unicode or Windows-1252. Damage reads as U+FFFD.

    The service and the node read their rig file with this, and must not keep chardet's 28 MB. So UTF-8, the
    files' own encoding, is read as it is, and anything else is identified in a child process.
    """
    with suppress(UnicodeDecodeError):
        # UTF-16 can pass for UTF-8 that is full of NULs.
        if "\0" not in (text := data.decode("utf-8-sig")):
            return text
    from pigasus import child_process

    task = child_process.Task(tr("This file"), tr("Save it as UTF-8."), most_s=60)
    return data.decode(child_process.run(task, encoding_of, data, (*UNICODE, "cp1252")) or "utf-8", "replace")
