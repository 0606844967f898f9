"""The quiz as it is heard and seen: it waits for its own words, and gives nothing away."""

import json

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from tests.service.tables import shown

MIA, BEN = Player("red", "Mia", 5), Player("blue", "Ben", 9)


def watched(*players, questions="pig:flies seal:fur", lying=None, **settings):
    stage = Stage(IdealRig(2))
    stage.watch("en")
    stage.enrol("quiz")
    if lying:
        stage.move(lying, 0)
    stage.begin("quiz", Seating(players, {"questions": questions, **settings}))
    return stage


def said(stage):
    return [cue.say.en for cue in stage.cues if cue.say]


def until(stage, phase):
    for _ in range(300):
        if stage.game_view()["phase"] == phase:
            return
        stage.wait(100)
    raise AssertionError(said(stage))


def tap(stage, chip, pad):
    stage.put(chip, pad)
    stage.wait(300)
    stage.lift(chip)
    stage.wait(400)


def test_no_question_opens_before_all_is_told_and_a_chip_meanwhile_is_no_answer():
    stage = watched(MIA, BEN)
    tap(stage, "blue-1", "yes")
    until(stage, "question")
    tap(stage, "red-1", "no")
    tap(stage, "blue-1", "no")
    tap(stage, "blue-1", "no")
    until(stage, "question")
    assert said(stage) == [
        "For yes, put your chip here.",
        "And for no, here.",
        "Can pigs fly?",
        "The answer is no. A pig for Mia. Ben knew it too.",
        "No, pigs cannot fly. Only Pigasus can!",
        "Do seals have fur?",
    ]
    why, asked = [cue for cue in stage.cues if cue.say][-2:]
    assert 0 <= asked.at_ms - why.at_ms - why.for_ms < 100
    assert stage.game_view()["said"] == {}


def test_a_chip_from_before_is_no_answer_and_the_table_asks_for_it():
    stage = watched(MIA, lying="red-1", **{"hear-out": False})
    stage.wait(4000)
    assert said(stage) == ["Mia, take your chip off."]
    assert shown(stage)["show"]["lights"] == {"0": {"colour": "#e5484d", "rhythm": "blink"}}
    stage.lift("red-1")
    until(stage, "question")
    assert stage.game_view()["said"] == {}


def test_skipping_a_scoring_brings_the_next_question_and_the_button_repeats_it():
    stage = watched(MIA)
    stage.service.show.skip()
    until(stage, "question")
    tap(stage, "red-1", "no")
    stage.service.show.skip()
    stage.wait(1000)
    stage.press(GAMES["quiz"].button)
    stage.wait(2000)
    assert said(stage)[-3:] == [
        "The answer is no. A pig for Mia.",
        "Do seals have fur?",
        "Do seals have fur?",
    ]


def test_after_a_power_cut_in_a_scoring_the_quiz_goes_on_and_says_its_question():
    stage = watched(MIA)
    stage.service.show.skip()
    until(stage, "question")
    tap(stage, "red-1", "no")
    stage.fault("power-cut")
    until(stage, "question")
    stage.fault("power-cut")
    stage.wait(100)
    assert said(stage)[-2:] == ["Do seals have fur?"] * 2


def test_the_tablets_get_no_answer_before_its_scoring_and_no_coming_question():
    def state(question):
        stage = watched(MIA, BEN, questions=f"{question} seal:fur", **{"hear-out": False})
        tap(stage, "red-1", "no")
        return json.dumps(shown(stage)["game"]), json.dumps(shown(stage))

    game, whole = state("pig:flies")
    assert "seal" not in whole
    assert "Pigasus can" not in whole
    view = json.loads(game)["view"]
    assert (view["last"], view["question"]["why"], json.loads(game)["scores"]["red"]) == (None, None, 0)


def test_one_child_alone_hears_how_many_pigs_she_has_and_no_animal_on_another_topic():
    stage = watched(MIA, topic="numbers", questions="number-7:prime", **{"hear-out": False})
    tap(stage, "red-1", "yes")
    stage.await_show()
    assert said(stage) == ["Is 7 prime?", "The answer is yes. A pig for Mia.", "Mia, you have won a pig!"]
