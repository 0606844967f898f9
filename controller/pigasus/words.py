"""Words for people, in both of the table's languages, and the error that carries them."""

import unicodedata
from dataclasses import dataclass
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


def is_visible(text: str) -> bool:
    """Whether any of its characters leaves a mark on the screen. A name needs one."""
    blank_letters = "\u115f\u1160\u2800\u3164\uffa0"
    # An emoji that is newer than this Python is still unassigned, which is category Cn.
    shown = ("L", "N", "P", "S", "Cn")
    return any(unicodedata.category(each).startswith(shown) and each not in blank_letters for each in text)


class Refused(Exception):
    """Something a person asked for cannot be done. The text names the cause and the remedy."""

    def __init__(self, code: str, en: str, de: str) -> None:
        super().__init__(en)
        self.code = code
        self.text = Text(en, de)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a refusal travel back from a child process."""
        return type(self), (self.code, self.text.en, self.text.de)


class Malformed(Refused):
    """The request or file makes no sense, whatever the state of the table."""


class NotFound(Refused):
    """The request names something that does not exist."""
