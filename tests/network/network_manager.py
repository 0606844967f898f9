"""A mock of NetworkManager on a bus of its own, for the real nmcli. This machine's own is out of reach."""

import json
import subprocess
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from tests import needs
from tests.systemd.container import wait_for

SYSTEM_PYTHON = "/usr/bin/python3"
INSTALL = "sudo apt-get install --no-install-recommends network-manager python3-dbusmock dbus systemd"
NAME = "org.freedesktop.NetworkManager"
HOTSPOT_PASSWORD = "abcd-efgh-jkmn"


@dataclass(frozen=True)
class Router:
    ssid: str | bytes
    password: str = ""
    security: str = "wpa-psk"
    signal: int = 60
    hidden: bool = False
    gives_address: bool = True


class NetworkManager:
    def __init__(self, busctl):
        self._busctl = busctl

    def call(self, method, *arguments):
        return self._busctl("call", NAME, "/org/freedesktop", "org.freedesktop.DBus.Mock", method, *arguments)

    def set_routers(self, *routers):
        def in_hex(ssid):
            return (ssid if isinstance(ssid, bytes) else ssid.encode()).hex()

        self.call(
            "SetRouters", "s", json.dumps([asdict(each) | {"ssid": in_hex(each.ssid)} for each in routers])
        )

    def set_profiles(self, *known, active):
        """The hotspot, named pigasus, and a profile for each `known` router. `active` is one's name."""
        profiles = [{"id": "pigasus-hotspot", "ssid": "pigasus", "password": HOTSPOT_PASSWORD}]
        profiles += [{"id": "preconfigured", "ssid": each.ssid, "password": each.password} for each in known]
        self.call(
            "SetProfiles", "s", json.dumps([each | {"active": each["ssid"] == active} for each in profiles])
        )

    def history(self):
        """The stored profiles after each change since `set_profiles`."""
        moments = json.loads(json.loads(self.call("History"))["data"][0])
        return [[each | {"ssid": bytes.fromhex(each["ssid"])} for each in moment] for moment in moments]

    def profiles(self):
        return self.history()[-1]

    def active(self):
        return next((profile["ssid"] for profile in self.profiles() if profile["active"]), None)


def environment(address):
    """Leads programs to that bus. On a system bus, nmcli would give passwords only to root's mock."""
    return dict.fromkeys(("DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"), address) | {
        "LIBNM_USE_SESSION_BUS": "1"
    }


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def private_bus(folder):
    """Gives its address."""
    daemon = needs.program("dbus-daemon", INSTALL)
    needs.program("busctl", INSTALL)
    if not Path("/usr/lib/python3/dist-packages/dbusmock").is_dir():
        needs.missing("python-dbusmock", INSTALL)
    with _running(daemon, "--session", "--nofork", "--print-address", f"--address=unix:dir={folder}") as bus:
        yield bus.stdout.readline().strip()


@contextmanager
def mocked(address, name, *arguments):
    """python-dbusmock, once it has taken `name` on that bus. Gives a function that runs busctl there."""

    def busctl(*words):
        return subprocess.check_output(["busctl", f"--address={address}", "--json=short", *words], text=True)

    command = SYSTEM_PYTHON, "-B", "-m", "dbusmock", "--system", "--logfile", "/dev/null", *arguments
    with _running(*command, env=environment(address)):
        wait_for(name, lambda: name in busctl("list", "--acquired"))
        yield busctl


@contextmanager
def network_manager(address):
    version = subprocess.check_output([needs.program("nmcli", INSTALL), "--version"], text=True).split()[-1]
    template = Path(__file__).with_name("network_manager_template.py")
    with mocked(
        address, NAME, "--template", template, "--parameters", json.dumps({"version": version})
    ) as busctl:
        yield NetworkManager(busctl)
