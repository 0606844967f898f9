"""A parent on the hotspot moves the table to a new Wi-Fi. NetworkManager is a mock on a bus of its own."""

from tests.browser.demo import UnwiredTable
from tests.network.network_manager import HOTSPOT_PASSWORD, Router, environment, network_manager, private_bus

NAME = "<b>Oma’s</b> & Opa"


def test_a_wrong_password_is_explained_and_the_right_one_joins(
    start_demo, open_tablet, monkeypatch, tmp_path
):
    with private_bus(tmp_path) as address, network_manager(address) as manager:
        for name, value in (environment(address) | {"PIGASUS_OWN_NETWORK": "1"}).items():
            monkeypatch.setenv(name, value)
        manager.set_routers(Router(NAME, "her secret"))
        manager.set_profiles(active="pigasus")
        table = start_demo(table=UnwiredTable)
        table.set_pin("2468")
        tablet = open_tablet(table, "#/wifi")
        tablet.tap("Enter the PIN")
        tablet.enter_pin("2468")
        tablet.sees("The table is on its own hotspot.")

        def join(password):
            tablet.tap(NAME)
            tablet.page.get_by_label("Password", exact=True).fill(password)
            tablet.sees(f"comes back. Join it again, with the password {HOTSPOT_PASSWORD}.")
            tablet.tap("Change the Wi-Fi")
            tablet.sees(f"The table is joining “{NAME}”")

        join("not her secret")
        tablet.sees("did not accept the password")
        assert tablet.serious_findings() == []

        # The tablet loses the table, and still shows the way to it.
        tablet.page.route("**/api/wifi/attempt", lambda route: route.abort())
        join("her secret")
        tablet.context.set_offline(True)
        # A stream that is open outlives that, so the page is made to open another.
        tablet.page.evaluate("dispatchEvent(new Event('online'))")
        tablet.hears("Not connected")
        tablet.page.get_by_role("link", name="Open the table there").click(trial=True)
        tablet.context.set_offline(False)
        tablet.page.unroute("**/api/wifi/attempt")

        tablet.sees(f"The table is on “{NAME}”.")
        assert manager.active() == NAME.encode()
