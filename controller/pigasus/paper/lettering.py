"""Fits words into a space. Text is only ever drawn as a string, never read as markup."""

import re
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from pigasus.words import Language, Text

LEADING = 1.3
_NO_BREAK = "\xa0"

# The PDF's built-in fonts end at western Europe. This one has Latin, Greek and Cyrillic letters.
_FONT = TTFont("Comfortaa", str(Path(__file__).parent / "font/Comfortaa-Bold.ttf"))
pdfmetrics.registerFont(_FONT)
FONT = _FONT.fontName


@cache
def _known(letter: str) -> bool:
    return (letter.isprintable() or letter == _NO_BREAK) and ord(letter) in _FONT.face.charToGlyph


def printable(text: Text | str, language: Language) -> str:
    """A letter that the font lacks becomes "?". Where that leaves no word, another language stands in."""
    versions = [text] if isinstance(text, str) else [text.say(language), *text.versions()]
    legible = (words for words in versions if any(_known(letter) and letter.isalnum() for letter in words))
    return "".join(letter if _known(letter) else "?" for letter in next(legible, versions[0]))


def width_mm(words: str, size_mm: float) -> float:
    return float(_FONT.stringWidth(words, size_mm))


def _unbroken(words: str) -> list[str]:
    """The words. Those with a no-break space between them count as one."""
    return re.findall(rf"[\S{_NO_BREAK}]+", words)


def wrapped(words: str, room_mm: float, size_mm: float) -> list[str]:
    """Breaks at spaces, and within a word only where the word alone is too long."""
    lines: list[str] = []
    for word in _unbroken(words):
        if lines and width_mm(f"{lines[-1]} {word}", size_mm) <= room_mm:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and width_mm(word, size_mm) > room_mm:
            cut = next((n for n in range(len(word), 1, -1) if width_mm(word[:n], size_mm) <= room_mm), 1)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return lines


def fitted(words: str, room_mm: float, height_mm: float, size_mm: float) -> tuple[list[str], float]:
    """The lines and their size: as large as fits, up to `size_mm`. Nothing is left out."""
    longest = max((width_mm(word, 1) for word in _unbroken(words)), default=1)
    # A word is rather made smaller than broken, as long as it stays legible.
    size_mm = min(size_mm, max(room_mm / longest * 0.999, size_mm * 0.6))
    while len(lines := wrapped(words, room_mm, size_mm)) * size_mm * LEADING > height_mm:
        size_mm *= 0.93
    return lines, size_mm
