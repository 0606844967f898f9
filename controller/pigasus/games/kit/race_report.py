"""A race as the tablet and `pigasus replay` tell it. A report claims no more than the spans prove."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigasus.games.kit.race import Racer, Rival, WonBy
from pigasus.table.referee import Span
from pigasus.words import Text, tr

_A_WHISKER_MS = 100
_HOW = {
    WonBy.YOUNGER: "in a dead heat, as the younger",
    WonBy.TOSS: "in a dead heat, by the toss of a coin",
    WonBy.SEEN_FIRST: "as the first seen there",
    WonBy.PARENT: "by a parent's word",
}


@dataclass(frozen=True, slots=True)
class Arrival:
    """When a chip came, counted from the start of the race: at the earliest, most likely, and latest."""

    seat: str
    from_ms: float
    at_ms: float
    to_ms: float
    level: bool = False
    """It is one of the chips of a dead heat."""


@dataclass(frozen=True)
class RaceReport:
    """Who won a race, against whom most narrowly, and how."""

    winner: str
    loser: str
    by: WonBy
    dead_heat: bool
    margin_ms: tuple[float, float] | None
    """The least and the most by which the winner led. None where a parent decided."""
    arrivals: tuple[Arrival, ...]

    def how(self) -> str:
        """How it was won, as in "by 12 to 20 ms"."""
        least_ms, most_ms = self.margin_ms or (0, 0)
        lead = f"{most_ms:.10g}" if least_ms == most_ms else f"{least_ms:.10g} to {most_ms:.10g}"
        return _HOW.get(self.by, f"by {lead} ms")


@dataclass(frozen=True, slots=True)
class PastRace:
    """A race as the history lists it: for this `pad`, while this `card` was being played."""

    card: str | None
    pad: str
    winner: str
    loser: str
    by: WonBy
    margin_ms: tuple[float, float] | None


def report(winner: Racer, rivals: Sequence[Rival], start: Span, by_parent: bool = False) -> RaceReport | None:
    """None where the winner had no rival."""
    if not rivals:
        return None
    rivals = sorted(rivals, key=lambda each: (not each.by.dead_heat, each.margin_us[::-1]))
    by = WonBy.PARENT if by_parent else rivals[0].by
    least_ms, most_ms = (min(each.margin_us[end] for each in rivals) / 1000 for end in (0, 1))
    spans = [(winner.seat, winner.span, by), *((each.seat, each.span, each.by) for each in rivals)]
    arrivals = tuple(
        _arrival(seat, span, start, ruled.dead_heat)
        for seat, span, ruled in spans
        if by not in (WonBy.PARENT, WonBy.SEEN_FIRST)
    )
    margin_ms = None if by is WonBy.PARENT else (least_ms, most_ms)
    return RaceReport(winner.seat, rivals[0].seat, by, by.dead_heat, margin_ms, arrivals)


def _arrival(seat: str, span: Span, start: Span, level: bool) -> Arrival:
    from_ms, at_ms, to_ms = (
        (us - start.by_us) / 1000 for us in (span.after_us, span.likeliest_us, span.by_us)
    )
    return Arrival(seat, from_ms, at_ms, to_ms, level)


def closeness(race: RaceReport) -> list[Text]:
    """What a child is told of a close race, if it was one."""
    if race.by is WonBy.YOUNGER:
        return [tr("It goes to the younger one.")]
    if race.by is WonBy.TOSS:
        return [tr("The table tossed a coin.")]
    close = race.by is WonBy.SPEED and race.margin_ms is not None and race.margin_ms[1] < _A_WHISKER_MS
    return [tr("By a whisker!")] if close else []
