"""Pigs with only some of the traits. A seal has fur and fins, a toad lays eggs, and a lobster has a shell."""

import pytest

from tests.games.stories import TWO, Story, seal

FEW = f'{TWO}; set traits "fur beak flies hooves fins"'
TOAD = "common-toad"


def test_only_traits_in_play_are_missed_explained_and_won_by_the_table():
    story = seal("500 put red-1 fur; 2000 press end-round", head=f"{FEW}; set together on")
    (scored,) = story.told("scored")
    assert (list(scored["missed"]), story.view["together"]) == (["fins"], {"team": 1, "table": 1})
    assert scored["why"] in (None, "fur", "fins")


def test_a_parent_cannot_give_a_trait_that_is_not_played():
    story = seal("500 put red-1 fur", head=FEW)
    assert story.refusal_of("add-chip", trait="mammal", seat="red") == "unknown-trait"


def test_a_card_with_nothing_to_find_opens_no_round_and_the_next_one_does():
    story = Story(f"{FEW}; 0 put {TOAD} centre; 500 put red-1 fur")
    assert (story.told("animal-ignored", "reason"), story.view["phase"]) == (["nothing-to-find"], "waiting")
    assert story.view["turn_again"] is None
    story = Story(f"{FEW}; 0 put {TOAD} centre; 1000 put seal centre")
    assert (story.view["animal"], story.view["round"]) == ("seal", 1)


def test_as_the_next_card_it_ends_the_round_and_chips_that_were_meant_for_it_cost_nothing():
    story = seal(
        f"500 put red-1 fur; 2000 lift seal; 2100 put {TOAD} centre; 2600 put red-2 beak; 30000 lift red-2",
        head=FEW,
    )
    assert (story.scores, story.view["phase"], story.view["round"]) == ({"red": 1, "green": 0}, "waiting", 2)


@pytest.mark.parametrize(
    "moves",
    [
        f"500 lift seal; 1000 put {TOAD} centre; 1500 put red-1 beak",
        f"10 put {TOAD} centre; 600 put red-1 beak; 1500 lift seal",
    ],
)
def test_it_gives_up_a_round_that_it_would_have_taken_over(moves):
    story = seal(f"{moves}; 30000 lift red-1", head=FEW)
    assert (story.result["rounds"], story.view["phase"]) == ([], "waiting")
