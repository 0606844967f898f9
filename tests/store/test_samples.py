"""Data as each version left it must open whole and play on, for ever. Never change a sample to pass."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from pigasus.cards.editing import Editor
from pigasus.pieces.animals import ANIMALS
from pigasus.service.inventory import Inventory
from pigasus.service.restoring import restore_from
from pigasus.store import Store, schema
from pigasus.store.files import STORE_NAME
from pigasus.words import named
from tests.store.evening import Evening
from tests.store.make_samples import SAMPLES, facts

FILES = sorted(path for path in SAMPLES.glob("*/*") if path.suffix != ".json")


def test_every_version_has_a_sample_of_its_store_and_of_its_backup():
    found = {(path.parent.name, path.suffix) for path in FILES}
    versions = range(1, schema.newest_version() + 1)
    assert found == {(f"version-{n}", suffix) for n in versions for suffix in (".sqlite3", ".pigasus")}


@pytest.mark.parametrize("sample", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_opens_whole_and_its_game_goes_on(tmp_path, sample):
    expected = json.loads(sample.with_suffix(".json").read_text())
    if sample.suffix == ".sqlite3":
        shutil.copy(sample, tmp_path / STORE_NAME)
    with Store.open(tmp_path if sample.suffix == ".sqlite3" else None) as store:
        if sample.suffix == ".pigasus":
            restore_from(sample, store, store.backups.put_back)
        assert store.problem is None
        _, names, _ = expected["own"][0]
        assert facts(store, languages=list(names)) == expected

        evening = Evening(store)
        if expected["result"]["finished"]:
            evening.stage.press("undo")
            evening.stage.wait(1000)
            assert store.journal.current().status == "playing"
        else:
            evening.finish()
            assert store.journal.current().status == "finished"


def test_an_animal_that_version_1_deleted_hands_no_history_to_a_new_one_of_its_name(tmp_path):
    kept = {"cat", *(card.id for card in ANIMALS.cards)}
    shutil.copy(SAMPLES / "version-1/pigs-in-play.sqlite3", tmp_path / STORE_NAME)
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as old, old:
        # Version 1 deleted the card's row, and left the answers.
        answers = enumerate([*kept, "wild-boar"], 1000)
        old.executemany("INSERT INTO lessons VALUES (1, ?, 1, 'pigs', ?, 'fur', 1)", answers)
    with Store.open(tmp_path) as store:
        assert Editor(store, ANIMALS).add({"en": "Wild boar"}, []) == "wild-boar"
        assert {tally.card for tally in store.journal.tallies(1)} == kept
        assert (1, "wild-boar", "fur", True) in store.journal.lessons(1)
        assert store.journal.deleted_cards(1) == {"wild-boar": named({"en": "Wild boar", "de": "Wild boar"})}


def test_names_of_version_2_stay_in_their_languages_and_order(tmp_path):
    shutil.copy(SAMPLES / "version-2/pigs-in-play.sqlite3", tmp_path / STORE_NAME)
    typed = {"zander": ("", 'Zander "Ü"'), "auk": ("Auk", ""), "seal": ("Seal", "Robbe"), "cow": (None, None)}
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as old, old:
        rows = [(id, *names) for id, names in typed.items()]
        old.executemany("INSERT INTO cards VALUES ('pigs', ?, ?, ?, '[]', NULL, NULL)", rows)
        old.execute("INSERT INTO deleted_cards VALUES ('gull', 1, 'Gull', 'Möwe')")
    with Store.open(tmp_path) as store:
        assert [(id, row.names) for id, row in store.cards.all("pigs").items()][-4:] == [
            ("zander", {"de": 'Zander "Ü"'}),
            ("auk", {"en": "Auk"}),
            ("seal", {"en": "Seal", "de": "Robbe"}),
            ("cow", None),
        ]
        cards = Editor(store, ANIMALS).cards()
        assert [cards[id].names.say("fr") for id in typed] == ['Zander "Ü"', "Auk", "Phoque", "Vache"]
        assert store.journal.deleted_cards(1)["gull"].versions() == ["Gull", "Möwe"]


def test_an_own_animal_keeps_an_id_that_a_built_in_card_has_since(tmp_path):
    shutil.copy(SAMPLES / "version-3/pigs-in-play.sqlite3", tmp_path / STORE_NAME)
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as old, old:
        old.execute("""INSERT INTO cards VALUES ('pigs', 'number-1', '{"en":"Rex"}', '["fur"]', 1, NULL)""")
        old.execute("INSERT INTO tags VALUES ('04AA', 'number-1')")
    with Store.open(tmp_path) as store:
        inventory, animals = Inventory(store), Editor(store, ANIMALS)
        assert inventory.pieces[inventory.tags["04AA"]].names.en == "Rex"
        assert inventory.set_of["number-1"] is ANIMALS
        assert inventory.pieces["numbers-number-1"].picture == "numbers/number-1"
        assert "number-1" not in animals.reserved_ids()
        Evening(store).stage.service.game.put_away()
        animals.remove("number-1")
        assert Inventory(store).cards["numbers"][0].id == "numbers-number-1"


def test_a_damaged_store_of_version_3_still_gives_up_its_cards_and_its_game(tmp_path):
    sample = SAMPLES / "version-3/pigs-in-play.sqlite3"
    shutil.copy(sample, tmp_path / STORE_NAME)
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as old:
        old.execute("DROP TABLE tags")
    with Store.open(tmp_path) as store:
        assert store.problem.code == "damaged"
        assert ("cat" in store.cards.all("pigs"), store.journal.current().status) == (True, "playing")
