"""A builder's first evenings: the set-up on the bench, and Pigs on six readers with untagged trait cards."""

from playwright.sync_api import expect

from tests.browser.demo import WiredTable
from tests.browser.english import vocabulary


def test_the_bench_has_no_ring_and_six_readers_show_where_the_cards_go(start_demo, open_tablet):
    bench = start_demo("--rig", "bench", table=WiredTable)
    bench.set_pin("2468")
    tablet = open_tablet(bench, "#/setup")
    tablet.sees("Tag the chips")
    seen = vocabulary(tablet.words())
    tablet.tap("Which reader is which?", exact=False)
    tablet.tap("Start")
    tablet.enter_pin("2468")
    tablet.sees("Put the chip on “Yes”.")
    for count, reader in enumerate((1, 0), 1):
        seen |= vocabulary(tablet.words())
        bench.do("move", "red-1", reader)
        bench.until(lambda state, count=count: len(state["walk"]["places"]) == count)
    tablet.sees("The table knows where “Yes” and “No” are.")
    tablet.page.evaluate("location.hash = '#/'")
    tablet.sees("To join")
    assert (seen | vocabulary(tablet.words())) & {"ring", "centre", "walk", "clockwise", "trait"} == set()
    tablet.close()
    bench.stop()

    bench.flags = ("--rig", "six")
    bench.start()
    six = bench
    six.token = six.api("POST", "/api/unlock", {"pin": "2468"})["token"]
    six.api("PUT", "/api/lobby", {"kind": "pigs"})
    six.api("PUT", "/api/lobby/games/pigs/rules", {"topic": "numbers"})
    six.api("PUT", "/api/lobby/games/pigs/seats/red", {"face": "1F98A", "age": 6})
    tablet = open_tablet(six)
    tablet.sees("Walk the ring again")
    six.api("POST", "/api/setup/walk", {"page": "test"})
    for count in range(6):
        six.api("PUT", "/api/setup/pages/test")
        six.do("move", "red-1", count)
        six.until(lambda state, count=count: len(state["walk"]["places"]) > count)
    six.do("lift", "red-1")
    asked = six.until(lambda state: state["walked"])["lobby"]["lay_out"]["ring"]
    tablet.tap("Play")
    for position, card in enumerate(asked[1:], 1):
        expect(tablet.page.locator(f'.lay-out [data-position="{position}"]')).to_have_text(
            card["caption"]["en"]
        )
    assert (tablet.serious_findings(), six.state()["game"]) == ([], None)
    tablet.tap("They lie like this")
    assert six.until(lambda state: state["game"])["game"]["ring"][1:] == [card["id"] for card in asked[1:]]
