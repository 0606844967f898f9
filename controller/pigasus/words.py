"""Words for people, in both of the table's languages, and the error that carries them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, Literal, TypeAlias

Language: TypeAlias = Literal["en", "de"]
Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Text:
    """The same words in English and in German."""

    en: str
    de: str

    def say(self, language: Language) -> str:
        return self.de if language == "de" else self.en

    def json(self) -> dict[str, str]:
        return {"en": self.en, "de": self.de}


@cache
def _german() -> GNUTranslations:
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (Path(__file__).parent / "locale" / "de.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _filled(en: str, de: str, values: dict[str, object]) -> Text:
    def fill(words: str, language: Language) -> str:
        return words.format_map({k: v.say(language) if isinstance(v, Text) else v for k, v in values.items()})

    return Text(fill(en, "en"), fill(de, "de"))


def tr(message: str, /, **values: object) -> Text:
    """A message of the catalogues, with `values` in its {placeholders}. A value may be a `Text` itself."""
    return _filled(message, _german().gettext(message), values)


def tr_in(context: str, message: str, /, **values: object) -> Text:
    """As `tr`, for English words that need another translation in this `context`."""
    return _filled(message, _german().pgettext(context, message), values)


def tr_plural(one: str, many: str, n: int, /, **values: object) -> Text:
    """As `tr`, in the form that each language uses for `n` things. {n} is the number."""
    return _filled(one if n == 1 else many, _german().ngettext(one, many, n), {"n": n, **values})


def joined(parts: Iterable[Text | str], separator: str = " ") -> Text:
    """Whole sentences or names, one after the other."""
    values: dict[str, object] = {f"part{n}": part for n, part in enumerate(parts)}
    pattern = separator.join(f"{{{name}}}" for name in values)
    return _filled(pattern, pattern, values)


def listed(parts: Iterable[Text | str]) -> Text:
    """As in "Ada, Ben and Cleo"."""
    *first, last = list(parts) or [""]
    return tr("{first} and {last}", first=joined(first, ", "), last=last) if first else joined([last])


def is_visible(text: str) -> bool:
    """Whether any of its characters leaves a mark on the screen. A name needs one."""
    blank_letters = "\u115f\u1160\u2800\u3164\uffa0"
    # An emoji that is newer than this Python is still unassigned, which is category Cn.
    shown = ("L", "N", "P", "S", "Cn")
    return any(unicodedata.category(each).startswith(shown) and each not in blank_letters for each in text)


class Refused(Exception):
    """Something a person asked for cannot be done. The text names the cause and the remedy."""

    def __init__(self, code: str, en: Text | str, de: str = "") -> None:
        self.text = en if isinstance(en, Text) else Text(en, de)
        super().__init__(self.text.en)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a refusal travel back from a child process."""
        return type(self), (self.code, self.text.en, self.text.de)


class Malformed(Refused):
    """The request or file makes no sense, whatever the state of the table."""


class NotFound(Refused):
    """The request names something that does not exist."""
