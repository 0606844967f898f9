"""Undo takes back the last thing, whatever that was, and says beforehand what that is."""

import pytest

from tests.games.stories import TWO, Story, chordata, rounds, seal

PLAY = "500 put red-1 fur; 600 put green-1 fur; 700 put blue-1 tail"


def cards(story):
    return {trait: (card["holder"], card["chips"]) for trait, card in story.view["cards"].items()}


@pytest.mark.parametrize(
    "correction",
    ["overrule fur green", "overrule tail red", "add-chip fins red", "remove-chip fur", "drop-player red"],
)
def test_a_correction_is_taken_back_and_the_round_stays(correction):
    corrected = seal(f"{PLAY}; 1500 press {correction}")
    assert corrected.view["undo"]["action"] == correction.split()[0]
    undone = seal(f"{PLAY}; 1500 press {correction}; 2500 fault power-cut; 3000 press undo")
    assert cards(undone) == cards(seal(PLAY)) != cards(corrected)
    assert (undone.view["undo"], undone.view["dropped"]) == (None, [])


def test_chips_that_were_moved_since_the_correction_stay_where_they_are():
    story = seal(
        f"{PLAY}; 1500 press overrule fur green; 2000 put red-1 teeth; 2100 put blue-2 fur; 3000 press undo"
    )
    assert {trait: holder for trait, (holder, _) in cards(story).items()} == {
        "fur": "green",
        "tail": "blue",
        "teeth": "red",
    }
    assert story.statuses("fur") == [("green-1", "holds"), ("blue-2", "waiting")]


def test_a_player_who_left_comes_back_with_her_pigs_before_the_round_is_reopened():
    then = "2000 press drop-player red; 2100 press undo; 2200 press undo; 2300 press end-round"
    story = rounds("red-1 tail, red-2 teeth", then=then)
    assert (story.scores["red"], story.view["dropped"]) == (2, [])


def test_corrections_before_a_scoring_are_next_once_that_is_undone():
    story = seal(
        f"{PLAY}; 1500 press overrule fur green; 2000 press end-round; "
        "2500 press undo; 3000 press undo; 3500 press end-round"
    )
    assert story.holders == {"fur": "red", "tail": "blue"}


def test_leaving_that_ended_a_tie_break_is_taken_back_with_its_round():
    then = "1000 press tie-break; 1100 put cow centre; 1500 put red-1 tail"
    then += "; 2000 press drop-player green; 2500 press undo"
    story = rounds("red-1 tail, green-1 teeth", head=f"{TWO}; set rounds 1", then=then)
    assert (story.view["tie_break"], story.view["cards"]["tail"]["holder"]) == (["red", "green"], "red")


def test_the_question_names_the_round_that_would_be_lost():
    undo = rounds("red-1 tail", then="1000 put cow centre").view["undo"]
    assert (undo["action"], undo["animal"], undo["drops"]) == ("scoring", "seal", "cow")


def test_chordata_names_the_card_to_pick_up_and_that_one_was_drawn():
    story = chordata("class-fishes centre, fishes-3 b-fishes")
    assert story.view["undo"] == {
        "pieces": ["fishes-3"],
        "turn": "b",
        "action": "line-up",
        "drew": True,
        "kind": "undone",
    }


@pytest.mark.parametrize("game", [TWO, f"{TWO}; set together on", "game chordata"])
def test_nobody_wins_a_game_that_is_ended_before_anything_is_scored(game):
    story = Story(f"{game}; 0 press end-game")
    assert (story.result["finished"], story.result["winners"], story.told("finished", "table_won")) == (
        True,
        [],
        [False],
    )
