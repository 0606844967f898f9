"""`pigasus replay`, and the scripts in examples/."""

import json

import pytest
from typer.testing import CliRunner

from pigasus import __version__
from pigasus.cli.main import app
from tests.needs import ROOT

EXAMPLES = ROOT / "examples"
SCORES = {
    "dead-heat": {"red": 1, "yellow": 1},
    "dealt": {"red": 2},
    "elephant-and-shrew": {"a": 1, "b": 8},
    "hands": {"red": 1, "blue": 1},
    "head-start": {"green": 3, "blue": 2},
    "numbers": {"red": 3, "blue": 1},
    "penguin": {"red": 0, "blue": 2, "green": 2},
    "quiz": {"red": 0, "blue": 2},
    "whole-game": {"red": 14, "blue": 4},
}


def replay(*words):
    return CliRunner().invoke(app, ["replay", *map(str, words)])


def test_every_example_gives_one_line_of_json_and_stores_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PIGASUS_DATA", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    files = sorted(EXAMPLES.glob("*.table"))
    lines = replay(*files, "--rig", "ideal", "--json").stdout.splitlines()
    assert {file.stem: json.loads(line)["scores"] for file, line in zip(files, lines, strict=True)} == SCORES
    assert list(tmp_path.iterdir()) == []


def test_the_version_is_printed():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"pigasus {__version__}\n"


def test_a_centre_that_is_too_full_to_see_the_animal_is_named(tmp_path):
    deck = "".join(f"0 put uid:04AA00000000{n:02X} centre\n" for n in range(16))
    script = tmp_path / "full.table"
    script.write_text(
        f"game pigs\nplayer red Mia\nplayer blue Jonas\n{deck}2000 put penguin centre\n3000 lift red-1"
    )
    assert "The table says: Too many pieces lie on the centre" in replay(script).stdout


def test_the_manual_shows_what_the_penguin_example_prints():
    manual = (ROOT / "docs/table-scripts.md").read_text(encoding="utf-8")
    assert replay(EXAMPLES / "penguin.table", "--rig", "ideal").stdout in manual


@pytest.mark.parametrize("rig", ["pi", "pi-plain", "pico"])
def test_chordata_plays_on_modelled_readers_as_on_the_ideal_rig(rig, tmp_path):
    script = tmp_path / "theft.table"
    script.write_text(
        "game chordata\n0 put class-birds centre\n50 put fishes-2 a-birds\n300 put birds-7 b-birds\n"
        "600 put transfer-1 centre\n900 put birds-7 centre\n"
    )
    result = replay(script, "--rig", rig, "--json").stdout
    assert result == replay(script, "--rig", "ideal", "--json").stdout
    assert json.loads(result)["turn"] == "b"


def test_the_same_script_and_seed_give_the_same_output_and_the_margin_holds_the_true_gap(tmp_path):
    script = tmp_path / "race.table"
    script.write_text(
        "game pigs\n0 put owl centre\n300 put red-1 beak\n309 put blue-1 beak\n400 press end-round"
    )
    first, second = (replay(script, "--json", "--seed", 7).stdout for _ in range(2))
    assert first == second
    least, most = json.loads(first)["rounds"][0]["claims"]["beak"]["margin_ms"]
    assert 0 <= least <= 9 <= most


@pytest.mark.parametrize(
    ("line", "rig", "cause"),
    [
        ("0 put seel centre", "pi", 'Did you mean "seal"?'),
        ("0 fault dead fur", "ideal", "cannot have the fault dead"),
        ("0 fault unplug 2", "ideal", "--rig pico"),
        ("0 fault pause 2 10", "pi", "only node 1"),
        ("3600001 wait", "pico", "Use --rig ideal"),
    ],
)
def test_a_bad_script_is_named_on_standard_error_with_status_2(line, rig, cause, tmp_path):
    script = tmp_path / "bad.table"
    script.write_text(f"game pigs\n{line}\n")
    result = replay(script, "--rig", rig, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{script}:2: ")
    assert cause in result.stderr


def test_the_other_files_are_played_after_a_missing_one(tmp_path):
    result = replay(tmp_path / "gone.table", EXAMPLES / "dead-heat.table", "--rig", "ideal")
    assert result.exit_code == 2
    assert "gone.table: it cannot be read" in result.stderr
    assert "Mia wins fur from Jonas in a dead heat, as the younger" in result.stdout


def test_a_refused_button_is_no_error(tmp_path):
    script = tmp_path / "buttons.table"
    script.write_text("game chordata\n0 press undo\n1 press end-round\n2 press tie-break\n")
    assert replay(script, "--rig", "ideal").exit_code == 0
