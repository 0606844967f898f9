"""What each shape looks like. Its answers and its picture both follow from this."""

from typing import NamedTuple

CORNERS = {
    "circle": 0,
    "triangle": 3,
    "square": 4,
    "star": 5,
    "oval": 0,
    "rectangle": 4,
    "hexagon": 6,
    "diamond": 4,
}
"""The forms, and how many corners of each point outwards."""

# No green: these three stay apart in every kind of colour blindness.
COLOURS = ("red", "blue", "yellow")
PATTERNS = ("plain", "dots", "stripes")
MOODS = ("happy", "sleepy", "cheeky")


class Shape(NamedTuple):
    """One card's shape."""

    form: str
    colour: str
    pattern: str
    mood: str
    """Shown by its face. It tells the shapes of one form apart by name, and gives no answer away."""

    @property
    def id(self) -> str:
        return f"shape-{self.colour}-{self.form}"

    @property
    def traits(self) -> frozenset[str]:
        corners = CORNERS[self.form]
        has = {
            "round": corners == 0,
            "corners": corners > 0,
            "three-corners": corners == 3,
            "four-corners": corners == 4,
            self.colour: True,
            self.pattern: self.pattern != "plain",
        }
        return frozenset(trait for trait, true in has.items() if true)


# Pattern and mood advance at different rates, so that neither follows from the colour or from the other.
EVERY_SHAPE = tuple(
    Shape(form, colour, PATTERNS[(c + f) % len(PATTERNS)], MOODS[(c + 2 * f) % len(MOODS)])
    for f, form in enumerate(CORNERS)
    for c, colour in enumerate(COLOURS)
)
