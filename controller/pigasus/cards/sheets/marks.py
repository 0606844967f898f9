"""The signs and words with which people answer yes or no in a cell."""

import re
from enum import Enum, auto
from functools import lru_cache

from pigasus.cards.naming import plain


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

_WORDS = {
    Mark.BLANK: "☐ □ ○ false falsch",
    Mark.NO: "- – — − ❌ 0 no n nein",
    Mark.YES: "+ ● • 1 yes y true ja j wahr",
    Mark.TICK: "✓ ✔ ☑ ✅ √ 🗸",
    Mark.CROSS: "x × ✕ ✖ ✗ ✘ ☒",
}
_MARKS = {"": Mark.BLANK} | {word: mark for mark, words in _WORDS.items() for word in words.split()}


@lru_cache(1024)
def mark_of(text: str) -> Mark:
    # The two selectors choose between a sign's plain and coloured form.
    word = plain(text).rstrip("\ufe0e\ufe0f")
    if number := re.fullmatch(r"([01])([.,]0+)?(e\+0+)?", word):
        word = number[1]
    return _MARKS.get(word, Mark.UNKNOWN)
