"""The numbers' answers, found a second time by laying out marbles and by counting."""

import difflib
import re
import subprocess
from itertools import accumulate

import pytest

from pigasus import pictures
from pigasus.catalogues import LANGUAGES
from pigasus.pieces.numbers import NUMBERS
from tests import needs
from tests.pieces.drawings.numbers import DIGITS

ALL = range(1, 31)
CARDS = {int(card.id.removeprefix("number-")): card for card in NUMBERS.cards}
RECTANGLES = {rows * columns for rows in ALL[1:] for columns in ALL[1:]}
COUNTED = {
    "even": ALL[1::2],
    "odd": ALL[::2],
    "prime": set(ALL[1:]) - RECTANGLES,
    "square": accumulate(ALL[::2]),
    "triangle": accumulate(ALL),
    "times-3": ALL[2::3],
    "times-4": ALL[3::4],
    "times-5": ALL[4::5],
    "under-10": ALL[:9],
    "over-20": ALL[20:],
}


def test_every_answer_is_the_one_that_counting_gives():
    assert list(CARDS) == list(ALL)
    answers = {
        trait.id: {number for number, card in CARDS.items() if trait.id in card.traits}
        for trait in NUMBERS.traits
    }
    assert answers == {trait: set(numbers) & set(ALL) for trait, numbers in COUNTED.items()}


def test_the_surprises_are_explained_and_every_sum_in_an_explanation_is_right():
    assert [n for n, card in CARDS.items() if "prime" in card.why] == [1, 2, 9, 15, 21, 25, 27]
    made_of = {
        "prime": lambda _, a, b: a * b,
        "square": lambda rows, columns: rows * columns,
        "triangle": lambda _, rows: rows * (rows + 1) // 2,
    }
    sums = [
        (number, made_of[trait](*map(int, figures)))
        for number, card in CARDS.items()
        for trait, why in card.why.items()
        if (figures := re.findall(r"\d+", why.en))
    ]
    assert len(sums) == 15
    assert [pair for pair in sums if pair[0] != pair[1]] == []


def test_a_card_shows_its_own_digits():
    digit_of = {stroke: digit for digit, (stroke, _) in DIGITS.items()}
    for number, card in CARDS.items():
        strokes = re.findall(r' d="(.*?)"', pictures.path("numbers", card.id).read_text())
        assert "".join(digit_of[stroke] for stroke in strokes[::2]) == str(number)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_sounds_as_the_voice_reads_its_digits(language):
    espeak = needs.program("espeak-ng", "sudo apt-get install espeak-ng")

    def sounds(words):
        said = "".join(f"{each}!\n" for each in words)
        run = subprocess.run([espeak, "-qx", "-v", language], input=said, capture_output=True, text=True)
        return [re.sub(r"[-',_|! ]", "", line) for line in run.stdout.splitlines() if line]

    expected = sounds(CARDS)
    assert len(set(expected)) == len(ALL)
    # The voice's dictionary has a shorter vowel in a few of the words than in their digits.
    names = sounds(card.names.say(language) for card in CARDS.values())
    assert [difflib.get_close_matches(name, expected, 1, 0.75) for name in names] == [[e] for e in expected]
