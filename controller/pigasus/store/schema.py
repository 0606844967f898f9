"""The tables, as a list of steps. Step N takes a store from version N to N + 1, and never changes again."""

import sqlite3
import zlib

from pigasus.store.problems import Damage
from pigasus.words import Refused, tr

APPLICATION_ID = int.from_bytes(b"PIGA")

MIGRATIONS = [
    """
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL CHECK (json_valid(value))) STRICT;
    CREATE TABLE tags (uid TEXT PRIMARY KEY, piece TEXT NOT NULL UNIQUE) STRICT;
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        age INTEGER,
        face TEXT,
        settings TEXT NOT NULL CHECK (json_valid(settings))
    ) STRICT;
    CREATE TABLE cards (
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        name_en TEXT,
        name_de TEXT,
        traits TEXT CHECK (traits IS NULL OR json_valid(traits)),
        in_deck INTEGER,
        photo TEXT,
        PRIMARY KEY (kind, id)
    ) STRICT;
    CREATE TABLE photos (name TEXT PRIMARY KEY, jpeg BLOB NOT NULL, crc INTEGER NOT NULL) STRICT;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        started_at REAL NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('playing', 'finished', 'abandoned')),
        setup TEXT NOT NULL CHECK (json_valid(setup)),
        summary TEXT NOT NULL CHECK (json_valid(summary))
    ) STRICT;
    CREATE TABLE on_table (
        game INTEGER PRIMARY KEY,
        at_us INTEGER NOT NULL,
        state BLOB NOT NULL,
        crc INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE entries (
        n INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        entry TEXT NOT NULL CHECK (json_valid(entry))
    ) STRICT;
    CREATE TABLE packed_entries (game INTEGER PRIMARY KEY, zlib BLOB NOT NULL, crc INTEGER NOT NULL) STRICT;
    CREATE TABLE lessons (
        game INTEGER NOT NULL,
        n INTEGER NOT NULL,
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        card TEXT NOT NULL,
        trait TEXT NOT NULL,
        correct INTEGER NOT NULL,
        PRIMARY KEY (game, n)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE tallies (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        card TEXT NOT NULL,
        trait TEXT NOT NULL,
        correct INTEGER NOT NULL,
        wrong INTEGER NOT NULL,
        PRIMARY KEY (player, kind, card, trait)
    ) STRICT, WITHOUT ROWID;
    CREATE TRIGGER tally AFTER INSERT ON lessons BEGIN
        INSERT INTO tallies VALUES (new.player, new.kind, new.card, new.trait, new.correct, 1 - new.correct)
        ON CONFLICT DO UPDATE SET correct = correct + new.correct, wrong = wrong + 1 - new.correct;
    END;
    CREATE TRIGGER untally AFTER DELETE ON lessons BEGIN
        UPDATE tallies SET correct = correct - old.correct, wrong = wrong - 1 + old.correct
        WHERE (player, kind, card, trait) = (old.player, old.kind, old.card, old.trait);
    END;
    """,
    # Past games keep their answers when a player or a card is deleted, but those no longer count in tallies.
    # A card's id can be given again, so `last_game` says up to which game it meant the deleted card.
    # Version 1 kept no record of deleted cards. They are those that were played, and are neither stored nor
    # among the 38 that it came with. Their names are lost, so their ids stand in.
    """
    CREATE TABLE revision (n INTEGER NOT NULL) STRICT;
    INSERT INTO revision SELECT EXISTS (SELECT 1 FROM sqlite_sequence UNION ALL SELECT 1 FROM tags
        UNION ALL SELECT 1 FROM cards);
    CREATE TABLE deleted_cards (
        id TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        name_en TEXT NOT NULL,
        name_de TEXT NOT NULL,
        PRIMARY KEY (id, last_game)
    ) STRICT, WITHOUT ROWID;
    DROP TRIGGER tally;
    DROP TRIGGER untally;
    CREATE TRIGGER tally AFTER INSERT ON lessons
    WHEN EXISTS (SELECT 1 FROM players WHERE id = new.player)
        AND NOT EXISTS (SELECT 1 FROM deleted_cards WHERE id = new.card AND last_game >= new.game)
    BEGIN
        INSERT INTO tallies VALUES (new.player, new.kind, new.card, new.trait, new.correct, 1 - new.correct)
        ON CONFLICT DO UPDATE SET correct = correct + new.correct, wrong = wrong + 1 - new.correct;
    END;
    CREATE TRIGGER untally AFTER DELETE ON lessons
    WHEN NOT EXISTS (SELECT 1 FROM deleted_cards WHERE id = old.card AND last_game >= old.game)
    BEGIN
        UPDATE tallies SET correct = correct - old.correct, wrong = wrong - 1 + old.correct
        WHERE (player, kind, card, trait) = (old.player, old.kind, old.card, old.trait);
    END;
    INSERT INTO deleted_cards SELECT card, (SELECT max(id) FROM games), name, name FROM (
        SELECT DISTINCT card, upper(substr(card, 1, 1)) || replace(substr(card, 2), '-', ' ') AS name
        FROM tallies WHERE correct + wrong > 0 AND card NOT IN (SELECT id FROM cards) AND card NOT IN (
            'badger', 'bat', 'catshark', 'clownfish', 'common-toad', 'cow', 'crocodile', 'dolphin',
            'elephant', 'european-lobster', 'flamingo', 'giraffe', 'gorilla', 'great-spotted-woodpecker',
            'great-white-shark', 'grey-parrot', 'hawksbill-sea-turtle', 'hedgehog', 'honeybee',
            'humpback-whale', 'kangaroo', 'ladybird', 'octopus', 'ostrich', 'owl', 'pelican', 'penguin',
            'pig', 'platypus', 'rabbit', 'red-deer', 'red-squirrel', 'rhinoceros', 'seal', 'styracosaurus',
            'swan', 'tiger', 'zebra'
        )
    );
    DELETE FROM tallies WHERE card IN (SELECT id FROM deleted_cards);
    """,
    # Names become an object by language, without the languages that were left empty. The tables are made
    # anew, because ALTER TABLE leaves their text, which `check_layout` compares, to SQLite's version.
    """
    CREATE TEMP TABLE old_cards AS SELECT * FROM cards ORDER BY rowid;
    DROP TABLE cards;
    CREATE TABLE cards (
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        names TEXT CHECK (names IS NULL OR json_valid(names)),
        traits TEXT CHECK (traits IS NULL OR json_valid(traits)),
        in_deck INTEGER,
        photo TEXT,
        PRIMARY KEY (kind, id)
    ) STRICT;
    INSERT INTO cards SELECT kind, id,
        nullif(json_patch('{}', json_object('en', nullif(name_en, ''), 'de', nullif(name_de, ''))), '{}'),
        traits, in_deck, photo FROM old_cards ORDER BY rowid;
    DROP TABLE old_cards;
    CREATE TEMP TABLE old_deleted_cards AS SELECT * FROM deleted_cards;
    DROP TABLE deleted_cards;
    CREATE TABLE deleted_cards (
        id TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        names TEXT NOT NULL CHECK (json_valid(names)),
        PRIMARY KEY (id, last_game)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO deleted_cards
        SELECT id, last_game, json_object('en', name_en, 'de', name_de) FROM old_deleted_cards;
    DROP TABLE old_deleted_cards;
    """,
    # A family's own topics, whose cards are rows of the kind "topic:ID", and a chosen picture for any card.
    # Deleted topics and traits are remembered as deleted cards are, and a deleted trait leaves the tallies.
    """
    CREATE TEMP TABLE old_cards AS SELECT * FROM cards ORDER BY rowid;
    DROP TABLE cards;
    CREATE TABLE cards (
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        names TEXT CHECK (names IS NULL OR json_valid(names)),
        traits TEXT CHECK (traits IS NULL OR json_valid(traits)),
        in_deck INTEGER,
        photo TEXT,
        picture TEXT,
        PRIMARY KEY (kind, id)
    ) STRICT;
    INSERT INTO cards SELECT *, NULL FROM old_cards ORDER BY rowid;
    DROP TABLE old_cards;
    CREATE TABLE topics (
        id TEXT PRIMARY KEY,
        names TEXT NOT NULL CHECK (json_valid(names)),
        traits TEXT NOT NULL CHECK (json_array_length(traits) BETWEEN 1 AND 17)
    ) STRICT;
    CREATE TABLE deleted_topics (
        id TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        names TEXT NOT NULL CHECK (json_valid(names)),
        PRIMARY KEY (id, last_game)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE deleted_traits (
        id TEXT NOT NULL,
        topic TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        names TEXT NOT NULL CHECK (json_valid(names)),
        PRIMARY KEY (id, topic, last_game)
    ) STRICT, WITHOUT ROWID;
    DROP TRIGGER tally;
    DROP TRIGGER untally;
    CREATE TRIGGER tally AFTER INSERT ON lessons
    WHEN EXISTS (SELECT 1 FROM players WHERE id = new.player)
        AND NOT EXISTS (SELECT 1 FROM deleted_cards WHERE id = new.card AND last_game >= new.game)
        AND NOT EXISTS (SELECT 1 FROM deleted_traits CROSS JOIN cards ON cards.kind = 'topic:' || topic
            WHERE deleted_traits.id = new.trait AND last_game >= new.game AND cards.id = new.card)
    BEGIN
        INSERT INTO tallies VALUES (new.player, new.kind, new.card, new.trait, new.correct, 1 - new.correct)
        ON CONFLICT DO UPDATE SET correct = correct + new.correct, wrong = wrong + 1 - new.correct;
    END;
    CREATE TRIGGER untally AFTER DELETE ON lessons
    WHEN NOT EXISTS (SELECT 1 FROM deleted_cards WHERE id = old.card AND last_game >= old.game)
        AND NOT EXISTS (SELECT 1 FROM deleted_traits CROSS JOIN cards ON cards.kind = 'topic:' || topic
            WHERE deleted_traits.id = old.trait AND last_game >= old.game AND cards.id = old.card)
    BEGIN
        UPDATE tallies SET correct = correct - old.correct, wrong = wrong - 1 + old.correct
        WHERE (player, kind, card, trait) = (old.player, old.kind, old.card, old.trait);
    END;
    """,
]


# SQLite checks how its pages hang together and not what is in them, so long values carry a checksum.
_CHECKSUMMED = {"photos": "jpeg", "on_table": "state", "packed_entries": "zlib"}


def with_crc(value: bytes) -> tuple[bytes, int]:
    return value, zlib.crc32(value)


def newest_version() -> int:
    return len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    """The schema's version, which is 0 for an empty file. A newer or a foreign one is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not (ours and version > 0) and (version or _layout(connection)):
        raise Damage("not a Pigasus store")
    if version > newest_version():
        raise newer()
    return version


def revision_of(connection: sqlite3.Connection) -> int:
    """A number that rises with every change to the family's data. It tells which of two copies is later."""
    return int(connection.execute("SELECT coalesce(max(n), 0) FROM revision").fetchone()[0])


def newer() -> Refused:
    """The refusal of a store or a backup that a later version wrote."""
    return Refused(
        "newer",
        tr("This data is from a newer Pigasus, and has been left as it is. Update Pigasus, then try again."),
    )


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Runs the missing steps in one commit, so a power cut leaves the old version or the new."""
    to = to or newest_version()
    if steps := MIGRATIONS[version_of(connection) : to]:
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {to}"
        try:
            connection.executescript(f"BEGIN IMMEDIATE; {''.join(steps)}; {stamp}; COMMIT")
        finally:
            connection.rollback()


def check_layout(connection: sqlite3.Connection) -> None:
    """Checks that the store has exactly the tables and triggers of its version."""
    model = sqlite3.connect(":memory:")
    try:
        migrate(model, version_of(connection))
        if _layout(connection) != _layout(model):
            raise Damage("the tables are not those of this version")
    finally:
        model.close()


def check_pages(connection: sqlite3.Connection, *tables: str) -> None:
    """Checks the pages and checksums of these tables, or of the whole file if none is named."""
    for check in [f"integrity_check({table})" for table in tables] or ["integrity_check"]:
        if (verdict := connection.execute(f"PRAGMA {check}").fetchone()[0]) != "ok":
            raise Damage(verdict)
    for table in _CHECKSUMMED.keys() & (tables or _CHECKSUMMED):
        rows = connection.execute(f"SELECT CAST({_CHECKSUMMED[table]} AS BLOB), crc FROM {table}")
        if any(zlib.crc32(value) != crc for value, crc in rows):
            raise Damage(f"a wrong checksum in {table}")


def _layout(connection: sqlite3.Connection) -> set[tuple[bytes, bytes]]:
    query = "SELECT CAST(name AS BLOB), CAST(sql AS BLOB) FROM sqlite_master WHERE sql IS NOT NULL"
    return {(name, b" ".join(sql.split())) for name, sql in connection.execute(query)}
