import json

import pytest

from pigasus.table.sightings import LevelReading
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.levels import TOP_DB, likelihood
from pigasus.table.touch.ranges import MOST_TAGS, Ranges

LOUD = likelihood([LevelReading(0, TOP_DB, True)] * 16)


def lying_at(db):
    return likelihood([LevelReading(0, db - 1, True), LevelReading(0, db + 1, False)] * 8)


def test_a_loud_chip_is_taken_to_lie_less_loudly_on_a_reader_where_others_were_quiet():
    ranges = Ranges()
    unknown = ranges.resting(1, "new", LOUD)
    for tag in "abc":
        ranges.learn(1, tag, lying_at(18), crowded=False)
        ranges.learn(2, tag, LOUD, crowded=False)
    weak, strong = ranges.resting(1, "new", LOUD), ranges.resting(2, "new", LOUD)
    assert TOP_DB < weak.db < unknown.db - 3
    assert strong.db > unknown.db
    assert max(weak.shared_db, strong.shared_db) < unknown.shared_db


def test_a_tag_that_is_quieter_than_the_others_is_expected_to_be_so_elsewhere():
    ranges = Ranges()
    for _ in range(3):
        ranges.learn(1, "short", lying_at(15), crowded=False)
        ranges.learn(1, "long", lying_at(20), crowded=False)
    assert ranges.resting(2, "short", LOUD).db < ranges.resting(2, "long", LOUD).db - 2


def test_a_level_suggests_a_hover_less_on_a_weak_reader_and_where_it_may_lie_on_another_chip():
    ranges = Ranges()
    alone = ranges.hover_odds(1, "a", lying_at(12), crowded=False)
    assert ranges.hover_odds(1, "a", lying_at(12), crowded=True) < alone / 2
    ranges.learn(1, "b", lying_at(17), crowded=False)
    assert ranges.hover_odds(1, "a", lying_at(12), crowded=False) < alone / 10


def test_a_reader_that_has_become_far_weaker_than_assumed_is_learned_anew():
    ranges = Ranges()
    for n in range(30):
        ranges.learn(1, str(n), LOUD, crowded=False)
    assert ranges.hover_odds(1, "a", lying_at(5), crowded=False) > 10
    for tag in "bcde":
        ranges.learn(1, tag, lying_at(5), crowded=False)
    assert ranges.hover_odds(1, "a", lying_at(5), crowded=False) < 0.01


def test_only_the_latest_tags_are_remembered():
    ranges = Ranges()
    for n in [*range(MOST_TAGS), 0, MOST_TAGS]:
        ranges.learn(1, str(n), LOUD, crowded=False)
    assert (len(ranges.tags), "0" in ranges.tags, "1" in ranges.tags) == (MOST_TAGS, True, False)


def test_what_is_kept_gives_the_same_estimates():
    learned = Calibration()
    learned.ranges.learn(1, "a", lying_at(18), crowded=False)
    learned.proofs.scores[1] = 5
    again = Calibration.load(json.loads(json.dumps(learned.dump())))
    assert again.proofs.proved(1)
    assert again.ranges.resting(1, "a", LOUD).db == pytest.approx(
        learned.ranges.resting(1, "a", LOUD).db, abs=0.1
    )


@pytest.mark.parametrize("kept", [None, [], {}, {"proofs": {"1": 5}, "tags": {}, "readers": {"1": "00"}}])
def test_what_is_missing_or_of_another_shape_is_learned_again(kept):
    assert Calibration.load(kept).dump() == Calibration().dump()
