"""The show as a pure function: lines and the passing of time go in, and timed cues come out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from pigasus.show.cues import Cue, Light
from pigasus.show.lines import Line, Message, Order, Scene
from pigasus.words import Text

Pace: TypeAlias = Callable[[Text], int]
"""How many milliseconds a sentence is given."""

NEWS_SHOWN_MS = 4500
NEWS_IN_FULL_MS = 1500
"""News that has waited longer is said in brief."""
NEWS_STALE_MS = 9000
CALM_MS = 700
"""A prompt waits this long after the last move, so that players who know what to do are not nagged."""


@dataclass(frozen=True, slots=True)
class Timed:
    """A line, with the time at which it came, or at which it ends."""

    line: Line
    ms: int


@dataclass(frozen=True, slots=True)
class Show:
    """How far the show has come."""

    playing: Timed | None = None
    """The line that has the voice, with its end."""
    waiting: tuple[Timed, ...] = ()
    """Each with the time at which it came."""
    news: Timed | None = None
    """The news that is still in view, with its end."""
    told: frozenset[str] = frozenset()
    """The keys of the scene's lines that have had their turn."""
    calm_ms: int = 0
    """From when a prompt may be said."""
    scene: Scene = field(default_factory=Scene)
    lights: Mapping[str, Light] = field(default_factory=dict)
    due_ms: int | None = None
    """When it must be advanced again, even if nothing happens."""

    @property
    def presenting(self) -> Line | None:
        """The step of a presentation that is on, or that is about to begin."""
        lines = (each.line for each in (self.playing, *self.waiting) if each)
        return next((line for line in lines if line.step is not None), None)

    @property
    def notice(self) -> Message | None:
        """The message that is shown in place of the scene's."""
        if self.presenting:
            return self.presenting.message
        return self.news.line.message if self.news and not self.scene.urgent else None

    @property
    def prompts(self) -> dict[str, Line]:
        """Those of the scene that have not been said yet."""
        lines = self.scene.lines.items()
        return {key: line for key, line in lines if line.order is Order.PROMPT and key not in self.told}


def length_ms(line: Line, pace: Pace) -> int:
    return max(line.least_ms, pace(line.say) if line.say else 0)


def advance(
    show: Show, now_ms: int, lines: Sequence[Line], scene: Scene, pace: Pace
) -> tuple[Show, list[Cue]]:
    """The show at `now_ms`, and the cues that begin then. `lines` tell of what has just happened."""
    timely = {
        key: line
        for key, line in scene.lines.items()
        if line.order is not Order.PROMPT and key not in show.told
    }
    show = replace(
        show,
        playing=show.playing if show.playing and show.playing.ms > now_ms else None,
        news=show.news if show.news and show.news.ms > now_ms else None,
        told=(show.told & scene.lines.keys()).union(timely),
        calm_ms=now_ms + CALM_MS if lines or scene.lines.keys() - show.scene.lines.keys() else show.calm_ms,
        scene=scene,
    )
    cues: list[Cue] = []
    for line in (*lines, *timely.values()):
        show, begun = _take(show, line, now_ms, pace)
        cues += begun
    if show.playing is None:
        show, begun = _next_line(show, now_ms, pace)
        cues += begun
    lights = _lights(show)
    if lights != show.lights and not cues:
        cues.append(Cue(now_ms, "lights"))
    show = replace(show, lights=lights, due_ms=_due_ms(show, now_ms))
    return show, [replace(cue, lights=lights) for cue in cues]


def skipped(show: Show, now_ms: int) -> tuple[Show, Cue]:
    """The show without the rest of its presentation, and the cue that silences it."""
    waiting = tuple(each for each in show.waiting if each.line.step is None)
    playing = show.playing if show.playing and show.playing.line.kept else None
    cue = Cue(now_ms, "skipped", lights=show.lights, interrupts=playing is None)
    return replace(show, playing=playing, waiting=waiting), cue


def repeated(show: Show) -> Show:
    """The scene's prompts are to be said again, unless something is being said."""
    timely = {key for key, line in show.scene.lines.items() if line.order is not Order.PROMPT}
    return show if show.playing else replace(show, told=show.told & timely)


def _take(show: Show, line: Line, now_ms: int, pace: Pace) -> tuple[Show, list[Cue]]:
    """A new line begins at once, or takes its place among those that wait."""
    cuts = False
    if line.order in (Order.INTERRUPTS, Order.REPLACES):
        show = replace(show, waiting=tuple(each for each in show.waiting if each.line.kept), news=None)
        cuts = line.order is Order.INTERRUPTS and show.playing is not None and not show.playing.line.kept
    if line.order is Order.NEWS and (line.message or line.lights):
        show = replace(show, news=Timed(line, now_ms + max(NEWS_SHOWN_MS, length_ms(line, pace))))
    elif line.topic and show.news and show.news.line.topic == line.topic:
        show = replace(show, news=None)
    waiting = tuple(each for each in show.waiting if line.topic is None or each.line.topic != line.topic)
    show = replace(show, waiting=waiting, playing=None if cuts else show.playing)
    if not (show.playing or show.waiting):
        return _begin(show, line, now_ms, pace, cuts)
    cues = [Cue(now_ms, line.kind, interrupts=True)] if cuts else []
    if line.order in (Order.NEWS, Order.TIMED) or not length_ms(line, pace):
        cues += [Cue(now_ms, line.kind, sound=line.sound)] if line.sound else []
        line = replace(line, sound=None)
    if line.order is not Order.TIMED and length_ms(line, pace):
        show = replace(show, waiting=(*show.waiting, Timed(line, now_ms)))
    return show, cues


def _next_line(show: Show, now_ms: int, pace: Pace) -> tuple[Show, list[Cue]]:
    fresh = tuple(
        each for each in show.waiting if each.line.order is not Order.NEWS or now_ms - each.ms < NEWS_STALE_MS
    )
    show = replace(show, waiting=fresh[1:])
    if fresh:
        line, hurried = fresh[0].line, len(fresh) > 1 or now_ms - fresh[0].ms > NEWS_IN_FULL_MS
        return _begin(show, replace(line, say=line.brief) if hurried and line.brief else line, now_ms, pace)
    if show.prompts and now_ms >= show.calm_ms:
        key, line = next(iter(show.prompts.items()))
        return _begin(replace(show, told=show.told | {key}), line, now_ms, pace)
    return show, []


def _begin(show: Show, line: Line, now_ms: int, pace: Pace, cuts: bool = False) -> tuple[Show, list[Cue]]:
    if for_ms := length_ms(line, pace):
        show = replace(show, playing=Timed(line, now_ms + for_ms))
    elif not (line.sound or cuts):
        return show, []
    return show, [Cue(now_ms, line.kind, line.say, for_ms, line.sound, interrupts=cuts)]


def _lights(show: Show) -> Mapping[str, Light]:
    if show.presenting:
        return show.presenting.lights
    playing = show.playing if show.playing and show.playing.line.order is not Order.NEWS else None
    layers = [show.scene.lights, *(each.line.lights for each in (show.news, playing) if each)]
    return {pad: light for layer in layers for pad, light in layer.items()}


def _due_ms(show: Show, now_ms: int) -> int | None:
    times = [each.ms for each in (show.playing, show.news) if each]
    if show.prompts and not show.playing:
        times.append(max(now_ms, show.calm_ms))
    if show.scene.changes_in_ms is not None:
        times.append(now_ms + show.scene.changes_in_ms)
    return min(times, default=None)
