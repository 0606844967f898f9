"""The service on tables with other numbers of readers than the games have pads."""

import random

import pytest

from pigasus.games.registry import GAMES
from pigasus.service import lobby
from pigasus.service.catalogue import catalogue
from pigasus.service.drafting import drafting
from pigasus.service.next_game import play
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.table.referee import Span
from pigasus.words import Refused
from tests.service.tables import TWO, holders, pigs, shown, told, touch

PIGS = GAMES["pigs"]


def walk(stage, readers):
    stage.service.set_up.start_walk()
    for reader in readers:
        touch(stage, "red-1", reader)


@pytest.mark.parametrize("count", [2, 6, 24])
def test_the_ring_is_walked_and_played_on_whatever_its_size(count):
    stage, wiring = Stage(IdealRig(count)), random.Random(count).sample(range(count), count)
    walk(stage, wiring)
    state = shown(stage)
    assert (state["readers"], state["walked"], state["walk"]["places"]) == (count, True, ["good"] * count)
    stage.begin("pigs", TWO)
    stage.move("seal", wiring[0])
    stage.wait(300)
    stage.move("red-1", wiring[1])
    stage.wait(300)
    assert holders(stage) == {"mammal": "red"}


@pytest.mark.parametrize(("rig", "count"), [("bench", 2), ("six", 6)])
def test_a_small_rig_is_told_how_to_scan_and_scores_a_round(rig, count):
    stage = pigs(rig)
    stage.put("seal", "centre")
    stage.put("red-1", "mammal", at_ms=400)
    stage.wait(900)
    stage.press("end-round")
    stage.wait(800)
    assert stage.result()["scores"] == {"red": 1, "blue": 0}
    assert (shown(stage)["readers"], shown(stage)["health"]["readers"]) == (count, [])


def test_a_reader_beyond_the_games_last_pad_means_nothing():
    stage = pigs(IdealRig(24))
    stage.put("seal", "centre")
    stage.wait(300)
    stage.move("red-1", 20)
    stage.wait(300)
    assert shown(stage)["game"]["view"]["cards"] == {}
    stage.service.game.put_away()
    touch(stage, "red-2", 21)
    assert told(stage, "explore") == []


def test_a_game_that_needs_more_readers_says_so_and_plays_on_screen():
    stage = Stage(IdealRig(6))
    stage.enrol("chordata")
    assert {each.id: (each.readers, each.fits) for each in catalogue(stage.service)} == {
        "pigs": (6, True),
        "chordata": (18, False),
        "quiz": (2, True),
    }
    seats = [lobby.SeatRequest("a", name="Ada"), lobby.SeatRequest("b", name="Ben")]
    with pytest.raises(Refused, match="needs 18 readers, and the table has 6"):
        lobby.start(stage.service, lobby.NewGameRequest(GAMES["chordata"], seats), 1)
    lobby.start(stage.service, lobby.NewGameRequest(GAMES["chordata"], seats, on_screen=True), 1)
    screen = stage.service.screen
    position = stage.service.ring.position_of(GAMES["chordata"], "a-discard")
    screen.put(screen.tray("a")[0], position, Span.exactly(stage.service.now_us()))
    stage.wait(300)
    assert [each["move"] for each in told(stage, "played")] == ["discard"]


def test_a_table_that_grows_keeps_its_tags_and_its_game_and_is_to_be_walked_again():
    store = Store.open(None)
    small = Stage(IdealRig(6), store=store)
    walk(small, [0, 1, 2, 3, 5, 4])
    small.begin("pigs", TWO)
    tags = store.tags.all()
    large = Stage(IdealRig(18), store=store)
    assert (shown(large)["walked"], shown(large)["game"]["kind"]) == (False, "pigs")
    assert (large.service.ring.readers, store.tags.all()) == (list(range(18)), tags)
    assert Stage(IdealRig(6), store=store).service.ring.readers == [0, 1, 2, 3, 5, 4]


def test_a_table_that_shrinks_in_mid_round_starts_and_plays_on():
    store = Store.open(None)
    large = pigs(store=store)
    large.put("seal", "centre")
    large.put("red-1", "fur", at_ms=300)
    large.wait(600)
    small = Stage(IdealRig(2), store=store)
    small.press("end-round")
    small.wait(2000)
    assert small.result()["scores"] == {"red": 1, "blue": 0}


def test_pigs_on_six_starts_from_the_lobby_once_its_places_are_walked():
    stage = Stage(IdealRig(6))
    stage.enrol("pigs")
    stage.wait(100)
    with drafting(stage.service) as now:
        now.sit(PIGS, "red", now.join("1F98A", 9))
        now.sit(PIGS, "blue", now.join("1F43C", 5))
    assert [finding["kind"] for finding in shown(stage)["lobby"]["findings"]] == ["not-walked"]
    walk(stage, range(6))
    play(stage.service, "en", seed=1)
    touch(stage, "seal")
    stage.move("red-1", 1)
    stage.wait(300)
    assert holders(stage) == {"mammal": "red"}
