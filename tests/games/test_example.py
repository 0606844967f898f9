"""The example of docs/adding-a-game.md: a third game, on the chips and trait cards of Pigs."""

import json
import subprocess
import sys
from random import Random

import pytest
from pydantic import TypeAdapter

from pigasus import pictures
from pigasus.games.seating import Player, Seating
from pigasus.paper.sheets import all_sheets
from pigasus.service.state import TableState
from pigasus.sim.hand import Hand
from pigasus.sim.stage import Stage
from tests.games.example import FOLDER, install_snap
from tests.web.served import PLAYERS, served

TWO = Seating((Player("red", "Ada", 9), Player("blue", "Ben", 5)))


def target(stage):
    return stage.service.game.playing().state.target.id


def scores(stage):
    return stage.result()["scores"]


def test_it_is_under_100_lines():
    assert sum(len(file.read_text().splitlines()) for file in FOLDER.rglob("*.py")) < 100


def test_with_only_its_folder_and_its_registration_a_script_plays_it_to_the_end(snap, tmp_path):
    state, lines = snap.start(TWO), ["game snap", "player red Ada 9", "player blue Ben 5"]
    for n, (first, second) in enumerate([["red-1", "blue-1"][::way] for way in (1, -1, 1, 1)]):
        lines += [f"{n}100 put {first} {state.target.id}", f"{n}150 put {second} {state.target.id}"]
        state.scores[first.split("-")[0]] += 1
    script = tmp_path / "snap.table"
    script.write_text("\n".join(lines))
    command = [sys.executable, "-m", "pigasus", "replay", script, "--json"]
    done = subprocess.run(command, env=install_snap(tmp_path), capture_output=True, text=True)
    assert done.stderr == ""
    assert json.loads(done.stdout) == {"scores": {"red": 3, "blue": 1}, "finished": True, "winners": ["red"]}


def test_one_sticker_serves_both_games_and_pigs_scores_as_before(snap):
    stage = Stage("ideal")
    stage.enrol("pigs")
    tags = stage.store.tags.all()
    assert stage.service.inventory.playable["snap"]
    stage.begin("snap", TWO)
    stage.put("red-1", target(stage))
    stage.wait(1000)
    assert scores(stage) == {"red": 1, "blue": 0}
    stage.lift("red-1")
    stage.begin("pigs", TWO)
    stage.put("seal", "centre")
    stage.put("red-1", "fur", at_ms=500)
    stage.wait(1000)
    stage.press("end-round")
    stage.wait(1000)
    assert scores(stage) == {"red": 1, "blue": 0}
    assert stage.store.tags.all() == tags


def test_a_race_survives_a_power_cut_before_its_verdict(snap):
    stage = Stage("ideal")
    stage.begin("snap", TWO)
    stage.put("red-1", target(stage))
    stage.wait(250)
    assert scores(stage) == {"red": 0, "blue": 0}
    stage.fault("power-cut")
    stage.put("blue-1", target(stage))
    stage.wait(1000)
    assert scores(stage) == {"red": 1, "blue": 0}


@pytest.mark.parametrize("rig", ["pi", "pico"])
def test_the_verdict_waits_for_a_slow_hand_that_touched_first(snap, rig):
    stage, chance = Stage(rig, seed=3), Random(3)
    stage.begin("snap", TWO)
    for n in range(1, 4):
        pad, at_ms = target(stage), stage.now_ms + 600
        stage.land(f"red-{n}", pad, at_ms, Hand(speed_m_per_s=0.3))
        stage.land(f"blue-{n}", pad, at_ms + 90, Hand.drawn(chance, second=True))
        stage.wait(2000)
    assert scores(stage) == {"red": 3, "blue": 0}


def test_it_gets_pictures_a_place_in_the_api_and_no_second_copy_of_the_shared_sheets(snap):
    names = ["cover", *(pad.picture for pad in snap.pads), *(piece.id for piece in snap.pieces())]
    assert all(pictures.path(*f"snap/{name}".split("/")[-2:]).is_file() for name in names)
    assert [sheet.id for sheet in all_sheets() if sheet.id.startswith("snap")] == []
    with served() as table:
        entry = table.get("/api/games").json()[-1]
        assert (entry["id"], entry["has_view"], entry["computer_plays"]) == ("snap", False, False)
        # The route's own schema is built once a process, perhaps before this game was registered.
        assert "SimpleView" in TypeAdapter(TableState).json_schema()["$defs"]
        game = {"kind": "snap", "players": [PLAYERS[0], {"seat": "blue", "computer": True}]}
        assert table.post("/api/game", json=game).json()["error"] == "no-computer"
        assert table.post("/api/game", json=game | {"players": PLAYERS}).status_code == 201
        assert table.get(table.get("/api/state").json()["game"]["view"]["picture"]).status_code == 200
