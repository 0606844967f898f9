"""Own animals, the history and backups, on a tablet."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from pigasus.catalogues import LANGUAGES
from pigasus.store import Store
from pigasus.store.files import STORE_NAME
from tests.browser.english import english_words, vocabulary
from tests.cards.sheets import as_csv, row, table
from tests.store.make_samples import SAMPLES

AWKWARD = "<b>Ö'=1+1"


@pytest.fixture
def data(tmp_path):
    """Where the first demo of a test keeps its data, with five games in it."""
    directory = tmp_path / "table-0"
    directory.mkdir()
    shutil.copy(SAMPLES / "version-1/pigs-in-play.sqlite3", directory / STORE_NAME)
    return directory


def choose_file(tablet, path):
    tablet.page.locator("input[type=file]").set_input_files(path)


def test_a_parent_adds_an_animal_chooses_the_deck_and_imports_a_sheet(demo, open_tablet, tmp_path):
    demo.api("POST", "/api/pin", {"pin": "2468"})
    tablet = open_tablet(demo, "#/cards")
    page = tablet.page
    tablet.tap("New animal")
    page.get_by_label("Name (English)").fill(AWKWARD)
    page.get_by_role("switch", name="Has fur").check()
    Image.new("RGB", (300, 200), "orange").save(tmp_path / "cat.jpg")
    choose_file(tablet, tmp_path / "cat.jpg")
    page.get_by_role("button", name="Save").first.click()
    tablet.enter_pin("2468")
    tablet.sees("39 of 39 in the deck")
    expect(page.get_by_role("link", name=AWKWARD).locator("img.photo")).to_have_attribute(
        "src", re.compile("/photos/")
    )
    tablet.tap("In the deck: Cow")
    tablet.sees("38 of 39 in the deck")

    tablet.tap("Many at once")
    (tmp_path / "bad.csv").write_bytes(as_csv(table("perhaps")))
    (tmp_path / "good.csv").write_bytes(
        as_csv([*table(), row("hedgehog", "Porcupine", "", {"fur"})], "cp850")
    )
    choose_file(tablet, tmp_path / "bad.csv")
    tablet.sees("In row 2, column D (mammal)")
    tablet.tap("Back")
    choose_file(tablet, tmp_path / "good.csv")
    tablet.tap("Macintosh")
    tablet.sees("BraunbÑr, Wei·storch")
    tablet.tap("MS-DOS")
    tablet.sees("Braunbär, Weißstorch")
    tablet.sees("Was called: Hedgehog / Igel")
    assert tablet.serious_findings() == []
    tablet.tap("Import")
    tablet.sees("40 of 41 in the deck")

    own = [animal for animal in demo.api("GET", "/api/animals") if animal["origin"] == "own"]
    assert [animal["names"]["de"] for animal in own] == ["Igel", AWKWARD, "Braunbär", "Weißstorch"]
    assert own[1]["traits"] == ["fur"]


def test_the_editor_loses_no_edit_and_stores_no_half_or_double(demo, open_tablet, tmp_path):
    def own():
        return [animal["names"] for animal in demo.api("GET", "/api/animals") if animal["origin"] == "own"]

    def save():
        page.get_by_role("button", name="Save", exact=True).first.click()

    tablet = open_tablet(demo, "#/cards")
    page = tablet.page
    tablet.tap("New animal")
    name = page.get_by_label("Name (English)")
    name.fill("Gul")
    for leave in (page.go_back, lambda: page.evaluate("location.hash = '#/parent'")):
        leave()
        tablet.sees("Leave without saving?")
        tablet.tap("No")
        expect(page).to_have_url(re.compile(r"/\+$"))
    expect(name).to_have_value("Gul")

    (tmp_path / "broken.jpg").write_text("no photo")
    choose_file(tablet, tmp_path / "broken.jpg")
    save()
    tablet.sees("not a photo")
    assert own() == []
    tablet.tap("Remove the photo")

    # The request arrives, and its reply does not.
    held = []
    page.route("**/cards/*/cards", lambda route: held.append(route), times=1)
    save()
    expect(page.get_by_role("button", name="Saving …", disabled=True)).to_have_count(2)
    demo.api("POST", urlsplit(held[0].request.url).path, held[0].request.post_data_json)
    held[0].abort()
    tablet.sees("The table does not answer")
    name.fill("Gull")
    save()
    tablet.sees("39 of 39 in the deck")
    assert own() == [dict.fromkeys(LANGUAGES, "Gull")]

    page.get_by_role("link", name="Gull").click()
    name.fill("Seagull")
    demo.api("PUT", "/api/cards/animals/cards/gul", {"names": {"en": "Tern"}, "traits": []})
    save()
    tablet.sees("Replace the newer version?")
    assert own() == [dict.fromkeys(LANGUAGES, "Tern")]
    tablet.tap("Replace")
    tablet.sees("39 of 39 in the deck")
    assert own() == [dict.fromkeys(LANGUAGES, "Seagull")]

    page.get_by_role("link", name="Seagull").click()
    name.fill("Dropped")
    tablet.tap("Back")
    tablet.tap("Yes")
    tablet.sees("39 of 39 in the deck")


def test_after_damage_the_last_backup_comes_back_and_all_pages_are_german(data, start_demo, open_tablet):
    with Store.open(data) as store:
        store.settings.set("touched", True)
        store.backups.after_change()
    (data / STORE_NAME).write_bytes(b"noise" * 1000)
    demo = start_demo()
    english = english_words()
    tablet = open_tablet(demo, "#/backups", language="de")

    def is_in_order(text):
        tablet.sees(text)
        assert (text, vocabulary(tablet.words()) & english, tablet.serious_findings()) == (text, set(), [])

    is_in_order("die letzte heile Sicherung")
    tablet.tap("Diese zurückholen")
    tablet.tap("Zurückholen")
    tablet.sees("Die Sicherung ist zurückgeholt")
    with tablet.page.expect_download() as download:
        tablet.tap("Sicherung herunterladen")
    assert download.value.suggested_filename.endswith(".pigasus")
    assert download.value.path().read_bytes().startswith(b"PK")
    tablet.sees("Letzte Sicherung heruntergeladen: Heute")

    for route, text in (
        ("cards", "38 von 39 im Stapel"),
        ("cards/animals/pig", "Diese Antworten sind von euch"),
        ("history", "Nicht zu Ende gespielt"),
        ("history/player/1", "Weiß schon gut"),
        ("history/game/1", "Der letzte Schritt wurde zurückgenommen"),
    ):
        tablet.open(f"#/{route}", start=False)
        is_in_order(text)
    tablet.tap("Dieses Spiel löschen")
    tablet.tap("Ja")
    expect(tablet.page.locator(".past-game")).to_have_count(4)

    demo.api("POST", "/api/game/abandon")
    tablet.open("#/parent/players", start=False)
    tablet.tap("Mia löschen")
    tablet.page.get_by_text("Den Namen auch aus früheren Spielen löschen").click()
    is_in_order("Ältere Sicherungen enthalten sie noch")
    tablet.tap("Ja")
    expect(tablet.page.get_by_role("dialog")).to_have_count(0)
    assert [player["name"] for player in demo.api("GET", "/api/history/2")["players"]] == ["?", "Jonas"]
