"""The lobby's draft and the check before Play, through the page's routes."""

import pytest

from tests.service.tables import touch
from tests.web.paced import PacedTable

FOX, PANDA, LION = "1F98A", "1F43C", "1F981"
PLAYERS = [{"seat": "red", "name": "Ada"}, {"seat": "blue", "name": "Ben"}]


class Family(PacedTable):
    """Pigs is tagged but for the pieces named, and three children have taken seats."""

    def __init__(self, untagged=(), walked=True):
        super().__init__()
        self.stage.enrol("pigs")
        self.stage.service.inventory.retag(dict.fromkeys(untagged))
        if walked:
            self.stage.service.ring.learn(range(18))
        self.wait(100)
        for seat, face, age in (("red", FOX, 9), ("green", PANDA, 5), ("blue", LION, 18)):
            self.put(f"/games/pigs/seats/{seat}", face=face, age=age)

    @property
    def state(self):
        return self.client.get("/api/state").json()

    @property
    def seats(self):
        return {each["seat"]: each["names"]["en"] for each in self.state["lobby"]["seats"]}

    @property
    def findings(self):
        return [each["kind"] for each in self.state["lobby"]["findings"]]

    def put(self, path, status=204, **body):
        reply = self.client.put(f"/api/lobby{path}", json=body)
        assert reply.status_code == status, reply.text
        return reply

    def newcomer(self, seat):
        return next(each["newcomer"] for each in self.state["lobby"]["seats"] if each["seat"] == seat)

    def tap_play(self, language="en"):
        return self.client.post("/api/lobby/play", json={"language": language})

    def play_and_abandon(self):
        assert self.tap_play().status_code == 204
        game = self.game
        self.client.post("/api/game/abandon", headers=self.parent)
        return game

    def keep_animals(self, count):
        ids = [card.id for card in self.stage.service.inventory.cards["animals"]]
        body = {"ids": ids[count:], "in_deck": False}
        reply = self.client.put("/api/cards/animals/deck", json=body, headers=self.parent)
        assert reply.is_success, reply.text


@pytest.fixture
def table():
    return Family()


def test_seats_handicaps_and_house_rules_outlive_a_restart_and_a_game(table):
    table.put(f"/newcomers/{table.newcomer('green')}", name="Mia", age=4, settings={"pigs": {"chips": 2}})
    table.put("/games/pigs/rules", rounds=3)
    before = table.state["lobby"]
    table.stage.restart_service()
    table.stage.service.reload()
    table.wait(100)
    assert table.state["lobby"] == before
    for _ in range(2):
        game = table.play_and_abandon()
        mia = game["players"][1]
        assert (mia["name"], mia["age"], mia["settings"]) == ("Mia", 4, {"chips": 2})
        assert (game["settings"]["rounds"], game["on_screen"]) == (3, False)
    assert [each["name"] for each in table.state["players"]] == ["Fox", "Mia", "Lion"]


def test_each_game_keeps_its_seating(table):
    table.put("", kind="chordata")
    assert table.seats == {"a": "Fox", "b": "Panda"}
    table.put("/games/chordata/seats/b", newcomer=3)
    table.play_and_abandon()
    table.put("", kind="pigs")
    assert table.seats == {"red": "Fox", "green": "Panda", "blue": "Lion"}
    assert len(table.play_and_abandon()["players"]) == len(table.state["players"]) == 3
    table.put("", kind="chordata")
    assert table.seats == {"a": "Fox", "b": "Lion"}


def test_seated_players_swap_and_a_repeated_request_acts_once(table):
    lion = table.newcomer("blue")
    for _ in range(2):
        table.put("/games/pigs/seats/red", newcomer=lion)
        table.put("/games/pigs/seats/yellow", face="1F438", age=7)
        assert table.seats == {"red": "Lion", "green": "Panda", "blue": "Fox", "yellow": "Frog"}


def test_a_face_lends_its_name_in_the_language_of_the_moment(table):
    table.put(f"/newcomers/{table.newcomer('green')}", name="Mia", age=5)
    table.tap_play("de")
    for language, names in (("en", ["Fox", "Mia", "Lion"]), ("de", ["Fuchs", "Mia", "Löwe"])):
        table.client.put("/api/language", json={"language": language})
        assert [each["name"] for each in table.game["players"]] == names
        assert [each["name"] for each in table.state["players"]] == names
    assert table.client.post("/api/players", json={"name": "Fox"}).json()["error"] == "name-taken"


def test_there_is_no_second_mia_and_a_refused_save_changes_nothing(table):
    table.put(f"/newcomers/{table.newcomer('red')}", name="Mia", age=9)
    table.client.post("/api/players", json={"name": "Tom"})
    before = table.state["lobby"]
    for name, error in (("mia", "name-seated"), ("Löwe", "name-seated"), ("TOM", "name-taken")):
        body = {"name": name, "age": 12, "settings": {"pigs": {"chips": 1}}}
        assert table.put(f"/newcomers/{table.newcomer('green')}", 409, **body).json()["error"] == error
    assert table.state["lobby"] == before


def test_the_lobby_changes_neither_a_known_player_nor_a_timing(table):
    fox = table.newcomer("red")
    table.play_and_abandon()
    table.put(f"/newcomers/{fox}", 404, age=3)
    table.put("/games/pigs/rules", 422, **{"dead-heat-ms": 1000})
    table.put("/games/pigs/seats/yellow", face=FOX, age=3)
    players = table.play_and_abandon()["players"]
    assert [(each["name"], each["age"]) for each in players[::3]] == [("Fox", 9), ("Fox 2", 3)]


@pytest.mark.parametrize(
    ("seat", "body", "status"),
    [
        ("pink", {"face": FOX}, 422),
        ("red", {}, 422),
        ("red", {"face": "FFFF"}, 422),
        ("red", {"face": FOX, "computer": True}, 422),
        ("red", {"player_id": 7}, 404),
        ("red", {"newcomer": 70}, 404),
    ],
)
def test_a_bad_seat_is_refused(table, seat, body, status):
    before = table.state["lobby"]
    table.put(f"/games/pigs/seats/{seat}", status, **body)
    assert table.state["lobby"] == before


def test_a_deleted_player_leaves_their_seats(table):
    fox = table.play_and_abandon()["players"][0]["player_id"]
    table.client.delete(f"/api/players/{fox}", headers=table.parent)
    assert table.seats == {"green": "Panda", "blue": "Lion"}


def test_the_last_seats_of_the_first_release_are_offered(table):
    ada = table.client.post("/api/players", json={"name": "Ada"}).json()["id"]
    seats = [
        {"seat": "b", "player_id": ada, "computer": False},
        {"seat": "a", "player_id": None, "computer": True},
    ]
    table.stage.store.settings.set("lobby", None)
    table.stage.store.settings.set("table", {"kind": "chordata", "players": seats, "settings": {}})
    table.stage.service.reload()
    assert table.seats == {"a": "Bipp", "b": "Ada"}


def test_the_page_starts_no_game_on_an_unwalked_ring_but_a_program_does():
    table = Family(walked=False)
    assert (table.findings, table.tap_play().json()["error"]) == (["not-walked"], "not-ready")
    assert (table.game, table.state["players"]) == (None, [])
    body = {"kind": "pigs", "players": PLAYERS}
    assert table.client.post("/api/game", json=body | {"check": True}).json()["error"] == "not-ready"
    assert table.client.post("/api/game", json=body).status_code == 201


def test_tagged_trait_cards_or_the_screen_stand_in_for_the_walk():
    table = Family(walked=False)
    table.put("", on_screen=True)
    assert table.play_and_abandon()["on_screen"]
    table.put("", on_screen=False)
    table.stage.enrol("pigs", mats=True)
    assert table.findings == []
    table.stage.service.inventory.retag({"trait-fur": None})
    assert table.findings == ["not-walked"]


def test_an_untagged_chip_matters_only_to_a_player_who_needs_it():
    table = Family(untagged=["green-3", "yellow-1"])
    (finding,) = table.state["lobby"]["findings"]
    assert (finding["kind"], finding["seat"], finding["pieces"]) == ("untagged", "green", ["green-3"])
    assert "Panda" in finding["message"]["de"]
    assert table.tap_play().status_code == 409
    table.put(f"/newcomers/{table.newcomer('green')}", age=5, settings={"pigs": {"chips": 3}})
    assert table.tap_play().status_code == 204


def test_a_deck_of_three_is_too_small_on_screen_too(table):
    table.keep_animals(3)
    assert table.findings == ["small-deck"]
    assert table.tap_play().json()["message"]["en"].startswith("There are only 3 cards to play with")


def test_the_deck_must_last_for_every_round(table):
    table.keep_animals(6)
    table.put("/games/pigs/rules", rounds=6)
    assert table.findings == []
    table.put("/games/pigs/rules", practice=True)
    (finding,) = table.state["lobby"]["findings"]
    assert (finding["kind"], finding["house_rule"]) == ("small-deck", "rounds")


def test_chordata_needs_the_cards_that_its_house_rules_deal(table):
    table.stage.enrol("chordata")
    table.stage.service.inventory.retag({"lock-1": None})
    table.put("", kind="chordata")
    table.client.delete("/api/lobby/games/chordata/seats/b")
    assert table.findings == ["untagged"]
    table.put("/games/chordata/rules", specials=False)
    assert table.findings == []


def test_an_animal_on_the_centre_is_found_until_it_is_lifted(table):
    touch(table.stage, "cow")
    table.stage.move("seal", 0)
    table.wait(400)
    assert (table.findings, table.tap_play().status_code) == (["on-centre"], 409)
    version = table.state["version"]
    table.stage.move("seal", None)
    table.wait(500)
    assert (table.findings, table.state["version"] > version) == ([], True)
