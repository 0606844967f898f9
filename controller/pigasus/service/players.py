"""The players whom the table knows. Each has a name of their own, and there is a limit to their number."""

import unicodedata
from collections.abc import Container, Mapping

from pigasus.games.seating import Value
from pigasus.service.faces import names_of
from pigasus.store import PlayerRow, Store
from pigasus.words import NotFound, Refused, Text, tr

MOST_PLAYERS = 100


def player(store: Store, player_id: int) -> PlayerRow:
    """Raises `NotFound` for a player who has been deleted."""
    for row in store.players.all():
        if row.id == player_id:
            return row
    raise NotFound("no-such-player", tr("That player is no longer there. Choose another."))


def player_named(store: Store, name: str) -> PlayerRow | None:
    """Capitals make no difference, except in an older store that has both spellings."""
    alike = [row for row in store.players.all() if same_name(name, names_of(row.name, row.face))]
    return min(alike, key=lambda row: row.name != name, default=None)


def same_name(name: str, names: Text) -> bool:
    return _spelling(name) in map(_spelling, names.versions())


def add_player(
    store: Store,
    name: str,
    age: int | None,
    face: str | None,
    keep: Container[int | None] = (),
    settings: Mapping[str, Mapping[str, Value]] | None = None,
) -> int:
    """At the limit, the earliest player who has never played makes room, unless their id is in `keep`."""
    check_name_is_free(store, name)
    rows = store.players.all()
    if len(rows) >= MOST_PLAYERS:
        # Sitting down to a game gives a player settings for it, if only empty ones.
        unused = [row for row in rows if not row.settings and row.id not in keep]
        if not unused:
            raise Refused(
                "too-many-players",
                tr(
                    "The table knows {most_players} players already. Delete one on the parent's page.",
                    most_players=MOST_PLAYERS,
                ),
            )
        store.players.delete(unused[0].id)
    return store.players.add(name, age, face, dict(settings or {}))


def change_player(store: Store, changed: PlayerRow) -> None:
    old = player(store, changed.id)
    if not same_name(changed.name, names_of(old.name, old.face)):
        check_name_is_free(store, changed.name)
    store.players.update(changed)


def check_name_is_free(store: Store, name: str) -> None:
    if known := player_named(store, name):
        raise Refused(
            "name-taken",
            tr("The table knows a player called {name} already. Choose another name.", name=known.name),
        )


def _spelling(name: str) -> str:
    """Without capitals, and without characters that cannot be seen."""
    return "".join(
        c for c in unicodedata.normalize("NFKC", name).casefold() if unicodedata.category(c) != "Cf"
    )
