"""`--rig` of `pigasus replay` and `pigasus demo`: small rigs, and a builder's own file."""

import json

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.demo.table import DemoTable
from pigasus.sim.stage import Stage
from pigasus.store import Store
from tests.needs import ROOT
from tests.service.tables import pigs

ROUND = "game pigs\nplayer red A\nplayer blue B\n0 put seal centre\n300 put red-1 mammal\n"
ROUND += "600 press end-round\n"
OTHER_BOARD = """version = 1
pads = 6
[[node]]
id = "mine"
board = "other"
port = "tty-mine"
readers = [{}]
""".format(", ".join(f"{{ pad = {pad}, x_mm = {110 * pad}, y_mm = 0 }}" for pad in range(6)))


def replay(folder, script, rig):
    (folder / "t.table").write_text(script)
    return CliRunner().invoke(app, ["replay", str(folder / "t.table"), "--rig", str(rig), "--json"])


def test_a_rig_file_is_played_on_its_modelled_readers(tmp_path):
    mine = tmp_path / "My Table.toml"
    mine.write_bytes((ROOT / "hw/rigs/bench.toml").read_bytes())
    race = "game quiz\nplayer red A\nplayer blue B\nset questions pig:flies\n"
    race += "200 put red-1 no\n220 put blue-1 no\n"
    (question,) = json.loads(replay(tmp_path, race, mine).stdout)["questions"]
    least_ms, most_ms = question["margin_ms"]
    assert (question["winner"], least_ms < 20 < most_ms) == ("red", True)


def test_somebody_elses_node_gets_ideal_readers_and_the_user_is_told(tmp_path):
    (tmp_path / "mine.toml").write_text(OTHER_BOARD)
    result = replay(tmp_path, ROUND, tmp_path / "mine.toml")
    assert json.loads(result.stdout)["scores"] == {"red": 1, "blue": 0}
    assert "all its readers are ideal ones" in result.stderr


@pytest.mark.parametrize(
    ("script", "rig", "cause"),
    [
        ("# Two lines\ngame chordata", "six", ":2: the game chordata needs 18 readers, and this rig has 6."),
        ("game pigs\n9000 put red-1 tail", "six", ":2: the pad tail has no reader on this rig"),
        ("game pigs\n9000 fault dead tail", "six", ":2: the pad tail has no reader on this rig"),
        ("game pigs\nrange tail 20", "six", ":2: the pad tail has no reader on this rig"),
        ("game pigs", "idael", "idael: there is no such rig or rig file. Did you mean ideal?"),
        ("game pigs", "gone/rig.toml", "gone/rig.toml: there is no such rig file."),
    ],
)
def test_what_does_not_fit_the_rig_is_refused_with_its_cause(script, rig, cause, tmp_path):
    result = replay(tmp_path, script, rig)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_demo_opens_on_a_smaller_rig_than_its_stored_game_was_played_on():
    large = pigs(store=Store.open(None))
    large.put("seal", "centre")
    large.put("red-1", "tail", at_ms=300)
    large.wait(600)
    small = DemoTable(Stage("bench", store=large.store))
    assert list(small.service.simulator.positions) == ["seal"]
