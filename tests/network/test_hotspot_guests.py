"""What a phone's look for the internet finds on the hotspot. The requests never leave this process."""

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from pigasus.store import Store
from pigasus.web.access.host_names import HostNames
from pigasus.web.hotspot_guests import HotspotGuests

WELCOME = "http://10.42.0.1/welcome"


@pytest.fixture
def store():
    with Store.open(None) as store:
        yield store


def started(store):
    return HotspotGuests(
        PlainTextResponse("the table"), store.settings, HostNames(store), lambda: ["http://pigasus.local"]
    )


def fetch(table, host, path, guest="10.42.0.77", arrives_at="10.42.0.1"):
    client = TestClient(table, f"http://{arrives_at}", client=(guest, 50000), follow_redirects=False)
    return client.get(path, headers={"Host": host})


@pytest.mark.parametrize(
    ("path", "status", "hoped_for"),
    [
        ("/hotspot-detect.html", 200, "<BODY>Success</BODY>"),
        ("/generate_204", 204, ""),
        ("/connecttest.txt", 200, "Microsoft Connect Test"),
    ],
)
def test_a_new_device_is_led_to_the_table_and_then_stays_even_after_a_restart(store, path, status, hoped_for):
    table = started(store)
    assert fetch(table, "probe.example.com", path).headers["location"] == WELCOME
    assert 'href="http://pigasus.local"' in fetch(table, "10.42.0.1", "/welcome").text
    assert fetch(table, "probe.example.com", path).status_code == 302

    assert fetch(table, "pigasus.local", "/").text == "the table"

    for each in (table, started(store)):
        reply = fetch(each, "probe.example.com", path)
        assert (reply.status_code, hoped_for in reply.text) == (status, True)
        assert fetch(each, "probe.example.com", path, guest="10.42.0.78").status_code == 302


def test_any_other_site_leads_to_the_table_and_never_into_it(store):
    table = started(store)
    fetch(table, "pigasus.local", "/")
    assert fetch(table, "news.example.com", "/api/state").headers["location"] == WELCOME


def test_on_the_network_at_home_nothing_is_answered_or_noted(store):
    assert (
        fetch(started(store), "probe.example.com", "/generate_204", "192.0.2.7", "192.0.2.1").text
        == "the table"
    )
    assert store.settings.get("wifi.guests") is None
