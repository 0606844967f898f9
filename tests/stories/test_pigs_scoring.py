"""How a round closes, what it pays, and how the game ends."""

import pytest

from tests.games.stories import PIGS, TWO, Story, rounds, seal

EIGHT_CHIPS = "; ".join(
    f"{500 + 100 * n} put {('red', 'green')[n % 2]}-{n // 2 + 1} {trait}"
    for n, trait in enumerate(("fur", "tail", "teeth", "fins", "water", "mammal", "group", "europe"))
)
TIED = ("red-1 tail, green-1 teeth", "red-1 tail, green-1 teeth", "blue-1 tail", "", "")


def test_end_round_with_no_round_open_does_nothing():
    assert Story(f"{PIGS}; 0 press end-round").stage.outcomes == []


def test_a_chip_about_to_rest_is_waited_for_and_a_later_one_is_not():
    story = seal(
        "990 put red-1 fur; 995 put blue-1 teeth; 1000 press end-round; "
        "1010 put green-1 tail; 1100 lift blue-1"
    )
    assert story.holders == {"fur": "red"}


@pytest.mark.parametrize(("back", "holder"), [(1599, "red"), (1600, "green")])
def test_a_lifted_chip_has_600_ms_to_be_back_when_the_round_closes(back, holder):
    story = seal(
        f"500 put red-1 fur; 600 put green-1 fur; 990 lift red-1; 1000 press end-round; {back} put red-1 fur"
    )
    assert story.holders == {"fur": holder}


def test_what_else_moves_in_those_600_ms_is_too_late():
    story = seal(
        "500 put red-1 fur; 500 put green-1 tail; 990 lift red-1; 1000 press end-round;"
        "1001 lift green-1; 1100 put red-1 teeth; 1200 put blue-1 fur"
    )
    assert story.holders == {"tail": "green"}


def test_the_button_asks_before_it_ends_a_round_with_no_chips():
    once = seal("1000 press ask-to-end")
    assert (once.view["phase"], once.told("end-asked")) == ("round", [{"cleared": False}])
    assert seal("1000 press ask-to-end; 11000 press ask-to-end").view["scored"] == ["seal"]
    assert seal("1000 press ask-to-end; 11001 press ask-to-end").when("end-asked") == [1000, 11001]
    assert seal("500 put red-1 fur; 1000 press ask-to-end").holders == {"fur": "red"}
    assert seal("500 put red-1 fur; 1000 lift red-1; 9000 press ask-to-end").view["scored"] == ["seal"]


def test_a_chip_on_a_close_call_costs_nothing_and_is_no_mistake():
    lines = (
        "0 put swan centre; 500 put red-1 group; 600 put red-2 plants; 700 put red-3 beak; 800 put red-4 fur"
    )
    story = Story(f"{TWO}; set together on; {lines}; 2000 press end-round")
    scoring = story.view["last"]
    assert [(chip["trait"], chip["change"], chip["close_call"]) for chip in scoring["chips"]] == [
        ("group", 1, True),
        ("beak", 1, False),
        ("plants", 0, True),
        ("fur", -1, False),
    ]
    assert scoring["together"]["table_gain"] == len(scoring["missed"]) + 1
    match = story.stage.service.game.playing()
    assert [lesson.trait for lesson in match.game.lessons(match.state) if not lesson.right] == ["fur"]


def test_the_round_closes_two_seconds_after_every_chip_holds_a_card():
    story = seal(f"{EIGHT_CHIPS}; 5000 wait", TWO)
    assert story.when("scored") == [3200]
    assert story.told("scored", "closed_by") == ["all-placed"]


def test_lifting_a_chip_starts_those_two_seconds_again():
    assert seal(f"{EIGHT_CHIPS}; 3100 lift red-1; 4000 put red-1 fur; 9000 wait", TWO).when("scored") == [
        6000
    ]


def test_a_chip_that_lost_its_race_is_not_placed():
    assert seal(f"{EIGHT_CHIPS}; 1500 put red-1 tail; 9000 wait", TWO).when("scored") == []


def test_the_round_closes_after_thirteen_quiet_seconds_of_which_five_are_counted_down():
    lines = "500 put red-1 fur; 600 put green-1 tail; 5000 lift green-1; 6000 put red-2 centre"
    view = seal(lines).view
    countdown = {
        key: value - view["started_us"] for key, value in view["countdown"].items() if key != "reason"
    }
    assert countdown == {"from_us": 13_000_000, "ends_us": 18_000_000}
    assert seal(f"{lines}; 30000 wait").when("scored") == [18000]


def test_a_round_in_which_no_card_is_held_waits_for_ever():
    story = seal("500 put red-1 fur; 1000 lift red-1; 600000 wait")
    assert (story.view["phase"], story.view["countdown"]) == ("round", None)


def test_every_time_is_a_setting():
    head = f"{TWO}; set quiet-ms 3000; set keep-place-ms 500; set all-placed-ms 100; set rest-ms 50"
    assert seal("500 put red-1 fur; 9000 wait", head).when("scored") == [3500]
    assert seal("500 put red-1 fur; 560 lift red-1; 9000 wait", head).when("freed") == [1060]
    assert seal(EIGHT_CHIPS, head).when("scored") == [1300]
    assert (
        seal("500 put red-1 fur; 900 lift red-1; 1800 put red-1 fur", f"{head}; set lift-ms 1000").when(
            "freed"
        )
        == []
    )


def test_after_a_power_cut_there_is_no_countdown_until_the_next_chip_or_tap():
    lines = "500 put red-1 fur; 510 put green-1 fur; 2000 fault power-cut; 60000 wait"
    assert (seal(lines).view["interrupted"], seal(lines).view["countdown"]) == (True, None)
    for wake in ("press go-on", "put blue-1 tail"):
        story = seal(f"{lines}; 61000 {wake}; 80000 wait")
        assert story.when("scored") == [74000]
        assert story.claims["fur"]["margin_ms"] == [10, 10]


def test_a_power_cut_does_not_use_up_the_time_for_which_a_lifted_chip_keeps_its_place():
    lines = "500 put red-1 fur; 600 put green-1 fur; 1000 lift red-1; 1500 fault power-cut"
    assert seal(f"{lines}; 2900 put red-1 fur; 9000 press end-round").holders == {"fur": "red"}
    assert seal(f"{lines}; 4000 put red-1 fur; 9000 press end-round").holders == {"fur": "green"}


def test_right_chips_are_scored_before_wrong_ones_and_nobody_goes_below_zero():
    story = seal(
        "500 put red-1 eggs; 600 put red-2 fur; 700 put red-3 beak; 800 put green-1 tail; "
        "2000 press end-round"
    )
    scoring = story.view["last"]
    assert [(chip["seat"], chip["trait"], chip["change"], chip["pigs"]) for chip in scoring["chips"]] == [
        ("red", "fur", 1, 1),
        ("green", "tail", 1, 1),
        ("red", "eggs", -1, 0),
        ("red", "beak", 0, 0),
    ]
    assert scoring["missed"] == ["mammal", "threatened", "water", "group", "europe", "fins", "teeth"]
    assert scoring["why"] == "eggs"


def test_a_wrong_chip_costs_a_pig_from_an_earlier_round():
    assert rounds("red-1 tail, red-2 teeth", "red-1 flies").scores["red"] == 1


def test_after_five_rounds_the_most_pigs_win():
    four = ("red-1 tail", "green-1 tail", "green-1 tail", "")
    assert (rounds(*four).result["finished"], rounds(*four).result["winners"]) == (False, [])
    story = rounds(*four, "", then="9000 put tiger centre")
    assert (story.result["finished"], story.result["winners"]) == (True, ["green"])
    assert story.told("animal-ignored", "reason") == ["game-over"]
    assert story.refusal_of("tie-break") == "no-tie"


def test_tied_players_share_the_win_and_are_offered_a_tie_break():
    story = rounds(*TIED)
    assert story.result["winners"] == ["red", "green"]
    assert story.view["offer_tie_break"]
    assert not rounds(*TIED, then="6000 press tie-break").result["finished"]


def test_in_a_tie_break_only_the_tied_players_chips_count():
    story = rounds(*TIED, "tie-break, blue-1 tail, blue-2 teeth, green-1 fur")
    assert story.holders == {"fur": "green"}
    assert story.result["winners"] == ["green"]


def test_only_the_tied_can_win_a_tie_break_even_if_they_fall_behind():
    story = rounds(*TIED, "tie-break, red-1 flies, red-2 beak, green-1 eggs, green-2 fins")
    assert story.scores == {"red": 0, "green": 0, "blue": 1}
    assert story.result["winners"] == ["red", "green"]


def test_players_still_level_have_the_same_choice_again():
    assert rounds(*TIED, "tie-break", "tie-break, red-1 tail").result["winners"] == ["red"]
