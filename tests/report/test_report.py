"""A stored game as a script: it replays to the same result, and gives nothing away."""

import json
import re
from collections import Counter
from typing import get_args

import pytest
from typer.testing import CliRunner

from pigasus import __version__
from pigasus.cli.main import app
from pigasus.games.events import (
    AlreadyThere,
    AnswersNow,
    Command,
    Deadline,
    Dealt,
    Doubt,
    DoubtsSettled,
    Event,
    Lifted,
    Masked,
    Outage,
    Passed,
    Paused,
    Rested,
    Resumed,
    Touched,
    Tried,
)
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces import Answers
from pigasus.report.aliases import Aliases
from pigasus.report.event_lines import lines_for, ms
from pigasus.report.writing import report_of
from pigasus.service.restoring import restore_from
from pigasus.sim import replay, script
from pigasus.sim.script_events import VERBS
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.table.referee import Span
from pigasus.table.second_look import Whether
from pigasus.words import Refused
from tests.games.conftest import snap  # noqa: F401
from tests.games.stories import Story, seal
from tests.games.variants import variants_of
from tests.report.random_games import RandomGame
from tests.store.make_samples import SAMPLES


def replayed(text):
    stage = replay.play(script.parse(text))
    assert stage.unmet == []
    return stage.result()


def run(*words):
    return CliRunner().invoke(app, [str(word) for word in words])


@pytest.mark.usefixtures("snap")
def test_the_reports_of_random_games_of_every_kind_replay_to_the_same_result():
    seen = Counter()
    for game in GAMES.values():
        for seed in range(max(2, len(variants_of(game)))):
            acts = 40 if game.topics else 80
            seen += RandomGame(game, seed, on_screen=seed == 1).play(acts).check_report()
    assert len(seen.keys() & set(VERBS)) >= 8, seen


def test_a_race_on_modelled_readers_is_reported_with_its_measured_margin_version_and_rig():
    story = seal("300 land red-1 fur; 330 land green-1 fur top; 400 press end-round", rig="pi")
    text = report_of(story.stage.store)
    assert replayed(text) == story.result
    assert story.claims["fur"]["margin_ms"][0] < story.claims["fur"]["margin_ms"][1]
    for line in (f'recorded "{__version__}"', 'rig "simulated pi: pi with 18', "expect holder fur red"):
        assert line in text


def test_a_touch_that_only_passed_still_decides_who_lay_there_first():
    moves = (
        "500 put red-1 fur; 550 lift red-1; 2000 put red-1 fur; 2000 put green-1 fur; 3000 press end-round"
    )
    story = seal(moves)
    assert story.told("race", "by") == ["seen-first"]
    assert replayed(report_of(story.stage.store)) == story.result


@pytest.mark.parametrize("ages", [(None, None), (9, 4), (4, 9)])
def test_tosses_and_ages_decide_as_they_did_even_after_the_players_were_erased(ages):
    stage = Stage("ideal")
    people = zip(("red", "blue"), ("Zebedee", "Quirin"), ages, strict=True)
    players = [
        Player(seat, name, age, player_id=stage.store.players.add(name, age, None))
        for seat, name, age in people
    ]
    stage.begin("pigs", Seating(tuple(players), seed=3))
    stage.put("seal", "centre")
    for n, trait in enumerate(("fur", "tail", "fins", "teeth"), 1):
        stage.put(f"red-{n}", trait, at_ms=500 * n)
        stage.put(f"blue-{n}", trait, at_ms=500 * n)
    stage.wait(20_000)
    result = stage.result()
    assert all(claim["dead_heat"] for claim in result["rounds"][0]["claims"].values())
    stage.service.game.put_away()
    for player in players:
        assert replayed(report_of(stage.store)) == result
        stage.store.players.erase(player.player_id)
    assert replayed(report_of(stage.store)) == result


def test_a_game_in_play_keeps_the_answers_of_its_open_round_to_itself():
    story = seal("500 put red-1 fur; 1000 press end-round; 1500 lift seal; 2000 put owl centre")
    lines = report_of(story.stage.store).splitlines()
    assert [" has " in line for line in lines if " rested " in line and "centre" in line] == [True, False]
    assert replayed("\n".join(lines)) == story.result
    story.stage.service.game.put_away()
    assert "rested owl centre has" in report_of(story.stage.store)


def test_in_a_game_in_play_a_secret_card_opens_its_round_unless_it_had_nothing_to_find():
    moves = "0 put seal centre; 500 put red-1 flies; 1000 lift seal; 2000 put owl centre; 3000 put red-2 beak"
    story = Story(f"game pigs; set traits flies beak; player red A; {moves}")
    text = report_of(story.stage.store)
    assert re.findall("rested (.*) centre(.*)", text) == [("seal", " has -"), ("owl", "")]
    assert re.findall("expect holder .*", text) == ["expect holder beak red"]
    assert replayed(text) == story.result


def test_a_game_in_play_keeps_secret_hands_to_itself():
    stage = Stage("ideal")
    seating = Seating((Player("a", "Ann"), Player("b", "Bo")), {"open-classes": True}, 987654, on_screen=True)
    stage.begin("chordata", seating)
    stage.service.game.note_tried("birds-3", "a-fishes")
    assert [word for word in ("987654", "birds-3") if word in report_of(stage.store)] == []
    stage.service.game.put_away()
    assert all(word in report_of(stage.store) for word in ("seed 987654", "tried birds-3 a-fishes"))


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.glob("*/pigs-in-play.pigasus")), ids=lambda p: p.parent.name
)
def test_games_that_an_older_release_stored_replay_to_their_scores(sample):
    with Store.open(None) as store:
        restore_from(sample, store, store.backups.put_back)
        for past in store.journal.history(limit=3):
            text = report_of(store, past.id)
            assert replayed(text)["scores"] == past.summary["scores"]
            assert not [player for player in past.setup["players"] if player["name"] in text]


def test_a_result_that_todays_rules_do_not_give_is_said_so_and_fails_its_replay():
    store = seal("500 put red-1 fur; 1000 press end-round").stage.store
    past = store.journal.game(1)
    store.journal.conclude(1, "playing", past.summary | {"scores": {"red": 0, "green": 1, "blue": 0}}, [])
    text = report_of(store)
    assert "Today's rules give this game another result" in text
    assert [each.found for each in replay.play(script.parse(text)).unmet] == ["1", "0"]


def test_the_command_prints_the_last_game_while_its_table_runs_and_after(tmp_path):
    with Store.open(tmp_path / "data", serving=True) as store:
        stage = Stage("ideal", store=store)
        for game, seats in (("chordata", "ab"), ("pigs", ("red", "blue"))):
            stage.begin(game, Seating(tuple(Player(seat, "Zebedee") for seat in seats)))
        stage.put("seal", "centre")
        stage.put("red-1", "fur", at_ms=500)
        stage.wait(20_000)
        (tmp_path / "report.table").write_text(text := run("report", "--data", tmp_path / "data").stdout)
    assert run("report", "--data", tmp_path / "data").stdout == text
    again = run("replay", tmp_path / "report.table", "--json")
    assert (again.exit_code, json.loads(again.stdout)["scores"]) == (0, {"red": 1, "blue": 0})


def test_with_no_game_the_command_says_so_and_makes_no_folder(tmp_path):
    assert "--data" in str(run("report", "--data", tmp_path / "none").exception)
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_game_is_refused_and_left_alone():
    stage = Story("game pigs; 0 put seal centre").stage
    stage.service.game.put_away()
    with stage.store.transaction():
        stage.store._database.write("UPDATE packed_entries SET crc = crc + 1")
    with pytest.raises(Refused, match="damaged"):
        report_of(stage.store)
    assert stage.store.journal.game(1)


def test_every_kind_of_event_is_read_back_as_it_was_written():
    span, doubt = Span(-7001, 5, 9000, 1, 2, 3, 4), Doubt(Whether.UNHEARD, "red-1", "fur", 1234)
    told = [
        *(kind(-5, "red-1", "fur") for kind in (Passed, AlreadyThere, Lifted, Tried)),
        Touched(10**13 + 1, "red-1", "fur", span),
        Rested(9000, "seal", "centre", span, Answers(("fur", "tail"), ("fur",), ("eggs",))),
        AnswersNow(1, "seal", Answers()),
        Dealt(1, "seal", 700_000, Answers(("fur",))),
        Masked(1, "fur", True),
        Outage(1, ("fur", "centre")),
        DoubtsSettled(1, (doubt,), (doubt, doubt)),
        Command(1, "overrule", {"trait": "fur", "seat": None}, "red"),
        Paused(1, False),
        Deadline(1),
        Resumed(1),
    ]
    assert {type(event) for event in told} == set(get_args(Event))
    game = GAMES["pigs"]
    lines = [f"{ms(event.at_us)} {line}" for event in told for line in lines_for(game, event, Aliases(game))]
    cues = script.parse("\n".join(["game pigs", "recorded x", *lines])).cues
    assert [cue.action.event for cue in cues if cue.action] == told
