"""Puts a question into words.

A topic's folder may have a `questions.toml`. It says how each card is named inside a question ("pigs"), and
how each trait is asked ("Can {card} fly?"). All that a family has typed gets a plain form instead.
"""

from functools import cache
from pathlib import Path
from typing import Any

from pigasus.pieces import Card, Deck, Trait
from pigasus.pieces.data_file import read_data
from pigasus.words import Text, tr, verbatim


def question_text(deck: Deck, card: Card, trait: Trait) -> Text:
    """`card` is the family's version. One that they have renamed is asked by its new name."""
    wording = _wording(deck.folder) if deck.folder else {}
    subject, form = wording.get("cards", {}).get(card.id), wording.get("traits", {}).get(trait.id)
    if subject and form and any((each.id, each.names) == (card.id, card.names) for each in deck.cards):
        return Text(_about, form["name"], subject.get("name") or verbatim(subject["digits"]))
    return tr("{card}: {trait}?", card=card.names, trait=Text(_without_its_stop, trait.names))


@cache
def _wording(folder: Path) -> dict[str, Any]:
    file = folder / "questions.toml"
    return read_data(file) if file.is_file() else {}


def _about(language: str, form: Text, subject: Text) -> str:
    return form.say(language).format(card=subject.say(language))


def _without_its_stop(language: str, text: Text) -> str:
    """A sheet's heading may be a question or a sentence already."""
    return text.say(language).rstrip("?.! \u00a0\u202f") or text.say(language)
