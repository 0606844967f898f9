"""A family with no tablet: chips on the centre join, the button starts, and the table says the rest."""

import pytest

from pigasus.cards.editing import Editor
from pigasus.games.registry import GAMES
from pigasus.pieces.animals import ANIMALS
from pigasus.service import house_rules
from pigasus.service.drafting import drafting
from pigasus.service.table_lobby import TableLobby
from pigasus.show.cues import SICK
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from pigasus.table.sightings import ButtonChanged
from tests.service.tables import shown, touch


class Family:
    def __init__(self, rig="ideal", games=("pigs", "chordata"), walked=True):
        self.stage = Stage(rig)
        self.service = self.stage.service
        for game in games:
            self.stage.enrol(game)
        if walked:
            self.service.ring.learn(self.service.ring.readers)
        self.cues, self.lights = [], {}
        self.service.show.listeners.append(self.cues.append)
        self.service.show.lights.append(self)
        TableLobby(self.service)
        self.wait(1000)

    def shine(self, by_position):
        self.lights = by_position

    def wait(self, ms):
        for _ in range(ms // 100):
            self.stage.wait(100)

    def show(self, *pieces):
        for piece in pieces:
            touch(self.stage, piece)

    def press(self, ms=100):
        for down in (True, False):
            self.service.button.see(ButtonChanged(down, self.service.now_us()))
            self.wait(ms if down else 100)

    def hears(self):
        """All that it has not heard yet."""
        self.wait(1000)
        while self.service.show.has_more_to_say:
            self.wait(100)
        said, self.cues[:] = [cue.say.en for cue in self.cues if cue.say], []
        return said

    def seats(self):
        return {each["seat"]: each["names"]["en"] for each in shown(self.stage)["lobby"]["seats"]}

    def play_a_round(self):
        self.stage.put("seal", "centre")
        self.wait(500)
        self.stage.put("red-1", "fur")
        self.wait(500)
        self.press()
        self.wait(1000)
        self.stage.lift("seal")
        self.stage.lift("red-1")


@pytest.fixture
def family():
    family = Family()
    with family.service.change():
        house_rules.store_settings(
            family.service, family.service.inventory.games_with("red-1")[0], {"rounds": 1}
        )
    return family


def test_a_whole_game_and_the_start_of_the_next_need_no_tablet(family):
    assert family.hears() == ["To join, put a chip of your colour on the centre."]
    family.press()
    assert family.hears() == ["To join, put a chip of your colour on the centre."]
    family.show("red-1")
    assert family.hears()[:1] == ["Hello, Fox!"]
    family.show("blue-3")
    assert family.hears() == ["Hello, Panda!", "Press the button to start!"]
    family.press()
    assert family.hears() == ["Fox, turn an animal!"]
    family.press()
    assert family.hears() == ["Fox, turn an animal!"]
    family.play_a_round()
    assert family.hears()[-2:] == ["Fox wins!", "Press the button to play again!"]
    family.press()
    game = shown(family.stage)["game"]
    assert (game["id"], game["finished"], game["scores"]) == (2, False, {"red": 0, "blue": 0})


def test_one_chip_and_the_button_start_a_game_for_one_child_alone(family):
    family.show("red-1")
    assert family.hears()[-1].endswith("Or press the button to play alone.")
    family.press()
    family.play_a_round()
    assert family.hears()[-2:] == ["Fox, you found 1 of 4!", "Press the button to play again!"]


def test_a_child_who_was_slower_than_the_button_still_joins_until_a_chip_counts(family):
    family.show("red-1")
    family.press()
    family.show("blue-1")
    assert family.hears()[-2:] == ["Hello, Panda!", "Fox, turn an animal!"]
    family.stage.put("seal", "centre")
    family.stage.put("red-1", "fur", family.stage.now_ms + 500)
    family.wait(1000)
    family.stage.lift("seal")
    family.show("green-1")
    assert shown(family.stage)["game"]["scores"] == {"red": 0, "blue": 0}
    assert [game.status for game in family.service.store.journal.history()] == ["playing"]


def test_a_latecomer_whose_chips_lack_tags_is_told_so_and_the_game_goes_on(family):
    family.service.inventory.retag({"blue-4": None})
    family.show("red-1")
    family.press()
    family.show("blue-1")
    assert any("Tag the others first" in said for said in family.hears())
    family.play_a_round()
    assert (shown(family.stage)["game"]["scores"], family.seats()) == ({"red": 1}, {"red": "Fox"})


@pytest.mark.parametrize("chosen", [None, "pigs"])
def test_on_two_readers_one_chip_and_the_button_start_the_quiz(chosen):
    family = Family(IdealRig(2), games=("quiz",))
    if chosen:
        with drafting(family.service) as now:
            now.choose(GAMES[chosen])
    touch(family.stage, "green-1", reader=1)
    assert not any("mammal" in said for said in family.hears())
    family.show("green-1")
    family.press()
    family.wait(10_000)
    assert family.hears()[-1].endswith("?")
    family.show("green-1")
    game = shown(family.stage)["game"]
    assert (game["kind"], game["on_screen"], list(game["scores"])) == ("quiz", False, ["green"])
    assert family.service.game.match.standing.rounds == 1


def test_a_second_press_at_the_end_starts_nothing_and_an_early_one_does_not_swallow_the_winner(family):
    family.show("red-1", "blue-1")
    family.press()
    family.play_a_round()
    family.press()
    assert shown(family.stage)["game"]["finished"]
    family.wait(4000)
    family.press()
    assert shown(family.stage)["game"]["id"] == 2
    assert family.hears()[-2:] == ["Fox wins!", "Fox, turn an animal!"]


def test_an_eager_child_stays_in_and_one_who_means_it_can_leave_and_come_back(family):
    family.show("red-1", "red-1", "red-2", "red-1", "blue-1", "green-1")
    assert family.seats() == {"red": "Fox", "green": "Lion", "blue": "Panda"}
    family.press()
    family.play_a_round()
    family.hears()
    family.wait(30_000)
    family.show("green-1", "green-1")
    assert "green" in family.seats()
    family.wait(2000)
    family.show("green-1")
    assert list(family.seats()) == ["red", "blue"]
    family.show("green-2")
    assert (family.seats()["green"], len(family.service.store.players.all())) == ("Lion", 3)


def test_a_parent_who_tries_the_centre_for_the_doctor_takes_no_seat(family):
    family.service.checkup.look("page")
    family.show("red-1")
    assert family.seats() == {}


def test_a_hold_for_a_device_or_the_pin_starts_no_game(family):
    family.show("red-1", "blue-1")
    family.press(3500)
    assert shown(family.stage)["game"] is None


def test_a_card_of_the_other_game_on_the_centre_chooses_that_game(family):
    family.stage.move("mammals-7", 0)
    assert "Elephant." in family.hears()
    family.press()
    assert "Chordata: take the card away, and press again." in family.hears()
    family.stage.move("mammals-7", None)
    family.wait(600)
    family.press()
    game = shown(family.stage)["game"]
    assert (game["kind"], game["on_screen"], len(game["players"])) == ("chordata", False, 2)


def test_a_tagged_animal_on_the_centre_leads_back_from_a_topic_that_the_table_deals(family):
    with drafting(family.service) as now:
        now.set_rules(now.game, {"topic": "numbers"})
    family.stage.move("seal", 0)
    family.wait(600)
    family.press()
    assert shown(family.stage)["lobby"]["house_rules"]["topic"] == "animals"


def test_a_card_on_the_centre_that_has_left_the_deck_does_not_stop_the_button(family):
    family.show("red-1", "blue-1")
    family.stage.move("seal", 0)
    family.wait(600)
    Editor(family.service.store, ANIMALS).set_in_deck(["seal"], False)
    family.service.reload()
    family.press()
    assert family.service.game.is_on


@pytest.mark.parametrize(
    ("table", "words"), [({"games": ()}, "not set up"), ({"walked": False}, "Walk the ring")]
)
def test_a_table_that_is_not_set_up_says_so_and_starts_nothing(table, words):
    family = Family(**table)
    family.show("red-1", "blue-1")
    family.press()
    assert any(words in said for said in family.hears())
    assert (shown(family.stage)["game"], family.service.store.players.all()) == (None, [])


def test_the_lights_go_out_when_nobody_uses_the_table_and_come_back_with_a_chip(family):
    family.show("red-1")
    lit = family.lights
    assert len(lit) > 1
    family.stage.wait(601_000)
    assert family.lights == {}
    family.show("red-1")
    assert family.lights == lit


def test_the_walk_lights_its_next_place():
    family = Family(walked=False)
    family.service.set_up.start_walk()
    for reader in (0, 5):
        touch(family.stage, "red-1", reader)
    assert {position: light.rhythm for position, light in family.lights.items()} == {
        0: "steady",
        1: "steady",
        2: "blink",
    }


def test_a_sick_reader_shines_and_is_announced_once():
    family = Family("pico", games=("pigs",))
    family.stage.fault("dead", 7)
    family.wait(3000)
    assert family.lights[7] == SICK
    assert sum("fetch a parent" in said for said in family.hears()) == 1
