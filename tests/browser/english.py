"""Finding English that was left on a screen in another language."""

import re

from babel.messages import pofile

from tests.needs import ROOT

# The way back to English, and what both languages write alike.
SHARED = {"english", "pigasus"}


def vocabulary(text):
    return set(re.findall(r"[^\W\d]{3,}", text.lower()))


def english_words(language="de"):
    """The words of the catalogue's English messages that none of its translations has."""
    with (ROOT / f"controller/pigasus/locale/{language}.po").open("rb") as source:
        messages = [each for each in pofile.read_po(source) if each.id]

    def words(texts):
        forms = (form for text in texts for form in ([text] if isinstance(text, str) else text))
        return vocabulary(re.sub(r"\{\w+\}", "", " ".join(forms)))

    return words(each.id for each in messages) - words(each.string for each in messages) - SHARED
