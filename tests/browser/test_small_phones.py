"""What is drawn is what is there, also on a small phone held either way."""

import re

from playwright.sync_api import expect

from tests.browser.geometry import SMALL_PHONES, assert_all_in_view
from tests.browser.pigs_table import ADA, BEN, begin, end_round_and_skip, put, turn

FOUR = [ADA, BEN, {"seat": "green", "name": "Maximiliane", "age": 7}, {"seat": "yellow", "name": "Oma"}]


def test_four_people_race_tie_and_deal_chordata_with_nothing_covered(demo, open_tablet):
    begin(demo, FOUR, rounds=1, dead_heat_ms=1000)
    tablet = open_tablet(demo, size=SMALL_PHONES[0])
    page = tablet.page
    turn(demo, "seal")
    tablet.tap("Play for Ada")
    for chip in ("red-1", "blue-1", "green-1"):
        demo.move(chip, "fur")
    expect(page.locator(".pigs-bubble")).to_contain_text(
        re.compile(r"Blue stays\.\s(Red and Green|Green and Red), take your chips back")
    )
    put(demo, "yellow-1", "fins")
    assert_all_in_view(
        tablet,
        ".pigs-chip.holds, .pigs-name, .pigs-message, .pigs-pen, .pigs-actions .button, .bar .button,"
        ".tray > button, .tray.active .chip-pile, .deck",
    )

    end_round_and_skip(tablet)
    assert_all_in_view(tablet, ".finish .button > span, .pigs-message, .pigs-pen, .bar .button")
    tablet.tap("Photo finish")
    chips = page.locator(".pigs-span > img:not(.medal)")
    expect(chips).to_have_count(3)
    assert len({round(chip.bounding_box()["x"]) for chip in chips.all()}) == 1
    tablet.tap("Close")
    tablet.tap("Again")
    tablet.sees("with no tie-break?")
    tablet.tap("No")

    tablet.tap("Tie-break")
    expect(page.locator(".pigs-had")).to_have_count(2)
    expect(page.locator(".pigs-chip")).to_have_count(0)
    turn(demo, "badger")
    expect(page.get_by_role("button", name="Photo finish")).to_be_visible()
    put(demo, "blue-1", "forest")
    end_round_and_skip(tablet)
    tablet.sees("Ben has won the tie-break.")

    pair = [ADA | {"seat": "a"}, BEN | {"seat": "b"}]
    demo.api("POST", "/api/game", {"kind": "chordata", "players": pair})
    page.locator(".tray.secret.due > .button").click()
    tablet.tap("Yes")
    expect(page.locator(".hand-sign")).to_have_count(5)
    assert_all_in_view(
        tablet,
        ".hand-card, .tray .button, .class-badge, .line, .discard, .total, .bubble-words, .bar .button",
    )
