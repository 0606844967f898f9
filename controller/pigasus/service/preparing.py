"""The choices that the table makes for a game just before it starts."""

from typing import Any

from pigasus.games.base import Game
from pigasus.games.dealing import with_dealing_decided
from pigasus.games.occasion import Occasion
from pigasus.games.seating import Seating
from pigasus.service.inventory import Inventory
from pigasus.service.knowledge import missed
from pigasus.service.ring import Ring
from pigasus.store import Store


def prepared(
    store: Store, inventory: Inventory, ring: Ring, game: Game[Any], seating: Seating
) -> tuple[Game[Any], Seating]:
    """The game on its topic and traits, and the seating with those choices in its settings."""
    game = inventory.game(game, seating.settings)
    seating = with_dealing_decided(seating, game.needs(seating, inventory.used_by(game)), inventory.uids)
    pads = ring.pads(game)
    people = [each.player_id for each in seating.players if each.player_id is not None]
    occasion = Occasion(
        pads if seating.on_screen else pads[: len(ring.readers)],
        frozenset(inventory.uids),
        missed=missed(store, inventory, people),
    )
    seating = game.prepared(seating, occasion)
    return inventory.game(game, seating.settings), seating
