"""How a hand brings a chip down on a card. Every number is an assumption; docs/simulator.md lists them."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, inf, sin, tau
from random import Random
from typing import NamedTuple

START_MM = 50
"""A hand's way begins this high above the card, which is outside every reader's field."""
ON_A_CHIP_MM = 6
SPEEDS_M_PER_S = (0.2, 1.5)
MOST_OFF_MM = 15
BOUNCES = (0.2, 0.5)
BOUNCING_SHARE = ON_TOP_SHARE = 0.3
HOVER_MM = (15, 30)
TREMOR_MM, TREMOR_PERIOD_US = 1, 100_000

_GRAVITY_MM_PER_US2 = 9.81e-9
_CORNERS = 32
"""A bounce, and each swing of a tremor, is drawn as this many straight pieces."""


class PathPoint(NamedTuple):
    """Where a chip is at one moment."""

    at_us: float
    height_mm: float
    off_mm: float
    """From the middle of the coil."""


class ChipPath:
    """Where a chip is at each moment: on straight lines between points, and at rest after the last."""

    def __init__(self, points: list[PathPoint]) -> None:
        self.points = points

    def at(self, at_us: float) -> PathPoint:
        points = self.points
        if at_us >= points[-1].at_us:
            return points[-1]
        index = bisect_right(points, (at_us, inf, inf))
        if not index:
            return points[0]
        (from_us, height_mm, off_mm), to = points[index - 1], points[index]
        share = (at_us - from_us) / (to.at_us - from_us)
        return PathPoint(
            at_us, height_mm + share * (to.height_mm - height_mm), off_mm + share * (to.off_mm - off_mm)
        )

    def below(self, height_mm: float) -> list[tuple[float, float]]:
        """The start and end of each time for which the chip is lower than that."""
        crossings = [self.points[0].at_us] if self.points[0].height_mm < height_mm else []
        for first, second in pairwise(self.points):
            if (first.height_mm < height_mm) != (second.height_mm < height_mm):
                share = (height_mm - first.height_mm) / (second.height_mm - first.height_mm)
                crossings.append(first.at_us + share * (second.at_us - first.at_us))
        return list(zip(crossings[::2], [*crossings[1::2], inf], strict=False))

    def nudge(self, at_us: float, off_mm: float, up_mm: float, for_us: float) -> None:
        """The chip slides to another place on its card, and half-way there it is `up_mm` higher."""
        rest = self.points[-1]
        at_us = max(at_us, rest.at_us)
        self.points += (
            rest._replace(at_us=at_us),
            PathPoint(at_us + for_us / 2, rest.height_mm + up_mm, (rest.off_mm + off_mm) / 2),
            PathPoint(at_us + for_us, rest.height_mm, off_mm),
        )


@dataclass(frozen=True)
class Hand:
    """How one chip is put down: straight down at a steady speed, perhaps hovering first or bouncing after."""

    speed_m_per_s: float = 0.6
    off_mm: float = 0
    bounce: float = 0
    """The share of its speed with which the chip jumps up once after it has touched."""
    hover_ms: float = 0
    hover_mm: float = 0
    on_top: bool = False
    """It touches another chip, and comes to rest on that."""

    @classmethod
    def drawn(cls, chance: Random, *, second: bool = False, hover_ms: float = 0) -> "Hand":
        """A random hand, like any child's. Only the `second` chip on a card can come to rest on another."""
        return cls(
            speed_m_per_s=chance.uniform(*SPEEDS_M_PER_S),
            off_mm=chance.uniform(0, MOST_OFF_MM),
            bounce=chance.uniform(*BOUNCES) if chance.random() < BOUNCING_SHARE else 0,
            hover_ms=hover_ms,
            hover_mm=chance.uniform(*HOVER_MM) if hover_ms else 0,
            on_top=second and chance.random() < ON_TOP_SHARE,
        )

    @property
    def rest_mm(self) -> float:
        return ON_A_CHIP_MM if self.on_top else 0

    @property
    def approach_us(self) -> int:
        """From the start of the way to the touch."""
        return ceil(self._takes_us(START_MM - self.rest_mm) + 1000 * self.hover_ms)

    def touch_us(self, at_us: int | None, now_us: int) -> int:
        """Checks that there is time to touch at `at_us`. Without one, gives the soonest time."""
        soonest_us = now_us + self.approach_us
        if at_us is not None and at_us < soonest_us:
            raise ValueError(f"This hand must set out {self.approach_us} µs before it touches.")
        return soonest_us if at_us is None else at_us

    def way(self, touch_us: float) -> ChipPath:
        corners = [(touch_us - self.approach_us, float(START_MM))]
        if self.hover_ms:
            corners += self._hovering(touch_us)
        corners.append((touch_us, self.rest_mm))
        if self.bounce:
            corners += self._bouncing(touch_us)
        return ChipPath([PathPoint(at_us, height_mm, self.off_mm) for at_us, height_mm in corners])

    def _takes_us(self, mm: float) -> float:
        return 1000 * mm / self.speed_m_per_s

    def _hovering(self, touch_us: float) -> list[tuple[float, float]]:
        until_us, for_us = touch_us - self._takes_us(self.hover_mm - self.rest_mm), 1000 * self.hover_ms
        pieces = ceil(_CORNERS * for_us / TREMOR_PERIOD_US)
        left_us = (for_us * n / pieces for n in range(pieces, -1, -1))
        return [
            (until_us - us, self.hover_mm + TREMOR_MM * sin(tau * us / TREMOR_PERIOD_US)) for us in left_us
        ]

    def _bouncing(self, touch_us: float) -> list[tuple[float, float]]:
        for_us = 2 * self.bounce * self.speed_m_per_s / 1000 / _GRAVITY_MM_PER_US2
        since_us = (for_us * n / _CORNERS for n in range(1, _CORNERS + 1))
        return [
            (touch_us + us, self.rest_mm + _GRAVITY_MM_PER_US2 * us * (for_us - us) / 2) for us in since_us
        ]
