"""A table that was installed with release 0.1.0 is upgraded in mid-round: `make test-appliance`."""

import shutil
import subprocess

import pytest

from tests import needs
from tests.systemd.container import PYTHONS
from tests.systemd.pi import INSTALLER, PLAYERS, booted, claim, end_round, story_of, turn

FIRST_RELEASE = "b15e0a0"


@pytest.mark.parametrize("suite", PYTHONS)
def test_the_game_the_pin_and_the_name_outlast_an_upgrade_from_the_first_release(suite, tmp_path):
    subprocess.run(["git", "archive", "-o", tmp_path / "old.tar", FIRST_RELEASE], cwd=needs.ROOT, check=True)
    shutil.unpack_archive(tmp_path / "old.tar", tmp_path / "old")
    with booted(suite) as pi:
        pi.check_out(tmp_path / "old", "controller/pigasus/sim/live.py")
        pi.run(f"{INSTALLER} --rig pi --name kitchen")
        pi.enrol_pigs()
        pi.token = pi.api("POST", "pin", {"pin": "2468"})["token"]
        pi.api("POST", "game", {"kind": "pigs", "players": PLAYERS, "settings": {"quiet-ms": 600_000}})
        turn(pi, "badger")
        claim(pi, "red-1", "mammal")
        assert end_round(pi) == {"red": 1, "blue": 0}
        turn(pi, "red-squirrel")
        claim(pi, "blue-1", "mammal")
        before, old = story_of(pi), pi.version()

        pi.check_out(needs.ROOT, "tests/live_node.py")
        output = pi.run(INSTALLER)

        assert (story_of(pi), pi.path(old).exists()) == (before, False)
        assert "http://kitchen.local/?code=" in output
        assert "Wi-Fi name:  kitchen" in output
        pi.token = pi.api("POST", "unlock", {"pin": "2468"})["token"]
        claim(pi, "red-1", "fur")
        pi.pull_the_plug()
        pi.boot()
        claim(pi, "blue-2", "forest")
        assert end_round(pi) == {"red": 1 + 1, "blue": 2}
