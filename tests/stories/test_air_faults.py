"""What goes wrong between tag and reader may blur a race, but never cheats a child."""

import pytest

from pigasus.table.source import Pace, ReaderTrouble
from tests.node.watch import Watch
from tests.stories.playing import Pigs, assert_fair, assert_won, every_rig

TRAITS = ("fur", "eggs", "water", "fins")
# Each stray read is followed like a chip on its way down, which holds up the verdict.
STRAY_MS = 800


def four_races(table, leads_ms, apart_ms=60):
    """Red is first on every card."""
    for n, (trait, lead_ms) in enumerate(zip(TRAITS, leads_ms, strict=True)):
        table.race(trait, f"red-{n + 1}", f"green-{n + 1}", lead_ms, in_ms=10 + n * apart_ms)
    return [(table.verdict(trait, 1000), lead_ms) for trait, lead_ms in zip(TRAITS, leads_ms, strict=True)]


@every_rig
def test_noise_invents_no_tag_and_no_lift_and_shows_as_an_error_rate(rig):
    table = Pigs(rig)
    table.fault("noise", "fur", 0.2)
    table.race("fur", "red-1", "green-1", 100)
    # A lost reply cannot be told from silence, so the margin is not promised here.
    assert table.verdict("fur")["winner"] == "red"
    table.nothing_changes(1500)
    fur = table.reader("fur")
    assert set(table.service.table.presence.heard_on(fur)) == {table.uid("red-1"), table.uid("green-1")}
    assert table.troubles == {fur: ReaderTrouble.NOISY}
    assert 0.05 < table.service.readers.health[fur].error_rate < 0.7


@every_rig
def test_a_drowned_chip_is_found_and_only_a_lead_under_one_probe_period_can_be_misjudged(rig):
    table = Pigs(rig)
    for trait in TRAITS:
        table.fault("drown", trait)
    races = four_races(table, (0, 5, 6, 8))
    assert len(table.card("fur")["chips"]) == 2
    for race, lead_ms in races[1:]:
        assert_won(race, "red", lead_ms)
    table.nothing_changes(500)


@every_rig
def test_stacked_chips_that_silence_a_tagged_card_are_not_lifted(rig):
    table = Pigs(rig, tagged=True)
    table.fault("mask", "fur")
    table.race("fur", "red-1", "green-1", 60)
    table.wait_for(lambda: table.holders == {"fur": "red"} and table.card("fur")["masked"], 800)
    table.nothing_changes(500)
    table.lift("green-1")
    table.wait_for(lambda: not table.card("fur")["masked"], 500)
    assert table.score() == {"fur": "red"}


@every_rig
def test_stacked_chips_on_a_plain_card_look_lifted_but_the_one_seen_first_wins_when_both_return(rig):
    table = Pigs(rig)
    table.fault("mask", "fur")
    table.race("fur", "red-1", "green-1", 60)
    table.wait(700)
    assert table.holders == {}
    table.mend("mask", "fur")
    race = table.verdict("fur")
    assert (race["winner"], race["by"]) == ("red", "seen-first")


@every_rig
def test_stray_reads_neither_move_a_chip_nor_win_a_card(rig):
    table = Pigs(rig)
    assert table.reader("threatened") == table.reader("mammal") + 1
    table.fault("stray", "mammal", 0.05)
    table.claim("red-1", "threatened", within_ms=STRAY_MS)
    table.wait(1200)
    assert table.holders == {"threatened": "red"}
    table.claim("green-1", "mammal", within_ms=STRAY_MS)
    table.wait(300)
    assert table.score() == {"threatened": "red", "mammal": "green"}
    assert [claim["trait"] for claim in table.told("claimed")] == ["threatened", "mammal"]


@every_rig
@pytest.mark.parametrize("uids", [("04A00000000001", "04A10000000001"), ("04A10000000001", "04A00000000001")])
def test_a_stray_that_answers_every_request_hides_no_chip_whatever_their_uids(rig, uids):
    table = Pigs(rig, uids=dict(zip(("red-1", "green-1"), uids, strict=True)))
    table.claim("red-1", "threatened")
    table.fault("stray", "mammal", 1)
    table.wait(50)
    table.claim("green-1", "mammal", within_ms=STRAY_MS)
    assert table.score() == {"threatened": "red", "mammal": "green"}


@every_rig
def test_a_chip_at_the_fringe_makes_a_dead_heat_at_worst(rig):
    table = Pigs(rig)
    for trait in TRAITS:
        table.fault("fringe", trait, 30)
    races = four_races(table, (1, 8, 25, 200))
    for race, lead_ms in races:
        assert_fair(race, "red", lead_ms)
    assert_won(races[-1][0], "red", 200)


@every_rig
def test_a_chip_that_lingers_at_the_fringe_has_not_come_down_yet(rig):
    table = Pigs(rig)
    table.put("red-1", "fur", at_ms=table.now_ms + 10)
    table.put("green-1", "fur", at_ms=table.now_ms + 20)
    red, _ = table.rig.readers[table.reader("fur")].field.visits
    red.fringe_us = 60_000
    race = table.verdict("fur")
    assert race["winner"] == "green" or race["dead_heat"]


@every_rig
def test_by_entry_a_clear_chip_does_not_overtake_one_that_came_earlier_to_the_fringe(rig):
    watch, (early, clear) = Watch(rig).boot().order(Pace.RACING), ("04A00000000001", "04B00000000002")
    watch.race(3, early, clear, 10_000)
    watch.rig.readers[3].field.visits[0].fringe_us = 60_000
    assert watch.winner(early, clear) != clear
