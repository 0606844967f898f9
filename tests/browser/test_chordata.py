"""Chordata on the tablet, in real Chromium."""

import random
import re
from itertools import count

from playwright.sync_api import expect

from pigasus.games.chordata import computer, rules
from pigasus.games.chordata.auto_player import hands
from pigasus.games.chordata.state import State, dealt, rules_of
from pigasus.games.seating import Player, Seating
from tests.browser.demo import WiredTable
from tests.browser.geometry import assert_all_in_view
from tests.browser.tablet import PORTRAIT

NAME = "<b>Ö'=1+1"
PLAYERS = [
    {"seat": "a", "name": NAME, "age": 5, "face": "1F98A"},
    {"seat": "b", "name": "Jonas", "age": 9, "face": "1F438"},
]
QUICK = {"rest-ms": 50, "lift-ms": 150}


def begin(demo, players=PLAYERS, **settings):
    demo.api("POST", "/api/game", {"kind": "chordata", "players": players, "settings": QUICK | settings})


def play(page, piece, pad):
    # A tray shifts as cards come and go, so a tap at a point on the screen could miss.
    page.locator(f'.tray [data-piece="{piece}"]:not(.out)').dispatch_event("click")
    page.locator(f'button[data-pad="{pad}"]').click()


def show_hand(tablet, seat, first_time):
    for button in tablet.page.locator(f".tray[data-owner={seat}] > .button").all():
        button.click()
    if first_time:
        tablet.tap("Yes")


def test_two_people_play_from_the_deal_to_the_winner(demo, open_tablet):
    begin(demo)
    demo.until_said("turn")
    tablet = open_tablet(demo)
    page = tablet.page
    expect(page.locator(".side[data-owner=b]")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    tablet.sees(f"{NAME}, your turn!")
    tablet.hears(f"{NAME}, your turn!")
    page.locator(".bubble.prompt").click()
    first, again = tablet.said()
    assert again.startswith(first)

    # The test keeps its own table, to know good moves and what the page must show.
    state = State(dealt(rules_of(Seating((Player("a", "", 5), Player("b", "", 9))))))
    key = page.evaluate("async () => (await import('/static/js/kit/own-seat.js')).TABLET_KEY")
    tapped = set()
    for moves in count(1):
        at = state.situation
        move = computer.choose(at, hands(state, 1)[at.turn], random.Random(moves))
        # Each seat makes each kind of move by tapping once. Its repeats go straight to the route.
        if (kind := (at.turn, rules.kind_of(move))) in tapped and not at.choosing:
            body = {"piece": move.piece, "pad": move.pad, "seat": at.turn, "key": key}
            demo.api("POST", "/api/sim/move", body | {"moment": demo.state()["game"]["moment"]})
        else:
            tapped.add(kind)
            expect(page.locator(f".side[data-owner={at.turn}]")).to_contain_class("moves")
            show_hand(tablet, at.turn, first_time=moves <= 2)
            if at.choosing:
                tablet.hears("choose an animal with a star")
                expect(page.locator(".dancer.takeable")).to_have_count(len(rules.takeable(at)))
                for starless in page.locator(".dancer.dimmed:has(.dancer-number)").all():
                    starless.click()
            if moves == 1:
                assert kind == ("a", "discard")
                tablet.sees("No card fits yet.")
                expect(page.locator("[data-marked]")).to_have_attribute("data-pad", "a-discard")
            play(page, move.piece, move.pad)
        state = State(rules.after(at, move), (*state.acts, move))
        demo.until(lambda now, moves=moves: now["game"]["view"]["moves"] == moves)
        if state.situation.finished:
            break

    assert "take" in map(rules.kind_of, state.acts)
    for seat, score in rules.scores(state.situation).items():
        expect(page.locator(f".side[data-owner={seat}] .total")).to_have_text(str(score))
    standing = sum(map(len, state.situation.lines.values()))
    expect(page.locator(".line .dancer")).to_have_count(standing)
    [winner] = [player["name"] for player in PLAYERS if player["seat"] in rules.winners(state.situation)]
    tablet.sees(f"{winner} wins!")
    tablet.hears(f"{winner} wins!")
    tablet.hears("Too small: it could not follow number 7.")
    assert page.locator(".chordata b").count() == 0
    assert_all_in_view(tablet, ".line .dancer, .total, .finish .button")


def test_a_child_plays_the_computer_in_german_and_a_parent_steps_in(demo, open_tablet):
    demo.api("PUT", "/api/language", {"language": "de"})
    begin(demo, [PLAYERS[0], PLAYERS[1] | {"computer": True}], **{"open-classes": True})
    tablet = open_tablet(demo, language="de", size=PORTRAIT)
    page = tablet.page
    tablet.tap("Meine Karten zeigen")
    expect(page.locator(".tray [data-piece]")).to_have_count(5)
    held = page.locator(".tray [data-piece]").evaluate_all("cards => cards.map(card => card.dataset.piece)")
    animal = next(card for card in held if re.match("amphibians|birds|fishes|reptiles", card))

    play(page, animal, "a-mammals")
    tablet.hears("Ist das ein Säugetier? Nein")
    expect(page.locator(".bubble.refusal .dancer")).to_have_count(2)
    assert tablet.serious_findings() == []
    page.locator(f'.tray [data-piece="{animal}"].fits').click()
    class_ = animal.split("-")[0]
    expect(page.locator(".line[data-marked]")).to_have_attribute("data-pad", f"a-{class_}")
    page.locator(f".class-badge.of-{class_}").click()
    demo.until(lambda now: now["game"]["view"]["moves"] == 2)
    tablet.hears("du bist dran")

    tablet.tap("So geht’s")
    tablet.sees("Ein Schlüssel öffnet")
    assert not re.search("Tür|Feld", page.get_by_role("dialog").inner_text())
    assert not re.search(r"\b(the|your|Discard|Deck|turn|card)\b", tablet.words())
    tablet.tap("Schließen")

    tablet.tap("Die Elternhand")
    tablet.tap("Im Stapel: weniger")
    tablet.tap("So weiterzählen")
    expect(page.locator(".pile .backs").first).to_have_text("32")
    tablet.tap("Die Elternhand")
    tablet.tap("Beenden und werten")
    tablet.tap("Beenden")
    tablet.sees("Noch mal")
    assert "Du gewinnst" not in tablet.words()


def test_a_real_tables_help_shows_its_pads_and_the_history_follows_another_device(start_demo, open_tablet):
    table = start_demo(table=WiredTable)
    table.set_pin("2468")
    begin(table)
    tablet = open_tablet(table)
    page = tablet.page
    tablet.tap("How to play")
    expect(page.locator(".dialog .pad-map .place.owned")).to_have_count(12)

    table.api("POST", "/api/game/commands/end-game", {})
    tablet.sees("No points, so nobody wins.")
    table.api("DELETE", "/api/game")
    page.route("**/api/history", lambda route: route.abort())
    tablet.open("#/history", start=False)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.unroute("**/api/history")
    tablet.tap("Try again")
    tablet.tap("Ended with no winner", exact=False)
    expect(page.locator(".past-result")).to_be_visible()
    table.api("DELETE", "/api/history/1")
    tablet.sees("That game is not in the history.")
