"""Reads a TOML file key by key, so that each error can name its line."""

import difflib
import re
import tomllib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from pigasus.saved_text import decode
from pigasus.words import Malformed, verbatim

LIMIT_BYTES = 32 * 1024
KeyPath: TypeAlias = tuple[str | int, ...]

# What word processors and web pages put in place of what was typed.
_TYPED = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "−": "-", "\xa0": " ", "\u202f": " ", "\u200b": None}
)


def refuse(where: str, cause: str) -> NoReturn:
    """Raises the error for a wrong rig file. `where` is its path, and its line if that is known."""
    raise Malformed("bad-rig", verbatim(f"{where}: {cause}"))


def nearest(word: str, known: Collection[str]) -> str:
    """A sentence that suggests the known word that was probably meant, or else lists them all."""
    close = difflib.get_close_matches(word, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Known here: {', '.join(known)}."


class TomlFile:
    """A parsed file that still knows its lines. Quotes and spaces from word processors are accepted."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        text = (decode(_read(path)) if text is None else text).translate(_TYPED)
        self._lines = re.split(r"\r*\n|\r", text.rstrip("\x1a\0"))
        try:
            self.top = TomlSection(self, (), tomllib.loads("\n".join(self._lines)))
        except (ValueError, RecursionError) as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
            if not found:
                refuse(str(path), f"this is not TOML: {str(error)[:120]}. Look for an open quote or bracket.")
            line = self._lines[int(found[2]) - 1].strip()[:120]
            refuse(
                f"{path}, line {found[2]}",
                f"this is not TOML: {found[1]}. Look at the quotes, commas and brackets in and above: {line}",
            )

    def line_of(self, key_path: KeyPath) -> int:
        """tomllib keeps no positions, so this finds the shortest start of the file that holds the place."""
        return bisect_left(range(len(self._lines)), True, key=lambda count: self._holds(count, key_path))

    def _holds(self, count: int, key_path: KeyPath) -> bool:
        for end in range(count, max(count - 20, -1), -1):
            for closing in ("", "\n]"):
                try:
                    value: Any = tomllib.loads("\n".join(self._lines[:end]) + closing)
                except tomllib.TOMLDecodeError:
                    continue
                try:
                    for step in key_path:
                        value = value[step]
                except LookupError:
                    return False
                return True
        return False


@dataclass
class TomlSection:
    """One TOML table. Keys ignore case, and a hyphen counts as an underscore.

    Each getter checks its key's type and range. A key with no default is required.
    """

    document: TomlFile
    key_path: KeyPath
    values: dict[str, Any]

    def __post_init__(self) -> None:
        self._spelt: dict[str, str] = {}
        for key in self.values:
            plain = key.lower().replace("-", "_")
            twice = plain in self._spelt
            self._spelt[plain] = key
            if twice:
                self.fail(plain, f"{plain} is given twice. Remove one.")

    def line(self, key: str | None = None) -> int:
        return self.document.line_of(
            (*self.key_path, self._spelt[key]) if key in self._spelt else self.key_path
        )

    def fail(self, key: str | None, cause: str) -> NoReturn:
        line = self.line(key)
        refuse(f"{self.document.path}, line {line}" if line else str(self.document.path), cause)

    def __contains__(self, key: str) -> bool:
        return key in self._spelt

    def __iter__(self) -> Iterator[str]:
        return iter(self._spelt)

    def allow(self, *keys: str) -> None:
        """Refuses any key but these."""
        for key in self._spelt:
            if key not in keys:
                self.fail(key, f"there is no key {key[:40]!r} here. {nearest(key, keys)}")

    def integer(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value: int = self._get(key, (int,), "a whole number", default)
        if not least <= value <= most:
            self.fail(key, f"{key} must be from {least} to {most}, not {value}.")
        return value

    def number(self, key: str, bound: int) -> float:
        value = self._get(key, (int, float), "a number", None)
        if not -bound <= value <= bound:
            self.fail(key, f"{key} must be from {-bound} to {bound}, not {value}.")
        return float(value)

    def boolean(self, key: str, default: bool) -> bool:
        return bool(self._get(key, (bool,), "true or false", default))

    def text(self, key: str) -> str:
        return str(self._get(key, (str,), "text in double quotes", None)).strip()

    def texts(self, key: str) -> tuple[str, ...]:
        kind = 'a list of words, each in double quotes, such as ["python3", "relays.py"]'
        words = self._get(key, (list,), kind, None)
        if not words or not all(isinstance(word, str) and "\0" not in word for word in words):
            self.fail(key, f"{key} must be {kind}.")
        return tuple(words)

    def section(self, key: str) -> "TomlSection":
        entries = self._get(key, (dict,), f"a table: {key} = {{ ... }}, or [{key}] above its keys", None)
        return TomlSection(self.document, (*self.key_path, self._spelt[key]), entries)

    def sections(self, key: str, required: bool = True) -> Sequence["TomlSection"]:
        kind = f"a list: {key} = [ {{ ... }}, {{ ... }} ], or [[{key}]] above each entry"
        entries = self._get(key, (list,), kind, None if required else [])
        if not all(isinstance(entry, dict) for entry in entries):
            self.fail(key, f"{key} must be {kind}.")
        if required and not entries:
            self.fail(key, f"{key} is empty. It needs at least one entry.")
        return [
            TomlSection(self.document, (*self.key_path, self._spelt[key], index), entry)
            for index, entry in enumerate(entries)
        ]

    def _get(self, key: str, types: tuple[type, ...], kind: str, default: Any) -> Any:
        if key not in self:
            if default is None:
                self.fail(None, f"{key} is missing. It must be {kind}.")
            return default
        value = self.values[self._spelt[key]]
        if type(value) not in types:
            self.fail(key, f"{key} must be {kind}, not {repr(value)[:40]}.")
        return value


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LIMIT_BYTES + 1)
    except OSError as error:
        refuse(str(path), f"cannot read it: {error.strerror}.")
    if len(data) > LIMIT_BYTES:
        refuse(str(path), f"a rig file may have {LIMIT_BYTES // 1024} KB at most. Is this the right file?")
    return data
