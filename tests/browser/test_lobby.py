"""Between games, and moving pieces on the virtual table."""

from playwright.sync_api import expect

from tests.browser.pigs_table import begin, card, expect_holder, expect_phase, put, turn


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_child_joins_with_a_chip_and_tomorrow_the_table_remembers_everybody(demo, open_tablet):
    tablet = open_tablet(demo)
    page = tablet.page
    tablet.sees("To join, put a chip of your colour on the centre.")
    assert tablet.serious_findings() == []

    tablet.tap("Blue chip 1")
    page.locator('.virtual [data-position="0"]').click()
    tablet.hears("Pick a face!")
    tablet.tap("Unicorn")
    tablet.hears("How old are you, Unicorn?")
    assert tablet.serious_findings() == []
    tablet.tap("5")
    tablet.sees("Unicorn")
    page.locator('[data-seat="blue"]').click()
    tablet.tap("Chips: less")
    tablet.tap("Chips: less")
    page.get_by_role("switch", name="Minus points").uncheck()
    assert tablet.serious_findings() == []
    tablet.tap("Done")
    tablet.tap("House rules")
    tablet.tap("Rounds: less")
    tablet.tap("Done")
    tablet.tap("Play")
    tablet.sees("Round 1 of 4")
    expect(page.locator(".tray[data-owner=blue] .piece")).to_have_count(2)

    demo.api("POST", "/api/game/abandon")
    tomorrow = open_tablet(demo)
    expect(tomorrow.page.locator(".seat-name")).to_have_text(["Fox", "Robo", "Unicorn", "Join in"])
    tomorrow.tap("Play")
    game = demo.until(lambda state: state["game"])["game"]
    assert [player["computer"] for player in game["players"]] == [False, True, False]
    assert game["players"][2]["settings"] == {"chips": 2, "minus-points": False}
    assert game["settings"]["rounds"] == 4


def test_between_games_cards_and_traits_tell_about_themselves(demo, open_tablet):
    tablet = open_tablet(demo)
    tablet.tap("Seal")
    tablet.hears("Seal.")
    tablet.hears("Is a mammal.")
    dialog = tablet.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Answers from the rulebook")
    assert tablet.serious_findings() == []

    demo.move("red-1", "hooves")
    expect(dialog).to_have_accessible_name("Has hooves")
    tablet.tap("Close")
    tablet.tap("Explore")
    tablet.tap("Octopus")
    expect(dialog).to_contain_text("Model-labelled")


def test_chips_are_dragged_by_mouse_and_by_two_fingers_while_the_state_keeps_changing(demo, open_tablet):
    begin(demo)
    turn(demo, "seal")
    tablet = open_tablet(demo, touch=True)
    page = tablet.page
    expect_phase(tablet, "round")
    chip = {id: page.locator(f'.tray [data-piece="{id}"]') for id in ("red-1", "red-2", "blue-1")}

    chip["red-1"].drag_to(card(tablet, "fur"))
    expect_holder(tablet, "fur", "red")
    card(tablet, "fur").locator(".pigs-chip").drag_to(page.locator(".pigs-rounds"))
    demo.until(lambda state: "red-1" not in state["virtual_table"]["lying"])

    screen = tablet.context.new_cdp_session(page)

    def fingers(what, *places):
        points = [{"id": number, **middle(place)} for number, place in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": what, "touchPoints": points})

    fingers("touchStart", chip["red-2"], chip["blue-1"])
    fingers("touchMove", card(tablet, "beak"), card(tablet, "eggs"))
    put(demo, "blue-4", "tail")
    expect_holder(tablet, "tail", "blue")
    fingers("touchMove", card(tablet, "teeth"), card(tablet, "water"))
    fingers("touchEnd")
    expect_holder(tablet, "teeth", "red")
    expect_holder(tablet, "water", "blue")
    expect(page.locator(".ghost")).to_have_count(0)


def test_a_double_tap_acts_once(demo, open_tablet):
    begin(demo)
    tablet = open_tablet(demo)
    tablet.page.locator(".tray .piece").first.wait_for()
    tablet.tap("Play for Ada")
    sent = []
    tablet.page.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def double_tap(locator):
        expect(locator).to_be_enabled()
        locator.evaluate("async (it) => { it.click(); await null; await null; it.click(); }")

    double_tap(tablet.page.locator(".deck"))
    expect_phase(tablet, "round")
    double_tap(card(tablet, "fur"))
    expect_holder(tablet, "fur", "red")
    double_tap(tablet.page.get_by_role("button", name="End round"))
    expect_phase(tablet, "scoring")
    assert [url.rsplit("/")[-1] for url in sent] == ["move", "move", "ask-to-end"]
