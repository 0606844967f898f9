"""Scripts on a topic: one that comes with Pigasus, or a family's own."""

import json
from itertools import permutations

import pytest
from typer.testing import CliRunner

from pigasus.cards.editing import Editor
from pigasus.cli.main import app
from pigasus.demo.table import DemoTable
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.sim.own_cards import OwnCards
from pigasus.sim.replay import account, play
from pigasus.sim.script import parse
from pigasus.sim.script_words import BadScript
from pigasus.sim.stage import Stage
from pigasus.store import CardRow, Store, TopicRow, TraitRow
from tests.cards.vehicles import add_vehicles
from tests.games.stories import Story

BUS = "game pigs; set topic vehicles; player red Mia; 0 put bus centre"
BUS += "; 500 put red-1 wheels; 900 press end-round"


def replay(folder, text, *flags):
    (folder / "t.table").write_text(text.replace(";", "\n"))
    return CliRunner().invoke(app, ["replay", str(folder / "t.table"), "--rig", "ideal", "--json", *flags])


@pytest.fixture
def family(tmp_path):
    """A folder with vehicles, in which pigs can fly."""
    with Store.open(tmp_path / "data") as store:
        add_vehicles(store)
        Editor(store, ANIMALS).correct("pig", {"en": "Pig"}, ["flies"])
    return tmp_path / "data"


def test_the_heads_lines_may_stand_in_any_order():
    head = ("range odd 20", "set traits odd, even", "tag number-3 04A1B2C3", "set topic Numbers")
    scripts = [parse("\n".join([*lines, "game pigs"])) for lines in permutations(head)]
    assert scripts == scripts[:1] * 24
    assert scripts[0].seating.settings == {"topic": "numbers", "traits": "odd even"}


def test_a_trait_may_have_the_name_of_a_seat():
    head = "game pigs; set topic shapes; set traits red blue; player red A; player blue B"
    story = Story(f"{head}; 0 put shape-red-star centre; 500 put blue-1 red; 600 expect holder red blue")
    assert story.stage.unmet == []


def test_a_chip_on_a_trait_that_is_not_played_counts_for_nothing():
    moves = "0 put seal centre; 500 put red-1 teeth; 600 put red-2 fur; 900 press end-round"
    story = Story(f'game pigs; set traits "fur water eggs flies tail"; player red A; {moves}')
    assert (story.holders, story.result["traits"]) == (
        {"fur": "red"},
        ["water", "eggs", "flies", "tail", "fur"],
    )


def test_on_six_readers_the_tagged_trait_cards_of_the_tables_choice_lie_on_their_pads():
    stage = Story("game pigs; set topic numbers; set tagged-traits on", rig="six").stage
    lying = stage.service.game.pieces.resting
    assert {id: place.reader for id, place in lying.items()} == {
        f"numbers-trait-{trait}": stage.reader(trait) for trait in stage.result()["traits"]
    }
    assert len(lying) == 5


@pytest.mark.parametrize(("line", "dealt"), [("", 0), ("set tagged-cards off", 1)])
def test_the_table_deals_only_where_the_cards_have_no_tags(line, dealt):
    story = Story(f"game pigs; set topic numbers; {line}; 3000 wait")
    assert len(story.told("opened")) == dealt
    assert ("number-7" in story.stage.service.inventory.uids) != dealt


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ("game pigs; set topic nubmers", '2: there is no topic "nubmers". Did you mean "numbers"?'),
        (
            "game pigs; set traits prim; set topic numbers",
            '2: there is no trait "prim". Did you mean "prime"?',
        ),
        ("game pigs; set traits fur fur", "2: the trait fur is named twice."),
        ("game pigs; set topic numbers; 0 put red-1 evn", '3: there is no pad "evn". Did you mean "even"?'),
        ("game pigs; set topic numbers; 0 expect holder fur red", '3: there is no pad "fur".'),
        ("game pigs; set topic numbers; 0 put nummer-7 centre", 'Did you mean "number-7"?'),
        (
            "game pigs; 0 put number-7 centre",
            "2: number-7 belongs to the topic numbers, which is not played.",
        ),
        ("game pigs; set traits fur; 0 press overrule tail red", '3: there is no trait "tail".'),
        ("game pigs; set tagged-cards off; 0 put seal centre", "3: seal has no tag, so the table deals it."),
        ("game pigs; own-topic 3", '2: "own-topic" belongs in a report'),
        ("game chordata; set topic numbers", '2: there is no setting "topic". There are: '),
        ("game quiz; set questions number-7:prime", "no card “number-7”. Set the topic that has it"),
        ("game quiz; set topic numbers; set questions 7:prime", "The nearest is number-7."),
        ("game quiz; set questions pgi:flies; player red A", "2: the deck of Animals has no card “pgi”."),
        (
            "game quiz; set questions number-7:fur; set topic numbers",
            "2: the topic Numbers has no trait “fur”.",
        ),
        ("game quiz; 0 put red-1 centre", '2: there is no pad "centre".'),
    ],
)
def test_a_word_that_the_game_does_not_have_on_its_topic_is_refused_at_its_line(lines, error):
    with pytest.raises(BadScript) as refusal:
        Story(lines)
    assert error in str(refusal.value)


def test_replay_plays_a_familys_topic_and_answers_and_changes_nothing(family, tmp_path):
    before = {file.name: file.read_bytes() for file in family.iterdir() if file.is_file()}
    result = json.loads(replay(tmp_path, BUS, "--data", family).stdout)
    assert (result["topic"], result["scores"]) == ("vehicles", {"red": 1})
    quiz = "game quiz; player red Mia; set questions pig:flies; 500 put red-1 yes"
    assert json.loads(replay(tmp_path, quiz, "--data", family).stdout)["scores"] == {"red": 1}
    assert {name: (family / name).read_bytes() for name in before} == before


def test_the_usual_data_is_used_only_for_a_topic_that_does_not_come_with_pigasus(
    family, tmp_path, monkeypatch
):
    monkeypatch.setenv("PIGASUS_DATA", str(tmp_path / "none"))
    assert "name the folder that has it with --data" in replay(tmp_path, BUS).stderr
    monkeypatch.setenv("PIGASUS_DATA", str(family))
    assert json.loads(replay(tmp_path, BUS).stdout)["scores"] == {"red": 1}
    quiz = "game quiz; player red Mia; set questions pig:flies; 500 put red-1 no"
    assert json.loads(replay(tmp_path, quiz).stdout)["scores"] == {"red": 1}


def test_a_card_whose_plain_id_was_taken_is_not_sent_to_the_other_topic():
    farm = TopicRow("farm", {"en": "Farm"}, (TraitRow("pink", {"en": "Pink"}),))
    own = OwnCards((farm,), {farm.kind: [CardRow("farm-pig", {"en": "Pig"}, traits=frozenset({"pink"}))]})
    with pytest.raises(BadScript, match="In this topic it is called farm-pig"):
        parse("game pigs\nset topic farm\n0 put pig centre", own=own)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("", "The question is not scored yet"),
        ("550 put blue-1 no", "Mia wins a pig, and beats Jo by 50 ms"),
        ("550 put blue-1 no; 900 lift red-1", "The next question waits for these to be lifted: blue-1\n"),
    ],
)
def test_the_account_of_a_quiz_says_who_was_beaten_and_what_it_waits_for(moves, said):
    head = "game quiz; player red Mia; player blue Jo; set questions pig:flies seal:fur"
    stage = play(parse(f"{head}; 500 put red-1 no; {moves}".replace(";", "\n")), "ideal")
    assert said in "\n".join(account(stage))


def test_a_folder_with_no_data_is_refused_and_not_made(tmp_path):
    assert "holds no data" in str(replay(tmp_path, BUS, "--data", tmp_path / "none").exception)
    assert not (tmp_path / "none").exists()


def test_the_demo_plays_a_script_on_its_datas_topic_and_keeps_no_stand_in_of_a_report(family):
    with Store.open(family) as store:
        table = DemoTable(
            Stage("ideal", store=store), script=parse(BUS.replace(";", "\n"), own=OwnCards.of(store))
        )
        assert table.service.game.playing().game.deck.id == "vehicles"
        report = parse("game pigs\nrecorded x\nown-topic 2\nset topic own-topic")
        with pytest.raises(BadScript, match="without --data"):
            DemoTable(Stage("ideal", store=store), script=report)
        assert list(store.topics.all()) == ["vehicles"]


@pytest.mark.parametrize(("topic", "dealt"), [("animals", False), ("shapes", True)])
def test_in_the_demo_only_the_animals_have_tags(topic, dealt):
    service = DemoTable(Stage("ideal")).service
    service.begin(service.inventory.games_with("seal")[0], Seating((Player("red", "Mia"),), {"topic": topic}))
    assert service.dealer.is_at_work == dealt
