"""Turns a sheet's entries into cards: all of them, or none if one is refused."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pigasus import child_process
from pigasus.cards.editing import Editor
from pigasus.cards.naming import LONGEST, completed, free_id, name_key
from pigasus.cards.sheets.cells import bad_sheet, excerpt, refusal_at, remark_at
from pigasus.cards.sheets.csv_files import Encoding
from pigasus.cards.sheets.reading import CardEntry, Contents, read_sheet
from pigasus.catalogues import ENGLISH, LANGUAGES
from pigasus.pieces import Card, address_of
from pigasus.words import Language, Malformed, Names, Text, tr

MOST_BYTES = 5 * 2**20

READING = child_process.Task(
    tr("This sheet"),
    tr("Copy its rows into a new file, or save it as CSV. Nothing was changed."),
    most_s=120,
)


@dataclass(frozen=True, slots=True)
class CardChange:
    """What a sheet does to one card."""

    id: str
    names: Text
    old_names: Text | None
    """Only where it is renamed."""
    gained: list[str]
    """Trait ids. A new card gains all that it has."""
    lost: list[str]
    picture: str | None = None
    """The address of the OpenMoji that it gets."""
    new_photo: bool = False


@dataclass(frozen=True, slots=True)
class Report:
    """All that an import changes, and all that it leaves out."""

    added: list[CardChange]
    changed: list[CardChange]
    unchanged: int
    skipped: list[Text]
    """A sentence for each worksheet, row and column that was not read."""
    notes: list[Text]
    """A sentence for each thing that was read, but is worth a look."""
    encoding: Encoding | None
    """Only for a CSV file that is not Unicode, or whose encoding was chosen."""
    accented: list[str]
    """The names that would be garbled if that encoding were the wrong one."""


def import_sheet(
    editor: Editor, data: bytes, *, preview: bool = False, encoding: Encoding | None = None
) -> Report:
    """Adds and corrects. Cards that the sheet does not name stay, and so do photos and the deck."""
    check_size(data)
    traits = {trait.id: trait.names for trait in editor.deck.traits}
    # Reading may take seconds on a Pi, and play must not wait for it: only what follows holds the store.
    contents = child_process.run(
        READING, read_sheet, data, traits, known_names(editor), editor.wording, encoding
    )
    return import_entries(editor, contents, preview=preview)[0]


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise _too_large()
    if not data:
        raise bad_sheet(tr("The file is empty. Save it again."))


def known_names(editor: Editor) -> set[str]:
    """The `name_key` of every card's id and names."""
    return {name_key(name) for card in editor.cards().values() for name in (card.id, *card.names.versions())}


def import_entries(
    editor: Editor, contents: Contents, *, preview: bool, foreign_ids: bool = False
) -> tuple[Report, list[Card]]:
    """Returns the report, and the cards that no entry names.

    With `foreign_ids`, an id that another piece has here is no mistake: it gets the topic's in front.
    The entries' photos are the caller's to store.
    """
    traits = [trait.id for trait in editor.deck.traits]
    with editor.store.transaction():
        before = editor.cards()
        matcher = _Matcher(editor, before, contents.entries, foreign_ids)
        cards = [matcher.card(entry) for entry in contents.entries]
        changes = {
            card.id: change for card in cards if (change := _change(before.get(card.id), card, traits))
        }
        added = [change for id, change in changes.items() if id not in before]
        editor.check_room(len(added))
        for card in cards:
            editor.check_answers(card)
        if not preview:
            editor.save((card for card in cards if card.id in changes), matcher.typed)
    names = (name for entry in contents.entries for name in (*entry.names.values(), entry.name))
    report = Report(
        added=added,
        changed=[change for id, change in changes.items() if id in before],
        unchanged=len(cards) - len(changes),
        skipped=contents.skipped,
        notes=contents.notes + matcher.notes,
        encoding=contents.encoding,
        accented=list(dict.fromkeys(name for name in names if contents.encoding and not name.isascii())),
    )
    named = {card.id for card in cards}
    return report, [card for id, card in before.items() if id not in named]


def _change(old: Card | None, new: Card, traits: Iterable[str]) -> CardChange | None:
    names, had = new.names, old.traits if old else frozenset()
    picture = new.picture if new.picture != (old and old.picture) else None
    new_photo = new.photo != (old and old.photo)
    if old and (old.names, had) == (names, new.traits) and not (picture or new_photo):
        return None
    return CardChange(
        new.id,
        names,
        old.names if old and old.names != names else None,
        [trait for trait in traits if trait in new.traits and trait not in had],
        [trait for trait in traits if trait in had and trait not in new.traits],
        picture and address_of(picture),
        new_photo,
    )


class _Matcher:
    """Finds the card that each entry means. Without an id that is the card of its name, or a new one."""

    def __init__(
        self, editor: Editor, before: dict[str, Card], entries: list[CardEntry], foreign_ids: bool
    ) -> None:
        self.notes: list[Text] = []
        self.typed = editor.typed_names()
        """Each card's names, with those that the entries have given."""
        self._editor, self._before, self._foreign_ids = editor, before, foreign_ids
        self._reserved = editor.reserved_ids()
        self._taken = self._reserved | before.keys() | {entry.id for entry in entries}
        self._seen: dict[str, Text] = {}
        self._by_name: dict[str, set[str]] = {}
        for card in before.values():
            self._remember(card)

    def card(self, entry: CardEntry) -> Card:
        id = self._id_here(entry.id) if entry.id else self._id_by_name(entry)
        self._check_id(entry, id)
        self._seen[id] = entry.where
        old = self._before.get(id)
        self.typed[id] = self._names(entry, self.typed.get(id, {}))
        names = self._editor.completed(id, self.typed[id])
        card = old or Card(id, names, entry.traits, "own", in_deck=entry.in_deck, picture=entry.guess)
        photo = entry.photo.name if entry.photo else card.photo
        card = replace(
            card, names=names, traits=entry.traits, picture=entry.picture or card.picture, photo=photo
        )
        if old is None or old.names != names:
            self._check_namesakes(entry, card)
        self._remember(card)
        return card

    def _remember(self, card: Card) -> None:
        for name in card.names.versions():
            self._by_name.setdefault(name_key(name), set()).add(card.id)

    def _named(self, names: Iterable[str]) -> list[str]:
        """The ids of the cards with one of these names."""
        return sorted({id for name in names if name for id in self._by_name.get(name_key(name), ())})

    def _id_here(self, id: str) -> str:
        if not self._foreign_ids or id in self._before:
            return id
        own = free_id(f"{self._editor.deck.id[: LONGEST // 3]}-{id}"[: LONGEST - 6], self._reserved)
        return own if id in self._reserved or own in self._before else id

    def _id_by_name(self, entry: CardEntry) -> str:
        ids = self._named((*entry.names.values(), entry.name))
        if len(ids) > 1:
            choice = ", ".join(ids[:3])
            raise refusal_at(entry.where, self._editor.wording.several_of_name(choice))
        id = (
            ids[0]
            if ids
            else self._editor.new_id(
                entry.names.get(ENGLISH) or entry.name or completed(entry.names).en, self._taken
            )
        )
        self._taken.add(id)
        return id

    def _check_id(self, entry: CardEntry, id: str) -> None:
        if id in self._reserved:
            raise refusal_at(
                entry.where,
                tr(
                    "The id “{id}” belongs to another game piece. Choose a different one, or leave it empty.",
                    id=id,
                ),
            )
        if first := self._seen.get(id):
            raise refusal_at(
                entry.where,
                tr(
                    "“{id}” is already in {first}. Delete one of the two, or give them different ids.",
                    id=id,
                    first=first,
                ),
            )

    def _names(self, entry: CardEntry, typed: Names) -> Names:
        given = dict(entry.names)
        # A name of no stated language that the card already has must not undo another's translation.
        if entry.name and name_key(entry.name) not in map(name_key, (*given.values(), *typed.values())):
            given.setdefault(_language_of_name(entry, typed), entry.name)
        names = {
            language: name for language in LANGUAGES if (name := given.get(language, typed.get(language)))
        }
        if not names:
            raise refusal_at(entry.where, self._editor.wording.unknown_id(entry.id))
        return names

    def _check_namesakes(self, entry: CardEntry, card: Card) -> None:
        other = next((id for id in self._named(card.names.versions()) if id != card.id), None)
        if other is None:
            return
        # People number their rows under the heading "ID".
        if card.id.isdigit() and card.id not in self._before and not other.isdigit():
            raise refusal_at(entry.where, self._editor.wording.has_other_id(other))
        namesake = self._editor.wording.namesake(excerpt(card.id), excerpt(other))
        self.notes.append(remark_at(entry.where, namesake))


def _language_of_name(entry: CardEntry, typed: Names) -> Language:
    """For a name in a column that states none. It is that of the headings, unless more is known."""
    if list(entry.names) == [entry.language]:
        return next((language for language in LANGUAGES if language != entry.language), entry.language)
    return next(iter(typed)) if len(typed) == 1 and not entry.names else entry.language


def _too_large() -> Malformed:
    return Malformed(
        "too-large",
        tr(
            "A sheet can have {mb} MB at most. Remove pictures and other sheets, or save it as CSV. "
            "Nothing was changed.",
            mb=MOST_BYTES >> 20,
        ),
    )
