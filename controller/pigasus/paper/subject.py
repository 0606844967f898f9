"""The game or topic that a sheet belongs to."""

from dataclasses import dataclass
from typing import Any

from pigasus.games.base import Game
from pigasus.pieces import Deck
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class Subject:
    """Its name and cover head the sheets, and are on the backs of the cards."""

    id: str
    names: Text
    cover: str
    game: Game[Any]
    deck: Deck | None = None
    """The topic, for a sheet that shows its cards or traits."""


def photo_in(picture: str) -> str | None:
    """The name under which the store keeps the picture, if it is a photo."""
    folder, _, name = picture.partition("/")
    return name if folder == "photos" else None
