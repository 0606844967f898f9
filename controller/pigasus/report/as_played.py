"""A stored game's rules on the topic that it had, though the family may have changed or deleted that."""

from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC, on_topic
from pigasus.pieces import Deck, Trait
from pigasus.store import PastGame, Store
from pigasus.words import verbatim


def as_played(store: Store, past: PastGame) -> Game[Any]:
    """Of an own topic it has only the ids of the traits. The journal has the cards and their answers."""
    game, settings = GAMES[past.kind], past.setup["settings"]
    topic = settings.get(TOPIC.id, TOPIC.default)
    if not (ids := past.setup.get("played_with", {}).get("own_traits") or _traits_since(store, past, topic)):
        return on_topic(game, settings)
    traits = tuple(Trait(id, verbatim(id), "", None, verbatim(id)) for id in ids)
    deck = Deck(
        topic, verbatim(topic), None, traits=traits, cards=(), blank_picture="", stored_as="", cover=""
    )
    return on_topic(game, settings, {topic: deck})


def _traits_since(store: Store, past: PastGame, topic: str) -> list[str]:
    """For a game that was stored without its own topic's traits: all that the topic has had since."""
    row = store.topics.all().get(topic)
    present = [trait.id for trait in row.traits] if row else []
    return list(dict.fromkeys((*present, *store.topics.deleted_traits(past.id, topic))))
