"""Changing the family's cards. Only what differs from the deck's own card is stored."""

import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pigasus.cards.merging import catalogue
from pigasus.cards.naming import checked_name, completed, name_key, new_id
from pigasus.games.registry import GAMES
from pigasus.pieces import Card, Deck
from pigasus.store import CardRow, Store
from pigasus.words import Malformed, NotFound, Refused, Text

MOST_OWN = 2000


def version_of(card: Card) -> str:
    """A short text that changes whenever the card's names, answers or photo do."""
    content = repr((card.names.en, card.names.de, sorted(card.traits), card.photo))
    return f"{zlib.crc32(content.encode()):08x}"


class Editor:
    """Changes the family's version of one deck. Each method is one transaction."""

    def __init__(self, store: Store, deck: Deck) -> None:
        self.store = store
        self.deck = deck
        self.originals = {card.id: card for card in deck.cards}

    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in catalogue(self.store, self.deck)}

    def typed_names(self) -> dict[str, Text]:
        """The names that the family gave. A language that they left out is empty, and follows the other."""
        return {id: row.names for id, row in self.store.cards.all(self.deck.stored_as).items() if row.names}

    def reserved_ids(self) -> set[str]:
        """Tags and table scripts name a piece by its id alone, so no two pieces may share one."""
        ids = {piece.id for piece in GAMES.pieces}
        for deck in GAMES.decks:
            if deck is not self.deck:
                ids.update(card.id for card in catalogue(self.store, deck))
        return ids - self.originals.keys()

    def add(self, names: Text, traits: Collection[str]) -> str:
        """Returns the card's id. Adding the same card again changes nothing, so a save can be repeated."""
        names, answers = self._names(names), self._traits(traits)
        with self.store.transaction():
            cards = self.cards()
            for card in cards.values():
                if (card.names, card.traits) == (completed(names), answers) and card.id not in self.originals:
                    return card.id
            _check_names_are_free((names.en, names.de), cards.values())
            self.check_room(1)
            id = new_id(completed(names).en, self.reserved_ids() | cards.keys())
            self.save([Card(id, names, answers, "own")])
        return id

    def correct(self, id: str, names: Text, traits: Collection[str]) -> None:
        names = self._names(names)
        with self.store.transaction():
            card = self._card(id)
            others = (other for other in self.cards().values() if other.id != id)
            _check_names_are_free({names.en, names.de} - {card.names.en, card.names.de}, others)
            self.save([replace(card, names=names, traits=self._traits(traits))])

    @contextmanager
    def unless_changed_since(self, id: str, version: str | None) -> Iterator[None]:
        """A transaction that is refused where it would change a card that is no longer at that version."""
        with self.store.transaction():
            before = version_of(self._card(id))
            yield
            if version not in (None, before) and version_of(self._card(id)) != before:
                raise Refused(
                    "changed-elsewhere",
                    "This animal has been changed on another device since you opened it. Open it again.",
                    "Dieses Tier wurde inzwischen auf einem anderen Gerät geändert. Öffne es noch einmal.",
                )

    def set_photo(self, id: str, jpeg: bytes | None) -> None:
        with self.store.transaction():
            card = self._card(id)
            self.save([replace(card, photo=self.store.cards.add_photo(jpeg) if jpeg else None)])
            self.store.cards.drop_unused_photos()

    def set_in_deck(self, ids: Collection[str], in_deck: bool) -> None:
        with self.store.transaction():
            cards = self.cards()
            if not cards.keys() >= set(ids):
                raise _no_such_card()
            if not in_deck:
                self._not_while_playing()
            self.save(replace(cards[id], in_deck=in_deck) for id in ids)

    def remove(self, id: str) -> None:
        """An own card goes, with its tag. One of the deck's is as it was, in or out of the deck."""
        with self.store.transaction():
            card = self._card(id)
            if id in self.originals:
                self.save([replace(self.originals[id], in_deck=card.in_deck)])
            else:
                self._not_while_playing()
                self.store.cards.put(self.deck.stored_as, CardRow(id))
                self.store.tags.forget(id)
                self.store.journal.card_deleted(id, card.names)
            self.store.cards.drop_unused_photos()

    def check_room(self, more: int) -> None:
        if len(self.cards()) - len(self.originals) + more > MOST_OWN:
            raise Malformed(
                "too-many",
                f"The table holds {MOST_OWN:,} animals of your own at most. "
                "Leave some out, or delete some first.",
                f"Der Tisch fasst höchstens {MOST_OWN} eigene Tiere. "
                "Lass einige weg, oder lösche zuerst welche.",
            )

    def save(self, cards: Iterable[Card]) -> None:
        with self.store.transaction():
            stored = self.store.cards.all(self.deck.stored_as)
            for row in map(self._difference, cards):
                old = stored.get(row.id, CardRow(row.id))
                if old.names and completed(old.names) == row.names:
                    # The name that only stands in for the other is not stored, so that it goes on following.
                    row = replace(row, names=old.names)
                if row != old:
                    self.store.cards.put(self.deck.stored_as, row)

    def _difference(self, card: Card) -> CardRow:
        original = self.originals.get(card.id)
        if original is None:
            return CardRow(card.id, card.names, card.traits, card.in_deck, card.photo)
        return CardRow(
            card.id,
            None if completed(card.names) == original.names else card.names,
            None if card.traits == original.traits else card.traits,
            None if card.in_deck == original.in_deck else card.in_deck,
            card.photo,
        )

    def _card(self, id: str) -> Card:
        if card := self.cards().get(id):
            return card
        raise _no_such_card()

    def _names(self, names: Text) -> Text:
        en, de = checked_name(names.en), checked_name(names.de)
        if not (en or de):
            raise Malformed(
                "no-name",
                "The animal needs a name. One language is enough.",
                "Das Tier braucht einen Namen. Eine Sprache genügt.",
            )
        return Text(en, de)

    def _traits(self, traits: Collection[str]) -> frozenset[str]:
        if not {trait.id for trait in self.deck.traits}.issuperset(traits):
            raise Malformed(
                "unknown-trait",
                "This game has no such trait. Load the page again.",
                "Dieses Merkmal gibt es im Spiel nicht. Lade die Seite neu.",
            )
        return frozenset(traits)

    def _not_while_playing(self) -> None:
        current = self.store.journal.current()
        if current and current.status == "playing" and self.deck in GAMES[current.kind].piece_sets:
            raise Refused(
                "game-running",
                "An animal cannot be taken away in the middle of a game. Finish the game first.",
                "Mitten im Spiel lässt sich kein Tier wegnehmen. Spielt erst zu Ende.",
            )


def _check_names_are_free(names: Iterable[str], others: Iterable[Card]) -> None:
    taken = {name_key(name) for card in others for name in (card.names.en, card.names.de)}
    for name in names:
        if name_key(name) in taken:
            raise Refused(
                "name-taken",
                f"There is already an animal called “{name}”. Correct that one, or choose another name.",
                f"Es gibt schon ein Tier namens „{name}“. Berichtige dieses, oder wähle einen anderen Namen.",
            )


def _no_such_card() -> NotFound:
    return NotFound(
        "no-card",
        "That animal is no longer there. Load the page again.",
        "Dieses Tier gibt es nicht mehr. Lade die Seite neu.",
    )
