import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from pigasus import child_process
from pigasus.words import Malformed, named
from tests import needs

TASK = child_process.Task(
    named({"en": "This job", "de": "Diese Arbeit"}), named({"en": "Do less.", "de": "Tu weniger."}), most_s=60
)


def children():
    """Without the one small process that `multiprocessing` keeps for as long as its program runs."""
    pids = {pid for path in Path("/proc/self/task").glob("*/children") for pid in path.read_text().split()}
    return {pid for pid in pids if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()}


@pytest.fixture(autouse=True)
def leaves_no_process_and_no_warning(capfd):
    before = children()
    yield
    assert children() <= before
    assert capfd.readouterr().err == ""


def test_the_work_is_done_in_another_process_that_gives_way_to_the_game():
    with child_process.started(TASK) as child:
        assert child.call(os.getpid) != os.getpid()
        assert child.call(os.nice, 0) > os.nice(0)


@pytest.mark.parametrize(
    ("cap", "work", "message"),
    [
        ({"most_mb": 60}, (exec, "import time; held = b'x' * 80_000_000; time.sleep(60)"), "than the 60 MB"),
        ({"most_s": 0.3}, (time.sleep, 60), "more than 0.3 seconds"),
        ({}, (signal.raise_signal, signal.SIGKILL), "ran out of memory"),
    ],
)
def test_a_cap_or_a_crash_is_a_refusal_with_cause_and_remedy(cap, work, message):
    with pytest.raises(Malformed, match=rf"^This job .*{message}.*\. Do less\.$"):
        child_process.run(replace(TASK, **cap), *work)


def test_children_run_one_after_the_other():
    def span(_):
        with child_process.started(TASK) as child:
            return child.call(time.monotonic), child.call(time.sleep, 0.2), child.call(time.monotonic)

    with ThreadPoolExecutor(2) as threads:
        first, second = sorted(threads.map(span, range(2)))
    assert first[2] < second[0]


@pytest.mark.parametrize(("encoding", "loaded"), [("utf-8", []), ("utf-16", ["multiprocessing"])])
def test_reading_a_rig_file_never_loads_chardet_and_starts_no_child_for_utf_8(tmp_path, encoding, loaded):
    rig = tmp_path / "rig.toml"
    rig.write_text("# Küchentisch\n" + (needs.ROOT / "hw/rigs/bench.toml").read_text(), encoding)
    program = (
        "import sys; from pigasus.rig import load_rig; load_rig(sys.argv[1]);"
        "print(*sys.modules.keys() & {'chardet', 'multiprocessing'})"
    )
    assert subprocess.check_output([sys.executable, "-c", program, rig], text=True).split() == loaded
