"""Own topics and their pictures, through the routes."""

import io

import pytest
from PIL import Image

from pigasus import child_process
from pigasus.catalogues import LANGUAGES
from tests.web.served import PLAYERS, as_parent, move, served, until

SHEET = b"Name,Has wheels,Can fly\nBus,x,\nGlider,,x\nAirplane,x,x\nCanoe,-,-\n"
TOPIC, CARDS = "/api/topics/vehicles", "/api/cards/vehicles"
ROCKET = "openmoji/1F680"


@pytest.fixture
def client(monkeypatch):
    """With the vehicles. A child takes half a second to start, and the browser's test uses real ones."""
    monkeypatch.setattr(child_process, "run", lambda task, function, *args: function(*args))
    with served() as client:
        assert client.post("/api/topics?file=vehicles.csv", content=SHEET).json()["is_new"]
        yield client


def deck(client, id="vehicles"):
    return next((each for each in client.get("/api/cards").json() if each["id"] == id), None)


def card(client, id):
    return next(each for each in deck(client)["cards"] if each["id"] == id)


def uploaded_photo(client):
    photo = io.BytesIO()
    Image.new("RGB", (20, 10)).save(photo, "JPEG")
    return client.post(f"{CARDS}/photos", content=photo.getvalue()).json()["name"]


def test_the_example_sheet_becomes_a_topic_with_pictures_in_every_language(client):
    for language in LANGUAGES:
        sheet = client.get(f"/api/topics/example.csv?language={language}").content
        report = client.post("/api/topics?name=Example&preview=true", content=sheet).json()
        assert (len(report["traits"]), report["skipped"], report["notes"]) == (5, [], [])
        assert [bool(each["picture"]) for each in report["added"]] == [True] * 8
    assert deck(client, "example") is None


def test_a_card_has_a_photo_or_a_chosen_picture_or_neither_and_a_refused_one_saves_nothing(client):
    def save(**fields):
        return client.put(f"{CARDS}/cards/bus", json={"names": {"en": "Coach"}, "traits": [], **fields})

    before = card(client, "bus")
    assert save(picture="animals/pig").status_code == 404
    assert card(client, "bus") == before
    save(photo=uploaded_photo(client), picture=None)
    photo = card(client, "bus")["photo"]
    save()
    assert card(client, "bus")["photo"] == photo
    assert client.get(photo).is_success
    save(photo=None, picture=ROCKET)
    assert (card(client, "bus")["drawing"], client.get(photo).status_code) == (f"/pictures/{ROCKET}.svg", 404)
    save(photo=None, picture=None)
    assert card(client, "bus")["drawing"] == deck(client)["blank"]


def test_a_running_game_takes_up_names_and_pictures_and_keeps_its_topic_and_its_answers(client):
    client.post("/api/game", json={"kind": "pigs", "players": PLAYERS, "settings": {"topic": "vehicles"}})
    trait = f"{TOPIC}/traits/can-fly"
    assert client.put(trait, json={"names": {"en": "Lost"}, "photo": "lost"}).json()["error"] == "photo-gone"
    assert client.put(trait, json={"picture": ROCKET}).is_success
    assert client.put(trait, json={"names": {"de": "Fliegt"}, "photo": None}).is_success
    pad = client.get("/api/games").json()[0]["pads"]["can-fly"]
    assert (pad["names"]["en"], pad["picture"]) == ("Fliegt", f"/pictures/{ROCKET}.svg")
    assert client.delete(TOPIC).json()["error"] == "game-running"

    parent = as_parent(client)
    move(client, "bus", "centre")
    until(client, lambda state: state["game"]["in_round"])
    for path in ("/api/topics", f"{TOPIC}/pack", f"{CARDS}/sheet.csv"):
        assert (client.get(path).status_code, client.get(path, headers=parent).status_code) == (401, 200)


def test_a_pack_has_a_harmless_name_and_brings_a_deleted_topic_back(client):
    client.put(TOPIC, json={"names": {"en": 'Große "Autos"; ../x'}})
    client.put(f"{TOPIC}/traits/can-fly", json={"photo": uploaded_photo(client)})
    before, pack = client.get("/api/topics").json(), client.get(f"{TOPIC}/pack")
    name = "pigasus-gro%C3%9Fe-autos-x.pigasus-topic"
    assert pack.headers["content-disposition"] == f"attachment; filename*=utf-8''{name}"

    assert client.delete(TOPIC).is_success
    assert "vehicles" not in [each["id"] for each in client.get("/api/games").json()[0]["topics"]]
    assert client.put(f"{CARDS}/deck", json={"in_deck": True}).json()["error"] == "no-such-topic"
    assert client.post("/api/topics", content=pack.content).is_success
    assert client.get("/api/topics").json() == before
    assert client.get(deck(client)["traits"][1]["picture"]).headers["content-type"] == "image/jpeg"


def test_computed_answers_stay_true_and_their_cards_can_be_put_aside(client):
    numbers, wrong = "/api/cards/numbers", {"names": {"en": "Lucky"}, "traits": ["even"]}
    assert client.put(f"{numbers}/cards/number-7", json=wrong).json()["error"] == "computed"
    assert client.post(f"{numbers}/cards", json=wrong).json()["error"] == "computed"
    sheet = client.get(f"{numbers}/sheet.csv").content.replace(b",x", b",", 1)
    for preview in ("true", "false"):
        assert client.post(f"{numbers}/sheet?preview={preview}", content=sheet).json()["error"] == "computed"
    assert client.put(f"{numbers}/deck", json={"ids": ["number-7"], "in_deck": False}).is_success
    assert [each["id"] for each in deck(client, "numbers")["cards"] if not each["in_deck"]] == ["number-7"]
