"""What the show is played to. Each method is called on the service's thread, and must not block."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from pigasus.show.cues import Light, Sound
from pigasus.words import Language


class Speaker(Protocol):
    def say(self, sentence: str, language: Language, for_ms: int) -> None:
        """Begins at once, in place of any earlier sentence. The next may come after `for_ms`."""

    def play(self, sound: Sound) -> None:
        """Begins at once, over any sentence."""

    def hush(self) -> None:
        """Stops the sentence that is being said."""

    def expect(self, sentences: Sequence[tuple[str, int]], language: Language) -> None:
        """These will be said soon, in this order, each with its `for_ms`."""


class Lights(Protocol):
    def shine(self, by_position: Mapping[int, Light]) -> None:
        """The whole picture, whenever it changes. Position 0 is the centre. One that is left out is dark."""
