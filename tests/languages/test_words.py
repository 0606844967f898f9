"""Texts and their catalogues, and a language that is added as one file."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
from pydantic_core import to_jsonable_python

from pigasus import catalogues
from pigasus.words import Malformed, joined, listed, named, number, tr, tr_plural, verbatim
from tests.needs import ROOT
from tests.web.served import client_of, served

POLISH = r"""msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgctxt "animals"
msgid "Hedgehog"
msgstr "Jeż"

msgid "{n} pig"
msgid_plural "{n} pigs"
msgstr[0] "{n} świnia"
msgstr[1] "{n} świnie"
msgstr[2] "{n} świń"

#, fuzzy
msgid "Centre"
msgstr "Centrala"

msgid "Chips"
msgstr ""
"""


def python(code, folder=ROOT):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, check=True).stdout


def test_each_language_has_its_own_plurals_lists_and_numbers():
    wait = tr_plural("Too many wrong tries. Wait {n} second.", "Too many wrong tries. Wait {n} seconds.", 0)
    assert [words.split()[-1] for words in wait.versions()] == ["seconds.", "Sekunden.", "seconde."]
    assert listed(["Ada", "{Ben}", tr("Chips")]).say("fr") == "Ada, {Ben} et Jetons"
    assert number(1234.5).json() == {"en": "1,234.5", "de": "1.234,5", "fr": "1\xa0234,5"}


def test_english_stands_in_for_a_message_or_a_language_that_is_not_there():
    assert tr("Nobody has translated {this}.", this=tr("Chips")).say("fr") == "Nobody has translated Jetons."
    assert tr("Centre").say("xx") == "Centre"
    assert named({"de": "Möwe", "en": "Gull"}).say("fr") == "Gull"
    assert named({"fr": "Mouette"}).versions() == ["Mouette"]


def test_a_text_is_its_words_wherever_it_travels():
    text = joined([tr("Centre"), number(1.5)])
    assert pickle.loads(pickle.dumps(Malformed("code", text))).text == text
    assert {text} == {named(text.json())} != {verbatim(text.en)}
    assert to_jsonable_python([text]) == [{"en": "Centre 1.5", "de": "Mitte 1,5", "fr": "Centre 1,5"}]


def test_a_catalogue_is_compiled_again_when_it_or_its_copy_has_changed(tmp_path):
    source, compiled = tmp_path / "pl.po", tmp_path / "__pycache__/pl.json"
    source.write_text(POLISH, encoding="utf-8")
    assert catalogues.load(source).messages.keys() == {"animals\x04Hedgehog", "{n} pig"}
    source.write_text(POLISH.replace("Jeż", "Jeżyk"), encoding="utf-8")
    changed = catalogues.load(source)
    assert changed.messages["animals\x04Hedgehog"] == "Jeżyk"
    compiled.write_bytes(b"")
    assert catalogues.load(source) == changed
    # A file in the folder's place stops even root from writing there.
    shutil.rmtree(compiled.parent)
    compiled.parent.touch()
    assert catalogues.load(source) == changed


def test_a_compiled_catalogue_is_read_without_babel_or_pydantic():
    tr("Centre").json()
    code = "import sys; from pigasus.words import tr; print(*tr('Centre').versions(), *sys.modules)"
    assert {b"Mitte", b"babel", b"pydantic_core"} & set(python(code).split()) == {b"Mitte"}


def test_a_new_language_is_one_file(tmp_path):
    ignored = shutil.ignore_patterns("static", "*.svg", "web", "sim", "bench")
    shutil.copytree(catalogues.FOLDER.parent, tmp_path / "pigasus", ignore=ignored)
    (tmp_path / "pigasus/locale/pl.po").write_text(POLISH, encoding="utf-8")
    code = """
import json
from pigasus.cards.sheets.headings import Headings
from pigasus.pieces.animals import ANIMALS
from pigasus.words import tr, tr_plural
texts = [ANIMALS.cards[0].names, tr("Centre"), *(tr_plural("{n} pig", "{n} pigs", n) for n in (1, 22, 5))]
print(json.dumps([*(text.json()["pl"] for text in texts), Headings({}).meaning("Polnischer Name")]))
"""
    assert json.loads(python(code, tmp_path)) == [
        "Jeż",
        "Centre",
        "1 świnia",
        "22 świnie",
        "5 świń",
        "name_pl",
    ]


@pytest.fixture(scope="module")
def table():
    with served() as client:
        yield client


def test_a_device_that_is_not_in_gets_the_languages_and_keeps_a_catalogue(table):
    stranger = client_of(table.app, "192.168.1.50")
    offered = {each.pop("code"): each for each in stranger.get("/api/languages").json()}
    assert offered["fr"] == {"name": "Français", "flag": "1F1EB-1F1F7", "model_labelled": True}
    assert (offered["en"]["model_labelled"], offered["de"]["model_labelled"]) == (False, True)
    assert all(stranger.get(f"/pictures/openmoji/{each['flag']}.svg").is_success for each in offered.values())
    french = stranger.get("/locale/fr.json")
    assert (french.json()["messages"]["Chips"], french.json()["plural_forms"][:3]) == ("Jetons", [0, 0, 1])
    again = stranger.get("/locale/fr.json", headers={"If-None-Match": french.headers["etag"]})
    assert (again.status_code, stranger.get("/locale/xx.json").status_code) == (304, 404)


def test_the_table_takes_only_a_language_that_it_has(table):
    assert table.put("/api/language", json={"language": "fr"}).is_success
    assert table.put("/api/language", json={"language": "xx"}).status_code == 422
    assert table.get("/api/state").json()["language"] == "fr"
