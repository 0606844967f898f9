"""Shapes with faces, for a child who cannot read yet. Every answer can be seen in the picture."""

from pathlib import Path

from pigasus.pieces.data_file import read_data, read_traits
from pigasus.pieces.model import Card, Deck
from pigasus.pieces.shapes.description import EVERY_SHAPE
from pigasus.words import tr

_FOLDER = Path(__file__).parent
_WORDS = read_data(_FOLDER / "forms.toml")

SHAPES = Deck(
    "shapes",
    tr("Shapes"),
    _FOLDER,
    traits=read_traits(_FOLDER),
    cards=tuple(
        Card(
            shape.id,
            _WORDS[shape.form][shape.mood]["name"],
            shape.traits,
            "computed",
            _WORDS[shape.form].get("why", {}),
        )
        for shape in EVERY_SHAPE
    ),
    blank_picture="common/unknown-card",
    stored_as="shapes",
    cover="shapes/cover",
)
