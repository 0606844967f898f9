"""The settings that choose a game's topic and traits, and the game as they leave it."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

from pigasus.games.base import Game
from pigasus.games.seating import Value
from pigasus.games.settings import Setting
from pigasus.pieces import Card, Deck
from pigasus.pieces.topics import BUILT_IN
from pigasus.words import Malformed, Text, tr

TOPIC = Setting("topic", tr("Topic"), BUILT_IN[0].id, house_rule=True, free_text=True)
TRAITS = Setting("traits", tr("Traits"), "", house_rule=True, free_text=True)
"""The ids of the traits that are played, with spaces between them. With none, the table chooses."""


def on_topic(
    game: Game[Any],
    settings: Mapping[str, Value],
    decks: Mapping[str, Deck] | None = None,
    cards: Mapping[str, Sequence[Card]] | None = None,
) -> Game[Any]:
    """The game as these settings have it. Raises `Malformed` for a topic or trait that is not there.

    `decks` and `cards` are a family's, by topic. Without them, the topics are as they come with Pigasus.
    """
    if not game.topics:
        return game
    decks = decks or {deck.id: deck for deck in game.topics}
    id = str(settings.get(TOPIC.id, TOPIC.default))
    if id not in decks:
        raise Malformed(
            "no-such-topic",
            tr("There is no topic “{id}”. Choose one of: {known}.", id=id[:40], known=", ".join(decks)),
        )
    traits = str(settings.get(TRAITS.id, "")).replace(",", " ").split()
    check_traits(decks[id], traits)
    return game.on(decks[id], (cards or {}).get(id), traits)


def check_traits(deck: Deck, traits: Sequence[str]) -> None:
    """Raises `Malformed` for one that the topic does not have, or that is named twice."""
    known = [trait.id for trait in deck.traits]
    for n, id in enumerate(traits):
        if id not in known:
            nearest = difflib.get_close_matches(id[:40], known, 1, 0)[0]
            raise Malformed(
                "unknown-trait",
                tr(
                    "The topic {topic} has no trait “{id}”. The nearest is {nearest}.",
                    topic=deck.names,
                    id=id[:40],
                    nearest=nearest,
                ),
            )
        if id in traits[:n]:
            raise Malformed("bad-setting", tr("The trait {id} is named twice. Name each once.", id=id))


def check_cards(deck: Deck, ids: Sequence[str], known: Sequence[str]) -> None:
    """Raises `Malformed` for the first of `ids` that is not among the `known` cards of this topic."""
    if unknown := set(ids).difference(known):
        id = next(each for each in ids if each in unknown)[:40]
        raise Malformed("unknown-card", _no_such_card(id, deck, known))


def _no_such_card(id: str, deck: Deck, known: Sequence[str]) -> Text:
    """An id may have the topic's in front, as "number-7" and "farm-pig" do."""
    if near := [each for each in known if each.endswith(f"-{id}")] or difflib.get_close_matches(id, known, 1):
        return tr(
            "The deck of {topic} has no card “{id}”. The nearest is {nearest}.",
            topic=deck.names,
            id=id,
            nearest=near[0],
        )
    return tr(
        "The deck of {topic} has no card “{id}”. Set the topic that has it, or name another card.",
        topic=deck.names,
        id=id,
    )
