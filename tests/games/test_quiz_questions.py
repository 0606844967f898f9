"""Which questions a quiz asks, and in which words."""

from collections import Counter
from dataclasses import replace

import pytest

from pigasus.games.occasion import Occasion
from pigasus.games.quiz.questions import Question, draw, read
from pigasus.games.quiz.wording import question_text
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces import Card
from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.topics import BUILT_IN
from pigasus.words import Malformed, verbatim

TOPICS = {deck.id: deck for deck in BUILT_IN}


def prepared(questions="", seed=0, missed=None):
    seating = Seating((Player("red", "Mia"),), {"questions": questions}, seed)
    return read(
        GAMES["quiz"].prepared(seating, Occasion(("yes", "no"), missed=missed or {})).settings["questions"]
    )


def small_topic(*traits_of_cards):
    cards = [
        Card(f"c{n}", verbatim("C"), frozenset(has.split()), "own") for n, has in enumerate(traits_of_cards)
    ]
    return replace(ANIMALS, traits=ANIMALS.traits[:1]), cards


@pytest.mark.parametrize("deck", BUILT_IN, ids=TOPICS)
def test_ten_questions_on_ten_cards_about_half_yes_and_no_close_call(deck):
    cards, yeses = {card.id: card for card in deck.cards}, set()
    for seed in range(10):
        asked = draw(deck, deck.cards, {}, seed)
        assert len({each.card for each in asked}) == len(asked) == 10
        assert not any(each.trait in cards[each.card].close_calls for each in asked)
        yeses.add(sum(each.trait in cards[each.card].traits for each in asked))
    assert len(yeses) > 1
    assert yeses <= {4, 5, 6}


def test_the_seed_draws_them():
    assert prepared(seed=1) == prepared(seed=1) != prepared(seed=2)


def test_what_was_missed_is_asked_more_often_but_never_fills_the_quiz_or_brings_a_close_call():
    once = {(card.id, "tail"): 1 for card in ANIMALS.cards[:12]}
    missed = {**once, ("pig", "flies"): 4, ("zebra", "threatened"): 9}
    quizzes = [prepared(seed=seed, missed=missed) for seed in range(30)]
    asked = Counter((each.card, each.trait) for quiz in quizzes for each in quiz)
    unprompted = sum(Question("pig", "flies") in prepared(seed=seed) for seed in range(30))
    assert asked["pig", "flies"] > max(5 * unprompted, 1.5 * sum(asked[each] for each in once) / len(once))
    assert all(4 <= sum((each.card, each.trait) in missed for each in quiz) <= 5 for quiz in quizzes)
    assert asked["zebra", "threatened"] == 0


def test_a_small_topic_has_fewer_questions_and_stays_balanced():
    assert len(draw(*small_topic("mammal", "", "mammal"), {}, 0)) == 3
    assert len(draw(*small_topic("mammal", *[""] * 20), {}, 0)) == 4
    deck, cards = small_topic("mammal")
    with pytest.raises(Malformed, match="nothing to ask"):
        draw(deck, [replace(cards[0], in_deck=False)], {}, 0)


@pytest.mark.parametrize(
    ("questions", "error"),
    [
        ("pig flies", "“pig” is no question. Write each as CARD:TRAIT"),
        ("pig:", "“pig:” is no question"),
        ("pigg:flies", "no card “pigg”. The nearest is pig"),
        ("pig:fly", "no trait “fly”. The nearest is flies"),
        ("pig:flies " * 31, "30 questions at most"),
    ],
)
def test_a_named_question_that_cannot_be_asked_is_refused_with_the_cause(questions, error):
    with pytest.raises(Malformed, match=error):
        prepared(questions)


def words(topic, card_id, trait_id, **changes):
    deck = TOPICS[topic]
    card = next(each for each in deck.cards if each.id == card_id)
    trait = next(each for each in deck.traits if each.id == trait_id)
    return question_text(deck, replace(card, **changes), trait).json()


def test_a_question_is_a_sentence_in_every_language():
    assert words("animals", "pig", "flies") == {
        "en": "Can pigs fly?",
        "de": "Können Hausschweine fliegen?",
        "fr": "Est-ce que les cochons savent voler\u00a0?",
    }
    assert words("numbers", "number-7", "prime")["en"] == "Is 7 prime?"
    assert words("shapes", "shape-red-star", "dots")["de"] == "Hat dieser Stern Punkte?"


@pytest.mark.parametrize("deck", BUILT_IN, ids=TOPICS)
def test_no_built_in_card_or_trait_needs_the_plain_form(deck):
    pairs = [(card, deck.traits[0]) for card in deck.cards] + [(deck.cards[0], each) for each in deck.traits]
    assert [text for pair in pairs for text in question_text(deck, *pair).versions() if ":" in text] == []


def test_what_a_family_has_typed_gets_the_plain_form_and_stays_text():
    assert words("animals", "pig", "flies", names=verbatim("Rosie {0}"))["en"] == "Rosie {0}: Can fly?"
    wheels = replace(ANIMALS.traits[0], id="wheels", names=verbatim("Has wheels?"))
    bus = Card("bus", verbatim("Bus"), frozenset(), "own")
    assert question_text(replace(ANIMALS, folder=None), bus, wheels).en == "Bus: Has wheels?"


@pytest.mark.parametrize(
    ("places", "yes", "no"), [(0, 0, 1), (2, 0, 1), (3, 2, 1), (4, 3, 2), (6, 5, 2), (18, 14, 5)]
)
def test_yes_and_no_lie_on_the_bench_or_left_and_right_on_a_ring(places, yes, no):
    assert {pad: n for n, pad in enumerate(GAMES["quiz"].layout(places)) if pad} == {"yes": yes, "no": no}
