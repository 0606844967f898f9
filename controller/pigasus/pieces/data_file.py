"""Reads a set's TOML file. Its words are in English, and are translated like any other message."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pigasus.pieces.model import Trait
from pigasus.words import tr_data

_WORDS = ("name", "caption", "about", "why")
"""The keys under which words for people stand."""


def read_data(path: Path, translate: Callable[[str, str], object] = tr_data) -> dict[str, Any]:
    """The file, with a `Text` in the place of each of its words. Their context is the folder's name."""

    def translated(value: Any, is_words: bool) -> Any:
        if isinstance(value, dict):
            return {key: translated(each, is_words or key in _WORDS) for key, each in value.items()}
        if isinstance(value, list):
            return [translated(each, is_words) for each in value]
        return translate(path.parent.name, value) if is_words else value

    data: dict[str, Any] = translated(tomllib.loads(path.read_text(encoding="utf-8")), False)
    return data


def read_traits(folder: Path) -> tuple[Trait, ...]:
    """Those of the topic in this folder, which has a `traits.toml` and a drawing for each."""
    return tuple(
        Trait(id, row["name"], f"{folder.name}/trait-{id}", row["about"], row["caption"])
        for id, row in read_data(folder / "traits.toml").items()
    )
