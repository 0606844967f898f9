"""Values by name, as JSON."""

import json
from typing import Any

from pigasus.store.database import Database
from pigasus.store.settings_keys import is_private


def compact(value: Any) -> str:
    """JSON without spaces."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


class Settings:
    """The store's small values, such as the language and the house rules."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._database.read("SELECT value FROM settings WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else default

    def set(self, key: str, value: Any) -> None:
        """None removes the key. Setting what is already there writes nothing."""
        stored = [] if value is None else [(compact(value),)]
        with self._database.transaction():
            if self._database.read("SELECT value FROM settings WHERE key = ?", key) == stored:
                return
            sql, values = "DELETE FROM settings WHERE key = ?", [key]
            if stored:
                sql, values = "INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, *stored[0]]
            self._database.write(sql, *values, replaces=("setting", key), backed_up=not is_private(key))
