"""Which of a topic's cards and traits are printed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pigasus.cards import catalogue
from pigasus.games.topics import check_cards, check_traits
from pigasus.pieces import Card, Deck, Trait
from pigasus.store import Store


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
    check_cards(deck, cards, [card.id for card in every])
    check_traits(deck, list(dict.fromkeys(traits)))
    wanted = set(cards) or {card.id for card in every if card.in_deck}
    return Selection(
        tuple(replace(card, in_deck=True) for card in every if card.id in wanted),
        tuple(trait for trait in deck.traits if trait.id in traits or not traits),
    )
