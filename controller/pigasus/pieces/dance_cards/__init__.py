"""Chordata's cards: five classes, seven animals in each, and the special cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pigasus.pieces.data_file import read_data
from pigasus.pieces.model import Piece, PieceSet
from pigasus.words import Text, joined, number, tr

_FOLDER = Path(__file__).parent
_DATA = read_data(_FOLDER / "cards.toml")

CLASS_NAMES: dict[str, Text] = {id: row["name"] for id, row in _DATA["classes"].items()}
CLASSES: tuple[str, ...] = tuple(CLASS_NAMES)


@dataclass(frozen=True, slots=True)
class Face:
    """What is printed on a card, as far as rules care."""

    kind: str
    """`class`, `animal`, or the name of a special."""
    class_: str = ""
    number: int = 0

    @property
    def special(self) -> bool:
        return not self.class_


def _cards() -> Iterator[tuple[Piece, Face]]:
    for id, row in _DATA["classes"].items():
        yield _explained(f"class-{id}", row["name"], row["about"]), Face("class", id)
        for rank, animal in enumerate(row["animals"], 1):
            piece = Piece(
                f"{id}-{rank}",
                "card",
                animal["name"],
                about=_about_animal(CLASS_NAMES[id], rank, animal["cm"]),
                corner=str(rank),
                facts={"class": id, "number": rank, "cm": animal["cm"]},
            )
            yield piece, Face("animal", id, rank)
    for kind, row in _DATA["specials"].items():
        for n in range(1, row["count"] + 1):
            yield _explained(f"{kind}-{n}", row["name"], row["about"]), Face(kind)


def _explained(id: str, names: Text, about: Text) -> Piece:
    return Piece(id, "card", names, about=about, caption=about)


def _about_animal(class_names: Text, rank: int, cm: int) -> Text:
    which = tr("{group}, number {number}.", group=class_names, number=rank)
    if cm > 100:
        return joined([which, tr("It grows to about {size} metres.", size=number(cm / 100))])
    return joined([which, tr("It grows to about {size} centimetres.", size=cm)])


FACES = {piece.id: face for piece, face in _cards()}
DANCE_CARDS = PieceSet("dance-cards", tr("Dance cards"), _FOLDER, tuple(piece for piece, _ in _cards()))
