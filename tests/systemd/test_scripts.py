"""The parts of the installer that need no root, on files and stand-in programs of our own."""

import configparser
import os
import subprocess

import pytest
import yaml

from pigasus.network import hotspot, profiles
from pigasus.sim.costs import PI_4
from tests import needs

SYSTEMD = needs.ROOT / "systemd"
CONFIG = "dtparam=audio=on\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1a2b3c4d-02 rootwait\n"
POLLING_LIMIT = f"spi_bcm2835.polling_limit_us={PI_4.polling_limit_us}"


def shell(script, *arguments, **options):
    return subprocess.run(["bash", "-c", script, "-", *arguments], capture_output=True, text=True, **options)


class BootFiles:
    def __init__(self, folder):
        self.folder, self.config, self.cmdline = folder, folder / "config.txt", folder / "cmdline.txt"
        self.config.write_text(CONFIG)
        self.cmdline.write_text(CMDLINE)

    def asks_for_reboot_after(self, step):
        script = f'set -euo pipefail; . "$1"; {step} "$2"; echo "${{reboot:-no}}"'
        return shell(script, SYSTEMD / "steps/boot.sh", self.folder, check=True).stdout == "yes\n"


@pytest.fixture
def boot(tmp_path):
    return BootFiles(tmp_path)


def test_spi_is_set_up_once_for_every_model_and_taken_back_whole(boot):
    assert boot.asks_for_reboot_after("claim_header")
    added = boot.config.read_text().removeprefix(CONFIG).splitlines()
    assert added.index("[all]") < added.index("dtparam=spi=on") < added.index("dtoverlay=spi0-0cs")
    assert boot.cmdline.read_text() == f"console=tty1 root=PARTUUID=1a2b3c4d-02 rootwait {POLLING_LIMIT}\n"

    assert "core_freq_fixed=1" in added

    assert not boot.asks_for_reboot_after("claim_header")

    assert boot.asks_for_reboot_after("release_header")
    assert (boot.config.read_text(), boot.cmdline.read_text()) == (CONFIG, CMDLINE)
    assert not boot.asks_for_reboot_after("release_header")


def test_a_polling_limit_of_the_family_s_own_stays(boot):
    own = "console=tty1 spi_bcm2835.polling_limit_us=10000 rootwait\n"
    boot.cmdline.write_text(own)
    for step in ("claim_header", "release_header"):
        boot.asks_for_reboot_after(step)
        assert boot.cmdline.read_text() == own


def test_boot_files_that_were_saved_on_windows_get_no_second_block(boot):
    boot.asks_for_reboot_after("claim_header")
    for file in (boot.config, boot.cmdline):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n").rstrip())

    boot.asks_for_reboot_after("claim_header")
    assert boot.config.read_text().count("spi0-0cs") == 1

    boot.asks_for_reboot_after("release_header")
    assert (boot.config.read_text(), boot.cmdline.read_text()) == (CONFIG, CMDLINE)


@pytest.mark.parametrize("end_line", ["# pigasus: end\n", ""])
def test_what_the_family_added_below_the_block_stays(boot, end_line):
    boot.asks_for_reboot_after("claim_header")
    boot.config.write_text(boot.config.read_text().replace("# pigasus: end\n", f"{end_line}arm_boost=1\n"))

    for step in ("claim_header", "claim_header", "release_header"):
        boot.asks_for_reboot_after(step)
        assert boot.config.read_text().count("arm_boost=1") == 1


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["--rigg", "pi"], "There is no option --rigg"),
        (["--rig"], "--rig needs a value"),
        (["--rig", "--hotspot"], "--rig needs a value"),
        (["--rig=picco"], "There is no rig picco"),
        (["--name", "our table"], "A name has up to 63 letters"),
        (["--name", "küche"], "A name has up to 63 letters"),
        (["--uninstall", "--hotspot"], "takes no other option"),
    ],
)
def test_a_wrong_option_is_named(options, answer):
    # Only the reading of options is run, so that no slip here can ever install on this machine.
    done = shell('. "$1"; read_options "${@:2}"', SYSTEMD / "install.sh", *options)
    assert (done.returncode, answer in done.stderr) == (2, True)


def test_options_are_taken_as_people_type_them():
    script = '. "$1"; read_options --rig=Pico --name Kitchen.local; echo "$rig $name"'
    assert shell(script, SYSTEMD / "install.sh").stdout == f"{needs.ROOT}/hw/rigs/pico.toml kitchen\n"


def step(script, *arguments):
    """Runs functions of the installer. `script` puts stand-ins in place of the programs that they ask."""
    return shell(f'. "$1"; shift; {script}', SYSTEMD / "install.sh", *arguments)


@pytest.mark.parametrize(("architecture", "status"), [("armhf", 2), ("arm64", 0), ("amd64", 0)])
def test_a_32_bit_system_is_refused_before_anything_is_installed(architecture, status):
    done = step(f"dpkg() {{ echo {architecture}; }}; python3() {{ true; }}; check_system")
    assert (done.returncode, "Lite (64-bit)" in done.stderr) == (status, bool(status))


def test_the_hotspot_is_on_and_the_voice_off_until_a_choice_is_remembered(tmp_path):
    def choices(*options, network_manager="true"):
        script = f"""NO_HOTSPOT={tmp_path}/no-hotspot WITH_VOICE={tmp_path}/voice SOURCE={tmp_path}
            has_network_manager() {{ {network_manager}; }}
            read_options "$@"; recall_choices; remember_choices; echo "voice=$voice"; needed_packages"""
        return set(step(script, *options).stdout.split()) & {
            "voice=yes",
            "dnsmasq-base",
            "network-manager",
            "git",
        }

    assert choices(network_manager="false") == set()
    assert choices() == {"network-manager", "dnsmasq-base"}
    assert choices("--no-hotspot", "--voice") == choices() == {"network-manager", "voice=yes"}
    assert choices("--hotspot", "--no-voice") == choices() == {"network-manager", "dnsmasq-base"}
    (tmp_path / ".git").mkdir()
    assert "git" in choices()


@pytest.mark.parametrize(
    ("devices", "radio", "advice"),
    [
        ("wifi", "enabled", None),
        ("wifi", "disabled", "do_wifi_country"),
        ("ethernet", "enabled", "has no Wi-Fi"),
    ],
)
def test_no_hotspot_is_promised_where_the_radio_is_off(tmp_path, devices, radio, advice):
    (tmp_path / "profile").write_text("ssid=pigasus\npsk=abcd-efgh\n")
    script = f"""nmcli() {{ if [[ $1 == radio ]]; then echo {radio}; else echo {devices}; fi; }}
        show_qr_code() {{ cat; }}; HOTSPOT_PROFILE={tmp_path}/profile; show_hotspot"""
    said = step(script).stdout

    assert ("the table opens a hotspot" in said) == (advice is None)
    assert advice is None or advice in said
    assert hotspot.Hotspot("pigasus", "abcd-efgh").qr_text() in said
    assert hotspot.ADDRESS in said


def test_avahi_keeps_to_ipv4_and_gets_its_settings_back(tmp_path):
    file, before = (
        tmp_path / "avahi.conf",
        "[server]\nuse-ipv4=yes\nuse-ipv6=yes\n\n[publish]\npublish-hinfo=no\n",
    )
    file.write_text(before)

    step('announce_on_ipv4_only "$1"; announce_on_ipv4_only "$1"', file)

    assert [line for line in file.read_text().split("\n") if line.startswith("use-ipv6")] == ["use-ipv6=no"]
    assert step('avahi_as_before "$1"', file).stdout == before


def test_netplans_wifi_gets_one_private_copy_that_outlasts_it(tmp_path):
    wifi = "[connection]\nid=netplan-Home\nuuid=1\ntype=wifi\n\n"
    wifi += "[wifi]\nssid=Home\n\n[wifi-security]\npsk=a\\s&$b\n"
    (made := tmp_path / "netplan-wlan0-Our%20Home.nmconnection").write_text(wifi)
    (tmp_path / "netplan-eth0.nmconnection").write_text("[connection]\ntype=ethernet\n")

    def copied():
        assert step('copy_netplan_wifi "$1" "$1/kept"', tmp_path).returncode == 0
        (copy,) = (tmp_path / "kept").iterdir()
        assert copy.stat().st_mode & 0o777 == 0o600
        profile = configparser.ConfigParser(interpolation=None)
        profile.read(copy)
        return {name: dict(section) for name, section in profile.items()}

    first = copied()
    assert (first["wifi"], first["wifi-security"]) == ({"ssid": "Home"}, {"psk": "a\\s&$b"})
    assert (first["connection"]["autoconnect-priority"], len(first["connection"]["uuid"])) == ("-1", 36)
    assert copied() == first
    made.write_text("")
    assert copied() == first


def test_cloud_init_is_told_last_to_leave_the_name_alone():
    places = dict(place.split(":") for place in step('echo "${PLACES[@]}"').stdout.split())

    assert places["conf/cloud-init.cfg"].startswith("/etc/cloud/cloud.cfg.d/99")
    assert yaml.safe_load((SYSTEMD / "conf/cloud-init.cfg").read_text()) == {"preserve_hostname": True}


# The watch sleeps 15 s between looks. Here each sleep moves a count on, and the last one ends its loop.
STAND_INS = """
look=0
sleep() { ((++look <= LOOKS)); }
iw() { ((look <= TABLET_UNTIL)) && echo "Station 02:00:00:00:00:01 (on wlan0)"; }
nmcli() {
    if [[ $* == *"wifi list" ]]; then
        echo "heard at $((look * 15))"
    elif [[ $1 == connection ]]; then
        echo "$((look * 15)) $2" >>asked
        [[ $2 == up && $RADIO == works ]] && touch open || { rm -f open; false; }
    elif [[ -e open ]]; then
        echo 802-11-wireless:activated:wlan0:pigasus-hotspot
    elif ((look <= TRIAL_UNTIL)); then
        echo 802-11-wireless:activating:wlan0:$TRIAL_NAME
    elif ((look >= HOME_FROM)); then
        echo "802-11-wireless:activated:wlan0:Our Wi-Fi"
    else
        printf '%s\\n' loopback:activated:lo:lo 802-3-ethernet:activating:eth0:Wired
    fi
}
. "$1"
"""


def watch(folder, minutes, home_from_s=10**6, tablet_until_s=0, trial_until_s=0, radio="works"):
    """What the hotspot's watch asked of NetworkManager and when, and what it logged."""
    (folder / "asked").touch()
    world = {"LOOKS": minutes * 4, "HOME_FROM": home_from_s // 15, "TABLET_UNTIL": tablet_until_s // 15}
    world |= {"TRIAL_UNTIL": trial_until_s // 15, "TRIAL_NAME": profiles.TRIAL, "RUNTIME_DIRECTORY": folder}
    environment = {**os.environ, **{key: str(value) for key, value in world.items()}, "RADIO": radio}
    done = shell(STAND_INS, SYSTEMD / "hotspot-watch.sh", cwd=folder, env=environment)
    return (folder / "asked").read_text().splitlines(), done.stderr.splitlines()


def test_at_home_no_hotspot_opens(tmp_path):
    assert watch(tmp_path, 5, home_from_s=45) == ([], [])


def test_on_holiday_it_opens_after_a_minute_and_stays_while_a_tablet_uses_it(tmp_path):
    assert watch(tmp_path, 15, tablet_until_s=900) == (["60 up"], [])


def test_it_looks_around_before_it_opens(tmp_path):
    watch(tmp_path, 2)
    assert (tmp_path / "networks").read_text() == "heard at 60\n"


def test_it_does_not_cut_in_while_a_parents_password_is_tried(tmp_path):
    assert watch(tmp_path, 3, trial_until_s=90) == (["150 up"], [])


def test_a_router_that_was_slow_to_start_gets_the_table_back(tmp_path):
    assert watch(tmp_path, 15, home_from_s=180) == (["60 up", "660 down"], [])


def test_a_blocked_radio_is_tried_again_but_logged_once(tmp_path):
    asked, logged = watch(tmp_path, 3, radio="blocked")
    assert (asked, len(logged)) == (["60 up", "120 up", "180 up"], 1)
