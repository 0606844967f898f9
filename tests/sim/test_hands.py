"""Hands, the field and the receiver's threshold follow the model that the manual gives."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from pigasus.sim.air import RadioFrame
from pigasus.sim.field import RfField
from pigasus.sim.hand import Hand
from pigasus.sim.ideal import IdealRig
from pigasus.sim.receiver import Rc522Make, Threshold, ThresholdSteps
from pigasus.sim.registers import RESET_VALUES
from pigasus.sim.rigs import make_rig
from pigasus.sim.tags import SimTag
from tests.sim.desk import COLL_ERR, FOB, HLTA, REQA, WUPA, Desk

RF_CFG, RX_THRESHOLD = 0x26, 0x18
ATQA = b"\x04\x00"
OTHER_FOB = SimTag(bytes.fromhex("55667788"))


def test_a_hand_comes_down_at_its_speed_and_touches_on_time():
    way = Hand(0.5, off_mm=7, on_top=True).way(1_000_000)
    assert way.at(980_000) == pytest.approx((980_000, 16, 7))
    assert way.at(1_000_000)[1:] == way.at(2_000_000)[1:] == (6, 7)


def test_a_bounce_is_a_free_flight():
    way = Hand(1.5, bounce=0.5).way(0)
    assert max(point.height_mm for point in way.points[1:]) == pytest.approx(28.7, abs=0.1)
    assert way.points[-1] == pytest.approx((152_905, 0, 0), abs=1)


def test_a_hovering_hand_trembles_by_a_millimetre_ten_times_a_second():
    way = Hand(1, hover_ms=500, hover_mm=20).way(1_000_000)
    heights = [way.at(at_us).height_mm for at_us in range(480_000, 980_000, 1000)]
    assert (min(heights), max(heights)) == pytest.approx((19, 21), abs=0.01)
    assert len(way.below(19.5)) == 5 + 1


def test_drawn_hands_cover_the_stated_spread():
    chance = Random(0)
    hands = [Hand.drawn(chance, second=True, hover_ms=1) for _ in range(2000)]
    for values, ends in (
        ([hand.speed_m_per_s for hand in hands], (0.2, 1.5)),
        ([hand.off_mm for hand in hands], (0, 15)),
        ([hand.hover_mm for hand in hands], (15, 30)),
        ([hand.bounce for hand in hands if hand.bounce], (0.2, 0.5)),
    ):
        assert (min(values), max(values)) == pytest.approx(ends, abs=0.03)
    shares = mean(hand.bounce > 0 for hand in hands), mean(hand.on_top for hand in hands)
    assert shares == pytest.approx((0.3, 0.3), abs=0.03)


def test_ranges_come_from_the_seed():
    rig = make_rig("pi", 3)
    ranges = [chip.field.range_mm for chip in rig.readers.values()]
    reaches = [rig.tag(f"{n:08X}").reach for n in range(200)]
    assert 18 <= min(ranges) < 21 < 27 < max(ranges) <= 30
    assert (min(reaches), max(reaches)) == pytest.approx((0.85, 1.15), abs=0.01)
    assert ranges == [chip.field.range_mm for chip in make_rig("pi", 3).readers.values()]


def test_a_tag_gets_power_3_mm_outside_its_range_and_charges_faster_as_it_nears():
    slow, fast = (RfField().land(FOB, 0, Hand(speed)) for speed in (0.01, 1.5))
    assert (slow.enter_us, fast.enter_us) == pytest.approx((-2_700_000, -18_000), abs=1)
    assert slow.hears_from_us - slow.enter_us == pytest.approx(5000, abs=50)
    assert fast.hears_from_us - fast.enter_us == pytest.approx(3100, abs=150)


@pytest.mark.parametrize(("off_mm", "level_db"), [(0, 27.26), (7.5, 26.26), (15, 23.26)])
def test_the_level_is_0_db_at_the_range_and_less_off_the_middle(off_mm, level_db):
    visit = RfField().land(FOB, 0, Hand(1, off_mm))
    assert visit.level_db(0) == pytest.approx(level_db, abs=0.01)
    assert visit.level_db(-24_000) == pytest.approx(level_db - 27.26, abs=0.01)


def test_at_the_edge_a_tag_misses_its_share_of_frames():
    field = RfField()
    field.switch(True, -1e9)
    # So slow that it stays at 26 mm, where its power is 1.071.
    visit = field.land(FOB, 26e9, Hand(1e-6))
    answered = 0
    for at_us in range(0, 2_000_000, 2000):
        visit.forget()
        answered += len(field.carry(RadioFrame(*REQA), at_us, at_us + 94))
    assert answered / 1000 == pytest.approx(0.071 / 0.15, abs=0.04)


def threshold_db(gain, min_level, steps=ThresholdSteps.EVEN):
    regs = bytearray(RESET_VALUES)
    regs[RF_CFG], regs[RX_THRESHOLD] = gain << 4, min_level << 4
    return Threshold(steps, Random(0)).db(regs)


def test_the_threshold_follows_gain_and_min_level():
    assert [threshold_db(gain, 8) for gain in range(8)] == [15, 10, 15, 10, 0, -5, -6, -6]
    levels = [threshold_db(0, level) for level in (0, 1, 4, 15)]
    assert levels == pytest.approx([-6, -3.06, 8.98, 20.46], abs=0.01)


def test_odd_receivers_are_alike_only_at_the_default():
    assert {threshold_db(gain, level, ThresholdSteps.NONE) for gain in range(8) for level in range(16)} == {0}
    uneven = [threshold_db(0, level, ThresholdSteps.UNEVEN) for level in range(2, 16)]
    assert uneven == sorted(uneven) != [threshold_db(0, level) for level in range(2, 16)]
    assert threshold_db(4, 8, ThresholdSteps.UNEVEN) == 0


def desk_with(*ranges_mm, make=None):
    """Ranges of 7, 14.6 and 30 mm give tags that lie 5.9, 15.2 and 34.4 dB."""
    tags = (replace(tag, reach=mm / 24) for tag, mm in zip((FOB, OTHER_FOB), ranges_mm, strict=False))
    return Desk(*tags, make=make)


def test_a_reply_under_the_threshold_is_not_heard_though_the_tag_has_answered():
    desk = desk_with(7)
    desk.write(RF_CFG, 0x08)
    assert desk.ask(*REQA) == b""
    desk.write(RF_CFG, 0x48)
    assert desk.ask(b"\x93\x20") == FOB.levels[0]


@pytest.mark.parametrize(("after_us", "heard"), [(150, False), (200, True)])
def test_the_threshold_counts_as_it_stands_when_the_reply_begins(after_us, heard):
    desk = desk_with(7)
    desk.send(*REQA)
    desk.clock.spend(after_us)
    desk.write(RF_CFG, 0x08)
    desk.clock.spend(1000)
    assert bool(desk.read(0x0A)) == heard


def test_of_two_tags_only_the_one_over_the_threshold_is_heard():
    desk = desk_with(7, 30)
    desk.ask(*REQA)
    desk.write(RF_CFG, 0x08)
    assert desk.ask(b"\x93\x20") == OTHER_FOB.levels[0]
    assert not desk.read(6) & COLL_ERR


@pytest.mark.parametrize(("noise_db", "share"), [(1, 0.84), (3, 0.63)])
def test_each_reply_has_fresh_noise(noise_db, share):
    desk = desk_with(15.2, make=Rc522Make(noise_db=noise_db))
    assert desk.visits[0].level_db(0) == pytest.approx(15 + 1, abs=0.1)
    desk.ask(*REQA)
    desk.write(RF_CFG, 0x08)
    assert mean(bool(desk.ask(b"\x93\x20")) for _ in range(600)) == pytest.approx(share, abs=0.05)


def halt(desk, tag=FOB):
    desk.ask(*REQA)
    desk.select(tag)
    desk.ask(*HLTA)


@pytest.mark.parametrize(("up_mm", "forgets"), [(3, False), (40, True)])
def test_a_nudge_changes_the_level_and_wakes_a_halted_tag_only_if_it_leaves_the_field(up_mm, forgets):
    desk = Desk(FOB)
    halt(desk)
    desk.chip.field.nudge(desk.visits[0], desk.clock.now_us, 15, up_mm, 50_000)
    desk.clock.spend(50_000)
    assert desk.visits[0].level_db(desk.clock.now_us) == pytest.approx(23.26, abs=0.01)
    assert bool(desk.ask(*REQA)) == forgets


def test_a_chip_that_bounces_out_of_the_field_forgets_that_it_was_halted():
    desk = Desk()
    desk.chip.field.land(FOB, 100_000, Hand(1.5, bounce=0.5))
    desk.clock.run_until(100_000)
    halt(desk)
    assert desk.ask(*REQA) == b""
    desk.clock.run_until(175_000)
    assert desk.ask(*WUPA) == b""
    desk.clock.run_until(260_000)
    assert desk.ask(*REQA) == ATQA


def test_the_second_chip_is_heard_on_its_way_down_until_the_two_mask_each_other():
    desk = Desk(FOB)
    desk.chip.field.set_mask(True)
    halt(desk)
    desk.chip.field.land(OTHER_FOB, 300_000, Hand(0.2, on_top=True))
    desk.clock.run_until(285_000)
    assert desk.ask(*REQA) == ATQA
    desk.clock.run_until(291_000)
    assert [desk.ask(*WUPA), desk.ask(*WUPA)] == [b"", b""]


@pytest.mark.parametrize("rig", [lambda: IdealRig(2), lambda: make_rig("bench")])
def test_a_hand_needs_time_to_come_down(rig):
    assert rig().land("11223344", 1, None, Hand(0.5)) == 100_000
    with pytest.raises(ValueError, match="100000 µs before"):
        rig().land("11223344", 1, 99_999, Hand(0.5))


def test_on_the_ideal_rig_a_hand_that_turns_back_never_touches():
    rig = IdealRig(18)
    rig.land("AA", 1, 200_000, Hand())
    rig.land("BB", 1, 200_000, Hand())
    rig.lift("BB", 190_000)
    rig.run_until(199_999)
    assert rig.lying == {}
    rig.run_until(300_000)
    assert rig.lying == {"AA": 1}
