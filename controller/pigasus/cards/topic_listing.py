"""Every topic as `pigasus topics list --json` gives it."""

from dataclasses import dataclass

from pigasus.cards.listing import AnimalEntry
from pigasus.cards.merging import catalogue
from pigasus.cards.topics import is_own, topics
from pigasus.pieces import Deck
from pigasus.store import Store
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class TopicEntry:
    """A topic with its traits' ids, and all its cards."""

    id: str
    names: Text
    own: bool
    traits: list[str]
    cards: list[AnimalEntry]


def topic_entries(store: Store) -> list[TopicEntry]:
    return [_entry(store, deck) for deck in topics(store)]


def _entry(store: Store, deck: Deck) -> TopicEntry:
    traits = [trait.id for trait in deck.traits]
    cards = [
        AnimalEntry(
            card.id, card.names, [id for id in traits if id in card.traits], card.origin, card.in_deck
        )
        for card in catalogue(store, deck)
    ]
    return TopicEntry(deck.id, deck.names, is_own(deck), traits, cards)
