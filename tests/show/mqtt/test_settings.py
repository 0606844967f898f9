"""Giving a broker, on the tablet and on the command line."""

import zipfile
from io import BytesIO

import pytest

from pigasus.cli.outputs import PASSWORD_VARIABLE, outputs_from
from pigasus.show.mqtt.settings import Broker, broker_at
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.words import Refused
from tests.browser.demo import Demo
from tests.show.mqtt.mosquitto import PASSWORD, USER
from tests.web.served import PLAYERS, as_parent, served

# These tables never start their outputs, so nothing connects to this.
HOME = {"broker": "127.0.0.1:1", "user": "family", "password": "sesame-open", "name": "den", "names": True}


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HomeAssistant.local ", "mqtt://homeassistant.local:1883"),
        ("Mqtt://127.0.0.1:1884/", "mqtt://127.0.0.1:1884"),
        ("mqtts://me@[::1]", "mqtts://[::1]:8883"),
    ],
)
def test_an_address_needs_only_its_host(typed, url):
    assert broker_at(typed).url == url


@pytest.mark.parametrize(
    "typed",
    ["", "http://ha:8123", "ha:0", "ha:99999", "ha:x", "my broker", "a..b", "[::1", "ha/x", "u:sesame@ha"],
)
def test_a_bad_address_is_refused_without_being_quoted(typed):
    with pytest.raises(Refused, match=r"--mqtt: .*(mqtt://homeassistant|PIGASUS_MQTT_PASSWORD)") as refusal:
        outputs_from(None, typed)
    assert "sesame" not in str(refusal.value)


def test_the_password_never_comes_out_and_is_kept_only_for_its_own_broker():
    with served() as table:
        table.headers.update(as_parent(table))

        def put(**changes):
            reply = table.put("/api/mqtt", json=HOME | changes)
            shown = reply.text + table.get("/api/mqtt").text + table.get("/api/state").text
            assert "sesame" not in shown
            return reply.status_code, table.get("/api/mqtt").json()["has_password"]

        assert put() == (204, True)
        assert put(password=None, names=False) == (204, True)
        for bad in (
            {"name": "a/#"},
            {"name": ""},
            {"user": ""},
            {"password": "sesame" * 99},
            {"user": "a\0"},
        ):
            assert put(**bad) == (422, True)
        assert put(password=None, broker="127.0.0.1:2") == (204, False)


def test_a_backup_holds_no_broker_and_a_restore_keeps_the_tables_own(tmp_path):
    with served(directory=tmp_path) as table:
        table.headers.update(as_parent(table))
        table.put("/api/mqtt", json=HOME)
        backup = table.get("/api/backups/now").content
        with zipfile.ZipFile(BytesIO(backup)) as archive:
            assert not any(b"sesame" in archive.read(name) for name in archive.namelist())
        table.put("/api/mqtt", json=HOME | {"names": False})
        assert table.post("/api/backups/restore", content=backup).is_success
    with Store.open(tmp_path) as store:
        stored = store.settings.get("mqtt")
    assert (stored["names"], stored["broker"]["password"]) == (False, "sesame-open")


def test_another_broker_on_the_command_line_gets_neither_the_stored_password_nor_names(broker):
    stored = {"broker": {"host": "127.0.0.1", "port": 1, "password": "sesame"}, "name": "den", "names": True}
    service = Stage("ideal").service
    service.store.settings.set("mqtt", stored)
    service.mqtt.start(given := Broker("127.0.0.1", broker.port))
    service.mqtt.close()
    settings = service.mqtt.settings
    assert (settings.broker, settings.name, settings.names) == (given, "den", False)
    assert service.store.settings.get("mqtt") == stored


def test_the_flag_publishes_and_a_pulled_plug_leaves_the_last_will(broker, tmp_path, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    listener = broker.listen()
    demo = Demo(tmp_path / "table", ("--mqtt", f"mqtt://{USER}@127.0.0.1:{broker.port}"))
    demo.start()
    try:
        demo.api("POST", "/api/game", {"kind": "pigs", "players": PLAYERS})
        assert listener.events(up_to="begun")[0]["scores"] == {"red": 0, "blue": 0}
        demo.until(lambda state: state["mqtt"]["status"] == "connected")
    finally:
        demo.stop()
    listener.until(lambda: listener.on("pigasus/table/availability") == ["online", "offline"])
    assert broker.retained()["pigasus/table/availability"] == "offline"
