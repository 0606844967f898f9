"""The simulated board charges exactly the stated costs, and its shortcut changes nothing."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from pigasus.rig import load_rig
from pigasus.sim.air import Violation
from pigasus.sim.board import TICKS, SimBoard
from pigasus.sim.cable import USB, SimCable
from pigasus.sim.clock import Clock
from pigasus.sim.costs import PI_3, PI_4, PI_5, PICO
from pigasus.sim.tags import SimTag
from pigasus.sim.wired_readers import WiredReaders

ASK = (b"\x12\x26", b"\x02\x0c", b"\x1a\x87")
SET_UP = (b"\x2a\x40", b"\x28\x83", b"\x04\xa0")


def board_for(rig="pi", costs=PI_4, **options):
    clock = Clock()
    cable = SimCable(USB, Random(0), clock, lambda: clock.now_us)
    return SimBoard(WiredReaders(load_rig(rig).nodes[0], clock), costs, cable, **options), clock


def write_all(board, selects, writes):
    for data in writes:
        board.write(selects, data)


@pytest.mark.parametrize(
    ("costs", "expected_us"),
    [
        (PI_4, [62, 98, 30]),
        (PI_5, [47, 83, 30]),
        (PI_3, [102, 138, 30]),
    ],
)
def test_a_write_a_read_and_three_pins_cost_what_the_manual_says(costs, expected_us):
    board, clock = board_for(costs=costs)
    spent_us = []
    for work in (
        lambda: board.write(0b111, b"\x02\x00"),
        lambda: board.read(0, b"\x88" * 5 + b"\0", bytearray(6)),
        lambda: board.low_lines(0b111),
    ):
        began_us = clock.now_us
        work()
        spent_us.append(clock.now_us - began_us)
    assert spent_us == expected_us


def test_a_pi_sleeps_80_us_too_long_on_average_and_now_and_then_much_longer():
    board, _ = board_for()
    late_us = sorted(board.sleep_takes_us(100) - 100 for _ in range(10_000))
    assert (late_us[0], mean(late_us), late_us[9900]) == pytest.approx((40, 80, 224), rel=0.05)


def test_bytes_follow_the_rig_s_spi_clock():
    clock = Clock()
    node = replace(load_rig("bench").nodes[0], spi_hz=250_000)
    SimBoard(WiredReaders(node, clock), PI_4, None).write(1, ASK[0])
    assert clock.now_us == 44 + 2 * 36


@pytest.mark.parametrize(("count", "waits"), [(2, False), (4, True)])
def test_where_the_polling_limit_is_not_raised_a_long_transfer_waits_for_an_interrupt(count, waits):
    board, clock = board_for(costs=replace(PI_4, polling_limit_us=30))
    for _ in range(200):
        board.write(1, b"\x12" * count)
        board.read(0, b"\x88" * count, bytearray(count))
    assert clock.now_us / 400 == pytest.approx(44 + 9 * count + 80 * waits, rel=0.05)


def test_a_pi_sees_the_level_at_once_but_hears_of_the_edge_600_us_later():
    board, clock = board_for()
    board.hardware.chips[7].field.put(SimTag(bytes(7)), 0)
    write_all(board, 1 << 7, SET_UP)
    clock.spend(5100)
    write_all(board, 1 << 7, ASK)
    edge_us = board.ticks_us() - 22 + 369
    clock.spend(400)
    assert (board.low_lines(0b111), board.edge_us(1)) == (0b010, -1)
    clock.run_until(edge_us + 601)
    assert board.edge_us(1) == edge_us


def test_ticks_drift_and_wrap():
    board, clock = board_for(first_tick=TICKS - 100, drift_ppm=50)
    clock.spend(1_000_000.5)
    assert board.ticks_us() == 1_000_050 - 100


def test_no_transfer_reaches_two_buses():
    board, _ = board_for("pico", PICO)
    with pytest.raises(Violation, match="two buses"):
        board.write(0b001100, ASK[0])


def mostly_asking(seed, shortcuts):
    """Random traffic. Gives all that a node could have seen of it."""
    board, clock = board_for("bench")
    board.hardware.shortcuts = shortcuts
    chance, seen, skipped = Random(seed), [], 0
    write_all(board, 0b11, SET_UP)
    for _ in range(300):
        selects = chance.choice((1, 2, 3, 3, 3))
        for data in ASK:
            board.write(selects, data)
            if chance.random() < 0.04:
                into = bytearray(7)
                board.read(chance.randrange(2), b"\x82\x88\x8c\x90\x94\x9a\0", into)
                seen.append(into)
            elif chance.random() < 0.02:
                write_all(board, 3, chance.choice(([b"\x02\x00", b"\x08\x7f", b"\x14\x80"], [b"\x08\x7f"])))
        if chance.random() < 0.03:
            visit = chance.choice(board.hardware.chips).field.put(SimTag(chance.randbytes(4)), clock.now_us)
            visit.leave_us = clock.now_us + 3000
        clock.spend(chance.randrange(400, 600))
        skipped += sum(chip.steady for chip in board.hardware.chips)
        seen.append((board.low_lines(1), board.edge_us(0), [chip.requests for chip in board.hardware.chips]))
    assert bool(skipped) == shortcuts
    return seen


@pytest.mark.parametrize("seed", range(10))
def test_the_shortcut_for_unanswered_requests_cannot_be_told_from_the_long_way(seed):
    assert mostly_asking(seed, shortcuts=True) == mostly_asking(seed, shortcuts=False)
