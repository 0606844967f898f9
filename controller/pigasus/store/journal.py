"""Games: the one on the table with its state, and all of them with every event and what came of it."""

import json
import zlib
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pigasus.store.database import Database
from pigasus.store.schema import with_crc
from pigasus.store.settings import compact
from pigasus.words import Json, Text, named

Status: TypeAlias = Literal["playing", "finished", "abandoned"]

LARGEST_ID = 2**63 - 1
_DENIED = ":no"

LAST_GAME = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games')"
"""SQL for the id that was last given to a game, or 0."""


@dataclass(frozen=True, slots=True)
class GameRow:
    """The game on the table, with the state from which it goes on."""

    id: int
    kind: str
    setup: Json
    state: str
    at_us: int
    """The latest time that was recorded."""
    status: Status


@dataclass(frozen=True, slots=True)
class Entry:
    """One event of a game, and the outcomes that the rules gave for it."""

    at_us: int
    event: Json
    outcomes: list[Json]


@dataclass(frozen=True, slots=True)
class PastGame:
    """A game as the history lists it."""

    id: int
    kind: str
    started_at: float
    status: Status
    setup: Json
    summary: Json


@dataclass(frozen=True, slots=True)
class Tally:
    """How often one player claimed or denied one trait for one card, over all stored games of a kind."""

    kind: str
    """The game's id, with ":no" after it for denials."""
    card: str
    trait: str
    right: int
    wrong: int

    @property
    def game(self) -> str:
        return self.kind.removesuffix(_DENIED)

    @property
    def denied(self) -> bool:
        """The player said that the card does not have the trait."""
        return self.kind.endswith(_DENIED)


class Journal:
    """The stored games. It takes their set-ups, events and states as JSON, and does not look inside."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, kind: str, setup: Json, state: str, started_at: float) -> int:
        """Stores a new game and returns its id. A game that is still on the table is put away first."""
        with self._database.transaction():
            for (other,) in self._database.read("SELECT game FROM on_table"):
                self.put_away(other)
            sql = "INSERT INTO games VALUES (NULL, ?, ?, 'playing', ?, '{}')"
            id = self._database.write(sql, kind, started_at, compact(setup))
            self._database.write("INSERT INTO on_table VALUES (?, 0, ?, ?)", id, *with_crc(state.encode()))
            return id

    def record(
        self,
        id: int,
        at_us: int,
        event: Json,
        outcomes: Sequence[Json],
        state: str,
        earlier: Sequence[Json] = (),
    ) -> None:
        """Appends an event to the game on the table, after any `earlier` ones, and replaces its state."""
        with self._database.transaction():
            for (latest_us,) in self._database.read("SELECT at_us FROM on_table WHERE game = ?", id):
                for entry in (*([at_us, each, []] for each in earlier), [at_us, event, list(outcomes)]):
                    self._database.write(
                        "INSERT INTO entries (game, entry) VALUES (?, ?)", id, compact(entry)
                    )
                sql = "UPDATE on_table SET at_us = ?, state = ?, crc = ? WHERE game = ?"
                self._database.write(
                    sql, max(at_us, latest_us), *with_crc(state.encode()), id, replaces=("state", id)
                )

    def conclude(
        self,
        id: int,
        status: Status,
        summary: Json,
        lessons: Iterable[tuple[int | None, str, str, bool]],
        denials: Container[tuple[int, str, str, bool]] = (),
    ) -> None:
        """Stores the result so far in place of the last, since undo can reopen a game.

        A lesson is one answer: the player's id, the card, the trait, and whether it was right.
        Those of guests, who have no id, are not kept. `denials` has those in which the player said no.
        """
        with self._database.transaction():
            sql = "UPDATE games SET status = ?, summary = ? WHERE id = ?"
            self._database.write(sql, status, compact(summary), id)
            self._database.write("DELETE FROM lessons WHERE game = ?", id)
            for n, (player, card, trait, right) in enumerate(lessons):
                if player is not None:
                    sql = "INSERT INTO lessons SELECT id, ?, ?, kind || ?, ?, ?, ? FROM games WHERE id = ?"
                    suffix = _DENIED if (player, card, trait, right) in denials else ""
                    self._database.write(sql, n, player, suffix, card, trait, right, id)

    def current(self) -> GameRow | None:
        """The game on the table, finished or not."""
        sql = "SELECT id, kind, setup, state, at_us, status FROM on_table CROSS JOIN games ON id = game"
        for id, kind, setup, state, at_us, status in self._database.read(sql):
            return GameRow(id, kind, json.loads(setup), state.decode(), at_us, status)
        return None

    def put_away(self, id: int) -> None:
        """The state is dropped and the entries are packed. A game that was not over counts as abandoned."""
        with self._database.transaction():
            if not self._database.read("SELECT 1 FROM on_table WHERE game = ?", id):
                return
            packed = zlib.compress(self._loose_entries(id).encode())
            self._database.write(
                "INSERT OR REPLACE INTO packed_entries VALUES (?, ?, ?)", id, *with_crc(packed)
            )
            self._database.write("DELETE FROM entries WHERE game = ?", id)
            self._database.write("DELETE FROM on_table WHERE game = ?", id)
            sql = "UPDATE games SET status = 'abandoned' WHERE id = ? AND status = 'playing'"
            self._database.write(sql, id)

    def entries(self, id: int) -> list[Entry]:
        with self._database.lock:
            packed = self._database.read("SELECT zlib, crc FROM packed_entries WHERE game = ?", id)
            if packed and packed[0] != with_crc(packed[0][0]):
                self._database.start_afresh()
                return []
            stored = zlib.decompress(packed[0][0]) if packed else self._loose_entries(id)
        return [Entry(*entry) for entry in json.loads(stored)]

    def with_entries(self, id: int | None) -> tuple[PastGame | None, list[Entry] | None]:
        """A game, or with no id the last, and its entries unless they are damaged.

        Both are of one moment, even while another process is playing the game.
        """
        sql = """
            SELECT id, kind, started_at, status, setup, summary, zlib, crc,
                (SELECT group_concat(entry) FROM (SELECT entry FROM entries WHERE game = games.id ORDER BY n))
            FROM games LEFT JOIN packed_entries ON game = id
            WHERE id = coalesce(?, (SELECT max(id) FROM games))
        """
        for *game, packed, crc, loose in self._database.read(sql, id):
            if packed is not None and (packed, crc) != with_crc(packed):
                return _past_game(*game), None
            stored = f"[{loose or ''}]" if packed is None else zlib.decompress(packed)
            return _past_game(*game), [Entry(*entry) for entry in json.loads(stored)]
        return None, None

    def history(self, before: int | None = None, limit: int = 20) -> list[PastGame]:
        """Newest first, by id and not by date: a Pi's clock may jump. `before` is the last id seen."""
        return self._games("id < ? ORDER BY id DESC LIMIT ?", LARGEST_ID if before is None else before, limit)

    def game(self, id: int) -> PastGame | None:
        return next(iter(self._games("id = ?", id)), None)

    def lessons(self, id: int) -> list[tuple[int, str, str, bool]]:
        rows = self._database.read("SELECT player, card, trait, correct FROM lessons WHERE game = ?", id)
        return [(player, card, trait, bool(correct)) for player, card, trait, correct in rows]

    def denials(self, id: int) -> set[tuple[int, str, str, bool]]:
        """Those of a game's lessons in which the player said no."""
        sql = "SELECT player, card, trait, correct FROM lessons WHERE game = ? AND kind LIKE '%' || ?"
        rows = self._database.read(sql, id, _DENIED)
        return {(player, card, trait, bool(correct)) for player, card, trait, correct in rows}

    def tallies(self, player: int) -> list[Tally]:
        sql = "SELECT kind, card, trait, correct, wrong FROM tallies WHERE player = ? AND correct + wrong > 0"
        return [Tally(*row) for row in self._database.read(sql, player)]

    def card_deleted(self, card: str, names: Text) -> None:
        """Past games keep the card's names, and a later card with the same id inherits no tallies."""
        with self._database.transaction():
            self._database.write("DELETE FROM tallies WHERE card = ?", card)
            sql = f"INSERT OR IGNORE INTO deleted_cards VALUES (?, {LAST_GAME}, ?)"
            self._database.write(sql, card, compact(names.json()))

    def deleted_cards(self, id: int) -> dict[str, Text]:
        """The names of the cards that were deleted since this game began, by the id that each had then."""
        sql = "SELECT id, names FROM deleted_cards WHERE last_game >= ? ORDER BY last_game DESC"
        return {card: named(json.loads(names)) for card, names in self._database.read(sql, id)}

    def delete(self, id: int) -> None:
        with self._database.transaction():
            for table in ("lessons", "entries", "packed_entries", "on_table"):
                self._database.write(f"DELETE FROM {table} WHERE game = ?", id)
            self._database.write("DELETE FROM games WHERE id = ?", id)

    def _loose_entries(self, id: int) -> str:
        rows = self._database.read("SELECT entry FROM entries WHERE game = ? ORDER BY n", id)
        return f"[{','.join(entry for (entry,) in rows)}]"

    def _games(self, where: str, *values: Any) -> list[PastGame]:
        sql = f"SELECT id, kind, started_at, status, setup, summary FROM games WHERE {where}"
        return [_past_game(*row) for row in self._database.read(sql, *values)]


def _past_game(id: int, kind: str, started_at: float, status: Status, setup: str, summary: str) -> PastGame:
    return PastGame(id, kind, started_at, status, json.loads(setup), json.loads(summary))
