"""A flaky reader costs a family one card for two seconds, not the evening."""

import pytest

from pigasus.sim.rc522 import NOISE
from pigasus.table.source import ReaderTrouble
from tests.stories.playing import RIGS, Pigs, assert_won, every_rig


@every_rig
def test_a_reader_that_browns_out_is_set_up_again_and_its_claim_stands(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    table.fault("reset", "fur")
    table.fault("reset", "tail")
    table.put("green-1", "tail")
    table.wait_for(lambda: "tail" in table.holders, 2200)
    table.nothing_changes(500)
    assert table.score() == {"fur": "red", "tail": "green"}
    assert len(table.told("touched")) == 2


@every_rig
def test_a_deaf_reader_is_found_out_by_its_trait_cards_tag(rig):
    table = Pigs(rig, tagged=True)
    table.score()
    table.wait(1000)
    table.fault("deaf", "fur")
    table.wait_for(lambda: not table.rig.readers[table.reader("fur")].deaf, 2000)
    table.put("badger", "centre")
    table.wait(400)
    table.claim("red-1", "fur")


@every_rig
def test_a_deaf_reader_with_no_tag_to_probe_hears_again_in_the_next_round(rig):
    table = Pigs(rig)
    table.fault("deaf", "fur")
    table.score()
    table.wait(300)
    table.put("badger", "centre")
    table.wait(400)
    table.claim("red-1", "fur")


@every_rig
def test_a_deaf_reader_hears_again_once_the_cards_are_cleared_although_no_button_is_pressed(rig):
    table = Pigs(rig)
    table.fault("deaf", "fur")
    table.claim("red-1", "tail")
    table.claim("green-1", "fins")
    table.lift("red-1")
    table.lift("green-1")
    table.wait(1000)
    table.put("badger", "centre")
    table.wait(1500)
    table.claim("red-1", "fur")
    assert [each["animal"] for each in table.result()["rounds"]] == ["seal"]


@pytest.mark.parametrize(
    ("rig", "reads"), [*zip(RIGS, (0xFF, 0x00, NOISE), strict=True), ("pi", 0x00), ("pi", NOISE)]
)
def test_a_dead_reader_is_named_slows_nobody_and_is_taken_back(rig, reads):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    fur, pace = table.reader("fur"), table.requests_per_s()
    table.fault("dead", "fur", reads)
    table.wait_for(lambda: table.troubles == {fur: ReaderTrouble.DEAD}, 2000)
    table.nothing_changes(300)
    now = table.requests_per_s()
    assert all(now[pad] > 0.9 * pace[pad] for pad in pace if pad not in (0, fur))
    table.race("tail", "red-2", "green-1", 8)
    assert_won(table.verdict("tail"), "red", 8)
    table.mend("dead", "fur")
    table.wait_for(lambda: not table.troubles, 2000)
    table.nothing_changes(100)
    assert table.score() == {"fur": "red", "tail": "red"}


@every_rig
def test_a_blink_is_no_lift_and_first_times_stand(rig):
    table = Pigs(rig)
    table.race("fur", "red-1", "green-1", 8)
    table.wait(60)
    table.fault("blink", "fur", 20)
    assert_won(table.verdict("fur"), "red", 8)
    table.fault("blink", "fur", 150)
    table.nothing_changes(600)


@pytest.mark.parametrize(("rig", "stuck_low"), [(rig, low) for rig in RIGS for low in (0, 1)])
def test_a_cut_interrupt_wire_is_noticed_on_an_empty_pad_which_plays_on(rig, stuck_low):
    table = Pigs(rig)
    table.fault("irq-cut", "fur", stuck_low)
    table.wait_for(lambda: table.troubles.get(table.reader("fur")) is ReaderTrouble.IRQ_CUT, 2000)
    table.race("fur", "red-1", "green-1", 8)
    table.race("tail", "red-2", "green-2", 8, in_ms=60)
    assert_won(table.verdict("fur"), "red", 8)
    assert_won(table.verdict("tail"), "red", 8)
    table.mend("irq-cut", "fur")
    table.wait_for(lambda: not table.troubles, 2000)


@every_rig
def test_a_reader_that_drags_on_miso_gets_the_bus_blamed_and_not_the_readers(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    table.fault("drag", "fur", 0.1)
    table.nothing_changes(2000)
    assert set(table.troubles.values()) == {ReaderTrouble.BUS}
    assert table.holders == {"fur": "red"}
