"""The tagged trait cards that lie on the ring: the layout follows them, or else they are out of place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pigasus.games.base import Game
from pigasus.service.game.match import Match
from pigasus.service.inventory import Inventory
from pigasus.service.ring import Ring
from pigasus.table.sightings import CENTRE
from pigasus.table.tag_on_reader import Origin, Place
from pigasus.words import Text, tr


@dataclass(frozen=True, slots=True)
class MisplacedMat:
    """A trait card at a position that the game takes for something else."""

    piece: str
    position: int
    message: Text


class Mats:
    """`resting` gives the place of every piece that rests."""

    def __init__(self, resting: Callable[[], Mapping[str, Place]], inventory: Inventory, ring: Ring) -> None:
        self._resting = resting
        self._inventory = inventory
        self._ring = ring

    def seen(self, game: Game[Any]) -> frozenset[str]:
        """The pads whose cards of the game's topic lie on the ring."""
        return frozenset(pad for mat in self._positions() if (pad := self._pad_of(mat, game)))

    def follow(self, running: Match | None) -> None:
        """Moves each pad to where its mat lies, in the layout of the mat's own topic.

        A `running` game keeps its traits, and on screen their places too.
        """
        for mat, position in self._positions().items():
            for game in self._inventory.games_with(mat):
                if running and running.game.layout_id == game.layout_id:
                    if not running.seating.on_screen:
                        self._lay(mat, running.game, position)
                else:
                    self._lay(mat, game, position)

    def misplaced(self, game: Game[Any]) -> list[MisplacedMat]:
        """A card that is not played may lie at an unused place. A game with no traits is laid over them."""
        if not game.traits or not (positions := self._positions()):
            return []
        played, found = {pad.id: pad for pad in game.traits}, []
        for mat, position in positions.items():
            pad, meant = self._pad_of(mat, game), self._ring.pad_at(game, position)
            card = self._inventory.pieces[mat].names
            if pad in played and pad != meant:
                message = tr(
                    "The card “{card}” is out of place. Put it where the tablet shows it.", card=card
                )
            elif pad not in played and meant in played:
                message = tr(
                    "The card “{card}” is not in this game. Take it away: “{trait}” belongs there.",
                    card=card,
                    trait=played[meant].names,
                )
            else:
                continue
            found.append(MisplacedMat(mat, position, message))
        return found

    def misplaced_in(self, match: Match | None) -> list[MisplacedMat]:
        """Those that get in the way of a game that is being played on the readers."""
        on_table = match and not match.seating.on_screen and not match.standing.finished
        return self.misplaced(match.game) if match and on_table else []

    def _positions(self) -> dict[str, int]:
        mats, pieces = self._inventory.mats, self._inventory.pieces
        positions = {
            piece: self._ring.position(place.reader)
            for piece, place in self._resting().items()
            if place.origin is Origin.READER and place.uid in mats and piece in pieces and pieces[piece].pad
        }
        return {mat: position for mat, position in positions.items() if position != CENTRE}

    def _pad_of(self, mat: str, game: Game[Any]) -> str | None:
        """None for the card of another topic, whose trait may have the same id as one of this."""
        return self._inventory.pieces[mat].pad if self._inventory.is_used_by(game, mat) else None

    def _lay(self, mat: str, game: Game[Any], position: int) -> None:
        if pad := self._pad_of(mat, game):
            self._ring.lay(game, pad, position)
