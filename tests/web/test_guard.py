import pytest

from pigasus.store import Store
from pigasus.web.pin import FREE_TRIES, TOKEN_IDLE_S, Locked, Pin, TooSoon
from tests.web.served import PLAYERS, as_parent, served


@pytest.fixture
def table():
    with served(real=True) as client:
        yield client


def test_corrections_and_timings_need_the_pin(table):
    parent = as_parent(table)
    game = {"kind": "pigs", "players": PLAYERS, "on_screen": True}
    assert table.post("/api/game", json=game | {"settings": {"dead-heat-ms": 500}}).status_code == 401
    assert table.post("/api/game", json=game | {"settings": {"rounds": 2}}).status_code == 201
    assert table.post("/api/game/commands/end-round").status_code == 204
    assert table.post("/api/game/commands/end-game").status_code == 401
    assert table.post("/api/game/commands/end-game", headers=parent).status_code == 204


def test_a_real_table_is_shut_until_it_has_a_pin_and_has_no_simulator(table):
    assert table.post("/api/setup/walk").json()["error"] == "no-pin"
    assert table.post("/api/sim/move", json={"piece": "seal", "pad": "centre"}).status_code == 404
    assert not any("/sim" in path for path in table.get("/api/openapi.json").json()["paths"])


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://router.local"},
        {"Origin": "http://pigasus.local:8080"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example.com"},
        {"Host": "pigasus.local.example.com"},
    ],
)
def test_another_site_can_neither_read_nor_command(table, headers):
    assert table.get("/api/state", headers=headers).status_code == 403
    assert table.put("/api/language", json={"language": "de"}, headers=headers).status_code == 403
    assert table.get("/api/state").json()["language"] is None


def test_a_plain_form_cannot_command_and_no_other_site_may_embed_the_table(table):
    del table.headers["X-Pigasus"]
    assert table.post("/api/game/commands/end-round").json()["error"] == "header-missing"
    page = table.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cross-Origin-Resource-Policy"] == "same-origin"


@pytest.mark.parametrize("host", ["pigasus", "Pigasus.local:80", "192.168.1.7", "[::1]:8000", "pi.fritz.box"])
def test_the_table_answers_to_its_names_at_home(table, host):
    assert table.get("/api/state", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [("/api/players", 64_001, "64 kB"), ("/api/cards/animals/sheet", 6_000_000, "5 MB")],
)
def test_a_huge_body_is_refused_in_words_whether_or_not_it_states_its_length(
    table, path, size, limit, declared
):
    content = b" " * size
    reply = table.post(path, content=content if declared else iter([content]), headers=as_parent(table))
    assert (reply.status_code, reply.json()["error"]) == (413, "too-large")
    assert limit in reply.json()["message"]["de"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_an_unlocked_tablet_cannot_change_the_pin_without_the_old_one_and_can_be_locked(table):
    parent = as_parent(table)
    assert table.post("/api/pin", json={"pin": "0000"}, headers=parent).json()["error"] == "old-pin-needed"
    wrong = table.post("/api/pin", json={"pin": "0000", "old_pin": "1111"}, headers=parent).json()
    assert wrong["error"] == "wrong-pin"
    assert "button" not in wrong["message"]["en"]
    assert table.get("/api/parent", headers=parent).status_code == 204
    table.post("/api/lock", headers=parent)
    assert table.get("/api/parent", headers=parent).status_code == 401
    assert table.post("/api/pin", json={"pin": "0000", "old_pin": "2468"}).status_code == 200


class Time:
    s = 0.0

    def __call__(self):
        return self.s


def test_guessing_gets_slower_and_a_restart_does_not_help():
    store, time = Store.open(None), Time()
    Pin(store, time).set("2468", None)
    assert "2468" not in str(store.settings.get("pin").values())
    pin = Pin(store, time)
    for _ in range(FREE_TRIES):
        with pytest.raises(Locked):
            pin.unlock("0000")
    for wait_s in (5, 10, 20):
        pin = Pin(store, time)
        with pytest.raises(TooSoon, match=f"Wait {wait_s} seconds"):
            pin.unlock("2468")
        time.s += wait_s
        with pytest.raises(Locked):
            pin.unlock("0000")
    time.s += 40
    pin.check(pin.unlock("2468"))


def test_a_token_lapses_and_dies_with_its_pin():
    time = Time()
    pin = Pin(Store.open(None), time)
    old = pin.set("2468", None)
    new = pin.set("1357", "2468")
    with pytest.raises(Locked):
        pin.check(old)
    pin.check(new)
    time.s += TOKEN_IDLE_S + 1
    with pytest.raises(Locked):
        pin.check(new)


def test_a_parent_allows_the_routers_name_for_the_table_and_it_outlasts_a_restart(tmp_path):
    def status(client, host):
        return client.get("/api/state", headers={"Host": host}).status_code

    with served(directory=tmp_path) as table:
        parent = as_parent(table)
        assert status(table, "pigasus.station") == 403
        for names, reply in ((["a name"], 422), (["Pigasus.Station."], 204)):
            assert table.put("/api/host-names", json={"names": names}, headers=parent).status_code == reply
    with served(directory=tmp_path) as table:
        assert [status(table, host) for host in ("pigasus.station:80", "other.pigasus.station")] == [200, 403]
