"""What is printed on a sheet's pieces and pads: the picture, photo and colour of each."""

import io
import tomllib
from fnmatch import fnmatchcase
from functools import cache

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import ImageReader

from pigasus import pictures
from pigasus.cards.topics import is_own
from pigasus.paper.order import Order
from pigasus.paper.page import GREY, Pages
from pigasus.paper.photos import for_print
from pigasus.paper.subject import Subject, photo_in
from pigasus.pieces import Piece


class Artwork:
    """Draws the pictures of one game or topic on the pages, with the family's own cards and photos."""

    def __init__(self, pages: Pages, subject: Subject, order: Order) -> None:
        self.subject, self.game, self.deck = subject, subject.game, subject.deck
        self.cards, self.traits = order.selection.cards, order.selection.traits
        self._pages, self._order = pages, order
        self._photo_count = sum(1 for card in self.cards if card.photo)
        # Only the photos that come again on every page are kept: decoded, the cards' would fill the memory.
        self._recurring = {subject.cover, *(trait.picture for trait in self.traits)}
        self._kept_photo = cache(self._read_photo)
        folders = [
            *(pictures.directories(self.deck.id) if self.deck else ()),
            *pictures.directories(self.game.id),
        ]
        files = (folder / "paper.toml" for folder in folders)
        self._looks = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.is_file()]

    def pieces(self, kind: str) -> list[Piece]:
        return [piece for piece in self.game.pieces(self.cards) if piece.kind == kind]

    def colour(self, name: str) -> Color:
        found = self._look("colours", name)
        return HexColor(found) if found else GREY

    def colour_of(self, piece: Piece) -> Color:
        """All cards of a topic have one colour, so that it tells nothing, and all its trait cards another."""
        return self.colour(piece.kind if self.deck else piece.id)

    def badge(self, name: str) -> str | None:
        return self._look("badges", name)

    def _look(self, table: str, name: str) -> str | None:
        looks = (pair for file in self._looks for pair in file.get(table, {}).items())
        return next((look for pattern, look in looks if fnmatchcase(name, pattern)), None)

    def has_picture(self, name: str) -> bool:
        """False for the stand-in that an own topic shows until the family has chosen a picture."""
        return not (self.deck and is_own(self.deck) and name == self.deck.blank_picture)

    def picture(self, name: str, x: float, y: float, side_mm: float) -> None:
        """A drawing in the game's folder, or with a slash any picture, as `address_of` takes it."""
        if photo := photo_in(name):
            read = self._kept_photo if name in self._recurring else self._read_photo
            if image := read(photo, side_mm):
                left, bottom = x - side_mm / 2, y - side_mm / 2
                self._pages.canvas.drawImage(image, left, bottom, side_mm, side_mm, preserveAspectRatio=True)
            elif self.deck:
                self.picture(self.deck.blank_picture, x, y, side_mm)
            return
        folder, _, name = name.rpartition("/")
        self._pages.picture(pictures.path(folder or self.game.id, name), x, y, side_mm)

    def _read_photo(self, name: str, side_mm: float) -> ImageReader | None:
        jpeg = self._order.photo(name)
        smaller = jpeg and for_print(jpeg, side_mm, self._photo_count)
        return ImageReader(io.BytesIO(smaller)) if smaller else None
