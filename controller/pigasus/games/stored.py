"""Turns dataclasses into the JSON that the store keeps, and back.

Stored names outlive the code's names. A field whose name in the code differs from the one in the store says
so with `stored_as`, and events and outcomes state their own `kind`. `tests/games/stored_names.toml` lists
every name that has been stored, and a test fails when one of them would no longer be read.
"""

import json
from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pigasus.words import Json, Malformed, tr

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Shape = TypeVar("Shape")


def stored_as(name: str) -> dict[str, str]:
    """The `metadata` of a dataclass field that is stored under another name than its own."""
    return {"alias": name}


def to_stored(value: object) -> Json:
    stored: Json = _adapter_for(value).dump_python(value, mode="json", by_alias=True)
    return stored


def from_stored(shape: type[Shape], stored: object) -> Shape:
    value: Shape = _adapter(cast(Hashable, shape)).validate_python(stored)
    return value


def dump_state(state: object, version: int) -> str:
    """A game's state, with the version of its shape. A new field with a default needs no new version."""
    return f'{{"version":{version},"state":{_adapter_for(state).dump_json(state, by_alias=True).decode()}}}'


def load_state(shape: type[Shape], stored: str, version: int) -> Shape:
    try:
        whole = json.loads(stored)
        if whole["version"] == version:
            return from_stored(shape, whole["state"])
    except (ValueError, KeyError, TypeError):
        pass
    raise Malformed(
        "unreadable-game",
        tr("The stored game is damaged, or from a newer Pigasus. Update Pigasus, or begin a new game."),
    )


def _adapter_for(value: object) -> "TypeAdapter[Any]":
    return _adapter(cast(Hashable, type(value)))


@cache
def _adapter(shape: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(shape)
