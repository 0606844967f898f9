"""What is to be printed on, in which language, and for which table and family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pigasus.network.hotspot import Hotspot
from pigasus.paper.selection import Selection
from pigasus.rig import Rig
from pigasus.words import Language

Size: TypeAlias = Literal["a4", "letter"]

MOST_ADDRESSES = 4


@dataclass(frozen=True, slots=True)
class Order:
    """All that a sheet needs to know of the family and its table."""

    size: Size
    language: Language
    rig: Rig
    addresses: Sequence[str]
    selection: Selection
    """Of the sheet's topic, if it has one."""
    photo: Callable[[str], bytes | None]
    hotspot: Hotspot | None = None
