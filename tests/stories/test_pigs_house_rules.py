"""The settings that make a game fair for all ages."""

from tests.games.stories import PIGS, TWO, rounds, seal

END = "9000 press end-round"
TURNS = f"{PIGS}; set take-turns on"


def test_the_others_chips_are_early_until_a_head_start_has_run():
    story = seal(
        "100 put green-1 fur; 900 put blue-1 fins; 1000 put blue-2 water; "
        f"2999 put red-1 tail; 3000 put red-2 teeth; {END}",
        f"{PIGS}; set head-start-s 3 green; set head-start-s 2 blue",
    )
    assert story.holders == {"fur": "green", "water": "blue", "teeth": "red"}
    assert story.told("chip-ignored", "reason") == ["head-start", "head-start"]


def test_the_round_does_not_close_before_the_last_player_may_start():
    story = seal("500 put green-1 fur; 40000 wait", f"{TWO}; set head-start-s 20 green")
    assert story.when("scored") == [33000]


def test_with_fewer_chips_any_of_them_may_be_played_but_no_more():
    head = f"{TWO}; set chips 1 red"
    lines = "500 put red-3 fur; 1000 put red-1 tail"
    assert seal(lines, head).statuses("tail") == [("red-1", "spare")]
    assert seal(f"{lines}; {END}", head).holders == {"fur": "red"}
    assert seal(f"500 put red-3 fur; 1000 lift red-3; 1500 put red-1 tail; {END}", head).holders == {
        "tail": "red"
    }


def test_with_fewer_chips_one_may_be_swapped_for_another_however_quickly():
    head = f"{TWO}; set chips 1 red"
    lines = "500 put red-3 fur; 1000 lift red-3; 1030 put red-1 tail; 1050 put green-1 tail"
    story = seal(f"{lines}; 1060 put red-2 fins; {END}", head)
    assert story.holders == {"tail": "red"}
    assert story.claims["tail"]["margin_ms"] == [20, 20]
    assert seal(f"500 put red-3 fur; 970 put red-1 tail; 1000 lift red-3; {END}", head).holders == {}


def test_with_fewer_chips_the_round_closes_when_those_are_placed():
    story = seal("500 put red-1 fur; 600 put green-4 tail; 5000 wait", f"{TWO}; set chips 1")
    assert story.when("scored") == [2600]


def test_a_player_may_have_no_minus_points():
    plays = "red-1 tail, red-2 flies, green-1 teeth, green-2 beak"
    assert rounds(plays, head=f"{TWO}; set minus-points off green").scores == {"red": 0, "green": 1}


def test_the_number_of_rounds_can_be_chosen():
    assert rounds("red-1 tail", "", head=f"{TWO}; set rounds 2").result["winners"] == ["red"]


def test_a_practice_round_is_scored_for_show_and_counts_for_nothing():
    head = f"{TWO}; set practice on; set rounds 1"
    story = rounds("red-1 tail, red-2 teeth", head=head)
    assert story.view["last"]["after"] == {"red": 2, "green": 0}
    assert (story.scores, story.view["round"]) == ({"red": 0, "green": 0}, 1)
    assert rounds("red-1 tail, red-2 teeth", "green-1 tail", head=head).result["winners"] == ["green"]


def test_taking_turns_speed_wins_nothing():
    story = seal(
        f"500 put green-1 fur; 900 put red-1 fur; 1500 put green-1 tail; 2000 put red-2 fins; {END}", TURNS
    )
    assert story.holders == {"fur": "red", "tail": "green"}
    assert story.told("chip-ignored", "reason") == ["out-of-turn", "out-of-turn"]
    assert story.told("turn", "seat") == ["red", "green", "blue"]


def test_a_chip_that_was_laid_out_of_turn_is_to_be_laid_again_once_its_turn_has_come():
    assert seal("500 put green-1 tail", TURNS).statuses("tail") == [("green-1", "out-of-turn")]
    lines = "500 put green-1 tail; 1000 put red-1 fur"
    assert seal(lines, TURNS).statuses("tail") == [("green-1", "early")]
    again = seal(f"{lines}; 2000 lift green-1; 3000 put green-1 tail; {END}", TURNS)
    assert again.holders == {"fur": "red", "tail": "green"}


def test_taking_turns_speed_wins_nothing_when_the_second_of_two_animals_is_lifted():
    lines = "0 put badger centre; 1000 lift badger; 1030 put green-1 fur; 1060 put red-1 fur"
    story = seal(f"{lines}; {END}", TURNS)
    assert story.holders == {"fur": "red"}
    assert story.told("turn", "seat") == ["red", "green"]


def test_taking_turns_a_chip_on_a_taken_card_does_not_use_up_the_turn():
    assert seal("500 put red-1 fur; 1000 put green-1 fur", TURNS).view["turn"] == "green"


def test_taking_turns_the_round_closes_when_all_have_passed_by_button_or_by_waiting():
    story = seal(
        "500 put red-1 fur; 1000 press pass; 2000 put blue-1 tail; 3000 press pass; 60000 wait", TURNS
    )
    assert story.told("turn", "seat") == ["red", "green", "blue", "red", "green", "blue"]
    assert story.when("scored") == [29000]
    assert story.told("scored", "closed_by") == ["passed"]


def test_taking_turns_a_player_with_no_chip_left_is_skipped():
    story = seal(
        "500 put red-1 fur; 1000 put green-1 tail; 1500 put green-2 fins; 5000 wait",
        f"{TWO}; set take-turns on; set chips 1 red; set chips 2 green",
    )
    assert story.scores == {"red": 1, "green": 2}


def test_together_the_table_gets_the_traits_that_were_missed_and_the_mistakes():
    head = f"{TWO}; set together on; set rounds 1"
    lost = rounds("red-1 tail, red-2 teeth, red-3 flies, green-1 fur", head=head)
    assert lost.view["together"] == {"team": 2, "table": 7}
    assert (lost.result["finished"], lost.result["winners"]) == (True, [])
    won = rounds("red-1 tail, red-2 teeth, red-3 fins, green-1 fur, green-2 water", head=head)
    assert won.view["together"] == {"team": 5, "table": 4}
    assert (won.result["winners"], won.view["offer_tie_break"]) == (["red", "green"], False)
