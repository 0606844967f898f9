import hashlib
import json
import random
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from pigasus.store import Store, archive, schema
from pigasus.store.files import STORE_NAME
from pigasus.words import Refused
from tests.store.furnishing import contents, contents_of, files_in, furnish, play, restore
from tests.store.sdcard import SdCard


@pytest.fixture
def backup(tmp_path):
    with Store.open(None) as store, (tmp_path / "family.pigasus").open("wb") as file:
        store.settings.set("pin", "the first PIN's hash" * 500)
        store.settings.set("pin", "the second PIN's hash")
        furnish(store)
        store.backups.write(file)
    return tmp_path / "family.pigasus"


@pytest.fixture
def furnished():
    with Store.open(None) as store:
        furnish(store)
        return contents(store)


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "data") as store:
        store.tags.enrol("FF", "seal")
        store.settings.set("pin", "this table's")
        yield store


def repack(path, sql="", pages=None, **manifest_changes):
    """A backup that is sound as a zip, whatever is wrong inside."""
    with zipfile.ZipFile(path) as old:
        manifest, pages = json.loads(old.read("manifest.json")), pages or old.read(STORE_NAME)
    if sql:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(pages)
            connection.executescript(sql)
            pages = connection.serialize()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        manifest |= {"sha256": hashlib.sha256(pages).hexdigest(), **manifest_changes}
        new.writestr("manifest.json", json.dumps(manifest))
        new.writestr(STORE_NAME, pages)


def other_zip(path):
    with zipfile.ZipFile(path, "w") as other:
        other.writestr("holiday.txt", "sand")


def automatic(store, at_s):
    store.backups.now_s = lambda: at_s
    store.settings.set("at", at_s)
    store.backups.after_change()
    store.backups.finish()


def test_a_restore_brings_back_everything_but_the_pin(store, backup, furnished):
    restore(store, backup)
    assert contents(store) == furnished
    assert store.settings.get("pin") == "this table's"
    with zipfile.ZipFile(backup) as opened:
        assert b"PIN's hash" not in opened.read(STORE_NAME)


def test_a_restore_can_be_taken_back(store, backup):
    before = contents(store)
    restore(store, backup)
    (replaced,) = store.backups.all()
    restore(store, replaced.path)
    assert (replaced.reason, contents(store)) == ("before-restore", before)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        pytest.param(lambda path: path.write_bytes(b""), "not-a-backup", id="empty"),
        pytest.param(lambda path: path.write_text("id,name_en"), "not-a-backup", id="text"),
        pytest.param(other_zip, "not-a-backup", id="another zip"),
        pytest.param(lambda path: repack(path, format="other"), "not-a-backup", id="another manifest"),
        pytest.param(
            lambda path: path.write_bytes(path.read_bytes()[:-200]), "damaged-backup", id="cut short"
        ),
        pytest.param(lambda path: repack(path, sha256="0"), "damaged-backup", id="checksum"),
        pytest.param(lambda path: repack(path, made_at=1e999), "damaged-backup", id="date"),
        pytest.param(lambda path: repack(path, pages=b"no database" * 99), "damaged-backup", id="no store"),
        pytest.param(lambda path: repack(path, "DROP TABLE tags"), "damaged-backup", id="a table less"),
        pytest.param(
            lambda path: repack(path, "CREATE VIEW v AS SELECT 1"), "damaged-backup", id="a view more"
        ),
        pytest.param(lambda path: repack(path, "UPDATE photos SET crc = 1"), "damaged-backup", id="photo"),
        pytest.param(lambda path: repack(path, version=2), "newer", id="newer file"),
        pytest.param(lambda path: repack(path, "PRAGMA user_version = 99"), "newer", id="newer store"),
        pytest.param(lambda path: repack(path, pages=bytes(3_000_000)), "too-large", id="zip bomb"),
        pytest.param(lambda path: path.write_bytes(bytes(1_000_001)), "too-large", id="oversized"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(store, backup, monkeypatch, spoil, code):
    monkeypatch.setattr(archive, "MOST_BYTES", 1_000_000)
    before = contents(store), sorted(files_in(store.directory))
    spoil(backup)
    with pytest.raises(Refused) as refusal:
        restore(store, backup)
    assert refusal.value.code == code
    assert (contents(store), sorted(files_in(store.directory))) == before


def test_a_flipped_bit_is_refused_or_makes_no_difference(backup, furnished):
    sound = backup.read_bytes()
    chance = random.Random(0)
    # The zip's own headers are at both ends.
    places = [*range(60), *range(len(sound) - 150, len(sound)), *chance.sample(range(len(sound)), 60)]
    refused = 0
    with Store.open(None) as store:
        restore(store, backup)
        for place in places:
            backup.write_bytes(
                sound[:place] + bytes([sound[place] ^ 1 << chance.randrange(8)]) + sound[place + 1 :]
            )
            try:
                restore(store, backup)
            except Refused as refusal:
                refused += refusal.code in ("damaged-backup", "not-a-backup", "too-large") or -len(places)
            assert contents(store) == furnished
    assert refused > 100


def test_an_old_backup_is_migrated_as_it_is_restored(tmp_path, backup, furnished, monkeypatch):
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE players ADD COLUMN hat TEXT;"]
    )
    with Store.open(tmp_path / "later") as store:
        restore(store, backup)
    with Store.open(tmp_path / "later") as store:
        assert (store.problem, contents(store)) == (None, furnished)


def test_a_power_cut_in_a_restore_leaves_all_of_the_old_or_all_of_the_new(tmp_path, backup, furnished):
    chance, cuts = random.Random(0), []

    def cut():
        for fate in ("lost", "kept", "garbled"):
            cuts.append(card.after_cut(tmp_path / f"cut-{len(cuts)}", fate, chance))

    with SdCard(tmp_path / "data") as card, Store.open(tmp_path / "data") as store:
        play(store, store.players.add("Ben", 9, None))
        old = contents(store)
        card.before_sync = cut
        restore(store, backup)
    found = []
    for directory in cuts:
        with Store.open(directory) as store:
            found.append([old, furnished].index(contents(store)))
    assert set(found) == {0, 1}


def test_no_backup_is_made_of_a_table_on_which_nothing_changed(store):
    automatic(store, 0)
    store.backups.after_change()
    store.backups.finish()
    assert [backup.manifest.counts.tags for backup in store.backups.all()] == [1]


def test_play_goes_on_while_a_backup_is_made(store, monkeypatch):
    packing, played = threading.Event(), threading.Event()
    pack = archive.pack

    def slow_pack(*arguments):
        packing.set()
        played.wait()
        return pack(*arguments)

    monkeypatch.setattr(archive, "pack", slow_pack)
    store.backups.after_change()
    packing.wait()
    play(store, None)
    store.backups.after_change()
    played.set()
    store.backups.finish()
    assert [backup.manifest.counts.games for backup in store.backups.all()] == [1, 0]


def test_a_restore_keeps_what_changed_while_it_was_being_prepared(store, backup):
    with store.backups.unpacked(backup) as unpacked:
        store.backups.before_restore()
        store.players.add("Just in time", 7, None)
        before = contents(store)
        replaced = store.backups.put_back(unpacked)
    assert contents_of(replaced.path) == before


def test_the_devices_that_were_let_in_are_in_no_backup_and_survive_a_restore(tmp_path, store):
    with Store.open(None) as other, (tmp_path / "other.pigasus").open("wb") as file:
        other.settings.set("access.devices", ["their tablet"] * 999)
        other.backups.write(file)
    with zipfile.ZipFile(tmp_path / "other.pigasus") as opened:
        assert b"their tablet" not in opened.read(STORE_NAME)
    store.settings.set("access.code", "ours")
    repack(tmp_path / "other.pigasus", "INSERT INTO settings VALUES ('access.devices', '[1]')")
    restore(store, tmp_path / "other.pigasus")
    assert (store.settings.get("access.code"), store.settings.get("access.devices")) == ("ours", None)


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({"readers": "ours", "landings": "ours"}, ["ours", "ours"]),
        ({"readers": "ours"}, ["ours", None]),
        ({}, ["theirs", "theirs"]),
    ],
)
def test_the_wiring_stays_with_a_table_that_has_one(tmp_path, store, own, expected):
    with Store.open(None) as other, (tmp_path / "other.pigasus").open("wb") as file:
        other.settings.set("readers", "theirs")
        other.settings.set("landings", "theirs")
        other.backups.write(file)
    for key, value in own.items():
        store.settings.set(key, value)
    restore(store, tmp_path / "other.pigasus")
    assert [store.settings.get("readers"), store.settings.get("landings")] == expected


def test_no_backup_is_left_that_would_be_too_large_to_restore(store, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 10_000)
    automatic(store, 0)
    assert (files_in(store.directory / "backups"), store.problem.code) == ({}, "backup-failed")
