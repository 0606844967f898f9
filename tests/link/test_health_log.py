"""What the log says when a reader or a node changes its state."""

import logging
import subprocess
import sys

import pytest

from pigasus.rig import load_rig
from pigasus.sim.rigs import make_rig
from pigasus.table.source import ReaderTrouble
from pigasus.table.state_log import LINES_AT_ONCE
from tests.link.paper_node import Host, PaperNode


@pytest.fixture
def lines(caplog):
    """Gives the lines that were logged since it was last called."""
    caplog.set_level(logging.INFO)

    def taken():
        new = [f"{record.levelname} {record.getMessage()}" for record in caplog.records]
        caplog.clear()
        return new

    return taken


def test_a_sound_table_logs_one_line_for_each_node(lines):
    make_rig("pico").run_until(2_000_000)
    assert sorted(lines()) == [f"INFO Node pico-{n} is connected." for n in (1, 2, 3)]


def test_a_reader_that_dies_and_comes_back_is_two_lines(lines):
    rig = make_rig("bench")
    rig.run_until(1_000_000)
    lines()
    rig.fault("dead", 1)
    rig.run_until(4_000_000)
    assert lines() == ["WARNING Reader 1 of pi does not answer. Check its cable."]
    rig.mend("dead", 1)
    rig.run_until(7_000_000)
    assert lines() == ["INFO Reader 1 of pi works again."]


def test_an_unplugged_node_is_one_line_and_not_one_for_each_reader(lines):
    rig = make_rig("six")
    rig.run_until(1_000_000)
    lines()
    rig.fault("unplug", 1)
    rig.run_until(3_000_000)
    (line,) = lines()
    assert line.startswith("WARNING Node pico-1 is missing, so readers 0, 1, 2, 3, 4, 5 are out.")
    rig.mend("unplug", 1)
    rig.run_until(5_000_000)
    assert lines() == ["INFO Node pico-1 is connected."]


@pytest.mark.parametrize("trouble", [each for each in ReaderTrouble if not each.startswith("node-")])
def test_every_trouble_of_a_reader_is_logged_once_however_its_error_rate_moves(lines, trouble):
    host = Host(node := PaperNode())
    lines()
    for percent in (10, 20, 30):
        node.out += node.report(f"health 1 {trouble} {percent} 146")
        host.wait(50)
    assert [line[:22] for line in lines()] == ["WARNING Reader 1 of pi"]


def test_a_restart_is_logged(lines):
    host = Host(node := PaperNode())
    lines()
    node.__init__(boot=10)
    host.wait(500)
    assert lines() == [
        "WARNING Node pi has restarted, and is asked for its full state.",
        "INFO Node pi is connected.",
    ]


@pytest.mark.parametrize(
    ("node", "rig", "words"),
    [
        ({"version": 2}, "bench", "Node pi speaks version 2 of the wire protocol, not 1"),
        ({"node": "stranger"}, "bench", "Node stranger is not in the rig file"),
        ({"readers": (0,)}, "bench", "Reader 1 of pi is unknown to its node"),
        ({"node": "pico-1", "readers": range(6)}, "six", "Node pico-1 has out-of-date firmware"),
    ],
)
def test_a_node_that_does_not_fit_is_logged_once(lines, node, rig, words):
    Host(PaperNode(**node), rig=load_rig(rig)).wait(800)
    (warning,) = [line for line in lines() if line.startswith("WARNING")]
    assert words in warning


def test_a_flapping_reader_floods_nothing_hides_no_other_and_ends_with_its_true_state(lines):
    host = Host(node := PaperNode())
    lines()
    for word in ["noisy", "ok"] * 100:
        node.out += node.report(f"health 1 {word} 0 146")
        host.wait(100)
    assert len(lines()) == LINES_AT_ONCE

    node.out += node.report("health 0 dead 0 0")
    host.wait(50)
    assert lines() == ["WARNING Reader 0 of pi does not answer. Check its cable."]

    host.wait(41_000)
    left_out = 200 - LINES_AT_ONCE - 1
    assert lines() == [f"INFO Reader 1 of pi works again. It keeps changing; changes not logged: {left_out}."]


def test_a_program_that_sets_up_no_logging_prints_none_of_this():
    program = "from pigasus.sim.rigs import make_rig; r = make_rig('bench'); r.fault('dead', 1); "
    program += "r.run_until(2_000_000); print(r.source.health()[1].trouble)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("dead\n", "")
