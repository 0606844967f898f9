"""The topics that come with Pigasus."""

from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.model import Deck

BUILT_IN: tuple[Deck, ...] = (ANIMALS,)
"""A game is played on the first unless another is chosen."""
