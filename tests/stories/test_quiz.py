"""The rules of the quiz, as stories."""

import pytest

from pigasus.games.events import Masked, Outage
from pigasus.games.stored import to_stored
from pigasus.report.writing import report_of
from pigasus.sim import replay, script
from tests.games.stories import Story
from tests.needs import ROOT

PLAYERS = "player red Rita 9; player green Gus 6; player blue Bea 7"
TWO = "player red Rita 9; player green Gus 6"


def quiz(lines, players=TWO, questions="pig:flies seal:fur cow:eggs", **options):
    """The usual answers are no, yes and no."""
    return Story(f'game quiz; {players}; set questions "{questions}"; {lines}', **options)


def lessons(story):
    match = story.stage.service.game.playing()
    return [(each.seat, each.card, each.trait, each.right) for each in match.game.lessons(match.state)]


def answer(at_ms, *chips):
    """Each of `chips`, such as "red-1 no", comes 100 ms after the last. All are taken off a second later."""
    puts = [f"{at_ms + 100 * n} put {chip}" for n, chip in enumerate(chips)]
    return ";".join([*puts, *(f"{at_ms + 1000} lift {chip.split()[0]}" for chip in chips)])


def test_the_first_right_chip_earns_a_pig_and_every_first_chip_is_a_lesson():
    story = quiz(answer(1000, "blue-1 yes", "green-1 no", "red-1 no"), PLAYERS)
    assert story.scores == {"red": 0, "green": 1, "blue": 0}
    assert story.when("question-scored") == [1200]
    assert story.result["questions"] == [
        {
            "card": "pig",
            "trait": "flies",
            "answer": "no",
            "said": {"blue": "yes", "green": "no", "red": "no"},
            "winner": "green",
            "dead_heat": False,
            "margin_ms": [100, 100],
        }
    ]
    assert [(seat, right) for seat, _, _, right in lessons(story)] == [
        ("blue", False),
        ("green", True),
        ("red", True),
    ]


def test_a_wrong_chip_costs_a_pig_but_not_on_a_close_call():
    plays = [answer(1000, "red-1 no"), answer(3000, "red-1 yes"), answer(5000, "red-1 no")]
    story = quiz(";".join(plays), "player red Rita", "pig:flies zebra:threatened seal:fur")
    assert [gains["red"] for gains in story.told("question-scored", "gains")] == [1, 0, -1]
    assert [card for _, card, _, _ in lessons(story)] == ["pig", "seal"]
    assert story.result["finished"]


def test_a_question_waits_for_somebody_and_then_three_seconds():
    story = quiz("60000 put red-1 yes; 62900 put green-1 no; 63100 put blue-1 no; 64000 wait", PLAYERS)
    assert story.when("question-scored") == [63000]
    assert story.result["questions"][0]["said"] == {"red": "yes", "green": "no"}


@pytest.mark.parametrize(
    "then", ["1500 put red-1 no", "1500 put red-2 no", "1500 lift red-1", "1001 put red-2 no"]
)
def test_her_first_chip_is_her_answer_whatever_she_does_afterwards(then):
    story = quiz(f"1000 put red-1 yes; {then}; 2000 put green-1 no")
    assert story.result["questions"][0]["said"] == {"red": "yes", "green": "no"}
    assert story.scores == {"red": 0, "green": 1}


def test_a_chip_that_only_passed_is_no_answer():
    story = quiz("1000 put red-1 yes; 1050 lift red-1; 9000 put red-1 no; 9100 put green-1 no")
    assert story.scores == {"red": 1, "green": 0}


def test_a_dead_heat_goes_to_the_younger_and_between_twins_to_the_coin():
    level = "1000 put red-1 no; 1000 put green-1 no"
    assert quiz(level).result["questions"][0] | {"margin_ms": None} == {
        **quiz(answer(1000, "green-1 no", "red-1 no")).result["questions"][0],
        "dead_heat": True,
        "margin_ms": None,
    }
    twins = "player red Rita 6; player green Gus 6"
    assert {quiz(level, twins, seed=seed).result["questions"][0]["winner"] for seed in range(6)} == {
        "red",
        "green",
    }


def test_the_next_question_comes_when_both_pads_are_clear():
    story = quiz("1000 put red-1 no; 1100 put green-1 yes; 2000 lift red-1; 9000 lift green-1")
    assert story.when("asked")[1:] == [9300]
    assert story.view["said"] == {}


def test_a_chip_that_changes_pads_after_the_scoring_answers_nothing():
    story = quiz("1000 put red-1 yes; 2000 lift red-1; 2200 put red-1 no; 9000 wait", "player red Rita")
    assert (story.view["phase"], story.view["lying"], len(story.told("asked"))) == (
        "scored",
        {"red-1": "no"},
        1,
    )


def test_holders_are_the_first_on_each_pad_and_then_the_winner():
    lines = "1000 put red-1 yes; 1100 put green-1 yes; 1100 expect holder yes red; 1200 put blue-1 no"
    story = quiz(f"{lines}; 2000 expect holder no blue; 2000 expect holder yes nobody", PLAYERS)
    assert "unmet" not in story.result


def test_a_power_cut_keeps_the_answers_and_leaves_time_to_hear_the_question_again():
    story = quiz("1000 put red-1 yes; 2000 fault power-cut; 9000 put green-1 no")
    assert story.result["questions"][0]["said"] == {"red": "yes", "green": "no"}


def test_nothing_is_scored_or_asked_while_a_parent_corrects():
    story = quiz("500 put red-1 no")
    stage, leases = story.stage, story.stage.service.correcting
    for done in ("question-scored", "asked"):
        before = len(story.told(done))
        for _ in range(12):
            leases.renew("a page", 60_000_000)
            stage.wait(1000)
        assert len(story.told(done)) == before
        leases.end("a page")
        stage.wait(100)
        stage.wait(10_500)
        assert len(story.told(done)) == before + 1
        leases.renew("a page", 60_000_000)
        stage.wait(100)
        stage.lift("red-1")


def test_a_question_waits_for_a_pad_that_cannot_be_read_unless_the_players_go_on():
    for ending in ("mended", "go-on"):
        story = quiz("500 put red-1 yes")
        stage = story.stage
        stage.service.game.tell(Outage(1_600_000, ("no",)))
        stage.wait(20_000)
        assert (story.view["phase"], story.view["kept_open"]) == ("question", ["no"])
        if ending == "go-on":
            stage.press("go-on")
        else:
            stage.service.game.tell(Outage(21_600_000, ()))
            stage.wait(2000)
            stage.put("green-1", "no")
        stage.wait(1000)
        assert (story.view["phase"], story.scores["green"]) == ("scored", ending == "mended")


def test_a_silent_stack_holds_the_next_question_up_until_a_chip_of_it_is_heard_or_for_a_while():
    for parted in (True, False):
        story = quiz("500 put red-1 no")
        stage, tell = story.stage, story.stage.service.game.tell
        tell(Masked(1_600_000, "no", True))
        stage.wait(2500)
        # At the scoring the table gives the stack up, though it still lies there.
        tell(Masked(4_100_000, "no", False))
        stage.lift("red-1")
        stage.wait(5000)
        assert (story.view["phase"], story.view["masked"]) == ("scored", ["no"])
        if parted:
            stage.put("red-1", "no")
            stage.wait(1000)
            stage.lift("red-1")
        stage.wait(1000 if parted else 6000)
        assert (story.view["question"]["number"], story.view["said"], story.scores["red"]) == (2, {}, 1)


def test_undo_takes_the_pigs_back_and_what_was_told_teaches_nothing():
    first = answer(1000, "red-1 no", "green-1 yes")
    story = quiz(
        f"{first}; 3000 press undo; 3000 expect score red 0; {answer(4000, 'green-1 no', 'red-1 no')}"
    )
    assert story.told("asked", "number") == [1, 2, 1, 2]
    assert (story.scores, lessons(story), "unmet" in story.result) == ({"red": 0, "green": 1}, [], False)
    match = story.stage.service.game.playing()
    outcomes = [{"kind": "question-undone", "number": 1}]
    stored = [to_stored(outcome) for _, outcome in story.stage.outcomes]
    races = match.game.races([*stored, *outcomes, *stored])
    assert [(race.card, race.pad, race.winner, race.loser) for race in races] == [
        ("pig", "no", "green", "red")
    ]
    assert quiz("0 wait").refusal_of("undo") == "nothing-to-undo"


def test_a_parent_ends_the_game_and_takes_that_back():
    played = f"{answer(1000, 'red-1 no', 'green-1 no')}; 3000 put green-1 yes; 3500 press end-game"
    assert quiz(played).result["winners"] == ["red"]
    assert quiz("500 press end-game").result["winners"] == []
    story = quiz(f"{played}; 4000 press undo; 4500 lift green-1")
    assert (story.scores, story.view["question"]["number"]) == ({"red": 1, "green": 0}, 2)


def test_the_example_plays_through_the_real_driver_on_the_bench_and_its_report_replays():
    stage = replay.play(script.read(ROOT / "examples/quiz.table"), "bench")
    assert len(stage.service.ring.readers) == 2
    result = stage.result()
    assert [(each["winner"], each["said"]) for each in result["questions"]] == [
        ("red", {"red": "no", "blue": "no"}),
        ("blue", {"blue": "yes"}),
        ("blue", {"red": "yes", "blue": "no"}),
    ]
    least_ms, most_ms = result["questions"][0]["margin_ms"]
    assert least_ms < 150 < most_ms
    assert replay.play(script.parse(report_of(stage.store))).result() == result
