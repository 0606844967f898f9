"""Fetches a piper voice from huggingface.co. It gets its name only once it has been heard to speak."""

import os
import re
import shutil
import socket
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path

from piper.download_voices import download_voice

from pigasus.show.speaker.piper_process import load, speak

_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-\w+", re.ASCII)
_PATIENCE_S = 60
_LEAST_FREE_BYTES = 250_000_000
"""The largest voices take half of this."""


def fetch(name: str, folder: Path, hand_over: Callable[[Path], None]) -> None:
    """Raises `OSError` or `ValueError`, and then leaves the folder as it was."""
    if not _NAME.fullmatch(name):
        raise ValueError("a voice has a name like de_DE-thorsten-medium")
    # One name for every try, so that a power cut leaves no second heap.
    partial = folder / ".partial"
    shutil.rmtree(partial, ignore_errors=True)
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise OSError(f"less than {_LEAST_FREE_BYTES // 10**6} MB are free")
    partial.mkdir()
    socket.setdefaulttimeout(_PATIENCE_S)
    try:
        download_voice(name, partial)
        _try_out(partial / f"{name}.onnx")
        for file in (f"{name}.onnx.json", f"{name}.onnx"):
            with (partial / file).open("rb") as whole:
                os.fsync(whole.fileno())
            hand_over((partial / file).replace(folder / file))
    except HTTPException as error:
        raise OSError("the connection broke") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _try_out(model: Path) -> None:
    try:
        speak(load(model), "1", 1)
    except Exception as error:
        # onnxruntime's errors share no base class.
        raise ValueError("what arrived is not a whole voice") from error
