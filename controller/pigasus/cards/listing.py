"""The family's cards as the API and the command line show them."""

from dataclasses import dataclass, replace

from pigasus.cards.editing import Editor, version_of
from pigasus.cards.merging import catalogue
from pigasus.cards.topics import is_own, topics
from pigasus.catalogues import LANGUAGES
from pigasus.pieces import Card, Deck, address_of
from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.model import CardOrigin
from pigasus.store import Store
from pigasus.words import Names, Text


@dataclass(frozen=True, slots=True)
class AnimalEntry:
    """An animal with its answers, and where they come from."""

    id: str
    names: Text
    traits: list[str]
    origin: CardOrigin
    in_deck: bool


@dataclass(frozen=True, slots=True)
class OriginalCard:
    """A card as it comes with Pigasus."""

    names: Text
    traits: list[str]
    drawing: str


@dataclass(frozen=True, slots=True)
class EditableCard(AnimalEntry):
    """A card with all that the editor shows."""

    typed_names: dict[str, str]
    """As `names`, but empty where another language stands in."""
    version: str
    """Changes with the names, the answers and the picture."""
    drawing: str
    """What it shows unless it has a photo."""
    chosen: bool
    """Whether the family has chosen that drawing."""
    photo: str | None
    original: OriginalCard | None
    """None for a card that the family has added."""
    tagged: bool


@dataclass(frozen=True, slots=True)
class EditableTrait:
    """A trait, for which the editor shows a switch."""

    id: str
    names: Text
    about: Text | None
    picture: str
    """Its photo, if it has one."""
    photo: bool
    typed_names: dict[str, str] | None
    """Only in a family's own topic."""


@dataclass(frozen=True, slots=True)
class EditableDeck:
    """A topic with all its cards, including those that have been put aside."""

    id: str
    names: Text
    typed_names: dict[str, str] | None
    """Only for a family's own topic."""
    own: bool
    computed: bool
    """Its answers are worked out, so they cannot be changed and no card can be added."""
    cover: str
    blank: str
    """The picture of an own card that has none."""
    traits: list[EditableTrait]
    cards: list[EditableCard]


def animals(store: Store) -> list[AnimalEntry]:
    return [
        AnimalEntry(card.id, card.names, _traits(ANIMALS, card), card.origin, card.in_deck)
        for card in catalogue(store, ANIMALS)
    ]


def editable_decks(store: Store) -> list[EditableDeck]:
    tagged = set(store.tags.all().values())
    return [_editable_deck(Editor(store, deck), tagged) for deck in topics(store)]


def _editable_deck(editor: Editor, tagged: set[str]) -> EditableDeck:
    deck, typed = editor.deck, editor.typed_names()

    def drawing(card: Card) -> str:
        return address_of(deck.picture_of(replace(card, photo=None)))

    def editable(card: Card) -> EditableCard:
        original = editor.originals.get(card.id)
        return EditableCard(
            card.id,
            card.names,
            _traits(deck, card),
            card.origin,
            card.in_deck,
            typed_names=_in_every_language(typed[card.id]),
            version=version_of(card),
            drawing=drawing(card),
            chosen=card.picture != (original.picture if original else None),
            photo=card.photo and f"/photos/{card.photo}",
            original=OriginalCard(original.names, _traits(deck, original), drawing(original))
            if original
            else None,
            tagged=card.id in tagged,
        )

    row = editor.store.topics.all().get(deck.id) if is_own(deck) else None
    typed_traits = {trait.id: _in_every_language(trait.names) for trait in row.traits} if row else {}
    return EditableDeck(
        deck.id,
        deck.names,
        typed_names=_in_every_language(row.names) if row else None,
        own=is_own(deck),
        computed=editor.is_computed,
        cover=address_of(deck.cover),
        blank=address_of(deck.blank_picture),
        traits=[
            EditableTrait(
                each.id,
                each.names,
                each.about,
                address_of(each.picture),
                photo=each.picture.startswith("photos/"),
                typed_names=typed_traits.get(each.id),
            )
            for each in deck.traits
        ],
        cards=[editable(card) for card in editor.cards().values()],
    )


def _in_every_language(names: Names) -> dict[str, str]:
    return dict.fromkeys(LANGUAGES, "") | dict(names)


def _traits(deck: Deck, card: Card) -> list[str]:
    return [trait.id for trait in deck.traits if trait.id in card.traits]
