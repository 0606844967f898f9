"""A store with a little of everything in it, and a way to compare two."""

from pigasus.store import CardRow, Store


def furnish(store):
    with store.transaction():
        store.settings.set("language", "de")
        store.tags.enrol("04AA", "red-1")
        ada = store.players.add("<b>Ö'=1+1", 5, "1F984", {"quiz": {"chips": 3}})
        photo = store.cards.add_photo(b"a photo")
        store.cards.put("quiz", CardRow("cat", {"en": "Cat", "de": "Katze"}, frozenset({"fur"}), True, photo))
        play(store, ada)
    return ada


def play(store, player, moves=3):
    game = store.journal.begin("quiz", {"players": [{"player_id": player}]}, "start", 1e9)
    for n in range(moves):
        store.journal.record(game, n * 1000, {"kind": "rested", "n": n}, [{"kind": "claimed"}], f"state {n}")
    lessons = [(player, "cat", "fur", True), (player, "cat", "beak", False)]
    store.journal.conclude(game, "finished", {"scores": {"red": 1}}, lessons)
    store.journal.put_away(game)
    return game


def contents(store, kind="quiz"):
    games = store.journal.history(limit=1000)
    cards = store.cards.all(kind)
    return {
        "language": store.settings.get("language"),
        "tags": store.tags.all(),
        "players": [(player, store.journal.tallies(player.id)) for player in store.players.all()],
        "cards": cards,
        "photos": [store.cards.photo(card.photo) for card in cards.values() if card.photo],
        "games": [(game, store.journal.entries(game.id)) for game in games],
        "current": store.journal.current(),
    }


def restore(store, path):
    with store.backups.unpacked(path) as unpacked:
        return store.backups.put_back(unpacked)


def contents_of(backup):
    """What a new table holds once it has restored this file."""
    with Store.open(None) as store:
        restore(store, backup)
        return contents(store)


def changed(store):
    """What the service does after a game or an edit, and the backup that may follow."""
    store.backups.after_change()
    store.backups.finish()


def files_in(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}
