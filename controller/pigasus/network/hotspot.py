"""The table's own Wi-Fi. The installer makes it, and systemd/hotspot-watch.sh opens it when it is needed."""

from dataclasses import dataclass, field

from pigasus.network.nmcli import NmcliFailed, nmcli

PROFILE = "pigasus-hotspot"
NUMBER = "10.42.0.1"
ADDRESS = f"http://{NUMBER}"


@dataclass(frozen=True, slots=True)
class Hotspot:
    """What a device needs to join it."""

    name: str
    password: str = field(repr=False)

    def qr_text(self) -> str:
        """A phone's camera offers to join the network when it sees this in a QR code."""
        from segno.helpers import make_wifi_data

        return make_wifi_data(self.name, self.password, "WPA")


def find_hotspot() -> Hotspot | None:
    """None for a table that was installed without one."""
    fields = "802-11-wireless.ssid,802-11-wireless-security.psk"
    try:
        shown = nmcli("--show-secrets", "--get-values", fields, "connection", "show", "id", PROFILE)
    except NmcliFailed:
        return None
    name, _, password = shown.rpartition("\n")
    return Hotspot(name, password)
