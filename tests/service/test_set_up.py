import random

import pytest

from pigasus.games.registry import GAMES
from pigasus.service.set_up.tagging import TaggingJob
from pigasus.sim.stage import Stage
from tests.service.tables import TWO, holders, pigs, shown, told, touch

PIGS = GAMES["pigs"]


def walk(stage, readers):
    stage.service.set_up.start_walk()
    for reader in readers:
        if reader is None:
            stage.service.set_up.step.skip()
        else:
            stage.move("red-1", reader)
            stage.wait(700)
    return shown(stage)["walk"]


def test_after_the_walk_the_wiring_order_does_not_matter():
    wiring = random.Random(1).sample(range(18), 18)
    stage = Stage("ideal")
    found = walk(stage, wiring)
    assert (found["places"], found["learned"], found["cross_talk"]) == (["good"] * 18, True, [])
    stage.move("red-1", None)
    stage.restart_service()
    stage.begin("pigs", TWO)
    stage.move("seal", wiring[0])
    stage.wait(300)
    stage.move("red-1", wiring[4])
    stage.wait(300)
    assert holders(stage) == {PIGS.pads[4].id: "red"}


def test_the_walk_teaches_nothing_until_it_is_whole_and_can_step_back():
    stage = Stage("ideal")
    assert len(walk(stage, [3, 2, 3])["places"]) == 2
    assert told(stage, "walk-again")[0]["position"] == 0
    stage.service.set_up.step.undo()
    assert len(shown(stage)["walk"]["places"]) == 1
    assert not stage.service.ring.walked


def test_the_walk_names_dead_weak_and_cross_talking_readers():
    stage = Stage("pi")
    stage.wait(700)
    stage.rig.fault("dead", 4, None)
    stage.rig.fault("weak", 8, 0.4)
    stage.rig.fault("stray", 12, 0.5)
    found = walk(stage, [None if reader == 4 else reader for reader in range(18)])
    assert found["done"]
    assert {at: mark for at, mark in enumerate(found["places"]) if mark != "good"} == {4: "dead", 8: "weak"}
    assert found["cross_talk"] == [[12, 13]]
    assert stage.service.ring.readers == list(range(18))


@pytest.fixture
def stage():
    stage = Stage("ideal")
    stage.service.set_up.start_tagging(TaggingJob("pigs"))
    return stage


def asked(stage):
    return shown(stage)["tagging"]["piece"]


def test_the_chips_of_one_colour_are_enough_to_play(stage):
    for _ in range(4):
        assert not stage.service.inventory.playable["pigs"]
        touch(stage, asked(stage))
    assert stage.service.inventory.playable["pigs"]


def test_what_was_skipped_comes_again_in_the_next_tagging(stage):
    touch(stage, "red-1")
    stage.service.set_up.step.skip()
    touch(stage, "red-3")
    while step := stage.service.set_up.step:
        step.skip()
    stage.service.set_up.start_tagging(TaggingJob("pigs"))
    assert asked(stage) == "red-2"
    touch(stage, "red-2")
    assert asked(stage) == "red-4"


def test_a_piece_left_lying_is_enrolled_once_and_does_not_spoil_the_next(stage):
    stage.move("red-1", 0)
    stage.wait(5000)
    assert list(stage.service.inventory.uids) == ["red-1"]
    touch(stage, "uid:04010203040506")
    assert stage.service.inventory.uids["red-2"] == "04010203040506"


def test_two_tags_at_once_and_phones_are_refused(stage):
    stage.move("red-2", 0)
    touch(stage, "red-1")
    stage.move("red-2", None)
    touch(stage, "uid:08123456")
    assert stage.store.tags.all() == {}
    assert [h["reason"] for h in told(stage, "tag-refused")] == ["two-tags", "two-tags", "phone"]


def test_a_known_tag_changes_only_when_asked_to_and_undo_gives_it_back(stage):
    tagging, sticker = stage.service.set_up.step, "uid:04010203040506"
    touch(stage, sticker)
    for change_it, owner in ((False, "red-1"), (True, "red-2")):
        touch(stage, sticker)
        assert tagging.view().known_as.id == "red-1"
        tagging.answer(change_it)
        assert list(stage.store.tags.all().values()) == [owner]
    tagging.undo()
    assert list(stage.store.tags.all().values()) == ["red-1"]
    assert asked(stage) == "red-2"


def test_the_picture_of_the_card_in_hand_comes_next(stage):
    stage.service.set_up.step.choose("badger")
    touch(stage, "uid:04010203040506")
    assert stage.store.tags.all() == {"04010203040506": "badger"}
    assert asked(stage) == "red-1"


@pytest.mark.parametrize("rig", ["ideal", "pi"])
def test_a_spare_replaces_a_lost_chip_in_mid_round_with_the_animal_on_the_centre(rig):
    stage = pigs(rig)
    lost, spare = f"uid:{stage.uid('red-1')}", "uid:04010203040506"
    stage.put("seal", "centre")
    stage.wait(300)
    stage.service.set_up.start_tagging(TaggingJob("pigs", piece="red-1"))
    stage.put("blue-1", "teeth")
    touch(stage, spare)
    stage.put(spare, "fur")
    stage.put(lost, "tail")
    stage.wait(300)
    assert holders(stage) == {"teeth": "blue", "fur": "red"}


@pytest.mark.parametrize("rig", ["ideal", "pi", "pico"])
@pytest.mark.parametrize("power_cut", [False, True])
def test_an_untagged_trait_card_is_no_unknown_sticker_after_a_restart(rig, power_cut):
    stage = Stage(rig)
    stage.enrol("pigs")
    stage.move("uid:04010203040506", 3)
    stage.wait(1500)
    stage.begin("pigs", TWO)
    stage.fault("power-cut") if power_cut else stage.restart_service()
    stage.wait(3000)
    stage.move("uid:04010203040507", 5)
    stage.wait(1000)
    assert [tag.position for tag in stage.service.set_up.unknown_tags.view()] == [5]
