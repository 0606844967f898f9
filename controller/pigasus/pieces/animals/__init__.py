"""The animal cards with their answers, and the trait cards that chips are put on."""

import tomllib
from pathlib import Path
from typing import Any

from pigasus.pieces.model import Card, Deck, Piece, PieceSet, Trait
from pigasus.words import Text

_FOLDER = Path(__file__).parent


def _rows(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / name).read_text(encoding="utf-8"))


TRAITS = tuple(
    Trait(id, Text(*row["names"]), f"trait-{id}", Text(*row["about"]))
    for id, row in _rows("traits.toml").items()
)
TRAIT_IDS = tuple(trait.id for trait in TRAITS)

ANIMALS = Deck(
    "animals",
    Text("Animals", "Tiere"),
    _FOLDER,
    traits=TRAITS,
    cards=tuple(
        Card(
            id,
            Text(*row["names"]),
            frozenset(row["traits"].split()),
            row["origin"],
            {trait: Text(*words) for trait, words in row.get("why", {}).items()},
            close_calls=frozenset(row.get("close", "").split()),
        )
        for id, row in _rows("animals.toml").items()
    ),
    blank_picture="common/unknown-animal",
    stored_as="pigs",
)

TRAIT_CARDS = PieceSet(
    "trait-cards",
    Text("Trait cards", "Merkmalskarten"),
    _FOLDER,
    tuple(Piece(trait.picture, "mat", trait.names, pad=trait.id, about=trait.about) for trait in TRAITS),
)
