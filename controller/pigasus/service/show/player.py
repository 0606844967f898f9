"""Keeps the show going, and plays its cues to the speaker, the lights and the tablets."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pigasus.service.publisher import Happening, Publisher
from pigasus.service.show.telling import Telling
from pigasus.show.cues import Cue, Light, Sound
from pigasus.show.lines import Message
from pigasus.show.outputs import Lights, Speaker
from pigasus.show.pace import speaking_ms
from pigasus.show.timeline import Show, advance, length_ms, repeated, skipped
from pigasus.words import Language, Text

_KEPT_CUES = 8


@dataclass(frozen=True, slots=True)
class HeardCue:
    """A cue that can be heard. `n` rises by one with each."""

    n: int
    kind: str
    say: Text | None
    sound: Sound | None
    interrupts: bool


@dataclass(frozen=True, slots=True)
class ShowView:
    """The show as the page gets it. The `notice` is shown in place of the standing `message`."""

    cues: Sequence[HeardCue]
    message: Message | None
    for_seats: Mapping[str, Message]
    notice: Message | None
    ending: Text | None
    step: Mapping[str, int] | None
    lights: Mapping[int, Light]
    """By position."""


class ShowPlayer:
    """An output of the publisher. Whoever builds the table adds the speakers and lights that it has."""

    def __init__(self, telling: Telling, publisher: Publisher, now_us: Callable[[], int]) -> None:
        self.telling = telling
        self.speakers: list[Speaker] = []
        self.lights: list[Lights] = []
        self.listeners: list[Callable[[Cue], None]] = []
        self.on_tablets = False
        """With no tablets and no other output, as in a benchmark, the show is not worked out at all."""
        self._publisher = publisher
        self._now_us = now_us
        self._show = Show(due_ms=0)
        self._heard: deque[HeardCue] = deque(maxlen=_KEPT_CUES)
        self._shining: dict[int, Light] = {}
        self._lit: list[Lights] = []
        self._expected: list[tuple[str, int]] = []
        publisher.subscribe(self._advance)

    @property
    def presenting(self) -> bool:
        """A scoring is being told."""
        return self._show.presenting is not None

    @property
    def has_more_to_say(self) -> bool:
        return bool(self._show.playing or self._show.waiting or self._show.prompts)

    def tick(self) -> None:
        """A cue that is due is played with the next publication, so that the tablets get it too."""
        due_ms = self._show.due_ms
        is_due = due_ms is not None and due_ms <= self._now_us() // 1000
        if self._is_on and (is_due or self.lights != self._lit or self.telling.has_dozed_off()):
            self._publisher.mark_changed()

    def skip(self) -> None:
        """Ends a presentation. The winner is still named."""
        if self.presenting:
            self._show, cue = skipped(self._show, self._now_us() // 1000)
            self._play([cue], self.telling.language)
            self._publisher.mark_changed()

    def repeat(self) -> None:
        """Says again what the players are to do, unless something is being said."""
        self._show = repeated(self._show)
        self._publisher.mark_changed()

    def view(self) -> ShowView:
        show, scene = self._show, self._show.scene
        step = show.presenting.step if show.presenting else None
        return ShowView(
            list(self._heard), scene.message, scene.for_seats, show.notice, scene.ending, step, self._shining
        )

    @property
    def _is_on(self) -> bool:
        return bool(self.on_tablets or self.speakers or self.lights or self.listeners)

    def _advance(self, happenings: Sequence[Happening]) -> None:
        if not self._is_on:
            return
        language = self.telling.language
        pace = partial(speaking_ms, language=language)
        lines, scene = self.telling.tell(happenings, pace)
        self._show, cues = advance(self._show, self._now_us() // 1000, lines, scene, pace)
        self._shine()
        self._play(cues, language)
        if self.speakers:
            coming = [*(each.line for each in self._show.waiting), *self._show.prompts.values()]
            expected = [
                (line.say.say(language or "en"), length_ms(line, pace)) for line in coming if line.say
            ]
            if not set(expected) <= set(self._expected):
                for speaker in self.speakers:
                    speaker.expect(expected, language or "en")
            self._expected = expected

    def _shine(self) -> None:
        lights = self._show.lights
        shining = {
            position: lights[place] for position, place in enumerate(self.telling.places()) if place in lights
        }
        if shining != self._shining or self.lights != self._lit:
            self._shining, self._lit = shining, list(self.lights)
            for output in self.lights:
                output.shine(shining)

    def _play(self, cues: Sequence[Cue], language: Language | None) -> None:
        for cue in cues:
            for speaker in self.speakers:
                if cue.say:
                    speaker.say(cue.say.say(language or "en"), language or "en", cue.for_ms)
                elif cue.interrupts:
                    speaker.hush()
                if cue.sound:
                    speaker.play(cue.sound)
            for listener in self.listeners:
                listener(cue)
            if cue.say or cue.sound or cue.interrupts:
                n = self._heard[-1].n + 1 if self._heard else 1
                self._heard.append(HeardCue(n, cue.kind, cue.say, cue.sound, cue.interrupts))
