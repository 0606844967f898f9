"""The host's end of the wire's `lights` line: what a node's pads should show, and whether they do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pigasus_node.host import wire


@dataclass(frozen=True, slots=True)
class PadColour:
    """How a pad's pixel is to shine."""

    rgb: tuple[int, int, int]
    """For how much of the time each LED is on, from 0 to 255. The node dims what would draw too much."""
    rhythm_ms: tuple[int, ...] = ()
    """On, off, on and so on, again and again. With none it is steady."""


Picture: TypeAlias = Mapping[int, PadColour | None]
"""By pad, for each of a node's pads that has a light. None is dark."""


class LightSender:
    """Tells one boot of a node what has changed, and everything again if its pong shows another picture."""

    def __init__(self) -> None:
        self._words: dict[int, str] = {}
        self._unsent: set[int] = set()
        self.node_has_lights = False
        self._sent_since_ping = False

    def want(self, picture: Picture) -> None:
        words = {pad: _word(pad, colour) for pad, colour in picture.items()}
        self._unsent |= {pad for pad, word in words.items() if word != self._words.get(pad, str(pad))}
        self._words = words

    def take_line(self) -> str | None:
        """The line that is due, if any."""
        if not (self._unsent and self.node_has_lights):
            return None
        pads, self._unsent, self._sent_since_ping = sorted(self._unsent), set(), True
        return " ".join(["lights", *(self._words[pad] for pad in pads)])

    def note_ping(self) -> None:
        self._sent_since_ping = False

    def compare(self, check: int) -> None:
        """Takes the LIGHTS of the pong that answers the latest ping."""
        self.node_has_lights = True
        wanted = sum(wire.checksum(word.encode()) for word in self._words.values() if ":" in word)
        if check != wanted and not self._sent_since_ping:
            self._unsent = set(self._words)


def _word(pad: int, colour: PadColour | None) -> str:
    if colour is None:
        return str(pad)
    return ":".join(map(str, (pad, bytes(colour.rgb).hex().upper(), *colour.rhythm_ms)))
