"""The faces that a player can pick, as OpenMoji codes. Each lends its name, so that nobody need type one."""

from pigasus.words import Language, Text

FACES = {
    "1F98A": Text("Fox", "Fuchs"),
    "1F43C": Text("Panda", "Panda"),
    "1F981": Text("Lion", "Löwe"),
    "1F438": Text("Frog", "Frosch"),
    "1F984": Text("Unicorn", "Einhorn"),
    "1F431": Text("Cat", "Katze"),
    "1F436": Text("Dog", "Hund"),
    "1F430": Text("Bunny", "Hase"),
    "1F43B": Text("Bear", "Bär"),
    "1F42D": Text("Mouse", "Maus"),
    "1F435": Text("Monkey", "Affe"),
    "1F428": Text("Koala", "Koala"),
    "1F42F": Text("Tiger", "Tiger"),
    "1F432": Text("Dragon", "Drache"),
    "1F469": Text("Mum", "Mama"),
    "1F468": Text("Dad", "Papa"),
    "1F475": Text("Granny", "Oma"),
    "1F474": Text("Grandpa", "Opa"),
}

ROBOTS = (("Bipp", "1F47B"), ("Robo", "1F916"), ("Zapp", "1F47E"), ("Ufo", "1F47D"))
"""The names and faces of the computer's players, in the order of the seats. They suit both languages."""


def names_of(name: str, face: str | None) -> Text:
    """A name that the face has lent is there in each language. Any other stays as it is."""
    lent = FACES.get(face or "")
    return lent if lent and name in (lent.en, lent.de) else Text(name, name)


def name_in(language: Language | None, name: str, face: str | None) -> str:
    """Until a language is chosen, a name stays as it was given."""
    return name if language is None else str(getattr(names_of(name, face), language))
