"""The animal cards with their answers, and the trait cards that chips are put on."""

from pathlib import Path

from pigasus.pieces.data_file import read_data, read_traits
from pigasus.pieces.model import Card, Deck
from pigasus.words import tr

_FOLDER = Path(__file__).parent

TRAITS = read_traits(_FOLDER)
TRAIT_IDS = tuple(trait.id for trait in TRAITS)

ANIMALS = Deck(
    "animals",
    tr("Animals"),
    _FOLDER,
    traits=TRAITS,
    cards=tuple(
        Card(
            id,
            row["name"],
            frozenset(row["traits"].split()),
            row["origin"],
            row.get("why", {}),
            close_calls=frozenset(row.get("close", "").split()),
        )
        for id, row in read_data(_FOLDER / "animals.toml").items()
    ),
    blank_picture="common/unknown-animal",
    stored_as="pigs",
    cover="animals/elephant",
    prefixes_mats=False,
)

TRAIT_CARDS = ANIMALS.trait_cards
