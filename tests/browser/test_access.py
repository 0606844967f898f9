"""Getting a tablet let in, and keeping it locked."""

from playwright.sync_api import expect

from tests.browser.demo import WiredTable
from tests.browser.english import english_words, vocabulary
from tests.browser.pigs_table import begin, end_round, expect_phase, turn


def visit(open_tablet, table, route="", **options):
    """A tablet that the table takes for another machine, as it does every request that a proxy has marked."""
    tablet = open_tablet(table, "api/access", start=False, **options)
    tablet.context.set_extra_http_headers({"X-Forwarded-For": "192.168.1.50"})
    tablet.open(route, start=False)
    return tablet


def test_one_tablet_gets_in_by_the_button_and_one_by_the_code_until_it_is_removed(start_demo, open_tablet):
    table = start_demo("--rig", "pi", table=WiredTable)
    table.set_pin("2468")
    first = visit(open_tablet, table, language="de")
    first.sees("Halte den Knopf am Tisch")
    assert (vocabulary(first.words()) & english_words(), first.serious_findings()) == (set(), [])
    table.do("hold_button", True)
    first.sees("Jetzt loslassen!")
    table.do("hold_button", False)
    first.start()

    code = table.api("GET", "/api/invitation")["addresses"][0].split("/")[-1]
    second = visit(open_tablet, table, code)
    second.start()
    assert "code" not in second.page.url
    first.hears("Ein neues Gerät ist dabei")

    first.page.evaluate("location.hash = '#/parent/devices'")
    first.tap("PIN eingeben")
    first.enter_pin("2468")
    first.page.get_by_role("button", name="Browser entfernen").first.click()
    first.tap("Ja")
    second.sees("Are you new here?")

    lock = first.page.get_by_role("button", name="Wieder sperren")
    expect(lock).to_be_visible()
    first.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 301_000; }")
    expect(lock).to_have_count(0)
    first.page.reload()
    first.sees("Tippen und los")


def test_the_pin_holds_only_on_a_parents_screen_and_a_round_hides_its_answers(demo, open_tablet):
    demo.api("POST", "/api/players", {"name": "Mia", "age": 5})
    demo.set_pin("2468")
    tablet = open_tablet(demo)
    page, lock = tablet.page, tablet.page.get_by_role("button", name="Lock again")

    page.locator('[data-seat="red"]').click()
    page.get_by_label("Name").fill("mia")
    tablet.tap("Done")
    tablet.tap("That’s me")
    page.locator('[data-seat="red"]').click()
    tablet.tap("Age (the younger wins a dead heat): more")
    tablet.tap("Done")
    tablet.enter_pin("2468")
    demo.until(lambda state: [player["age"] for player in state["players"]] == [6])
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(lock).to_have_count(0)

    begin(demo)
    turn(demo, "penguin")
    expect_phase(tablet, "round")
    page.evaluate("location.hash = '#/explore/pigs'")
    tablet.sees("No peeking!")
    page.reload()
    tablet.start()
    tablet.tap("Parent’s PIN")
    tablet.enter_pin("2468")
    with page.expect_response("**/api/lock"):
        tablet.tap("Penguin")
        tablet.sees("Lays eggs")
        tablet.tap("Close")
        lock.click()

    page.reload()
    tablet.start()
    expect_phase(tablet, "round")
    end_round(demo)
    tablet.hears(demo.state()["game"]["view"]["explanation"]["en"])
