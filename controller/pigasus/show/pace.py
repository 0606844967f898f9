"""How long a sentence takes to say.

The costs are a least-squares fit to espeak-ng 1.51 at its default rate, over the table's own sentences. The
margin covers the worst of them, and a test holds every sentence of both games against espeak-ng itself.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pigasus.catalogues import LANGUAGES
from pigasus.words import Language, Text


class Costs(NamedTuple):
    """Milliseconds for a sentence, and for each of its parts."""

    sentence: int
    syllable: int
    letter: int
    word: int
    full_stop: int
    comma: int
    digit: int
    further_digit: int


_COSTS = {
    "en": Costs(480, 0, 45, 53, 470, 280, 215, 330),
    "de": Costs(460, 13, 37, 82, 430, 240, 230, 400),
    "fr": Costs(440, 45, 27, 21, 400, 290, 210, 60),
}
_SLOWEST = Costs(*map(max, *_COSTS.values()))
"""For any other language."""
_MARGIN, _MARGIN_MS = 1.09, 228
_SPELLED_MS = 260
_SIGN_MS = 1200
"""An emoji, or a letter of another script. espeak-ng says its name."""


def speaking_ms(text: Text, language: Language | None = None) -> int:
    """Until the table has a language, each tablet speaks its own, and the slowest counts."""
    return max(_ms(text.say(each), each) for each in ([language] if language else LANGUAGES))


@lru_cache(maxsize=256)
def _ms(sentence: str, language: str) -> int:
    costs, plain = _COSTS.get(language, _SLOWEST), unicodedata.normalize("NFD", sentence).casefold()
    numbers = re.findall(r"\d+", plain)
    counts = Costs(
        sentence=1,
        syllable=len(re.findall("[aeiouy]+", plain)),
        letter=len(re.findall("[a-z]", plain)),
        word=len(re.findall(r"[^\W\d]+", sentence)),
        full_stop=len(re.findall(r"[.!?]\W+\w", plain)),
        comma=len(re.findall(r"[,:;]\W+\w|\w-\w|[„«]|“\w", plain)),
        digit=sum(1 if int(number[:9]) <= 12 else len(number) for number in numbers),
        further_digit=sum(len(number) - 1 for number in numbers if int(number[:9]) > 12),
    )
    spelled = "".join(re.findall(r"\b(?:[A-Z]{2,}|[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,})\b", sentence))
    signs = sum(map(_is_sign, plain))
    ms = sum(cost * count for cost, count in zip(costs, counts, strict=True))
    return round((ms + _SPELLED_MS * len(spelled) + _SIGN_MS * signs) * _MARGIN + _MARGIN_MS)


def _is_sign(character: str) -> bool:
    category = unicodedata.category(character)
    foreign = category.startswith("L") and not unicodedata.name(character, "").startswith("LATIN")
    return foreign or category.startswith("S") or category == "Cn" or character in "#%&*/@\\"
