"""The units, as systemd itself judges them. `make test-appliance` runs them."""

import subprocess

import pytest

from tests import needs

SYSTEMD = needs.ROOT / "systemd"
UNITS = sorted(path.name for path in SYSTEMD.glob("*.service"))
TABLE_UNITS = ["pigasus.service", "pigasus-node.service"]


def analyze(*arguments):
    program = needs.program("systemd-analyze", "sudo apt-get install systemd")
    return subprocess.run([program, *arguments], capture_output=True, text=True)


def verify(text, path):
    """As if Pigasus were installed: `verify` wants the program to be there."""
    program = path.parent / "bin/pigasus"
    program.parent.mkdir()
    program.touch(0o755)
    (path.parent / "systemd").symlink_to(SYSTEMD)
    path.write_text(text.replace("/opt/pigasus/current", str(path.parent)))
    # Without that flag, a misspelt key passes.
    return analyze("verify", "--recursive-errors=no", path)


def settings(unit):
    found = {}
    for line in (SYSTEMD / unit).read_text().splitlines():
        if "=" in line and not line.startswith("#"):
            key, value = line.split("=", 1)
            found.setdefault(key, []).extend(value.split())
    return found


@pytest.mark.parametrize("unit", UNITS)
def test_systemd_finds_no_fault(unit, tmp_path):
    done = verify((SYSTEMD / unit).read_text(), tmp_path / unit)
    assert done.returncode == 0, done.stderr


def test_a_misspelt_key_would_be_found(tmp_path):
    text = (SYSTEMD / "pigasus.service").read_text().replace("WatchdogSec", "WatchdogSecs")
    assert verify(text, tmp_path / "pigasus.service").returncode != 0


@pytest.mark.parametrize("unit", UNITS)
def test_exposure_is_3_or_better(unit):
    done = analyze("security", "--offline=true", "--threshold=30", SYSTEMD / unit)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("unit", TABLE_UNITS)
def test_the_table_is_watched_never_given_up_and_waits_for_no_network(unit):
    found = settings(unit)

    assert (found["User"], found["Type"], found["WatchdogSec"]) == (["pigasus"], ["notify"], ["10"])
    assert (found["Restart"], found["StartLimitIntervalSec"]) == (["always"], ["0"])
    waits_for = [name for key in ("After", "Wants", "Requires", "BindsTo") for name in found.get(key, [])]
    assert [name for name in waits_for if not name.startswith("modprobe@")] == []


@pytest.mark.parametrize(
    ("unit", "devices", "group", "driver"),
    [
        ("pigasus.service", "char-ttyACM", "dialout", "cdc_acm"),
        ("pigasus.service", "char-ttyUSB", "dialout", "usbserial"),
        ("pigasus.service", "char-alsa", "audio", "snd"),
        ("pigasus-node.service", "char-spi", "spi", "spidev"),
        ("pigasus-node.service", "char-gpiochip", "gpio", None),
    ],
)
def test_the_sandbox_leaves_the_hardware_in_reach(unit, devices, group, driver):
    found = settings(unit)

    assert devices in found["DeviceAllow"]
    assert not {"PrivateDevices", "PrivateUsers"} & set(found)
    assert group in found["SupplementaryGroups"]
    # The OS's own rules give the sound devices to their group.
    assert group == "audio" or f'GROUP="{group}"' in (SYSTEMD / "conf/udev.rules").read_text()
    assert driver is None or f"modprobe@{driver}.service" in set(found["Wants"]) & set(found["After"])


def test_shellcheck_finds_no_fault():
    shellcheck = needs.program("shellcheck", "sudo apt-get install shellcheck")
    done = subprocess.run(
        [shellcheck, "-xa", *SYSTEMD.glob("*.sh")], cwd=needs.ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
