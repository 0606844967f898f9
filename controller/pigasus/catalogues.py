"""The translations: one gettext file for each language but English, in `locale/`.

Reading such a file takes Babel, and a tenth of a second. So each is compiled once into `locale/__pycache__`,
as Python does with its modules. `python -m pigasus.catalogues` does that where the table may not write.
"""

import gettext
import json
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from threading import get_ident
from typing import Any

FOLDER = Path(__file__).parent / "locale"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))
"""The codes of the table's languages."""


@dataclass(frozen=True, slots=True)
class Catalogue:
    """One language's translations, by `key_of` their English words. A plural has a list of forms."""

    messages: Mapping[str, Any]
    plural: str
    """An expression in C that gives the number of the form for `n` things."""
    version: int = 0
    """Changes with the file."""

    def form_for(self, n: int) -> int:
        return _plural_rule(self.plural)(n)


_IN_ENGLISH = Catalogue({}, "(n != 1)")


def key_of(message: str, context: str | None = None) -> str:
    return f"{context}\x04{message}" if context else message


@cache
def catalogue(language: str) -> Catalogue:
    """It is empty for English, and for a language that this table lacks."""
    return load(FOLDER / f"{language}.po") if language in LANGUAGES[1:] else _IN_ENGLISH


def load(path: Path) -> Catalogue:
    source = path.read_bytes()
    version, compiled = zlib.crc32(source), path.parent / "__pycache__" / f"{path.stem}.json"
    with suppress(OSError, ValueError):
        if (cached := json.loads(compiled.read_bytes()))["version"] == version:
            return Catalogue(**cached)
    fields: dict[str, Any] = _compile(source) | {"version": version}
    with suppress(OSError):
        compiled.parent.mkdir(exist_ok=True)
        partial = compiled.with_suffix(f".{os.getpid()}-{get_ident()}")
        partial.write_text(json.dumps(fields), encoding="ascii")
        partial.replace(compiled)
    return Catalogue(**fields)


def _compile(source: bytes) -> dict[str, Any]:
    """Leaves out what is untranslated or marked as fuzzy, so that the English words stand in."""
    from babel.messages.pofile import read_po

    entries = read_po(BytesIO(source), abort_invalid=True)
    messages: dict[str, Any] = {}
    for entry in entries:
        if not (entry.id and entry.string) or entry.fuzzy:
            continue
        if isinstance(entry.id, str):
            messages[key_of(entry.id, entry.context)] = entry.string
        elif all(entry.string):
            messages[key_of(entry.id[0], entry.context)] = list(entry.string)
    return {"messages": messages, "plural": entries.plural_expr}


@cache
def _plural_rule(expression: str) -> Callable[[int], int]:
    return gettext.c2py(expression)


if __name__ == "__main__":
    for code in LANGUAGES:
        catalogue(code)
