"""What a heading means. It is an id, or a name in any language, in any case and spelling."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from pigasus.cards.naming import plain
from pigasus.cards.sheets import vocabulary
from pigasus.cards.sheets.cells import SheetAddress, excerpt
from pigasus.catalogues import ENGLISH, LANGUAGES
from pigasus.words import Language, Malformed, Text, joined, tr, verbatim

ID, NAME, PICTURE = "id", "name", "picture"
NAME_IN = {language: f"name_{language}" for language in LANGUAGES}
NAMES = (*NAME_IN.values(), NAME)

_FEWEST_HEADINGS = 3
_NEARLY_ALL = 0.85


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(heading[:200]))


@lru_cache(1024)
def _key(heading: str) -> str:
    return "".join(_words(heading))


def same_heading(first: SheetAddress, second: SheetAddress) -> Malformed:
    return second.error(
        tr("The heading in {first} means the same. Delete one of the two.", first=first.text())
    )


class Headings:
    """The headings that a sheet may have, for a deck with these traits."""

    def __init__(self, traits: Mapping[str, Text]) -> None:
        self.traits = traits
        spellings = {
            ID: vocabulary.in_any_language(vocabulary.ID_HEADINGS),
            NAME: vocabulary.in_any_language(vocabulary.NAME_HEADINGS),
            **{
                meaning: [code, *vocabulary.headings_over_names_in(code)] for code, meaning in NAME_IN.items()
            },
            **{id: names.versions() for id, names in traits.items()},
        }
        self._meanings = {_key(name): id for id, names in spellings.items() for name in (*names, id)}
        # "Fell" stands for "Hat ein Fell", where no other trait's name ends so.
        endings: dict[str, set[str]] = {}
        for id, names in traits.items():
            for words in map(_words, names.versions()):
                for first in range(1, len(words)):
                    endings.setdefault("".join(words[first:]), set()).add(id)
        self._loose = {key: ids.pop() for key, ids in endings.items() if len(ids) == 1}
        self._loose |= dict.fromkeys(
            map(_key, vocabulary.in_any_language(vocabulary.LOOSE_NAME_HEADINGS)), NAME
        )

    def meaning(self, text: str) -> str | None:
        """A trait's id, ID, or one of NAMES."""
        return self._meanings.get(_key(text)) or self._loose.get(_key(text))

    def exact_meaning(self, text: str) -> str | None:
        """As `meaning`, but not for a heading that is shortened or loose."""
        return self._meanings.get(_key(text))

    def nearly_all_in(self, texts: Iterable[str]) -> bool:
        """Whether these name all of the traits, but for a slip or two among many."""
        return len(self.traits.keys() & set(map(self.meaning, texts))) >= _NEARLY_ALL * len(self.traits)

    def count(self, texts: Iterable[str]) -> int:
        return len(set(map(self.meaning, texts)) - {None})

    def are_in(self, texts: Iterable[str]) -> bool:
        return self.count(texts) >= _FEWEST_HEADINGS

    def language(self, texts: Iterable[str]) -> Language:
        """The language in which a table with these headings probably names its cards."""
        telling = set(map(_key, texts)) - self._keys_in(ENGLISH)
        return max(LANGUAGES, key=lambda language: len(telling & self._keys_in(language)))

    def _keys_in(self, language: Language) -> set[str]:
        lists = (vocabulary.NAME_HEADINGS, vocabulary.LOOSE_NAME_HEADINGS)
        headings = [each for words in lists for each in vocabulary.in_language(words, language)]
        return set(map(_key, [*headings, *(names.say(language) for names in self.traits.values())]))

    def columns(self, texts: Mapping[int, str], place: Callable[[int], SheetAddress]) -> dict[str, int]:
        """Each meaning's column. An exact heading goes before a shortened or loose one."""
        columns: dict[str, int] = {}
        for column, text in sorted(texts.items()):
            if meaning := self._meanings.get(_key(text)):
                if meaning in columns:
                    raise same_heading(place(columns[meaning]), place(column))
                columns[meaning] = column
        for column, text in sorted(texts.items()):
            meaning = self._loose.get(_key(text))
            if (
                meaning
                and column not in columns.values()
                and not (meaning == NAME and columns.keys() & NAMES)
            ):
                columns.setdefault(meaning, column)
        return columns

    def missing(
        self, ids: list[str], unread: Mapping[int, str], place: Callable[[int | None], SheetAddress]
    ) -> Malformed:
        """The refusal for a table that has no column for these, and has headings that were not understood."""
        wanted = {key: id for key, id in (self._meanings | self._loose).items() if id in ids}
        for column, text in unread.items():
            if near := difflib.get_close_matches(_key(text), wanted, 1, 0.65):
                id = wanted[near[0]]
                meant = self.traits.get(id, verbatim(id))
                return place(column).error(
                    tr(
                        "“{text}” is not a known heading. Did you mean “{meant}”?",
                        text=excerpt(text),
                        meant=meant,
                    )
                )
        names = [self.traits.get(id, verbatim(id)) for id in ids]
        unknown = ", ".join(map(excerpt, list(unread.values())[:3]))
        sentences = [
            tr("There is no column for: {names}.", names=joined(names, ", ")),
            *([tr("Not known: {headings}.", headings=unknown)] if unknown else []),
            tr("Add what is missing, even if it stays empty, or start from an exported sheet."),
        ]
        return place(None).error(joined(sentences))
