"""Nodes that stall, vanish or lose power, and links that garble, change no ruling."""

import time

import pytest

from pigasus.sim.replay import play
from pigasus.sim.script import parse
from pigasus.table.source import ReaderTrouble
from tests.stories.playing import Pigs, assert_fair, assert_won, every_rig


@every_rig
def test_a_pause_widens_a_race_and_lifts_nothing(rig):
    table = Pigs(rig)
    table.claim("green-2", "tail")
    table.race("fur", "red-1", "green-1", 20, in_ms=100)
    table.fault("pause", table.node_of("fur"), 700)
    table.wait(650)
    assert table.card("tail")["chips"][0]["status"] == "holds"
    race = table.verdict("fur")
    assert race["dead_heat"]
    assert_fair(race, "red", 20)
    table.nothing_changes(400)
    assert (table.holders["tail"], table.told("freed")) == ("green", [])


@every_rig
def test_a_pause_at_any_point_of_a_race_never_gives_it_to_the_wrong_chip(rig):
    table = Pigs(rig)
    traits = ("fur", "eggs", "water", "fins")
    for n, trait in enumerate(traits):
        table.race(trait, f"red-{n + 1}", f"green-{n + 1}", 3)
        table.wait(9 + n * 1.3)
        table.fault("pause", table.node_of(trait), 20)
        table.wait(70)
    for trait in traits:
        assert_fair(table.verdict(trait), "red", 3)


@every_rig
def test_a_noisy_link_delivers_each_sighting_once_with_its_nodes_time(rig):
    table = Pigs(rig)
    table.fault("link-noise", table.node_of("fur"), 0.3)
    table.race("fur", "red-1", "green-1", 8)
    table.race("tail", "green-2", "red-2", 8, in_ms=60)
    for trait, winner in (("fur", "red"), ("tail", "green")):
        race = table.verdict(trait, 1000)
        assert_won(race, winner, 8)
        assert race["margin_ms"][1] < 30
    table.nothing_changes(500)
    assert [touch["piece"] for touch in table.told("touched")] == ["red-1", "green-1", "green-2", "red-2"]


@every_rig
def test_a_lost_line_is_sent_again_within_200_ms(rig):
    table = Pigs(rig)
    node = table.node_of("fur")
    table.fault("link-noise", node, 1)
    table.put("red-1", "fur")
    table.wait(40)
    assert not table.told("touched")
    table.mend("link-noise", node)
    table.wait_for(lambda: table.told("touched"), 170)


@pytest.mark.parametrize(("rig", "stall_ms"), [("pi", 1800), ("pi-plain", 700), ("pico", 1800)])
def test_scanning_goes_on_while_the_host_does_not_read(rig, stall_ms):
    table = Pigs(rig)
    table.fault("stall", table.node_of("fur"), stall_ms)
    table.race("fur", "red-1", "green-1", 8, in_ms=300)
    table.wait(stall_ms - 50)
    assert table.holders == {}
    assert_won(table.verdict("fur"), "red", 8)
    table.nothing_changes(500)


@every_rig
def test_an_overflow_in_a_long_stall_is_reported_and_the_full_state_sent_again(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    table.fault("stall", table.node_of("fur"), 3500)
    for n in range(220):
        stranger, pad = f"uid:{0x11000000 + n:08X}", ("teeth", "plants", "nocturnal", "tail")[n % 4]
        table.put(stranger, pad)
        table.lift(stranger, at_ms=table.now_ms + 30)
        table.wait(14)
    table.put("green-1", "tail")
    table.wait_for(lambda: ReaderTrouble.NODE_OVERFLOW in table.troubles.values(), 1500)
    # A Pico falls behind such a stream, and must first miss the strangers that it still takes to lie there.
    table.wait_for(lambda: table.holders == {"fur": "red", "tail": "green"}, 2000 if rig == "pico" else 1000)
    assert table.told("freed") == []


@pytest.mark.parametrize("rig", ["pi", "pico"])
def test_an_unplugged_node_is_found_again_and_chips_that_came_meanwhile_count(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    node = table.node_of("fur")
    table.fault("unplug", node)
    table.race("tail", "red-2", "green-1", 200)
    table.put("red-3", "teeth")
    table.wait_for(lambda: table.troubles.get(table.reader("fur")) is ReaderTrouble.NODE_MISSING, 2000)
    table.nothing_changes(500)
    table.mend("unplug", node)
    table.wait_for(lambda: not table.troubles, 2000)
    assert table.verdict("tail")["dead_heat"]
    assert table.score() == {"fur": "red", "teeth": "red", "tail": "green"}


@pytest.mark.parametrize("earlier", [("unplug", 1), ("pause", 1, 5000)], ids=["unplugged", "paused"])
def test_a_power_cut_may_come_on_top_of_another_fault(earlier):
    table = Pigs("pi")
    table.claim("red-1", "fur")
    table.fault(*earlier)
    table.wait(100)
    table.fault("power-cut")
    table.wait(100)
    table.mend("unplug", 1)
    table.claim("green-1", "eggs", within_ms=2000)
    assert table.score() == {"fur": "red", "eggs": "green"}


def test_the_other_picos_play_on_while_one_is_unplugged():
    table = Pigs("pico")
    table.fault("unplug", table.node_of("fur"))
    table.race("eggs", "red-1", "green-1", 8)
    assert_won(table.verdict("eggs", 2000), "red", 8)


@every_rig
def test_the_service_restarts_and_finds_the_tags_that_lie_halted(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    table.claim("red-2", "eggs")
    table.lift("red-2")
    table.put("green-1", "tail")
    table.wait(20)
    table.restart_service()
    table.wait(1200)
    assert table.score() == {"fur": "red", "tail": "green"}


@every_rig
def test_a_race_across_the_wrap_of_the_tick_counter_is_ruled_like_any_other(rig):
    wrap_us = 1_400_000
    table = Pigs(rig, wrap_us=wrap_us)
    table.race("fur", "red-1", "green-1", 8, in_ms=(wrap_us - table.rig.now_us) / 1000 - 4)
    ticks = [machine.board.ticks_us() for machine in table.rig.machines]
    assert_won(table.verdict("fur", 1000), "red", 8)
    assert all(m.board.ticks_us() < before for m, before in zip(table.rig.machines, ticks, strict=True))
    table.nothing_changes(400)


def test_a_wall_clock_that_jumps_by_years_changes_no_ruling(monkeypatch):
    def played(years):
        table, now_s = Pigs("pi"), time.time()
        table.race("fur", "red-1", "green-1", 8)
        table.wait(17)
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: now_s + years * 365 * 86400)
            table.wait(300)
            table.score()
        return table.outcomes

    assert played(7) == played(-30) == played(0)


POWER_CUTS = """
game pigs
player red Rita 9
player green Gus 6
set quiet-ms 1500
set countdown-ms 1000
0     put seal centre
300   put red-1 fur
308   put green-1 fur
700   fault power-cut
3000  put green-2 water      # the countdown would long have run out
3300  press end-round
3900  fault power-cut
"""


@every_rig
def test_after_a_power_cut_the_same_round_goes_on_and_is_paid_once(rig):
    result = play(parse(POWER_CUTS), rig, 1).result()
    (scored,) = result["rounds"]
    assert {trait: claim["player"] for trait, claim in scored["claims"].items()} == {
        "fur": "red",
        "water": "green",
    }
    assert scored["claims"]["fur"]["margin_ms"][0] <= 8 <= scored["claims"]["fur"]["margin_ms"][1]
    assert result["scores"] == {"red": 1, "green": 1}
