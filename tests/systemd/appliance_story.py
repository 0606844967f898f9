"""A table's life under a real systemd, from installation to removal: `make test-appliance`.

Each chapter goes on from the one before. The file's name keeps it out of `make test`.
"""

import re
import shlex
import sys
import time
from contextlib import contextmanager

import pytest
from pypdf import PdfReader

from tests import needs
from tests.systemd.container import PYTHONS, wait_for
from tests.systemd.pi import (
    CMDLINE,
    CONFIG,
    INSTALLER,
    PLAYERS,
    SOURCE,
    booted,
    claim,
    end_round,
    story_of,
    turn,
)

UNITS = ("pigasus.service", "pigasus-node.service")


@pytest.fixture(scope="module", params=PYTHONS)
def pi(request):
    with booted(request.param) as pi:
        yield pi


def data_files(pi):
    return pi.run("find /var/lib/pigasus -printf '%p %s %T@\n' | sort")


@contextmanager
def release(pi, file, addition):
    """The checkout is a newer release for a while."""
    path = pi.path(SOURCE) / file
    before = path.read_text()
    path.write_text(before + addition)
    yield
    path.write_text(before)


BUILD_BY_COPYING = f"""
. {INSTALLER}
old=$(readlink $CURRENT) new=$(version_of {SOURCE} '')
cp -al $old $new
sed -i "1s|$old|$new|" $new/bin/pigasus
cp --remove-destination {SOURCE}/controller/pigasus/__init__.py $new/lib/*/site-packages/pigasus
"""


@contextmanager
def built_release(pi, addition):
    """For chapters about what follows the build, which takes most of this test's time."""
    with release(pi, "controller/pigasus/__init__.py", addition):
        pi.run(BUILD_BY_COPYING)
        yield


def test_a_wrong_rig_file_is_refused_and_nothing_is_set_up(pi):
    assert "Say which table this is" in pi.attempt(INSTALLER).stdout
    pi.write(
        "/root/our rig.toml",
        (needs.ROOT / "hw/rigs/pi.toml").read_text().replace("select =  6", "select = 5"),
    )

    done = pi.attempt(f"{INSTALLER} --rig '/root/our rig.toml'")

    assert (done.returncode, "our rig.toml" in done.stdout) == (2, True), done.stdout
    assert pi.run("find /etc/systemd/system -name 'pigasus*.service'") == ""


# As netplan makes it at each start on Trixie, from Imager's settings.
HOME_WIFI = """[connection]
id=netplan-wlan0-Home
type=wifi
interface-name=wlan0

[wifi]
ssid=Home

[wifi-security]
key-mgmt=wpa-psk
psk=our secret
"""


def test_one_command_installs_the_table(pi):
    made = "/run/NetworkManager/system-connections/netplan-wlan0-Home.nmconnection"
    pi.run(f"printf %s {shlex.quote(HOME_WIFI)} | install -D -m 600 /dev/stdin {made}")
    pi.run("useradd pi; chown pi /home/pi")

    output = pi.run(f"SUDO_USER=pi {INSTALLER} --rig pi")

    fields = "802-11-wireless.mode,802-11-wireless-security.psk,ipv4.method"
    profile = pi.run(f"nmcli --show-secrets --get-values {fields} connection show pigasus-hotspot")
    assert profile.split() == ["ap", re.search(r"Password: +(\S{14})", output)[1], "shared"]
    assert "THE HOTSPOT CANNOT OPEN YET. This computer has no Wi-Fi." in output
    assert pi.run("stat -c '%U %a' /home/pi/pigasus-address.pdf") == "pi 600"
    assert profile.split()[1] in PdfReader(pi.path("/home/pi/pigasus-address.pdf")).pages[0].extract_text()
    pi.run("command -v aplay espeak-ng")

    assert pi.run("pigasus address").split()[0] in output
    assert "http://pigasus.local/?code=" in output
    assert "sudo reboot" in output
    assert "dtoverlay=spi0-0cs" in pi.path("/boot/firmware/config.txt").read_text()
    pi.run("cd /opt/pigasus/current; bin/python -c 'import spidev'; test -d peers/mfrc522/mfrc522")
    # Only Trixie's udev can check rules.
    pi.run("! udevadm verify --help || udevadm verify /etc/udev/rules.d/70-pigasus.rules")
    listed = pi.run("/opt/pigasus/current/bin/pip list --local --format freeze")
    installed = listed.lower().replace("_", "-").split()
    pinned = (needs.ROOT / "requirements/constraints.txt").read_text().lower().replace("_", "-").split()
    assert {line.split("==")[0] for line in installed if line not in pinned} <= {
        "pigasus",
        "pip",
        "setuptools",
    }


def test_it_starts_with_no_network_and_without_root_and_is_then_found_by_name(pi):
    pi.run("logger --priority crit 'Undervoltage detected!'; journalctl --sync")
    pi.pull_the_plug()
    pi.boot()
    pi.until("the readers", lambda state: not state["simulated"])
    assert [pi.run(f"ps -o user= {pi.unit(unit, 'MainPID')}") for unit in UNITS] == ["pigasus"] * 2

    pi.join_network()

    wait_for("pigasus.local", lambda: "192.0.2.1" in pi.attempt("getent ahostsv4 pigasus.local").stdout)
    assert "Pigasus" in pi.run("curl -sSf4 http://pigasus.local/")
    assert pi.api("GET", "address") == ["http://pigasus.local", "http://192.0.2.1"]


def test_the_log_and_the_wifi_at_home_have_outlasted_that_plug(pi):
    assert "Undervoltage detected!" in pi.run("journalctl --priority crit")
    assert "?code=" not in pi.run("journalctl")
    fields = "802-11-wireless.ssid,802-11-wireless-security.psk,connection.autoconnect"
    kept = pi.run(f"nmcli --show-secrets --get-values {fields} connection show copy-of-netplan-wlan0-Home")
    assert kept.splitlines() == ["Home", "our secret", "yes"]


def test_the_name_is_announced_on_ipv4_only_and_shown_as_it_really_is(pi):
    assert [len(pi.run(f"ss -Hlun{version} sport = 5353").splitlines()) for version in (4, 6)] == [1, 0]

    pi.run("busctl call org.freedesktop.Avahi / org.freedesktop.Avahi.Server SetHostName s pigasus-2")

    assert pi.api("GET", "address")[0] == "http://pigasus-2.local"
    assert pi.run("pigasus address").startswith("http://pigasus-2.local/?code=")
    pi.run("systemctl restart avahi-daemon")


def test_a_round_is_played(pi):
    pi.enrol_pigs()
    pi.token = pi.api("POST", "pin", {"pin": "2468"})["token"]
    # The rounds below take longer than a family's, and must not close by themselves.
    pi.api("POST", "game", {"kind": "pigs", "players": PLAYERS, "settings": {"quiet-ms": 600_000}})

    turn(pi, "badger")
    claim(pi, "red-1", "mammal")
    pi.put("blue-1", "mammal")
    claim(pi, "blue-2", "fur")
    claim(pi, "red-2", "forest")

    assert end_round(pi) == {"red": 2, "blue": 1}
    turn(pi, "red-squirrel")
    claim(pi, "blue-3", "mammal")


@pytest.mark.parametrize(
    ("unit", "signal", "chip", "trait"),
    [
        ("pigasus.service", "KILL", "red-1", "fur"),
        ("pigasus-node.service", "KILL", "blue-1", "forest"),
        ("pigasus.service", "STOP", "red-2", "europe"),
        ("pigasus-node.service", "STOP", "blue-2", "flies"),
    ],
)
def test_the_game_goes_on_after_a_process_is_killed_or_frozen(pi, unit, signal, chip, trait):
    (other,) = set(UNITS) - {unit}
    before, victim, bystander = story_of(pi), pi.unit(unit, "MainPID"), pi.unit(other, "MainPID")

    pi.run(f"kill -{signal} {victim}")
    wait_for("another process", lambda: pi.unit(unit, "MainPID") not in (victim, "0"))
    pi.run(f"systemctl start {unit}")

    assert story_of(pi) == before
    claim(pi, chip, trait)
    assert story_of(pi)[3] == {**before[3], trait: chip.split("-")[0]}
    assert pi.unit(other, "MainPID") == bystander
    assert ("Watchdog timeout" in pi.run(f"journalctl --unit {unit}")) == (signal == "STOP")


def test_the_round_outlasts_the_plug_and_is_paid_once(pi):
    before = story_of(pi)
    pi.pull_the_plug()
    pi.boot()

    assert story_of(pi) == before
    # Squirrels do not fly.
    assert end_round(pi) == {"red": 2 + 2, "blue": 1 + 2 - 1}


def test_the_service_may_change_the_wifi_from_its_sandbox_and_no_more(pi):
    def allowed(user):
        rows = pi.run(f"runuser -u {user} -- nmcli --terse general permissions").split()
        return {
            row.removeprefix("org.freedesktop.NetworkManager.")[:-4] for row in rows if row.endswith(":yes")
        }

    assert allowed("pigasus") == {
        "wifi.scan",
        "settings.modify.system",
        "network-control",
        "wifi.share.protected",
    }
    assert allowed("nobody") == set()
    pi.token = pi.api("POST", "unlock", {"pin": "2468"})["token"]
    status, before = pi.api("GET", "wifi"), pi.run("nmcli --get-values UUID connection | sort")
    assert (status["radio"], status["known"]) == ("missing", ["Home"])
    assert f"psk={status['hotspot']['password']}\n" in pi.run(
        "cat /etc/NetworkManager/system-connections/pig*"
    )

    pi.api("POST", "wifi/join", {"name": "Grandma's", "password": "not for the log"})

    wait_for("the attempt", lambda: pi.api("GET", "wifi/attempt")["outcome"] == "failed")
    # There is no radio here. NetworkManager gets so far only with leave to add the profile and to start it.
    assert "No suitable device" in pi.run("journalctl --unit pigasus")
    assert pi.run("nmcli --get-values UUID connection | sort") == before
    assert "not for the log" not in pi.run("journalctl")
    wait_for("the watch", lambda: "No suitable device" in pi.run("journalctl --unit pigasus-hotspot"), 120)


# The hotspot's numbers and NetworkManager's own dnsmasq, on a wire to a phone that is in the container too.
HOTSPOT_ON_A_WIRE = """
ip netns add phone
ip link add spot type veth peer name radio netns phone
ip -n phone address add 10.42.0.77/24 dev radio
ip -n phone link set radio up
nmcli connection add save no type ethernet ifname spot con-name spot ipv4.method shared \\
    ipv4.addresses 10.42.0.1/24 ipv6.method disabled
nmcli device set spot managed yes
"""


def test_a_phone_on_the_hotspot_is_led_to_the_table_and_then_stays(pi):
    def on_phone(command):
        return pi.attempt(f"ip netns exec phone {command}").stdout

    def fetch(host, path):
        return on_phone(f"curl -si -m 20 -H 'Host: {host}' http://10.42.0.1{path}")

    pi.run(HOTSPOT_ON_A_WIRE)
    wait_for("the wire", lambda: pi.attempt("nmcli connection up spot").returncode == 0)
    wait_for("dnsmasq", lambda: "has address 10.42.0.1" in on_phone("host -W 1 probe.example 10.42.0.1"))

    assert "location: http://10.42.0.1/welcome" in fetch("probe.example", "/generate_204")
    assert 'href="http://pigasus.local"' in fetch("10.42.0.1", "/welcome")
    assert "200 OK" in fetch("pigasus.local", "/")
    assert "204 No Content" in fetch("probe.example", "/generate_204")
    assert "not-let-in" in fetch("pigasus.local", "/api/state")
    pi.run("nmcli connection delete spot; ip netns delete phone")


def test_the_service_finds_a_scanner_that_starts_after_it(pi):
    before = story_of(pi)
    pi.run("systemctl stop pigasus-node; systemctl restart pigasus; systemctl start pigasus-node")
    assert story_of(pi) == before


def test_a_child_process_makes_a_pdf_inside_the_sandbox(pi):
    pi.game()
    url = "http://127.0.0.1/api/paper/pigs-chips.pdf"
    assert "application/pdf" in pi.run(f"curl -sf -m 60 -o /dev/null -w '%{{content_type}}' {url}")


def test_restarts_never_give_up(pi):
    before = story_of(pi)
    pi.run("mv /etc/pigasus/rig.toml /root; systemctl restart --no-block pigasus pigasus-node")
    for unit in UNITS:
        wait_for("eight failed starts", lambda unit=unit: int(pi.unit(unit, "NRestarts")) >= 8, timeout_s=180)

    pi.run("mv /root/rig.toml /etc/pigasus")

    assert story_of(pi) == before


def test_an_idle_table_writes_nothing_even_with_a_tablet_on(pi):
    time.sleep(10)
    before = data_files(pi), pi.run("journalctl --unit 'pigasus*'")

    assert "event: beat" in pi.attempt("curl -sN -m 20 http://127.0.0.1/api/events").stdout

    assert (data_files(pi), pi.run("journalctl --unit 'pigasus*'")) == before


SLOW_SD_CARD = """
import time
replace_with = Database.replace_with
Database.replace_with = lambda *args: (time.sleep(13), replace_with(*args))
"""


def test_a_restore_from_the_tablet_may_take_longer_than_the_watchdog_waits(pi):
    module = pi.run("ls /opt/pigasus/current/lib/*/site-packages/pigasus/store/database.py")
    pi.run(f"cp {module} /root/database.py; echo {shlex.quote(SLOW_SD_CARD)} >> {module}")
    pi.run(f"systemctl restart pigasus; cp /root/database.py {module}")
    before, process = story_of(pi), pi.unit(UNITS[0], "MainPID")
    pi.token = pi.api("POST", "unlock", {"pin": "2468"})["token"]
    pi.run("cd /root; pigasus backup slow.pigasus")
    pi.api("POST", "players", {"name": "Dan", "age": 7, "face": "1F416"})

    headers = f"-H 'X-Pigasus: 1' -H 'Authorization: Bearer {pi.token}'"
    pi.run(f"curl -sSf {headers} --data-binary @/root/slow.pigasus http://127.0.0.1/api/backups/restore")

    assert [player["name"] for player in pi.api("GET", "state")["players"]] == ["Ada", "Ben"]
    assert (story_of(pi), pi.unit(UNITS[0], "MainPID")) == (before, process)
    assert pi.unit(UNITS[0], "WatchdogUSec") == "10s"


def test_the_command_backs_up_restores_and_resets_the_pin_of_the_running_table(pi):
    before = story_of(pi)
    pi.run("cd /root; pigasus backup ours.pigasus")
    pi.api("POST", "players", {"name": "Cleo", "age": 7, "face": "1F416"})

    pi.run("cd /root; pigasus restore ours.pigasus")
    assert story_of(pi) == before
    pi.run("pigasus reset-pin")

    state = pi.until("the PIN to be reset", lambda state: state["pin_reset"] and not state["pin_set"])
    assert [player["name"] for player in state["players"]] == ["Ada", "Ben"]
    assert pi.run("find /var/lib/pigasus -not -user pigasus") == ""


def test_the_hotspot_stays_off_once_it_is_declined_and_nothing_else_changes(pi):
    before = story_of(pi), pi.version(), pi.path("/boot/firmware/config.txt").read_text()

    for options in ("--no-hotspot", ""):
        output = pi.run(f"{INSTALLER} {options}")
        assert not {"Building", "reboot", "Password:"} & set(output.split())
        assert pi.run("find /etc/NetworkManager -name 'pigasus*' -not -path '*/conf.d/*'") == ""
        assert pi.unit("pigasus-hotspot", "ActiveState") == "inactive"

    assert "Password:" in pi.run(f"{INSTALLER} --hotspot")
    assert (story_of(pi), pi.version(), pi.path("/boot/firmware/config.txt").read_text()) == before


def test_an_upgrade_backs_up_first_and_keeps_game_rig_and_password(pi):
    kept = "cat /etc/pigasus/rig.toml /etc/NetworkManager/system-connections/pigasus-hotspot*"
    pi.run("echo '# our own note' >> /etc/pigasus/rig.toml")
    before, version = (story_of(pi), pi.run(kept)), pi.version()

    with release(pi, "controller/pigasus/web/static/index.html", "<!-- a newer release -->\n"):
        output = pi.run(INSTALLER)

    assert "a newer release" in pi.run("curl -sSf http://127.0.0.1/")
    assert (story_of(pi), pi.run(kept)) == before
    assert not pi.path(version).exists()
    backup = re.search(r"Backup: (\S+)", output)[1]
    pi.run(f"/opt/pigasus/current/bin/pigasus restore --data /root/check {backup}")


def broken_where(variable, deed="pass"):
    """Code that fails only in the unit that sets this variable."""
    failure = "raise SystemExit('This release is broken')"
    return f"import os\nif {variable!r} in os.environ:\n    {deed}\n    {failure}\n"


WRECKS_THE_STORE = broken_where(
    "STATE_DIRECTORY", "open('/var/lib/pigasus/pigasus.sqlite3', 'w').write('half')"
)
BREAKS_THE_SCANNER = broken_where("LG_WD")


@pytest.mark.parametrize("fault", [WRECKS_THE_STORE, BREAKS_THE_SCANNER], ids=["service", "scanner"])
def test_a_release_that_does_not_start_leaves_the_old_version_rig_and_data(pi, fault):
    before = story_of(pi), pi.version(), pi.run("cat /etc/pigasus/rig.toml")

    with built_release(pi, fault):
        done = pi.attempt(f"{INSTALLER} --rig pi-plain")

    assert done.returncode == 1
    assert "This release is broken" in done.stdout
    assert "The upgrade was undone" in done.stdout
    assert (story_of(pi), pi.version(), pi.run("cat /etc/pigasus/rig.toml")) == before
    assert pi.run("ls -d /opt/pigasus/versions/* /var/lib/pigasus*").split() == [
        before[1],
        "/var/lib/pigasus",
    ]


def test_a_dropped_ssh_connection_undoes_a_change_that_was_under_way(pi):
    before = story_of(pi), pi.run("cat /etc/pigasus/rig.toml")
    with built_release(pi, "# A newer release\n"):
        installer = pi.start(f"echo $$; exec {INSTALLER} --rig pi-plain")
        pid = installer.stdout.readline().strip()
        assert "Starting Pigasus\n" in iter(installer.stdout.readline, "")

        installer.stdout.close()
        pi.run(f"kill -HUP {pid}")

        assert installer.wait(120) == 1
    assert (story_of(pi), pi.run("cat /etc/pigasus/rig.toml")) == before


def test_after_a_power_cut_in_mid_upgrade_the_next_run_still_goes_back(pi):
    before = story_of(pi), pi.version()
    with built_release(pi, broken_where("STATE_DIRECTORY")):
        installer = pi.start(INSTALLER)
        assert "Starting Pigasus\n" in iter(installer.stdout.readline, "")
        pi.pull_the_plug()
        installer.communicate()
        pi.boot()
        assert pi.version() != before[1]

        assert "The upgrade was undone" in pi.attempt(INSTALLER).stdout

    assert (story_of(pi), pi.version()) == before


def test_uninstalling_leaves_the_familys_data_and_nothing_else(pi):
    pi.run("systemctl stop pigasus")
    data = data_files(pi)
    pi.run("mv /etc/systemd/system/pigasus-node.service.d /root")

    pi.run(f"/opt/pigasus/current/systemd/install.sh --uninstall; {INSTALLER} --uninstall")

    assert data_files(pi) == data
    assert pi.run("find /etc /opt /usr/local -path '*pigasus*' | sort").split() == [
        "/etc/pigasus",
        "/etc/pigasus/rig.toml",
    ]
    assert pi.run("cat /boot/firmware/config.txt /boot/firmware/cmdline.txt") == (CONFIG + CMDLINE).strip()
    assert pi.run("uname -n") == "raspberrypi"
    assert pi.attempt("pgrep --uid pigasus").stdout == ""


def test_a_new_installation_finds_the_game_though_the_real_scanner_has_no_spi_yet(pi):
    output = pi.run(f"{INSTALLER} --name kitchen")

    assert "sudo reboot" in output
    assert pi.api("GET", "state")["game"]["scores"] == {"red": 4, "blue": 2}
    assert pi.api("GET", "address") == ["http://kitchen.local"]
    run = "journalctl --output cat _SYSTEMD_UNIT=pigasus-node.service --since -10s"
    assert "Traceback" not in wait_for("the scanner's complaint", lambda: pi.run(run))


def test_the_real_scanner_and_lgpio_work_inside_the_sandbox(pi):
    if PYTHONS[pi.suite] != "{}.{}".format(*sys.version_info):
        pytest.skip("Debian has no lgpio, and the one from `make pi-libraries` is for another Python")
    assert not pi.api("GET", "state")["readers_live"]

    pi.fit_modelled_header()

    pi.until("the readers", lambda state: True)
    assert "Node pi scans 18 readers" in pi.run("journalctl --unit pigasus-node")


def test_a_change_to_picos_stops_the_scanner_and_frees_the_header(pi):
    output = pi.run(f"{INSTALLER} --rig pico --voice")

    assert "The natural voices were not all downloaded" in output
    assert "No Pico is plugged in" in output
    assert "The Picos were not all flashed" in output
    assert pi.api("GET", "address") == ["http://kitchen.local"]
    assert pi.unit(UNITS[1], "ActiveState") in ("inactive", "failed")
    assert pi.unit(UNITS[1], "UnitFileState") == "disabled"
    assert pi.path("/boot/firmware/config.txt").read_text() == CONFIG
    assert "our own note" in pi.path("/etc/pigasus/rig.toml.previous").read_text()


# tests/emulator flashes a Pico. Here each says who would have been flashed, by which release, and when.
STAND_IN_PICOS = """
import subprocess
def choose(rig, node_id, port):
    return [(node, "port") for node in picos_of(rig, node_id).values()]
def install(node, path, progress):
    print("new firmware for", node.id, "while", subprocess.getoutput("systemctl is-active pigasus"))
"""


def test_an_upgrade_keeps_the_voice_and_flashes_the_picos_while_the_table_waits(pi):
    with release(pi, "controller/pigasus/pico/flash.py", STAND_IN_PICOS):
        output = pi.run(INSTALLER)

    assert re.findall(r"new firmware for (\S+) while inactive", output) == ["pico-1", "pico-2", "pico-3"]
    assert "not all flashed" not in output
    pi.run("/opt/pigasus/current/bin/python -c 'import piper'")
    assert pi.api("GET", "state")["game"]["scores"] == {"red": 4, "blue": 2}


SOUND_CARD_THAT_RECORDS = """
pcm.!default { type file; slave.pcm null; file "/var/lib/pigasus/heard.raw"; format raw }
"""
BROKER_THAT_LISTENS = """
import socket
server = socket.create_server(("127.0.0.1", 1883))
server.settimeout(90)
print(flush=True)
print(server.accept()[0].recv(100))
"""


def test_the_table_speaks_and_reaches_a_broker_from_its_sandbox(pi):
    pi.write("/etc/asound.conf", SOUND_CARD_THAT_RECORDS)
    pi.run("systemctl restart pigasus")
    pi.token = pi.api("POST", "unlock", {"pin": "2468"})["token"]
    pi.api("PUT", "speaker", {"who": "table"})
    wait_for("the speaker", lambda: pi.api("GET", "state")["speaker"]["status"] == "speaks")

    pi.api("POST", "speaker/sentences", {"words": "Can pigs fly?", "language": "en"})

    wait_for("a sound", lambda: any(pi.path("/var/lib/pigasus/heard.raw").read_bytes()))
    broker = pi.start(shlex.join(["python3", "-c", BROKER_THAT_LISTENS]))
    broker.stdout.readline()
    pi.api("PUT", "mqtt", {"broker": "mqtt://127.0.0.1:1883"})
    assert "MQTT" in broker.communicate()[0]
