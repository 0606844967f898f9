"""Changing the family's cards. Only what differs from the deck's own card is stored."""

import zlib
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from pigasus import pictures
from pigasus.cards.in_use import is_being_played
from pigasus.cards.merging import catalogue, originals
from pigasus.cards.naming import checked_names, completed, free_id, stem_of, taken_name
from pigasus.cards.topics import topics
from pigasus.cards.wording import wording_for
from pigasus.games.registry import GAMES
from pigasus.pieces import Card, Deck
from pigasus.pieces.animals import ANIMALS
from pigasus.store import CardRow, Store
from pigasus.words import Malformed, Names, NotFound, Refused, Text, tr

MOST_OWN = 2000
"""In all topics together."""


def checked_picture(picture: str) -> str:
    """A family chooses among the OpenMoji. Anything else raises `NotFound`."""
    folder, _, name = picture.partition("/")
    pictures.path("openmoji", name if folder == "openmoji" else "")
    return picture


def piece_ids(store: Store) -> set[str]:
    """Of all pieces, built-in or own, and whether or not they are in a deck."""
    ids = {piece.id for piece in GAMES.pieces} | store.cards.ids()
    for deck in topics(store):
        ids.update(card.id for card in originals(store, deck))
        ids.update(mat.id for mat in deck.trait_cards.pieces())
    return ids


def version_of(card: Card) -> str:
    """A short text that changes whenever the card's names, answers or picture do."""
    content = repr((card.names.json(), sorted(card.traits), card.photo, card.picture))
    return f"{zlib.crc32(content.encode()):08x}"


class Editor:
    """Changes the family's version of one deck. Each method is one transaction."""

    def __init__(self, store: Store, deck: Deck) -> None:
        self.store = store
        self.deck = deck
        self.originals = {card.id: card for card in originals(store, deck)}
        self.wording = wording_for(deck)
        self.is_computed = any(card.origin == "computed" for card in deck.cards)
        """Its answers are true by construction, so a family may neither change nor add any."""

    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in catalogue(self.store, self.deck)}

    def typed_names(self) -> dict[str, Names]:
        """Each card's names, without those that only stand in for a language that the family left out."""
        typed = {id: row.names for id, row in self.store.cards.all(self.deck.stored_as).items() if row.names}
        return {id: typed.get(id) or card.names.json() for id, card in self.cards().items()}

    def completed(self, id: str, names: Names) -> Text:
        return completed(names, self.originals.get(id))

    def reserved_ids(self) -> set[str]:
        """Tags and table scripts name a piece by its id alone, so no two pieces may share one."""
        mats = (mat.id for mat in self.deck.trait_cards.pieces())
        return piece_ids(self.store).union(mats) - self.cards().keys()

    def new_id(self, name: str, taken: Container[str]) -> str:
        """A "Pig" on the farm is `farm-pig`, since `pig` is one of the animals."""
        stem = stem_of(name)
        if self.deck is ANIMALS:
            return free_id(stem or "animal", taken)
        return (
            stem
            if stem and stem not in taken
            else free_id(stem_of(f"{self.deck.id} {stem or 'card'}"), taken)
        )

    def add(self, names: Names, traits: Collection[str]) -> str:
        """Returns the card's id. Adding the same card again changes nothing, so a save can be repeated."""
        names, answers = self._names(names), self._traits(traits)
        with self.store.transaction():
            cards = self.cards()
            for card in cards.values():
                if (card.names, card.traits) == (completed(names), answers) and card.id not in self.originals:
                    return card.id
            self._check_names_are_free(names.values(), cards.values())
            self.check_room(1)
            id = self.new_id(completed(names).en, self.reserved_ids() | cards.keys())
            self.save([Card(id, completed(names), answers, "own")], {id: names})
        return id

    def correct(self, id: str, names: Names, traits: Collection[str]) -> None:
        names = self._names(names)
        with self.store.transaction():
            card = self._card(id)
            others = (other for other in self.cards().values() if other.id != id)
            self._check_names_are_free(set(names.values()) - set(card.names.versions()), others)
            self.save([replace(card, traits=self._traits(traits))], {id: names})

    @contextmanager
    def unless_changed_since(self, id: str, version: str | None) -> Iterator[None]:
        """A transaction that is refused where it would change a card that is no longer at that version."""
        with self.store.transaction():
            before = version_of(self._card(id))
            yield
            if version not in (None, before) and version_of(self._card(id)) != before:
                raise Refused("changed-elsewhere", self.wording.changed_elsewhere)

    def set_photo(self, id: str, jpeg: bytes | None) -> None:
        with self.store.transaction():
            card = self._card(id)
            self.save([replace(card, photo=self.store.cards.add_photo(jpeg) if jpeg else None)])
            self.store.cards.drop_unused_photos()

    def set_picture(self, id: str, picture: str | None) -> None:
        """An OpenMoji, such as "openmoji/1F68C", which replaces a photo. None takes both away."""
        with self.store.transaction():
            self.save([replace(self._card(id), photo=None, picture=picture and checked_picture(picture))])
            self.store.cards.drop_unused_photos()

    def set_in_deck(self, ids: Collection[str], in_deck: bool) -> None:
        with self.store.transaction():
            cards = self.cards()
            if not cards.keys() >= set(ids):
                raise NotFound("no-card", self.wording.gone)
            if not in_deck:
                self._not_while_playing()
            self.save(replace(cards[id], in_deck=in_deck) for id in ids)

    def remove(self, id: str) -> None:
        """An own card goes, with its tag. One of the deck's is as it was, in or out of the deck."""
        with self.store.transaction():
            card = self._card(id)
            if id in self.originals:
                original = self.originals[id]
                self.save([replace(original, in_deck=card.in_deck)], {id: original.names.json()})
            else:
                self._not_while_playing()
                self.forget(card)
            self.store.cards.drop_unused_photos()

    def forget(self, card: Card) -> None:
        """Deletes an own card's row, tag and tallies. The caller sees to its photo and to the game."""
        self.store.cards.put(self.deck.stored_as, CardRow(card.id))
        self.store.tags.forget(card.id)
        self.store.journal.card_deleted(card.id, card.names)

    def check_room(self, more: int) -> None:
        own = sum(len(catalogue(self.store, deck)) - len(deck.cards) for deck in topics(self.store))
        if own + more > MOST_OWN:
            raise Malformed("too-many", self.wording.too_many(MOST_OWN))

    def check_answers(self, card: Card) -> None:
        original = self.originals.get(card.id)
        if self.is_computed and (original is None or card.traits != original.traits):
            raise Refused(
                "computed",
                tr(
                    "The answers of {topic} are worked out, so none can be changed or added. "
                    "Make a topic of your own from a sheet.",
                    topic=self.deck.names,
                ),
            )

    def save(self, cards: Iterable[Card], typed: Mapping[str, Names] | None = None) -> None:
        """Names are taken from `typed`, by the card's id. A card that is not in there keeps its own."""
        with self.store.transaction():
            stored = self.store.cards.all(self.deck.stored_as)
            for card in cards:
                self.check_answers(card)
                old = stored.get(card.id, CardRow(card.id))
                names = self._to_store(old, typed[card.id]) if typed and card.id in typed else old.names
                if (row := self._difference(card, names)) != old:
                    self.store.cards.put(self.deck.stored_as, row)

    def _to_store(self, old: CardRow, names: Names) -> Names | None:
        shown = self.completed(old.id, names)
        if old.id in self.originals and shown == self.originals[old.id].names:
            return None
        # A name that only stands in for another is not stored, so that it goes on following.
        if old.names and old.names.items() <= names.items() and shown == self.completed(old.id, old.names):
            return old.names
        return names

    def _difference(self, card: Card, names: Names | None) -> CardRow:
        original = self.originals.get(card.id)
        if original is None:
            return CardRow(card.id, names, card.traits, card.in_deck, card.photo, card.picture)
        return CardRow(
            card.id,
            names,
            None if card.traits == original.traits else card.traits,
            None if card.in_deck == original.in_deck else card.in_deck,
            card.photo,
            None if card.picture == original.picture else card.picture,
        )

    def _card(self, id: str) -> Card:
        if card := self.cards().get(id):
            return card
        raise NotFound("no-card", self.wording.gone)

    def _names(self, names: Names) -> Names:
        return checked_names(names, self.wording.needs_name)

    def _traits(self, traits: Collection[str]) -> frozenset[str]:
        if not {trait.id for trait in self.deck.traits}.issuperset(traits):
            raise Malformed("unknown-trait", tr("This game has no such trait. Load the page again."))
        return frozenset(traits)

    def _not_while_playing(self) -> None:
        if is_being_played(self.store, self.deck):
            raise Refused("game-running", self.wording.in_game)

    def _check_names_are_free(self, names: Iterable[str], others: Iterable[Card]) -> None:
        if name := taken_name(names, (card.names for card in others)):
            raise Refused("name-taken", self.wording.name_taken(name))
