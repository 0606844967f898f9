"""The pieces that this family has, and which tag is on which."""

from collections.abc import Callable, Mapping
from typing import Any

from pigasus.cards import catalogue
from pigasus.cards.topics import topics
from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.seating import Value
from pigasus.games.topics import on_topic
from pigasus.pieces import Piece, PieceSet
from pigasus.store import Store
from pigasus.words import NotFound, Text, tr, verbatim


class Inventory:
    """Every set of pieces, with the family's changes. A card that is put aside is no piece."""

    def __init__(self, store: Store, on_change: Callable[[], None] = lambda: None) -> None:
        self._store = store
        self._on_change = on_change
        self.as_laid_out: Callable[[Game[Any]], Game[Any]] = lambda game: game
        """Gives a game with the topic and the traits that lie on the table. The lobby sets it."""
        self._read_pieces()
        self._read_tags()

    def reload(self) -> None:
        self._read_pieces()
        self._read_tags()
        self._on_change()

    def piece(self, piece_id: str) -> Piece:
        """For an id that a user gave. Raises `NotFound`."""
        if piece_id not in self.pieces:
            raise NotFound("no-such-piece", tr("There is no such piece. Reload the page and choose again."))
        return self.pieces[piece_id]

    def game(self, game: Game[Any], settings: Mapping[str, Value]) -> Game[Any]:
        """The game on the topic and traits that the settings name, with this family's cards."""
        return on_topic(game, settings, self.topics, self.cards)

    def names_of(self, piece_id: str) -> Text:
        """Also for a card that is put aside."""
        if piece_id in self.pieces:
            return self.pieces[piece_id].names
        cards = (card for deck in self.cards.values() for card in deck)
        return next((card.names for card in cards if card.id == piece_id), verbatim(piece_id))

    def picture_of(self, piece: Piece) -> str:
        """As `address_of` takes it."""
        return piece.picture or f"{self.set_of[piece.id].id}/{piece.id}"

    def used_by(self, game: Game[Any]) -> list[Piece]:
        return [piece for each in game.piece_sets for piece in self._by_set[each.id]]

    def is_used_by(self, game: Game[Any], piece_id: str) -> bool:
        return piece_id in self.set_of and any(
            each.id == self.set_of[piece_id].id for each in game.piece_sets
        )

    def games_with(self, piece_id: str) -> list[Game[Any]]:
        """Each on the piece's topic, if it belongs to one."""
        of = self.set_of.get(piece_id)
        deck = next((each for each in self.topics.values() if of in (each, each.trait_cards)), None)
        games = (
            game.on(deck, self.cards[deck.id]) if deck and game.topics else game for game in GAMES.values()
        )
        return [game for game in games if self.is_used_by(game, piece_id)]

    def tagged(self, game: Game[Any]) -> list[Piece]:
        return [piece for piece in self.used_by(game) if piece.id in self.uids]

    def retag(self, tags: Mapping[str, str | None]) -> None:
        """Gives each of these pieces its tag, or none, in one commit."""
        with self._store.transaction():
            for piece, uid in tags.items():
                if uid is None:
                    self._store.tags.forget(piece)
                else:
                    self._store.tags.enrol(uid, piece)
        self._read_tags()
        self._on_change()

    def _read_pieces(self) -> None:
        self.topics = {deck.id: deck for deck in topics(self._store)}
        self.cards = {id: catalogue(self._store, deck) for id, deck in self.topics.items()}
        """By topic, with those that are put aside."""
        of_topics = (each for deck in self.topics.values() for each in (deck, deck.trait_cards))
        sets = {each.id: each for each in (*GAMES.piece_sets, *of_topics)}
        self._by_set = {id: each.pieces(self.cards.get(id)) for id, each in sets.items()}
        self.pieces = {piece.id: piece for pieces in self._by_set.values() for piece in pieces}
        self.set_of: dict[str, PieceSet] = {
            piece.id: sets[id] for id, pieces in self._by_set.items() for piece in pieces
        }

    def _read_tags(self) -> None:
        self.owners = self._store.tags.all()
        """As `tags`, with the cards that are put aside."""
        self.tags = {uid: piece for uid, piece in self.owners.items() if piece in self.pieces}
        """Piece ids by UID."""
        self.uids = {piece: uid for uid, piece in self.tags.items()}
        self.mats = frozenset(uid for uid, piece in self.tags.items() if self.pieces[piece].kind == "mat")
        self.seats = {uid: seat for uid, piece in self.tags.items() if (seat := self.pieces[piece].seat)}
        """Whose each chip is, by UID."""
        self.playable = {game.id: game.playable(self.tagged(game)) for game in GAMES.values()}
