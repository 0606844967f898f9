import json

import pytest

from pigasus.games.registry import GAMES
from pigasus.service.idle import IDLE_US
from pigasus.sim.stage import Stage
from pigasus.table.referee import Span
from pigasus.table.source import Pace
from pigasus.words import Refused
from tests.service.tables import holders, pigs, shown, told, touch


def open_round(stage, *moves):
    stage.put("seal", "centre")
    stage.wait(500)
    for piece, pad in moves:
        stage.put(piece, pad)
        stage.wait(500)


@pytest.mark.parametrize("rig", ["ideal", "pi"])
def test_a_round_goes_on_after_a_restart_and_a_latecomer_does_not_take_a_held_card(rig):
    stage = pigs(rig)
    open_round(stage, ("red-1", "fur"), ("red-2", "eggs"))
    stage.restart_service()
    stage.put("blue-1", "fur")
    stage.lift("red-2")
    stage.wait(1000)
    stage.press("end-round")
    stage.wait(800)
    assert stage.result()["scores"] == {"red": 1, "blue": 0}
    assert list(stage.result()["rounds"][0]["claims"]) == ["fur"]


def test_strangers_unplayed_colours_and_the_other_games_cards_are_never_stored():
    stage = pigs()
    stage.enrol("chordata")
    open_round(stage, ("uid:08AABBCC", "fur"), ("green-1", "tail"), ("fishes-7", "fins"), ("red-1", "teeth"))
    entries = stage.store.journal.entries(stage.service.game.match.number)
    stored = json.dumps([[entry.event for entry in entries], stage.store.settings.get("resting")])
    assert "red-1" in stored
    assert not any(word in stored for word in ("08AABBCC", "green-1", "fishes-7"))


@pytest.mark.parametrize("restart", [False, True])
def test_a_repeated_request_acts_once(restart):
    stage = pigs()
    for animal in ("seal", "badger"):
        stage.put(animal, "centre")
        stage.wait(500)
        stage.press("end-round")
        stage.lift(animal)
        stage.wait(500)
    for _ in range(2):
        answer = stage.service.game.command("undo", {}, once="tap")
        stage.wait(10)
        assert answer.exception(0) is None
        if restart:
            stage.restart_service()
    assert [scored["animal"] for scored in stage.result()["rounds"]] == ["seal"]


def test_a_refused_command_says_why_and_the_table_goes_on():
    stage = pigs()
    answer = stage.press("undo")
    open_round(stage, ("red-1", "fur"))
    assert isinstance(answer.exception(0), Refused)
    assert holders(stage) == {"fur": "red"}


def test_a_parent_plays_a_dead_readers_card_for_one_round_only():
    stage = pigs()
    open_round(stage)
    service = stage.service
    service.game.touch_input.move(
        "red-1", service.ring.position_of(GAMES["pigs"], "fur"), Span.exactly(service.now_us())
    )
    stage.wait(300)
    assert holders(stage) == {"fur": "red"}
    stage.put("red-1", "fur")
    stage.wait(300)
    stage.press("end-round")
    stage.lift("red-1")
    stage.wait(400)
    stage.wait(400)
    assert shown(stage)["game"]["view"]["cards"] == {}


def test_tagged_trait_cards_are_followed_between_rounds_only():
    stage = pigs(tagged_traits=True)
    fur, tail = stage.reader("fur"), stage.reader("tail")
    open_round(stage)
    stage.move("trait-fur", tail)
    stage.move("trait-tail", fur)
    stage.wait(1000)
    assert stage.reader("fur") == fur
    stage.press("end-round")
    stage.wait(100)
    assert (stage.reader("fur"), stage.reader("tail")) == (tail, fur)


def test_untagged_traits_are_arranged_on_the_tablet_and_stay_so():
    stage = pigs()
    stage.put("red-1", "fur")
    stage.wait(300)
    was_fur = stage.reader("fur")
    stage.service.set_up.lay_pad(GAMES["pigs"], "eggs", was_fur)
    assert list(shown(stage)["game"]["view"]["cards"]) == ["eggs"]
    stage.restart_service()
    assert stage.reader("eggs") == was_fur
    with pytest.raises(Refused, match="within the ring"):
        stage.service.set_up.lay_pad(GAMES["pigs"], "eggs", 0)
    open_round(stage)
    with pytest.raises(Refused, match="A round is on"):
        stage.service.set_up.lay_pad(GAMES["pigs"], "eggs", 3)


def test_between_games_pieces_tell_about_themselves():
    stage = Stage("ideal")
    stage.enrol("pigs")
    touch(stage, "badger")
    touch(stage, "red-1", 5)
    fifth = GAMES["pigs"].pads[5].id
    assert [(h["piece"], h["pad"]) for h in told(stage, "explore")] == [("badger", None), ("red-1", fifth)]


def test_free_cards_race_and_an_idle_table_dozes_until_it_is_touched():
    stage = pigs()
    orders = []
    stage.rig.source.configure = orders.append
    open_round(stage)
    assert orders[-1].in_round
    assert orders[-1].paces[stage.reader("fur")] is Pace.RACING
    stage.press("end-round")
    stage.wait(100)
    stage.wait(IDLE_US / 1000 + 1)
    assert set(orders[-1].paces) == {Pace.DOZING}
    touch(stage, "red-1")
    assert Pace.DOZING not in orders[-1].paces


def test_a_sick_reader_is_named_by_its_card_with_the_remedy():
    stage = pigs("pi")
    stage.fault("dead", "fur")
    stage.wait(2000)
    (sick,) = shown(stage)["health"]["readers"]
    assert sick["position"] == stage.reader("fur")
    assert "“Has fur” stopped answering. Check its cable" in sick["message"]["en"]


def test_after_an_upgrade_the_picos_are_called_out_of_date_and_play_on(monkeypatch):
    stage = pigs("pico")
    assert shown(stage)["health"]["firmware"] is None
    monkeypatch.setattr("pigasus.rig.model.firmware_id", lambda: "0123456789abcdef")
    stage.restart_service()
    stage.wait(500)
    state = shown(stage)
    assert (state["readers_live"], state["health"]["readers"]) == (True, [])
    assert state["health"]["firmware"]["nodes"] == ["pico-1", "pico-2", "pico-3"]
    assert state["health"]["firmware"]["message"]["en"].endswith("sudo pigasus flash")
