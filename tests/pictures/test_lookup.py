import sys

import pytest

from pigasus import pictures
from pigasus.catalogues import LANGUAGES
from pigasus.pictures import lookup
from pigasus.pictures.groups import FLAGS, GROUPS

BUS, CAR, BOOT, WHEEL = "openmoji/1F68C", "openmoji/1F697", "openmoji/1F462", "openmoji/1F6DE"


def column(language, names):
    return [{language: name} for name in names.split(",")]


def test_a_card_gets_the_picture_of_its_whole_name_or_none():
    cards = [*column("en", "BUS,Cars,Bus driver,?"), {"en": "Hatchback", "fr": "Voiture"}, {}]
    assert lookup.for_cards(cards) == [BUS, CAR, None, None, CAR, None]
    assert lookup.for_cards(column("de", "Österreich,Ei")) == ["openmoji/1F1E6-1F1F9", "openmoji/1F95A"]
    assert lookup.for_cards([]) == []
    assert lookup.for_cards(column("en", "1")) == [None]


def test_the_other_names_of_a_sheet_tell_a_german_boat_from_an_english_boot():
    assert lookup.for_cards(column("en", "Boot,Car"))[0] == BOOT
    assert lookup.for_cards(column("en", "Boot,Auto,Fahrrad"))[:2] == [None, CAR]


def test_a_trait_goes_by_its_last_word_and_never_becomes_an_animal():
    assert lookup.for_traits(column("en", "Has wheels,Can fly,fly,Is new")) == [WHEEL, None, None, None]


@pytest.mark.parametrize(
    ("text", "language", "first"),
    [
        ("Has wheels", "en", WHEEL),
        ("a des roues", "fr", WHEEL),
        ("velo", "fr", "openmoji/1F6B2"),
        ("Feuerw", "de", "openmoji/1F386"),
        ("Müllauto", "de", CAR),
        ("bus", "de", BUS),
    ],
)
def test_a_search_puts_the_best_match_first(text, language, first):
    assert lookup.search(text, language)[0].picture == first


@pytest.mark.parametrize("text", ["", " ", "(*", "qqqq", "\t\n"])
def test_a_search_may_find_nothing(text):
    assert lookup.search(text, "en") == []


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.id)
def test_every_picture_of_a_group_is_there_and_has_a_name_in_each_language(group):
    members = lookup.members(group, "en")
    assert len(members) > 200 if group is FLAGS else [each.code for each in members] == lookup.codes(group)
    assert all(pictures.path(*each.picture.split("/")) for each in members)
    assert all(each.names[LANGUAGES.index(code)] for each in members for code in ("en", "de", "fr"))


def test_the_package_of_names_is_read_and_never_imported():
    lookup.search("bus", "en")
    assert "emoji" not in sys.modules
