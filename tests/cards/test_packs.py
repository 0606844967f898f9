"""A topic as one file, for another table."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from pigasus.cards import packs
from pigasus.cards.editing import Editor
from pigasus.cards.topic_import import import_topic
from pigasus.cards.topic_listing import topic_entries
from pigasus.cards.topics import topic
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store
from pigasus.words import Refused
from tests.cards.vehicles import add_vehicles
from tests.store.furnishing import furnish

pytestmark = pytest.mark.usefixtures("without_child")

SAMPLES = Path(__file__).parent / "pack-samples"


def photo():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x010F] = "Our camera"
    Image.new("RGB", (40, 30), "orange").save(file, "JPEG", exif=exif)
    return file.getvalue()


@pytest.fixture(scope="module")
def home():
    with Store.open(None) as store:
        add_vehicles(store, photo=photo()).set_in_deck(["canoe"], False)
        yield store


@pytest.fixture(scope="module")
def pack(home):
    return packs.export_pack(Editor(home, topic(home, "vehicles")))


@pytest.fixture
def other():
    with Store.open(None) as store:
        yield store


def members(pack):
    with zipfile.ZipFile(io.BytesIO(pack)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(pack, old, new):
    found = members(pack)
    text = json.dumps(json.loads(found["topic.json"]))
    assert old in text
    return zipped(found | {"topic.json": text.replace(old, new)})


@pytest.mark.parametrize(
    "form",
    [
        lambda pack: pack,
        lambda pack: zipped({f"vehicles/{name}": content for name, content in members(pack).items()}),
        lambda pack: (SAMPLES / "version-1.pigasus-topic").read_bytes(),
    ],
    ids=["as exported", "zipped again", "version 1"],
)
def test_a_pack_gives_the_same_topic_on_another_table(home, pack, other, form):
    assert import_topic(other, form(pack), "x.zip", preview=True).is_new
    assert (other.topics.all(), other.cards.photo_names()) == ({}, set())
    import_topic(other, form(pack), "x.zip")
    assert topic_entries(other) == topic_entries(home)
    [name], cards = other.cards.photo_names(), other.cards.all("topic:vehicles")
    assert (cards["bus"].picture, cards["ferry"].photo) == ("openmoji/1F68C", name)
    assert [trait.picture for trait in topic(other, "vehicles").traits[2:]] == [
        "openmoji/2601",
        f"photos/{name}",
    ]
    assert b"Our camera" not in other.cards.photo(name)
    assert not import_topic(other, form(pack), "x.zip").changes_anything
    assert not import_topic(home, pack, "x.zip").changes_anything


def test_a_pack_is_the_same_whoever_has_played_and_whenever_it_is_made(pack, other):
    furnish(other)
    editor = add_vehicles(other, photo=photo())
    editor.set_in_deck(["canoe"], False)
    other.tags.enrol("04BB", "bus")
    assert packs.export_pack(Editor(other, topic(other, "vehicles"))) == pack
    assert {each.date_time[0] for each in zipfile.ZipFile(io.BytesIO(pack)).infolist()} == {1980}


def test_a_card_whose_id_is_taken_here_gets_another_and_keeps_it(pack, other):
    animals = Editor(other, ANIMALS)
    animals.add({"en": "Bus"}, [])
    assert import_topic(other, pack, "x").added[0].id == "vehicles-bus"
    animals.remove("bus")
    assert not import_topic(other, pack, "x").changes_anything
    assert import_topic(other, pack, "x", name="Toys").added[1].id == "toys-bicycle"


def test_a_built_in_topics_pack_has_the_familys_changes_and_undoes_no_others(other):
    with Store.open(None) as store:
        animals = Editor(store, ANIMALS)
        animals.set_photo(animals.add({"de": "Katze"}, ["fur"]), photo())
        animals.correct("pig", {"en": "Pig"}, ["flies"])
        animals.set_in_deck(["seal"], False)
        pack = packs.export_pack(animals)
    Editor(other, ANIMALS).correct("owl", {"en": "Owl"}, [])
    report = import_topic(other, pack, "x")
    assert [[each.id for each in changes] for changes in (report.added, report.changed)] == [
        ["katze"],
        ["pig"],
    ]
    cards = Editor(other, ANIMALS).cards()
    assert (cards["owl"].traits, cards["seal"].in_deck, bool(cards["katze"].photo)) == (set(), True, True)


BAD = {
    "newer Pigasus": lambda pack: edited(pack, '"version": 1', '"version": 2'),
    "Update Pigasus": lambda pack: edited(pack, '"built_in": false', '"built_in": true'),
    "at “format”": lambda pack: edited(pack, "pigasus-topic", "other"),
    "at “JSON”": lambda pack: edited(pack, "}]}", ""),
    "at “id”": lambda pack: edited(pack, '"id": "vehicles"', '"id": "../x"'),
    "at “cards.bus”": lambda pack: edited(pack, '"id": "ferry"', '"id": "bus"'),
    "at “cards.bus.traits”": lambda pack: edited(pack, '"id": "engine"', '"id": "motor"'),
    "at “cards.bus.names”": lambda pack: edited(pack, '"Bus"', '"\\u001b[2J"'),
    "at “traits.engine.names”": lambda pack: edited(pack, '"Has an engine"', '"has wheels"'),
    "at “cards.0.picture”": lambda pack: edited(pack, "openmoji/1F68C", "animals/pig"),
    "at “traits.3.photo”": lambda pack: edited(pack, "photos/", "photos/../"),
    "comes with Pigasus": lambda pack: edited(pack, '"Vehicles"', '"Animals"'),
    "photo for “floats”": lambda pack: zipped(
        dict.fromkeys(members(pack), "<svg/>") | {"topic.json": members(pack)["topic.json"]}
    ),
    "damaged": lambda pack: pack[:-30],
    "incomplete": lambda pack: zipped({"topic.json": members(pack)["topic.json"]}),
    "Copy it again": lambda pack: zipped(members(pack), zipfile.ZIP_BZIP2),
    "30 MB at most": lambda pack: zipped(members(pack) | {"zeros": bytes(packs.MOST_BYTES)}),
    "2,200 files": lambda pack: zipped(members(pack) | {str(n): "" for n in range(packs.MOST_MEMBERS)}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_pack_is_refused_with_its_cause_and_changes_nothing(pack, other, cause):
    with pytest.raises(Refused, match=cause):
        import_topic(other, BAD[cause](pack), "vehicles.pigasus-topic")
    assert (other.topics.all(), other.cards.ids(), other.cards.photo_names()) == ({}, set(), set())


def test_a_picture_or_a_language_that_only_a_later_release_has_is_left_out(pack, other):
    later = edited(edited(pack, "1F68C", "1FAFF-1FAFF"), '"en": "Bus"', '"it": "Corriera"')
    report = import_topic(other, later, "x")
    assert [each.en for each in report.skipped] == ["The card “bus”: This table does not have its picture."]
    assert report.added[0].names.en == "Corriera"


def test_no_pack_is_written_that_would_be_too_large_to_import(home, monkeypatch):
    monkeypatch.setattr(packs, "MOST_BYTES", 3 * 2**20 + 100)
    with pytest.raises(Refused, match="photos need more"):
        packs.export_pack(Editor(home, topic(home, "vehicles")))
