"""The words that stand in a report for a family's own topic, traits and cards.

Their ids are made from their names, which may be a pet's or a child's.
"""

from collections.abc import Sequence
from typing import Any

from pigasus.games.base import CommandSpec, Game
from pigasus.games.registry import GAMES
from pigasus.games.seating import Value
from pigasus.games.settings import Setting
from pigasus.games.topics import TOPIC

OWN_TOPIC = "own-topic"


def own_trait(index: int) -> str:
    return f"own-trait-{index + 1}"


class Aliases:
    """For one game, `as_played`. What comes with Pigasus keeps its id.

    Each kind of word has its own method, since a family's card may be called "red", and their trait "yes".
    """

    def __init__(self, game: Game[Any]) -> None:
        deck = game.deck
        self.is_own_topic = deck is not None and deck not in GAMES.decks
        traits = deck.traits if deck and self.is_own_topic else ()
        self.traits = {trait.id: own_trait(n) for n, trait in enumerate(traits)}
        self.cards: dict[str, str] = {}
        """Those that have been asked for so far."""
        self._fixed_pads = {pad.id for pad in game.pads if pad and not pad.movable}
        # Only this game's, since a later release may bring another topic with the id of a family's card.
        in_game = {piece.id for piece in game.pieces()} | {card.id for card in game.cards}
        self._bundled = in_game & {piece.id for piece in GAMES.pieces}
        self._seats = game.seats

    def piece(self, id: str) -> str:
        return id if id in self._bundled else self.cards.setdefault(id, f"own-{len(self.cards) + 1}")

    def trait(self, id: str) -> str:
        return self.traits.setdefault(id, own_trait(len(self.traits))) if self.is_own_topic else id

    def pad(self, id: str) -> str:
        return id if id in self._fixed_pads else self.trait(id)

    def argument(self, spec: CommandSpec | None, name: str, value: str | int) -> str:
        """Of a game's command, or with no `spec` of a note about what a parent did."""
        choices: Sequence[str] = spec.choices.get(name, ()) if spec else ()
        if isinstance(value, int) or (name == "seat" and value in self._seats):
            return str(value)
        if name in ("pad", "trait"):
            return self.pad(value)
        return value if value in choices else self.piece(value)

    def setting(self, setting: Setting, value: Value) -> Value:
        """Free text is the topic, or else lists traits, each perhaps after a card and a colon."""
        if not setting.free_text:
            return value
        if setting is TOPIC:
            return OWN_TOPIC if self.is_own_topic else value
        pairs = (word.rpartition(":") for word in str(value).replace(",", " ").split())
        return " ".join(f"{card and self.piece(card)}{colon}{self.trait(id)}" for card, colon, id in pairs)
