"""What a card may be called, and how its id is made."""

import itertools
import re
import unicodedata
from collections.abc import Container, Iterable

from pigasus.catalogues import LANGUAGES
from pigasus.pieces import Card
from pigasus.words import Malformed, Names, Text, is_visible, named, tr

LONGEST = 60

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "œ": "oe", "æ": "ae"})
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))


def tidy(text: str) -> str:
    """With composed accents, single spaces, and none of the characters that pasting brings along unseen."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def name_key(name: str) -> str:
    """Two names with the same key are the same name."""
    return name.casefold()


def taken_name(names: Iterable[str], others: Iterable[Text]) -> str | None:
    """The first of the names that one of the others has."""
    keys = {name_key(name) for other in others for name in other.versions()}
    return next((name for name in names if name_key(name) in keys), None)


def completed(names: Names, original: Card | None = None) -> Text:
    """A card's name in every language, from those that were typed.

    One of the deck's cards that keeps any of its names is still that card, and keeps the untyped ones.
    """
    if original and any(original.names.say(language) == name for language, name in names.items()):
        return named({**original.names.json(), **names})
    return named(names)


def plain(text: str) -> str:
    """In small letters without accents, and with umlauts spelled out."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold().translate(_UMLAUTS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", plain(text))


def checked_name(text: str) -> str:
    """Empty for a name in which nothing can be seen."""
    name = tidy(text)
    if len(name) > LONGEST:
        raise Malformed(
            "bad-name", tr("A name can have {longest} letters at most. Shorten it.", longest=LONGEST)
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffd\ufffe\uffff" for letter in name):
        raise Malformed("bad-name", tr("The name has a garbled character in it. Type it again."))
    return name if is_visible(name) else ""


def checked_names(names: Names, if_none: Text) -> Names:
    """Without the languages that were left empty. If all were, they are refused with `if_none`."""
    checked = {language: name for language in LANGUAGES if (name := checked_name(names.get(language, "")))}
    if not checked:
        raise Malformed("no-name", if_none)
    return checked


def checked_id(text: str) -> str:
    id = plain(text).replace(" ", "-")
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", id) or len(id) > LONGEST:
        raise Malformed(
            "bad-id",
            tr(
                "An id is up to {longest} letters, digits and hyphens, such as red-fox. "
                "Correct it, or leave it empty.",
                longest=LONGEST,
            ),
        )
    return id


def stem_of(name: str) -> str:
    """The id that a name asks for, with room for a suffix. Empty if it has no Latin letter or digit."""
    return "-".join(words_of(name))[: LONGEST - 12].strip("-")


def spells_an_id(name: str) -> bool:
    """Whether its id says all that it does. That of "> 10" or "Транспорт 2" would fit other names too."""
    return bool(stem_of(name)) and all(
        letter.isascii() if letter.isalnum() else unicodedata.category(letter)[0] != "S"
        for letter in plain(name)
    )


def free_id(stem: str, taken: Container[str]) -> str:
    # Not a bare number: "red" must not become "red-5", which reads like a chip.
    candidates = itertools.chain([stem], (f"{stem}-no-{n}" for n in itertools.count(2)))
    return next(id for id in candidates if id not in taken)
