"""Each tablet plays for its own child, and all of them wait for a parent."""

from playwright.sync_api import expect

from tests.browser import pigs_table
from tests.browser.pigs_table import card, expect_holder
from tests.browser.tablet import PHONE

PAIR = [{"seat": "a", "name": "Mia", "age": 5}, {"seat": "b", "name": "Tom", "age": 9}]


def cards_in(tablet, seat):
    return tablet.page.locator(f".tray[data-owner={seat}] [data-piece]")


def test_secret_cards_and_refusals_stay_on_their_own_tablet(demo, open_tablet):
    demo.api("POST", "/api/game", {"kind": "chordata", "players": PAIR, "settings": {"open-classes": True}})
    mia, tom = open_tablet(demo), open_tablet(demo, size=PHONE)
    tom.page.locator(".tray[data-owner=a] > .button").click()
    tom.sees("Are you Mia?")
    tom.tap("No")
    for tablet, seat in ((mia, "a"), (tom, "b")):
        tablet.page.locator(f".tray[data-owner={seat}] > .button").click()
        tablet.tap("Yes")
        expect(cards_in(tablet, seat)).to_have_count(5)
    tom.sees("On another tablet")
    expect(tom.page.locator(".side").last).to_have_attribute("data-owner", "b")

    cards_in(tom, "b").first.dispatch_event("click")
    tom.page.locator('button[data-pad="a-discard"]').click()
    tom.hears("It is Mia’s turn.")
    cards_in(mia, "a").first.dispatch_event("click")
    mia.page.locator('button[data-pad="b-discard"]').click()
    expect(mia.page.locator(".bubble.refusal")).to_have_count(1)
    assert tom.page.locator(".bubble.refusal").count() == demo.state()["game"]["view"]["moves"] == 0

    tom.page.reload()
    tom.start()
    expect(cards_in(tom, "b")).to_have_count(5)


def test_a_tablet_asks_who_it_plays_for_and_a_second_tap_is_not_the_next_childs(demo, open_tablet):
    pigs_table.begin(demo, take_turns=True)
    pigs_table.turn(demo, "seal")
    tablet = open_tablet(demo)
    # With the page's clock stopped, the answer is as quick as a double tap.
    with tablet.stopping_at("Who is playing here?"):
        card(tablet, "fur").click()
        tablet.tap("Ada")
        card(tablet, "fur").click()
    expect_holder(tablet, "fur", "red")
    tablet.page.reload()
    tablet.start()
    card(tablet, "tail").click()
    tablet.hears("It is Ben’s turn.")

    tablet.tap("Play for Ben")
    tablet.page.locator('.pigs-board [data-piece="red-1"]').click()
    state = demo.until(lambda state: state["game"]["view"]["cards"]["fur"]["race"])
    assert state["virtual_table"]["lying"] == {"seal": "centre", "red-1": "fur", "blue-1": "fur"}


def test_the_game_waits_for_a_parent_and_undo_says_what_it_takes_back(demo, open_tablet):
    demo.set_pin("2468")
    pigs_table.begin(demo)
    pigs_table.turn(demo, "seal")
    pigs_table.put(demo, "red-1", "fur")
    children, phone = open_tablet(demo), open_tablet(demo, size=PHONE)
    phone.tap("The parent’s hand")
    children.sees("The game is waiting for a parent.")
    children.hears("The game is waiting for a parent.")

    phone.enter_pin("2468")
    phone.tap("Has fur: Red")
    phone.tap("Give to Ben")
    expect_holder(children, "fur", "blue")
    phone.tap("Undo")
    phone.sees("You gave “Has fur” to Ben.")
    phone.tap("Take it back")
    expect_holder(children, "fur", "red")

    phone.page.wait_for_timeout(1100)
    pigs_table.end_round(demo)
    phone.sees("The game has moved on meanwhile.")
    phone.page.close()
    expect(children.page.locator(".pause")).to_have_count(0)
