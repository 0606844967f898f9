"""A full and a read-only disk as the kernel gives them: a tmpfs in the test's own mount namespace."""

import subprocess
import sys

import pytest

from tests import needs

TABLE = """
import os, sys
from pathlib import Path
from pigasus.store import Store
from tests.store.furnishing import play

store = Store.open(Path(sys.argv[1]), serving=True)
store.backups.finish()
for step in sys.argv[2:]:
    if step == "fill":
        os.system(f"cat /dev/zero >> {sys.argv[1]}/../filler 2> /dev/null")
    else:
        play(store, None)
print(len(store.journal.history()), store.problem and store.problem.code, flush=True)
os._exit(0)
"""
SHELL = """
CARD=$1 TABLE=$2
mount -t tmpfs -o size=40m card "$CARD"
table() { "$0" -c "$TABLE" "$CARD/data" "$@"; }
"""


@pytest.fixture
def on_small_disk(tmp_path):
    """Runs shell lines, in which `table STEP...` starts a table and then pulls its plug."""

    def run(lines):
        script = SHELL + lines
        command = [
            "unshare",
            "-Urm",
            "sh",
            "-ec",
            script,
            sys.executable,
            tmp_path,
            TABLE,
        ]
        return subprocess.run(command, cwd=needs.ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout

    if subprocess.run("unshare -Urm true", shell=True, check=False, capture_output=True).returncode:
        needs.missing("user namespaces", "sudo sysctl kernel.unprivileged_userns_clone=1")
    return run


def test_games_on_a_full_disk_survive_the_plug(on_small_disk):
    assert on_small_disk("table play fill play play; table").splitlines() == ["3 nearly-full"] * 2


def test_a_read_only_disk_without_the_index_of_the_log_shows_what_is_stored(on_small_disk):
    lines = 'table play play; rm "$CARD"/data/*-shm; mount -o remount,bind,ro "$CARD"; table'
    assert on_small_disk(lines).splitlines() == ["2 None", "2 unwritable"]
