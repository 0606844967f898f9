"""Pigs on six readers: who chooses the traits, and that the table takes each reader for what lies on it."""

import pytest

from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating
from pigasus.service import laying_out
from pigasus.service.drafting import drafting
from pigasus.service.next_game import play
from pigasus.service.set_up.tagging import TaggingJob
from pigasus.service.table_lobby import TableLobby
from pigasus.show.pace import speaking_ms
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage, seeded_uid
from pigasus.store.settings_keys import NOT_FITTED_KEY
from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus.words import Malformed, Refused
from tests.service.tables import TWO, holders, shown, told, touch

PIGS = GAMES["pigs"]
FIVE = "fur water eggs flies tail"


def lobby(readers=6, **rules):
    """A walked table on which two are seated, with tags on everything."""
    stage = Stage(IdealRig(readers))
    inventory = stage.service.inventory
    inventory.retag({id: seeded_uid(id, stage.seed) for id in inventory.pieces})
    stage.service.ring.learn(range(readers))
    stage.wait(100)
    with drafting(stage.service) as now:
        now.choose(PIGS)
        now.sit(PIGS, "red", now.join("1F98A", 9))
        now.sit(PIGS, "blue", now.join("1F43C", 5))
    choose(stage, **rules)
    return stage


def choose(stage, **rules):
    with drafting(stage.service) as now:
        now.set_rules(PIGS, rules)


def lay(stage, mats):
    for mat, position in mats.items():
        stage.move(mat, position)
    stage.wait(700)


def begin(stage):
    play(stage.service, "en", seed=1)
    return shown(stage)["game"]["ring"][1:]


def found(stage):
    return [each["kind"] for each in shown(stage)["lobby"]["findings"]]


def to_lay_out(stage):
    asked = shown(stage)["lobby"]["lay_out"]
    return asked and [each and each["id"] for each in asked["ring"][1:]]


def test_the_family_is_shown_the_tables_choice_once_and_again_when_the_topic_changes():
    stage = lobby()
    asked = to_lay_out(stage)
    assert (begin(stage), len(set(asked))) == (asked, 5)
    stage.service.game.put_away()
    assert (to_lay_out(stage), shown(stage)["lobby"]["house_rules"]["traits"]) == (None, "")
    choose(stage, topic="numbers")
    numbers = to_lay_out(stage)
    assert begin(stage) == numbers != asked
    stage.service.game.put_away()
    choose(stage, topic="animals")
    assert to_lay_out(stage) == asked


def test_a_full_table_is_asked_to_lay_out_only_what_is_not_the_whole_first_topic():
    stage = lobby(18)
    assert to_lay_out(stage) is None
    choose(stage, traits=FIVE)
    assert to_lay_out(stage) == [pad.id if pad.id in FIVE.split() else None for pad in PIGS.traits]


def test_the_button_says_which_cards_to_lay_out_and_starts_at_a_later_press():
    stage = lobby(traits=FIVE)
    TableLobby(stage.service)
    stage.service.button.between_games()
    stage.wait(100)
    assert "Clockwise from the top" in told(stage, "start-refused")[0]["reason"]["en"]
    stage.service.button.between_games()
    assert not stage.service.game.is_on
    stage.wait(3000)
    stage.service.button.between_games()
    assert stage.service.game.is_on


def test_more_traits_than_places_are_refused_on_the_table_and_played_on_screen():
    stage = lobby(traits=f"{FIVE} beak")
    assert found(stage) == ["too-many-traits"]
    with pytest.raises(Malformed, match=r"6 traits are chosen, and the table has room for 5\. Choose fewer"):
        stage.service.begin(PIGS, Seating(TWO.players, {"traits": f"{FIVE} beak"}))
    stage.service.begin(PIGS, Seating(TWO.players, {"traits": f"{FIVE} beak"}, on_screen=True))
    assert set(shown(stage)["game"]["ring"]) == {None, "centre", "beak", *FIVE.split()}


def test_tagged_cards_on_a_small_table_are_the_choice_and_the_table_fills_the_other_places():
    stage = lobby()
    lay(stage, {"trait-fur": 4, "trait-nocturnal": 1})
    asked = to_lay_out(stage)
    assert (asked[0], asked[3], len(set(asked))) == ("nocturnal", "fur", 5)
    lay(stage, {"trait-hooves": 2, "trait-fins": 3, "trait-shell": 5})
    assert (to_lay_out(stage), found(stage)) == (None, [])
    assert begin(stage) == ["nocturnal", "hooves", "fins", "fur", "shell"]


def test_a_card_that_the_family_has_not_chosen_stops_play_until_they_let_the_cards_choose():
    stage = lobby(traits=FIVE)
    lay(stage, {"trait-beak": 2})
    (finding,) = shown(stage)["lobby"]["findings"]
    assert (finding["kind"], finding["pieces"]) == ("wrong-card", ["trait-beak"])
    with pytest.raises(Refused, match="is not in this game"):
        begin(stage)
    choose(stage, **finding["instead"])
    assert begin(stage)[1] == "beak"


def test_another_topics_card_stops_play_and_leaves_the_layout_alone():
    stage = lobby()
    before = to_lay_out(stage)
    lay(stage, {"numbers-trait-even": 3})
    assert (found(stage), to_lay_out(stage)) == (["wrong-card"], before)
    choose(stage, topic="numbers")
    assert begin(stage)[2] == "even"


@pytest.mark.parametrize("intruder", ["trait-beak", "numbers-trait-even"])
def test_a_chip_on_a_card_that_is_not_in_the_game_counts_for_nothing_and_the_table_says_so(intruder):
    stage = lobby(traits=FIVE)
    ring = begin(stage)
    place = ring.index("eggs") + 1
    lay(stage, {intruder: place})
    touch(stage, "seal")
    lay(stage, {"red-1": place})
    state = shown(stage)
    assert (state["game"]["ring"][1:], holders(stage)) == (ring, {})
    assert "“Lays eggs” belongs there" in state["health"]["trait_cards"][0]["message"]["en"]
    _, scene = stage.service.show.telling.tell([], speaking_ms)
    assert [line.kind for line in scene.lines.values()] == ["wrong-card"]
    lay(stage, {intruder: None})
    assert shown(stage)["game"]["view"]["cards"]["eggs"]["chips"][0]["status"] == "early"
    lay(stage, {"red-1": None})
    lay(stage, {"red-1": place})
    assert (holders(stage), shown(stage)["health"]["trait_cards"]) == ({"eggs": "red"}, [])


def test_a_card_that_is_moved_in_a_round_takes_no_chip_until_the_table_has_followed_it():
    stage = lobby(traits=FIVE)
    place = begin(stage).index("eggs") + 1
    touch(stage, "seal")
    lay(stage, {"trait-fur": place})
    lay(stage, {"red-1": place})
    assert holders(stage) == {}
    stage.press("end-round")
    stage.wait(100)
    assert (shown(stage)["game"]["ring"][place], shown(stage)["health"]["trait_cards"]) == ("fur", [])


@pytest.mark.parametrize("on_screen", [False, True])
def test_a_card_that_was_laid_during_a_game_is_in_the_next_one(on_screen):
    stage = lobby()
    stage.service.begin(PIGS, Seating(TWO.players, on_screen=on_screen))
    ring = shown(stage)["game"]["ring"]
    lay(stage, {"trait-hooves": 4})
    assert shown(stage)["game"]["ring"] == ring
    stage.service.game.put_away()
    assert begin(stage)[3] == "hooves"


def test_a_parent_puts_any_trait_on_any_place_and_can_leave_the_choice_to_the_table_again():
    stage = lobby()
    tables = to_lay_out(stage)
    laying_out.put_trait(stage.service, PIGS, "fur", 2)
    laying_out.put_trait(stage.service, PIGS, tables[0], 5)
    assert to_lay_out(stage) == [tables[4], "fur", tables[2], tables[3], tables[0]]
    view = laying_out.layout_view(stage.service, PIGS)
    assert (view.chosen_by, len(view.spare)) == ("family", 12)
    for trait, position in (("hooves", 0), ("hooves", 6), ("fur", 6), ("even", 1)):
        with pytest.raises(Malformed, match="within the ring"):
            laying_out.put_trait(stage.service, PIGS, trait, position)
    laying_out.leave_traits_to_the_table(stage.service, PIGS)
    assert set(to_lay_out(stage)) == set(tables)


def test_the_first_five_animals_that_are_asked_for_are_not_all_of_a_kind():
    stage = Stage(IdealRig(6))
    stage.service.set_up.start_tagging(TaggingJob("pigs", topic="animals"))
    tagging, mammals = stage.service.set_up.tagging, []
    for _ in range(5):
        mammals.append("mammal" in stage.service.inventory.pieces[tagging.view().piece].answers.traits)
        tagging.skip()
    assert sum(mammals) in (2, 3)


def test_the_bench_tags_on_either_reader():
    stage = Stage(IdealRig(2))
    stage.service.set_up.start_tagging(TaggingJob("pigs"))
    touch(stage, "red-1", 1)
    touch(stage, "red-2", 0)
    assert set(stage.service.inventory.uids) == {"red-1", "red-2"}


def test_a_reader_that_is_not_fitted_is_named_only_when_a_game_needs_it():
    stage = lobby(traits=FIVE)
    stage.service.store.settings.set(NOT_FITTED_KEY, [3])
    begin(stage)
    stage.service.readers.health = {3: ReaderHealth(3, "pico-1", ReaderTrouble.DEAD)}
    state = shown(stage)
    name = next(pad.names.en for pad in PIGS.traits if pad.id == state["game"]["ring"][3])
    assert name in state["health"]["readers"][0]["message"]["en"]
    stage.service.game.put_away()
    assert shown(stage)["health"]["readers"] == []
