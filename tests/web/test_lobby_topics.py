"""Choosing a topic and its traits in the lobby, and what each size of table is offered."""

from pigasus.sim.ideal import IdealRig
from tests.web.paced import PacedTable


class Lobby(PacedTable):
    def __init__(self, readers=18):
        super().__init__(rig=IdealRig(readers))
        self.stage.enrol("pigs")
        self.stage.service.ring.learn(range(readers))
        self.wait(100)

    @property
    def lobby(self):
        return self.client.get("/api/state").json()["lobby"]

    def entry(self, kind):
        return next(each for each in self.client.get("/api/games").json() if each["id"] == kind)

    def choose(self, kind, **rules):
        assert self.client.put("/api/lobby", json={"kind": kind}).is_success
        return self.client.put(f"/api/lobby/games/{kind}/rules", json=rules)

    def play(self):
        self.client.put(f"/api/lobby/games/{self.lobby['kind']}/seats/red", json={"face": "1F98A"})
        reply = self.client.post("/api/lobby/play", json={"language": "en"})
        assert reply.is_success, reply.text
        game = self.game
        self.client.post("/api/game/abandon", headers=self.parent)
        return game


def test_the_bench_is_offered_the_quiz_and_told_what_the_others_need():
    bench = Lobby(2)
    assert (bench.lobby["kind"], bench.lobby["on_screen"]) == ("quiz", None)
    needs = {id: (bench.entry(id)["fits"], bench.entry(id)["readers"]) for id in ("quiz", "pigs", "chordata")}
    assert needs == {"quiz": (True, 2), "pigs": (False, 6), "chordata": (False, 18)}
    bench.choose("pigs")
    assert bench.lobby["on_screen"] == "too-few-readers"


def test_the_topic_goes_along_to_another_game_and_its_traits_come_back_with_it():
    table = Lobby()
    table.choose("pigs", traits="fur eggs")
    assert table.play()["settings"]["traits"] == "fur eggs"
    table.choose("pigs", topic="numbers")
    assert (table.lobby["house_rules"]["traits"], table.entry("pigs")["topic"]) == ("", "numbers")
    assert "even" in table.play()["ring"]
    table.choose("quiz")
    assert table.lobby["house_rules"]["topic"] == "numbers"
    table.choose("quiz", topic="animals")
    table.choose("pigs")
    assert set(table.play()["ring"]) == {"centre", "fur", "eggs", None}


def test_a_topic_or_trait_that_is_not_there_is_refused_and_changes_nothing():
    table = Lobby()
    before = table.lobby
    assert table.choose("pigs", topic="nouns").json()["error"] == "no-such-topic"
    assert table.choose("pigs", topic="numbers", traits="fur").json()["error"] == "unknown-trait"
    assert table.lobby == before


def test_a_small_table_shows_beforehand_where_the_traits_will_lie_and_does_not_remember_its_own_choice():
    six = Lobby(6)
    shown = six.client.get("/api/lobby/traits").json()
    assert (len(shown["traits"]), shown["room"]) == (17, 5)
    assert six.entry("pigs")["ring"] == shown["ring"]
    assert six.play()["ring"] == shown["ring"]
    assert six.lobby["house_rules"]["traits"] == ""


def test_a_games_topic_can_be_explored_whole_whatever_it_plays_of_it():
    table = Lobby()
    table.choose("pigs", topic="numbers", traits="even prime")
    table.choose("quiz")
    pigs, quiz = (table.client.get(f"/api/games/{kind}/topic").json() for kind in ("pigs", "quiz"))
    assert pigs == quiz
    assert (len(quiz["pieces"]), len(quiz["traits"])) == (30, 10)
    assert "square" in quiz["cards"]["number-9"]["traits"]
