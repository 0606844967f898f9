"""A stored game's rules on the topic that it had, though the family may have changed or deleted that."""

from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC, on_topic
from pigasus.pieces import Deck, Trait
from pigasus.store import PastGame
from pigasus.words import verbatim


def as_played(past: PastGame) -> Game[Any]:
    """Of an own topic it has only the ids of the traits. The journal has the cards and their answers."""
    game, settings = GAMES[past.kind], past.setup["settings"]
    topic = settings.get(TOPIC.id, TOPIC.default)
    if not (ids := past.setup.get("played_with", {}).get("own_traits")):
        return on_topic(game, settings)
    traits = tuple(Trait(id, verbatim(id), "", None, verbatim(id)) for id in ids)
    deck = Deck(
        topic, verbatim(topic), None, traits=traits, cards=(), blank_picture="", stored_as="", cover=""
    )
    return on_topic(game, settings, {topic: deck})
