"""The family's cards as the API and the command line show them."""

from dataclasses import dataclass

from pigasus.cards.editing import Editor, version_of
from pigasus.cards.merging import catalogue
from pigasus.catalogues import LANGUAGES
from pigasus.games.registry import GAMES
from pigasus.pieces import Card, Deck, address_of
from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.model import CardOrigin
from pigasus.store import Store
from pigasus.words import Text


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


@dataclass(frozen=True, slots=True)
class EditableCard(AnimalEntry):
    """A card with all that the editor shows."""

    typed_names: dict[str, str]
    """As `names`, but empty where another language stands in."""
    version: str
    """Changes with the names, the answers and the photo."""
    drawing: str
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


@dataclass(frozen=True, slots=True)
class EditableDeck:
    """A deck with all its cards, including those that have been put aside."""

    id: str
    names: Text
    traits: list[EditableTrait]
    cards: list[EditableCard]


def animals(store: Store) -> list[AnimalEntry]:
    return [
        AnimalEntry(card.id, card.names, _traits(ANIMALS, card), card.origin, card.in_deck)
        for card in catalogue(store, ANIMALS)
    ]


def editable_decks(store: Store) -> list[EditableDeck]:
    tagged = set(store.tags.all().values())
    return [_editable_deck(Editor(store, deck), tagged) for deck in GAMES.decks]


def _editable_deck(editor: Editor, tagged: set[str]) -> EditableDeck:
    deck, typed = editor.deck, editor.typed_names()

    def editable(card: Card) -> EditableCard:
        original = editor.originals.get(card.id)
        return EditableCard(
            card.id,
            card.names,
            _traits(deck, card),
            card.origin,
            card.in_deck,
            typed_names=dict.fromkeys(LANGUAGES, "") | dict(typed[card.id]),
            version=version_of(card),
            drawing=f"/pictures/{deck.id}/{card.id}.svg"
            if original
            else "/pictures/common/unknown-animal.svg",
            photo=card.photo and f"/photos/{card.photo}",
            original=OriginalCard(original.names, _traits(deck, original)) if original else None,
            tagged=card.id in tagged,
        )

    traits = [
        EditableTrait(trait.id, trait.names, trait.about, address_of(trait.picture)) for trait in deck.traits
    ]
    return EditableDeck(deck.id, deck.names, traits, [editable(card) for card in editor.cards().values()])


def _traits(deck: Deck, card: Card) -> list[str]:
    return [trait.id for trait in deck.traits if trait.id in card.traits]
