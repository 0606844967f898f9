"""The words that a sheet is understood by. Each catalogue lists its own, and all languages count at once."""

import re

from pigasus.catalogues import LANGUAGES
from pigasus.words import Language, Text, tr_in

YES = tr_in("a sheet's words for yes", "yes, y, true")
NO = tr_in("a sheet's words for no", "no, n")
UNTICKED = tr_in("a sheet's words for a box that is not ticked", "false")
FAILED = tr_in("a sheet's words before the number of a formula's error", "Err")
TOTAL = tr_in("a sheet's words that begin a row of totals", "sum, total, totals, count")
LEGEND = tr_in("a sheet's words that begin a legend", "legend, key, yes")
ID_HEADINGS = tr_in("a sheet's headings over ids", "id")
NAME_HEADINGS = tr_in("a sheet's headings over names", "name, animal")
LOOSE_NAME_HEADINGS = tr_in("a sheet's headings that may be over names", "animals, animal name, species")
PICTURE_HEADINGS = tr_in("a sheet's headings over pictures", "picture, pictures, image, emoji, icon, symbol")
NOTE_HEADINGS = tr_in(
    "a sheet's headings over notes", "note, notes, comment, comments, remark, remarks, description, source"
)


def in_language(words: Text, language: Language) -> list[str]:
    return [word.strip() for word in words.say(language).split(",")]


def in_any_language(words: Text) -> list[str]:
    return [word for language in LANGUAGES for word in in_language(words, language)]


def pattern(words: Text) -> str:
    """A regular expression for any of them."""
    return "|".join(map(re.escape, in_any_language(words)))


def language_name(of: Language, said_in: Language) -> str:
    """Such as "French" or "Französisch". This loads Babel, so call it only in a child process."""
    from babel import Locale

    return Locale.parse(of).get_display_name(said_in) or of


def headings_over_names_in(language: Language) -> list[str]:
    """Such as "French name" and "Name (Französisch)"."""
    return [
        heading
        for said_in in LANGUAGES
        for heading in in_any_language(
            tr_in(
                "a sheet's headings over the names in one language",
                "{language}, {language} name, name {language}, name in {language}",
                language=language_name(language, said_in),
            )
        )
    ]
