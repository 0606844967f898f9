"""Who holds a trait card: early chips, races, dead heats, moves and withdrawals."""

from collections import Counter
from itertools import permutations

import pytest

from tests.games.stories import PIGS, Story, seal

END = "9000 press end-round"
TWINS = "game pigs; player {} Ada {age}; player {} Ben {age}"


def test_the_first_chip_holds_the_card_and_the_second_is_asked_to_go_back():
    story = seal("1000 put red-1 fur; 1000.5 put green-1 fur")
    assert story.statuses("fur") == [("red-1", "holds"), ("green-1", "waiting")]
    assert story.told("race") == [
        {
            "trait": "fur",
            "winner": "red",
            "loser": "green",
            "by": "speed",
            "dead_heat": False,
            "margin_ms": [0.5, 0.5],
            "arrivals": [
                {"seat": "red", "from_ms": 1000, "at_ms": 1000, "to_ms": 1000, "level": False},
                {"seat": "green", "from_ms": 1000.5, "at_ms": 1000.5, "to_ms": 1000.5, "level": False},
            ],
        }
    ]


def test_a_chip_that_does_not_hold_scores_nothing_and_costs_nothing():
    story = seal(
        f"500 put green-2 tail; 1000 put red-1 eggs; 1010 put green-1 eggs; 1020 put blue-1 tail; {END}"
    )
    assert story.scores == {"red": 0, "green": 1, "blue": 0}


def test_the_margin_is_to_the_next_players_chip_and_stays_when_that_goes_back():
    story = seal(
        "1000 put red-1 fur; 1002 put red-2 fur; 1007 put blue-1 fur; "
        f"1030 put green-1 fur; 2000 lift blue-1; {END}"
    )
    assert story.claims["fur"]["margin_ms"] == [7, 7]
    assert story.told("chip-ignored", "reason") == ["own-chip"]
    assert story.scores["red"] == 1


def test_a_chip_that_only_passes_over_a_card_does_nothing():
    story = seal(f"1000 put red-1 fur; 1100 put green-1 fur; 1150 put red-1 tail; {END}")
    assert story.holders == {"fur": "green", "tail": "red"}
    assert story.claims["fur"]["margin_ms"] is None


def test_an_early_chip_claims_nothing_blocks_nothing_and_costs_nothing():
    lines = f"{PIGS}; 0 put red-1 eggs; 999 put red-2 fur; 1000 put seal centre; 1500 put green-1 fur"
    assert Story(lines).statuses("fur") == [("green-1", "holds"), ("red-2", "early")]
    assert Story(lines).told("opened", "early") == [["red"]]
    assert Story(f"{lines}; 2000 put red-3 tail; {END}").scores == {"red": 1, "green": 1, "blue": 0}


def test_a_chip_that_comes_with_the_animal_is_not_early():
    assert Story(f"{PIGS}; 0 put red-1 fur; 0 put seal centre; {END}").holders == {"fur": "red"}


def test_a_leftover_is_early_until_it_is_lifted_and_put_down_again():
    lines = "500 put red-1 fur; 500 put green-1 tail; 1000 press end-round; 2000 put pig centre"
    assert seal(f"{lines}; {END}").holders == {}
    assert seal(f"{lines}; 3000 lift red-1; 3400 put red-1 fur; {END}").holders == {"fur": "red"}


def test_a_gap_too_short_to_be_a_lift_leaves_an_early_chip_early():
    story = Story(f"{PIGS}; 0 put red-1 fur; 500 put seal centre; 1000 lift red-1; 1200 put red-1 fur; {END}")
    assert story.holders == {}


@pytest.mark.parametrize("order", list(permutations(("red-1", "green-1", "blue-1"))))
def test_a_dead_heat_goes_to_the_youngest_in_whatever_order_it_is_reported(order):
    story = seal("; ".join(f"1000 put {chip} fur" for chip in order) + f"; {END}")
    assert story.claims["fur"] == {
        "player": "green",
        "correct": True,
        "dead_heat": True,
        "margin_ms": [0, 0],
        "by_parent": False,
    }
    assert story.told("race")[-1]["by"] == "younger"


@pytest.mark.parametrize("age", ["7", ""])
def test_a_coin_toss_follows_the_seed_and_neither_colour_nor_order(age):
    def winner(ada, ben, order, seed):
        puts = "; ".join(f"1000 put {seat}-1 fur" for seat in (ada, ben)[::order])
        story = seal(f"{puts}; 2000 press end-round", TWINS.format(ada, ben, age=age), seed=seed)
        assert story.claims["fur"]["dead_heat"]
        return "Ada" if story.holders["fur"] == ada else "Ben"

    winners = [winner("red", "blue", 1, seed) for seed in range(10)]
    assert winners == [winner("yellow", "red", -1, seed) for seed in range(10)]
    assert set(winners) == {"Ada", "Ben"}


@pytest.mark.parametrize("players", ["player red Ada 5; player blue Ben", "player red Sam; player blue Sam"])
def test_the_coin_is_fair(players):
    traits = ("fur", "tail", "teeth", "fins")
    puts = "; ".join(
        f"1000 put {seat}-{n} {trait}" for n, trait in enumerate(traits, 1) for seat in ("red", "blue")
    )
    wins = Counter()
    for seed in range(30):
        wins.update(seal(f"{puts}; {END}", f"game pigs; {players}", seed=seed).holders.values())
    # Three standard deviations of 120 tosses.
    assert 44 <= wins["red"] <= 76


@pytest.mark.parametrize(("lead", "holder", "margin"), [(20, "green", -20), (20.001, "red", 20.001)])
def test_dead_heat_ms_widens_a_dead_heat_to_every_lead_no_greater(lead, holder, margin):
    story = seal(f"1000 put red-1 fur; {1000 + lead} put green-1 fur; {END}", f"{PIGS}; set dead-heat-ms 20")
    claim = story.claims["fur"]
    assert (claim["player"], claim["dead_heat"]) == (holder, holder == "green")
    assert claim["margin_ms"] == [margin, margin]


def test_a_loser_who_goes_back_or_a_latecomer_does_not_reopen_a_dead_heat():
    story = seal(
        "1000 put red-1 fur; 1015 put blue-1 fur; 1030 put green-1 fur; 2000 lift red-1;"
        f"5000 put red-2 fur; 6000 lift green-1; 7000 put green-1 fur; {END}",
        f"{PIGS}; set dead-heat-ms 20",
    )
    assert story.holders == {"fur": "blue"}
    assert story.claims["fur"]["dead_heat"]


def test_a_moved_chip_loses_its_old_place_at_once_and_has_a_new_time():
    story = seal(f"500 put red-1 fur; 600 put blue-1 fur; 900 put green-1 tail; 1000 put red-1 tail; {END}")
    assert story.holders == {"fur": "blue", "tail": "green"}
    assert story.when("claimed")[-1] == 1000


def test_the_winner_may_be_lifted_to_free_the_loser():
    lines = "500 put red-1 fur; 510 put green-1 fur; 2000 lift red-1"
    story = seal(f"{lines}; 3999 put red-1 fur; {END}")
    assert story.holders == {"fur": "red"}
    assert story.claims["fur"]["margin_ms"] == [10, 10]
    assert seal(f"{lines}; 2500 put red-1 centre; 3500 put red-1 fur; {END}").holders == {"fur": "red"}


def test_after_two_seconds_the_card_passes_on_and_the_chip_has_a_new_time():
    story = seal(f"500 put red-1 fur; 500 put green-1 fur; 2000 lift green-1; 4001 put green-1 fur; {END}")
    assert story.claims["fur"]["player"] == "red"
    assert not story.claims["fur"]["dead_heat"]
    assert story.claims["fur"]["margin_ms"] == [3501, 3501]


def test_a_withdrawn_chip_frees_its_card_and_costs_nothing():
    story = seal(f"400 put red-2 tail; 500 put red-1 eggs; 2000 lift red-1; {END}")
    assert story.when("freed") == [4000]
    assert story.scores["red"] == 1


def test_a_lifted_loser_keeps_its_place_in_the_order_too():
    lines = "500 put red-1 fur; 510 put green-1 fur; 520 put blue-1 fur; 1000 lift red-1; 2000 lift green-1"
    assert seal(f"{lines}; 3500 put green-1 fur; {END}").holders == {"fur": "green"}
    assert seal(f"{lines}; 4500 put green-1 fur; {END}").holders == {"fur": "blue"}


@pytest.mark.parametrize("silenced", [1050, 1500])
def test_of_chips_that_come_back_in_a_dead_heat_the_one_seen_there_first_wins(silenced):
    story = seal(
        f"1000 put red-1 fur; {silenced} lift red-1; 5000 put green-1 fur; 5000 put red-1 fur; {END}"
    )
    assert story.holders == {"fur": "red"}
    assert story.claims["fur"]["margin_ms"] == [0, 4000]
    assert story.told("race")[-1]["by"] == "seen-first"


def test_having_been_there_before_wins_no_race_that_was_lost():
    story = seal(f"1000 put red-1 fur; 1050 lift red-1; 5000 put green-1 fur; 5001 put red-1 fur; {END}")
    assert story.holders == {"fur": "green"}


def test_having_been_there_before_wins_no_dead_heat_between_two_requests():
    lines = f"1000 put red-1 fur; 1030 lift red-1; 5000 put green-1 fur; 5040 put red-1 fur; {END}"
    claim = seal(lines, f"{PIGS}; set dead-heat-ms 50").claims["fur"]
    assert (claim["player"], claim["dead_heat"]) == ("green", True)


@pytest.mark.parametrize(("back", "holder"), [(1150, "red"), (1151, "green")])
def test_a_chip_that_leaves_for_more_than_120_ms_before_it_rests_has_a_new_time(back, holder):
    story = seal(f"1000 put red-1 fur; 1030 lift red-1; 1100 put green-1 fur; {back} put red-1 fur; {END}")
    assert story.holders == {"fur": holder}


@pytest.mark.parametrize(("comes", "holder"), [(2300, "red"), (2301, "green")])
def test_a_lifted_chip_keeps_no_place_against_one_that_found_the_card_empty(comes, holder):
    story = seal(f"1000 put red-1 fur; 2000 lift red-1; {comes} put green-1 fur; 3500 put red-1 fur; {END}")
    assert story.holders == {"fur": holder}
    assert set(story.told("race", "winner")) == {holder}


def test_a_card_is_not_empty_while_the_loser_lies_on_it():
    lines = "500 put red-1 fur; 510 put green-1 fur; 2000 lift red-1; 2500 put blue-1 fur"
    assert seal(f"{lines}; 3500 put red-1 fur; {END}").holders == {"fur": "red"}
    assert seal(f"{lines}; 2800 lift green-1; 3500 put red-1 fur; {END}").holders == {"fur": "blue"}


def test_a_chip_that_is_heard_again_in_the_same_request_as_a_newcomer_was_there_first():
    story = seal(f"1000 put red-1 fur; 2000 lift red-1; 3000 put green-1 fur; 3000 put red-1 fur; {END}")
    assert (story.holders, story.told("claimed", "seat")) == ({"fur": "red"}, ["red"])


def test_the_winner_may_come_back_as_another_chip_of_its_colour():
    story = seal(f"500 put red-1 fur; 510 put green-1 fur; 2000 lift red-1; 3000 put red-2 fur; {END}")
    assert (story.holders, story.claims["fur"]["margin_ms"]) == ({"fur": "red"}, [10, 10])


@pytest.mark.parametrize("back", [2900, 8000])
@pytest.mark.parametrize("order", list(permutations(("red-1", "green-1"))))
def test_a_drop_out_does_not_announce_the_race_again(back, order):
    gap = "; ".join([*(f"2000 lift {chip}" for chip in order), *(f"{back} put {chip} fur" for chip in order)])
    story = seal(f"500 put red-1 fur; 510 put green-1 fur; {gap}; {END}")
    assert (story.told("race", "winner"), story.claims["fur"]["margin_ms"]) == (["red"], [10, 10])


def test_nothing_on_the_tablet_hints_at_right_or_wrong_before_the_scoring():
    right, wrong = (seal(f"500 put red-1 {trait}; 510 put green-1 {trait}") for trait in ("fur", "eggs"))
    assert repr(right.view).replace("fur", "eggs") == repr(wrong.view)
    assert repr(right.stage.outcomes).replace("fur", "eggs") == repr(wrong.stage.outcomes)
    assert "fins" not in repr((right.view, right.stage.outcomes))
