"""How the node spends the bus and its own time."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pigasus.rig import load_rig
from pigasus.sim.costs import PI_4, PI_5, Costs
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.rigs import SimRig
from pigasus.sim.tags import SimTag
from pigasus.table.sightings import ButtonChanged, ReaderBlind, TagArrived, TagMissing, TagsListed
from pigasus.table.source import Pace, ReaderTrouble
from tests.node.watch import Watch, uid


@pytest.fixture
def chance():
    return Random(2)


def requests_us(watch, pad, ms):
    chip, times = watch.rig.readers[pad], set()
    for _ in range(ms * 2):
        watch.wait(0.5)
        times.add(chip.last_request_us)
    return sorted(times)


def asleep_share(watch, ms):
    machine = watch.rig.machines[0]
    began_us, asleep_us = machine.next_us, machine.board.asleep_us
    watch.wait(ms)
    return (machine.board.asleep_us - asleep_us) / (machine.next_us - began_us)


@pytest.mark.parametrize("rig", ["pi", "pi-plain"])
def test_it_sleeps_a_tenth_of_a_second_in_which_all_work_comes_at_once(rig, chance):
    watch = Watch(rig).boot().order(Pace.RACING)
    for pad in range(18):
        watch.rig.fault("fringe", pad, 300)
        watch.race(pad, uid(chance), uid(chance), 0)
    assert asleep_share(watch, 1000) >= 0.1
    assert len(watch.of(TagArrived)) == 36


@pytest.mark.parametrize("rig", ["pi", "pi-plain"])
def test_a_watched_pad_is_asked_every_20_ms_even_while_the_others_race(rig):
    watch = Watch(rig).boot()
    for pace in (Pace.WATCHING, Pace.RACING):
        watch.order(pace)
        assert max(b - a for a, b in pairwise(requests_us(watch, 0, 200))) <= 20_000


def test_a_mat_is_left_alone_in_a_round_and_checked_between_rounds(chance):
    watch = Watch().boot()
    mat = watch.lay_mats(chance, [4])[4]
    watch.order(Pace.RACING).rig.lift(mat)
    watch.wait(1200)
    assert not watch.of(TagMissing)
    watch.order(Pace.WATCHING).wait(300)
    assert watch.of(TagMissing, mat)


@pytest.mark.parametrize("rig", ["pi", "pi-plain"])
def test_a_dozing_table_has_its_field_mostly_off_and_still_notices_what_comes_and_goes(rig, chance):
    watch = Watch(rig).boot()
    mats, chip = watch.lay_mats(chance, range(1, 4)), uid(chance)
    watch.order(Pace.DOZING).wait(2500)
    on = []
    for _ in range(200):
        watch.wait(5)
        on.append(watch.rig.readers[2].regs[0x14] & 3 == 3)
    assert 0 < sum(on) < len(on) / 5
    assert watch.seen == []
    watch.rig.lift(mats[1])
    assert watch.until(lambda: watch.of(TagMissing, mats[1])) < 700
    watch.rig.put(chip, 9)
    assert watch.until(lambda: watch.of(TagArrived, chip)) < 700


def test_a_dozing_table_races_again_at_once(chance):
    watch = Watch().boot().order(Pace.DOZING)
    watch.wait(300)
    first, second = uid(chance), uid(chance)
    watch.order(Pace.RACING).race(8, first, second, 1000)
    assert watch.winner(first, second) == first


@pytest.mark.parametrize("reaches_all", [True, False])
def test_it_broadcasts_only_where_reading_back_proves_that_it_works(reaches_all, chance):
    watch = Watch()
    board = watch.rig.machines[0].board
    write = board.write
    if not reaches_all:
        board.write = lambda selects, data: write(selects & ~32 or selects, data)
    chip = uid(chance)
    watch.boot().order(Pace.RACING).rig.put(chip, 5)
    watch.wait(1100)
    assert watch.of(TagArrived, chip)
    assert watch.rig.source.links.nodes()["pi"].broadcast is reaches_all


def test_the_six_write_request_works_too(chance):
    rig = load_rig("pi")
    watch = Watch()
    cautious = replace(rig, nodes=(replace(rig.nodes[0], three_writes=False),))
    watch.rig = SimRig(cautious, 0, PI_4, Rc522Make(), SimTag(bytes(7)), None)
    first, second = uid(chance), uid(chance)
    watch.boot().order(Pace.RACING).race(8, first, second, 1000)
    assert watch.winner(first, second) == first
    assert 750 < min(b - a for a, b in pairwise(requests_us(watch, 1, 20))) < 900


@pytest.mark.parametrize(
    "costs", [PI_5, Costs("free", 0, clocks_per_byte=0, pin_read_us=0)], ids=lambda c: c.name
)
def test_a_fast_bus_keeps_the_standards_pauses(costs, chance):
    """The model raises on a request that comes too soon, and its tags do not hear a hasty frame."""
    watch = Watch(pi=costs).boot().order(Pace.RACING)
    first, second = uid(chance), uid(chance)
    watch.race(8, first, second, 700)
    assert watch.winner(first, second) == first
    watch.wait(200)
    watch.rig.lift(first)
    watch.wait(200)
    assert [s.uid for s in watch.of(TagMissing)] == [first]
    assert watch.rig.source.health()[8].error_rate == 0


def test_a_host_far_slower_than_assumed_asks_less_often_but_keeps_up(chance):
    watch = Watch("pico")
    for machine in watch.rig.machines:

        def slow_ticks_us(machine=machine, ticks_us=machine.board.ticks_us):
            machine.clock.spend(150)
            return ticks_us()

        machine.board.ticks_us = slow_ticks_us
        machine.start_node(boot=5)
    watch.boot().order(Pace.RACING)
    for pad in range(18):
        watch.rig.put(uid(chance), pad)
    for _ in range(30):
        watch.wait(100)
        assert watch.rig.now_us - watch.horizon_us < 300_000
    assert [type(s) for s in watch.seen] == [TagArrived] * 18


def test_a_reader_that_is_dead_from_the_start_is_named_and_taken_in_when_it_answers():
    watch = Watch()
    watch.rig.fault("dead", 3, 0xFF)
    watch.wait(500)
    assert {s.reader for s in watch.of(TagsListed)} == set(range(18)) - {3}
    assert watch.trouble(3) is ReaderTrouble.DEAD
    watch.rig.mend("dead", 3)
    watch.wait(1000)
    assert (watch.of(TagsListed)[-1].reader, watch.trouble(3)) == (3, None)


def test_a_tag_that_lies_for_longer_than_ticks_can_tell_is_still_in_the_past_for_a_new_host(chance):
    watch, chip = Watch("bench").boot(), uid(chance)
    watch.rig.put(chip, 1)
    watch.wait(100)
    for _ in range(7):
        watch.rig.fault("pause", 1, 90_000)
        watch.wait(91_000)
    assert not watch.of(TagMissing)
    watch.seen.clear()
    watch.rig.restart_host()
    assert watch.span(chip).by_us < watch.rig.now_us - 200_000_000


def test_a_node_that_was_suspended_for_minutes_starts_afresh(chance):
    watch, chip = Watch().boot(), uid(chance)
    watch.rig.put(chip, 1)
    watch.wait(100)
    watch.rig.fault("pause", 1, 200_000)
    watch.wait(200_500)
    assert len(watch.of(ReaderBlind)) == 18
    assert [s.uids for s in watch.of(TagsListed) if s.reader == 1] == [{chip}]


def test_the_button_is_debounced():
    watch = Watch().boot()
    for down, ms in [(True, 3), (False, 50), (True, 80), (False, 3), (True, 80), (False, 50)]:
        watch.rig.hold_button(down)
        watch.wait(ms)
    assert [s.down for s in watch.of(ButtonChanged)] == [True, False]
