"""What is to be printed on, in which language, and for which table and family."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pigasus.cards import catalogue
from pigasus.games.registry import GAMES
from pigasus.network.hotspot import Hotspot
from pigasus.pieces import Card
from pigasus.rig import Rig
from pigasus.store import Store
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
    cards: Mapping[str, Sequence[Card]]
    """By deck."""
    photo: Callable[[str], bytes | None]
    hotspot: Hotspot | None = None


def order_for(
    store: Store,
    size: Size,
    language: Language,
    rig: Rig,
    addresses: Sequence[str],
    hotspot: Hotspot | None = None,
) -> Order:
    cards = {deck.id: catalogue(store, deck) for deck in GAMES.decks}
    return Order(size, language, rig, addresses, cards, store.cards.photo, hotspot)
