"""Which tag is on which piece. A piece has one tag, and a tag one piece."""

from pigasus.store.database import Database


class Tags:
    """The stickers that the table knows."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, str]:
        """Pieces by UID."""
        return dict(self._database.read("SELECT uid, piece FROM tags ORDER BY rowid"))

    def enrol(self, uid: str, piece: str) -> None:
        """Retires the piece's old tag, and takes this tag from the piece that had it."""
        self._database.write("INSERT OR REPLACE INTO tags VALUES (?, ?)", uid, piece)

    def forget(self, piece: str) -> None:
        self._database.write("DELETE FROM tags WHERE piece = ?", piece)
