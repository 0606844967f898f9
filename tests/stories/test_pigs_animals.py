"""Which animal opens a round, and when its clock starts."""

import pytest

from pigasus.games.seating import Seating
from pigasus.sim.stage import Stage
from tests.games.stories import PIGS, Story, seal
from tests.outcomes import fields
from tests.stories.playing import PLAYERS


def test_a_round_opens_when_an_animal_rests_and_its_clock_starts_when_it_was_first_seen():
    story = Story(f"{PIGS}; 1000 put seal centre; 1050 put red-1 fur; 2000 press end-round")
    assert story.when("opened") == [1000]
    assert story.holders == {"fur": "red"}


def test_an_animal_that_only_passes_over_the_centre_opens_nothing():
    assert seal("150 lift seal").view["phase"] == "waiting"


def test_a_scored_animal_opens_nothing_and_the_tablet_says_why():
    story = seal("500 press end-round; 600 lift seal; 2000 put seal centre")
    assert story.view["phase"] == "waiting"
    assert story.told("animal-ignored", "reason") == ["already-scored"]


def test_the_next_animal_may_be_put_on_top_of_a_scored_one():
    assert seal("500 press end-round; 2000 put pig centre").view["animal"] == "pig"


def test_another_animal_replaces_the_first_while_no_card_is_held():
    story = seal("1000 lift seal; 2000 put pig centre; 3000 press end-round; 4000 put seal centre")
    assert story.told("opened", "replaced") == [None, "seal", None]
    assert [scored["animal"] for scored in story.result["rounds"]] == ["pig"]


def test_animals_swapped_in_one_movement_start_the_clock_with_the_new_one():
    story = seal("1000 lift seal; 1010 put pig centre; 1020 put red-1 fur")
    assert story.view["animal"] == "pig"
    assert story.statuses("fur") == [("red-1", "holds")]


def test_lifting_the_animal_and_putting_it_back_changes_nothing():
    story = seal("500 lift seal; 1000 put red-1 fur; 1100 put seal centre; 2000 press end-round")
    assert len(story.told("opened")) == 1
    assert story.holders == {"fur": "red"}


def test_animals_on_the_ring_and_chips_on_the_centre_do_nothing():
    story = Story(f"{PIGS}; 0 put pig fur; 0 put red-1 centre; 1000 put seal centre; 2000 press end-round")
    assert story.result["rounds"][0]["animal"] == "seal"
    assert story.claims == {}


def test_a_chip_on_the_centre_is_shown_there_until_it_is_moved():
    dropped = "500 put red-1 centre"
    assert [chip["piece"] for chip in seal(f"{dropped}; 1500 wait").view["chips_on_centre"]] == ["red-1"]
    story = seal(f"{dropped}; 1500 put red-1 fur; 2500 press end-round")
    assert (story.view["chips_on_centre"], story.holders) == ([], {"fur": "red"})


def test_two_animals_that_stick_together_open_nothing():
    story = seal("40 put pig centre; 3000 wait")
    assert (story.view["phase"], story.view["crowded"]) == ("waiting", True)
    assert story.told("animal-ignored", "reason") == ["two-animals"]


@pytest.mark.parametrize("second_comes", [0, 300])
@pytest.mark.parametrize(("goes", "stays"), [("seal", "pig"), ("pig", "seal")])
def test_of_two_animals_before_any_chip_the_one_that_stays_is_scored_and_the_chips_stand(
    second_comes, goes, stays
):
    lines = f"{second_comes} put pig centre; 1000 put red-1 fur; 1005 put green-1 fur; 2000 press end-round"
    assert seal(f"{lines}; 60000 wait").result["rounds"] == []
    story = seal(f"{lines}; 60000 lift {goes}; 90000 wait")
    assert [scored["animal"] for scored in story.result["rounds"]] == [stays]
    assert (story.holders, story.claims["fur"]["margin_ms"]) == ({"fur": "red"}, [5, 5])
    assert story.when("scored") == [73000]


def test_with_no_chip_down_a_head_start_runs_from_when_the_second_animal_is_lifted():
    lines = (
        "0 put pig centre; 9000 lift seal; 10900 put red-1 fur; 11100 put red-2 tail; 12000 press end-round"
    )
    assert seal(lines, f"{PIGS}; set head-start-s 2 green").holders == {"tail": "red"}


@pytest.mark.parametrize("back", ["seal", "pig"])
def test_two_animals_may_both_be_picked_up_to_part_them(back):
    story = seal(
        "300 put pig centre; 1000 put red-1 fur; 3000 lift seal; 3010 lift pig;"
        f"6000 put {back} centre; 9000 press end-round"
    )
    assert [(scored["animal"], list(scored["claims"])) for scored in story.result["rounds"]] == [
        (back, ["fur"])
    ]


def test_the_animal_that_was_taken_away_may_be_the_next_one():
    story = seal("300 put pig centre; 1000 put red-1 fur; 3000 lift pig; 6000 lift seal; 7000 put pig centre")
    assert (story.view["scored"], story.view["animal"]) == (["seal"], "pig")


def test_chips_that_were_meant_for_one_of_two_animals_are_not_scored_for_a_third():
    story = seal(
        "300 put pig centre; 1000 put red-1 fur; 3000 put owl centre; 5000 lift seal; 5000 lift pig;"
        "6000 put green-1 beak; 7000 press end-round"
    )
    assert (story.view["scored"], story.holders) == (["owl"], {"beak": "green"})


def test_an_animal_from_before_the_game_is_to_be_turned_again_or_covered():
    stage = Stage("ideal")
    stage.enrol("pigs")
    stage.move("seal", 0)
    stage.begin("pigs", Seating(PLAYERS))
    assert [fields(outcome) for _, outcome in stage.outcomes] == [{"animal": "seal", "reason": "turn-again"}]
    assert stage.game_view()["turn_again"] == "seal"
    stage.put("pig", "centre")
    stage.wait(300)
    view = stage.game_view()
    assert (view["animal"], view["crowded"], view["turn_again"]) == ("pig", False, None)
    stage.press("end-round")
    stage.wait(300)
    assert stage.game_view()["turn_again"] is None


def test_a_second_animal_that_only_brushes_the_centre_does_not_delay_the_first():
    story = seal("50 put pig centre; 100 lift pig; 120 put red-1 fur; 2000 press end-round")
    assert story.holders == {"fur": "red"}


def test_an_animal_put_on_top_of_the_open_one_replaces_it_only_when_that_is_lifted():
    assert seal("1000 put pig centre").view["animal"] == "seal"
    assert seal("1000 put pig centre; 2000 lift pig").told("opened", "animal") == ["seal"]
    assert seal("1000 put pig centre; 2000 lift seal").view["animal"] == "pig"


def test_unknown_tags_unplayed_colours_and_the_other_games_cards_are_ignored():
    story = seal(
        "100 put uid:08112233 fur; 200 put yellow-1 fur; 300 put fishes-7 fur; 400 put class-birds centre;"
        "900 put red-1 fur; 2000 press end-round"
    )
    assert story.holders == {"fur": "red"}
    assert story.claims["fur"]["margin_ms"] is None
    assert "yellow" not in story.scores


def test_the_oldest_turns_the_first_animal_and_then_it_goes_clockwise():
    head = "game pigs; player blue Bea 7; player red Rita 9; player green Gus 6"
    assert Story(head).view["turner"] == "red"
    story = seal("500 press end-round; 1000 put pig centre; 1500 press end-round", head)
    assert story.told("scored", "turner") == ["green", "blue"]
