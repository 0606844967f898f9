"""Finds an OpenMoji by what it shows, in any of the table's languages.

OpenMoji's package has no words, so the names are Unicode's, from the `emoji` package.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from pigasus import pictures
from pigasus.catalogues import ENGLISH, LANGUAGES
from pigasus.pictures.groups import ANIMALS, FLAGS, GROUPS, Group
from pigasus.words import Language, Names

_FULLY_QUALIFIED = 2
# Skin tones, and people who only face the other way, would fill a search with near copies.
_LEFT_OUT = re.compile("[\U0001f3fb-\U0001f3ff\N{REVERSED HAND WITH MIDDLE FINGER EXTENDED}]|\u200d\u27a1")
_FLAG = re.compile("1F1[EF].-1F1[EF].")


@dataclass(frozen=True, slots=True)
class Emoji:
    """An OpenMoji that has a name."""

    code: str
    names: tuple[str, ...]
    """In the order of `LANGUAGES`. It is empty for a language that Unicode's list lacks."""
    keys: str
    """The names as a search compares them: with tabs between languages, and "|" within one."""

    @property
    def picture(self) -> str:
        return f"openmoji/{self.code}"

    def name(self, language: Language) -> str:
        return self.names[LANGUAGES.index(language)] or self.names[0]

    def keys_in(self, language: Language) -> list[str]:
        return self.keys.split("\t")[LANGUAGES.index(language)].split("|")


def for_cards(cards: Sequence[Names]) -> list[str | None]:
    """A picture for each card whose whole name is an emoji's, such as "openmoji/1F68C" for "Bus".

    Give all of a sheet's cards at once: together they show whether its "Boot" is English or German.
    """
    return _guesses(cards, lambda key: [key], list(_everything()))


def for_traits(traits: Sequence[Names]) -> list[str | None]:
    """As `for_cards`, but the last word will do: "Has wheels" gets a wheel. "Can fly" gets no insect."""
    usable = {code for group in GROUPS if group is not ANIMALS for code in codes(group)}
    among = [emoji for emoji in _everything() if emoji.code in usable]
    return _guesses(traits, lambda key: [key, *key.split()[-1:]], among)


def search(text: str, language: Language) -> list[Emoji]:
    """The best match first. A name in `language` counts for more than one in another."""
    query = _key(text)
    words = query.split()
    # In "has a tail" only the last word says anything.
    words = [word for word in words[:-1] if len(word) > 3][-4:] + words[-1:]
    scored = []
    for emoji in _everything():
        if any(word[:3] in emoji.keys or word[-4:] in emoji.keys for word in words):
            score = max(
                _score(query, words, key) * (2 if each == language else 1)
                for each in LANGUAGES
                for key in emoji.keys_in(each)
            )
            scored.append((-score, len(emoji.name(language)), emoji.code, emoji))
    return [emoji for score, _, _, emoji in sorted(scored) if score]


def members(group: Group, language: Language) -> list[Emoji]:
    """In the group's own order. Flags go by their names."""
    if group is FLAGS:
        flags = (emoji for emoji in _everything() if _FLAG.fullmatch(emoji.code))
        return sorted(flags, key=lambda emoji: _key(emoji.name(language)))
    places = {code: place for place, code in enumerate(codes(group))}
    return sorted((each for each in _everything() if each.code in places), key=lambda e: places[e.code])


def codes(group: Group) -> list[str]:
    return [_code(sign) for sign in group.emoji.split()]


@cache
def _index() -> bytes:
    """A line for each emoji. This reads the package's files, since an import keeps all its data in memory."""
    [folder] = pictures.directories("openmoji")
    english = {
        sign: names
        for sign, names in _read("emoji.json", _english_names).items()
        if names and not _LEFT_OUT.search(sign) and (folder / f"{_code(sign)}.svg").is_file()
    }
    others = []
    for language in LANGUAGES[1:]:
        names = _read(f"emoji_{language.partition('_')[0]}.json")
        others.append({sign: names.get(sign, "") for sign in english})
    return b"\n".join(
        _line(_code(sign), names.split(), [each[sign] for each in others]) for sign, names in english.items()
    )


def _everything() -> Iterator[Emoji]:
    for line in _index().splitlines():
        code, *fields = line.decode().split("\t")
        yield Emoji(code, tuple(fields[: len(LANGUAGES)]), "\t".join(fields[len(LANGUAGES) :]))


def _line(code: str, english: list[str], others: list[str]) -> bytes:
    if _FLAG.fullmatch(code):
        # The English name is the country's. The others put "flag" before it.
        english, others = english[:1], [name.partition("_")[2] for name in others]
    names = tuple(name.strip(":").replace("_", " ") for name in (english[0], *others))
    return "\t".join([code, *names, "|".join(map(_key, english)), *map(_key, others)]).encode()


def _read(name: str, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> dict[str, str]:
    file = Path(str(distribution("emoji").locate_file(f"emoji/unicode_codes/{name}")))
    return json.loads(file.read_bytes(), object_hook=object_hook) if file.is_file() else {}


def _english_names(entry: dict[str, Any]) -> Any:
    """Shrinks each entry to its name and its other names, as soon as it is read."""
    if ENGLISH not in entry:
        return entry
    return " ".join([entry[ENGLISH], *entry.get("alias", [])]) if entry["status"] == _FULLY_QUALIFIED else ""


def _code(sign: str) -> str:
    """OpenMoji leaves the mark for "in colour" out where it follows a single character."""
    return "-".join(f"{ord(each):04X}" for each in (sign.rstrip("\ufe0f") if len(sign) == 2 else sign))


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("œ", "oe"))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def _score(query: str, words: list[str], key: str) -> float:
    if key == query:
        return 100
    theirs = key.split()
    return sum(max((_likeness(word, other) for other in theirs), default=0) for word in words) * (
        1 + 1 / (len(theirs) or 1)
    )


def _likeness(word: str, other: str) -> int:
    if word == other:
        return 8
    if len(other) > 2 and word.removeprefix(other) in ("s", "es", "x", "e", "n", "en", "er"):
        return 6
    if other.startswith(word):
        return 3
    # German joins its words: a "Segelboot" is a "Boot".
    shorter, longer = sorted((word, other), key=len)
    return 2 if len(shorter) > 3 and (longer.endswith(shorter) or longer.startswith(shorter)) else 0


def _guesses(
    things: Sequence[Names], keys_of: Callable[[str], list[str]], among: list[Emoji]
) -> list[str | None]:
    tables = {language: _by_key(language, among) for language in LANGUAGES}

    def matches(name: str, language: Language) -> Iterator[str]:
        keys = (form for key in keys_of(_key(name)) for form in (key, key.removesuffix("s")))
        return (tables[language][key] for key in keys if key in tables[language])

    def column(typed: Language) -> list[str | None]:
        """A sheet with one column of names does not say their language, so take the one that fits best."""
        tries = [
            [next(matches(names.get(typed, ""), language), None) for names in things]
            for language in (typed, *LANGUAGES)
        ]
        return min(tries, key=lambda found: found.count(None))

    return [next(filter(None, found), None) for found in zip(*map(column, LANGUAGES), strict=True)]


def _by_key(language: Language, among: list[Emoji]) -> dict[str, str]:
    """An emoji's own name goes before another's second name. The thumbs' "+1" is no name for a 1."""
    table = {key: emoji.picture for emoji in among for key in emoji.keys_in(language)[1:]}
    table |= {emoji.keys_in(language)[0]: emoji.picture for emoji in among}
    return {key: picture for key, picture in table.items() if key and not key.isdigit()}
