"""The topics that come with Pigasus."""

from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.model import Deck
from pigasus.pieces.numbers import NUMBERS
from pigasus.pieces.shapes import SHAPES

BUILT_IN: tuple[Deck, ...] = (ANIMALS, SHAPES, NUMBERS)
"""A game is played on the first unless another is chosen."""
