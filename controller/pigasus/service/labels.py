"""Names and pictures for the ids of topics, cards and pads, today or as a past game knew them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC
from pigasus.pieces import Deck, address_of
from pigasus.service.inventory import Inventory
from pigasus.store import PastGame, Store
from pigasus.words import Text, verbatim

_UNKNOWN = address_of("openmoji/2754")


@dataclass(frozen=True, slots=True)
class Label:
    """What something is called, and the address of its picture."""

    names: Text
    picture: str


@dataclass(frozen=True, slots=True)
class Labels:
    """Those of one topic or game. What was deleted keeps its name, even if its id is another's by now."""

    subject: Label
    """The topic, or the game if it has none."""
    _inventory: Inventory
    _game: Game[Any] | None
    _deck: Deck | None
    _deleted_cards: Mapping[str, Text] = field(default_factory=dict)
    _deleted_traits: Mapping[str, Text] = field(default_factory=dict)

    @classmethod
    def today(cls, inventory: Inventory, subject: str) -> "Labels":
        """`subject` is the id of a topic or of a game."""
        game, deck = GAMES.get(subject), inventory.topics.get(subject)
        if deck:
            return cls(Label(deck.names, address_of(deck.cover)), inventory, None, deck)
        label = Label(game.names, address_of(f"{game.id}/cover")) if game else _bare(subject)
        return cls(label, inventory, game, None)

    @classmethod
    def of_past(cls, store: Store, inventory: Inventory, past: PastGame) -> "Labels":
        topic = topic_of(past)
        labels = cls.today(inventory, topic or past.kind)
        if topic and (names := store.topics.deleted_topics(past.id).get(topic)):
            labels = replace(labels, subject=Label(names, _UNKNOWN), _deck=None)
        return replace(
            labels,
            _game=GAMES.get(past.kind),
            _deleted_cards=store.journal.deleted_cards(past.id),
            _deleted_traits=store.topics.deleted_traits(past.id, topic) if topic else {},
        )

    def card(self, id: str) -> Label:
        """Also for one that is put aside, and for any other piece."""
        if id in self._deleted_cards:
            return Label(self._deleted_cards[id], _UNKNOWN)
        if piece := self._inventory.pieces.get(id):
            return Label(piece.names, address_of(self._inventory.picture_of(piece)))
        for card in self._inventory.cards[self._deck.id] if self._deck else ():
            if self._deck and card.id == id:
                return Label(card.names, address_of(self._deck.picture_of(card)))
        return _bare(id)

    def pad(self, id: str) -> Label:
        """What an answer was given on: a trait, another pad, or a card that stands for one."""
        if id in self._deleted_traits:
            return Label(self._deleted_traits[id], _UNKNOWN)
        for trait in self._deck.traits if self._deck else ():
            if trait.id == id:
                return Label(trait.names, address_of(trait.picture))
        for pad in self._game.pads if self._game else ():
            if self._game and pad and pad.id == id:
                return Label(pad.names, address_of(self._game.picture_of(pad)))
        return self.card(id)


def topic_of(past: PastGame) -> str | None:
    """None for a game that has no topics."""
    if past.kind in GAMES and GAMES[past.kind].topics:
        return str(past.setup.get("settings", {}).get(TOPIC.id, TOPIC.default))
    return None


def _bare(id: str) -> Label:
    return Label(verbatim(id), _UNKNOWN)
