"""The quiz on screen, with the computer, and with cards that change under it."""

import pytest

from pigasus.cards.editing import Editor
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.service.taps import Tap, make_move
from pigasus.sim.stage import Stage
from pigasus.words import Refused

MIA = Player("red", "Mia", 5)


def on_screen(*others, questions):
    stage = Stage("ideal")
    stage.begin("quiz", Seating((MIA, *others), {"questions": questions}, on_screen=True))
    stage.wait(100)
    return stage


def tap(stage, pad):
    moment = stage.service.game.playing().moment
    make_move(stage.service, stage.service.screen, Tap("red-1", pad, seat="red", moment=moment))


def run(stage, ms):
    for _ in range(ms // 100):
        stage.wait(100)


def test_the_computer_leaves_time_to_think_answers_every_question_and_the_pads_are_cleared():
    stage = on_screen(Player("blue", "Robot", computer=True), questions="pig:flies seal:fur")
    run(stage, 3000)
    assert stage.game_view()["said"] == {}
    tap(stage, "no")
    run(stage, 400)
    with pytest.raises(Refused, match="Your first chip is your answer"):
        tap(stage, "yes")
    run(stage, 2700)
    with pytest.raises(Refused, match="Wait for the question"):
        tap(stage, "yes")
    run(stage, 25_000)
    result = stage.result()
    assert [list(each["said"]) for each in result["questions"]] == [["red", "blue"], ["blue"]]
    assert (result["finished"], result["questions"][0]["winner"]) == (True, "red")


def test_an_answer_that_is_corrected_counts_for_the_open_question_and_for_a_later_one():
    stage = on_screen(questions="pig:flies seal:fur")
    editor = Editor(stage.store, ANIMALS)
    editor.correct("pig", {"en": "Pig"}, {"flies"})
    editor.correct("seal", {"en": "Seal"}, {"fins"})
    stage.service.reload()
    for pad in ("yes", "no"):
        tap(stage, pad)
        run(stage, 4500)
    assert stage.result()["scores"] == {"red": 2}
