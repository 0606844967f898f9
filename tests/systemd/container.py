"""A Debian of our own, booted under systemd-nspawn with no way out to any network.

What the installer would download is fetched beforehand and kept, so only the first run takes minutes.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from tests import needs

CACHE = Path(os.environ.get("PIGASUS_CONTAINERS", "/var/tmp/pigasus-appliance"))
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
BOOTSTRAP = "systemd,systemd-sysv,systemd-container,dbus,udev,python3,procps"
# What Raspberry Pi OS comes with, and what the test itself uses.
PREINSTALLED = "avahi-daemon libnss-mdns network-manager iproute2 curl bind9-host"
# Left for the installer to install, from apt's cache.
DOWNLOADED = "python3-venv python3-spidev polkitd wpasupplicant dnsmasq-base iw rfkill alsa-utils espeak-ng"

# The root's own nspawn is run, in a cgroup and a /run of its own, so the host needs no systemd.
BOOT = """
set -e
echo $$ > "$CGROUP/cgroup.procs"
exec unshare --mount --cgroup --pid --fork sh -ec '
    mount --rbind "$ROOT" "$ROOT.host"
    cd "$ROOT.host"
    mount -t proc proc proc
    mount -t sysfs sysfs sys
    mount -t cgroup2 cgroup2 sys/fs/cgroup
    mount --rbind /dev dev
    mount -t tmpfs tmpfs run
    mkdir run/guest run/old
    mount --bind "$ROOT" run/guest
    pivot_root . run/old
    umount --lazy /run/old
    exec env -i PATH=/usr/bin:/usr/sbin systemd-nspawn --boot --directory /run/guest --machine pigasus-test \
        --register=no --keep-unit --private-network --console=passive --link-journal=no \
        --resolv-conf=off --timezone=off --system-call-filter=bpf --rlimit=RLIMIT_RTPRIO=$(ulimit -Hr)
'
"""


def wait_for(what, look, timeout_s=60):
    """What `look` returns, once that is something."""
    deadline = time.monotonic() + timeout_s
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited {timeout_s} s for {what}"
        time.sleep(0.2)
    return found


def _host(*command):
    subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)


def _base(suite):
    recipe = hashlib.sha256(f"{BOOTSTRAP} {PREINSTALLED} {DOWNLOADED}".encode()).hexdigest()[:8]
    base, draft = CACHE / f"{suite}-{recipe}", CACHE / f"{suite}.draft"
    if base.is_dir():
        return base
    debootstrap = needs.program("debootstrap", "sudo apt-get install debootstrap")
    shutil.rmtree(draft, ignore_errors=True)
    CACHE.mkdir(parents=True, exist_ok=True)
    _host(debootstrap, "--variant=minbase", f"--include={BOOTSTRAP}", suite, draft)
    apt = f"""
        export DEBIAN_FRONTEND=noninteractive
        apt-get -qq update
        apt-get -qq install --no-install-recommends {PREINSTALLED}
        apt-get clean
        apt-get -qq install --no-install-recommends --download-only {DOWNLOADED}
    """
    _host("unshare", "--pid", "--fork", f"--mount-proc={draft}/proc", "chroot", draft, "sh", "-ec", apt)
    return draft.rename(base)


def _wheels(suite, source):
    project = tomllib.loads((source / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    wanted += project["project"]["optional-dependencies"].get("voice", [])
    pins = source / "requirements/constraints.txt"
    folder = (
        CACHE / f"{suite}-wheels-{hashlib.sha256(f'{wanted} {pins.read_text()}'.encode()).hexdigest()[:8]}"
    )
    if folder.is_dir():
        return folder
    draft = folder.with_suffix(f".{os.getpid()}")
    download = [sys.executable, "-m", "pip", "download", "-qq", "--dest", draft]
    download += ["--constraint", pins]
    download += ["--python-version", PYTHONS[suite], "--only-binary", ":all:"]
    _host(*download, *wanted)
    _host(*download, "--no-deps", "mfrc522")
    shutil.rmtree(folder, ignore_errors=True)
    return draft.rename(folder)


def _cgroup_root():
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    return next(Path(mount[1]) for mount in mounts if mount[2] == "cgroup2")


class Container:
    def __init__(self, suite):
        self.suite = suite
        self.root = CACHE / f"{suite}-run-{os.getpid()}"
        self._cgroup = _cgroup_root() / f"pigasus-{self.root.name}"
        self._nspawn = None
        _host("cp", "-a", _base(suite), self.root)
        self.root.with_suffix(".host").mkdir()
        self.write("/etc/pip.conf", "[global]\nno-index = true\nfind-links = /srv/wheels\n")
        self.write("/etc/apt/apt.conf.d/offline", 'Acquire::Retries "0";\n')
        self.write("/etc/resolv.conf", "")

    def offer_wheels(self, source):
        """For the release of Pigasus in that folder."""
        shutil.copytree(_wheels(self.suite, source), self.path("/srv/wheels"), dirs_exist_ok=True)

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def write(self, inside, text):
        self.path(inside).parent.mkdir(parents=True, exist_ok=True)
        self.path(inside).write_text(text)

    def boot(self):
        self._cgroup.mkdir()
        environment = {"PATH": os.environ["PATH"], "ROOT": str(self.root), "CGROUP": str(self._cgroup)}
        self._nspawn = subprocess.Popen(["sh", "-c", BOOT], env=environment, stdin=subprocess.DEVNULL)
        self._init = wait_for("the container's systemd", self._find_init)
        wait_for(
            "the container to boot",
            lambda: self.attempt("systemctl is-system-running").stdout.strip() in ("running", "degraded"),
            timeout_s=120,
        )

    def _find_init(self):
        assert self._nspawn.poll() is None, "systemd-nspawn gave up; its reason is on stderr"
        processes = self._cgroup / "payload/init.scope/cgroup.procs"
        pids = processes.read_text().split() if processes.exists() else []
        return min(map(int, pids), default=None)

    def start(self, script):
        enter = ["nsenter", "--all", "--root", "--wd", "--target", str(self._init)]
        clean = ["env", "-i", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", "HOME=/root", "LANG=C.UTF-8"]
        return subprocess.Popen(
            [*enter, *clean, "bash", "-ec", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def attempt(self, script):
        process = self.start(script)
        output, _ = process.communicate(timeout=900)
        return subprocess.CompletedProcess(script, process.returncode, output)

    def run(self, script):
        done = self.attempt(script)
        assert done.returncode == 0, f"{script}\n{done.stdout}"
        return done.stdout.strip()

    def pull_the_plug(self):
        """Every process ends at once. Unsynced writes survive this: the store has tests that lose them."""
        (self._cgroup / "cgroup.kill").write_text("1")
        self._nspawn.wait()
        wait_for("an empty cgroup", lambda: "populated 0" in (self._cgroup / "cgroup.events").read_text())
        for folder, _, _ in os.walk(self._cgroup, topdown=False):
            os.rmdir(folder)
        self._nspawn = None

    def remove(self):
        if self._nspawn:
            self.pull_the_plug()
        self.root.with_suffix(".host").rmdir()
        shutil.rmtree(self.root)
