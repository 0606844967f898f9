"""Pieces, and the sets in which they come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from pigasus.words import Text, tr

PieceKind: TypeAlias = Literal["chip", "card", "mat"]
"""A mat is a card that stays on a reader and has chips put on it, such as a trait card."""
CardOrigin: TypeAlias = Literal["rulebook", "model-labelled", "computed", "own"]

MOST_TRAITS = 17
"""One for each reader of a full ring."""


def address_of(picture: str) -> str:
    """Where the page finds a picture, which is FOLDER/NAME for a drawing and photos/NAME for a photo."""
    return f"/{picture}" if picture.startswith("photos/") else f"/pictures/{picture}.svg"


@dataclass(frozen=True, slots=True)
class SeatStyle:
    """How the tablet and the printed sheets mark one player's seat."""

    colour: str
    pale: str
    dark: str
    picture: str
    """FOLDER/NAME of a shape, so that the seat is not told by its colour alone."""
    names: Text
    """The name of its colour."""


@dataclass(frozen=True, slots=True)
class Trait:
    """Something that is true or false of each card in a deck, such as "Can fly"."""

    id: str
    """It is also the id of its pad. Another topic may have a trait with the same id."""
    names: Text
    picture: str
    """As `address_of` takes it."""
    about: Text | None
    caption: Text
    """One word, for under its picture and for a quick scoring."""


@dataclass(frozen=True, slots=True)
class Answers:
    """What a game needs to score a card. Each field lists trait ids."""

    traits: tuple[str, ...] = ()
    """The traits that the card has."""
    why: tuple[str, ...] = ()
    """The traits whose answer comes with an explanation."""
    close: tuple[str, ...] = ()
    """The traits whose answer is a close call."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A thing that carries one tag. No other piece has its id."""

    id: str
    kind: PieceKind
    names: Text
    seat: str | None = None
    """Whose chip it is."""
    pad: str | None = None
    """The pad that a mat stands for, wherever in the ring it is laid."""
    about: Text | None = None
    """What the tablet says when a child shows it the piece."""
    answers: Answers | None = None
    corner: str | None = None
    """Printed large in the corner that shows when a hand of cards is fanned out."""
    caption: Text | None = None
    """Printed under the name."""
    facts: Mapping[str, str | int] = field(default_factory=dict)
    """Passed on to the game's page, unread."""
    picture: str | None = None
    """As `address_of` takes it. Without one, its id names a drawing in its set's folder."""


@dataclass(frozen=True, slots=True)
class Card:
    """A card of a deck, with answers that a family may change. Its id is its piece's."""

    id: str
    names: Text
    traits: frozenset[str]
    origin: CardOrigin
    why: Mapping[str, Text] = field(default_factory=dict)
    """An explanation for each trait whose answer is a surprise."""
    in_deck: bool = True
    photo: str | None = None
    """Served as /photos/PHOTO."""
    close_calls: frozenset[str] = frozenset()
    """The traits on which experts could disagree."""
    picture: str | None = None
    """FOLDER/NAME of a picture that the family has chosen. A photo comes before it."""


@dataclass(frozen=True, eq=False)
class PieceSet:
    """Pieces that belong together. They are tagged once, for every game that names the set."""

    id: str
    names: Text
    folder: Path | None
    """Holds `pictures/`. A family's own topic has none."""
    fixed: tuple[Piece, ...] = ()
    """The pieces that a family cannot change."""

    def pieces(self, cards: Sequence[Card] | None = None) -> tuple[Piece, ...]:
        """In the order of tagging. `cards` is the family's version of a deck; other sets ignore it."""
        return self.fixed


@dataclass(frozen=True, eq=False, kw_only=True)
class Deck(PieceSet):
    """A topic: cards with answers to its traits. A family may correct, add and put aside cards."""

    traits: tuple[Trait, ...]
    cards: tuple[Card, ...]
    """As they come with Pigasus, so a family's own topic has none here."""
    blank_picture: str
    """FOLDER/NAME of the picture for a family's own card that has no photo."""
    stored_as: str
    """The name under which the store keeps the family's changes. It never changes."""
    cover: str
    """The picture that stands for the topic."""
    prefixes_mats: bool = True
    """The ids of its trait cards begin with its own id. Those of the animals were tagged without."""

    @cached_property
    def trait_cards(self) -> PieceSet:
        """The cards that lie on the ring, one for each trait."""
        prefix = f"{self.id}-" if self.prefixes_mats else ""
        mats = tuple(
            Piece(
                f"{prefix}trait-{each.id}",
                "mat",
                each.names,
                pad=each.id,
                about=each.about,
                picture=each.picture,
            )
            for each in self.traits
        )
        return PieceSet(f"{prefix}trait-cards", tr("Trait cards"), self.folder, mats)

    def picture_of(self, card: Card) -> str:
        """The family's photo, else the picture that they chose, else its drawing, else the blank one."""
        if card.photo:
            return f"photos/{card.photo}"
        return card.picture or (f"{self.id}/{card.id}" if card.id in self._drawn else self.blank_picture)

    @cached_property
    def _drawn(self) -> frozenset[str]:
        return frozenset(card.id for card in self.cards)

    def pieces(self, cards: Sequence[Card] | None = None) -> tuple[Piece, ...]:
        return tuple(self._piece(card) for card in (self.cards if cards is None else cards) if card.in_deck)

    def _piece(self, card: Card) -> Piece:
        answers = Answers(
            traits=tuple(trait.id for trait in self.traits if trait.id in card.traits),
            why=tuple(card.why),
            close=tuple(trait.id for trait in self.traits if trait.id in card.close_calls),
        )
        about = next(iter(card.why.values()), None)
        return Piece(card.id, "card", card.names, about=about, answers=answers, picture=self.picture_of(card))
