"""A container made up as a Raspberry Pi with a copy of this checkout, and a family's hands on its table."""

import json
import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from pigasus.games.registry import GAMES
from pigasus.sim.stage import seeded_uid
from tests import needs
from tests.systemd.container import Container, wait_for

CONFIG = "dtparam=audio=on\n"
CMDLINE = "console=serial0,115200 console=tty1 rootwait\n"
SOURCE = "/home/pi/pigasus"
INSTALLER = f"{SOURCE}/systemd/install.sh"

# The real unit and its sandbox, with modelled readers in place of the header.
SIMULATED_NODE = """
[Service]
ExecStartPre=ln -sf /srv/hands.json /run/pigasus/hands.json
ExecStart=
ExecStart=/opt/pigasus/current/bin/python /srv/live_node.py --rig /etc/pigasus/rig.toml
"""
# A wire whose other end is in the container too: mDNS does not run on loopback.
OWN_NETWORK = """
ip link add lan type veth peer name far
ip address add 192.0.2.1/24 dev lan
ip link set far up
ip link set lan up
"""
# The real scanner and the real lgpio, above the modelled kernel of tests/pi.
MODELLED_HEADER = """
[Service]
Environment=LD_PRELOAD=/srv/kernel/kernel.so PYTHONPATH=/srv/kernel
Environment='PI={}'
"""
ENROL = """
import json, sys
from pathlib import Path
from pigasus.store import Store
with Store.open(Path("/var/lib/pigasus")) as store, store.transaction():
    for piece, uid in json.loads(sys.argv[1]).items():
        store.tags.enrol(uid, piece)
"""


PLAYERS = [
    {"seat": "red", "name": "Ada", "age": 5, "face": "1F416"},
    {"seat": "blue", "name": "Ben", "age": 9, "face": "1F98A"},
]


@contextmanager
def booted(suite):
    if os.geteuid() != 0:
        pytest.fail("Booting a container needs root: sudo make test-appliance")
    pi = Pi(suite)
    try:
        pi.boot()
        yield pi
        print(pi.attempt("journalctl --no-pager --lines 60 --unit 'pigasus*'").stdout)
    finally:
        pi.remove()


class Pi(Container):
    def __init__(self, suite):
        super().__init__(suite)
        self.lying = {}
        self.token = ""
        self.write("/etc/hostname", "raspberrypi\n")
        self.write("/etc/hosts", "127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n")
        self.write("/boot/firmware/config.txt", CONFIG)
        self.write("/boot/firmware/cmdline.txt", CMDLINE)
        self.write("/etc/systemd/system/pigasus-node.service.d/simulated.conf", SIMULATED_NODE)
        # It would take the address off our wire, and wait there for a DHCP server.
        self.write("/etc/NetworkManager/conf.d/wire.conf", "[keyfile]\nunmanaged-devices=lan;far\n")
        self.write(
            "/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf", "[Journal]\nStorage=volatile\n"
        )
        self.move({})
        self.check_out(needs.ROOT, "tests/live_node.py")

    def check_out(self, source, simulated_node):
        """The Pi's copy of the repository becomes that of `source`."""
        shutil.rmtree(self.path(SOURCE), ignore_errors=True)
        for folder in ("controller", "firmware", "hw/rigs", "requirements", "systemd"):
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(source / folder, self.path(SOURCE) / folder, ignore=ignore)
        for file in ("pyproject.toml", "README.md"):
            shutil.copy(source / file, self.path(SOURCE))
        self.path("/home/pi").chmod(0o700)
        self.write("/srv/live_node.py", (source / simulated_node).read_text())
        self.offer_wheels(source)

    def join_network(self):
        self.run(OWN_NETWORK)

    def fit_modelled_header(self):
        kernel, folder = needs.ROOT / "tests/pi/kernel", self.path("/srv/kernel")
        shutil.copytree(needs.ROOT / ".tools/pi-libraries", folder, ignore=shutil.ignore_patterns("spidev*"))
        shutil.copy(kernel / "sitecustomize.py", folder)
        build = ["cc", "-shared", "-fPIC", "-w", "-o", folder / "kernel.so", kernel / "kernel.c"]
        subprocess.run(build, check=True)
        devices = {"/dev/gpiochip0": "pinctrl-bcm2711", "/dev/spidev0.0": ""}
        pi = {"rig": "pi", "tags": {}, "busy": {}, "forbidden": [], "revision": 0xC03114, "devices": devices}
        self.write(
            "/etc/systemd/system/pigasus-node.service.d/pi.conf", MODELLED_HEADER.format(json.dumps(pi))
        )
        self.run("systemctl daemon-reload")

    def unit(self, name, wanted):
        return self.run(f"systemctl show --value --property {wanted} {name}")

    def version(self):
        return self.run("readlink /opt/pigasus/current")

    def api(self, method, path, body=None):
        command = [
            "curl",
            "-sS",
            "--fail-with-body",
            "-m",
            "20",
            "-X",
            method,
            f"http://127.0.0.1/api/{path}",
        ]
        for header in (
            "X-Pigasus: 1",
            "Content-Type: application/json",
            f"Authorization: Bearer {self.token}",
        ):
            command += ["-H", header]
        answer = self.run(shlex.join([*command, *(["-d", json.dumps(body)] if body else [])]))
        return json.loads(answer) if answer else None

    def until(self, what, holds):
        """The table's state, once it answers with all its readers well and `holds` is true of it."""

        def look():
            answer = self.attempt("curl -sf -m 3 http://127.0.0.1/api/state")
            state = answer.returncode == 0 and json.loads(answer.stdout)
            return (
                state and state["readers_live"] and not state["health"]["readers"] and holds(state) and state
            )

        return wait_for(what, look, timeout_s=90)

    def game(self):
        return self.until("the table", lambda state: True)["game"]

    def enrol_pigs(self):
        pigs = GAMES["pigs"]
        uids = {piece.id: seeded_uid(piece.id, 0) for piece in pigs.pieces() if piece.kind != "mat"}
        enrol = shlex.join(["/opt/pigasus/current/bin/python", "-c", ENROL, json.dumps(uids)])
        self.run(f"systemctl stop pigasus; runuser -u pigasus -- {enrol}; systemctl start pigasus")

    def move(self, lying):
        """`lying` is all that is on the table now: each piece, and its reader."""
        self.lying = lying
        self.write("/srv/hands.new", json.dumps({seeded_uid(piece, 0): pad for piece, pad in lying.items()}))
        self.path("/srv/hands.new").replace(self.path("/srv/hands.json"))

    def put(self, piece, pad):
        self.move({**self.lying, piece: self.game()["ring"].index(pad)})


def holders(game):
    return {trait: card["holder"] for trait, card in game["view"]["cards"].items() if card["holder"]}


def story_of(pi):
    game = pi.game()
    return game["id"], game["scores"], game["view"]["animal"], holders(game)


def turn(pi, animal):
    pi.move({animal: 0})
    pi.until(f"a round about the {animal}", lambda state: state["game"]["view"]["animal"] == animal)


def claim(pi, chip, trait):
    pi.put(chip, trait)
    pi.until(f"{chip} to hold {trait}", lambda state: holders(state["game"]).get(trait) == chip.split("-")[0])


def end_round(pi):
    pi.api("POST", "game/commands/end-round")
    return pi.until("the scoring", lambda state: state["game"]["view"]["phase"] == "waiting")["game"][
        "scores"
    ]
