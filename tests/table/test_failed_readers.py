"""What rests where while a reader has failed, and once it works again. Times are in milliseconds."""

import pytest

from pigasus.table.referee import Span
from pigasus.table.sightings import ReaderBlind, TagsListed


def test_a_failed_reader_lifts_nothing_until_it_has_looked_again(resting):
    resting.goes("red", 3, 1100)
    resting.sightings.append(ReaderBlind(3, 1_200_000))
    assert resting.until(9000) == []
    resting.sightings.append(TagsListed(3, frozenset({"card"}), 9_000_000))
    assert resting.until(9300) == ["red lifted 3 at 1100"]


def test_a_survey_does_not_erase_a_chip_that_had_answered_but_was_not_yet_named(bench):
    bench.sightings += [ReaderBlind(3, 0), TagsListed(3, frozenset(), 102_000)]
    bench.arrives("red", 3, 100)
    assert bench.until(1000) == ["red touched 3 at 100", "red rested 3 at 100"]


def test_a_chip_can_leave_a_failed_reader_for_another(resting):
    resting.sightings.append(ReaderBlind(3, 1_200_000))
    resting.arrives("red", 4, 2000)
    assert resting.until(2200) == ["red touched 4 at 2000", "red lifted 3 at 2000", "red rested 4 at 2000"]


def test_a_chip_that_a_mended_reader_still_finds_comes_back_to_it(resting):
    resting.sightings.append(ReaderBlind(3, 1_200_000))
    resting.arrives("red", 4, 2000)
    resting.until(3000)
    resting.goes("red", 4, 3000)
    resting.sightings.append(TagsListed(3, frozenset({"card", "red"}), 4_000_000))
    assert resting.until(4200)[-1] == "red rested 3 at 4000"


def test_what_a_failed_reader_last_heard_takes_no_chip_from_another(resting):
    resting.arrives("red", 4, 1100)
    resting.sightings += [ReaderBlind(3, 1_400_000), ReaderBlind(4, 1_400_000)]
    assert not any("rested" in line or "lifted" in line for line in resting.until(9000))


def test_what_a_failed_reader_last_heard_does_not_outlive_the_lifting_of_the_chip(resting):
    resting.sightings.append(ReaderBlind(4, 1_050_000))
    resting.arrives("red", 4, 1100)
    resting.goes("red", 3, 3000)
    assert resting.until(9000) == ["red lifted 3 at 3000"]


def test_after_a_restart_a_chip_is_lifted_only_when_the_first_survey_lacks_it(bench):
    for uid in ("red", "blue"):
        bench.table.presence.restore(uid, 3, 0, unsure=True)
    bench.goes("red", 3, 100)
    assert bench.until(4000) == []
    bench.arrives("red", 3, 4900)
    bench.sightings.append(TagsListed(3, frozenset({"red"}), 5_000_000))
    assert bench.until(6000) == ["blue lifted 3 at 5000"]


def test_a_piece_that_is_restored_for_certain_can_be_lifted_at_once(bench):
    bench.table.presence.restore("red", 3, 0, unsure=False)
    bench.goes("red", 3, 100)
    assert bench.until(400) == ["red lifted 3 at 100"]


def test_a_chip_has_the_whole_300_ms_to_answer_a_mended_reader(resting):
    resting.goes("red", 3, 1100)
    resting.sightings += [ReaderBlind(3, 1_200_000), TagsListed(3, frozenset({"card"}), 2_000_000)]
    assert resting.until(2299) == []
    assert resting.until(2300) == ["red lifted 3 at 1100"]


def test_the_survey_of_a_reader_that_never_failed_neither_adds_a_tag_nor_delays_a_lift(resting):
    resting.goes("red", 3, 1100)
    resting.sightings.append(TagsListed(3, frozenset({"card", "blue"}), 1_300_000))
    assert resting.until(1400) == ["red lifted 3 at 1100"]


def test_a_chip_that_a_mended_reader_finds_may_have_come_at_any_time_of_the_outage(bench):
    bench.sightings += [
        ReaderBlind(3, 100_000),
        ReaderBlind(3, 500_000),
        TagsListed(3, frozenset({"red"}), 900_000),
    ]
    assert bench.until(1100)[-1] == "red rested 3 at 900"
    assert bench.last_span == Span(100_000, 900_000, 900_000)


def test_a_chip_that_touched_rests_although_its_reader_fails(bench):
    bench.arrives("red", 3, 100)
    bench.sightings.append(ReaderBlind(3, 150_000))
    assert bench.until(300)[-1] == "red rested 3 at 100"


def test_a_chip_that_touched_a_failed_reader_rests_where_it_is_heard_now(bench):
    bench.arrives("red", 3, 100)
    bench.sightings.append(ReaderBlind(3, 150_000))
    bench.arrives("red", 4, 200)
    assert bench.until(1000)[1:] == ["red touched 4 at 200", "red passed 3 at 100", "red rested 4 at 200"]


@pytest.mark.parametrize("back", [890, 950])
def test_a_gap_while_the_reader_was_out_is_a_bounce(bench, back):
    bench.arrives("red", 3, 100)
    bench.goes("red", 3, 130)
    bench.sightings += [ReaderBlind(3, 200_000)]
    bench.arrives("red", 3, back)
    bench.until(899)
    bench.sightings += [TagsListed(3, frozenset({"red"} if back < 900 else ()), 900_000)]
    assert bench.until(2000) == ["red rested 3 at 100"]


def test_a_failed_reader_delays_no_chip_that_had_left_it_or_never_rested_there(resting):
    resting.goes("red", 3, 1100)
    resting.arrives("blue", 3, 1105)
    resting.arrives("red", 4, 1110)
    resting.arrives("blue", 5, 1110)
    resting.sightings.append(ReaderBlind(3, 1_250_000))
    assert {"red rested 4 at 1110", "blue rested 5 at 1110"} <= set(resting.until(1310))
