import pytest

from pigasus import pictures
from pigasus.catalogues import LANGUAGES
from pigasus.pieces.numbers import NUMBERS
from pigasus.pieces.shapes import SHAPES
from tests.pieces.drawings import numbers, shapes

DRAWINGS = {NUMBERS: numbers, SHAPES: shapes}

each_topic = pytest.mark.parametrize("deck", DRAWINGS, ids=lambda deck: deck.id)


@each_topic
def test_the_pictures_are_those_that_their_generator_draws(deck):
    files = {file.stem: file.read_text() for file in (deck.folder / "pictures").glob("*.svg")}
    assert files == DRAWINGS[deck].pictures(), "Run: python -m tests.pieces.drawings"
    named = {deck.cover, *(piece.picture for piece in (*deck.pieces(), *deck.trait_cards.pieces()))}
    assert {pictures.path(*name.split("/")).stem for name in named} == files.keys()


@each_topic
def test_every_card_has_something_to_find_and_every_trait_is_sometimes_true(deck):
    traits = [trait.id for trait in deck.traits]
    for card in deck.cards:
        assert card.traits & set(traits[:5])
        assert card.traits | card.why.keys() <= set(traits)
    for trait in traits:
        assert 3 <= sum(trait in card.traits for card in deck.cards) <= len(deck.cards) - 3


@each_topic
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_cards_have_one_name(deck, language):
    assert len({card.names.say(language) for card in deck.cards}) == len(deck.cards)
