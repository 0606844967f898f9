"""The people who play at this table. An id is never given twice, so a newcomer inherits no history."""

import json
from dataclasses import dataclass, field

from pigasus.store.database import Database
from pigasus.store.settings import compact
from pigasus.words import Json, Refused, tr

ERASED_NAME = "?"

# A commit is held in memory until it is whole, so a long history is rewritten in parts.
_GAMES_PER_COMMIT = 500
_SEATS = (
    "SELECT games.id, seat.fullkey FROM games, json_each(setup, '$.players') AS seat"
    " WHERE json_extract(seat.value, '$.player_id') = ?"
)


@dataclass(frozen=True, slots=True)
class PlayerRow:
    """A stored player."""

    id: int
    name: str
    age: int | None
    face: str | None
    settings: Json = field(default_factory=dict)
    """The player's handicaps, by the id of the game."""


class Players:
    """The stored players."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[PlayerRow]:
        rows = self._database.read("SELECT id, name, age, face, settings FROM players ORDER BY id")
        return [
            PlayerRow(id, name, age, face, json.loads(settings)) for id, name, age, face, settings in rows
        ]

    def add(self, name: str, age: int | None, face: str | None, settings: Json | None = None) -> int:
        sql = "INSERT INTO players (name, age, face, settings) VALUES (?, ?, ?, ?)"
        return self._database.write(sql, name, age, face, compact(settings or {}))

    def update(self, row: PlayerRow) -> None:
        sql = "UPDATE players SET name = ?, age = ?, face = ?, settings = ? WHERE id = ?"
        self._database.write(sql, row.name, row.age, row.face, compact(row.settings), row.id)

    def delete(self, id: int) -> None:
        """The player's tallies go too. Past games stay as they were, with the name and the answers."""
        with self._database.transaction():
            self._database.write("DELETE FROM tallies WHERE player = ?", id)
            self._database.write("DELETE FROM players WHERE id = ?", id)

    def has_played(self, id: int) -> bool:
        """Whether any stored game has this player, who may have been deleted since."""
        return bool(self._database.read(f"{_SEATS} LIMIT 1", id))

    def erase(self, id: int) -> None:
        """Deletes the player, and takes the name, age and face out of every past game as well."""
        with self._database.transaction():
            # That game's state holds the name too, in a form that only the game knows.
            if self._database.read(f"{_SEATS} AND games.id IN (SELECT game FROM on_table)", id):
                raise Refused(
                    "game-running", tr("This player is in the game on the table. Finish or abandon it first.")
                )
            self.delete(id)
        seats = self._database.read(_SEATS, id)
        for first in range(0, len(seats), _GAMES_PER_COMMIT):
            with self._database.transaction():
                for game, seat in seats[first : first + _GAMES_PER_COMMIT]:
                    self._database.write(
                        "UPDATE games SET setup = json_set(setup, ?1 || '.name', ?2, ?1 || '.age', NULL,"
                        " ?1 || '.face', NULL) WHERE id = ?3",
                        *(seat, ERASED_NAME, game),
                    )
        # The write-ahead log still holds the pages as they were.
        self._database.checkpoint()
