"""The table's choice of traits for a small ring."""

import random
from itertools import combinations

import pytest

from pigasus.games.pigs.choosing import choose_traits
from pigasus.pieces import Card
from pigasus.pieces.topics import BUILT_IN
from pigasus.words import verbatim


def deck(*answers, close=""):
    return [
        Card(str(n), verbatim(str(n)), frozenset(each), "own", close_calls=frozenset(close))
        for n, each in enumerate(answers)
    ]


def covered(cards, traits):
    return sum(not card.traits.isdisjoint(traits) for card in cards)


@pytest.mark.parametrize("topic", BUILT_IN, ids=lambda topic: topic.id)
def test_five_traits_leave_every_card_of_a_topic_that_comes_with_the_table_something_to_find(topic):
    chosen = choose_traits([each.id for each in topic.traits], topic.cards, 5)
    assert (len(chosen), covered(topic.cards, chosen)) == (5, len(topic.cards))


def test_every_animal_has_two_right_and_two_wrong_traits_among_the_tables_five():
    animals = BUILT_IN[0]
    chosen = choose_traits([each.id for each in animals.traits], animals.cards, 5)
    assert {len(card.traits.intersection(chosen)) for card in animals.cards} == {2, 3}


@pytest.mark.parametrize("seed", range(12))
def test_no_other_choice_leaves_fewer_cards_with_nothing_to_find(seed):
    chance, traits = random.Random(seed), "abcdefghi"
    cards = deck(*(chance.sample(traits, chance.randint(0, 2)) for _ in range(30)))
    count, keep = chance.randint(2, 6), chance.sample(traits, seed % 3)
    chosen = choose_traits(traits, cards, count, keep)
    best = max(covered(cards, each) for each in combinations(traits, count) if set(keep) <= set(each))
    assert (len(chosen), set(keep) - set(chosen), covered(cards, chosen)) == (count, set(), best)


def test_the_commonest_trait_is_passed_over_where_two_others_cover_more():
    assert choose_traits("abc", deck("ab", "ab", "ac", "ac", "b", "c"), 2) == ("b", "c")


def test_among_equals_it_avoids_close_calls_and_then_takes_the_first():
    assert choose_traits("abc", deck("abc"), 1) == ("a",)
    assert choose_traits("abc", deck("abc", close="a"), 1) == ("b",)
    assert choose_traits("abc", [], 2) == ("a", "b")
