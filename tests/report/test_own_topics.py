"""Reports of games on a family's own topic, whose words may be any that a report has too."""

import re

import pytest

from pigasus.cards.editing import Editor
from pigasus.cards.topic_editing import delete_topic
from pigasus.cards.topics import topic
from pigasus.games.seating import Player, Seating
from pigasus.report.writing import report_of
from pigasus.sim.stage import Stage
from pigasus.store import TopicRow, TraitRow
from tests.games.stories import Story
from tests.report.test_report import replayed

TWO = (Player("red", "Mia"), Player("blue", "Jonas"))


@pytest.fixture
def stage():
    """Its topic has the traits "yes", "red" and "fur", and the cards "blue" and "1987"."""
    stage = Stage("ideal")
    traits = tuple(TraitRow(id, {"en": id}) for id in ("yes", "red", "fur"))
    stage.store.topics.put(TopicRow("cousins", {"en": "Cousins"}, traits))
    editor = Editor(stage.store, topic(stage.store, "cousins"))
    assert [editor.add({"en": name}, ["yes", "red"]) for name in ("Blue", "1987")] == ["blue", "1987"]
    stage.service.reload()
    return stage


def report_after_deleting(stage):
    stage.service.game.put_away()
    delete_topic(stage.store, "cousins")
    text = report_of(stage.store)
    assert not re.search(r"(?i)cousins|\bfur\b|\b1987 [a-z]|:yes|(has |,)(yes|red)", text)
    return text


def test_pigs_has_a_stand_in_for_each_word_also_in_commands_and_a_parents_notes(stage):
    stage.begin("pigs", Seating(TWO, {"topic": "cousins", "traits": "red fur"}))
    stage.put("blue", "centre")
    stage.put("blue-1", "red", at_ms=500)
    stage.wait(1000)
    stage.service.game.place_for_dead_reader("1987", "fur")
    stage.press("overrule", trait="red", seat="red")
    stage.wait(20_000)
    scores, text = stage.result()["scores"], report_after_deleting(stage)
    assert replayed(text)["scores"] == scores == {"red": 1, "blue": 0}
    for line in (
        'set traits "own-trait-2 own-trait-3"',
        "rested own-1 centre has own-trait-1,own-trait-2",
        "expect holder own-trait-2 blue",
        "command overrule own-trait-2 red",
        "command place own-2 own-trait-3",
    ):
        assert line in text


def test_the_quiz_keeps_its_own_pad_yes_apart_from_a_trait_of_that_name(stage):
    stage.begin(
        "quiz", Seating(TWO, {"topic": "cousins", "questions": "1987:yes blue:fur", "hear-out": False})
    )
    stage.put("blue-1", "yes", at_ms=500)
    stage.wait(5000)
    text = report_after_deleting(stage)
    assert replayed(text)["scores"] == {"red": 0, "blue": 1}
    assert 'set questions "own-1:own-trait-1 own-2:own-trait-3"' in text
    assert "rested blue-1 yes" in text


def test_more_questions_than_a_line_holds_are_all_reported():
    line = "set questions" + " shape-yellow-rectangle:three-corners" * 15
    story = Story(f"game quiz; set topic shapes; {line}; {line}; player red A; 500 put red-1 no")
    text = report_of(story.stage.store)
    assert (text.count("rectangle:three-corners"), replayed(text)) == (30, story.result)
