"""Readers and tags that keep to their data sheets and yet are awkward, and pads that are crowded."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pigasus.bundled import bundled
from pigasus.sim.hand import Hand
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.tags import SimTag
from pigasus.table.referee import margin_us
from pigasus.table.sightings import ReaderBlind, TagArrived, TagMissing, TagNear, TagsListed
from pigasus.table.source import Pace, ReaderTrouble, ScanSettings
from tests.node.watch import Watch, uid

RIGS = ["pi", "pi-plain", "pico"]
RACING = ScanSettings((Pace.WATCHING, *[Pace.RACING] * 17), frozenset(), in_round=True, measure=True)
NEEDS_QUIET = SimTag(bytes(7), needs_quiet=True)


@pytest.fixture
def chance():
    return Random(1)


@pytest.fixture
def rig_with(tmp_path):
    def edited(rig, switch):
        text = bundled(f"hw/rigs/{rig}.toml").read_text()
        (tmp_path / "rig.toml").write_text(text.replace("three_writes = true", switch))
        return tmp_path / "rig.toml"

    return edited


def racing(rig, measure=True, **hardware):
    watch = Watch(rig, **hardware).boot()
    watch.rig.source.configure(replace(RACING, measure=measure))
    watch.wait(150)
    return watch


def races(watch, chance, leads_us, apart_us=3000):
    """One after the other, on a pad each. Gives who won each, and checks that its margin holds the lead."""
    for pad, lead_us in enumerate(leads_us, 1):
        first, second = uid(chance), uid(chance)
        watch.race(pad, first, second, lead_us, in_us=2000 + chance.randrange(apart_us))
        least_us, most_us = margin_us(watch.span(first), watch.span(second))
        assert least_us <= lead_us <= most_us
        yield {first: "first", second: "second", None: "neither"}[watch.winner(first, second)]
        watch.rig.lift(first)
        watch.rig.lift(second)


@pytest.mark.parametrize("make", [Rc522Make(drops_writes_while_listening=True), Rc522Make(needs_idle=True)])
@pytest.mark.parametrize("rig", RIGS)
def test_without_three_writes_a_clone_sees_a_chip_come_once_and_go_once(rig, make, rig_with, chance):
    watch, chip = racing(rig_with(rig, "three_writes = false"), make=make), uid(chance)
    watch.rig.land(chip, 4, None, Hand(0.4))
    watch.wait(900)
    watch.rig.lift(chip)
    watch.wait(300)
    assert [type(each) for each in watch.of(TagArrived | TagMissing)] == [TagArrived, TagMissing]
    assert list(races(watch, chance, [8000])) == ["first"]
    assert watch.trouble(4) is None


@pytest.mark.parametrize("rig", RIGS)
def test_a_chip_that_is_drowned_by_a_louder_one_never_loses_a_race_that_it_led(rig, chance):
    watch = racing(rig)
    for pad in watch.rig.readers:
        watch.rig.fault("drown", pad)
    assert set(races(watch, chance, [200, 200, 1500] * 4)) <= {"first", "neither"}


@pytest.mark.parametrize("measure", [False, True])
@pytest.mark.parametrize("rig", RIGS)
def test_the_silence_of_a_tag_that_is_deaf_after_a_halt_is_not_trusted(rig, measure, chance):
    watch = racing(rig, measure, tag=SimTag(bytes(7), deaf_after_halt_us=1000))
    assert "second" not in set(races(watch, chance, [100] * 12))


@pytest.mark.parametrize("rig", RIGS)
def test_tags_that_need_a_quiet_field_race_fairly_with_the_switch(rig, rig_with, chance):
    watch = racing(rig_with(rig, "quiet_field = true"), tag=NEEDS_QUIET)
    *close, clear = races(watch, chance, [2000, 30_000, 60_000, 90_000, 120_000], apart_us=100_000)
    assert ("second" in close, clear) == (False, "first")


def test_a_tag_that_comes_during_a_pause_is_not_said_to_have_come_after_it(rig_with, chance):
    watch, chip = racing(rig_with("pi", "quiet_field = true"), tag=NEEDS_QUIET), uid(chance)
    watch.until(lambda: watch.rig.now_us - watch.rig.readers[3].last_request_us > 1500)
    awake_us = watch.rig.put(chip, 3) + NEEDS_QUIET.waking_us
    span = watch.span(chip)
    assert span.after_us - span.slack_us <= awake_us < span.by_us - 50_000


def test_without_the_switch_such_a_tag_is_seen_only_once_the_round_is_over(chance):
    watch, chip = racing("pi", tag=NEEDS_QUIET), uid(chance)
    watch.rig.put(chip, 3)
    watch.wait(400)
    assert watch.of(TagArrived) == []
    assert watch.order(Pace.WATCHING).span(chip)


@pytest.mark.parametrize("rig", RIGS)
def test_a_pad_with_seventeen_tags_says_so_and_finds_the_last_once_there_is_room(rig, chance):
    watch, tags = racing(rig), {uid(chance) for _ in range(17)}
    for tag in sorted(tags):
        watch.rig.put(tag, 1)
    watch.until(lambda: watch.trouble(1) is ReaderTrouble.FULL, 4000)
    named = [each.uid for each in watch.of(TagArrived)]
    assert (len(named), watch.of(TagMissing)) == (16, [])
    for tag in named:
        watch.rig.lift(tag)
    watch.until(lambda: {each.uid for each in watch.of(TagArrived)} == tags and not watch.trouble(1), 4000)


def test_on_a_plain_pi_no_free_card_goes_unasked_for_long_while_chips_lie(chance):
    watch, asked_us = racing("pi-plain"), set()
    for pad in range(1, 9):
        watch.race(pad, uid(chance), uid(chance), 4000, in_us=80_000 * pad + chance.randrange(5000))
    for _ in range(1000):
        watch.wait(1)
        asked_us.add(watch.rig.readers[12].last_request_us)
    assert len(watch.of(TagArrived)) == 16
    assert max(later - earlier for earlier, later in pairwise(sorted(asked_us))) < 10_000


@pytest.mark.parametrize("rig", RIGS)
def test_a_second_look_resets_a_deaf_reader_in_a_round_and_only_once(rig, chance):
    watch, chip = racing(rig), uid(chance)
    watch.rig.fault("deaf", 5)
    watch.rig.put(chip, 5)
    watch.wait(200)
    assert watch.of(TagArrived) == []
    watch.rig.source.configure(replace(RACING, recheck=(1, frozenset({5}))))
    watch.wait(600)
    told = [type(each) for each in watch.of(ReaderBlind | TagArrived | TagsListed) if each.reader == 5]
    assert told == [ReaderBlind, TagArrived, TagsListed]


@pytest.mark.parametrize("rig", RIGS)
def test_a_chip_that_is_masked_before_it_has_a_name_is_reported_as_near(rig, chance):
    watch, holder = racing(rig), uid(chance)
    watch.rig.fault("mask", 6)
    watch.rig.put(holder, 6)
    watch.wait(400)
    touch_us = watch.rig.land(uid(chance), 6, None, Hand(0.4, on_top=True))
    watch.wait(600)
    assert [each.uid for each in watch.of(TagArrived | TagMissing)] == [holder, holder]
    (neared,) = watch.of(TagNear)
    assert (neared.reader, neared.at_us) == (6, pytest.approx(touch_us, abs=20_000))
