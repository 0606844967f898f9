"""A tag that several readers hear goes to one of them. Times are in milliseconds."""

import pytest

from pigasus.table.referee import Span
from pigasus.table.sightings import ReaderBlind, TagFaint, TagsListed


def test_a_survey_does_not_bring_back_a_stray_read_that_was_missed_just_after_it(resting):
    resting.sightings.append(ReaderBlind(4, 1_000_000))
    resting.arrives("red", 4, 1100)
    resting.sightings.append(TagsListed(4, frozenset({"red"}), 1_210_000))
    resting.goes("red", 4, 1200)
    resting.goes("red", 3, 3000)
    assert resting.until(9000) == ["red lifted 3 at 3000"]


def test_a_stray_read_does_not_take_a_chip_from_a_reader_that_has_just_failed(resting):
    resting.arrives("red", 4, 1100)
    resting.sightings.append(ReaderBlind(3, 1_400_000))
    resting.sightings += [TagFaint(4, "red", ms * 1000) for ms in range(1500, 4000, 300)]
    resting.sightings.append(TagsListed(3, frozenset({"card", "red"}), 4_000_000))
    assert not any("rested" in line or "lifted" in line for line in resting.until(9000))


def test_a_move_keeps_its_true_time_although_the_old_pad_reports_later(resting):
    resting.arrives("red", 4, 1100)
    assert resting.until(1120) == []
    resting.goes("red", 3, 1080)
    assert resting.until(1300) == ["red touched 4 at 1100", "red lifted 3 at 1080", "red rested 4 at 1100"]


def test_a_stray_read_neither_moves_a_chip_nor_outlives_its_lifting(resting):
    resting.arrives("red", 4, 1100)
    assert resting.until(5000) == []
    resting.goes("red", 3, 5000)
    resting.until(5050)
    resting.goes("red", 4, 5010)
    assert "red lifted 3 at 5000" in (told := resting.until(6000))
    assert not any("rested" in line for line in told)


def test_an_earlier_stray_read_gives_a_moved_chip_no_head_start(resting):
    resting.arrives("red", 4, 1100)
    resting.until(5000)
    resting.goes("red", 3, 5000)
    assert resting.until(5300)[-1] == "red rested 4 at 5050"
    assert resting.last_span.after_us == 5_000_000


def test_of_two_readers_that_hear_a_newcomer_the_steady_one_has_it(bench):
    bench.arrives("red", 4, 100)
    bench.arrives("red", 3, 102)
    bench.sightings.append(TagFaint(4, "red", 160_000))
    assert [line for line in bench.until(2000) if "rested" in line] == ["red rested 3 at 102"]


def test_a_reader_that_lost_a_chip_to_a_stray_read_has_it_back_when_that_ends(bench):
    bench.arrives("red", 3, 100)
    bench.arrives("red", 4, 102)
    bench.sightings.append(TagFaint(3, "red", 160_000))
    assert bench.until(1000)[-1] == "red rested 4 at 102"
    bench.goes("red", 4, 1000)
    assert bench.until(2000)[-1] == "red rested 3 at 1050"


def test_a_stray_read_during_an_outage_does_not_inherit_the_chip_when_it_is_lifted(resting):
    resting.sightings.append(ReaderBlind(3, 1_100_000))
    resting.arrives("red", 4, 1110)
    resting.sightings.append(TagsListed(3, frozenset({"card", "red"}), 1_150_000))
    assert resting.until(3000) == ["red touched 4 at 1110", "red passed 4 at 1110"]
    resting.goes("red", 3, 3000)
    resting.goes("red", 4, 3010)
    assert not any("rested" in line for line in resting.until(9000))


def test_a_stray_read_that_is_missed_late_does_not_rest_in_place_of_a_chip_that_only_passed(bench):
    bench.sightings.append(ReaderBlind(3, 0))
    bench.arrives("red", 3, 100)
    bench.arrives("red", 4, 103)
    bench.sightings += [TagsListed(3, frozenset({"red"}), 150_000), TagFaint(4, "red", 170_000)]
    bench.goes("red", 3, 210)
    told = bench.until(320)
    bench.goes("red", 4, 215)
    assert not any("rested" in line for line in told + bench.until(2000))


def test_only_tags_that_count_there_are_heard_on_a_reader(resting):
    resting.arrives("blue", 4, 1100)
    resting.arrives("red", 4, 1100)
    resting.goes("card", 3, 1100)
    resting.until(1200)
    assert [resting.table.presence.heard_on(reader) for reader in (3, 4)] == [["red"], ["blue"]]


def test_a_stray_read_must_outlast_the_failure_of_the_chips_reader_by_200_ms(resting):
    resting.arrives("red", 4, 1100)
    resting.sightings.append(ReaderBlind(3, 3_000_000))
    assert resting.until(3199) == ["red touched 4 at 1100"]
    assert resting.until(3200) == ["red lifted 3 at 1100", "red rested 4 at 1100"]


def test_a_fitful_reader_takes_a_chip_from_a_failed_one_after_a_steady_second(resting):
    resting.sightings.append(ReaderBlind(3, 1_000_000))
    resting.arrives("red", 4, 1100)
    resting.sightings.append(TagFaint(4, "red", 1_200_000))
    assert resting.until(2199) == ["red touched 4 at 1100"]
    assert resting.until(2200)[-1] == "red rested 4 at 1100"


def test_a_gap_starts_that_steady_second_again(resting):
    resting.sightings.append(ReaderBlind(3, 1_000_000))
    resting.arrives("red", 4, 1100)
    resting.goes("red", 4, 1150)
    resting.arrives("red", 4, 1250)
    assert resting.until(2249) == ["red touched 4 at 1100"]
    assert resting.until(2250)[-1] == "red rested 4 at 1100"


def test_of_two_readers_that_hear_a_newcomer_equally_well_the_first_has_it_after_half_a_second_more(bench):
    bench.arrives("red", 3, 100)
    bench.arrives("red", 4, 102)
    assert bench.until(799) == ["red touched 3 at 100"]
    assert bench.until(800) == ["red rested 3 at 100"]
    assert bench.until(5000) == []


def test_a_resting_chip_goes_to_another_reader_only_when_its_own_has_faltered_twice_since(resting):
    resting.sightings += [TagFaint(3, "red", 1_010_000), TagFaint(3, "red", 1_020_000)]
    resting.arrives("red", 4, 1100)
    resting.sightings.append(TagFaint(3, "red", 1_500_000))
    assert resting.until(2000) == []
    resting.sightings.append(TagFaint(3, "red", 2_100_000))
    assert resting.until(2100) == ["red lifted 3 at 1100", "red touched 4 at 1100", "red rested 4 at 1100"]


def test_a_gap_counts_against_a_reader_as_a_faint_answer_does(bench):
    bench.arrives("red", 3, 100)
    bench.arrives("red", 4, 102)
    bench.goes("red", 3, 105)
    bench.arrives("red", 3, 160)
    assert [line for line in bench.until(2000) if "rested" in line] == ["red rested 4 at 102"]


def test_a_stray_read_that_stops_leaves_no_trace(resting):
    resting.arrives("red", 4, 1100)
    resting.goes("red", 4, 1150)
    resting.goes("red", 3, 1200)
    assert resting.until(3000) == ["red lifted 3 at 1200"]


def test_of_two_readers_that_hear_a_moved_chip_only_one_is_announced(resting):
    resting.arrives("red", 4, 1100)
    resting.arrives("red", 5, 1101)
    resting.goes("red", 3, 1105)
    assert resting.until(1200) == ["red touched 4 at 1100"]


@pytest.mark.parametrize(
    ("last_seen", "faint", "span_ms"),
    [
        (1110, False, (1099, 1100)),
        (1111, False, (1099, 1161)),
        (1400, False, (1099, 1450)),
        (1401, False, (1401, 1451)),
        (1200, True, (1200, 1250)),
    ],
)
def test_a_chip_that_both_readers_heard_for_a_while_is_timed_with_that_doubt(
    resting, last_seen, faint, span_ms
):
    resting.arrives("red", 4, 1100)
    resting.sightings += [TagFaint(4, "red", 1_150_000)] * faint
    resting.goes("red", 3, last_seen)
    assert resting.until(3000)[-1] == f"red rested 4 at {span_ms[1]}"
    assert resting.last_span == Span(*(ms * 1000 for ms in (*span_ms, span_ms[1])))


def test_a_stray_read_that_came_first_costs_the_true_reader_nothing(bench):
    bench.arrives("red", 4, 100)
    bench.arrives("red", 3, 102)
    bench.goes("red", 4, 200)
    assert "red rested 3 at 102" not in bench.until(449)
    assert bench.until(450)[-1] == "red rested 3 at 102"


def test_a_first_mark_that_has_been_shown_keeps_its_time(resting):
    resting.sightings.append(ReaderBlind(3, 1_000_000))
    resting.arrives("red", 4, 1100)
    resting.goes("red", 3, 1200)
    assert resting.until(3000)[-1] == "red rested 4 at 1100"


def test_a_newcomer_rests_on_time_once_a_stray_read_has_faltered_or_stopped(bench):
    for uid in ("red", "blue"):
        bench.arrives(uid, 3, 100)
        bench.arrives(uid, 4, 102)
    bench.sightings.append(TagFaint(4, "red", 160_000))
    bench.goes("blue", 4, 200)
    assert bench.until(300)[2:] == ["red rested 3 at 100", "blue rested 3 at 100"]


def test_a_chip_that_passes_over_two_pads_is_given_up_on_each_in_its_own_time(bench):
    for reader, ms in ((4, 100), (3, 150)):
        bench.arrives("red", reader, ms)
        bench.goes("red", reader, ms + 30)
    assert bench.until(430)[-1] == "red passed 4 at 100"


def test_a_stray_read_on_a_failed_reader_is_forgotten_when_the_chip_rests(bench):
    bench.arrives("red", 3, 100)
    bench.arrives("red", 4, 102)
    bench.sightings.append(ReaderBlind(4, 150_000))
    assert bench.until(1000) == ["red touched 3 at 100", "red rested 3 at 100"]


def test_a_reader_that_was_outvoted_must_hear_the_chip_for_the_whole_200_ms_again(bench):
    bench.arrives("red", 3, 100)
    bench.goes("red", 3, 190)
    bench.arrives("red", 4, 195)
    bench.arrives("red", 3, 250)
    bench.until(1000)
    bench.goes("red", 4, 1000)
    assert bench.until(1249) == ["red touched 3 at 1050"]
