"""What a narrator hands to the show: lines, which have no time yet, and the scene that stands behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from pigasus.show.cues import Light, Sound
from pigasus.words import Text, joined


@dataclass(frozen=True, slots=True)
class Picture:
    """One picture of a message, perhaps with a small `badge` on it.

    A `file`, like a badge, is an address, an OpenMoji code, or the name of one of the page's signs. A `face`
    and a `shape` are named by their seat.
    """

    name: str
    of: Literal["file", "piece", "pad", "face", "shape"] = "file"
    badge: str | None = None


@dataclass(frozen=True, slots=True)
class Message:
    """What the tablet shows in its speech bubble."""

    pictures: Sequence[Picture]
    text: Text
    note: Text | None = None
    seat: str | None = None
    """Who is meant."""
    look: str | None = None
    """A word by which the game's page knows a message that it draws in a special way."""
    pad: str | None = None
    """The pad that it is about."""

    @property
    def words(self) -> Text:
        return joined([self.text, self.note]) if self.note else self.text


class Order(Enum):
    """When a line gets its turn. Only the first of these ever cuts a sentence short."""

    INTERRUPTS = auto()
    """At once. All that was still to be told is dropped."""
    REPLACES = auto()
    """After the sentence that is being said. All else that was still to be told is dropped."""
    FOLLOWS = auto()
    """After the lines before it, however long they take."""
    NEWS = auto()
    """Its sound, lights and message come at once. Its sentence waits its turn, until it is too old."""
    TIMED = auto()
    """Now or never. It is spoken only if nothing else is."""
    PROMPT = auto()
    """For a scene's line: once nothing has been said or moved for a moment."""


@dataclass(frozen=True, slots=True)
class Line:
    """One thing to tell."""

    kind: str
    say: Text | None = None
    order: Order = Order.NEWS
    sound: Sound | None = None
    lights: Mapping[str, Light] = field(default_factory=dict)
    message: Message | None = None
    brief: Text | None = None
    """Said instead, where news has had to wait or other news is waiting behind it."""
    topic: str | None = None
    """It takes the place of a waiting line on the same topic."""
    step: Mapping[str, int] | None = None
    """Makes it one step of a presentation, and tells the game's page which. Only its own lights shine."""
    least_ms: int = 0
    """How long it lasts however little it says."""
    kept: bool = False
    """Nothing drops it or cuts it short."""


@dataclass(frozen=True, slots=True)
class Scene:
    """What holds for as long as the table stays as it is."""

    message: Message | None = None
    for_seats: Mapping[str, Message] = field(default_factory=dict)
    """In a game whose page has a bubble for each player."""
    ending: Text | None = None
    """The sentence that names the winner."""
    urgent: bool = False
    """Its message comes before any news."""
    lights: Mapping[str, Light] = field(default_factory=dict)
    lines: Mapping[str, Line] = field(default_factory=dict)
    """Each is told once, and only while the scene has it. The key tells it from earlier ones like it."""
    changes_in_ms: int | None = None
    """When the scene will be another even if nothing happens."""
