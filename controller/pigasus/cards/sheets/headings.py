"""What a heading means. It is an id, or a name in either language, in any case and spelling."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from pigasus.cards.naming import words_of
from pigasus.cards.sheets.cells import SheetAddress, excerpt
from pigasus.words import Language, Malformed, Text

ID, NAME_EN, NAME_DE, NAME = "id", "name_en", "name_de", "name"
NAMES = (NAME_EN, NAME_DE, NAME)

_OTHER_HEADINGS = {
    ID: "kennung",
    NAME_EN: "en, english, englisch, english name, name english, englischer name, name englisch",
    NAME_DE: "de, german, deutsch, german name, name german, deutscher name, name deutsch",
    NAME: "animal, tier, tiername",
}
_LOOSE_NAME_HEADINGS = ("animals", "animal name", "species", "tiere", "tierart")
_GERMAN_HEADINGS = ("tier", "tiere", "tiername", "tierart")
_FEWEST_HEADINGS = 3


@lru_cache(1024)
def _key(heading: str) -> str:
    return "".join(words_of(heading[:200]))


class Headings:
    """The headings that a sheet may have, for a deck with these traits."""

    def __init__(self, traits: Mapping[str, Text]) -> None:
        self.traits = traits
        spellings = {id: others.split(", ") for id, others in _OTHER_HEADINGS.items()}
        spellings |= {id: [names.en, names.de] for id, names in traits.items()}
        self._meanings = {_key(name): id for id, names in spellings.items() for name in (*names, id)}
        self._german = {*_GERMAN_HEADINGS, *(_key(names.de) for names in traits.values())}
        # "Fell" stands for "Hat ein Fell", where no other trait's name ends so.
        endings: dict[str, set[str]] = {}
        for id, names in traits.items():
            for words in (words_of(names.en), words_of(names.de)):
                for first in range(1, len(words)):
                    endings.setdefault("".join(words[first:]), set()).add(id)
        self._loose = {key: ids.pop() for key, ids in endings.items() if len(ids) == 1}
        self._loose |= dict.fromkeys(map(_key, _LOOSE_NAME_HEADINGS), NAME)

    def meaning(self, text: str) -> str | None:
        """A trait's id, ID, or one of NAMES."""
        return self._meanings.get(_key(text)) or self._loose.get(_key(text))

    def count(self, texts: Iterable[str]) -> int:
        return len(set(map(self.meaning, texts)) - {None})

    def are_in(self, texts: Iterable[str]) -> bool:
        return self.count(texts) >= _FEWEST_HEADINGS

    def language(self, texts: Iterable[str]) -> Language:
        """The language in which a table with these headings probably names its animals."""
        return "de" if self._german & set(map(_key, texts)) else "en"

    def columns(self, texts: Mapping[int, str], place: Callable[[int], SheetAddress]) -> dict[str, int]:
        """Each meaning's column. An exact heading goes before a shortened or loose one."""
        columns: dict[str, int] = {}
        for column, text in sorted(texts.items()):
            if meaning := self._meanings.get(_key(text)):
                if meaning in columns:
                    first = place(columns[meaning]).text()
                    raise place(column).error(
                        f"The heading in {first.en} means the same. Delete one of the two.",
                        f"Die Überschrift in {first.de} bedeutet dasselbe. Lösche eine der beiden.",
                    )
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
                meant = self.traits.get(id, Text(id, id))
                return place(column).error(
                    f"“{excerpt(text)}” is not a known heading. Did you mean “{meant.en}”?",
                    f"Die Überschrift „{excerpt(text)}“ ist unbekannt. Ist „{meant.de}“ gemeint?",
                )
        names = [self.traits.get(id, Text(id, id)) for id in ids]
        unknown = ", ".join(map(excerpt, list(unread.values())[:3]))
        return place(None).error(
            f"There is no column for: {', '.join(name.en for name in names)}. "
            f"{f'Not known: {unknown}. ' if unknown else ''}"
            "Add what is missing, even if it stays empty, or start from an exported sheet.",
            f"Es fehlt eine Spalte für: {', '.join(name.de for name in names)}. "
            f"{f'Unbekannt: {unknown}. ' if unknown else ''}"
            "Ergänze sie, auch wenn sie leer bleibt, oder beginne mit einer exportierten Tabelle.",
        )
