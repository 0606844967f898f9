"""Words for people, in each of the table's languages, and the error that carries them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, TypeAlias

from pigasus.catalogues import ENGLISH, LANGUAGES, catalogue, key_of

Json: TypeAlias = dict[str, Any]


class _OneOfTheLanguages:
    """Tells pydantic which codes there are. The node imports this module, and must not load pydantic."""

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> Json:
        return {"type": "literal", "expected": list(LANGUAGES)}


Language: TypeAlias = Annotated[str, _OneOfTheLanguages()]
Names: TypeAlias = Mapping[Language, str]
"""What a family has typed, in any of the languages."""


class Text:
    """The same words in each of the table's languages, by the language's code."""

    __slots__ = ("_parts", "_wording")

    def __init__(self, wording: Callable[..., str], *parts: object) -> None:
        """Use `tr` and its kin below. Nothing is translated until it is said."""
        self._wording, self._parts = wording, parts

    def say(self, language: Language) -> str:
        return self._wording(language, *self._parts)

    @property
    def en(self) -> str:
        """For the terminal and the log. It reads no catalogue."""
        return self.say(ENGLISH)

    def json(self) -> dict[str, str]:
        return {language: self.say(language) for language in LANGUAGES}

    def versions(self) -> list[str]:
        """Each different wording once, the English first."""
        return list(dict.fromkeys(map(self.say, LANGUAGES)))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Text) and all(self.say(each) == other.say(each) for each in LANGUAGES)
        )

    def __hash__(self) -> int:
        return hash(self.en)

    def __repr__(self) -> str:
        return f"<Text {self.en!r}>"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return _schema()

    @property
    def __pydantic_serializer__(self) -> Any:
        """Pydantic asks for this where it meets a text inside a value whose type it was not told."""
        return _serializer()


@cache
def _serializer() -> Any:
    from pydantic_core import SchemaSerializer

    return SchemaSerializer(_schema())


def _schema() -> Any:
    from pydantic_core import core_schema as schema

    words = schema.typed_dict_schema(
        {language: schema.typed_dict_field(schema.str_schema()) for language in LANGUAGES}
    )
    return schema.no_info_wrap_validator_function(
        lambda value, checked: value if isinstance(value, Text) else named(checked(value)),
        words,
        ref="Text",
        metadata={"pydantic_js_updates": {"title": "Text", "description": Text.__doc__}},
        serialization=schema.plain_serializer_function_ser_schema(Text.json),
    )


def tr(message: str, /, **values: object) -> Text:
    """A message of the catalogues, with `values` in its {placeholders}. A value may be a `Text` itself."""
    return Text(_translated, message, message, values)


def tr_in(context: str, message: str, /, **values: object) -> Text:
    """As `tr`, for English words that need another translation in this `context`."""
    return Text(_translated, key_of(message, context), message, values)


def tr_plural(one: str, many: str, n: int, /, **values: object) -> Text:
    """As `tr`, in the form that each language uses for `n` things. {n} is the number."""
    return Text(_counted, one, many, n, {"n": n, **values})


def tr_data(context: str, message: str) -> Text:
    """A message that stands in a data file, and not in the code. It has no placeholders."""
    return Text(_looked_up, key_of(message, context), message)


def joined(parts: Iterable[Text | str], separator: str = " ") -> Text:
    """Whole sentences or names, one after the other."""
    return Text(_joined, separator, *parts)


def listed(parts: Iterable[Text | str]) -> Text:
    """As in "Ada, Ben and Cleo"."""
    *first, last = list(parts) or [""]
    return tr("{first} and {last}", first=joined(first, ", "), last=last) if first else joined([last])


def unpunctuated(name: Text) -> Text:
    """A name that was typed as "Can it fly?", without its last mark, to go before another."""
    return Text(_unpunctuated, name)


def number(value: float) -> Text:
    """As each language writes it: 2,000 and 1.5 in English."""
    return Text(_number, f"{value:,.10g}")


def verbatim(words: str) -> Text:
    """The same in every language: a person's name, or what only a terminal shows."""
    return joined([words])


def named(names: Names) -> Text:
    """Names that were typed. For a language that has none, the English one stands in, or else the first."""
    return Text(_named, names)


def _looked_up(language: Language, key: str, message: str) -> str:
    words = catalogue(language).messages.get(key, message)
    return words if isinstance(words, str) else message


def _translated(language: Language, key: str, message: str, values: Mapping[str, object]) -> str:
    return _filled(language, _looked_up(language, key, message), values)


def _counted(language: Language, one: str, many: str, n: int, values: Mapping[str, object]) -> str:
    found = catalogue(language)
    if isinstance(forms := found.messages.get(one), list):
        return _filled(language, forms[found.form_for(n)], values)
    return _filled(language, one if n == 1 else many, values)


def _filled(language: Language, words: str, values: Mapping[str, object]) -> str:
    return words.format_map({k: v.say(language) if isinstance(v, Text) else v for k, v in values.items()})


def _joined(language: Language, separator: str, *parts: Text | str) -> str:
    return separator.join(part.say(language) if isinstance(part, Text) else part for part in parts)


def _unpunctuated(language: Language, name: Text) -> str:
    words = name.say(language)
    return words.rstrip(".!?: \u00a0\u202f") or words


def _number(language: Language, english: str) -> str:
    marks = {",": tr_in("between a number's thousands", ","), ".": tr_in("before a number's decimals", ".")}
    return "".join(marks[sign].say(language) if sign in marks else sign for sign in english)


def _named(language: Language, names: Names) -> str:
    return names.get(language) or names.get(ENGLISH) or next(filter(None, names.values()), "")


def is_visible(text: str) -> bool:
    """Whether any of its characters leaves a mark on the screen. A name needs one."""
    blank_letters = "\u115f\u1160\u2800\u3164\uffa0"
    # An emoji that is newer than this Python is still unassigned, which is category Cn.
    shown = ("L", "N", "P", "S", "Cn")
    return any(unicodedata.category(each).startswith(shown) and each not in blank_letters for each in text)


class Refused(Exception):
    """Something a person asked for cannot be done. The text names the cause and the remedy."""

    def __init__(self, code: str, text: Text) -> None:
        self.code, self.text = code, text
        super().__init__(self.text.en)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a refusal travel back from a child process."""
        return type(self), (self.code, self.text)


class Malformed(Refused):
    """The request or file makes no sense, whatever the state of the table."""


class NotFound(Refused):
    """The request names something that does not exist."""
