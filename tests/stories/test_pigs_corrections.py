"""A parent puts things right."""

import pytest

from tests.games.stories import PIGS, TWO, Story, rounds, seal

END = "9000 press end-round"
RACE = "500 put red-1 fur; 505 put green-1 fur"


def test_undo_brings_the_claims_back_wherever_the_chips_now_are():
    first = f"{RACE}; 600 put blue-1 tail; 1000 press end-round"
    since = "2000 lift blue-1; 2000 put pig centre; 3000 put red-1 hooves; 4000 press undo"
    story = seal(f"{first}; {since}; 5000 lift red-1; 60000 wait")
    assert (story.view["animal"], story.view["reopened"], story.result["rounds"]) == ("seal", True, [])
    assert story.scores == {"red": 0, "green": 0, "blue": 0}
    again = seal(f"{first}; {since}; 5000 lift red-1; 60000 press end-round")
    assert again.result == seal(first).result


def test_after_undo_a_chip_that_came_too_late_can_be_played():
    story = seal(
        "500 put red-1 eggs; 1000 press end-round; 2000 press undo; 3000 put red-1 fur; "
        f"3500 put blue-1 tail; {END}"
    )
    assert story.holders == {"fur": "red", "tail": "blue"}


def test_undo_brings_back_the_runners_up():
    story = seal(f"{RACE}; 1000 press end-round; 2000 press undo; 3000 press remove-chip fur; {END}")
    assert story.holders == {"fur": "green"}


def test_undo_goes_back_round_by_round_and_reopens_a_finished_game():
    head = f"{TWO}; set rounds 2"
    story = rounds("red-1 tail", "red-1 tail", head=head, then="5000 press undo")
    assert (story.result["finished"], story.scores["red"], story.view["animal"]) == (False, 1, "badger")
    story = rounds("red-1 tail", "red-1 tail", head=head, then="5000 press undo; 6000 press undo")
    assert (story.scores["red"], story.view["animal"]) == (0, "seal")
    assert story.refusal_of("undo") == "nothing-to-undo"


def test_an_undone_tie_break_is_still_one():
    story = rounds(
        "red-1 tail, green-1 teeth", "tie-break", head=f"{PIGS}; set rounds 1", then="5000 press undo"
    )
    assert story.view["playing"] == ["red", "green"]


@pytest.mark.parametrize("loser_goes", ["wait", "lift green-1"])
def test_a_parent_overrules_a_race(loser_goes):
    story = seal(f"{RACE}; 1000 {loser_goes}; 5000 press overrule fur green; 6000 put blue-1 fur; {END}")
    assert story.claims == {
        "fur": {"player": "green", "correct": True, "dead_heat": False, "margin_ms": None, "by_parent": True}
    }


def test_a_parent_adds_and_removes_chips_after_an_undo():
    story = seal(
        "500 put red-1 eggs; 600 put red-2 fur; 1000 press end-round; 2000 press undo;"
        f"3000 press remove-chip eggs; 4000 press add-chip tail blue; {END}"
    )
    assert story.scores == {"red": 1, "green": 0, "blue": 1}


def test_when_a_parent_removes_the_holder_the_next_chip_has_the_card():
    assert seal(f"{RACE}; 2000 press remove-chip fur").statuses("fur") == [
        ("green-1", "holds"),
        ("red-1", "removed"),
    ]


def test_an_added_chip_is_one_of_the_players_own():
    head = f"{TWO}; set chips 1 red"
    assert seal("1000 press add-chip fur red; 2000 put red-1 tail", head).statuses("tail") == [
        ("red-1", "spare")
    ]
    assert seal("1000 press add-chip fur red; 2000 put red-1 fur", head).statuses("fur") == [
        ("red-1", "holds")
    ]


@pytest.mark.parametrize(
    ("name", "args", "code"),
    [
        ("overrule", {"trait": "tail", "seat": "green"}, "card-free"),
        ("remove-chip", {"trait": "tail"}, "card-free"),
        ("add-chip", {"trait": "fur", "seat": "green"}, "card-held"),
        ("add-chip", {"trait": "tail", "seat": "red"}, "no-chip-left"),
        ("add-chip", {"trait": "tail", "seat": "yellow"}, "not-playing"),
        ("add-chip", {"trait": "wings", "seat": "green"}, "unknown-trait"),
        ("drop-player", {"seat": "blue"}, "not-playing"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(name, args, code):
    assert seal(RACE, f"{TWO}; set chips 1 red").refusal_of(name, **args) == code


def test_a_scored_round_is_corrected_only_after_an_undo():
    assert rounds("red-1 tail").refusal_of("remove-chip", trait="tail") == "no-round"


def test_a_dropped_player_holds_nothing_turns_nothing_and_cannot_win():
    story = rounds(
        "green-1 tail, green-2 teeth",
        head=f"{PIGS}; set rounds 2",
        then="2000 put pig centre; 2500 put green-1 fur; 2600 put red-1 fur; "
        f"3000 press drop-player green; {END}",
    )
    assert story.scores == {"red": 1, "green": 2, "blue": 0}
    assert story.result["winners"] == ["red"]
    assert Story(f"{PIGS}; 0 press drop-player red").view["turner"] == "blue"


def test_the_last_player_cannot_be_dropped():
    assert Story(f"{TWO}; 0 press drop-player red").refusal_of("drop-player", seat="green") == "last-player"


def test_a_tie_break_with_one_player_left_is_won():
    tied = rounds(
        "red-1 tail, green-1 teeth",
        head=f"{PIGS}; set rounds 1",
        then="2000 press tie-break; 3000 press drop-player red",
    )
    assert tied.result["winners"] == ["green"]


def test_a_parent_ends_the_game_early_and_can_take_that_back():
    lines = "500 put red-1 fur; 1000 press end-game"
    assert seal(lines).result["winners"] == ["red"]
    story = seal(f"{lines}; 2000 press undo")
    assert (story.result["finished"], story.scores["red"], story.view["round"]) == (False, 1, 2)
