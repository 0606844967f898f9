"""What a child hears and sees in a game of Chordata."""

from pathlib import Path

import pytest

from pigasus.games.chordata.layout import SEATS
from pigasus.games.chordata.outcomes import CardRefused
from pigasus.games.chordata.state import Reason
from pigasus.games.seating import Player, Seating
from pigasus.show.cues import HERE, WRONG, Light
from pigasus.sim.stage import Stage
from tests.show.audience import VOICES, cut_short, lights_at, spoken, watched
from tests.web.paced import PacedTable

HEAD = "game chordata\nplayer a Jonas 9\nplayer b Mia 5\n"
KEY = "the key of this tablet"
A, B = (Light(SEATS[seat].colour) for seat in "ab")


def script(*moves, every_ms=12_000):
    """Each move is a card and its pad."""
    lines = [
        f"{n * every_ms} put {move}\n{n * every_ms + 500} lift {move.split()[0]}"
        for n, move in enumerate(moves, 1)
    ]
    return HEAD + "\n".join(lines)


def test_each_move_is_called_with_the_card_to_draw_and_the_next_player(tmp_path):
    assert spoken(watched(tmp_path, script("class-mammals centre", "mammals-7 a-mammals"))) == [
        "Shuffle, and take five cards each.",
        "Mia, your turn!",
        "The mammals may dance!",
        "Mia, draw a card.",
        "Jonas, your turn! Your open doors are shining.",
        "Elephant: 7 points!",
        "Jonas, draw a card.",
        "Mia, your turn! Your open doors are shining.",
    ]


def test_open_doors_shine_until_they_are_locked_and_the_centre_says_whose_turn_it_is(tmp_path):
    cues = watched(tmp_path, script("class-mammals centre", "lock-1 b-mammals") + "\n35000 wait")
    jonas, mia = (Light(each.colour, "slow") for each in (A, B))
    assert lights_at(cues, 11_000) == {"centre": mia, "b-discard": mia}
    assert lights_at(cues, 23_000) == {"a-mammals": A, "b-mammals": B, "centre": jonas, "a-discard": jonas}
    assert lights_at(cues, 35_000) == {"a-mammals": A, "centre": mia, "b-discard": mia}


def test_a_card_at_the_wrong_door_is_shown_the_right_one(tmp_path):
    cues = watched(tmp_path, script("class-mammals centre", "fishes-7 a-mammals"))
    refused = next(cue for cue in cues if cue.kind == "refused")
    assert refused.say.en == "Whale shark: is that a mammal? No, it is a fish!"
    assert (refused.lights["a-mammals"], refused.lights["a-fishes"]) == (WRONG, HERE)


@pytest.mark.parametrize("language", VOICES)
def test_players_who_are_quicker_than_the_voice_hear_whole_sentences_and_the_winner(tmp_path, language):
    text = (Path(__file__).parents[2] / "examples/elephant-and-shrew.table").read_text(encoding="utf-8")
    cues = watched(tmp_path, text + "11000 press end-game", language)
    assert cut_short(cues, language) == []
    assert [cue.kind for cue in cues if cue.say][-2:] == ["score", "winner"]


def test_every_reason_for_a_refusal_has_pictures_and_words_of_its_own():
    stage = Stage("ideal")
    stage.begin("chordata", Seating((Player("a", "Jonas"), Player("b", "Mia"))))
    narrator = stage.service.show.telling.narrator(stage.service.game.playing())
    messages = [narrator.explain(CardRefused("a", "fishes-2", "a-birds", why, "fishes-3")) for why in Reason]
    assert len({message.text for message in messages}) == len(Reason)
    assert all(message.pictures for message in messages)


def test_a_move_that_is_refused_on_screen_is_explained_to_its_own_tablet_and_is_no_part_of_the_show():
    table = PacedTable()
    table.start("chordata", "ab")
    seat = table.game["view"]["turn"]
    table.sit(seat, KEY)
    card = next(card for card in table.trays(KEY)[seat] if card[-1].isdigit())
    table.wait(10_000)
    before = table.client.get("/api/state").json()["show"]
    other = "b" if seat == "a" else "a"
    reply = table.move(card, f"{other}-discard", seat=seat, key=KEY).json()
    assert reply["outcome"]["explanation"]["text"]["de"].endswith("auf der eigenen Seite.")
    table.wait(1000)
    assert table.client.get("/api/state").json()["show"] == before
