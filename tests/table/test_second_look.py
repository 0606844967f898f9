"""What the table can find out about a tag before a round is scored."""

import pytest

from pigasus.table.referee import Span
from pigasus.table.second_look import Question, SecondLook, Whether
from pigasus.table.sightings import ReaderBlind, TagArrived, TagsListed
from pigasus.table.tag_on_reader import Place


def look_at(bench, whether, until_ms, uid="red", reader=3):
    """Returns a function that lets time pass, and gives the answer: yes, no, or None while it is open."""
    look = SecondLook(bench.table, [Question(whether, Place(uid, reader), until_ms * 1000)])

    def answer(ms):
        bench.time_us = ms * 1000
        for sighting in bench.table.poll():
            look.see(sighting)
        return None if (confirmed := look.confirmed()) is None else bool(confirmed)

    return answer


@pytest.mark.parametrize(
    ("after", "asked", "back"), [(1599, 1610, True), (1600, 1610, False), (1400, 1410, True)]
)
def test_a_second_look_sees_a_chip_return_in_time_even_if_it_leaves_again(bench, after, asked, back):
    answer = look_at(bench, Whether.RETURNS, 1600)
    bench.arrives("blue", 3, 1100)
    bench.arrives("red", 4, 1100)
    bench.goes("red", 4, 1110)
    assert answer(1300) is None
    bench.arrives("red", 3, asked, after=after)
    bench.goes("red", 3, asked + 1)
    assert answer(3000) is back


def test_a_second_look_counts_a_first_mark_that_was_shown_but_no_stray_read(resting):
    resting.arrives("red", 4, 1100)
    resting.arrives("blue", 5, 1100)
    resting.until(1150)
    assert look_at(resting, Whether.RETURNS, 1600, "blue", 5)(1200) is True
    assert look_at(resting, Whether.RETURNS, 1600, "red", 4)(1600) is False


@pytest.mark.parametrize(("last_seen", "stays"), [(1949, [None, False]), (1950, [True, True])])
def test_a_second_look_sees_whether_a_card_stays(resting, last_seen, stays):
    answer = look_at(resting, Whether.STAYS, 2000)
    resting.goes("card", 3, 9000)
    resting.arrives("blue", 5, 1001)
    resting.goes("blue", 5, 1300)
    assert answer(1900) is None
    resting.goes("red", 3, last_seen)
    assert [answer(2000), answer(2300)] == stays


def test_a_second_look_resets_only_the_readers_of_unheard_tags_and_takes_an_unknown_card_to_stay(bench):
    questions = [Question(whether, Place("red", reader), 0) for reader, whether in enumerate(Whether)]
    assert SecondLook(bench.table, questions).readers == {2}
    assert look_at(bench, Whether.STAYS, 1000)(1000) is True


def test_a_card_that_is_nudged_stays(resting):
    answer = look_at(resting, Whether.STAYS, 2000)
    resting.goes("red", 3, 1900)
    resting.arrives("red", 3, 2100)
    assert [answer(2050), answer(2100)] == [None, True]


@pytest.mark.parametrize(("heard_at", "unheard"), [(1010, False), (1030, True), (1050, False)])
def test_only_a_chip_that_answers_during_the_reset_lay_there_unheard(bench, heard_at, unheard):
    answer = look_at(bench, Whether.UNHEARD, 1000)
    reports = {
        1005: TagsListed(3, frozenset(), 1_005_000),
        1006: ReaderBlind(4, 1_006_000),
        1007: TagsListed(4, frozenset(), 1_007_000),
        1020: ReaderBlind(3, 1_020_000),
        1040: TagsListed(3, frozenset(), 1_040_000),
        heard_at: TagArrived(3, "red", Span.exactly(heard_at * 1000)),
    }
    bench.sightings += [reports[ms] for ms in sorted(reports)]
    assert answer(1) is unheard


def test_a_reader_that_does_not_answer_its_reset_is_given_up(bench):
    answer = look_at(bench, Whether.UNHEARD, 0)
    bench.sightings.append(ReaderBlind(3, 20_000))
    assert [answer(599), answer(600)] == [None, False]
