"""Who is let in, and who may call what. A visitor's address is not the table's own, at the ASGI level."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from starlette.requests import Request

from pigasus.cli.serve import reset_pin
from pigasus.store import Store
from pigasus.table.sightings import ButtonChanged
from pigasus.web.access import devices
from pigasus.web.access.links import LINK_LIFE_S, Links
from pigasus.web.access.rules import RULES, Who
from pigasus.web.pin import FREE_TRIES
from pigasus.web.route_table import named_routes
from pigasus.web.routes import access
from tests.web.served import PLAYERS, as_parent, client_of, move, served, until

VISITOR = "192.168.1.50"
BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
# Stated again here, so that opening a route to the whole network takes two deliberate changes.
FOR_ANYONE = {
    *("GET /", "GET /static/{path}", "GET /games/{path}", "GET /pictures/{folder}/{name}.svg"),
    *("GET /api/openapi.json", "GET /api/access", "POST /api/access", "POST /api/unlock"),
    *("GET /api/languages", "GET /locale/{code}.json"),
}
CHANGES_WITHOUT_PIN = {
    *("POST /api/speaker/sentences", "POST /api/speaker/tunes"),
    *("POST /api/game", "DELETE /api/game", "POST /api/game/commands/{name}", "POST /api/players"),
    "POST /api/game/skip",
    *("POST /api/pin", "POST /api/lock", "POST /api/links", "PUT /api/language", "PUT /api/date"),
    *(
        f"POST /api/{table}/{action}"
        for table in ("screen", "sim")
        for action in ("move", "seats/{seat}", "seats/{seat}/free")
    ),
    *("PUT /api/game/pauses/{page}", "DELETE /api/game/pauses/{page}"),
    *("PUT /api/setup/pages/{page}", "DELETE /api/setup/pages/{page}"),
    *("PUT /api/lobby", "POST /api/lobby/play", "PUT /api/lobby/newcomers/{id}"),
    *("PUT /api/lobby/games/{kind}/rules", "PUT /api/lobby/games/{kind}/seats/{seat}"),
    "DELETE /api/lobby/games/{kind}/seats/{seat}",
}


@pytest.fixture
def table():
    with served(real=True) as client:
        yield client


def visitor(table):
    return client_of(table.app, VISITOR)


def call(client, route):
    method, path = re.sub(r"\{\w+\}", "1", route.replace("{sheet_id}", "address")).split()
    reply = client.request(method, path, json={}, headers={"Authorization": "Bearer guess"})
    return reply.status_code, reply.json()["error"]


def code_of(table, parent):
    return table.get("/api/invitation", headers=parent).json()["addresses"][0].split("?code=")[1]


def test_the_table_of_rules_has_every_route_and_no_other():
    with served() as demo:
        demo.get("/api/history")
        assert {name for name, _, _ in named_routes(demo.app.routes)} == set(RULES)


def test_a_device_that_is_not_in_gets_only_the_page_that_says_how():
    with served() as demo:
        stranger = visitor(demo)
        for route in RULES.keys() - FOR_ANYONE:
            assert (route, *call(stranger, route)) == (route, 401, "not-let-in")
        for path in ("/", "/static/js/shell/main.js", "/pictures/common/logo.svg"):
            assert stranger.get(path).status_code == 200
        assert stranger.get("/api/access").json()["let_in"] is False


def test_all_that_a_child_may_not_change_needs_the_pin_even_from_the_tables_own_computer():
    with served() as demo:
        as_parent(demo)
        changes = {route for route in RULES if not route.startswith("GET")}
        secrets = {
            route for route in RULES if re.match(r"GET /api/(backups|devices|invitation|paper/{)", route)
        }
        for route in (changes | secrets) - CHANGES_WITHOUT_PIN - FOR_ANYONE:
            assert (route, *call(demo, route)) == (route, 401, "pin-needed")


def test_a_route_that_is_missing_from_the_rules_needs_the_pin(table, monkeypatch):
    monkeypatch.delitem(RULES, "GET /api/state")
    assert asyncio.run(table.app.state.gate.who_may("GET", "/api/state")) is Who.PARENT


@pytest.mark.parametrize(
    ("client", "headers", "status"),
    [
        ("::1", {}, 200),
        ("192.168.1.7", {}, 200),
        ("127.0.0.1", {"X-Forwarded-For": VISITOR}, 401),
        (VISITOR, {"X-Forwarded-For": "127.0.0.1", "Host": "localhost"}, 401),
    ],
)
def test_only_the_tables_own_computer_needs_no_letting_in(table, client, headers, status):
    caller = TestClient(table.app, "http://192.168.1.7", client=(client, 50000))
    assert caller.get("/api/state", headers=headers).status_code == status


def test_a_stranger_cannot_choose_the_first_pin(table):
    assert visitor(table).post("/api/pin", json={"pin": "1234"}).json()["error"] == "not-let-in"
    assert visitor(table).post("/api/access", json={"pin": "1234"}).json()["error"] == "no-pin"
    assert table.get("/api/state").json()["pin_set"] is False


def test_the_pin_lets_a_device_in_for_good_but_does_not_unlock_it(tmp_path):
    with served(real=True, directory=tmp_path) as table:
        as_parent(table)
        tablet = visitor(table)
        assert tablet.post("/api/access", json={"pin": "1111"}).json()["error"] == "wrong-pin"
        assert tablet.get("/api/state").status_code == 401
        reply = tablet.post("/api/access", json={"pin": "2468", "name": "iPad"})
        assert "HttpOnly" in reply.headers["set-cookie"]
        assert tablet.get("/api/backups").json()["error"] == "pin-needed"
    token = reply.json()["token"]
    assert not any(token.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())

    with served(real=True, directory=tmp_path) as restarted:
        again, program = visitor(restarted), visitor(restarted)
        again.cookies = tablet.cookies
        assert again.get("/api/state").status_code == 200
        assert "Max-Age" in again.get("/api/access").headers["set-cookie"]
        assert program.get("/api/state", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_a_program_that_has_the_pin_needs_nothing_else(table):
    as_parent(table)
    program = visitor(table)
    token = program.post("/api/unlock", json={"pin": "2468"}).json()["token"]
    assert program.get("/api/state", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_a_strangers_guesses_slow_strangers_down_and_not_the_parent(table):
    as_parent(table)
    routes = ["/api/access", "/api/unlock"] * 6
    with ThreadPoolExecutor(len(routes)) as pool:
        replies = list(pool.map(lambda route: visitor(table).post(route, json={"pin": "1111"}), routes))
    assert [reply.json()["error"] for reply in replies].count("wrong-pin") == FREE_TRIES
    assert table.post("/api/unlock", json={"pin": "2468"}).status_code == 200


def test_the_printed_code_lets_in_until_a_parent_makes_a_new_one(table):
    parent = as_parent(table)
    code, first, second = code_of(table, parent), visitor(table), visitor(table)
    for wrong in ("-", "ü", code[:-1]):
        assert first.post("/api/access", json={"code": wrong}).json()["error"] == "wrong-code"
    assert first.post("/api/access", json={"code": f" {code.upper().replace('-', ' ')}"}).status_code == 201
    assert code not in first.get("/api/address").text + first.get("/api/state").text

    table.delete("/api/invitation", headers=parent)

    assert second.post("/api/access", json={"code": code}).status_code == 401
    assert second.post("/api/access", json={"code": code_of(table, parent)}).status_code == 201
    assert first.get("/api/state").status_code == 200


def test_a_parent_lists_devices_and_removes_one_even_while_it_is_unlocked(table):
    parent = as_parent(table)
    tablet, phone = visitor(table), visitor(table)
    tablet.post("/api/access", json={"pin": "2468", "name": "iPad"})
    phone.post("/api/access", json={"code": code_of(table, parent), "name": "Phone"})
    unlocked = {"Authorization": f"Bearer {phone.post('/api/unlock', json={'pin': '2468'}).json()['token']}"}
    listed = tablet.get("/api/devices", headers=parent).json()
    assert [(d["name"], d["way"], d["is_caller"]) for d in listed] == [
        ("Phone", "code", False),
        ("iPad", "pin", True),
    ]
    assert "hash" not in str(listed)
    assert abs(listed[0]["let_in_at"] - time.time()) < 600

    assert tablet.delete(f"/api/devices/{listed[0]['id']}", headers=parent).status_code == 204

    assert phone.get("/api/state", headers=unlocked).json()["error"] == "not-let-in"
    assert tablet.get("/api/state").status_code == 200
    assert tablet.delete(f"/api/devices/{listed[0]['id']}", headers=parent).status_code == 404


def test_a_full_list_drops_the_device_that_was_used_longest_ago():
    known = devices.Devices(Store.open(None))
    daily, forgotten, *_ = (known.let_in("iPad", "pin", 0) for _ in range(devices.MOST_DEVICES))
    known.note_seen(known.find(daily), 86_400)
    newest = known.let_in("Phone", "pin", 86_400)
    assert [bool(known.find(token)) for token in (daily, forgotten, newest)] == [True, False, True]


def test_answers_need_the_pin_while_a_round_is_open(table):
    parent = as_parent(table)
    game = table.post("/api/game", json={"kind": "pigs", "players": PLAYERS, "on_screen": True}).json()["id"]
    answers = ["/api/animals", "/api/cards", "/api/cards/animals/sheet.csv", f"/api/history/{game}"]
    answers.append("/api/history/players/1")
    assert {table.get(path).status_code for path in answers} == {200}

    move(table, "seal", "centre")
    until(table, lambda state: state["game"]["view"]["phase"] == "round")

    for path in (*answers, "/api/paper/pigs-solutions.pdf", "/api/paper/Pigs-Solutions.pdf.pdf"):
        assert (path, table.get(path).json()["error"]) == (path, "pin-needed")
        assert table.post("/api/links", json={"path": path}).status_code == 401
    assert {table.get(path, headers=parent).status_code for path in answers} == {200}
    table.post("/api/game/abandon", headers=parent)
    assert {table.get(path).status_code for path in answers} == {200}


def test_in_a_round_the_games_come_without_answers_and_the_last_scoring_keeps_its_why(table):
    parent = as_parent(table)
    table.post("/api/game", json={"kind": "pigs", "players": PLAYERS, "on_screen": True})
    whole = table.get("/api/games").json()
    whys = {card: entry["why"] for card, entry in whole[0]["cards"].items()}
    move(table, "penguin", "centre")
    until(table, lambda state: state["game"]["in_round"])

    hidden = table.get("/api/games")
    assert (hidden.json()[0]["cards"], hidden.json()[0]["answers_hidden"]) == ({}, True)
    assert not any(why["en"] in hidden.text for card in whys.values() for why in card.values())
    assert hidden.json()[1] == whole[1]
    assert table.get("/api/games", headers=parent).json() == whole
    assert table.get("/api/state").json()["game"]["view"]["explanation"] is None

    table.post("/api/game/commands/end-round")
    assert table.get("/api/games").json() == whole
    for piece, pad in (("penguin", None), ("seal", "centre")):
        move(table, piece, pad)
    view = until(table, lambda state: state["game"]["in_round"])["game"]["view"]
    assert view["explanation"] == whys["penguin"][view["last"]["why"]]


def test_a_hold_of_the_button_answers_the_device_that_waits_for_it(table, monkeypatch):
    def press(down, at_s):
        table.app.state.backend.call(
            lambda service: service.button.see(ButtonChanged(at_us=at_s * 10**6, down=down))
        )

    tablet = visitor(table)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(tablet.post, "/api/access", json={"name": "iPad"})
        while not table.get("/api/access").json()["asking"]:
            assert not waiting.done()
        # Far ahead of the table's clock, which would otherwise add its own time to the hold.
        press(True, 10**9)
        assert table.get("/api/access").json()["button"] == "down"
        press(False, 10**9 + 3)
        assert waiting.result().status_code == 201
    assert tablet.get("/api/state").json()["happenings"][-1]["name"] == "iPad"

    monkeypatch.setattr(access, "ASK_S", 0.1)
    assert visitor(table).post("/api/access").json()["error"] == "button-not-held"
    assert table.get("/api/access").json()["asking"] == 0


def test_after_a_reset_only_a_device_that_is_in_chooses_the_new_pin(tmp_path):
    with served(real=True, directory=tmp_path) as table:
        as_parent(table)
        reset_pin(tmp_path)
        until(table, lambda state: state["pin_reset"] and not state["pin_set"])
        assert table.get("/api/backups").status_code == 401
        assert visitor(table).post("/api/pin", json={"pin": "1357"}).status_code == 401
        assert table.post("/api/pin", json={"pin": "1357"}).status_code == 200
        assert table.post("/api/pin", json={"pin": "0000"}).json()["error"] == "old-pin-needed"
        assert table.post("/api/unlock", json={"pin": "2468"}).status_code == 401


def test_a_link_opens_one_path_for_a_browser_that_has_neither_cookie_nor_token(table):
    parent = as_parent(table)
    assert table.post("/api/links", json={"path": "/api/backups"}).status_code == 401
    link = {"link": table.post("/api/links", json={"path": "/api/backups"}, headers=parent).json()["key"]}
    assert visitor(table).get("/api/backups", params=link).status_code == 200
    assert visitor(table).get("/api/state", params=link).status_code == 401


def test_a_link_only_reads_and_soon_lapses():
    now_s = 0
    links = Links(lambda: now_s)
    scope = {"type": "http", "path": "/api/x", "query_string": f"link={links.key_for('/api/x')}".encode()}
    assert links.opens(Request(scope | {"method": "GET"}))
    assert not links.opens(Request(scope | {"method": "DELETE"}))
    now_s = LINK_LIFE_S + 1
    assert not links.opens(Request(scope | {"method": "GET"}))


def test_a_browser_is_refused_in_words_with_an_address_that_works(table):
    browser = TestClient(table.app, "http://192.168.1.7", headers=BROWSER, client=(VISITOR, 50000))
    pages = [
        (browser.get("/", headers={"Host": "pigasus.station"}), 403, 'href="http://192.168.1.7"'),
        (browser.get("/api/paper/pigs-cards.pdf"), 401, "noch nicht zugelassen"),
        (table.get("/api/paper/<b>.pdf", headers=BROWSER), 404, "&lt;b&gt;"),
    ]
    for page, status, words in pages:
        assert (page.status_code, page.headers["content-type"]) == (status, "text/html; charset=utf-8")
        assert words in page.text
