"""What a child knows, from her answers in Pigs and in the quiz, and those answers as a sheet."""

import csv
import io

import pytest

from pigasus.service.knowledge import missed
from tests.web.paced import PacedTable

RED, BLUE = 1, 2


class Table(PacedTable):
    def round(self, card, *chips, **settings):
        """A game of one round. A chip is (piece, pad), and with no pad it is taken back."""
        self.start("pigs", ("red", "blue"), rounds=1, **settings)
        self.play(card, "centre", seat=None)
        for piece, pad in chips:
            self.play(piece, pad)
        self.wait(2500)
        assert self.command("end-round").is_success

    def quiz(self, question, red, topic="animals"):
        self.start("quiz", ("red",), topic=topic, questions=question)
        while not self.game["in_round"]:
            self.wait(500)
        self.play("red-1", red)
        while not self.game["finished"]:
            self.wait(500)

    def known(self, player):
        reply = self.client.get(f"/api/history/players/{player}", headers=self.parent)
        return {each["topic"]: each for each in reply.json()}

    def counts(self, player, of="traits", topic="animals"):
        return {x["id"]: (x["right"], x["wrong"], x["verdict"]) for x in self.known(player)[topic][of]}

    def sheet(self, **params):
        reply = self.client.get("/api/history/answers/sheet.csv", params=params, headers=self.parent)
        separator = ";" if params.get("language") == "de" else ","
        return [row[1:] for row in csv.reader(io.StringIO(reply.text), delimiter=separator)]


@pytest.fixture
def table():
    return Table()


def test_a_chip_that_lost_its_race_counts_even_if_it_was_played_again_elsewhere(table):
    lost = [("red-1", "fur"), ("blue-1", "fur"), ("blue-1", "water"), ("red-2", "eggs"), ("blue-2", "eggs")]
    table.round("seal", *lost, ("blue-3", "beak"), ("blue-3", None))
    assert {id: count[:2] for id, count in table.counts(BLUE).items()} == {
        "fur": (1, 0),
        "water": (1, 0),
        "eggs": (0, 1),
    }
    assert table.command("undo").is_success
    assert table.known(BLUE) == {}
    assert table.command("end-round").is_success
    assert table.counts(BLUE)["fur"][:2] == (1, 0)


def test_one_chip_is_no_evidence_and_both_games_add_up(table):
    table.round("seal", ("red-1", "fur"), ("red-2", "eggs"))
    assert table.counts(RED) == {"fur": (1, 0, "too-few"), "eggs": (0, 1, "too-few")}
    assert table.known(RED)["animals"]["mistakes"] == []
    table.round("tiger", ("red-1", "fur"), ("red-2", "eggs"))
    table.quiz("owl:fur", "no")
    table.quiz("seal:eggs", "yes")
    assert table.counts(RED) == {"fur": (3, 0, "known"), "eggs": (0, 3, "tricky")}
    [mistake] = table.known(RED)["animals"]["mistakes"]
    assert (mistake["card"], mistake["trait"], mistake["wrong"]) == ("seal", "eggs", 2)


def test_a_card_that_is_corrected_makes_the_child_right_all_along(table):
    table.quiz("pig:tail", "no")
    table.quiz("pig:flies", "yes")
    assert table.counts(RED, "cards") == {"pig": (0, 2, "too-few")}
    pig = {"names": {"en": "Pig"}, "traits": ["flies"]}
    assert table.client.put("/api/cards/animals/cards/pig", json=pig, headers=table.parent).is_success
    assert table.counts(RED, "cards") == {"pig": (2, 0, "too-few")}


def test_the_quiz_asks_what_was_missed_until_it_is_known(table):
    def asked_next():
        table.start("quiz", ("red",))
        questions = table.stage.service.game.match.seating.settings["questions"].split()
        assert table.client.post("/api/game/abandon", headers=table.parent).is_success
        return questions

    service = table.stage.service
    assert "zebra:hooves" not in asked_next()
    table.quiz("zebra:hooves", "no")
    assert "zebra:hooves" in asked_next()
    table.quiz("zebra:hooves", "yes")
    assert missed(service.store, service.inventory, [RED]) == {("zebra", "hooves"): 1}
    table.quiz("zebra:hooves", "yes")
    assert missed(service.store, service.inventory, [RED]) == {}


def test_the_sheet_has_a_row_for_each_answer_and_names_stay_text(table):
    table.round("number-9", ("red-1", "square"), ("blue-1", "even"), topic="numbers")
    table.quiz("pig:flies", "no")
    assert table.client.put("/api/players/2", json={"name": "=1+1"}, headers=table.parent).is_success
    assert table.known(RED).keys() == {"numbers", "animals"}
    heading, *rows = table.sheet()
    assert heading == ["Player", "Game", "Topic", "Card", "Trait", "Answered", "Correct"]
    assert rows[0] == ["Red", "Quiz", "Animals", "Pig", "Can fly", "no", "yes"]
    assert [(row[0], row[2], *row[5:]) for row in rows[1:]] == [
        ("Red", "Numbers", "yes", "yes"),
        ("'=1+1", "Numbers", "yes", "no"),
    ]
    assert [row[-2:] for row in table.sheet(player=BLUE, language="de")[1:]] == [["ja", "nein"]]
    assert table.client.get("/api/history/answers/sheet.csv").status_code == 401
