"""Pigs, as a family sees and hears it."""

import re

from playwright.sync_api import expect

from tests.browser.demo import WiredTable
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
from tests.browser.tablet import PHONE, PORTRAIT


def test_a_whole_game_is_played_through_the_page_on_modelled_readers(start_demo, open_tablet):
    demo = start_demo("--rig", "pi")
    pigs = next(game for game in demo.api("GET", "/api/games") if game["id"] == "pigs")
    demo.api("PUT", "/api/games/pigs/rules", {"quiet-ms": 600_000})
    tablet = open_tablet(demo)
    page = tablet.page

    page.locator('[data-seat="green"]').click()
    tablet.tap("Swap")
    tablet.tap("Panda")
    tablet.tap("7")
    tablet.tap("Play")
    tablet.hears("turn an animal!")

    for number in range(1, 6):
        tablet.sees(f"Round {number} of 5")
        demo.until(lambda state: not state["virtual_table"]["lying"])
        tablet.tap("Turn a card")
        expect_phase(tablet, "round")
        animal = demo.state()["game"]["view"]["animal"]
        name = next(piece["names"]["en"] for piece in pigs["pieces"] if piece["id"] == animal)
        expect(page.locator(".pigs-name")).to_have_text(name)
        tablet.hears(name)
        right = pigs["cards"][animal]["traits"]
        wrong = next(trait for trait in pigs["traits"] if trait not in right)

        tablet.tap("Play for Fox")
        card(tablet, right[0]).click()
        expect_holder(tablet, right[0], "red")
        tablet.tap("Play for Panda")
        card(tablet, right[1]).click()
        if number == 5:
            card(tablet, wrong).click()
            expect_holder(tablet, wrong, "green")
        expect_holder(tablet, right[1], "green")
        end_round_and_skip(tablet)
        expect_pigs(tablet, red=number, green=min(number, 4))

    tablet.sees("Fox wins!")
    tablet.hears("Fox wins!")
    assert tablet.serious_findings() == []

    demo.set_pin("2468")
    demo.api("PUT", "/api/games/pigs/rules", {"quiet-ms": 500_000})
    tablet.tap("Again")
    tablet.sees("Round 1 of 5")
    expect_pigs(tablet, red=0, green=0)
    assert demo.state()["game"]["settings"]["quiet-ms"] == 500_000


def test_a_round_tells_of_its_race_closes_by_itself_and_is_scored_chip_by_chip(demo, open_tablet):
    begin(demo, quiet_ms=4000, countdown_ms=3000)
    tablet = open_tablet(demo, size=PORTRAIT)
    expect_phase(tablet, "waiting")
    turn(demo, "seal")
    put(demo, "blue-1", "fur")
    for chip, trait in [("red-1", "fur"), ("blue-2", "eggs"), ("red-2", "fins")]:
        demo.move(chip, trait)
    tablet.hears("Red, take yours back.")
    tablet.hears("Lays eggs? No. Ben gives a pig back.")
    tablet.tap("Skip")
    expect(card(tablet, "teeth")).to_contain_class("missed")
    expect_pigs(tablet, red=1, blue=0)
    expect(card(tablet, "centre").locator(".light")).to_have_attribute("data-rhythm", "slow")

    said = tablet.said()
    scoring = said[said.index("Let’s see!") :]
    assert scoring[1:3] == ["Has fins? Yes! A pig for Ada.", "Has fur? Yes! A pig for Ben."]

    tablet.tap("Photo finish")
    expect(tablet.page.get_by_role("dialog")).to_contain_text(re.compile(r"Ahead by [\d. to]+ seconds?\."))
    assert tablet.serious_findings() == []


def test_a_family_plays_with_no_button_and_is_told_what_the_table_made_of_it(demo, open_tablet):
    begin(demo)
    tablet = open_tablet(demo, size=PHONE)
    turn(demo, "swan")
    tablet.tap("End round")
    tablet.hears("End the round with no chips? Then press again.")
    for chip, trait in [("red-1", "beak"), ("red-2", "plants"), ("blue-1", "eggs")]:
        put(demo, chip, trait)
    for chip in ("red-1", "red-2", "blue-1"):
        demo.move(chip, None)
    tablet.sees("The chips count as they lay.")
    turn(demo, "seal")
    tablet.sees("A pig for Ada. A pig for Ben. A close one costs nothing.")
    tablet.hears("Mute swan: counted!")
    expect_phase(tablet, "round")
    expect_pigs(tablet, red=1, blue=1)
    assert tablet.serious_findings() == []


def test_the_words_for_a_margin_hold_the_truth(demo, open_tablet):
    begin(demo)
    page = open_tablet(demo).page

    def in_words(*bounds_ms):
        return page.evaluate(
            "async ms => (await import('/games/pigs/margins.js')).duration(ms).en", bounds_ms
        )

    assert in_words(0, 0.52) == "at most 0.6 thousandths of a second"
    assert in_words(2.31, 3.38) == "2.3 to 3.4 thousandths of a second"
    assert in_words(19.6, 20.7) == "0.019 to 0.021 seconds"
    assert in_words(312.1, 312.9) == "0.31 to 0.32 seconds"
    assert in_words(1999.5, 2000.6) == "1.9 to 2.1 seconds"
    assert in_words(250, 250) == "0.25 seconds"


def test_early_chips_a_dead_heat_a_shared_win_and_its_tie_break(start_demo, open_tablet):
    demo = start_demo("--rig", "ideal", table=WiredTable)
    demo.set_pin("2468")
    begin(demo, rounds=1, dead_heat_ms=1000)
    tablet = open_tablet(demo, size=PHONE)
    put(demo, "red-1", "teeth")
    tablet.sees("First take all your chips back.")
    turn(demo, "seal")
    tablet.sees("Red was too early.")
    demo.move("red-1", None)

    demo.move("red-2", "fur")
    demo.move("blue-1", "fur")
    tablet.sees("It goes to the younger one.")
    tablet.hears("Red, take yours back.")
    put(demo, "red-2", "fins")
    assert tablet.serious_findings() == []
    end_round_and_skip(tablet)
    tablet.sees("Ada and Ben win!")

    tablet.tap("Tie-break")
    tablet.hears("A tie-break for Ada and Ben.")
    for piece in ("seal", "red-2", "blue-1"):
        demo.move(piece, None)
    turn(demo, "badger")
    put(demo, "blue-3", "forest")
    end_round_and_skip(tablet)
    tablet.hears("Ben wins!")

    tablet.hears("Press the button to play again!")
    demo.move("green-1", "centre")
    tablet.hears("Hello, Lion!")
    tablet.tap("Close")
    tablet.sees("Ben wins!")
    demo.move("yellow-1", "centre")
    tablet.tap("Unicorn")
    tablet.tap("7")
    expect(tablet.page.locator(".seat-name")).to_have_text(["Ada", "Lion", "Ben", "Unicorn"])


def test_a_practice_round_with_a_head_start_and_everybody_against_the_table(demo, open_tablet):
    begin(
        demo,
        [{**ADA, "settings": {"head-start-s": 0}}, {**BEN, "settings": {"head-start-s": 3}}],
        practice=True,
        together=True,
    )
    tablet = open_tablet(demo)
    tablet.sees("This round is just for practice.")
    turn(demo, "seal")
    tablet.hears("Red: wait a moment!")
    tablet.hears("Red: go!")
    # The demo's clock falls behind the page's whenever its process has to wait.
    demo.until(lambda state: state["game"]["now_us"] > state["game"]["view"]["waits"].get("red", 0))
    put(demo, "red-1", "fur")
    end_round(demo)
    tablet.hears("Has fur? Yes!")
    tablet.tap("Skip")
    tablet.sees("Round 1 of 5")
    expect_pigs(tablet, team=0, table=0)
