"""The folder of piper voices. A voice is two files, such as de_DE-thorsten-medium.onnx and .onnx.json."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

STANDARD = ("en_US-ljspeech-medium", "de_DE-thorsten-medium", "fr_FR-siwis-medium")
"""What `pigasus voices download` fetches if it is given no names."""


class Voice(NamedTuple):
    """`key` changes when the file is replaced, and names the voice in the cache."""

    model: Path
    key: str


def folder_in(data: Path) -> Path:
    return Path(os.environ.get("PIGASUS_VOICES") or data / "voices")


def piper_is_installed() -> bool:
    return find_spec("piper") is not None


def by_language(folder: Path) -> dict[str, Voice]:
    """Of several voices for one language, the newest file speaks."""
    found = {}
    with suppress(OSError):
        for model in sorted(folder.glob("*_*.onnx"), key=lambda path: path.stat().st_mtime_ns):
            if model.with_suffix(".onnx.json").exists():
                found[model.name.split("_")[0]] = Voice(model, f"{model.stem} {model.stat().st_mtime_ns}")
    return found
