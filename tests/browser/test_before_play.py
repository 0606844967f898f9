"""What the family tells the lobby stays, and Play leads round every trap."""

from playwright.sync_api import expect

from tests.browser.demo import WiredTable
from tests.browser.pigs_table import begin, end_round, expect_holder, turn


def test_two_tablets_share_one_lobby_which_outlives_the_plug(demo, open_tablet):
    tablet, phone = open_tablet(demo), open_tablet(demo, size=(667, 375))
    tablet.page.locator('[data-seat="red"]').click()
    tablet.page.get_by_label("Name").fill("Mia")
    tablet.tap("Chips: less")
    tablet.page.get_by_label("Name").press("Enter")
    expect(phone.page.locator('[data-seat="red"] .seat-rules')).to_be_visible()
    phone.tap("House rules")
    phone.page.get_by_role("button", name="Rounds: more").click(click_count=5)
    phone.tap("Done")
    demo.until(lambda state: state["lobby"]["house_rules"]["rounds"] == 10)

    demo.stop()
    demo.start()
    tablet.page.reload()
    tablet.start()
    expect(tablet.page.locator(".seat-name")).to_have_text(["Mia", "Robo", "Join in", "Join in"])
    tablet.tap("Play")
    phone.sees("Round 1 of 10")
    assert demo.state()["game"]["players"][0]["settings"] == {"chips": 3}


def test_swapped_cables_are_walked_before_the_first_game(start_demo, open_tablet):
    table = start_demo("--rig", "ideal", table=WiredTable)
    table.set_pin("2468")
    for seat, face in (("red", "1F98A"), ("blue", "1F43C")):
        table.api("PUT", f"/api/lobby/games/pigs/seats/{seat}", {"face": face, "age": 6})
    ring = table.api("GET", "/api/games")[0]["ring"]
    wiring, beak, fur = list(range(18)), ring.index("beak"), ring.index("fur")
    wiring[beak], wiring[fur] = fur, beak

    def walk(positions):
        for position in positions:
            table.do("move", "red-1", wiring[position])
            table.until(lambda state, position=position: len(state["walk"]["places"]) > position)
        table.do("move", "red-1", None)

    tablet = open_tablet(table)
    tablet.tap("Play")
    tablet.hears("Walk the ring first.")
    assert tablet.serious_findings() == []
    tablet.tap("Walk the ring")
    tablet.tap("Start")
    tablet.enter_pin("2468")
    table.until(lambda state: state["setup"])
    walk(range(4))
    tablet.tap("Back")
    tablet.sees("4 of 18")
    table.until(lambda state: not state["setup"])
    tablet.tap("Walk the ring", exact=False)
    table.until(lambda state: state["setup"])
    walk(range(4, 18))
    tablet.tap("Done")
    tablet.tap("Let’s play")

    table.do("move", "penguin", 0)
    tablet.tap("Close")
    tablet.sees("A card is still lying on the centre.")
    table.do("move", "penguin", None)
    expect(tablet.page.locator(".finding")).to_have_count(0)
    tablet.tap("Play")
    table.until(lambda state: state["game"])
    table.do("move", "penguin", 0)
    table.until(lambda state: state["game"]["in_round"])
    table.do("move", "red-1", 0)
    tablet.sees("Red, a chip goes on one of the pictures in the ring.")
    expect(tablet.page.locator('.pigs-centre [data-piece="red-1"]')).to_be_visible()
    table.do("move", "red-1", wiring[beak])
    expect_holder(tablet, "beak", "red")
    expect(tablet.page.locator(".pigs-centre .pigs-chip")).to_have_count(0)


def test_a_used_up_deck_offers_no_tie_break_and_again_leads_to_the_remedy(demo, open_tablet):
    five = ["seal", "pig", "badger", "penguin", "elephant"]
    demo.set_pin("2468")
    demo.api("PUT", "/api/cards/animals/deck", {"in_deck": False})
    demo.api("PUT", "/api/cards/animals/deck", {"in_deck": True, "ids": five})
    begin(demo)
    for animal in five:
        turn(demo, animal)
        end_round(demo)
    assert demo.state()["game"]["view"]["offer_tie_break"]
    tablet = open_tablet(demo)
    tablet.sees("You are level!")
    assert "tie-break" not in tablet.words()
    expect(tablet.page.get_by_role("button", name="Tie-break")).to_have_count(0)

    demo.api("PUT", "/api/cards/animals/deck", {"in_deck": False, "ids": ["seal"]})
    # The tablet hears of it only once it has fetched the cards again.
    tablet.page.evaluate(
        """async (version) => {
            const { live } = await import("/static/js/kit/live.js");
            while (live.state.version < version) await new Promise((later) => setTimeout(later, 50));
        }""",
        demo.state()["version"],
    )
    tablet.tap("Again")
    expect(tablet.page.locator(".lobby .finding")).to_contain_text("There are only 4 cards to play with")
    tablet.tap("Play")
    expect(tablet.page.get_by_role("link", name="Our animals")).to_be_visible()
