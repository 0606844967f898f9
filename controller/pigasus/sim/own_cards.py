"""The topics and cards that a script is played on, beyond those that come with Pigasus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from pigasus.cards import catalogue
from pigasus.cards.topics import topics
from pigasus.games.registry import GAMES
from pigasus.pieces import Card, Deck
from pigasus.store import CardRow, Store, TopicRow
from pigasus.words import Refused, verbatim


@dataclass(frozen=True, slots=True)
class OwnCards:
    """A copy of a family's topics and cards, or what stands in for them in a report."""

    topics: Sequence[TopicRow] = ()
    cards: Mapping[str, Sequence[CardRow]] = field(default_factory=dict)
    """By the name under which their topic is stored."""

    @classmethod
    def of(cls, store: Store) -> Self:
        """With the family's corrections, and without their photos, tags, players and games."""
        cards = {deck.stored_as: (*store.cards.all(deck.stored_as).values(),) for deck in topics(store)}
        return cls((*store.topics.all().values(),), cards)

    def decks(self) -> tuple[dict[str, Deck], dict[str, Sequence[Card]]]:
        """All topics and their cards, by topic, as `on_topic` takes them."""
        if not (self.topics or self.cards):
            return {deck.id: deck for deck in GAMES.decks}, {deck.id: deck.cards for deck in GAMES.decks}
        with Store.open(None) as store:
            self.put_into(store)
            decks = {deck.id: deck for deck in topics(store)}
            return decks, {id: catalogue(store, deck) for id, deck in decks.items()}

    def put_into(self, store: Store) -> None:
        """Only a store in memory is changed. One that is kept must have the topics already."""
        if store.directory is None:
            with store.transaction():
                for topic in self.topics:
                    store.topics.put(topic)
                for kind, rows in self.cards.items():
                    for row in rows:
                        store.cards.put(kind, row)
        elif not all(topic in store.topics.all().values() for topic in self.topics):
            reason = "This report brings its own topic, which is not to be kept. Play it without --data."
            raise Refused("topic-not-kept", verbatim(reason))
