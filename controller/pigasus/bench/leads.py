"""The smallest lead that a contender rules right, and its share of right rulings at smaller ones."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from math import ceil

from pigasus.bench.races import Contender, Heat, RaceGrade, RaceResult, heats

_FINE = (100, 110, 125, 150, 175, 200, 220, *range(250, 400, 25), *range(400, 800, 50), 800, 900)
# Crowded races fail rarely over a wide range of leads, and each rung there costs hundreds of races.
_COARSE = (100, 125, 150, 200, 250, 300, 400, 500, 600, 800)


@dataclass(frozen=True)
class SmallestLead:
    """The smallest lead that was ruled right, and the curve below it."""

    lead_us: int | None
    """None where even the longest lead tried was not enough."""
    shares: dict[int, float]
    """Of right rulings, by lead."""


def rungs_us(size: int) -> Iterator[int]:
    """Leads from 0.1 ms to 8 s or so."""
    return (rung * 10**power for power in range(5) for rung in (_FINE if size == 1 else _COARSE))


def results_at(contender: Contender, seed: int, size: int, lead_us: int, races: int) -> Iterator[RaceResult]:
    """Lone races on different nodes run side by side, which only saves time."""
    lanes: dict[str, list[Heat]] = defaultdict(list)
    for heat in islice(heats(seed, size), ceil(races / size)):
        lanes[contender.node_of(heat.races[0].pad) if size == 1 else "all"].append(heat)
    for abreast in zip_longest(*lanes.values()):
        together = [heat for heat in abreast if heat]
        heat = Heat(tuple(race for heat in together for race in heat.races), together[0].phase)
        yield from contender.run(heat, [lead_us] * len(heat.races))


def smallest_lead(
    contender: Contender, seed: int, size: int, races: int, curve_races: int = 0
) -> SmallestLead:
    """Tries longer and longer leads, until at most one in 1,000 of `races` is not ruled right."""
    failed_us = []
    for lead_us in rungs_us(size):
        misses = 0
        for result in islice(results_at(contender, seed, size, lead_us, races), races):
            misses += result.grade is not RaceGrade.RIGHT
            if misses > races // 1000:
                failed_us.append(lead_us)
                break
        else:
            shares = {lead_us: 1 - misses / races}
            for below_us in _spaced(failed_us, lead_us) if curve_races else ():
                results = results_at(contender, seed, size, below_us, curve_races)
                shares[below_us] = sum(result.grade is RaceGrade.RIGHT for result in results) / curve_races
            return SmallestLead(lead_us, dict(sorted(shares.items())))
    return SmallestLead(None, {})


def _spaced(rungs: list[int], top_us: int) -> set[int]:
    shares = (0.05, 0.25, 0.5, 0.7, 0.85) if rungs else ()
    return {min(rungs, key=lambda rung: abs(rung - share * top_us)) for share in shares}
