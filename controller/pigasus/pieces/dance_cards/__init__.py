"""Chordata's cards: five classes, seven animals in each, and the special cards."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pigasus.pieces.model import Piece, PieceSet
from pigasus.words import Text

_FOLDER = Path(__file__).parent
_DATA = tomllib.loads((_FOLDER / "cards.toml").read_text(encoding="utf-8"))

CLASS_NAMES = {id: Text(*row["names"]) for id, row in _DATA["classes"].items()}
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
        yield _explained(f"class-{id}", row["names"], row["about"]), Face("class", id)
        for number, animal in enumerate(row["animals"], 1):
            piece = Piece(
                f"{id}-{number}",
                "card",
                Text(*animal["names"]),
                about=_about_animal(CLASS_NAMES[id], number, animal["cm"]),
                corner=str(number),
                facts={"class": id, "number": number, "cm": animal["cm"]},
            )
            yield piece, Face("animal", id, number)
    for kind, row in _DATA["specials"].items():
        for n in range(1, row["count"] + 1):
            yield _explained(f"{kind}-{n}", row["names"], row["about"]), Face(kind)


def _explained(id: str, names: list[str], about: list[str]) -> Piece:
    return Piece(id, "card", Text(*names), about=Text(*about), caption=Text(*about))


def _about_animal(class_names: Text, number: int, cm: int) -> Text:
    size = Text(f"{cm} centimetres", f"{cm} Zentimeter")
    if cm > 100:
        size = Text(f"{cm / 100:g} metres", f"{cm / 100:g} Meter".replace(".", ","))
    return Text(
        f"{class_names.en}, number {number}. It grows to about {size.en}.",
        f"{class_names.de}, Nummer {number}. Dieses Tier wird etwa {size.de} groß.",
    )


FACES = {piece.id: face for piece, face in _cards()}
DANCE_CARDS = PieceSet(
    "dance-cards", Text("Dance cards", "Tanzkarten"), _FOLDER, tuple(piece for piece, _ in _cards())
)
