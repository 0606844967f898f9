"""The order in which the table gives out changes, commands and deadlines. Times are in milliseconds."""

import pytest


def test_a_command_waits_for_what_came_before_it_and_holds_back_what_came_after(resting):
    resting.goes("red", 3, 1050)
    resting.arrives("blue", 5, 1095)
    resting.table.post(1_100_000, "end-round")
    resting.arrives("green", 6, 1105)
    assert resting.until(1340) == [
        "blue touched 5 at 1095",
        "blue rested 5 at 1095",
        "green touched 6 at 1105",
    ]
    assert resting.until(1350) == ["red lifted 3 at 1050", "end-round", "green rested 6 at 1105"]


@pytest.mark.parametrize(
    ("last_seen", "told"),
    [(1050, ["red lifted 3 at 1050", "deadline"]), (1051, ["deadline", "red lifted 3 at 1051"])],
)
def test_a_chip_is_lifted_before_a_deadline_only_if_that_is_certain(resting, last_seen, told):
    resting.deadline_us = 1_100_000
    assert resting.until(1150) == []
    resting.goes("red", 3, last_seen)
    assert resting.until(1400) == told


def test_a_tag_that_flickers_for_ever_cannot_hold_a_command_up(bench):
    bench.table.post(150_000, "end-round")
    for ms in range(100, 800, 100):
        bench.arrives("phone", 3, ms)
        bench.goes("phone", 3, ms + 1)
    assert "end-round" in bench.until(800)


def test_a_stray_read_holds_up_no_command(resting):
    resting.arrives("red", 4, 1100)
    resting.table.post(1_200_000, "end-round")
    assert resting.until(1300) == ["end-round"]


def test_a_command_waits_for_a_move_that_the_old_pad_has_yet_to_report(resting):
    resting.arrives("red", 4, 1090)
    resting.table.post(1_100_000, "end-round")
    assert resting.until(1150) == []
    resting.goes("red", 3, 1080)
    assert resting.until(1400)[-2:] == ["red rested 4 at 1090", "end-round"]


def test_first_marks_overtake_a_waiting_command_but_not_their_own_tags_changes(resting):
    resting.arrives("slow", 9, 1090)
    resting.goes("slow", 9, 1091)
    resting.table.post(1_100_000, "end-round")
    resting.arrives("blue", 5, 1101)
    resting.goes("blue", 5, 1102)
    resting.arrives("blue", 5, 1300)
    resting.arrives("green", 6, 1310)
    assert resting.until(1350) == [
        "slow touched 9 at 1090",
        "blue touched 5 at 1101",
        "green touched 6 at 1310",
    ]
