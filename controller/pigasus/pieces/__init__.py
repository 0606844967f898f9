"""What is in the box: sets of chips and cards, which any game may name.

Each set has a folder with its data and its `pictures/`. `model.py` says what a set is made of.
"""

from pigasus.pieces.model import Answers, Card, Deck, Piece, PieceSet, SeatStyle, Trait, address_of

__all__ = ["Answers", "Card", "Deck", "Piece", "PieceSet", "SeatStyle", "Trait", "address_of"]
