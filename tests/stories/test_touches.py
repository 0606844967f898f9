"""Hands, through the real node and service."""

import pytest

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.service.restoring import restore_from
from pigasus.sim.hand import Hand
from pigasus.sim.receiver import Rc522Make, ThresholdSteps
from pigasus.sim.rigs import make_rig
from pigasus.sim.stage import Stage
from pigasus.store import Store
from tests.service.tables import shown

SLOW, FAST = Hand(speed_m_per_s=0.2), Hand(speed_m_per_s=1.2)


def open_round(rig="pi", store=None, range_mm=27, **options):
    stage = Stage(rig, store=store)
    stage.set_range(GAMES["pigs"], "fur", range_mm)
    stage.begin("pigs", Seating((Player("red", "Mia", 5), Player("blue", "Jonas", 9))), **options)
    stage.put("seal", "centre")
    stage.until(500)
    return stage


def scored(stage, at_ms):
    stage.until(at_ms)
    stage.press("end-round")
    stage.wait(1000)
    return stage.result()["rounds"][0]["claims"]


@pytest.mark.parametrize("set_up", [True, False])
@pytest.mark.parametrize("rig", ["pi", "pi-plain", "pico"])
def test_the_chip_that_touches_first_wins_although_the_other_was_heard_first(rig, set_up):
    stage = open_round(rig, set_up=set_up)
    stage.land("blue-1", "fur", 900, FAST)
    stage.land("red-1", "fur", 980, SLOW)
    claim = scored(stage, 1500)["fur"]
    assert (claim["player"], claim["dead_heat"]) == ("blue", False) or not set_up
    assert claim["margin_ms"][0] <= (80 if claim["player"] == "blue" else -80) <= claim["margin_ms"][1]


@pytest.mark.parametrize("rig", ["pi", "pico"])
def test_a_hovering_chip_claims_nothing_and_the_round_can_end_under_it(rig):
    stage = open_round(rig)
    stage.land("red-1", "fur", 1500, Hand(hover_ms=800, hover_mm=18))
    stage.land("red-2", "fins", 5000, Hand(hover_ms=4300, hover_mm=18))
    stage.land("blue-1", "fur", 1350)
    assert {trait: claim["player"] for trait, claim in scored(stage, 1900).items()} == {"fur": "blue"}


@pytest.mark.parametrize("rig", ["pi", "pi-plain", "pico"])
@pytest.mark.parametrize(("first", "second"), [("red-1", "blue-1"), ("blue-1", "red-1")])
def test_two_chips_whose_uids_begin_alike_cannot_be_told_apart_in_the_air_and_make_a_dead_heat(
    rig, first, second
):
    stage = open_round(rig, uids={"red-1": "04A1B238B4E652", "blue-1": "04A1B2E44DA7F2"})
    stage.land(first, "fur", 900, FAST)
    stage.land(second, "fur", 915, Hand(speed_m_per_s=0.7))
    assert scored(stage, 1600)["fur"]["dead_heat"]


@pytest.mark.parametrize("rig", ["pi", "pico"])
@pytest.mark.parametrize("hand", [SLOW, FAST])
def test_a_chip_counts_on_a_reader_that_loses_four_replies_in_ten(rig, hand):
    stage = open_round(rig)
    stage.fault("weak", "fur", 0.4)
    stage.land("red-1", "fur", 900, hand)
    assert scored(stage, 1900)["fur"]["player"] == "red"


@pytest.mark.parametrize("rig", ["pi", "pico"])
@pytest.mark.parametrize("hover_mm", [21, 23, 25])
def test_a_chip_that_hovers_at_the_edge_of_the_field_is_not_taken_for_one_that_bounced(rig, hover_mm):
    stage = open_round(rig, range_mm=22)
    stage.land("red-1", "fur", 1340, Hand(speed_m_per_s=1.2, hover_ms=500, hover_mm=hover_mm))
    stage.land("blue-1", "fur", 1200)
    claim = scored(stage, 2200)["fur"]
    assert (claim["player"], claim["dead_heat"]) == ("blue", False)


@pytest.mark.parametrize("rig", ["pi", "pico"])
@pytest.mark.parametrize("speed", [0.2, 1.5])
def test_a_holder_keeps_her_card_although_the_chip_that_silences_hers_was_hardly_heard(rig, speed):
    stage = open_round(rig, range_mm=18)
    stage.fault("mask", "fur")
    stage.land("red-1", "fur", 800)
    stage.land("blue-1", "fur", 2000, Hand(speed_m_per_s=speed, on_top=True))
    assert scored(stage, 5000)["fur"]["player"] == "red"


@pytest.mark.parametrize("rig", ["pi", "pi-plain", "pico"])
@pytest.mark.parametrize("at_ms", [2000, 2026])
def test_a_chip_that_is_taken_back_just_before_the_end_does_not_count_and_one_just_after_does(rig, at_ms):
    stage = open_round(rig, tagged_traits=True)
    stage.land("red-1", "fur", 800)
    stage.land("blue-1", "fins", 900)
    stage.lift("red-1", at_ms - 80)
    stage.lift("blue-1", at_ms + 1)
    assert scored(stage, at_ms).keys() == {"fins"}


def test_a_nudge_does_not_cost_a_chip_its_time():
    stage = open_round()
    stage.land("blue-1", "fur", 700)
    stage.nudge("blue-1", off_mm=14, up_mm=3, at_ms=1000)
    stage.land("red-1", "fur", 900)
    assert scored(stage, 1600)["fur"]["player"] == "blue"


def test_a_table_whose_receivers_ignore_their_steps_says_so_and_calls_close_races_dead_heats():
    stage = open_round(make_rig("pi", make=Rc522Make(steps=ThresholdSteps.NONE)))
    stage.land("red-1", "fur", 900, Hand(speed_m_per_s=0.4))
    stage.land("blue-1", "fur", 890, FAST)
    assert scored(stage, 1400)["fur"]["dead_heat"]
    health = shown(stage)["health"]
    assert stage.service.ring.position(stage.reader("fur")) in health["timing"]["positions"]
    assert "cannot see a chip come down" in health["timing"]["message"]["en"]
    assert health["readers"] == []


def test_the_walk_proves_each_reader_and_a_restart_and_a_backup_keep_that(tmp_path):
    with Store.open(tmp_path / "data") as store:
        stage = Stage("pi", store=store)
        stage.wait(700)
        stage.service.set_up.start_walk()
        for reader in (0, 1, 2):
            stage.bring("red-1", reader, Hand(speed_m_per_s=0.3))
            stage.wait(900)
        stage.service.set_up.stop()
        stage.wait(3000)
        learned = stage.service.touch_timer.calibration
        assert [learned.proofs.proved(reader) for reader in range(4)] == [True, True, True, False]
        stage.restart_service()
        assert stage.service.touch_timer.calibration.proofs.scores == learned.proofs.scores
        with (tmp_path / "backup.pigasus").open("wb") as file:
            store.backups.write(file)
    other = Stage("ideal")
    restore_from(tmp_path / "backup.pigasus", other.store, other.store.backups.put_back)
    other.service.reload()
    assert other.service.touch_timer.calibration.ranges.readers.keys() == {0, 1, 2}


def test_what_is_learned_in_a_round_is_not_written_before_a_minute_has_passed():
    stage = open_round()
    kept = stage.store.settings.get("landings")
    stage.land("red-1", "fur", 700)
    scored(stage, 1200)
    assert stage.service.touch_timer.calibration.dump() != kept == stage.store.settings.get("landings")
