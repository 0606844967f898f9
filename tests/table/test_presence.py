"""A tag on one working reader: touching, bouncing, resting and being lifted. Times are in milliseconds."""

import pytest

from pigasus.table.sightings import TagFaint, TagMissing


def test_a_chip_rests_after_200_ms_and_counts_from_when_it_was_first_seen(bench):
    bench.arrives("red", 3, 100)
    assert bench.until(299) == ["red touched 3 at 100"]
    assert bench.until(300) == ["red rested 3 at 100"]


def test_passing_over_a_pad_twice_is_not_resting(bench):
    for ms in (100, 350):
        bench.arrives("red", 3, ms)
        bench.goes("red", 3, ms + 60)
    assert bench.until(2000) == [
        f"red {what} 3 at {ms}" for ms in (100, 350) for what in ("touched", "passed")
    ]


def test_a_short_gap_is_no_lift_and_a_long_one_counts_from_when_it_was_last_seen(resting):
    resting.goes("red", 3, 1100)
    resting.arrives("red", 3, 1390)
    assert resting.until(2000) == []
    resting.goes("red", 3, 2100)
    assert resting.until(2399) == []
    assert resting.until(2400) == ["red lifted 3 at 2100"]


def test_a_stall_does_not_turn_a_short_gap_into_a_lift(resting):
    resting.goes("red", 3, 1100)
    resting.arrives("red", 3, 3000, after=1200)
    assert resting.until(3000) == []


def test_a_chip_that_left_during_a_stall_does_not_rest(bench):
    bench.arrives("red", 3, 100)
    bench.until(110)
    bench.sightings.append(TagMissing(3, "red", 105_000, 2_000_000))
    assert bench.until(2000) == ["red passed 3 at 100"]


def test_the_time_before_and_after_a_bounce_adds_up_to_a_rest(bench):
    bench.arrives("red", 3, 100)
    bench.goes("red", 3, 180)
    bench.arrives("red", 3, 260)
    assert bench.until(379) == ["red touched 3 at 100"]
    assert bench.until(380) == ["red rested 3 at 100"]


def test_a_report_that_is_repeated_changes_nothing(bench):
    bench.arrives("red", 3, 100)
    bench.arrives("red", 3, 250)
    assert bench.until(300) == ["red touched 3 at 100", "red rested 3 at 100"]
    bench.goes("red", 3, 1000)
    bench.goes("red", 3, 1200)
    assert bench.until(1300) == ["red lifted 3 at 1000"]


def test_a_report_of_a_tag_that_never_came_changes_nothing(bench):
    bench.goes("red", 3, 100)
    bench.sightings.append(TagFaint(3, "red", 200_000))
    assert bench.until(1000) == []


@pytest.mark.parametrize(("after", "since"), [(275, 100), (276, 280)])
def test_a_gap_of_more_than_120_ms_before_resting_gives_a_new_time(bench, after, since):
    bench.arrives("red", 3, 100)
    bench.goes("red", 3, 130)
    bench.arrives("red", 3, 280, after=after)
    assert bench.until(1000)[-1] == f"red rested 3 at {since}"
