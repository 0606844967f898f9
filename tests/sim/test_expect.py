"""The `expect` lines of table scripts, and the lines of recorded ones."""

import json

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.sim import script
from pigasus.words import Malformed
from tests.games.stories import Story, chordata, seal


def replay(tmp_path, text, *flags):
    (tmp_path / "t.table").write_text(text.replace(";", "\n"))
    return CliRunner().invoke(app, ["replay", str(tmp_path / "t.table"), "--rig", "ideal", *flags])


@pytest.mark.parametrize("rig", ["ideal", "pi"])
def test_an_expect_sees_the_lines_above_it_and_none_below_even_at_the_same_time(rig):
    story = seal(
        "300 expect holder fur nobody; 300 put red-1 fur; 300 expect holder fur red;"
        "500 land green-1 tail; 500 expect holder tail green; 600 expect score red 0; 600 press end-round;"
        "600 expect score red 1; 600 expect holder fur red; 600 expect winners nobody",
        rig=rig,
    )
    assert story.stage.unmet == []


@pytest.mark.parametrize(
    "rest",
    ["600 fault power-cut", "600 wait", "700 press end-round", "700 lift red-1; 9000 wait"],
)
def test_an_expect_is_checked_whatever_follows(rest):
    story = seal(f"0 put red-1 fur; 600 expect holder fur green; {rest}")
    assert [(each.place, each.found) for each in story.stage.unmet] == [("script:7", "red")]


def test_an_expect_waits_for_a_piece_that_rests_slowly():
    assert (
        Story(
            "game pigs; set rest-ms 2000; 0 put seal centre; 9 put red-1 fur; 9 expect holder fur red"
        ).stage.unmet
        == []
    )


def test_in_chordata_a_door_with_a_line_is_held():
    story = chordata("birds-3 a-birds", "set open-classes on")
    game = story.stage.service.game.playing()
    assert game.game.holders(game.state) == {"a-birds": "a"}


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_each_failed_expect_gives_its_line_and_what_was_found_and_status_1(flags, tmp_path):
    text = (
        "game pigs; 0 put seal centre; 9 put red-1 fur; 500 expect holder fur nobody; 600 expect score red 2"
    )
    result = replay(tmp_path, text, *flags)
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        f"{tmp_path}/t.table:4: expected the holder of fur to be nobody, but found red.",
        f"{tmp_path}/t.table:5: expected the score of red to be 2, but found 0.",
    ]
    if flags:
        unmet = json.loads(result.stdout)["unmet"]
        assert [(each["line"], each["expected"], each["found"]) for each in unmet] == [
            (4, "nobody", "red"),
            (5, "2", "0"),
        ]


def test_a_bad_script_outweighs_a_failed_expect(tmp_path):
    assert replay(tmp_path, "game pigs; 0 expect score red 1", str(tmp_path / "gone")).exit_code == 2


def test_a_recorded_script_gets_no_deadline_but_its_own():
    lines = "game pigs; recorded x; 0 rested seal centre has fur; 900 rested red-1 fur; 200000000"
    assert Story(f"{lines} expect score red 0").stage.unmet == []
    assert Story(f"{lines} deadline").scores["red"] == 1


def test_only_a_report_may_be_longer_than_a_megabyte(tmp_path):
    (tmp_path / "long.table").write_text("game pigs\nrecorded x\n" + f"#{'.' * 900}\n" * 1200)
    assert script.read(tmp_path / "long.table").recorded


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("0 expect scores red 1", 'Did you mean "score"?'),
        ("player red A; player blue B; 0 expect score green 1", "There are: red, blue."),
        ("0 expect score red", "the score is missing"),
        ("0 expect score red 1.5", "whole number"),
        ("0 expect holder red fur", "expect holder PAD red"),
        ("0 expect holder fur none", "nobody"),
        ("0 expect winners nobody red", "one word too many"),
        ("expect score red 1", "the time is missing"),
        ("seed many", "whole number"),
        ("card own-1", "belongs in a report"),
        ("recorded x; card seal", "comes with Pigasus"),
        ("recorded x; 0 put seal centre", "has no hands"),
        ("recorded x; 0 rested own-1 centre", 'no piece "own-1"'),
        ("recorded x; 0 rested seal centre has fur,tale", 'Did you mean "tail"?'),
        ("recorded x; 0 touched seal centre span -1 0", "the end of the span is missing"),
    ],
)
def test_a_wrong_line_gets_its_cause(lines, cause):
    with pytest.raises(Malformed) as refusal:
        script.parse(f"game pigs\n{lines}".replace(";", "\n"))
    assert str(refusal.value).startswith(f"script:{lines.count(';') + 2}: ")
    assert cause in str(refusal.value)
