"""Plays the show to the speaker and the lights."""

from pigasus.show.outputs import Lights, Speaker


class ShowPlayer:
    """Whoever builds the table adds the outputs that it has."""

    def __init__(self) -> None:
        self.speakers: list[Speaker] = []
        self.lights: list[Lights] = []
