"""Each fault does to the models what its name says, so that the stories about it prove something."""

from random import Random

import pytest

from pigasus.sim.air import RadioFrame
from pigasus.sim.cable import STALLED_CAPACITY, USB, SimCable
from pigasus.sim.clock import Clock
from pigasus.sim.field import RfField
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.rigs import make_rig
from pigasus.sim.tags import SimTag
from pigasus.words import Malformed
from tests.sim.desk import COLL_ERR, FOB, HLTA, REQA, RX_IRQ, STICKER, Desk

ANTICOLLISION = b"\x93\x20"
OTHER_FOB = SimTag(bytes.fromhex("55667788"))


def test_a_deaf_reader_hears_again_after_the_reset_pin_but_not_after_a_soft_reset():
    desk = Desk(FOB)
    desk.chip.deaf = True
    assert desk.ask(*REQA) == b""
    desk.write(1, 0x0F)
    assert desk.chip.deaf
    desk.chip.set_reset_pin(False)
    assert not desk.chip.deaf


def test_noise_loses_some_replies_and_garbles_others_with_and_without_an_error_flag():
    desk, heard = Desk(SimTag(FOB.uid, stays_ready=True)), set()
    desk.ask(*REQA)
    desk.chip.field.noise = 0.5
    for _ in range(100):
        reply = desk.ask(ANTICOLLISION)
        heard.add(("right" if reply == FOB.levels[0] else "garbled" if reply else "lost", bool(desk.read(6))))
    assert heard >= {("right", False), ("lost", False), ("garbled", False), ("garbled", True)}


def test_a_blink_wakes_a_halted_tag():
    desk = Desk(FOB)
    desk.ask(*REQA)
    desk.select(FOB)
    desk.ask(*HLTA)
    desk.chip.field.blink(desk.clock.now_us, 1000)
    assert [desk.ask(*REQA), desk.ask(*REQA)] == [b"", b"\x04\x00"]


@pytest.mark.parametrize("drown", [False, True])
def test_a_drowned_tag_makes_no_collision(drown):
    desk = Desk(FOB, OTHER_FOB)
    desk.chip.field.drown = drown
    desk.ask(*REQA)
    assert (desk.ask(ANTICOLLISION) in (FOB.levels[0], OTHER_FOB.levels[0])) == drown
    assert bool(desk.read(6) & COLL_ERR) != drown


@pytest.mark.parametrize(("chips", "heard"), [((FOB,), True), ((FOB, OTHER_FOB), False)])
def test_it_takes_two_chips_to_mask_a_card(chips, heard):
    desk = Desk(SimTag(STICKER.uid, mat=True), *chips)
    desk.chip.field.set_mask(True)
    assert bool(desk.ask(*REQA)) == heard


@pytest.mark.parametrize(("mats", "heard"), [((False, False), True), ((True,), True), ((True, False), False)])
def test_a_shadow_takes_a_tagged_card_and_a_chip(mats, heard):
    desk = Desk(*(SimTag(bytes([n] * 4), mat=mat) for n, mat in enumerate(mats)))
    desk.chip.field.set_shadow(True)
    assert bool(desk.ask(*REQA)) == heard


@pytest.mark.parametrize("beside_is_on", [False, True])
def test_a_jam_lasts_while_the_next_field_is_on(beside_is_on):
    desk, beside = Desk(FOB), RfField()
    beside.switch(beside_is_on, 0)
    desk.chip.field.set_jam(1, beside)
    assert bool(desk.ask(*REQA)) != beside_is_on


def test_a_reader_that_misses_broadcasts_takes_what_is_written_to_it_alone():
    rig = make_rig("bench")
    rig.fault("no-broadcast", 1, 1)
    hardware = rig.machines[0].hardware
    hardware.write(0b10, b"\x5a\x11")
    hardware.write(0b11, b"\x5a\x22")
    assert [chip.read(0x2D) for chip in hardware.chips] == [0x22, 0x11]


def test_a_tag_at_the_fringe_answers_requests_only():
    desk = Desk(FOB)
    desk.chip.field.fringe_us = 10_000
    assert [desk.ask(*REQA), desk.ask(ANTICOLLISION)] == [b"\x04\x00", b""]
    assert [desk.ask(*REQA), desk.ask(ANTICOLLISION)] == [b"\x04\x00", FOB.levels[0]]


def answered_share(field):
    field.switch(True, 0)
    answers = 0
    for n in range(1, 1001):
        answers += field.carry(RadioFrame(*REQA), n * 2000, n * 2000 + 94) != []
        field.carry(RadioFrame(HLTA[0], 32), n * 2000 + 600, n * 2000 + 968)
    return answers / 1000


def test_a_stray_answers_its_share_of_requests():
    field, beside = RfField(), RfField()
    beside.put(FOB, 0)
    field.set_stray(0.2, beside)
    assert answered_share(field) == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize(("tag", "share"), [(FOB, 1), (STICKER, 0.7)])
def test_a_weak_reader_sees_fobs_always_and_stickers_fitfully(tag, share):
    field = RfField()
    field.put(tag, 0)
    field.weak = 0.3
    assert answered_share(field) == pytest.approx(share, abs=0.04)


def plugged():
    clock = Clock()
    return SimCable(USB, Random(0), clock, lambda: clock.now_us), clock


def test_a_noisy_cable_spoils_its_share_of_lines_both_ways_and_keeps_their_order():
    cable, clock = plugged()
    cable.set_noise(0.2)
    lines, up, down = [b"line %04d %04d" % (n, n) for n in range(500)], b"", b""
    for line in [*lines, *[b""] * 30]:
        cable.send(line + b"\n")
        cable.write(line + b"\n")
        clock.spend(1000)
        up, down = up + cable.read(), down + cable.receive(64)
    for arrived in (up, down):
        whole = [line for line in lines if line + b"\n" in arrived]
        assert len(whole) == pytest.approx(400, abs=30)
        assert whole == sorted(whole, key=arrived.index)


def test_a_stalled_cable_blocks_the_node_and_loses_nothing():
    cable, clock = plugged()
    cable.stall(100_000)
    assert [cable.send(bytes(1000)), cable.send(b"more")] == [STALLED_CAPACITY, 0]
    clock.spend(99_000)
    assert cable.read() == b""
    clock.spend(1000)
    assert (len(cable.read()), cable.send(bytes(1000))) == (STALLED_CAPACITY, 1000)


def test_a_pulled_cable_ends_in_mid_line():
    cable, _ = plugged()
    cable.send(b"a whole line\n")
    cable.pull()
    assert cable.read() == b"a whol"
    with pytest.raises(OSError, match="gone"):
        cable.read()


@pytest.mark.parametrize(
    ("rig", "fault", "cause"),
    [
        ("pi", ("unplug", 2), "has only node 1"),
        ("pico", ("pause", 4, 10), "the nodes 1 to 3"),
        ("bench", ("dead", 5), "one of the pads"),
        ("pi", ("noise", 3, 20), "between 0 and 1"),
        ("pi", ("blink", 3), "milliseconds"),
        ("pi", ("faint", 3, -1), "decibels"),
        ("pi", ("gremlin", 3), "There are: reset"),
    ],
)
def test_a_fault_that_the_rig_cannot_have_is_refused(rig, fault, cause):
    with pytest.raises(Malformed, match=cause):
        make_rig(rig).fault(*fault)


@pytest.mark.parametrize(
    "make", [Rc522Make(), Rc522Make(drops_writes_while_listening=True), Rc522Make(needs_idle=True)]
)
def test_some_clones_repeat_a_request_only_after_idle(make):
    desk = Desk(make=make)
    desk.ask(*REQA)
    desk.chip.field.put(FOB, 0)
    for register, value in ((9, 0x26), (1, 0x0C), (0x0D, 0x87)):
        desk.write(register, value)
    desk.clock.spend(1000)
    assert bool(desk.read(4) & RX_IRQ) == (make == Rc522Make())
    assert b"\x04\x00" in (desk.ask(*REQA), desk.ask(*REQA))


def test_a_tag_that_needs_a_quiet_field_waits_for_a_pause_and_then_needs_no_more():
    desk = Desk()
    desk.chip.field.put(SimTag(FOB.uid, needs_quiet=True), desk.clock.now_us + 20_000)
    assert not any(desk.ask(*REQA) for _ in range(30))
    desk.clock.spend(2600)
    assert [bool(desk.ask(*REQA)) for _ in range(3)] == [True, False, True]


@pytest.mark.parametrize(("after_us", "heard"), [(510, False), (1000, True)])
def test_a_tag_may_be_deaf_after_a_halt_that_was_meant_for_another(after_us, heard):
    desk = Desk(SimTag(FOB.uid, deaf_after_halt_us=1000))
    desk.send(*HLTA)
    desk.clock.spend(369 + after_us)
    assert bool(desk.ask(*REQA)) == heard


def test_the_louder_tag_drowns_the_other():
    desk = Desk(FOB, SimTag(OTHER_FOB.uid, reach=1.01))
    desk.chip.field.drown = True
    desk.ask(*REQA)
    assert desk.ask(ANTICOLLISION) == OTHER_FOB.levels[0]
