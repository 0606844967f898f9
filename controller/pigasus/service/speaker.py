"""Whether the table or the tablets speak, and the way to the table's speaker."""

import shutil
import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from pigasus.service.publisher import Publisher
from pigasus.show.cues import Sound
from pigasus.store import Store, default_directory
from pigasus.store.files import PHRASES_NAME
from pigasus.store.settings_keys import SPEAKER_KEY
from pigasus.words import Language

if TYPE_CHECKING:
    from pigasus.show.speaker.link import Report, SpeakerLink

Who: TypeAlias = Literal["table", "tablet"]
Status: TypeAlias = Literal[
    "speaks", "off", "tablet", "starting", "socket", "no-device", "no-programs", "failed"
]

OFF = "off"
"""In place of a device's name: the table never speaks."""
USUAL_VOLUME = 8
MOST_ASIDES = 12
"""Sentences and tunes that the pages may ask for in `ASIDES_US`."""
ASIDES_US = 2_000_000

_ECHO_US = 700_000
"""Two tablets that ask for the same within this time have seen the same thing."""


@dataclass(frozen=True, slots=True)
class SpeakerView:
    """While the table `speaks`, every tablet is silent. Otherwise the `status` says why it does not."""

    speaks: bool
    status: Status
    chosen: Who | None
    """By a parent. Until then the table speaks if it is sure to have a speaker."""
    volume: int
    natural: Sequence[str]
    """The languages that it speaks with a piper voice."""


class SpeakerControl:
    """The show's `Speaker`. It is silent until `start`, and runs no process while the tablets are chosen."""

    def __init__(self, store: Store, publisher: Publisher, now_us: Callable[[], int]) -> None:
        self._store = store
        self._publisher = publisher
        self._now_us = now_us
        self._device: str | None = OFF
        self._only_if_chosen = False
        stored = store.settings.get(SPEAKER_KEY, {})
        self._chosen: Who | None = stored.get("who")
        self._volume: int = stored.get("volume", USUAL_VOLUME)
        self._link: SpeakerLink | None = None
        self._report: Report | None = None
        self._early: tuple[str, Language, int] | None = None
        """What the show began to say while the process was starting."""
        self._asides: deque[tuple[int, object]] = deque(maxlen=MOST_ASIDES)
        self._players: set[int] = set()

    def start(self, device: str | None, *, simulated: bool) -> None:
        """With no `device` one is looked for, but a simulated table speaks only once a parent says so."""
        self._device, self._only_if_chosen = device, simulated and device is None
        self._follow_settings()
        self._publisher.subscribe(lambda _: self._follow_players())
        self._follow_players()

    def close(self) -> None:
        if self._link:
            self._link.close()

    def choose(self, who: Who | None, volume: int | None) -> None:
        """What is None stays as it is."""
        who, volume = who or self._chosen, volume or self._volume
        self._store.settings.set(SPEAKER_KEY, {"who": who, "volume": volume})
        self._chosen, self._volume = who, volume
        self._follow_settings()

    def tick(self) -> None:
        if self._link and (report := self._link.report) != self._report:
            was_speaking, self._report = self._speaking(), report
            if not was_speaking:
                self._begin_speaking()
            self._publisher.mark_changed()

    def view(self) -> SpeakerView:
        status, natural = self._status(), self._report.natural if self._report else ()
        return SpeakerView(status == "speaks", status, self._chosen, self._volume, natural)

    def say(self, sentence: str, language: Language, for_ms: int) -> None:
        if link := self._speaking():
            link.say(sentence, language, for_ms)
        elif self._status() == "starting":
            self._early = sentence, language, for_ms

    def play(self, sound: Sound) -> None:
        if link := self._speaking():
            link.play(sound)

    def hush(self) -> None:
        self._early = None
        if self._link:
            self._link.hush()

    def expect(self, sentences: Sequence[tuple[str, int]], language: Language) -> None:
        if link := self._speaking():
            link.expect(sentences, language)

    def takes_asides(self) -> bool:
        """False while the pages ask for too much."""
        return len(self._asides) < MOST_ASIDES or self._now_us() - self._asides[0][0] >= ASIDES_US

    def say_aside(self, sentence: str, language: Language, *, after: bool) -> None:
        if self._is_new(sentence) and (link := self._speaking()):
            link.say_aside(sentence, language, after=after)

    def play_aside(self, sound: Sound) -> None:
        if self._is_new(sound) and (link := self._speaking()):
            link.play_aside(sound)

    def _is_new(self, aside: object) -> bool:
        now_us = self._now_us()
        echo = any(earlier == aside and now_us - at_us < _ECHO_US for at_us, earlier in self._asides)
        if not echo:
            self._asides.append((now_us, aside))
        return not echo

    def _status(self) -> Status:
        if not self._report:
            return "off" if self._device == OFF else "tablet"
        found = self._report.found
        return "speaks" if found == "speaker" or (found == "socket" and self._chosen == "table") else found

    def _speaking(self) -> "SpeakerLink | None":
        return self._link if self._status() == "speaks" else None

    def _begin_speaking(self) -> None:
        early, self._early = self._early, None
        self.expect([], self._store.settings.get("language") or "en")
        if early:
            self.say(*early)

    def _follow_settings(self) -> None:
        wanted = self._chosen == "table" or not (self._chosen or self._only_if_chosen)
        if self._link and not wanted:
            self._link.stop()
            self._link = self._report = None
        if wanted and not self._link and self._device != OFF:
            from pigasus.show.speaker import link, voices

            data = self._store.directory
            folder = voices.folder_in(data or default_directory())
            self._link = link.SpeakerLink(self._device, folder, data / PHRASES_NAME if data else None)
            self._report = link.Report("starting")
        if self._link:
            self._link.set_volume(self._volume)

    def _follow_players(self) -> None:
        """A player who is deleted leaves no spoken name behind."""
        before, self._players = self._players, {player.id for player in self._store.players.all()}
        if before - self._players and self._store.directory:
            phrases = self._store.directory / PHRASES_NAME
            threading.Thread(target=shutil.rmtree, args=(phrases, True), name="forget-phrases").start()
