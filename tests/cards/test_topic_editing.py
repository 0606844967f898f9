"""A family's own topics: their names and pictures, and what a deletion leaves."""

from dataclasses import replace

import pytest

from pigasus.cards.editing import Editor
from pigasus.cards.topic_editing import (
    delete_topic,
    rename_topic,
    rename_trait,
    set_trait_photo,
    set_trait_picture,
)
from pigasus.cards.topics import topic, topics
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store
from pigasus.words import Refused
from tests.cards.vehicles import TRAITS, add_vehicles
from tests.store.evening import Evening


@pytest.fixture
def store():
    with Store.open(None) as store:
        add_vehicles(store, photo=b"a photo")
        yield store


def test_names_and_pictures_change_and_ids_stay(store):
    rename_topic(store, "vehicles", {"de": " Fahrzeuge ", "en": ""})
    rename_trait(store, "vehicles", "flies", {"en": "Flies", "fr": "Vole"})
    set_trait_picture(store, "vehicles", "wheels", "openmoji/1F6B2")
    deck = topics(store)[-1]
    assert (deck.id, deck.names.versions(), deck.cover) == ("vehicles", ["Fahrzeuge"], "openmoji/1F68C")
    assert [(trait.id, trait.caption.say("fr"), trait.picture[:14]) for trait in deck.traits[:3:2]] == [
        ("wheels", "Has wheels", "openmoji/1F6B2"),
        ("flies", "Vole", "openmoji/2601"),
    ]


def test_a_photo_stays_while_a_trait_or_a_card_shows_it(store):
    editor = Editor(store, topic(store, "vehicles"))
    photo = editor.cards()["ferry"].photo
    editor.set_picture("ferry", "openmoji/26F4")
    assert editor.deck.picture_of(editor.cards()["ferry"]) == "openmoji/26F4"
    assert (store.cards.photo(photo), editor.deck.traits[-1].picture) == (b"a photo", f"photos/{photo}")
    set_trait_photo(store, "vehicles", "floats", None)
    assert (store.cards.photo(photo), topic(store, "vehicles").traits[-1].picture) == (None, "openmoji/1F30A")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda store: rename_topic(store, "vehicles", {"de": "tiere"}), "name-taken"),
        (lambda store: rename_topic(store, "vehicles", {"en": " "}), "no-name"),
        (lambda store: rename_topic(store, "animals", {"en": "Beasts"}), "built-in"),
        (lambda store: delete_topic(store, "animals"), "built-in"),
        (lambda store: delete_topic(store, "boats"), "no-such-topic"),
        (lambda store: rename_trait(store, "vehicles", "flies", {"en": "floats"}), "name-taken"),
        (lambda store: set_trait_photo(store, "vehicles", "fur", b"another"), "no-trait"),
        (lambda store: set_trait_picture(store, "vehicles", "flies", "animals/pig"), "no-picture"),
        (lambda store: Editor(store, topics(store)[-1]).set_picture("bus", "openmoji/../x"), "no-picture"),
        (lambda store: Editor(store, topics(store)[-1]).add({"en": "bus"}, []), "name-taken"),
        (lambda store: Editor(store, topics(store)[-1]).remove("pig"), "no-card"),
    ],
)
def test_a_refusal_changes_nothing_and_speaks_of_no_animal(store, change, code):
    before = store.topics.all(), store.cards.all("topic:vehicles")
    with pytest.raises(Refused) as refused:
        change(store)
    assert refused.value.code == code
    assert code in ("built-in", "no-such-topic") or "animal" not in refused.value.text.en
    assert (store.topics.all(), store.cards.all("topic:vehicles")) == before


def test_no_two_topics_share_a_card_id(store):
    vehicles = Editor(store, topic(store, "vehicles"))
    assert [vehicles.add({"en": name}, []) for name in ("Pig", "Автобус")] == [
        "vehicles-pig",
        "vehicles-card",
    ]
    assert Editor(store, ANIMALS).add({"en": "Bus"}, []) == "bus-no-2"


def test_a_deleted_topic_leaves_its_names_to_the_history_and_nothing_else(store):
    evening = Evening(store)
    evening.begin("pigs", topic="vehicles", rounds=3)
    with pytest.raises(Refused, match="middle of a game"):
        delete_topic(store, "vehicles")
    evening.finish()
    photo = store.cards.all("topic:vehicles")["ferry"].photo
    store.tags.enrol("04AA", "vehicles-trait-flies")
    store.settings.set("rules.pigs", {"topic": "vehicles", "rounds": 3})
    store.settings.set("lobby", {"rules": {"pigs": {"traits": "flies"}}})
    store.settings.set("layout.pigs.vehicles", ["centre", "flies"])
    assert store.journal.tallies(1)

    delete_topic(store, "vehicles")
    evening.stage.service.reload()

    assert (evening.match, store.journal.game(1).status) == (None, "finished")
    assert (store.journal.tallies(1), store.cards.photo(photo)) == ([], None)
    assert set(store.tags.all().values()) <= evening.stage.service.inventory.pieces.keys()
    left = [store.settings.get(key) for key in ("rules.pigs", "lobby", "layout.pigs.vehicles")]
    assert left == [{"rounds": 3}, {"rules": {"pigs": {}}}, None]
    assert store.topics.deleted_topics(1)["vehicles"].en == "Vehicles"
    assert store.topics.deleted_traits(1, "vehicles")["wheels"].say("de") == "Hat Räder"
    assert store.journal.deleted_cards(1)["bus"].en == "Bus"
    assert store.topics.deleted_topics(2) == {}


def test_a_trait_that_comes_back_starts_from_nothing(store):
    ada, row = store.players.add("Ada", 5, None), store.topics.all()["vehicles"]

    def play():
        game = store.journal.begin("quiz", {}, "", 0)
        store.journal.conclude(game, "finished", {}, [(ada, card, "flies", True) for card in ("bus", "owl")])
        return game

    first = play()
    store.topics.put(replace(row, traits=TRAITS[:2]))
    store.topics.put(row)
    play()
    assert [(each.card, each.right) for each in store.journal.tallies(ada)] == [("bus", 1), ("owl", 2)]
    store.journal.delete(first)
    assert [(each.card, each.right) for each in store.journal.tallies(ada)] == [("bus", 1), ("owl", 1)]


@pytest.mark.parametrize(
    "notice", [lambda evening, _: evening.stage.service.reload(), lambda _, store: Evening(store)]
)
def test_a_game_that_began_as_its_topic_was_deleted_is_abandoned(store, notice):
    evening = Evening(store)
    delete_topic(store, "vehicles")
    evening.stage.service.begin(
        GAMES["pigs"], Seating((Player("red", "Ada"),), {"topic": "vehicles"}, 1, True)
    )
    notice(evening, store)
    assert (store.journal.current(), store.journal.game(1).status) == (None, "abandoned")
