"""The signs and words with which people answer yes or no in a cell."""

import re
from enum import Enum, auto
from functools import lru_cache

from pigasus.cards.naming import plain
from pigasus.cards.sheets import vocabulary


class Mark(Enum):
    """What a cell under a trait holds."""

    BLANK = auto()
    """Nothing, or a box that has not been ticked."""
    NO = auto()
    YES = auto()
    TICK = auto()
    CROSS = auto()
    """A yes where it is the only sign, and a no where it is the opposite of a tick."""
    UNKNOWN = auto()


AFFIRMING = frozenset({Mark.YES, Mark.TICK, Mark.CROSS})

_SIGNS = {
    Mark.BLANK: "☐ □ ○",
    Mark.NO: "- – — − ❌ 0",
    Mark.YES: "+ ● • 1",
    Mark.TICK: "✓ ✔ ☑ ✅ √ 🗸",
    Mark.CROSS: "x × ✕ ✖ ✗ ✘ ☒",
}
_WORDS = {Mark.BLANK: vocabulary.UNTICKED, Mark.NO: vocabulary.NO, Mark.YES: vocabulary.YES}
_MARKS = {
    "": Mark.BLANK,
    **{sign: mark for mark, signs in _SIGNS.items() for sign in signs.split()},
    **{plain(word): mark for mark, words in _WORDS.items() for word in vocabulary.in_any_language(words)},
}


@lru_cache(1024)
def mark_of(text: str) -> Mark:
    # The two selectors choose between a sign's plain and coloured form.
    word = plain(text).rstrip("\ufe0e\ufe0f")
    if number := re.fullmatch(r"([01])([.,]0+)?(e\+0+)?", word):
        word = number[1]
    return _MARKS.get(word, Mark.UNKNOWN)
