"""Reading table scripts."""

import unicodedata
from dataclasses import replace

import pytest

from pigasus.games.seating import Player
from pigasus.sim import replay, script
from pigasus.sim.hand import Hand
from pigasus.sim.script import Fault, Land, Press, Put, parse
from pigasus.words import Malformed

CLEAN = """\
game pigs
player red "Zoë #1" 9
player blue Jörg
tag red-1 04A1B2C3D4E5F6
set dead-heat-ms 20
set chips 2 blue
set tagged-traits on
range fur 21.5
0 put seal centre
900.25 put uid:08112233 fur  # a phone
1000 lift seal
1000 fault noise fur 0.5
1100 mend pause 1
1200 press overrule fur red
1300 wait
1400 land red-1 fur
1500 land red-2 eggs top off 12 hover 400 20 speed 0.5
"""


def meaning(read):
    return replace(read, cues=[(cue.at_ms, cue.action) for cue in read.cues])


def test_every_statement_is_read():
    read = parse(CLEAN)
    assert read.seating.players == (Player("red", "Zoë #1", 9), Player("blue", "Jörg", None, {"chips": 2}))
    assert (read.seating.settings, read.tagged_traits) == ({"dead-heat-ms": 20}, True)
    assert read.uids == {"red-1": "04A1B2C3D4E5F6"}
    assert read.ranges_mm == {"fur": 21.5}
    assert meaning(read).cues == [
        (0, Put("seal", "centre")),
        (900.25, Put("uid:08112233", "fur")),
        (1000, Put("seal", None)),
        (1000, Fault("noise", "fur", 0.5)),
        (1500, Land("red-2", "eggs", Hand(0.5, 12, hover_ms=400, hover_mm=20, on_top=True))),
        (1100, Fault("pause", 1, mended=True)),
        (1200, Press("overrule", {"trait": "fur", "seat": "red"})),
        (1300, None),
        (1400, Land("red-1", "fur", Hand(0.6))),
    ]


SAVED = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252")
    },
    "windows": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace(" p", "\tp").replace("\n", "\t\n\n \t").encode(),
    "capitals": CLEAN.upper().replace("ZOË", "Zoë").replace("JÖRG", "Jörg").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "word processor": CLEAN.replace('"Z', "„Z")
    .replace('1"', "1“")
    .replace("-", "‑")
    .replace("t ", "t\u00a0")
    .encode(),
    "decimal commas": CLEAN.replace(".", ",").encode(),
    "uid with colons": CLEAN.replace("04A1B2C3D4E5F6", "04:a1:b2:c3:d4:e5:f6").encode(),
    "head in another order": (
        "version 1\nset chips 2 blue\n" + CLEAN.replace("set chips 2 blue\n", "")
    ).encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_script_as_people_save_it_reads_like_a_clean_one(data, tmp_path):
    (tmp_path / "saved.table").write_bytes(data)
    assert meaning(script.read(tmp_path / "saved.table")) == meaning(parse(CLEAN))


def test_a_hand_sets_out_before_time_0_and_before_the_lines_above_it(monkeypatch):
    monkeypatch.setattr(replay, "AFTERWARDS_MS", 0)
    text = "game pigs; range fur 20; 0 put red-1 fur; 10.0005 land red-2 fur speed 0.2 hover 300 40"
    stage = replay.play(parse(text.replace(";", "\n")), "pi")
    field = stage.rig.readers[stage.reader("fur")].field
    by_hand, at_once = field.visits
    assert (at_once.touch_us, by_hand.touch_us) == pytest.approx((stage.true_us(0), stage.true_us(10)), abs=1)
    assert by_hand.enter_us == pytest.approx(by_hand.touch_us - 5000 * (20 * by_hand.tag.reach + 3), abs=1)


def test_with_no_players_named_every_seat_plays():
    assert [player.seat for player in parse("game pigs").seating.players] == [
        "red",
        "green",
        "blue",
        "yellow",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "the game is not named"),
        ("game pig", 1, 'Did you mean "pigs"?'),
        ("game pigs; game chordata", 2, "named twice"),
        ("version 2; game pigs", 1, "Update it"),
        ("game pigs; ; # note; playr red Rita", 4, 'Did you mean "player"?'),
        ("game chordata; player a Rita", 2, "for 2 players"),
        ("game pigs; player red Rita; player RED Ruth", 3, "two players have the seat red"),
        ("game pigs; player red Ann Marie 9", 2, "double quotes"),
        ('game pigs; player red "Ann Marie', 2, "not closed"),
        ("game pigs; player red Rita 200", 2, "from 0 to 120"),
        ("game pigs; player red R\x1b[2Jita", 2, "not plain text"),
        ("game pigs; tag red-1 04A1B2", 2, "4, 7 or 10 bytes"),
        ("game pigs; tag red-1 04A1B2C3; tag red-2 04a1b2c3", 3, "is the tag of red-1"),
        ("game pigs; set deadheat-ms 5", 2, 'Did you mean "dead-heat-ms"?'),
        ("game pigs; set rounds 0", 2, "from 1 to 20"),
        ("game pigs; set rounds 2 red", 2, "whole table"),
        ("game pigs; set practice maybe", 2, "on or off"),
        ("game pigs; 0 wait; set rounds 2", 3, "belongs in the head"),
        ("game pigs; put seal centre", 2, "the time is missing"),
        ("game pigs; 10 wait; 9.5 wait", 3, "goes back from 10 to 9.5"),
        ("game pigs; -5 wait", 2, "no sign"),
        ("game pigs; 1,500 wait", 2, "thousands separator"),
        ("game pigs; 86400001 wait", 2, "a day"),
        ("game pigs; 0 putt seal centre", 2, 'Did you mean "put"?'),
        ("game pigs; 0 put seel centre", 2, 'Did you mean "seal"?'),
        ("game pigs; 0 put seal center", 2, 'Did you mean "centre"?'),
        ("game pigs; 0 put seal", 2, "the pad is missing. There are: centre, mammal"),
        ("game pigs; 0 put fur red-1", 2, "put PIECE fur"),
        ("game pigs; 0 set rounds 2", 2, "belongs in the head"),
        ("game pigs; set chips red 2", 2, "set chips VALUE red"),
        ("game pigs; set minus-points red off", 2, "set minus-points VALUE red"),
        ("game pigs; 0 fault unplug fur", 2, "Write it like 3,"),
        ("game pigs; 0 lift seal centre", 2, "one word too many"),
        ("game pigs; 0 press end round", 2, 'Did you mean "end-round"?'),
        ("game chordata; 0 put fishes-8 a-fishes", 2, 'Did you mean "fishes-'),
        ("game pigs; 0 fault noisy fur 0.1", 2, 'Did you mean "noise"?'),
        ("game pigs; 0 fault noise fur 2", 2, "between 0 and 1"),
        ("game pigs; 0 fault pause 1", 2, "milliseconds"),
        ("game pigs; range fur 24mm", 2, "Write it like 24,"),
        ("game pigs; range fur 2.4", 2, "from 10 to 40 mm"),
        ("game pigs; range fur 20; range fur 30", 3, "has a range already"),
        ("game pigs; 0 range fur 20", 2, "belongs in the head"),
        ("game pigs; 0 land red-1 fur sped 1", 2, 'Did you mean "speed"?'),
        ("game pigs; 0 land red-1 fur speed 0", 2, "from 0.05 to 5 m/s"),
        ("game pigs; 0 land red-1 fur hover 500", 2, "the height of the hover is missing"),
        ("game pigs; 0 land red-1 fur hover 20 500", 2, "from 2 to 49 mm, not 500"),
        ("game pigs; 0 land red-1 fur hover 500 5 top", 2, "Hover above 7 mm"),
        ("game pigs; 0 land red-1 fur off 1 off 2", 2, "given twice"),
        ("game pigs; 0 put red-1 fur; 50 land red-1 eggs speed 0.5", 3, "Land it at 100 or later"),
        ("game pigs; 0 wait #" + "x" * 1000, 2, "1000 characters"),
    ],
)
def test_a_bad_script_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(Malformed) as refusal:
        parse(text.replace(";", "\n"), "bad.table")
    assert str(refusal.value).startswith(f"bad.table:{line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"#\n" * 500_001, "1 MB at most"), (b"\x89PNG\r\n\0", "bad.table:1")],
    ids=["huge", "picture"],
)
def test_a_file_that_is_no_script_is_refused(data, cause, tmp_path):
    (tmp_path / "bad.table").write_bytes(data)
    with pytest.raises(Malformed, match=cause):
        script.read(tmp_path / "bad.table")
