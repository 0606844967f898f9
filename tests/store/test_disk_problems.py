import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from pigasus.store import Store, database, rescue
from pigasus.store.files import STORE_NAME
from pigasus.words import Refused
from tests.store.furnishing import changed, contents, files_in, furnish, play, restore
from tests.store.sdcard import SdCard


def backed_up(directory):
    with Store.open(directory) as store:
        furnish(store)
        store.journal.begin("quiz", {}, "in mid-round", 0)
        store.backups.after_change()
        return contents(store)


def garble_table(directory, table):
    with closing(sqlite3.connect(directory / STORE_NAME)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with (directory / STORE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    return (directory / STORE_NAME).read_bytes()


def set_aside(directory):
    return [path.read_bytes() for path in sorted(directory.glob(f"damaged-*/{STORE_NAME}"))]


@pytest.mark.parametrize(
    ("error", "code"), [(sqlite3.SQLITE_FULL, "disk-full"), (sqlite3.SQLITE_IOERR_WRITE, "unwritable")]
)
def test_what_a_full_disk_refused_is_written_by_itself_when_there_is_room(tmp_path, monkeypatch, error, code):
    monkeypatch.setattr(database, "RETRY_S", 0.01)
    with SdCard(tmp_path) as card, Store.open(tmp_path) as store, Store.open(None) as healthy:
        card.fails_with = error
        for each in (store, healthy):
            play(each, furnish(each))
            game = each.journal.begin("quiz", {}, "start", 0)
            for n in range(5):
                each.journal.record(game, n, {}, [], f"state {n}")
        assert store.problem.code == code
        assert contents(store) == contents(healthy)

        card.fails_with = None
        while store.problem:
            time.sleep(0.005)
        with Store.open(card.after_cut(tmp_path / "cut", "lost", None)) as restarted:
            assert contents(restarted) == contents(healthy)


def test_a_backup_from_a_full_disk_holds_what_could_not_be_saved(tmp_path):
    file = tmp_path / "rescue.pigasus"
    with SdCard(tmp_path / "full") as card, Store.open(tmp_path / "full") as store, Store.open(None) as new:
        card.fails_with = sqlite3.SQLITE_FULL
        furnish(store)
        with file.open("wb") as output:
            store.backups.write(output)
        restore(new, file)
        assert contents(new) == contents(store)
        with pytest.raises(Refused, match="Nothing was changed"):
            store.must_be_saved()


def test_a_disk_that_is_full_at_the_first_start_still_lets_them_play(tmp_path):
    with SdCard(tmp_path) as card:
        card.fails_with = sqlite3.SQLITE_FULL
        with Store.open(tmp_path) as store:
            furnish(store)
            assert store.problem.code == "unwritable"
            assert store.tags.all() == {"04AA": "red-1"}


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda old: random.Random(0).randbytes(len(old)), id="noise"),
        pytest.param(lambda old: bytes(100) + old[100:], id="header"),
        pytest.param(lambda old: old[: len(old) // 2], id="cut short"),
        pytest.param(lambda old: b"", id="emptied"),
        pytest.param(lambda old: old.replace(b"piece TEXT", b"pi\xffce TEXT"), id="schema"),
        pytest.param(lambda old: old.replace(b"in mid-round", b"in mid-rOund"), id="one bit of the game"),
        pytest.param(lambda old: old[:68] + b"ELSE" + old[72:], id="another program's"),
    ],
)
def test_a_damaged_file_is_set_aside_and_the_last_backup_offered(tmp_path, damage):
    before = backed_up(tmp_path)
    damaged = damage((tmp_path / STORE_NAME).read_bytes())
    (tmp_path / STORE_NAME).write_bytes(damaged)

    with Store.open(tmp_path) as store:
        assert store.problem.code == "damaged"
        store.tags.enrol("BB", "seal")
    with Store.open(tmp_path) as store:
        assert store.problem.code == "damaged"
        restore(store, store.backups.losses.last_good().path)
        assert (store.problem, contents(store)) == (None, before)
    assert set_aside(tmp_path) == [damaged]


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    for content in (b"first" * 100, b"second" * 100):
        (tmp_path / STORE_NAME).write_bytes(content)
        Store.open(tmp_path).close()
    assert set_aside(tmp_path) == [b"first" * 100, b"second" * 100]


def test_what_can_still_be_read_is_rescued(tmp_path):
    before = backed_up(tmp_path)
    garble_table(tmp_path, "tags")
    with Store.open(tmp_path) as store:
        assert contents(store) == before | {"tags": {}}
        store.backups.losses.decline()
    with Store.open(tmp_path) as store:
        assert store.problem is None


def test_damage_that_shows_in_mid_game_does_not_end_the_game(tmp_path):
    backed_up(tmp_path)
    damaged = garble_table(tmp_path, "lessons")
    with Store.open(tmp_path) as store:
        game = store.journal.begin("quiz", {}, "start", 0)
        assert store.problem is None
        with store.transaction():
            store.journal.record(game, 1, {}, [], "scored")
            store.journal.conclude(game, "playing", {}, [(1, "cat", "fur", True)])
        assert store.problem.code == "damaged"
        assert store.changed_elsewhere()
    with Store.open(tmp_path) as store:
        assert store.journal.current().state == "scored"
        assert len(store.journal.entries(game)) == 1
    assert set_aside(tmp_path) == [damaged]


def test_a_backup_finds_hidden_damage_and_does_not_copy_it(tmp_path):
    before = backed_up(tmp_path)
    garble_table(tmp_path, "photos")
    with Store.open(tmp_path) as store:
        store.tags.enrol("BB", "seal")
        store.backups.after_change()
        store.backups.finish()
        assert store.problem.code == "damaged"
        for n in range(8):
            store.settings.set("n", n)
            store.backups.after_change()
            store.backups.finish()
        restore(store, store.backups.losses.last_good().path)
        assert contents(store) == before


def test_a_damaged_last_backup_gives_way_to_the_one_before(tmp_path):
    backed_up(tmp_path)
    backed_up(tmp_path)
    newest = max((tmp_path / "backups").iterdir())
    newest.write_bytes(newest.read_bytes()[:600] + bytes(50) + newest.read_bytes()[650:])
    (tmp_path / STORE_NAME).unlink()
    with Store.open(tmp_path) as store:
        assert store.backups.losses.last_good().number == 1


def test_no_garbled_page_stops_the_store_from_opening_and_working(tmp_path):
    backed_up(tmp_path / "sound")
    sound = files_in(tmp_path / "sound")[tmp_path / "sound" / STORE_NAME]
    chance = random.Random(1)
    for page in range(len(sound) // 4096):
        directory = tmp_path / str(page)
        directory.mkdir()
        garbled = sound[: page * 4096] + chance.randbytes(4096) + sound[(page + 1) * 4096 :]
        (directory / STORE_NAME).write_bytes(garbled)
        with SdCard(directory), Store.open(directory) as store:
            contents(store)
            assert store.journal.game(play(store, furnish(store))).status == "finished"
            assert set_aside(directory) == [garbled]


def test_a_finished_game_does_not_depend_on_the_write_ahead_log(tmp_path):
    with SdCard(tmp_path / "data") as card, Store.open(tmp_path / "data") as store:
        furnish(store)
        changed(store)
        before, cut = contents(store), card.after_cut(tmp_path / "cut", "lost", None)
    (cut / f"{STORE_NAME}-wal").write_bytes(b"noise" * 999)
    with Store.open(cut) as store:
        assert (store.problem, contents(store)) == (None, before)


def test_a_store_that_is_behind_its_newest_backup_says_so_and_offers_it(tmp_path):
    backed_up(tmp_path)
    earlier = (tmp_path / STORE_NAME).read_bytes()
    latest = backed_up(tmp_path)
    (tmp_path / STORE_NAME).write_bytes(earlier)
    for _ in range(2):
        with Store.open(tmp_path) as store:
            play(store, None)
            changed(store)
            assert store.problem.code == "behind"
    with Store.open(tmp_path) as store:
        restore(store, store.backups.losses.last_good().path)
    with Store.open(tmp_path) as store:
        assert (store.problem, contents(store)) == (None, latest)


@pytest.mark.parametrize(
    "damage",
    [lambda old: bytes(100) + old[100:], lambda old: old[:68] + b"ELSE" + old[72:]],
    ids=["header", "id"],
)
def test_a_damaged_file_is_closed_before_it_is_moved_and_keeps_its_log(tmp_path, monkeypatch, damage):
    with SdCard(tmp_path / "data") as card, Store.open(tmp_path / "data") as store:
        changed(store)
        store.tags.enrol("BB", "only in the log")
        cut = card.after_cut(tmp_path / "cut", "kept", None)
    (cut / STORE_NAME).write_bytes(damage((cut / STORE_NAME).read_bytes()))
    damaged = {path.name: content for path, content in files_in(cut).items()}
    held, move = [], rescue._set_aside

    def watched_move(path):
        held.extend(fd.resolve() for fd in Path("/proc/self/fd").iterdir() if fd.resolve().parent == cut)
        return move(path)

    monkeypatch.setattr(rescue, "_set_aside", watched_move)
    with Store.open(cut) as store:
        assert (store.problem.code, held) == ("damaged", [])
    (aside,) = cut.glob("damaged-*")
    assert {name: (aside / name).read_bytes() for name in damaged} == damaged


def test_a_command_does_not_move_a_damaged_store_from_under_the_running_table(tmp_path):
    backed_up(tmp_path)
    garble_table(tmp_path, "photos")
    with Store.open(tmp_path, serving=True), Store.open(tmp_path) as command:
        with pytest.raises(Refused, match="Another Pigasus"):
            command.backups.snapshot()
        assert set_aside(tmp_path) == []


def test_the_id_of_a_deleted_player_is_not_given_again_after_a_rescue(tmp_path):
    backed_up(tmp_path)
    with Store.open(tmp_path) as store:
        store.players.delete(1)
    garble_table(tmp_path, "tags")
    with Store.open(tmp_path) as store:
        assert (store.problem.code, store.players.add("Ben", 9, None)) == ("damaged", 2)
