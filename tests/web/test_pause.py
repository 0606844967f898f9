"""The game waits for a parent, for a bounded time, and only while the parent's page is there."""

import pytest

from pigasus.store import CardRow
from tests.web.paced import PacedTable


@pytest.fixture
def table():
    table = PacedTable()
    table.start("pigs", ("red", "blue"))
    table.play("seal", "centre")
    table.play("red-1", "fur")
    return table


def hold(table, seconds, headers=None):
    for _ in range(seconds // 3):
        table.client.put("/api/game/pauses/phone", headers=headers)
        table.wait(100)
        table.wait(2900)


def test_no_round_is_scored_behind_the_dialog_and_the_timer_then_begins_again(table):
    table.wait(12_000)
    hold(table, 120, table.parent)
    assert (table.game["paused"], table.game["view"]["phase"], table.game["view"]["countdown"]) == (
        True,
        "round",
        None,
    )
    assert table.move("blue-1", "tail").json()["error"] == "paused"
    table.client.delete("/api/game/pauses/phone")
    table.wait(100)
    table.wait(12_000)
    assert (table.game["paused"], table.game["view"]["phase"]) == (False, "round")
    table.wait(2000)
    assert table.game["scores"]["red"] == 1


def test_the_pause_ends_with_the_page_that_began_it(table):
    hold(table, 3, table.parent)
    table.wait(6000)
    assert not table.game["paused"]


@pytest.mark.parametrize(("unlocked", "longest_s"), [(False, 60), (True, 600)])
def test_a_page_that_is_left_open_stops_the_game_for_a_bounded_time(table, unlocked, longest_s):
    headers = table.parent if unlocked else None
    hold(table, longest_s - 3, headers)
    assert table.game["paused"]
    hold(table, 9, headers)
    assert not table.game["paused"]


def test_a_restart_ends_the_pause(table):
    hold(table, 3)
    table.stage.restart_service()
    table.play("blue-1", "tail")
    table.wait(14_000)
    assert table.game["scores"] == {"red": 1, "blue": 1}


@pytest.mark.parametrize(("kind", "seats"), [("pigs", ("red", "blue")), ("chordata", "ab")])
def test_the_computer_waits_too_and_does_not_pounce_afterwards(kind, seats):
    def has_moved():
        return bool(
            table.client.get("/api/state").json()["virtual_table"]["lying"] or table.game["view"].get("moves")
        )

    table = PacedTable()
    table.start(kind, seats, computers=seats)
    table.wait(100)
    hold(table, 30)
    table.client.delete("/api/game/pauses/phone")
    for _ in range(10):
        table.wait(100)
    assert not has_moved()
    for _ in range(40):
        table.wait(100)
    assert has_moved()


def test_a_correction_for_a_round_that_has_passed_is_refused(table):
    moment = table.game["moment"]
    table.play("cow", "centre")
    table.wait(1500)
    assert (
        table.command("add-chip", {"trait": "tail", "seat": "blue"}, moment=moment).json()["error"]
        == "too-late"
    )


def test_a_reopened_round_is_scored_by_the_corrected_answers(table):
    table.play("blue-1", "flies")
    table.command("end-round")
    assert table.game["scores"] == {"red": 1, "blue": 0}
    table.stage.store.cards.put("pigs", CardRow("seal", traits=frozenset({"fur", "flies"})))
    table.stage.service.reload()
    assert table.game["scores"] == {"red": 1, "blue": 0}
    table.command("undo")
    table.command("end-round")
    assert table.game["scores"] == {"red": 1, "blue": 1}
