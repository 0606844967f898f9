"""The choices that the table makes for a game just before it starts."""

from dataclasses import dataclass
from typing import Any

from pigasus.games.base import Game
from pigasus.games.dealing import with_dealing_decided
from pigasus.games.occasion import Occasion
from pigasus.games.seating import Seating
from pigasus.games.topics import TRAITS
from pigasus.service.game.mats import Mats
from pigasus.service.inventory import Inventory
from pigasus.service.knowledge import missed
from pigasus.service.ring import Ring
from pigasus.store import Store


@dataclass(frozen=True, slots=True)
class Preparing:
    """It changes nothing, so the lobby can ask it what would be played."""

    store: Store
    inventory: Inventory
    ring: Ring
    mats: Mats

    def prepared(self, game: Game[Any], seating: Seating) -> tuple[Game[Any], Seating]:
        """The game on its topic and traits, and the seating with the choices in its settings."""
        game, seating = self._chosen(self.inventory.game(game, seating.settings), seating)
        needs = game.needs(seating, self.inventory.used_by(game))
        return game, with_dealing_decided(seating, needs, self.inventory.uids)

    def with_its_traits(self, game: Game[Any], seating: Seating) -> Game[Any]:
        """A game on its topic, with the traits that the table would choose unless the family has chosen."""
        if game.traits and not TRAITS.value(seating):
            return self._chosen(game, Seating((), seating.settings, on_screen=seating.on_screen))[0]
        return game

    def _chosen(self, game: Game[Any], seating: Seating) -> tuple[Game[Any], Seating]:
        pads = self.ring.pads(game)
        people = [each.player_id for each in seating.players if each.player_id is not None]
        occasion = Occasion(
            pads if seating.on_screen else pads[: len(self.ring.readers)],
            self.mats.seen(game),
            missed(self.store, self.inventory, people),
        )
        seating = game.prepared(seating, occasion)
        return self.inventory.game(game, seating.settings), seating
