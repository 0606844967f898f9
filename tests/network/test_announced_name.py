"""The table's address has the name that Avahi announces."""

import socket

from pigasus.web.addresses import addresses
from tests.network.network_manager import mocked

AVAHI = "org.freedesktop.Avahi"


def test_a_name_that_avahi_had_to_change_is_shown_as_it_is(bus):
    usual = f"http://{socket.gethostname().split('.')[0].lower()}.local"
    assert addresses("0.0.0.0", 80, own_network=True)[0] == usual

    with mocked(bus, AVAHI, AVAHI, "/", f"{AVAHI}.Server") as busctl:
        method = f"{AVAHI}.Server", "GetHostNameFqdn", "", "s", "ret = 'Pigasus-2.local'"
        busctl("call", AVAHI, "/", "org.freedesktop.DBus.Mock", "AddMethod", "sssss", *method)

        assert addresses("0.0.0.0", 80, own_network=True)[0] == "http://pigasus-2.local"
        assert addresses("0.0.0.0", 80)[0] == usual
