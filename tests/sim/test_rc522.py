"""The chip and its tags against the data sheets, driven by bare register numbers."""

import pytest

from pigasus.sim import air
from pigasus.sim.air import RadioFrame, Reply, Violation, with_crc
from pigasus.sim.irq_line import IrqLine
from pigasus.sim.receiver import CollPos, Rc522Make
from pigasus.sim.tags import IsoState, SimTag
from tests.sim.desk import (
    COLL_ERR,
    FOB,
    HLTA,
    PARITY_ERR,
    REQA,
    RX_IRQ,
    STICKER,
    TIMER_IRQ,
    WR_ERR,
    WUPA,
    Desk,
)


def test_frames_take_the_times_in_the_ntag_data_sheet():
    frames = [RadioFrame(bytes(size), bits) for size, bits in ((1, 7), (2, 16), (4, 32), (9, 72))]
    assert [round(frame.air_us) for frame in frames] == [94, 198, 368, 793]
    assert [round(Reply(0, bits).air_us) for bits in (16, 24, 40, 144)] == [189, 274, 444, 1548]
    assert [round(RadioFrame(*request).reply_delay_us) for request in (REQA, WUPA)] == [86, 91]
    assert with_crc(b"\x50\x00") == HLTA[0]


def test_the_interrupt_falls_at_the_end_of_the_reply():
    desk, edges = Desk(STICKER), []
    IrqLine([desk.chip], lambda low: edges.append((low, round(desk.clock.now_us))))
    assert desk.ask(*REQA) == b"\x44\x00"
    assert edges == [(True, 5100 + 94 + 86 + 190)]


def test_one_pending_reader_hides_the_edges_of_the_others_on_its_line():
    first, edges = Desk(STICKER), []
    second = Desk(FOB, clock=first.clock)
    IrqLine([first.chip, second.chip], edges.append)
    first.ask(*REQA)
    second.ask(*REQA)
    first.write(4, 0x7F)
    assert edges == [True]
    second.write(4, 0x7F)
    assert edges == [True, False]


@pytest.mark.parametrize(
    ("uid", "saks"), [("11223344", [8]), ("04112233445566", [4, 0]), ("01020304050607080900", [4, 4, 0])]
)
def test_a_halted_tag_answers_only_wupa_and_falls_back_to_halt(uid, saks):
    tag = SimTag(bytes.fromhex(uid))
    desk = Desk(tag)
    desk.ask(*REQA)
    assert desk.select(tag) == saks
    assert desk.ask(*HLTA) == desk.ask(*REQA) == b""
    assert desk.ask(*WUPA)
    assert desk.ask(*REQA) == desk.ask(*REQA) == b""
    assert desk.visits[0].state is IsoState.HALT


def test_a_halt_that_is_cut_off_by_the_next_command_does_not_park_the_tag():
    desk = Desk(FOB)
    desk.ask(*REQA)
    desk.select(FOB)
    desk.send(*HLTA)
    desk.clock.spend(300)
    assert desk.ask(*REQA) == b"\x04\x00"


def test_only_a_long_enough_gap_in_the_field_is_sure_to_wake_a_halted_tag():
    desk = Desk(FOB)
    desk.ask(*REQA)
    desk.select(FOB)
    desk.ask(*HLTA)
    answers = []
    for gap_us in (1000, 5000):
        desk.write(0x14, 0x80)
        desk.clock.spend(gap_us)
        desk.write(0x14, 0x83)
        desk.clock.spend(5100)
        answers.append(desk.ask(*REQA))
    assert answers == [b"", b"\x04\x00"]


def test_a_tag_that_comes_after_the_request_began_does_not_hear_it():
    desk = Desk()
    desk.chip.field.put(SimTag(FOB.uid, wake_us=0), desk.clock.now_us + 1)
    assert [desk.ask(*REQA), desk.ask(*REQA)] == [b"", b"\x04\x00"]


def test_a_tag_that_leaves_in_mid_reply_garbles_it():
    desk = Desk(FOB)
    desk.visits[0].leave_us = desk.clock.now_us + 250
    assert desk.ask(*REQA) != b"\x04\x00"
    assert desk.read(6) & PARITY_ERR


def test_after_silence_start_send_alone_sends_nothing_but_three_writes_do():
    desk = Desk()
    desk.ask(*REQA)
    desk.chip.field.put(FOB, desk.clock.now_us)
    desk.clock.spend(5000)
    desk.write(9, 0x26)
    desk.write(0x0D, 0x87)
    desk.clock.spend(1000)
    assert (desk.read(4) & RX_IRQ, desk.read(6), desk.read(8) & 7) == (0, WR_ERR, 5)
    desk.write(1, 0x0C)
    desk.write(0x0D, 0x87)
    desk.clock.spend(1000)
    assert (desk.read(4) & RX_IRQ, desk.read(6)) == (RX_IRQ, 0)


def test_a_request_inside_the_guard_time_fails_the_test():
    desk = Desk()
    for gap_us in (air.REQUEST_GUARD_US, 515):
        desk.send(*REQA)
        desk.clock.spend(gap_us)
    with pytest.raises(Violation, match="515"):
        desk.send(*WUPA)


@pytest.mark.parametrize(("tags", "timed_out"), [((), True), ((FOB,), False)])
def test_the_timer_runs_from_the_end_of_sending_and_a_reply_stops_it(tags, timed_out):
    desk = Desk(*tags)
    for register, value in ((0x2A, 0x80), (0x2B, 169), (0x2D, 11)):
        desk.write(register, value)
    desk.send(*REQA)
    desk.clock.spend(394)
    assert not desk.read(4) & TIMER_IRQ
    desk.clock.spend(1)
    assert bool(desk.read(4) & TIMER_IRQ) == timed_out


@pytest.mark.parametrize(
    ("counted", "position"), [(CollPos.FRAME, 7), (CollPos.BUFFER, 10), (CollPos.LEVEL, 18)]
)
def test_a_collision_after_part_of_a_uid_is_counted_as_the_make_counts_it(counted, position):
    desk = Desk(FOB, SimTag(bytes.fromhex("11223144")), make=Rc522Make(coll_pos=counted))
    desk.ask(*REQA)
    heard = desk.ask(b"\x93\x33\x11\x02", last_bits=3, align=3)
    assert (desk.read(6), desk.read(0x0E)) == (COLL_ERR, position)
    assert heard == b"\x20\x03\x00\x00"


@pytest.mark.parametrize(("stays_ready", "state"), [(False, IsoState.IDLE), (True, IsoState.READY)])
def test_anticollision_for_another_tag_sends_most_tags_back(stays_ready, state):
    desk = Desk(SimTag(FOB.uid, stays_ready=stays_ready))
    desk.ask(*REQA)
    assert desk.ask(b"\x93\x21\x00", last_bits=1, align=1) == b""
    assert desk.visits[0].state is state


def test_a_reset_turns_the_field_off_and_ignores_writes_until_the_crystal_runs():
    desk = Desk(FOB)
    desk.chip.set_reset_pin(False)
    desk.chip.set_reset_pin(True)
    desk.write(0x14, 0x83)
    assert desk.read(1) & 0x10
    desk.clock.spend(2100)
    assert [desk.read(register) for register in (1, 4, 0x14, 0x26, 0x37)] == [0x20, 0x14, 0x80, 0x48, 0x92]


@pytest.mark.parametrize(
    ("make", "start"), [(Rc522Make(), True), (Rc522Make(0xB2, passes_self_test=False), False)]
)
def test_the_self_test_gives_the_data_sheets_bytes_on_a_genuine_chip_only(make, start):
    desk = Desk(make=make)
    for register, *values in ((9, *bytes(25)), (1, 1), (0x36, 9), (9, 0), (1, 3)):
        desk.write(register, *values)
    assert desk.read(0x0A) == 64
    assert (desk.chip.transfer([0x92, 0x92, 0x92, 0])[1:] == b"\x00\xeb\x66") == start
