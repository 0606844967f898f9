"""The family's own cards, their changes to the built-in ones, and all photos."""

import hashlib
import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from pigasus.store.database import Database
from pigasus.store.schema import with_crc
from pigasus.store.settings import compact
from pigasus.words import Names


@dataclass(frozen=True, slots=True)
class CardRow:
    """The family's changes to one card. None stands for "as the deck has it"."""

    id: str
    names: Names | None = None
    """Only in the languages in which they were typed."""
    traits: frozenset[str] | None = None
    in_deck: bool | None = None
    photo: str | None = None
    picture: str | None = None
    """FOLDER/NAME of an OpenMoji that was chosen for it."""


@lru_cache(maxsize=2048)
def _trait_ids(stored: str) -> frozenset[str]:
    """Each reading of a deck shares these, which are most of the memory that a large one takes."""
    return frozenset(map(sys.intern, json.loads(stored)))


@lru_cache(maxsize=2048)
def _names(stored: str) -> Names:
    """Shared in the same way."""
    return {sys.intern(language): name for language, name in json.loads(stored).items()}


def photo_name(jpeg: bytes) -> str:
    """It follows from the content, so a tablet may keep a photo for ever."""
    return f"{hashlib.sha256(jpeg).hexdigest()[:24]}.jpg"


class Cards:
    """The tables of cards and photos. `kind` is the name under which a deck is stored."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, kind: str) -> dict[str, CardRow]:
        """By id, oldest first."""
        sql = "SELECT id, names, traits, in_deck, photo, picture FROM cards WHERE kind = ? ORDER BY rowid"
        return {
            id: CardRow(
                id,
                None if names is None else _names(names),
                None if traits is None else _trait_ids(traits),
                None if in_deck is None else bool(in_deck),
                photo,
                picture,
            )
            for id, names, traits, in_deck, photo, picture in self._database.read(sql, kind)
        }

    def ids(self) -> set[str]:
        """Of the rows of all kinds."""
        return {id for (id,) in self._database.read("SELECT id FROM cards")}

    def used_outside(self, kind: str, ids: Iterable[str]) -> set[str]:
        """Those of these ids that a card of another kind has, or that a deleted card had."""
        sql = """
            SELECT value FROM json_each(?) WHERE value IN (SELECT id FROM cards WHERE kind != ?)
                OR value IN (SELECT id FROM deleted_cards)
        """
        return {id for (id,) in self._database.read(sql, compact(list(ids)), kind)}

    def put(self, kind: str, row: CardRow) -> None:
        """A row that changes nothing is not kept."""
        if row == CardRow(row.id):
            self._database.write("DELETE FROM cards WHERE kind = ? AND id = ?", kind, row.id)
            return
        self._database.write(
            "INSERT INTO cards VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE"
            " SET names = ?3, traits = ?4, in_deck = ?5, photo = ?6, picture = ?7",
            kind,
            row.id,
            None if row.names is None else compact(row.names),
            None if row.traits is None else compact(sorted(row.traits)),
            row.in_deck,
            row.photo,
            row.picture,
        )

    def add_photo(self, jpeg: bytes) -> str:
        name = photo_name(jpeg)
        self._database.write("INSERT OR IGNORE INTO photos VALUES (?, ?, ?)", name, *with_crc(jpeg))
        return name

    def photo(self, name: str) -> bytes | None:
        rows = self._database.read("SELECT jpeg FROM photos WHERE name = ?", name)
        return rows[0][0] if rows else None

    def photo_names(self) -> set[str]:
        return {name for (name,) in self._database.read("SELECT name FROM photos")}

    def drop_unused_photos(self) -> None:
        self._database.write(
            "DELETE FROM photos WHERE name NOT IN (SELECT photo FROM cards WHERE photo NOTNULL UNION ALL"
            " SELECT atom FROM topics, json_tree(traits) WHERE key = 'photo' AND atom NOTNULL)"
        )
