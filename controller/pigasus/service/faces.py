"""The faces that a player can pick, as OpenMoji codes. Each lends its name, so that nobody need type one."""

from pigasus.words import Language, Text, tr_in, verbatim

FACES = {
    "1F98A": tr_in("face", "Fox"),
    "1F43C": tr_in("face", "Panda"),
    "1F981": tr_in("face", "Lion"),
    "1F438": tr_in("face", "Frog"),
    "1F984": tr_in("face", "Unicorn"),
    "1F431": tr_in("face", "Cat"),
    "1F436": tr_in("face", "Dog"),
    "1F430": tr_in("face", "Bunny"),
    "1F43B": tr_in("face", "Bear"),
    "1F42D": tr_in("face", "Mouse"),
    "1F435": tr_in("face", "Monkey"),
    "1F428": tr_in("face", "Koala"),
    "1F42F": tr_in("face", "Tiger"),
    "1F432": tr_in("face", "Dragon"),
    "1F469": tr_in("face", "Mum"),
    "1F468": tr_in("face", "Dad"),
    "1F475": tr_in("face", "Granny"),
    "1F474": tr_in("face", "Grandpa"),
}

ROBOTS = (("Bipp", "1F47B"), ("Robo", "1F916"), ("Zapp", "1F47E"), ("Ufo", "1F47D"))
"""The names and faces of the computer's players, in the order of the seats. They suit any language."""


def names_of(name: str, face: str | None) -> Text:
    """A name that the face has lent is there in each language. Any other stays as it is."""
    lent = FACES.get(face or "")
    return lent if lent and name in lent.versions() else verbatim(name)


def name_in(language: Language | None, name: str, face: str | None) -> str:
    """Until a language is chosen, a name stays as it was given."""
    return name if language is None else names_of(name, face).say(language)
