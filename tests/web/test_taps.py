"""An action from a tablet says who acts and on what, and counts for nobody and nothing else."""

import pytest

from pigasus.service.restoring import restore_from
from tests.web.paced import PacedTable

ADA, BEN, THIRD = "the key of Ada's tablet", "the key of Ben's tablet", "the key of a third tablet"


@pytest.fixture
def table():
    return PacedTable()


def error(reply):
    return reply.json()["error"]


def holders(table):
    return {trait: card["holder"] for trait, card in table.game["view"]["cards"].items() if card["holder"]}


def open_round(table, seats=("red", "blue"), **settings):
    table.start("pigs", seats, **settings)
    table.play("seal", "centre")


@pytest.fixture
def chordata(table):
    table.start("chordata", "ab", open_classes=True, specials=False)
    table.sit("a", ADA)
    table.sit("b", BEN)
    return table


def test_a_move_without_its_moment_or_with_anothers_chip_is_refused(table):
    open_round(table)
    assert error(table.move("red-1", "fur", moment=None)) == "no-moment"
    assert error(table.move("red-1", "fur", seat="blue")) == "not-yours"
    table.play("red-1", "fur")
    assert error(table.move("red-1", None, seat="blue")) == "not-yours"
    assert holders(table) == {"fur": "red"}


def test_no_chip_is_laid_between_rounds_or_for_a_round_that_is_over(table):
    open_round(table)
    old = table.game["moment"]
    table.command("end-round")
    assert error(table.move("red-1", "fur")) == "no-animal"
    table.play("cow", "centre")
    assert error(table.move("red-1", "fur", moment=old)) == "too-late"
    assert error(table.command("end-round", moment=old)) == "too-late"
    assert (table.game["view"]["animal"], table.game["view"]["cards"]) == ("cow", {})


def test_in_turns_a_second_tap_plays_and_passes_for_nobody(table):
    open_round(table, take_turns=True)
    first = table.game["moment"]
    assert [table.move(chip, pad).status_code for chip, pad in (("red-1", "fur"), ("red-2", "tail"))] == [
        204
    ] * 2
    table.wait(1000)
    assert list(table.game["view"]["cards"]) == ["fur"]
    assert table.move("red-2", "tail").json()["message"]["en"] == "It is Blue’s turn."
    assert error(table.command("pass", seat="red", moment=first)) == "too-late"
    assert error(table.command("pass", seat="red")) == "not-your-turn"
    assert table.game["view"]["turn"] == "blue"


@pytest.mark.parametrize(("later_ms", "dead_heat"), [(0, True), (60, False)])
def test_taps_are_timed_when_they_were_made(table, later_ms, dead_heat):
    open_round(table)
    made_us = table.game["now_us"]
    table.wait(10)
    table.move("red-1", "fur", made_us=made_us)
    table.wait(later_ms + 23)
    table.play("blue-1", "fur", made_us=made_us + later_ms * 1000)
    race = table.game["view"]["cards"]["fur"]["race"]
    assert race["dead_heat"] is dead_heat
    assert race["margin_ms"][0] <= later_ms <= race["margin_ms"][1]


def test_a_tablet_cannot_win_by_saying_that_it_tapped_earlier(table):
    open_round(table)
    table.wait(5000)
    table.play("red-1", "fur")
    table.wait(2000)
    table.play("blue-1", "fur", made_us=0)
    assert table.game["view"]["cards"]["fur"]["race"]["by"] == "speed"
    assert holders(table) == {"fur": "red"}


def test_the_deck_gives_another_animal_each_time(table):
    table.start("pigs", ("red", "blue"))
    turned = []
    for _ in range(4):
        state = table.client.get("/api/state").json()
        table.play(state["virtual_table"]["supply"][0], "centre")
        table.wait(300)
        turned.append(table.game["view"]["animal"])
    assert len(set(turned) - {None}) == 4
    assert "two-animals" not in table.client.get("/api/state").text


def test_the_deck_ends_a_round_in_which_a_card_is_held_as_a_real_animal_does(table):
    open_round(table)
    table.play("red-1", "fur")
    table.play("cow", "centre")
    table.wait(1500)
    assert (table.game["scores"]["red"], table.game["view"]["animal"]) == (1, "cow")


def test_who_is_out_of_a_tie_break_is_told_why(table):
    open_round(table, ("red", "blue", "green"), rounds=1)
    table.play("red-1", "fur")
    table.play("blue-1", "tail")
    table.command("end-round")
    table.command("tie-break")
    table.play("cow", "centre")
    assert error(table.move("green-1", "fur")) == "not-in-tie-break"


def test_a_card_out_of_turn_changes_nothing(chordata):
    before, card = chordata.client.get("/api/state").json(), chordata.trays(BEN)["b"][0]
    for pad in ("a-discard", "b-discard", "centre"):
        assert chordata.move(card, pad, seat="b", key=BEN).json()["message"]["en"] == "It is A’s turn."
        assert error(chordata.move(card, pad, seat="a", key=BEN)) == "not-yours"
    assert chordata.client.get("/api/state").json() | {"version": 0} == before | {"version": 0}


def test_two_cards_in_one_breath_are_one_move(chordata):
    first, second, *_ = chordata.trays(ADA)["a"]
    chordata.move(first, "a-discard", seat="a", key=ADA)
    assert error(chordata.move(second, "a-discard", seat="a", key=ADA)) == "too-late"
    chordata.wait(1000)
    assert (chordata.game["view"]["moves"], second in chordata.trays(ADA)["a"]) == (1, True)


def test_only_its_player_learns_of_a_refused_card(chordata):
    card = chordata.trays(ADA)["a"][0]
    assert (
        chordata.move(card, "centre", seat="a", key=ADA).json()["outcome"]["reason"] == "belongs-on-own-door"
    )
    chordata.wait(300)
    assert card not in chordata.client.get("/api/state").text + chordata.client.get("/api/history/1").text


def test_a_tablet_keeps_its_seat_through_a_restart_and_the_next_game(chordata):
    hand = chordata.trays(ADA)
    chordata.stage.restart_service()
    assert error(chordata.sit("a", BEN)) == "seat-taken"
    assert (chordata.trays(ADA), chordata.trays(THIRD)) == (hand, {})
    chordata.command("end-game")
    chordata.start("chordata", "ab")
    assert list(chordata.trays(ADA)) == ["a"]
    assert error(chordata.sit("a", THIRD)) == "seat-taken"
    # Ben's tablet has not shown up for this game, so it does not lock him out.
    assert chordata.sit("b", THIRD).status_code == 204
    assert chordata.trays(BEN) == {}


def test_a_seat_is_freed_by_its_own_tablet_or_by_a_parent(chordata):
    def free(seat, key, headers=None):
        return chordata.client.post(f"/api/screen/seats/{seat}/free", json={"key": key}, headers=headers)

    assert error(free("a", BEN)) == "pin-needed"
    assert [free("a", BEN, chordata.parent).status_code, free("b", BEN).status_code] == [204, 204]
    assert chordata.trays(ADA) == chordata.trays(BEN) == {}


def test_a_player_cannot_be_deleted_in_mid_game(table):
    open_round(table)
    assert error(table.client.delete("/api/players/1", headers=table.parent)) == "game-on"


def test_a_backup_from_mid_round_brings_back_the_chips_on_screen(table, tmp_path):
    store = table.stage.store
    open_round(table)
    table.play("red-1", "fur")
    with (tmp_path / "backup").open("wb") as file:
        store.backups.write(file)
    table.play("red-1", "tail")
    table.play("blue-1", "fur")
    restore_from(tmp_path / "backup", store, store.backups.put_back)
    table.stage.service.reload()
    table.wait(3000)
    assert table.client.get("/api/state").json()["virtual_table"]["lying"] == {
        "seal": "centre",
        "red-1": "fur",
    }
    assert holders(table) == {"fur": "red"}
    table.play("red-1", None)
    table.wait(3000)
    assert holders(table) == {}
