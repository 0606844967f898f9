"""The list of games. Nothing else outside a game's own folder knows it by name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pigasus.games.base import Game
from pigasus.games.chordata.game import Chordata
from pigasus.games.pigs.game import Pigs
from pigasus.games.quiz.game import Quiz
from pigasus.pieces import Deck, Piece, PieceSet
from pigasus.words import NotFound, tr


def _sets_of(game: Game[Any]) -> tuple[PieceSet, ...]:
    """On whichever of its topics it is played."""
    return (*game.piece_sets, *(each for deck in game.topics for each in (deck, deck.trait_cards)))


class Registry(Mapping[str, Game[Any]]):
    """Games by id, and the sets of pieces that they name."""

    def __init__(self, *games: Game[Any]) -> None:
        self._games: dict[str, Game[Any]] = {}
        for game in games:
            self.register(game)

    def register(self, game: Game[Any]) -> None:
        """Tags, scripts and pictures go by ids alone, so an id that is taken raises `ValueError`."""
        sets = dict.fromkeys((*self.piece_sets, *_sets_of(game)))
        groups = {
            "game or set of pieces": [*self, game.id, *(each.id for each in sets)],
            "piece": [piece.id for each in sets for piece in each.pieces()],
            "pad": [pad.id for pad in game.pads if pad],
        }
        for what, ids in groups.items():
            if twice := [id for id, count in Counter(ids).items() if count > 1]:
                remedy = "name its set in piece_sets, or " if what == "piece" else ""
                raise ValueError(
                    f"The game {game.id} cannot be registered: there already is a {what} with the id "
                    f"{twice[0]}. Please {remedy}choose another id."
                )
        self._games[game.id] = game

    def named(self, id: str) -> Game[Any]:
        """For an id that a user gave. Raises `NotFound`, with the choices."""
        if id not in self:
            known = ", ".join(self)
            raise NotFound("no-such-game", tr("There is no such game. Choose one of: {known}.", known=known))
        return self[id]

    @property
    def piece_sets(self) -> tuple[PieceSet, ...]:
        """Each set once, however many games name it."""
        return tuple(dict.fromkeys(each for game in self.values() for each in _sets_of(game)))

    @property
    def decks(self) -> tuple[Deck, ...]:
        return tuple(each for each in self.piece_sets if isinstance(each, Deck))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """All that come with Pigasus, without a family's changes."""
        return tuple(piece for each in self.piece_sets for piece in each.pieces())

    def __getitem__(self, id: str) -> Game[Any]:
        return self._games[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)


GAMES = Registry(Pigs(), Chordata(), Quiz())
