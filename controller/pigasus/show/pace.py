"""How long a sentence takes to say."""

from pigasus.words import Language, Text


def speaking_ms(text: Text, language: Language | None = None) -> int:
    return 500 + 70 * len(text.say(language or "en"))
