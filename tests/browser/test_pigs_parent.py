"""The parent's hand, and a real table's troubles."""

from playwright.sync_api import expect

from tests.browser.demo import UnwiredTable, WiredTable
from tests.browser.pigs_table import (
    ADA,
    BEN,
    begin,
    card,
    end_round,
    end_round_and_skip,
    expect_holder,
    expect_phase,
    expect_pigs,
    put,
    turn,
)

PIN = "2468"
HAND = "The parent’s hand"


def test_a_parent_corrects_a_round_and_no_single_tap_destroys_anything(demo, open_tablet):
    demo.set_pin(PIN)
    begin(demo, [ADA, {"seat": "green", "name": "Cleo"}, BEN])
    turn(demo, "seal")
    put(demo, "red-1", "fur")
    put(demo, "red-2", "eggs")
    end_round(demo)
    tablet = open_tablet(demo)
    expect_pigs(tablet, red=0, blue=0)

    tablet.tap(HAND)
    tablet.enter_pin("1111")
    expect(tablet.page.locator(".pin-pad .error")).not_to_be_empty()
    tablet.enter_pin(PIN)
    tablet.tap("Undo")
    tablet.tap("Take it back")
    tablet.tap("Has fur: Red")
    tablet.tap("Give to Ben")
    tablet.hears("Blue gets this card.")
    tablet.tap("Has fins")
    tablet.tap("Give to Ben")
    expect_holder(tablet, "fins", "blue")
    tablet.tap("Lays eggs: Red")
    assert tablet.serious_findings() == []
    tablet.tap("Remove the chip")
    tablet.tap("Yes")
    tablet.tap("Cleo: Leaves")
    tablet.tap("Yes")
    tablet.hears("Bye-bye, Cleo!")

    tablet.page.get_by_role("button", name="Abandon the game").click()
    tablet.tap("No")
    tablet.tap("Close")
    end_round_and_skip(tablet)
    expect_pigs(tablet, red=0, blue=2)

    demo.api("POST", "/api/game/commands/end-game", {})
    tablet.tap("Again")
    tablet.sees("Round 1 of 5")
    assert [player["name"] for player in demo.state()["game"]["players"]] == ["Ada", "Ben"]

    tablet.tap(HAND)
    tablet.enter_pin(PIN)
    tablet.tap("Abandon the game")
    tablet.tap("Abandon")
    expect(tablet.page.locator('.seat[data-seat="red"]')).to_have_text("Ada")


def test_dead_readers_and_stacked_chips_are_shown_with_the_remedy_and_play_goes_on(start_demo, open_tablet):
    table = start_demo("--rig", "pi", table=WiredTable)
    table.set_pin(PIN)
    table.until(lambda state: state["readers_live"])
    begin(table)
    table.do("enrol", "pigs", {"trait-eggs": "04A1A2A3A4A5A6"})
    table.do("put", "trait-eggs", "eggs")
    tablet = open_tablet(table)
    expect_phase(tablet, "waiting")
    expect(tablet.page.locator(".virtual")).to_have_count(0)

    table.do("fault", "dead", "fur")
    [sick] = table.until(lambda state: state["health"]["readers"])["health"]["readers"]
    expect(card(tablet, "fur")).to_contain_class("sick")
    tablet.sees("Has fur")
    tablet.sees(sick["message"]["en"])
    tablet.hears("Please fetch a parent.")

    table.do("fault", "dead", "centre")
    tablet.tap(HAND)
    tablet.enter_pin(PIN)
    tablet.tap("Centre")
    tablet.tap("Seal")
    expect_phase(tablet, "round")
    expect(tablet.page.get_by_role("dialog")).to_have_count(1)
    tablet.tap("Give to Ben")
    expect_holder(tablet, "fur", "blue")
    tablet.tap("Close")
    assert tablet.serious_findings() == []

    table.do("mend", "dead", "fur")
    table.do("mend", "dead", "centre")
    table.do("put", "red-1", "eggs")
    table.do("wait", 60)
    table.do("fault", "mask", "eggs")
    table.do("put", "blue-2", "eggs")
    tablet.hears("Move the chips apart")
    expect_holder(tablet, "eggs", "red")
    end_round_and_skip(tablet)
    expect_pigs(tablet, red=0, blue=1)
    expect(tablet.page.locator(".troubles")).to_have_count(0)


def test_a_table_with_no_readers_goes_to_the_set_up_and_can_be_played_on_screen(start_demo, open_tablet):
    table = start_demo(table=UnwiredTable)
    tablet = open_tablet(table)
    expect(tablet.page).to_have_url(f"{tablet.address}#/setup")

    tablet.tap("Pigasus")
    tablet.sees("The table has no readers yet, so you play on the screen.")
    tablet.tap("Play")
    tablet.tap("Turn a card")
    expect_phase(tablet, "round")
    card(tablet, "shell").click()
    expect(card(tablet, "shell").locator('[data-piece="red-1"]')).to_be_visible()
    expect(tablet.page.locator(".sick, .troubles")).to_have_count(0)


def test_only_the_parent_is_told_that_the_table_cannot_see_chips_come_down(start_demo, open_tablet):
    table = start_demo("--rig", "pi", "--steps", "none", table=WiredTable)
    table.set_pin(PIN)
    table.until(lambda state: state["health"]["timing"])
    tablet = open_tablet(table)
    assert "come down" not in tablet.page.inner_text("body")
    tablet.page.evaluate("location.hash = '#/parent'")
    expect(tablet.page.get_by_text("the table cannot see a chip come down")).to_be_visible()
