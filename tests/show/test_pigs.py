"""What a child hears and sees in a game of Pigs."""

import json

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.pieces.animals import TRAITS
from pigasus.pieces.chips import SEATS
from pigasus.show.cues import AMBER, HERE, RIGHT, WRONG, Light
from tests.show.audience import VOICES, cut_short, lights_at, spoken, watched

HEAD = "game pigs\nplayer red Mia 5\nplayer blue Jonas 9\n"
SEAL = ["mammal", "threatened", "water", "group", "europe", "fins", "teeth", "tail", "fur"]
NOT_SEAL = ["forest", "shell", "eggs", "flies", "beak", "hooves", "plants", "nocturnal"]
CAPTIONS = {trait.id: trait.caption for trait in TRAITS}
YES_NO = {"en": ("Yes", "No"), "de": ("Ja", "Nein"), "fr": ("Oui", "Non")}
END_MS = 6000


def light(seat, rhythm="steady"):
    return Light(SEATS[seat].colour, rhythm)


def last_round(traits, names=("Mia", "Jonas", "Oma Ruth", "Maximilian")):
    """Four players share these traits, and a race is still being called as the round ends."""
    lines = ["game pigs", "set rounds 1", *(f'player {s} "{n}"' for s, n in zip(SEATS, names, strict=True))]
    lines.append("0 put seal centre")
    for n, trait in enumerate(traits):
        lines.append(f"{1000 + 100 * n} put {list(SEATS)[n % 4]}-{n // 4 + 1} {trait}")
    if len(traits) < 16:
        lines += [f"{END_MS - 360} put yellow-4 {traits[0]}"]
    return "\n".join([*lines, f"{END_MS} press end-round"])


@pytest.mark.parametrize("language", VOICES)
@pytest.mark.parametrize(
    "traits",
    [SEAL[:2] + NOT_SEAL[:1], SEAL + NOT_SEAL[:3], SEAL[:8] + NOT_SEAL[:4], SEAL[:8] + NOT_SEAL],
    ids=["3", "12", "12 mixed", "16"],
)
def test_every_verdict_is_heard_and_lit_and_the_winner_is_named_within_35_seconds(tmp_path, traits, language):
    cues = watched(tmp_path, last_round(traits), language)
    assert cut_short(cues, language) == []
    (winner,) = (cue for cue in cues if cue.kind == "winner")
    scored_ms = min(END_MS, next(cue.at_ms for cue in cues if cue.kind == "scored"))
    assert winner.at_ms - scored_ms <= 35_000
    for trait in traits:
        mark, word = (RIGHT, YES_NO[language][0]) if trait in SEAL else (WRONG, YES_NO[language][1])
        first = next(cue for cue in cues if cue.lights.get(trait) == mark)
        said = first.say.say(language)
        names = CAPTIONS[trait], next(each.names for each in TRAITS if each.id == trait)
        assert word in said
        assert any(name.say(language) in said for name in names)


def test_long_names_give_way_to_colours_and_not_the_verdicts(tmp_path):
    names = [f"{first}-Wolfgang Amadeus" for first in ("Johann", "Joseph", "Ludwig", "Gustav")]
    cues = watched(tmp_path, last_round(SEAL[:8] + NOT_SEAL, names), "de")
    assert spoken(cues, "de", ["pigs"])[0] == "Kein Schwein für Rot."
    assert cut_short(cues, "de") == []


@pytest.mark.parametrize("name", ["Миша", "李明", "🦄🦄", "XKCD 77", "Tom & Jo"])
def test_a_name_that_is_spelled_out_gets_its_time(tmp_path, name):
    script = f'game pigs\nset rounds 1\nplayer red "{name}"\nplayer blue Jo\n'
    cues = watched(tmp_path, script + "0 put seal centre\n500 put red-1 fur\n1500 press end-round", "de")
    assert name in spoken(cues, "de", ["winner"])[0]
    assert cut_short(cues, "de") == []


def test_a_short_round_says_who_gains_and_loses_what_was_missed_and_the_score(tmp_path):
    moves = "0 put seal centre\n2000 put red-1 fur\n2100 put red-2 eggs\n2200 put blue-1 water\n"
    cues = watched(tmp_path, HEAD + moves + "4000 press end-round")
    assert spoken(cues, kinds=["opened", "verdict", "score", "next-animal"]) == [
        "Seal!",
        "Has fur? Yes! A pig for Mia.",
        "Lives in or on water? Yes! A pig for Jonas.",
        "Lays eggs? No. Mia gives a pig back.",
        "Mia has 0, Jonas has 1.",
        "Mia, turn an animal! First take all your chips back.",
    ]
    missed = next(cue for cue in cues if cue.kind == "missed")
    assert {pad for pad, each in missed.lights.items() if each == HERE} == set(SEAL) - {"fur", "water"}
    assert cues[-1].lights["water"] == light("blue", "blink")


def test_practice_pigs_do_not_vanish_without_a_word(tmp_path):
    moves = "set practice on\n0 put seal centre\n2000 put red-1 fur\n4000 press end-round"
    assert "pigs go back" in spoken(watched(tmp_path, HEAD + moves), kinds=["score"])[0]


def test_a_race_blinks_for_the_loser_until_the_chip_is_gone_and_calls_every_loser(tmp_path):
    moves = (
        "player green Ida\n0 put seal centre\n400 put red-1 fur\n712 put blue-1 fur\n740 put green-1 fur\n"
    )
    cues = watched(tmp_path, HEAD + moves + "5000 lift blue-1\n5000 lift green-1")
    assert spoken(cues, kinds=["race"]) == ["Red was first. Blue and Green, take your chips back."]
    assert [lights_at(cues, ms)["fur"] for ms in (700, 1000, 8000)] == [
        light("red"),
        light("blue", "blink"),
        light("red"),
    ]


def test_the_countdown_is_said_and_puts_the_free_pads_out_one_by_one(tmp_path):
    cues = watched(tmp_path, HEAD + "0 put seal centre\n500 put red-1 fur\n30000 lift red-1")
    counts = [cue for cue in cues if cue.kind == "countdown"]
    assert spoken(counts)[-3:] == ["3", "2", "1"]
    amber = [list(cue.lights.values()).count(Light(AMBER)) for cue in counts]
    assert amber == sorted(set(amber), reverse=True)
    assert amber[0] == 16


def test_the_next_animal_interrupts_a_scoring_and_tells_one_that_it_brought_about(tmp_path):
    round = HEAD + "0 put seal centre\n500 put red-1 fur\n600 put red-2 water\n"
    swap = "6000 lift seal\n6000 lift red-1\n6000 lift red-2\n6500 put penguin centre"
    cut = watched(tmp_path, round + "2000 press end-round\n" + swap)
    opened = [cue for cue in cut if cue.kind == "opened"][-1]
    assert (opened.interrupts, opened.at_ms < 7000) == (True, True)
    assert spoken(cut[cut.index(opened) :]) == ["Penguin!"]
    assert spoken(watched(tmp_path, round + swap))[-3:] == ["Penguin!", "Seal: counted!", "2 pigs for Mia."]


def test_turns_and_head_starts_are_called(tmp_path):
    turns = watched(tmp_path, HEAD + "set take-turns on\n0 put seal centre\n4000 press pass")
    assert spoken(turns, kinds=["turn"])[:2] == ["Your turn, Jonas.", "Jonas passes. Your turn, Mia."]
    assert [lights_at(turns, ms)["centre"] for ms in (3000, 4500)] == [
        light("blue", "slow"),
        light("red", "slow"),
    ]
    start = watched(tmp_path, HEAD + "set head-start-s 5 red\n0 put seal centre\n6000 put blue-1 fur")
    assert spoken(start, kinds=["head-start", "go"]) == ["Blue: wait a moment!", "Blue: go!"]
    assert next(cue.at_ms for cue in start if cue.kind == "go") == pytest.approx(5000, abs=20)


def test_replay_prints_one_line_of_json_a_cue(tmp_path):
    file = tmp_path / "game.table"
    file.write_text(last_round(SEAL[:1]))
    result = CliRunner().invoke(app, ["replay", str(file), "--cues", "--language", "de", "--rig", "ideal"])
    cues = [json.loads(line) for line in result.stdout.splitlines()]
    assert [cue["at_ms"] for cue in cues] == sorted(cue["at_ms"] for cue in cues)
    (winner,) = (cue for cue in cues if cue["kind"] == "winner")
    assert winner["say"] == "Mia gewinnt!"
    assert winner["lights"]["fur"] == {"colour": SEATS["red"].colour, "rhythm": "slow"}
    refused = CliRunner().invoke(app, ["replay", str(file), "--cues", "--language", "xx"])
    assert refused.exit_code == 2
