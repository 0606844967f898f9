"""The pads of Pigs: the centre for the animal, and a ring of traits."""

from pigasus.games.base import CENTRE_PAD, Pad
from pigasus.pieces.animals import TRAITS

CENTRE = CENTRE_PAD.id
PADS = (CENTRE_PAD, *map(Pad.for_trait, TRAITS))
