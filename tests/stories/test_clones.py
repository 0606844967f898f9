"""Readers and tags differ from make to make, and the table plays with all that work."""

import itertools

import pytest

from pigasus.bundled import bundled
from pigasus.sim.receiver import CLONES, CollPos, Rc522Make
from pigasus.sim.rigs import make_rig
from pigasus.sim.tags import SimTag
from pigasus.table.sightings import TagArrived
from pigasus.table.source import ReaderTrouble
from tests.stories.playing import RIGS, Pigs, assert_won

# They part in the second byte, inside the third, on the last bit of a level, and only at the next level.
AWKWARD_CROWD = (
    "04112233445566",
    "041122B3445566",
    "04112A33445566",
    "0411AA33445566",
    "04912233",
    "04112233445566770099",
)


@pytest.mark.parametrize(("make", "rig"), list(zip(CLONES, (*RIGS, "pi"), strict=True)))
def test_a_working_clone_is_accepted_and_never_reset_in_a_loop(make, rig):
    table = Pigs(rig, make=make)
    # One whose gain does not stick gives no levels, so its margins allow for any hand.
    lead_ms = 8 if make.gain_sticks else 80
    table.race("fur", "red-1", "green-1", lead_ms)
    assert_won(table.verdict("fur"), "red", lead_ms)
    assert table.service.readers.health[table.reader("fur")].by_entry != make.gain_sticks
    assert {health.version for health in table.service.readers.health.values()} == {make.version}
    assert set(table.troubles.values()) <= {ReaderTrouble.SETTING_IGNORED}
    table.nothing_changes(300)


def test_a_gain_that_does_not_stick_is_a_warning_and_the_field_stays_on(tmp_path):
    louder = tmp_path / "louder.toml"
    louder.write_text(bundled("hw/rigs/pi.toml").read_text().replace("gain_db = 33", "gain_db = 43"))
    table = Pigs(louder, make=Rc522Make(0x82, gain_sticks=False))
    table.claim("red-1", "fur", within_ms=450)
    fields = [chip.field for chip in table.rig.readers.values()]
    switched_on = [field.on_since_us for field in fields]
    table.nothing_changes(2000)
    assert set(table.troubles.values()) == {ReaderTrouble.SETTING_IGNORED}
    assert [field.on_since_us for field in fields] == switched_on


@pytest.mark.parametrize(
    ("coll_pos", "parity", "stays_ready", "wake_us"),
    list(itertools.product(CollPos, (False, True), (False, True), (800, 5000))),
)
def test_every_tag_of_a_crowd_is_found_under_each_combination(coll_pos, parity, stays_ready, wake_us):
    make = Rc522Make(coll_pos=coll_pos, collision_sets_parity=parity)
    rig = make_rig("bench", make=make, tag=SimTag(bytes(7), wake_us=wake_us, stays_ready=stays_ready))
    for uid in AWKWARD_CROWD:
        rig.put(uid, 1, 500_000)
    rig.run_until(900_000)
    arrivals = [each.uid for each in rig.source.poll().sightings if isinstance(each, TagArrived)]
    assert sorted(arrivals) == sorted(AWKWARD_CROWD)


@pytest.mark.parametrize(
    "hardware",
    [{"make": Rc522Make(start_us=54_000)}, {"tag": SimTag(bytes(7), reads_when_ready=False, wake_us=5000)}],
    ids=["a slow crystal", "clone stickers"],
)
def test_slow_boards_and_clone_stickers_play_like_the_rest(hardware):
    table = Pigs("pi", tagged=True, **hardware)
    table.race("fur", "red-1", "green-1", 8)
    assert_won(table.verdict("fur"), "red", 8)
    assert table.troubles == {}
