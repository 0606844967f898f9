"""python-dbusmock's NetworkManager, with a radio: joining asks nmcli for the password, and can fail.

Debian's own Python runs this. The states and reasons are the numbers of NetworkManager's D-Bus API.
It leaves out polkit, the time that joining takes, and NetworkManager's own choice of a network at a start.
"""

import itertools
import json
import time
import uuid
from types import MappingProxyType

import dbus
import dbusmock
from dbusmock import MOCK_IFACE
from dbusmock.templates import networkmanager as stock
from gi.repository import GLib

BUS_NAME, MAIN_OBJ, SYSTEM_BUS, IS_OBJECT_MANAGER = stock.BUS_NAME, stock.MAIN_OBJ, True, True

WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
AGENTS = f"{stock.MANAGER_OBJ}/AgentManager"
KEY_MANAGEMENT_FLAGS = {"none": 0, "wpa-psk": 0x188, "wpa-eap": 0x288, "sae": 0x488, "owe": 0x888}
ACTIVATING, ACTIVATED, DEACTIVATED = 1, 2, 4
DISCONNECTED, PREPARING, FAILED = 30, 40, 120
NO_ADDRESS, NO_SECRETS, SSID_NOT_FOUND = 5, 7, 53
IN_MEMORY, TO_DISK = 2, 1

numbers = itertools.count()
world = None


class World:
    """The routers in reach, the stored profiles, and the one that is active."""

    def __init__(self, mock):
        self.mock = mock
        self.device = stock.AddWiFiDevice(mock, "wlan0", "wlan0", DISCONNECTED)
        self.routers, self.profiles, self.history = {}, {}, []
        self.active = self.agent = None
        radio = dbusmock.get_object(self.device)
        radio.AddProperty(stock.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(-1))
        radio.AddMethod(stock.WIRELESS_DEVICE_IFACE, "RequestScan", "a{sv}", "", "self.world.scan()")
        radio.world = self

    def set(self, path, interface, **properties):
        for name, value in properties.items():
            dbusmock.get_object(path).Set(interface, name, value)

    def remove(self, path):
        self.mock.object_manager_emit_removed(path)
        self.mock.RemoveObject(path)

    def scan(self):
        now_ms = dbus.Int64(time.clock_gettime(time.CLOCK_BOOTTIME) * 1000)
        GLib.timeout_add(20, lambda: self.set(self.device, stock.WIRELESS_DEVICE_IFACE, LastScan=now_ms))

    def add_router(self, router):
        flags = KEY_MANAGEMENT_FLAGS[router["security"]]
        name, ssid = f"ap{next(numbers)}", bytes.fromhex(router["ssid"])
        path = stock.AddAccessPoint(
            self.mock, self.device, name, "", "02:00:00:00:00:01", 2, 2412, 54000, router["signal"], flags
        )
        on_air = b"" if router["hidden"] else ssid
        self.set(path, stock.ACCESS_POINT_IFACE, Ssid=dbus.ByteArray(on_air), WpaFlags=dbus.UInt32(0))
        self.routers[path] = router

    def add_profile(self, settings, flags):
        path = f"{stock.SETTINGS_OBJ}/{next(numbers)}"
        methods = [
            ("GetSettings", "", "a{sa{sv}}", "ret = self.world.settings_of(self.path)"),
            ("GetSecrets", "s", "a{sa{sv}}", "ret = self.world.secrets_of(self.path)"),
            ("Update2", "a{sa{sv}}ua{sv}", "a{sv}", "ret = self.world.update(self.path, *args[:2])"),
            ("Delete", "", "", "self.world.delete(self.path)"),
        ]
        self.mock.AddObject(path, stock.CSETTINGS_IFACE, {"Unsaved": flags & IN_MEMORY != 0}, methods)
        dbusmock.get_object(path).world = self
        password = settings.get(SECURITY, {}).pop("psk", None)
        self.profiles[path] = {"settings": settings, "password": password, "on_disk": bool(flags & TO_DISK)}
        self.mock.object_manager_emit_added(path)
        self.changed()
        return path

    def changed(self):
        paths = dbus.Array(self.profiles, signature="o")
        self.set(stock.SETTINGS_OBJ, stock.SETTINGS_IFACE, Connections=paths)
        self.history.append(self.describe())

    def settings_of(self, path):
        return self.profiles[path]["settings"]

    def secrets_of(self, path):
        password = self.profiles[path]["password"]
        return {SECURITY: {"psk": password}} if password else {}

    def update(self, path, settings, flags):
        self.profiles[path]["settings"] = settings
        self.profiles[path]["on_disk"] |= bool(flags & TO_DISK)
        self.changed()
        return {}

    def delete(self, path):
        if self.active and self.active[1] == path:
            self.deactivate()
        del self.profiles[path]
        self.changed()
        self.remove(path)

    def device_state(self, state, reason=0):
        both = dbus.Struct((dbus.UInt32(state), dbus.UInt32(reason)), signature="uu")
        self.set(self.device, stock.DEVICE_IFACE, State=dbus.UInt32(state), StateReason=both)

    def active_state(self, state, reason=0):
        self.set(self.active[0], stock.ACTIVE_CONNECTION_IFACE, State=dbus.UInt32(state))
        active = dbusmock.get_object(self.active[0])
        active.EmitSignal(stock.ACTIVE_CONNECTION_IFACE, "StateChanged", "uu", [state, reason])

    def deactivate(self):
        if self.active:
            stock.RemoveActiveConnection(self.mock, self.device, self.active[0])
        self.active = None

    def activate(self, path):
        self.deactivate()
        active = stock.AddActiveConnection(
            self.mock, [self.device], self.as_stock(path), "/", f"a{next(numbers)}", 1
        )
        self.active = active, path
        self.device_state(PREPARING)
        self.changed()
        return active

    def as_stock(self, path):
        dbusmock.get_object(path).settings = self.settings_of(path)
        return path

    def associate(self):
        profile = self.profiles[self.active[1]]
        settings = profile["settings"]
        if settings[WIFI].get("mode") == "ap":
            return self.finish(0)
        security = settings.get(SECURITY, {}).get("key-mgmt", "none")
        if security in ("wpa-psk", "sae") and not profile["password"]:
            profile["password"] = self.ask_agent(settings, self.active[1])
        matching = [
            router
            for router in self.routers.values()
            if (router["ssid"], router["security"]) == (bytes(settings[WIFI]["ssid"]).hex(), security)
            and (settings[WIFI].get("hidden") or not router["hidden"])
        ]
        if not matching:
            return self.finish(SSID_NOT_FOUND)
        if matching[0]["password"] != (profile["password"] or ""):
            return self.finish(NO_SECRETS)
        return self.finish(0 if matching[0]["gives_address"] else NO_ADDRESS)

    def ask_agent(self, settings, path):
        interface = f"{stock.MANAGER_IFACE}.SecretAgent"
        arguments = settings, path, SECURITY, [], 5
        try:
            secrets = self.mock.connection.call_blocking(
                self.agent,
                f"{stock.MANAGER_OBJ}/SecretAgent",
                interface,
                "GetSecrets",
                "a{sa{sv}}osasu",
                arguments,
            )
        except dbus.DBusException:
            return None
        return secrets[SECURITY]["psk"]

    def finish(self, reason):
        if reason:
            self.device_state(FAILED, reason)
            self.active_state(DEACTIVATED, 3)
        else:
            self.device_state(100)
            self.active_state(ACTIVATED)
        self.changed()

    def describe(self):
        state = self.active and dbusmock.get_object(self.active[0]).Get(
            stock.ACTIVE_CONNECTION_IFACE, "State"
        )
        return [
            {
                "ssid": bytes(profile["settings"][WIFI]["ssid"]).hex(),
                "password": profile["password"],
                "on_disk": profile["on_disk"],
                "autoconnect": bool(profile["settings"]["connection"].get("autoconnect", True)),
                "priority": profile["settings"]["connection"].get("autoconnect-priority", 0),
                "active": state == ACTIVATED and self.active[1] == path,
            }
            for path, profile in self.profiles.items()
        ]


class Agents(dbus.service.Object):
    """nmcli registers here, to be asked for passwords."""

    # dbusmock looks for these on every object.
    methods, interface = MappingProxyType({}), None

    @dbus.service.method(f"{stock.MANAGER_IFACE}.AgentManager", in_signature="su", sender_keyword="sender")
    def RegisterWithCapabilities(self, _name, _capabilities, sender):
        world.agent = sender

    @dbus.service.method(f"{stock.MANAGER_IFACE}.AgentManager")
    def Unregister(self):
        pass


def _activate(_manager, path, _device, _access_point):
    active = world.activate(path)
    # nmcli listens for the outcome only once it has this reply.
    GLib.timeout_add(50, world.associate)
    return active


def load(mock, parameters):
    global world
    mock.AddTemplate("networkmanager", {"Version": parameters["version"]})
    mock.agents = Agents(mock.connection, AGENTS)
    dbusmock.get_object(stock.MANAGER_OBJ).activate_connection = _activate
    world = World(mock)
    settings = dbusmock.get_object(stock.SETTINGS_OBJ)
    settings.world = world
    add = "ret = (self.world.add_profile(*args[:2]), {})"
    settings.AddMethod(stock.SETTINGS_IFACE, "AddConnection2", "a{sa{sv}}ua{sv}", "oa{sv}", add)
    # nmcli takes these older methods where they are enough.
    for method, flags in ("AddConnection", TO_DISK), ("AddConnectionUnsaved", IN_MEMORY):
        add = f"ret = self.world.add_profile(args[0], {flags})"
        settings.AddMethod(stock.SETTINGS_IFACE, method, "a{sa{sv}}", "o", add)


@dbus.service.method(MOCK_IFACE, in_signature="s")
def SetRouters(_mock, routers):
    for path in world.routers:
        stock.RemoveAccessPoint(world.mock, world.device, path)
    world.routers = {}
    for router in json.loads(routers):
        world.add_router(router)


@dbus.service.method(MOCK_IFACE, in_signature="s")
def SetProfiles(_mock, profiles):
    for path in list(world.profiles):
        world.delete(path)
    for profile in json.loads(profiles):
        is_hotspot = profile["id"] == "pigasus-hotspot"
        settings = {
            "connection": {
                "id": profile["id"],
                "uuid": str(uuid.uuid4()),
                "type": WIFI,
                "autoconnect": not is_hotspot,
            },
            WIFI: {
                "ssid": dbus.ByteArray(profile["ssid"].encode()),
                "mode": "ap" if is_hotspot else "infrastructure",
            },
            SECURITY: {"key-mgmt": "wpa-psk", "psk": profile["password"]},
        }
        path = world.add_profile(settings, TO_DISK)
        if profile["active"]:
            world.activate(path)
            world.finish(0)
    world.history = [world.describe()]


@dbus.service.method(MOCK_IFACE, in_signature="b")
def SwitchRadio(_mock, on):
    world.set(stock.MANAGER_OBJ, stock.MANAGER_IFACE, WirelessEnabled=on)


@dbus.service.method(MOCK_IFACE, out_signature="s")
def History(_mock):
    """The profiles after each change, the latest last."""
    return json.dumps(world.history)
