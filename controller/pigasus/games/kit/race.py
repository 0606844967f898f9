"""Rules a race between chips on one pad: who won, why, and by how much.

Only the chips' spans count, never the order of the events. Where the spans cannot tell the chips apart it is
a dead heat, which goes to the younger player, or else to the toss of a coin.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from pigasus.games.kit.toss import toss
from pigasus.table.referee import Span, beats, certainly_before, margin_us, same_request

# Several times the uncertainty of a touch, so a chip that comes later than this has lost beyond doubt.
_FINAL_AFTER_US = 300_000


class WonBy(StrEnum):
    """Why one chip was put before another."""

    SPEED = "speed"
    SEEN_FIRST = "seen-first"
    YOUNGER = "younger"
    TOSS = "toss"
    PARENT = "parent"

    @property
    def dead_heat(self) -> bool:
        return self in (WonBy.YOUNGER, WonBy.TOSS)


class Person(Protocol):
    """What decides a dead heat."""

    @property
    def name(self) -> str: ...
    @property
    def age(self) -> int | None: ...


@dataclass(frozen=True, slots=True)
class Racer:
    """One chip in a race."""

    seat: str
    span: Span
    earlier_span: Span | None = None
    """When it first came to this pad, if it has been silent in between."""

    @property
    def first_span(self) -> Span:
        return self.earlier_span or self.span


@dataclass(frozen=True, slots=True)
class Rival:
    """Another player's chip that the winner was put before."""

    seat: str
    span: Span
    by: WonBy
    margin_us: tuple[int, int]
    """The least and the most by which the winner led."""

    @classmethod
    def behind(cls, winner: Span, seat: str, span: Span, by: WonBy) -> "Rival":
        return cls(seat, span, by, margin_us(winner, span))


@dataclass(frozen=True, slots=True)
class Verdict:
    """The winner of a race, and each chip of another player that it beat."""

    winner: Racer
    rivals: tuple[Rival, ...]


def rule(racers: Sequence[Racer], people: Mapping[str, Person], lot: str, dead_heat_us: int = 0) -> Verdict:
    """`lot` seeds the toss: give each race its own. A lead of up to `dead_heat_us` is a dead heat."""
    fastest = [one for one in racers if not any(beats(two.span, one.span, dead_heat_us) for two in racers)]
    tied = [one for one in fastest if not any(_lay_first(two, one, dead_heat_us) for two in fastest)]
    youngest = _youngest(tied, people)
    lucky = toss([each.seat for each in youngest], {seat: people[seat].name for seat in people}, lot)
    winner = min((each for each in youngest if each.seat == lucky), key=lambda each: each.span.by_us)

    def rival(other: Racer) -> Rival:
        if other not in fastest:
            return Rival.behind(winner.span, other.seat, other.span, WonBy.SPEED)
        if other not in tied:
            # The loser may have lain there unheard from the moment when the winner fell silent.
            most_us = margin_us(winner.first_span, other.first_span)[1]
            return Rival(other.seat, other.span, WonBy.SEEN_FIRST, (0, most_us))
        ours, theirs = people[winner.seat].age, people[other.seat].age
        younger = ours is not None and theirs is not None and ours < theirs
        return Rival.behind(winner.span, other.seat, other.span, WonBy.YOUNGER if younger else WonBy.TOSS)

    return Verdict(winner, tuple(rival(other) for other in racers if other.seat != winner.seat))


@dataclass(frozen=True, slots=True)
class Race:
    """A race that is ruled once. A game keeps it in its state, and rules it on a `Deadline` at `final_us`."""

    start: Span
    racers: tuple[Racer, ...] = ()

    @classmethod
    def starting(cls, at_us: int) -> "Race":
        return cls(Span.exactly(at_us))

    def joined(self, seat: str, span: Span) -> "Race":
        """With one more chip, unless that came before the start."""
        if certainly_before(span, self.start):
            return self
        return replace(self, racers=(*self.racers, Racer(seat, span)))

    @property
    def final_us(self) -> int | None:
        """From when no chip can change the verdict. The table reports all earlier ones before a deadline."""
        return min((racer.span.by_us + _FINAL_AFTER_US for racer in self.racers), default=None)


def _lay_first(one: Racer, other: Racer, dead_heat_us: int) -> bool:
    """Chips that silenced each other are heard again in one request. The one that landed first is below."""
    return same_request(one.span, other.span) and beats(one.first_span, other.first_span, dead_heat_us)


def _youngest(racers: Sequence[Racer], people: Mapping[str, Person]) -> list[Racer]:
    """A player whose age is not given is neither older nor younger than anybody."""
    ages = [people[racer.seat].age for racer in racers]
    least = min((age for age in ages if age is not None), default=None)
    return [racer for racer, age in zip(racers, ages, strict=True) if age in (None, least)]
