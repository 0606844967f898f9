"""What the source reports, against what the simulator knows to be true."""

from random import Random

import pytest

from pigasus.sim.faults import FAULTS
from pigasus.sim.tags import WAKE_US
from pigasus.table.referee import margin_us
from pigasus.table.sightings import TagArrived, TagFaint, TagMissing
from pigasus.table.source import Pace, ReaderTrouble
from tests.node.mayhem import RESTART, Mayhem
from tests.node.watch import Watch, uid

RIGS = ["pi", "pi-plain", "pico"]


@pytest.fixture
def chance():
    return Random(1)


def racing(rig="pi", seed=0):
    return Watch(rig, seed).boot().order(Pace.RACING)


@pytest.mark.parametrize("rig", RIGS)
def test_intervals_hold_the_truth_and_the_horizon_waits_for_every_arrival_and_lift(rig):
    table = Mayhem(rig, seed=1, paces=(Pace.RACING, Pace.WATCHING))
    table.play(50)
    table.settle(300)
    visits = {visit["uid"]: visit for visit in table.visits}
    for sighting, horizon_us in table.promised:
        if isinstance(sighting, TagArrived) and sighting.uid in visits:
            span, came_us = sighting.span, visits[sighting.uid]["came_us"]
            assert span.after_us - span.slack_us <= came_us <= span.by_us + span.slack_us
            assert horizon_us <= came_us + span.slack_us
        elif isinstance(sighting, TagMissing):
            left_us = visits[sighting.uid]["left_us"]
            assert sighting.last_seen_us <= left_us
            assert horizon_us <= left_us + table.rig.source.presence_lag_us
    assert len(table.believed) > 3
    assert table.believed == table.truth()


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("rig", RIGS)
def test_after_any_run_of_faults_and_paces_the_host_knows_what_lies_where(rig, seed):
    table = Mayhem(rig, seed, faults=(*FAULTS, RESTART))
    table.reuse = True
    table.play(50)
    table.settle(4500)
    assert table.believed == table.resting == table.truth()
    assert not {table.trouble(pad) for pad in range(18)} & {ReaderTrouble.DEAD, ReaderTrouble.NODE_MISSING}


@pytest.mark.parametrize("rig", ["pi", "pico"])
def test_a_chip_that_lands_at_any_moment_of_the_services_restart_is_found(rig):
    table = Mayhem(rig, seed=1)
    for burst in range(4):
        table.restart()
        chips = [uid(table.chance) for _ in range(18)]
        for pad, chip in enumerate(chips):
            table.lay(chip, pad, in_us=2000 + 10_000 * pad + 2500 * burst)
        table.wait(700)
        assert table.resting == table.truth()
        for chip in chips:
            table.lift(chip)
        table.wait(100)


@pytest.mark.parametrize(("rig", "lead_us"), [("pi", 750), ("pico", 1000), ("pi-plain", 5000)])
def test_a_short_lead_wins_while_twelve_other_chips_are_being_checked(rig, lead_us, chance):
    watch = racing(rig)
    for pad in range(12):
        watch.rig.put(uid(chance), pad)
    watch.wait(300)
    for pad in range(12, 18):
        first, second = uid(chance, 10), uid(chance, 4)
        watch.race(pad, first, second, lead_us, in_us=2000 + chance.randrange(5000))
        assert watch.winner(first, second) == first
        least_us, most_us = margin_us(watch.span(first), watch.span(second))
        assert least_us <= lead_us <= most_us
        watch.wait(30)


@pytest.mark.parametrize("rig", RIGS)
def test_8_ms_wins_on_a_card_where_an_early_chip_is_being_checked(rig, chance):
    watch = racing(rig)
    watch.lay_mats(chance, [5])
    watch.order(Pace.RACING).rig.put(uid(chance), 5)
    for _ in range(8):
        first, second = uid(chance), uid(chance)
        watch.race(5, first, second, 8000, in_us=20_000 + chance.randrange(50_000))
        assert watch.winner(first, second) == first
        watch.rig.lift(first)
        watch.rig.lift(second)


def test_tags_that_answer_one_request_are_a_dead_heat_whichever_uid_is_named_first(chance):
    watch = racing()
    for pad in range(1, 7):
        one, other = uid(chance), uid(chance)
        watch.race(pad, one, other, 0)
        assert watch.winner(one, other) is None


def test_tags_that_share_their_first_cascade_level_are_told_apart_when_one_leaves():
    watch = racing()
    stays, leaves = "04AABB11223344", "04AABB55667788"
    watch.race(3, stays, leaves, 0)
    watch.wait(200)
    watch.rig.lift(leaves)
    watch.wait(300)
    assert {s.uid for s in watch.of(TagArrived)} == {stays, leaves}
    assert [s.uid for s in watch.of(TagMissing)] == [leaves]


def test_a_reader_that_loses_replies_never_names_the_wrong_winner(chance):
    watch = racing()
    watch.rig.fault("noise", 4, 0.3)
    winners = []
    for lead_us in (2000, 6000, 60_000) * 5:
        first, second = uid(chance), uid(chance)
        watch.race(4, first, second, lead_us)
        winners.append({first: "first", second: "second", None: "neither"}[watch.winner(first, second)])
        watch.rig.lift(first)
        watch.rig.lift(second)
        watch.until(lambda: len(watch.of(TagMissing)) == len(watch.of(TagArrived)))
    assert set(winners) == {"first", "neither"}


def test_the_edge_bounds_an_arrival_when_the_loop_is_held_up_before_it_reads_the_clock(chance):
    watch = racing()
    machine, chip = watch.rig.machines[0], uid(chance)
    came_us = watch.rig.put(chip, 7, watch.rig.now_us + 2000) + WAKE_US
    write, requests = machine.board.write, []

    def write_and_stall(selects, data):
        write(selects, data)
        if watch.rig.readers[7].last_request_us > came_us and not requests:
            requests.append(machine.clock.now_us)
            machine.clock.spend(20_000)

    machine.board.write = write_and_stall
    span = watch.span(chip)
    assert came_us - span.slack_us <= span.by_us <= requests[0] + 100 + span.slack_us


def test_a_short_blink_is_neither_a_lift_nor_an_arrival(chance):
    watch = racing()
    watch.rig.put(uid(chance), 2)
    for _ in range(6):
        watch.wait(73)
        watch.rig.fault("blink", 2, 20)
    watch.wait(100)
    assert [type(s) for s in watch.seen if not isinstance(s, TagFaint)] == [TagArrived]


def test_a_mat_that_vanishes_with_its_chip_is_reported_first(chance):
    watch = Watch().boot()
    mat, chip = watch.lay_mats(chance, [6])[6], uid(chance)
    watch.order(Pace.RACING).rig.put(chip, 6)
    watch.wait(100)
    watch.rig.fault("mask", 6)
    watch.rig.put(uid(chance), 6)
    watch.wait(200)
    assert [s.uid for s in watch.of(TagMissing)] == [mat, chip]
