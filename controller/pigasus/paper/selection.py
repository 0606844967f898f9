"""Which of a topic's cards and traits are printed."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pigasus.cards import catalogue
from pigasus.pieces import Card, Deck, Trait
from pigasus.store import Store
from pigasus.words import Malformed, tr


@dataclass(frozen=True, slots=True)
class Selection:
    """Cards, as the family has changed them, and traits. Both are in their topic's order."""

    cards: tuple[Card, ...] = ()
    traits: tuple[Trait, ...] = ()


def ids_in(typed: str) -> list[str]:
    """Ids are written with spaces or commas between them."""
    return typed.lower().replace(",", " ").split()


def select(
    store: Store, deck: Deck | None, cards: Sequence[str] = (), traits: Sequence[str] = ()
) -> Selection:
    """Without ids: the cards in the deck, and every trait. A card that is named need not be in the deck."""
    if deck is None:
        return Selection()
    every = catalogue(store, deck)
    if slip := _slip(cards, {card.id for card in every}):
        words = tr(
            "The topic {topic} has no card “{id}”. The nearest is {nearest}.", topic=deck.names, **slip
        )
        raise Malformed("unknown-card", words)
    if slip := _slip(traits, {trait.id for trait in deck.traits}):
        words = tr(
            "The topic {topic} has no trait “{id}”. The nearest is {nearest}.", topic=deck.names, **slip
        )
        raise Malformed("unknown-trait", words)
    wanted = set(cards) or {card.id for card in every if card.in_deck}
    return Selection(
        tuple(replace(card, in_deck=True) for card in every if card.id in wanted),
        tuple(trait for trait in deck.traits if trait.id in traits or not traits),
    )


def _slip(ids: Sequence[str], known: Collection[str]) -> dict[str, str] | None:
    """The first id that is unknown, and the known one that is most like it."""
    for id in ids:
        if id not in known:
            return {
                "id": id[:40],
                "nearest": next(iter(difflib.get_close_matches(id[:40], known, 1, 0)), "–"),
            }
    return None
