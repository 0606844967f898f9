"""What the table is told of chips that come down, hover, bounce and fall silent."""

import logging
from math import sin, tau

import pytest

from pigasus.table.referee import Span, beats
from pigasus.table.sightings import (
    LevelReading,
    ReaderBlind,
    SignalLevels,
    TagArrived,
    TagFaint,
    TagMissing,
    TagNear,
    TagsListed,
)
from pigasus.table.source import Batch
from pigasus.table.table import Posted, Table
from tests.table.touch.scripted import BLUE, PAD, RED, Scripted, coming_down


def hovering(db, until_ms, lying_db=30):
    def level(ms):
        held_db = min(db + 1.25 * sin(tau * ms / 110), 0.6 * (ms - 100))
        return max(held_db, coming_down(until_ms, lying_db)(ms))

    return level


def holds(span, ms):
    return span.after_us <= 1000 * ms <= span.by_us


@pytest.fixture
def source():
    return Scripted()


@pytest.mark.parametrize("db_per_ms", [0.25, 0.6, 1.8])
@pytest.mark.parametrize("lying_db", [9, 17, 21, 27, 33])
def test_a_chip_nears_and_then_arrives_with_a_span_round_its_touch(source, lying_db, db_per_ms):
    entry = source.bring(RED, coming_down(300, lying_db, db_per_ms))
    neared, arrived = source.until(5000).seen
    assert neared == TagNear(PAD, RED, entry.by_us)
    assert holds(arrived.span, 300)
    assert abs(arrived.span.asked_us - 300_000) < 12_000 + 6000 / db_per_ms


def test_a_slow_chip_that_enters_first_loses_to_a_fast_one_that_touches_first(source):
    slow, fast = source.bring(RED, coming_down(350, 27, 0.25)), source.bring(BLUE, coming_down(300, 27, 1.5))
    spans = {each.uid: each.span for each in source.until(1000).of(TagArrived)}
    assert beats(slow, fast)
    assert beats(spans[BLUE], spans[RED])


def test_a_chip_that_is_down_when_first_measured_keeps_the_span_of_its_entry(source):
    entry = source.bring(RED, lambda ms: 25 if ms >= 100 else -99)
    assert source.until(105).of(TagArrived) == [TagArrived(PAD, RED, entry)]


def test_a_rival_whose_first_readings_are_low_is_no_sign_of_a_hand(source):
    entry = Span(90_000, 99_940, 100_000)
    low = (LevelReading(101_000, -3, True), LevelReading(102_000, 20.5, False))
    source.say(103, SignalLevels(PAD, RED, low, more=True), TagArrived(PAD, RED, entry))
    source.say(112, SignalLevels(PAD, RED, (LevelReading(110_000, 15, True),), more=True))
    assert source.until(110).of(TagArrived) == []
    assert source.until(115).of(TagArrived) == [TagArrived(PAD, RED, entry)]
    assert source.touches.calibration.hand_us is None


def test_an_exact_sighting_passes_unchanged(source):
    source.say(10, arrived := TagArrived(PAD, RED, Span.exactly(10_000)))
    assert source.until(10).seen == [arrived]


@pytest.mark.parametrize(("db", "for_ms"), [(3, 2500), (8, 2500), (12, 700), (16, 500)])
def test_a_chip_that_hovers_counts_from_its_landing(source, db, for_ms):
    source.bring(RED, hovering(db, 100 + for_ms))
    (arrived,) = source.until(for_ms + 400).of(TagArrived)
    assert holds(arrived.span, 100 + for_ms)


def test_a_hovering_chip_is_in_no_survey_and_holds_nothing_up_and_is_never_missed(source):
    source.bring(BLUE, lambda ms: 25)
    source.bring(RED, hovering(5, 9000), gone_ms=1500)
    source.say(700, TagFaint(PAD, RED, 700_000), TagsListed(PAD, frozenset({RED, BLUE}), 700_000))
    assert source.until(1000).batch.horizon_us > 900_000
    assert source.of(TagsListed) == [TagsListed(PAD, frozenset({BLUE}), 700_000)]
    source.until(2000)
    assert [type(each) for each in source.seen if getattr(each, "uid", None) == RED] == [TagNear, TagNear]
    assert source.of(TagNear)[-1].at_us == 1_500_000
    assert (source.batch.horizon_us, source.batch.undecided_us) == (2_000_000, None)


def test_a_tag_that_keeps_one_level_arrives_in_the_end_even_if_it_seems_to_tremble(source):
    source.bring(RED, hovering(10, 60_000))
    assert source.until(9000).of(TagArrived) == []
    assert source.until(10_600).of(TagArrived)


def test_the_horizon_never_passes_an_ordinary_touch_before_it_is_told(source):
    source.bring(RED, coming_down(300, 27))
    while not source.until(source.at_us / 1000 + 5).of(TagArrived):
        horizon_us = source.batch.horizon_us
    assert horizon_us <= 300_000


def test_a_doubtful_chip_lets_the_horizon_go_but_a_command_waits_for_it(source):
    table = Table(source.touches)
    source.bring(RED, coming_down(300, 13))
    table.post(400_000, "end")
    order, most_behind_us = [], 0
    while "end" not in order:
        source.at_us += 5000
        table.poll()
        most_behind_us = max(most_behind_us, source.at_us - table.horizon_us)
        while item := table.next(None):
            order.append(item.item if isinstance(item, Posted) else item.kind)
    assert order == ["touched", "rested", "end"]
    assert source.at_us > 800_000
    assert most_behind_us <= 250_000


def test_a_race_is_not_called_while_one_of_its_chips_is_in_doubt(source):
    source.bring(RED, coming_down(300, 15))
    source.bring(BLUE, coming_down(350, 30))
    assert [each.uid for each in source.until(700).of(TagArrived)] == [BLUE]
    assert source.batch.horizon_us <= 300_000


@pytest.mark.parametrize("lying_db", [18, 24])
def test_a_bounce_keeps_the_first_touch(source, lying_db):
    def level(ms):
        return min(
            coming_down(300, lying_db, 1.6)(ms), lying_db + 3 - 0.006 * max(0, (ms - 300) * (410 - ms))
        )

    source.bring(RED, level)
    (arrived,) = source.until(2000).of(TagArrived)
    assert holds(arrived.span, 300)
    assert arrived.span.by_us < 330_000


def test_a_chip_that_is_raised_for_a_moment_after_its_touch_keeps_that_touch(source):
    source.bring(RED, lambda ms: 4 if 340 < ms < 440 else coming_down(300, 27)(ms))
    (arrived,) = source.until(1000).of(TagArrived)
    assert holds(arrived.span, 300)
    assert arrived.span.by_us < 340_000


def test_a_chip_that_is_silenced_soon_after_its_touch_had_arrived(source):
    source.bring(RED, coming_down(300, 27), gone_ms=350)
    assert [type(each) for each in source.until(1000).seen] == [TagNear, TagArrived, TagMissing]


@pytest.mark.parametrize(("again_ms", "touch_ms"), [(445, 300), (700, 700)])
def test_a_chip_that_jumps_out_of_the_field_keeps_its_touch_only_if_it_is_back_soon(
    source, again_ms, touch_ms
):
    def level(ms):
        flying_db = max(
            21 - 0.006 * (ms - 300) * (445 - ms) if ms < 370 else -9, coming_down(again_ms, 18)(ms)
        )
        return coming_down(300, 18, 1.8)(ms) if ms < 300 else min(18, flying_db)

    source.bring(RED, level, gone_ms=332)
    source.bring(RED, level, from_ms=375)
    (arrived,) = source.until(2500).of(TagArrived)
    assert abs(arrived.span.asked_us / 1000 - touch_ms) < 15


def test_a_quiet_chip_that_is_heard_again_after_a_reset_is_in_time_for_the_survey(source):
    source.bring(RED, coming_down(300, 9))
    source.say(5000, TagMissing(PAD, RED, 4_900_000, 5_000_000), ReaderBlind(PAD, 5_000_000))
    entry = source.bring(RED, lambda ms: 9, from_ms=6000)
    source.say(6002, TagsListed(PAD, frozenset({RED}), 6_002_000))
    assert source.until(6005).seen[-2:] == [TagArrived(PAD, RED, entry), TagsListed(PAD, {RED}, 6_002_000)]


def test_the_node_is_told_to_stop_measuring_a_chip_that_lies_for_as_long_as_it_goes_on(source):
    source.bring(RED, coming_down(300, 17))
    assert all(orders.measure for orders in source.until(2000).orders)
    downs = [orders.down for orders in source.orders[1:]]
    assert downs[:2] == [(1, {(PAD, RED)}), (2, {(PAD, RED)})]


def test_a_tag_whose_readings_stop_arrives_all_the_same(source):
    source.say(100, SignalLevels(PAD, RED, (LevelReading(101_000, 12.5, False),), more=True))
    source.say(100, TagArrived(PAD, RED, Span(99_000, 99_900, 100_000)))
    (arrived,) = source.until(1200).of(TagArrived)
    assert holds(arrived.span, 100)
    assert holds(arrived.span, 200)


def test_a_node_that_reports_no_levels_is_timed_by_entry_with_a_wide_margin_and_is_named(source):
    for uid, ms in ((RED, 100), (BLUE, 140), ("04CCCCCCCCCCCC", 170)):
        source.say(ms, TagArrived(PAD, uid, Span(1000 * ms - 600, 1000 * ms - 60, 1000 * ms)))
    first, soon, later = (each.span for each in source.until(200).of(TagArrived))
    assert not beats(first, soon)
    assert beats(first, later)
    health = source.touches.health()[PAD]
    assert (health.by_entry, health.trouble) == (True, None)


def land(source, count, pad_works=True):
    """Chips of all speeds, a second apart. Gives the last one's span."""
    for n in range(count):
        from_ms = source.at_us // 1000 + 5
        level = coming_down(from_ms + 200, 27, (0.6, 0.25, 1.8)[n % 3])
        source.bring(f"04{from_ms:012X}", level, from_ms, from_ms + 600, steps=pad_works, seed=from_ms)
        source.until(from_ms + 1000)
    return source.of(TagArrived)[-1].span


def test_the_landing_that_proves_a_receiver_is_itself_timed_by_its_touch():
    source = Scripted(proved=False)
    assert land(source, 1).spread_us < 10_000
    assert source.touches.calibration.proofs.proved(PAD)


def test_a_receiver_whose_steps_do_nothing_is_never_proved():
    source = Scripted(proved=False)
    land(source, 40, pad_works=False)
    assert {each.span.spread_us for each in source.of(TagArrived)} == {30_000}
    assert source.touches.health()[PAD].by_entry
    land(source, 2)
    assert not source.touches.health()[PAD].by_entry


def test_a_proof_lapses_when_the_module_is_swapped_for_one_without_steps(source):
    assert land(source, 25, pad_works=False).spread_us == 30_000


def test_a_run_of_chips_that_appear_at_once_leaves_the_proof_standing(source):
    land(source, 1)
    for n in range(30):
        entry = source.bring(f"04{n:012X}", lambda ms: 25, from_ms=2000 + 10 * n)
    assert source.until(3000).of(TagArrived)[-1].span == entry


def test_a_stray_read_of_a_chip_that_lies_next_door_holds_nothing_up(source):
    source.say(10, TagArrived(PAD + 1, RED, Span.exactly(10_000)))
    source.bring(RED, lambda ms: 6 if ms >= 100 else -99)
    assert source.until(150).batch == Batch([], 150_000)


def test_a_chip_that_hovers_at_the_top_threshold_counts_from_when_it_grows_louder(source):
    source.touches.calibration.ranges.readers[PAD] = [float(mm >= 28) + 1e-9 for mm in range(2, 37)]
    source.bring(RED, hovering(20, 700, lying_db=34))
    (arrived,) = source.until(2000).of(TagArrived)
    assert arrived.span.asked_us > 600_000


def test_the_end_of_a_round_waits_for_a_still_chip_that_is_quieter_than_the_table_expects(source):
    source.touches.calibration.ranges.readers[PAD] = [float(mm >= 23) + 1e-9 for mm in range(2, 37)]
    source.bring(RED, coming_down(300, 18))
    assert source.until(2200).of(TagArrived) == []
    assert source.batch.undecided_us <= 300_000
    assert holds(source.until(4500).of(TagArrived)[0].span, 300)


def test_the_log_says_once_when_a_reader_shows_no_landings_and_when_it_does_again(source, caplog):
    caplog.set_level(logging.INFO)
    for ms, uid in ((100, "04CCCCCCCCCCCC"), (200, "04DDDDDDDDDDDD")):
        source.say(ms, TagArrived(PAD, uid, Span(1000 * ms - 660, 1000 * ms - 60, 1000 * ms)))
    source.bring(RED, coming_down(900, 27))
    source.until(2000)
    assert [(record.levelname, record.getMessage()[:22]) for record in caplog.records] == [
        ("WARNING", "Reader 3 does not show"),
        ("INFO", "Reader 3 shows how chi"),
    ]
