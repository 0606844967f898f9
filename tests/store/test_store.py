import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from pigasus.store import Store, Tally, connections, default_directory, players, schema
from pigasus.store.files import STORE_NAME
from pigasus.words import Refused, named, verbatim
from tests.store.furnishing import changed, contents, files_in, furnish, play
from tests.store.sdcard import SdCard


@pytest.fixture
def store():
    with Store.open(None) as store:
        yield store


def test_everything_is_there_after_closing(tmp_path):
    directory = tmp_path / "Ö ?#%20 data"
    with Store.open(directory) as store:
        furnish(store)
        before = contents(store)
    with Store.open(directory) as store:
        assert contents(store) == before
        assert store.problem is None
    assert (directory / STORE_NAME).is_file()


def test_a_new_tag_retires_the_old_one_and_leaves_its_old_piece(store):
    store.tags.enrol("AA", "badger")
    store.tags.enrol("BB", "seal")
    store.tags.enrol("CC", "pig")
    store.tags.enrol("AA", "seal")
    assert store.tags.all() == {"AA": "seal", "CC": "pig"}
    store.tags.forget("pig")
    assert store.tags.all() == {"AA": "seal"}


def test_a_newcomer_inherits_nothing_from_a_deleted_player(store):
    ada = furnish(store)
    store.players.delete(ada)
    ben = store.players.add("Ben", None, None)
    store.players.update(replace(store.players.all()[0], age=9))
    assert [(player.id, player.age) for player in store.players.all()] == [(ada + 1, 9)]
    assert store.journal.tallies(ben) == store.journal.tallies(ada) == []
    assert len(store.journal.history()) == 1


def test_past_games_keep_the_answers_of_a_deleted_player(store):
    ada = furnish(store)
    before = store.journal.game(1), store.journal.lessons(1)
    store.players.delete(ada)
    assert (store.journal.game(1), store.journal.lessons(1)) == before
    store.journal.conclude(1, "finished", {}, before[1])
    assert (store.journal.lessons(1), store.journal.tallies(ada)) == (before[1], [])


def test_an_erased_player_leaves_no_trace_in_any_file_and_the_others_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "_GAMES_PER_COMMIT", 2)
    with Store.open(tmp_path) as store:
        seats = [
            {"player_id": store.players.add(name, 5, "1F984"), "name": name, "age": 5, "face": "1F984"}
            for name in ("Benedikt", "Adelheid")
        ]
        games = [store.journal.begin("quiz", {"players": seats}, "Adelheid's turn", 0) for _ in range(5)]
        with pytest.raises(Refused, match="in the game on the table"):
            store.players.erase(2)
        store.journal.put_away(games[-1])
        store.players.erase(2)
        nobody = {"player_id": 2, "name": "?", "age": None, "face": None}
        assert [game.setup["players"] for game in store.journal.history()] == [[seats[0], nobody]] * 5
        assert b"Adelheid" not in b"".join(files_in(tmp_path).values())


def test_a_deleted_card_keeps_its_name_in_past_games_and_its_namesake_inherits_nothing(store):
    ada = store.players.add("Ada", 5, None)
    first = play(store, ada)
    store.journal.card_deleted("cat", named({"en": "Cat", "de": "Katze"}))
    assert store.journal.tallies(ada) == []
    second = play(store, ada)
    store.journal.card_deleted("cat", named({"en": "CAT", "de": "Kater"}))
    third = play(store, ada)
    names = [store.journal.deleted_cards(game).get("cat") for game in (first, second, third)]
    assert names == [named({"en": "Cat", "de": "Katze"}), named({"en": "CAT", "de": "Kater"}), None]
    assert store.journal.lessons(first) == store.journal.lessons(third)
    store.journal.delete(first)
    assert store.journal.tallies(ada) == [
        Tally("quiz", "cat", "beak", 0, 1),
        Tally("quiz", "cat", "fur", 1, 0),
    ]


def test_an_exception_takes_back_the_writes_of_its_own_transaction_only(store):
    def refused_move():
        with store.transaction():
            store.tags.enrol("BB", "seal")
            raise Refused("no", verbatim("No."))

    with store.transaction():
        store.tags.enrol("AA", "badger")
        with pytest.raises(Refused):
            refused_move()
        store.tags.enrol("CC", "pig")
    assert store.tags.all() == {"AA": "badger", "CC": "pig"}


def test_a_transaction_is_one_sync_and_an_empty_one_is_none(tmp_path):
    with SdCard(tmp_path) as card, Store.open(tmp_path) as store:
        before = card.syncs
        furnish(store)
        assert card.syncs == before + 1
        before = card.writes
        with store.transaction():
            store.settings.set("language", "de")
            store.settings.set("never set", None)
        assert card.writes == before


def test_threads_lose_none_of_each_others_writes(store):
    def count():
        for _ in range(100):
            with store.transaction():
                store.settings.set("count", store.settings.get("count", 0) + 1)

    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.settings.get("count") == 400


def test_the_game_on_the_table_has_its_last_state_and_its_latest_time(store):
    game = store.journal.begin("quiz", {"seed": 1}, "start", 0)
    store.journal.record(game, 900, {"kind": "rested"}, [], "one")
    store.journal.record(game, 700, {"kind": "lifted"}, [{"kind": "freed"}], "two")
    current = store.journal.current()
    assert (current.state, current.at_us, current.status) == ("two", 900, "playing")

    entries = store.journal.entries(game)
    store.journal.put_away(game)
    assert store.journal.current() is None
    assert store.journal.entries(game) == entries
    assert [entry.event["kind"] for entry in entries] == ["rested", "lifted"]
    assert store.journal.game(game).status == "abandoned"


def test_tallies_follow_undo_and_deletion(store):
    ada = store.players.add("Ada", 5, None)
    first, second = play(store, ada), play(store, ada)
    assert Tally("quiz", "cat", "fur", 2, 0) in store.journal.tallies(ada)

    store.journal.conclude(second, "finished", {}, [(ada, "cat", "fur", False), (None, "cat", "fur", True)])
    assert store.journal.tallies(ada) == [
        Tally("quiz", "cat", "beak", 0, 1),
        Tally("quiz", "cat", "fur", 1, 1),
    ]

    store.journal.delete(first)
    assert store.journal.tallies(ada) == [Tally("quiz", "cat", "fur", 0, 1)]
    assert store.journal.entries(first) == []


def test_history_pages_skip_and_repeat_nothing_when_a_game_is_added_between_them(store):
    games = [play(store, None) for _ in range(5)]
    page = store.journal.history(None, 2)
    play(store, None)
    page += store.journal.history(page[-1].id, 10)
    assert [game.id for game in page] == games[::-1]


def test_the_service_learns_of_a_command_that_wrote_beside_it(tmp_path):
    with Store.open(tmp_path) as service, Store.open(tmp_path) as command:
        service.tags.enrol("AA", "badger")
        assert not service.changed_elsewhere()
        command.tags.enrol("BB", "seal")
        assert service.changed_elsewhere()
        assert not service.changed_elsewhere()
        assert service.tags.all() == {"AA": "badger", "BB": "seal"}


def test_a_store_in_use_cannot_be_had_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_TIMEOUT_S", 0)
    with Store.open(tmp_path), pytest.raises(Refused, match="Another Pigasus"):
        Store.open(tmp_path, alone=True)
    Store.open(tmp_path, alone=True).close()


def test_a_second_table_on_one_directory_is_refused_and_a_command_is_not(tmp_path):
    with Store.open(tmp_path, serving=True):
        with pytest.raises(Refused, match="Another Pigasus"):
            Store.open(tmp_path, serving=True)
        Store.open(tmp_path).close()
    Store.open(tmp_path, serving=True).close()


def test_only_the_owner_can_read_a_new_store_or_an_old_one(tmp_path):
    def open_to_others():
        return {path.name for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077}

    with Store.open(tmp_path / "data", serving=True) as store:
        furnish(store)
        changed(store)
        assert open_to_others() == set()
    (tmp_path / "data/reserve").unlink()
    for path in tmp_path.rglob("*"):
        path.chmod(0o755)
    with Store.open(tmp_path / "data") as store:
        furnish(store)
        assert open_to_others() == {"data"}


def test_a_newer_store_is_refused_and_left_alone(tmp_path):
    Store.open(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as connection:
        connection.executescript(
            f"CREATE TABLE future (x); PRAGMA user_version = {schema.newest_version() + 1}"
        )
    before = files_in(tmp_path)
    with pytest.raises(Refused, match="newer Pigasus"):
        Store.open(tmp_path)
    assert files_in(tmp_path) == before


def test_a_later_version_migrates_the_store(tmp_path, monkeypatch):
    with Store.open(tmp_path) as store:
        furnish(store)
        before = contents(store)
    step = "ALTER TABLE players ADD COLUMN hat TEXT; INSERT INTO settings VALUES ('hats', 'true');"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    for _ in range(2):
        with Store.open(tmp_path) as store:
            assert (store.problem, store.settings.get("hats"), contents(store)) == (None, True, before)


def test_a_migration_that_fails_leaves_the_old_version_whole(tmp_path, monkeypatch):
    with Store.open(tmp_path) as store:
        furnish(store)
    before = files_in(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM tags; DELETE FROM slip;"])
    with pytest.raises(Refused, match="could not be brought up to date"):
        Store.open(tmp_path)
    assert files_in(tmp_path) == before


def test_a_file_in_place_of_the_directory_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(Refused, match="--data"):
        Store.open(tmp_path / "data")


def test_the_directory_comes_from_the_environment(monkeypatch):
    for name, value, expected in (
        ("XDG_DATA_HOME", "/xdg", "/xdg/pigasus"),
        ("STATE_DIRECTORY", "/state:/other", "/state"),
        ("PIGASUS_DATA", "/mine", "/mine"),
    ):
        for variable in ("STATE_DIRECTORY", "PIGASUS_DATA"):
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setenv(name, value)
        assert str(default_directory()) == expected
