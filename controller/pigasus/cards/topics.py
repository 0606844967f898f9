"""The topics that a family has."""

from pigasus.games.registry import GAMES
from pigasus.pieces import Deck
from pigasus.store import Store


def topics(store: Store) -> tuple[Deck, ...]:
    """Those that come with Pigasus, and then the family's own."""
    return GAMES.decks
