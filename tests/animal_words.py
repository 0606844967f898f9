"""Finds the words about animals that have no place in a game on another topic."""

import re
from functools import cache

from pigasus.pieces.animals import ANIMALS

_ANIMAL = {"en": r"animals?", "de": r"tier\w*", "fr": r"anima(?:l|ux)"}


@cache
def _pattern(language):
    # The score is counted in pigs on every topic.
    names = [card.names for card in ANIMALS.cards if card.id != "pig"]
    names += [text for trait in ANIMALS.traits for text in (trait.names, trait.caption)]
    words = [_ANIMAL[language], "unknown-animal", *(re.escape(name.say(language)) for name in names)]
    return re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)


def about_animals(text, language="en"):
    """The word animal, any animal's or animal trait's name, and the addresses of their pictures."""
    return {found.lower() for found in _pattern(language).findall(text)}
