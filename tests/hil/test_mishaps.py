"""Things are unplugged and restarted while tags lie on the table."""

import pytest

from pigasus.link.recording import Playback
from pigasus.table.sightings import ButtonChanged, TagMissing
from pigasus.table.source import ReaderTrouble
from tests.hil.ears import Ears, until


def test_a_new_service_finds_tags_that_the_last_one_left_halted(table, uids):
    table.lay(A=0, B=0)
    for _ in range(2):
        with Ears(table.rig) as ears:
            ears.until_lying(table.places())


def test_a_node_that_was_unplugged_is_found_again_with_what_came_meanwhile(table, ears):
    node = table.rig.nodes[-1]
    pad = node.readers[0].pad
    table.lay(A=pad)
    ears.until_lying(table.places())
    count = len(ears.heard)

    table.unplug(node)
    try:
        until(lambda: ears.health[pad].trouble is ReaderTrouble.NODE_MISSING, f"{node.id} is missed")
        table.lay(A=pad, B=pad)
    finally:
        table.plug_in(node)

    ears.until_lying(table.places())
    ears.until_all_work()
    assert ears.since(count, TagMissing) == []


def test_a_reader_that_drops_out_is_named_while_the_others_go_on(table, ears):
    if len(table.rig.readers) < 2:
        pytest.skip("The rig has one reader only.")
    table.lay(A=1)
    ears.until_lying(table.places())

    table.cut_off(1)
    try:
        until(lambda: ears.health[1].trouble is ReaderTrouble.DEAD, "pad 1 is called dead")
        table.lay(A=1, B=0)
        ears.until_lying(table.places())
    finally:
        table.mend(1)

    ears.until_all_work()
    ears.until_lying(table.places())


def test_the_button_goes_down_and_up_once(table, ears):
    if all(node.button is None for node in table.rig.nodes):
        pytest.skip("The rig has no button.")
    table.press_button(ears)
    until(lambda: len(ears.since(0, ButtonChanged)) >= 2, "the button is up again")
    assert [press.down for press in ears.since(0, ButtonChanged)] == [True, False]


def test_a_recording_plays_back_as_it_was_heard(table, uids, tmp_path):
    with Ears(table.rig, record=tmp_path / "wire.jsonl") as ears:
        ears.until_all_work()
        for layout in ({"A": 0}, {"B": 0}):
            table.lay(**layout)
            ears.until_lying(table.places())
            ears.racing = True

    assert ears.since(0, TagMissing)
    assert list(Playback(tmp_path / "wire.jsonl")) == ears.heard
