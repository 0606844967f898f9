"""Splits a table script into lines, and reads their words as keywords, numbers and UIDs."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NoReturn

from pigasus.games.base import CommandSpec
from pigasus.words import Malformed, verbatim

_WORD = re.compile(r'\s*(?:["“”„]([^"“”„]*)["“”„]|([^\s"“”„#]+)|#.*|$)')
_NUMBER = re.compile(r"\d{1,12}(\.\d*)?|\.\d+", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d{1,12},(\d{1,2}|\d{4,})|0,\d+", re.ASCII)
_SEED = re.compile(r"-?\d{1,100}", re.ASCII)
_UID = re.compile(r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}")
# Word processors turn hyphens into dashes, and pasting brings in characters that cannot be seen.
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_UNSEEN = str.maketrans(dict.fromkeys("\ufeff\u200b\u2060\u00ad\x1a"))
LONGEST_LINE = 1000


class BadScript(Malformed):
    """A mistake in a table script, with its file and line."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__("bad-script", verbatim(f"{place}: {cause}"))
        self.cause = cause


class Line:
    """One line of a script. Each method takes the next word, and refuses a wrong one with
    the line's place.
    """

    def __init__(self, place: str, text: str) -> None:
        self.place = place
        self.words: list[str] = []
        if len(text) > LONGEST_LINE:
            self.refuse(f"a line may have {LONGEST_LINE} characters at most.")
        at = 0
        while at < len(text):
            if (found := _WORD.match(text, at)) is None:
                self.refuse('a double quote is not closed. Write a name with spaces as "Ann Marie".')
            if found.lastindex:
                self.words.append(found[found.lastindex])
            at = found.end()
        if any(unicodedata.category(letter) == "Cc" or letter == "\ufffd" for letter in "".join(self.words)):
            self.refuse("this is not plain text. Save the script as UTF-8.")

    def refuse(self, cause: str) -> NoReturn:
        raise BadScript(self.place, cause)

    @property
    def next(self) -> str:
        """The next word as a keyword, without taking it."""
        return self.words[0].lower().translate(_DASHES) if self.words else ""

    def word(self, what: str) -> str:
        if not self.words:
            self.refuse(f"the {what} is missing.")
        return self.words.pop(0)

    def text(self, what: str) -> str:
        """All the words that are left, so a list needs no quotes."""
        words, self.words = [self.word(what), *self.words], []
        return " ".join(words).translate(_DASHES)

    def one_of(self, what: str, known: Collection[str]) -> str:
        keyword = self.next
        if keyword in known:
            self.word(what)
            return keyword
        choices = f" There are: {', '.join(known)}." if len(known) <= 20 else ""
        if not self.words:
            self.refuse(f"the {what} is missing.{choices}")
        if not known:
            self.refuse(f'this game has no {what}, so "{self.words[0][:40]}" cannot be one.')
        begun = [each for each in known if each.startswith(f"{keyword}-")]
        # Beside the whole list, a far guess would only mislead.
        near = begun or difflib.get_close_matches(keyword[:40], known, 1, 0.6 if choices else 0)
        guess = f' Did you mean "{near[0]}"?' if near else ""
        self.refuse(f'there is no {what} "{self.words[0][:40]}".{guess}{choices}')

    def number(self, what: str, like: str = "1500 or 0.5", signed: bool = False) -> float:
        sign = -1 if signed and self.next.startswith("-") else 1
        word = self.word(what)[sign < 0 :]
        if _DECIMAL_COMMA.fullmatch(word):
            word = word.replace(",", ".")
        if not _NUMBER.fullmatch(word):
            self.refuse(
                f'the {what} "{word[:40]}" is not a plain number. '
                f"Write it like {like}, with no {'' if signed else 'sign, '}unit or thousands separator."
            )
        return sign * float(word)

    def whole(self, what: str, signed: bool = False) -> int:
        number = self.number(what, "3", signed)
        if not number.is_integer():
            self.refuse(f"the {what} must be a whole number, not {number:g}.")
        return int(number)

    def seed(self) -> int:
        """It may have more digits than a float holds."""
        if not _SEED.fullmatch(self.next):
            self.refuse("the seed must be a whole number, such as 7.")
        return int(self.word("seed").translate(_DASHES))

    def argument(self, spec: CommandSpec, name: str) -> str | int:
        """One argument of a game's command."""
        if spec.args[name] is int:
            return self.whole(f"count for {name}")
        known = spec.choices.get(name)
        return self.one_of(name, known) if known else self.word(name).lower()

    def uid(self, prefix: str = "") -> str:
        keyword, word = self.next, self.word("UID")
        uid = re.sub("[:-]", "", keyword.removeprefix(prefix).removeprefix("0x")).upper()
        if not _UID.fullmatch(uid):
            self.refuse(f'"{word[:40]}" is no UID. A UID is 4, 7 or 10 bytes in hex, such as 04A1B2C3D4E5F6.')
        return uid

    def end(self) -> None:
        if self.words:
            self.refuse(
                f'"{self.words[0][:40]}" is one word too many. '
                "A comment begins with #, and a name with spaces stands in double quotes."
            )


def lines_of(name: str, text: str) -> Iterator[Line]:
    """Those that are not blank."""
    text = unicodedata.normalize("NFC", text.translate(_UNSEEN))
    for number, row in enumerate(re.split(r"\r*\n|\r", text), 1):
        if row.strip() and (line := Line(f"{name}:{number}", row)).words:
            yield line
