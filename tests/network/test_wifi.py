"""A parent chooses the Wi-Fi, through the API and the real nmcli, against a mock of NetworkManager."""

import io
import logging
import subprocess
import threading

import pytest
from pypdf import PdfReader

from pigasus.network import in_reach, profiles, wifi
from pigasus.store import Store
from tests import needs
from tests.network.network_manager import HOTSPOT_PASSWORD, Router
from tests.systemd.container import wait_for
from tests.web.served import as_parent, served

HOME = Router("Home", "our old secret", signal=80)
JSON = {"Content-Type": "application/json"}
GRANDMA = Router("Grandma", "her secret")


@pytest.fixture(scope="module")
def table(manager):
    with served(real=True, own_network=True) as client:
        client.headers.update(as_parent(client))
        yield client


def join(table, name, password=""):
    reply = table.post("/api/wifi/join", json={"name": name, "password": password})
    assert reply.status_code == 202, reply.text
    return wait_for(
        "the attempt", lambda: table.get("/api/wifi/attempt").json()["outcome"].replace("trying", "")
    )


def arrive(table, manager, *routers, known=(HOME,), on="Home"):
    """The networks that the parent then sees."""
    manager.set_routers(*routers)
    manager.set_profiles(*known, active=on)
    return table.get("/api/wifi/networks").json()


def chosen_at_a_start(stored):
    """NetworkManager's first choice after a power cut, which takes all that is not on the card."""
    left = [each for each in stored if each["on_disk"] and each["autoconnect"]]
    return max(left, key=lambda each: each["priority"])


@pytest.mark.parametrize(
    ("name", "router"),
    [
        (' -a:b\\ "é\n$(x) 🐖 ', Router(' -a:b\\ "é\n$(x) 🐖 ', " #a\\n:'\"é\\040 $(x) ")),
        ("Küche", Router("Küche".encode("latin-1"), security="none")),
        ("--help", Router("--help", "tiny7", "sae")),
        ("pigasus-hotspot", Router("pigasus-hotspot", "0123456789abcdef" * 4, hidden=True)),
    ],
    ids=["odd characters", "open, on an old router", "WPA3", "hidden"],
)
def test_a_network_is_joined_for_good_and_its_password_stays_secret(
    table, manager, monkeypatch, caplog, name, router
):
    listed = arrive(table, manager, HOME, router)
    assert [each["name"] for each in listed] == ["Home"] + [name] * (not router.hidden)
    commands, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: commands.append((a, k)) or popen(*a, **k))
    synced = []
    monkeypatch.setattr("os.sync", lambda: synced.append(manager.profiles()))
    caplog.set_level(logging.DEBUG)

    assert join(table, name, router.password) == "joined"

    kept = chosen_at_a_start(synced[0])
    assert (kept["active"], kept["password"] or "") == (True, router.password)
    status = table.get("/api/wifi").json()
    assert (status["joined"], status["known"]) == (name, [name, "Home"])
    for secret in filter(None, (router.password, repr(router.password)[1:-1], "\\060\\061")):
        assert secret not in repr((commands, status)) + caplog.text


@pytest.mark.parametrize(
    ("on", "name", "password", "outcome"),
    [
        ("pigasus", "Grandma", "not her secret", "wrong-password"),
        ("Home", "Home", "not our secret", "wrong-password"),
        ("Home", "Grandpa", "her secret", "not-found"),
        ("Home", "Full", "", "failed"),
    ],
)
def test_a_failure_leads_back_and_no_power_cut_on_the_way_would_lose_a_network(
    table, manager, on, name, password, outcome
):
    arrive(table, manager, HOME, GRANDMA, Router("Full", security="none", gives_address=False), on=on)
    before = manager.profiles()

    assert join(table, name, password) == outcome

    history = manager.history()
    assert history[-1] == before
    assert any(len(moment) > len(before) for moment in history)
    for moment in history:
        lasting = [each | {"active": None} for each in moment if each["on_disk"] or each["autoconnect"]]
        assert lasting == [each | {"active": None} for each in before]


def test_the_hotspot_opens_where_the_former_network_has_gone_too(table, manager):
    arrive(table, manager, GRANDMA)

    assert join(table, "Grandma", "not her secret") == "wrong-password"

    assert table.get("/api/wifi").json()["hotspot"]["is_open"]
    table.delete("/api/wifi/attempt")
    assert table.get("/api/wifi/attempt").json() is None


def test_a_known_network_needs_no_password_and_another_can_be_forgotten(table, manager):
    arrive(table, manager, HOME, GRANDMA, known=(HOME, GRANDMA))

    assert join(table, "Grandma") == "joined"

    assert chosen_at_a_start(manager.profiles())["ssid"] == b"Grandma"
    replies = [table.post("/api/wifi/forget", json={"name": name}) for name in ("Grandma", "pigasus", "Home")]
    assert [reply.status_code for reply in replies] == [409, 404, 204]
    assert [each["ssid"] for each in manager.profiles()] == [b"pigasus", b"Grandma"]


def test_on_the_hotspot_the_list_has_what_was_heard_before_it_opened(table, manager, monkeypatch, tmp_path):
    monkeypatch.setattr(in_reach, "BEFORE_HOTSPOT", tmp_path / "networks")
    manager.set_routers(GRANDMA, Router("Grandma", signal=90), Router("School", security="wpa-eap"))
    watch = (needs.ROOT / "systemd/hotspot-watch.sh").read_text()
    look = next(line for line in watch.splitlines() if "device wifi list" in line)
    subprocess.run(["bash", "-c", f"RUNTIME_DIRECTORY={tmp_path}; {look}"], check=True)

    assert arrive(table, manager, Router("pigasus"), on="pigasus") == [
        {"name": "Grandma", "signal_percent": 90, "needs": "password"},
        {"name": "School", "signal_percent": 60, "needs": "unsupported"},
    ]


def test_what_cannot_work_is_refused_before_the_table_leaves_its_network(table, manager):
    arrive(table, manager, GRANDMA, Router("School", security="wpa-eap"), known=(), on="pigasus")
    for name, password, error in [
        ("Grandma", "", "bad-wifi-password"),
        ("Grandma", "7 chars", "bad-wifi-password"),
        ("Grandma", "z" * 64, "bad-wifi-password"),
        ("Grandma", "her\nsecret", "bad-wifi-password"),
        ("é" * 17, "her secret", "bad-network-name"),
        ("a\0b", "", "bad-network-name"),
        ("School", "the secret", "network-unsupported"),
    ]:
        assert (
            table.post("/api/wifi/join", json={"name": name, "password": password}).json()["error"] == error
        )
    half_a_character = b'{"name": "\\ud83d"}'
    assert table.post("/api/wifi/join", content=half_a_character, headers=JSON).json()["error"] == "malformed"
    assert len(manager.history()) == 1


def test_one_change_at_a_time_and_one_that_a_restart_cut_off_says_so(manager, monkeypatch):
    manager.set_profiles(HOME, active="Home")
    may_end = threading.Event()
    monkeypatch.setattr(profiles, "activate", lambda *_: may_end.wait(60))
    with Store.open(None) as store:
        running = wifi.Wifi(store.settings)
        running.join("Home", "")
        with pytest.raises(wifi.Refused, match="just now"):
            running.join("Home", "")

        assert running.attempt().outcome == "trying"
        assert wifi.Wifi(store.settings).attempt() == wifi.Attempt("Home", "interrupted")

        may_end.set()
        wait_for("the end", lambda: running.attempt().outcome == "joined")


def test_the_hotspots_password_is_on_the_parents_page_and_the_sheet_and_needs_the_pin(table, manager):
    manager.set_profiles(active="pigasus")

    assert table.get("/api/wifi").json()["hotspot"]["password"] == HOTSPOT_PASSWORD
    sheet = PdfReader(io.BytesIO(table.get("/api/paper/address.pdf").content))
    assert HOTSPOT_PASSWORD in sheet.pages[0].extract_text()
    for path in ("/api/wifi", "/api/paper/address.pdf"):
        assert table.get(path, headers={"Authorization": ""}).json()["error"] == "pin-needed"


def test_a_radio_that_is_off_is_named(table, manager):
    manager.call("SwitchRadio", "b", "false")
    try:
        assert table.get("/api/wifi").json()["radio"] == "off"
    finally:
        manager.call("SwitchRadio", "b", "true")


def test_with_no_network_manager_the_screen_says_so(table, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    assert table.get("/api/wifi").json()["radio"] == "unmanaged"
    assert table.post("/api/wifi/join", json={"name": "Home"}).json()["error"] == "network-manager-failed"


@pytest.mark.parametrize("real", [False, True], ids=["the demo", "not installed"])
def test_a_computer_that_is_not_the_tables_own_is_left_alone(bus, monkeypatch, real):
    monkeypatch.setenv("PIGASUS_OWN_NETWORK", "1")
    monkeypatch.setattr(subprocess, "run", lambda *words, **_: pytest.fail(f"Ran {words}"))
    with served(real=real) as client:
        client.headers.update(as_parent(client))

        assert client.get("/api/wifi").json()["radio"] == "unmanaged"
        for reply in (
            client.get("/api/wifi/networks"),
            *(client.post(f"/api/wifi/{deed}", json={"name": "Home"}) for deed in ("join", "forget")),
        ):
            assert reply.json()["error"] == "wifi-unmanaged"
