"""What goes wrong with a reader or between two chips does not change who scores."""

import pytest

from pigasus.sim.hand import Hand
from pigasus.table.source import ReaderHealth, ReaderTrouble
from tests.games.stories import seal
from tests.stories.playing import Pigs, every_rig

HELD = "500 put red-1 fur; 600 put green-1 tail"


def test_a_round_waits_while_a_reader_is_out_and_says_why_and_goes_on_when_it_is_back():
    table = Pigs("pi", settings={"quiet-ms": 1500})
    table.fault("dead", "fur")
    table.put("red-1", "fur")
    table.claim("green-1", "tail")
    table.wait(2000)
    assert table.told("kept-open") == [{"pads": ["fur"]}]
    assert (table.view["kept_open"], table.view["countdown"]) == (["fur"], None)
    table.mend("dead", "fur")
    table.wait_for(lambda: table.view["scored"], 4000)
    assert table.result()["scores"] == {"red": 1, "green": 1}


def test_a_round_waits_for_a_node_from_the_moment_that_it_is_lost_but_can_be_ended():
    table = Pigs("pico", settings={"quiet-ms": 1000})
    table.claim("green-1", "eggs")
    table.fault("unplug", table.node_of("fur"))
    table.wait(2500)
    assert "fur" in table.view["kept_open"]
    assert table.score() == {"eggs": "green"}


@pytest.mark.parametrize(("trouble", "scored"), [(ReaderTrouble.FULL, []), (ReaderTrouble.NOISY, ["seal"])])
def test_a_round_waits_for_a_pad_that_is_too_full_but_not_for_a_noisy_one(trouble, scored):
    story = seal(HELD)
    reader = story.stage.reader("eggs")
    story.stage.rig.source.health = lambda: {reader: ReaderHealth(reader, "ideal", trouble)}
    story.stage.wait(60_000)
    assert story.view["scored"] == scored


@pytest.mark.parametrize("tagged", [False, True])
def test_a_holder_keeps_its_card_under_a_rival_and_the_table_says_to_move_them_apart(tagged):
    table = Pigs("pi", tagged=tagged)
    table.fault("mask", "fur")
    table.claim("red-1", "fur")
    table.land("green-1", "fur", hand=Hand(on_top=True))
    table.wait(2600)
    assert (table.told("masked"), table.holders) == ([{"trait": "fur"}], {"fur": "red"})
    assert table.score() == {"fur": "red"}


def test_a_stack_that_is_cleared_away_is_not_shown_in_the_next_round():
    story = seal(
        f"{HELD}; 2000 put green-2 fur; 2050 lift green-2; 2050 lift red-1; 6000 put owl centre; 7000 wait"
    )
    assert (story.told("masked"), story.holders) == ([{"trait": "fur"}], {"fur": "red", "tail": "green"})
    story.stage.wait(500)
    assert list(story.view["cards"]) == ["tail"]


@every_rig
def test_chips_that_are_snatched_back_right_after_the_press_count(rig):
    table = Pigs(rig)
    table.claim("red-1", "fur")
    table.claim("green-1", "tail")
    table.lift("red-1", at_ms=table.now_ms + 11)
    table.lift("green-1", at_ms=table.now_ms + 30)
    assert table.score() == {"fur": "red", "tail": "green"}


def test_a_drop_out_as_the_round_ends_costs_no_card_and_repeats_no_race():
    table = Pigs("pi")
    table.race("fur", "red-1", "green-1", 50)
    table.verdict("fur")
    table.fault("blink", "fur", 900)
    table.wait(500)
    assert table.score() == {"fur": "red"}
    assert len(table.told("race")) == 1


@pytest.mark.parametrize(("rig", "closing"), [("pico", "end-round"), ("pi", "next animal")])
def test_the_only_holder_on_a_deaf_reader_is_found_before_the_round_is_scored(rig, closing):
    table = Pigs(rig, settings={"keep-place-ms": 400})
    table.claim("red-1", "fur")
    table.fault("deaf", "fur")
    table.wait_for(lambda: table.told("freed"), 1000)
    if closing == "end-round":
        table.press(closing)
    else:
        table.put("badger", "centre")
    table.wait_for(lambda: table.view["scored"], 1300)
    table.wait(300)
    assert table.result()["scores"] == {"red": 1, "green": 0}
    assert table.holders == {}


def test_the_tables_button_asks_before_it_ends_a_round_with_no_chips():
    table = Pigs("pi")
    for scored in ([], ["seal"]):
        for down in (True, False):
            table.rig.hold_button(down)
            table.wait(150)
        assert (len(table.told("end-asked")), table.view["scored"]) == (1, scored)


def test_a_game_that_is_abandoned_while_the_next_animal_is_awaited_is_not_scored():
    stage = seal(HELD).stage
    stage.put("owl", "centre")
    stage.wait(500)
    stage.service.game.put_away()
    stage.wait(1000)
    assert "scored" not in [outcome.kind for _, outcome in stage.outcomes]


def test_a_game_that_is_abandoned_while_the_table_looks_again_still_answers_the_press():
    stage = seal(f"{HELD}; 1000 lift red-1").stage
    answer = stage.press("end-round")
    stage.wait(100)
    assert not answer.done()
    stage.service.game.put_away()
    stage.wait(1000)
    assert answer.exception(0).code == "no-game"
