"""`pigasus node` and `pigasus doctor` on the real lgpio, spidev and gpiozero, above a modelled kernel."""

import json
import os
import pty
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pigasus.rig import load_rig
from tests import needs
from tests.hil.ears import PATIENCE_S, Ears

KERNEL = Path(__file__).with_name("kernel")
LIBRARIES = needs.ROOT / ".tools/pi-libraries"
CHIP = "04A1B2C3D4E5F6"
PI_4 = {"revision": 0xC03114, "devices": {"/dev/gpiochip0": "pinctrl-bcm2711", "/dev/spidev0.0": ""}}


def pi_5(header):
    others = {f"/dev/gpiochip{number}": "gpio-brcmstb@107d508500" for number in (0, 4, 10, 11)}
    devices = others | {f"/dev/gpiochip{header}": "pinctrl-rp1", "/dev/spidev0.0": ""}
    return {"revision": 0xD04170, "devices": devices}


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    if sys.platform != "linux" or not LIBRARIES.is_dir():
        needs.missing("Linux, with lgpio and spidev", "make pi-libraries")
    built = tmp_path_factory.mktemp("kernel") / "kernel.so"
    compiler = needs.program("cc", "sudo apt-get install gcc")
    subprocess.run([compiler, "-shared", "-fPIC", "-w", "-o", built, KERNEL / "kernel.c"], check=True)
    return built


@pytest.fixture
def start(kernel, tmp_path, monkeypatch):
    monkeypatch.setenv("PIGASUS_RUN", str(tmp_path))
    started = []

    def start(*words, rig="pi", machine=PI_4, environment=None, stdin=None, **changes):
        pi = {"rig": rig, "tags": {CHIP: 1}, "busy": {}, "forbidden": [], **machine, **changes}
        path = f"{KERNEL}:{LIBRARIES}:{needs.ROOT}/controller:{needs.ROOT}/firmware"
        modelled = {"LD_PRELOAD": str(kernel), "PYTHONPATH": path, "PI": json.dumps(pi)}
        process = subprocess.Popen(
            [sys.executable, "-m", "pigasus", *words, "--rig", rig],
            # Not even root can write there.
            cwd="/proc",
            env=os.environ | modelled | (environment or {}),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_the_node_scans_the_header_feeds_systemd_keeps_no_heavy_library_and_ends_cleanly(start, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(PATIENCE_S)
        under_systemd = {"NOTIFY_SOCKET": str(tmp_path / "notify"), "WATCHDOG_USEC": "400000"}
        node = start("node", environment=under_systemd | {"MODULES_FILE": str(tmp_path / "modules")})
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]

    with Ears(load_rig("pi")) as ears:
        ears.until_all_work()
        ears.until_lying({CHIP: 1})
        assert not any(health.trouble for health in ears.health.values())

    node.terminate()
    said, complaints = node.communicate()
    assert (node.returncode, complaints) == (0, "")
    assert "scans 18 readers" in said
    assert not (tmp_path / "node.sock").exists()
    modules = set((tmp_path / "modules").read_text().split())
    assert {"pigasus.rig.file", "pigasus_node.node"} <= modules
    assert not modules & {"pydantic", "chardet", "typer"}


def test_the_doctor_examines_a_bench_on_a_pi_5_whose_header_is_chip_15(start):
    needs.peer("mfrc522")
    doctor = start("doctor", "--json", "--seconds", "1", rig="bench", machine=pi_5(15))
    said, complaints = doctor.communicate()
    assert doctor.returncode == 0, said + complaints
    report = json.loads(said)
    found = {finding["code"]: finding for finding in report["findings"]}

    assert not report["simulated"]
    assert "/dev/gpiochip15 (pinctrl-rp1)" in found["gpio-chip"]["text"]
    assert "wiring" in found, "That includes an edge's stamp, from the kernel through lgpio and gpiozero."
    assert found["untried"]["pads"] == [0]
    assert [(pad["lying"], pad["second_opinion"]) for pad in report["readers"]] == [
        ([], ""),
        ([CHIP], "04A1B2"),
    ]
    assert report["nodes"][0]["probe_period_us"] >= 516


def test_the_trial_checks_a_real_bench_starts_its_node_and_obeys_a_key(start):
    typing, terminal = pty.openpty()
    trial = start("trial", "--json", rig="bench", stdin=terminal)
    assert any("Lay one chip" in line for line in trial.stderr)
    os.write(typing, b"q")
    report = json.loads(trial.communicate(timeout=PATIENCE_S)[0])
    os.close(typing)
    os.close(terminal)
    assert (trial.returncode, report["simulated"], report["rig"]) == (3, False, None)
    assert [step["outcome"] for step in report["steps"][:2]] == ["passed", "skipped"]


@pytest.mark.parametrize(
    ("trouble", "remedy"),
    [
        ({"busy": {"7": "spi0 CS1", "8": "spi0 CS0"}}, "GPIO 7, 8: busy as SPI's own selects"),
        ({"busy": {"4": "onewire@0"}, "machine": pi_5(4)}, "GPIO 4: busy for onewire@0"),
        ({"busy": {"5": "lg"}}, "sudo systemctl stop pigasus-node"),
        ({"devices": {"/dev/gpiochip0": "pinctrl-bcm2835"}}, "dtoverlay=spi0-0cs"),
        ({"forbidden": ["/dev/spidev0.0"]}, "sudo usermod -aG spi"),
        ({"forbidden": ["/dev/gpiochip0"]}, "sudo usermod -aG gpio"),
        ({"devices": {"/dev/spidev0.0": "", "/dev/gpiochip0": "INT34C5:00"}}, "no Raspberry Pi header"),
    ],
)
def test_what_keeps_the_node_from_its_readers_is_named_with_its_remedy(start, trouble, remedy):
    node = start("node", **trouble)
    complaints = node.communicate()[1]
    assert node.returncode == 2, complaints
    assert remedy in complaints


def test_the_doctor_lists_every_obstacle_on_the_host_at_once(start):
    doctor = start("doctor", "--json", busy={"8": "spi0 CS0"}, forbidden=["/dev/spidev0.0"])
    report = json.loads(doctor.communicate()[0])
    assert doctor.returncode == 1
    assert [f["code"] for f in report["findings"] if f["level"] == "fault"] == ["pins-busy", "no-permission"]
