"""What is printed on a game's pieces and pads: the picture, photo and colour of each."""

import io
import tomllib
from fnmatch import fnmatchcase
from typing import Any

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import ImageReader

from pigasus import pictures
from pigasus.games.base import Game
from pigasus.paper.order import Order
from pigasus.paper.page import GREY, Pages
from pigasus.paper.photos import for_print
from pigasus.pieces import Piece


class Artwork:
    """Draws one game's pictures on the pages, with the family's own cards and photos."""

    def __init__(self, pages: Pages, game: Game[Any], order: Order) -> None:
        self.game = game
        deck = game.deck
        self.cards = [card for card in order.cards[deck.id] if card.in_deck] if deck else []
        self._pages, self._order = pages, order
        self._photos = {card.id: card.photo for card in self.cards if card.photo}
        self.own_cards = {card.id for card in self.cards} - {card.id for card in (deck.cards if deck else ())}
        files = (folder / "paper.toml" for folder in pictures.directories(game.id))
        self._looks = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.is_file()]

    def pieces(self, kind: str) -> list[Piece]:
        return [piece for piece in self.game.pieces(self.cards) if piece.kind == kind]

    def colour(self, name: str) -> Color:
        found = self._look("colours", name)
        return HexColor(found) if found else GREY

    def badge(self, name: str) -> str | None:
        return self._look("badges", name)

    def _look(self, table: str, name: str) -> str | None:
        looks = (pair for file in self._looks for pair in file.get(table, {}).items())
        return next((look for pattern, look in looks if fnmatchcase(name, pattern)), None)

    def picture(self, name: str, x: float, y: float, side_mm: float) -> None:
        folder, _, name = name.rpartition("/")
        self._pages.picture(pictures.path(folder or self.game.id, name), x, y, side_mm)

    def portrait(self, card_id: str, x: float, y: float, side_mm: float) -> None:
        """The family's photo, else the card's picture, else the deck's blank one."""
        if photo := self._photo(card_id, side_mm):
            left, bottom = x - side_mm / 2, y - side_mm / 2
            self._pages.canvas.drawImage(photo, left, bottom, side_mm, side_mm, preserveAspectRatio=True)
            return
        deck = self.game.deck
        name = deck.blank_picture if deck and card_id in self.own_cards else f"{self.game.id}/{card_id}"
        self._pages.picture(pictures.path(*name.split("/")), x, y, side_mm)

    def _photo(self, card_id: str, side_mm: float) -> ImageReader | None:
        jpeg = self._order.photo(self._photos[card_id]) if card_id in self._photos else None
        smaller = jpeg and for_print(jpeg, side_mm, len(self._photos))
        return ImageReader(io.BytesIO(smaller)) if smaller else None
