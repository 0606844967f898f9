"""The OpenMoji that an emoji in a sheet stands for, and back."""

import os
from functools import cache

from pigasus import pictures

_FOLDER = "openmoji"
_IN_COLOUR = "\ufe0f"


def emoji_of(picture: str) -> str:
    """Such as "🚌" for "openmoji/1F68C"."""
    return "".join(chr(int(code, 16)) for code in picture.removeprefix(f"{_FOLDER}/").split("-"))


def picture_of(emoji: str) -> str | None:
    """None for anything but one emoji that OpenMoji has drawn. This keeps a list, so call it in a child."""
    return _by_emoji().get(emoji.replace(_IN_COLOUR, ""))


@cache
def _by_emoji() -> dict[str, str]:
    """Keyboards differ in whether they add the mark for "in colour", so it is left out."""
    [folder] = pictures.directories(_FOLDER)
    found = (f"{_FOLDER}/{name.removesuffix('.svg')}" for name in os.listdir(folder) if name.endswith(".svg"))
    return {emoji_of(picture).replace(_IN_COLOUR, ""): picture for picture in found}
