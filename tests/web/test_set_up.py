"""The set-up as a page drives it: its lease on the readers, and what is kept when that ends."""

import pytest

from pigasus.games.registry import GAMES
from tests.service.tables import TWO, holders, touch
from tests.web.paced import PacedTable

SPARE = "04010203040506"


class Parent(PacedTable):
    @property
    def state(self):
        return self.client.get("/api/state").json()

    def post(self, path, **body):
        reply = self.client.post(f"/api/setup/{path}", json=body, headers=self.parent)
        assert reply.status_code == 204, reply.text

    def renew(self, page="phone"):
        self.client.put(f"/api/setup/pages/{page}")

    def touch(self, piece, reader=0):
        self.renew()
        touch(self.stage, piece, reader)

    def walk(self, *readers, chip="red-1"):
        for reader in readers:
            self.touch(chip, reader)
        return self.state["walk"]


@pytest.fixture
def table():
    return Parent()


@pytest.fixture
def walking(table):
    table.post("walk", page="phone")
    return table


@pytest.fixture
def playing(table):
    table.stage.begin("pigs", TWO)
    return table


def test_a_walk_goes_on_after_a_restart_a_changed_animal_and_a_closed_page(walking):
    wiring = [*range(17, -1, -1)]
    walking.walk(*wiring[:3])
    walking.stage.restart_service()
    walking.walk(*wiring[3:6])
    walking.stage.service.reload()
    walking.walk(*wiring[6:9])
    walking.client.delete("/api/setup/pages/phone")
    assert (len(walking.walk(wiring[12])["places"]), walking.state["setup"]) == (9, None)
    walking.post("walk", page="phone")
    assert walking.walk(*wiring[9:], chip="blue-1")["learned"]
    assert (walking.stage.service.ring.readers, walking.state["setup"]) == (wiring, None)


def test_another_chip_is_named_and_can_take_over(walking):
    walking.walk(0, 1)
    found = walking.walk(2, chip="blue-1")
    assert (len(found["places"]), found["other_chip"]) == (2, True)
    walking.post("walk/other-chip")
    found = walking.walk(3, chip="blue-1")
    assert (found["places"], found["other_chip"]) == (["good"] * 4, False)


def test_after_one_back_any_chip_will_do_and_a_repeated_place_is_shown(walking):
    walking.walk(0, chip="seal")
    walking.post("walk/undo")
    assert walking.walk(0, 1, 2, 1)["again"] == 1
    assert walking.walk(3)["again"] is None


@pytest.mark.parametrize(("answering", "learned"), [(0, False), (9, False), (10, True)])
def test_a_walk_teaches_the_wiring_only_if_most_places_answer(walking, answering, learned):
    walking.walk(*range(answering))
    for _ in range(18 - answering):
        walking.post("walk/skip")
    state = walking.state
    assert (state["walk"]["done"], state["walk"]["learned"], state["walked"]) == (True, learned, learned)


def test_a_tagging_goes_on_with_its_skips_and_its_undo(table):
    table.post("tag", page="phone", kind="pigs")
    table.post("tag/skip")
    table.touch("red-2")
    table.stage.restart_service()
    table.stage.service.reload()
    table.wait(9000)
    table.post("tag", page="tablet", kind="pigs")
    assert table.state["tagging"]["piece"] == "red-3"
    table.post("tag/undo")
    assert (table.state["tagging"]["piece"], table.stage.store.tags.all()) == ("red-2", {})


def test_the_sticker_of_a_card_that_is_out_of_the_deck_is_asked_for_and_given_back(table):
    table.stage.enrol("pigs")
    before, sticker = table.stage.store.tags.all(), table.stage.uid("cow")
    table.client.put("/api/cards/animals/deck", json={"ids": ["cow"], "in_deck": False}, headers=table.parent)
    table.post("tag", page="phone", kind="pigs", piece="seal")
    table.touch(f"uid:{sticker}")
    assert (table.state["tagging"]["known_as"]["names"]["de"], table.stage.store.tags.all()) == (
        "Kuh",
        before,
    )
    table.post("tag/change")
    assert table.stage.store.tags.all()[sticker] == "seal"
    table.post("tag/undo")
    assert table.stage.store.tags.all() == before


def test_a_piece_that_gives_its_sticker_away_is_named_until_it_has_another(playing):
    playing.post("tag", page="phone", kind="pigs", piece="red-1")
    playing.touch("yellow-2")
    playing.post("tag/change")
    assert (playing.state["tagging"]["taken_from"]["id"], playing.state["setup"]) == ("yellow-2", None)
    playing.post("tag", page="phone", kind="pigs", piece="yellow-2")
    playing.touch(f"uid:{SPARE}")
    assert playing.state["tagging"]["taken_from"] is None


def test_the_centre_comes_back_when_the_page_stops_asking(playing):
    playing.post("tag", page="phone", kind="pigs", piece="red-1")
    playing.touch("seal")
    assert (playing.state["setup"], playing.game["paused"], playing.game["in_round"]) == ("tag", True, False)
    for _ in range(9):
        playing.renew("another")
        playing.wait(1000)
    assert (playing.state["setup"], playing.game["paused"]) == (None, False)
    touch(playing.stage, "seal")
    assert playing.game["in_round"]


def test_children_who_keep_trying_do_not_prolong_a_forgotten_page(playing):
    playing.post("tag", page="phone", kind="pigs", piece="red-1")
    for _ in range(103):
        assert playing.state["setup"] == "tag" or playing.stage.now_ms > 599_000
        playing.touch("seal")
        playing.wait(5000)
    assert (playing.state["setup"], playing.game["paused"]) == (None, False)


def test_an_unknown_sticker_is_shown_where_it_lies_and_enrolled_there(playing):
    stage, url = playing.stage, f"/api/setup/unknown-tags/{SPARE}"
    stage.put("seal", "centre")
    stage.put("uid:08123456", "tail")
    playing.wait(400)
    assert playing.client.put(url, json={"piece": "red-2"}, headers=playing.parent).status_code == 409
    stage.put(f"uid:{SPARE}", "fur")
    playing.wait(400)
    assert playing.state["unknown_tags"] == [{"uid": SPARE, "position": stage.reader("fur")}]
    for _ in range(2):
        assert playing.client.put(url, json={"piece": "red-2"}, headers=playing.parent).status_code == 204
    assert playing.state["unknown_tags"] == []
    stage.lift("red-2")
    playing.wait(500)
    stage.put("red-2", "fur")
    playing.wait(400)
    assert holders(stage) == {"fur": "red"}


def test_a_game_that_comes_with_a_backup_ends_the_walk(walking):
    walking.walk(1, 0)
    walking.stage.service.game.begin(GAMES["pigs"], TWO, 0)
    walking.stage.service.reload()
    assert (len(walking.walk(2)["places"]), walking.state["setup"]) == (2, None)
