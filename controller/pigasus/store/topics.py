"""The family's own topics, with their traits. Their cards are in `cards.py`."""

import json
from dataclasses import asdict, dataclass

from pigasus.store.database import Database
from pigasus.store.journal import LAST_GAME
from pigasus.store.settings import compact
from pigasus.words import Names, Text, named


@dataclass(frozen=True, slots=True)
class TraitRow:
    """One trait of an own topic. Its fields are stored under their names."""

    id: str
    names: Names
    """Only in the languages in which they were typed."""
    photo: str | None = None
    picture: str | None = None
    """FOLDER/NAME of an OpenMoji. A photo goes before it."""


@dataclass(frozen=True, slots=True)
class TopicRow:
    """An own topic. It has 1 to 17 traits, in the order of the ring."""

    id: str
    names: Names
    traits: tuple[TraitRow, ...]

    @property
    def kind(self) -> str:
        """The name under which its cards are stored. No built-in deck's has a colon."""
        return f"topic:{self.id}"


class Topics:
    """The table of own topics, and what past games need to know of those that were deleted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, TopicRow]:
        """By id, oldest first."""
        return {
            id: TopicRow(id, json.loads(names), tuple(TraitRow(**trait) for trait in json.loads(traits)))
            for id, names, traits in self._database.read(
                "SELECT id, names, traits FROM topics ORDER BY rowid"
            )
        }

    def put(self, row: TopicRow) -> None:
        """A trait that the topic no longer has keeps its names in past games, and leaves the tallies."""
        with self._database.transaction():
            old = self.all().get(row.id)
            if row == old:
                return
            self._database.write(
                "INSERT INTO topics VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET names = ?2, traits = ?3",
                *(row.id, compact(row.names), compact([asdict(trait) for trait in row.traits])),
            )
            for trait in old.traits if old else ():
                if trait.id not in (kept.id for kept in row.traits):
                    self._trait_deleted(row, trait)

    def delete(self, row: TopicRow) -> None:
        """Past games keep its names and those of its traits. Its cards are the caller's to delete."""
        with self._database.transaction():
            for trait in row.traits:
                self._trait_deleted(row, trait)
            sql = f"INSERT OR IGNORE INTO deleted_topics VALUES (?, {LAST_GAME}, ?)"
            self._database.write(sql, row.id, compact(row.names))
            self._database.write("DELETE FROM topics WHERE id = ?", row.id)

    def deleted_topics(self, game: int) -> dict[str, Text]:
        """The names of the topics that were deleted since this game began, by the id that each had then."""
        sql = "SELECT id, names FROM deleted_topics WHERE last_game >= ? ORDER BY last_game DESC"
        return {id: named(json.loads(names)) for id, names in self._database.read(sql, game)}

    def deleted_traits(self, game: int, topic: str) -> dict[str, Text]:
        """The same for one topic's traits, whether they went with it or before."""
        sql = (
            "SELECT id, names FROM deleted_traits WHERE last_game >= ? AND topic = ? ORDER BY last_game DESC"
        )
        return {id: named(json.loads(names)) for id, names in self._database.read(sql, game, topic)}

    def _trait_deleted(self, topic: TopicRow, trait: TraitRow) -> None:
        sql = "DELETE FROM tallies WHERE trait = ? AND card IN (SELECT id FROM cards WHERE kind = ?)"
        self._database.write(sql, trait.id, topic.kind)
        sql = f"INSERT OR IGNORE INTO deleted_traits VALUES (?, ?, {LAST_GAME}, ?)"
        self._database.write(sql, trait.id, topic.id, compact(trait.names))
