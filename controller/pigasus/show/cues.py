"""The data of a show: cues, and the sounds and lights in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pigasus.words import Text

Tune: TypeAlias = Literal["click", "card", "right", "wrong", "refused", "tick", "fanfare"]
Rhythm: TypeAlias = Literal["steady", "blink", "slow", "right", "wrong", "sick"]

RHYTHMS_MS: Mapping[Rhythm, tuple[int, ...]] = {
    "steady": (),
    "blink": (250, 250),
    "slow": (800, 400),
    "right": (1100, 100),
    "wrong": (150, 150, 150, 750),
    "sick": (100, 1900),
}
"""How long a light is on, off, on and so on, again and again. None flashes more than three times a second."""


@dataclass(frozen=True, slots=True)
class Light:
    """How one pad shines. The rhythm carries the meaning for a child who cannot tell the colours apart."""

    colour: str
    """As #rrggbb, the way a screen shows it."""
    rhythm: Rhythm = "steady"


WHITE, AMBER = "#ffffff", "#ff8c00"
RIGHT = Light("#00c853", "right")
WRONG = Light("#ff1744", "wrong")
SICK = Light("#d500f9", "sick")
HERE = Light(WHITE, "slow")
"""Something belongs on this pad."""


@dataclass(frozen=True, slots=True)
class Sound:
    """A short tune."""

    tune: Tune
    pitch: int = 0
    """A seat's place in its game, so that each player has a note of their own."""


@dataclass(frozen=True, slots=True)
class Cue:
    """What begins at one moment of the show."""

    at_ms: int
    kind: str
    say: Text | None = None
    for_ms: int = 0
    """The time that its sentence has. Only a cue that `interrupts` can end it sooner."""
    sound: Sound | None = None
    lights: Mapping[str, Light] = field(default_factory=dict)
    """All that shines from now on, by pad."""
    interrupts: bool = False
    """Whatever is being said stops."""
