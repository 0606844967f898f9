"""Wrong winners, and whether a pad, a colour or a UID is favoured."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from pigasus.bench.races import Contender, RaceGrade, RaceResult, heats

LONGEST_LEADS_US = (1_000, 8_000, 50_000)
"""A third of the races is drawn below each, since only close ones can show a bias."""


@dataclass(frozen=True)
class Fairness:
    """The counts of each grade, and the p-value of each possible bias."""

    races: int
    dead_heats: int
    wrong: int
    unruled: int
    outside_margin: int
    p_values: dict[str, float]

    @property
    def sound(self) -> bool:
        return not (self.wrong or self.unruled or self.outside_margin)


def mixed_races(contender: Contender, seed: int, races: int) -> list[RaceResult]:
    chance, results = Random(f"leads {seed}"), list[RaceResult]()
    for heat in heats(seed, 8):
        if len(results) >= races:
            break
        leads_us = [chance.randint(0, chance.choice(LONGEST_LEADS_US)) for _ in heat.races]
        results += contender.run(heat, leads_us)
    return results[:races]


def weigh(results: Sequence[RaceResult]) -> Fairness:
    grades = Counter(result.grade for result in results)
    close = [
        result for result in results if result.lead_us <= LONGEST_LEADS_US[0] and result.winner is not None
    ]
    return Fairness(
        len(results),
        grades[RaceGrade.DEAD_HEAT],
        grades[RaceGrade.WRONG],
        grades[RaceGrade.NONE],
        sum(not result.margin_holds for result in results),
        {
            "pad": independence((result.race.pad, result.grade) for result in close),
            "colour": independence((result.race.colours, result.winner) for result in close),
            "UID": independence((_sorts_first(result.race.uids), result.winner) for result in close),
        },
    )


def independence(pairs: Iterable[tuple[Hashable, Hashable]]) -> float:
    """Pearson's chi-squared test: how likely so strong a link between the two would be by chance."""
    cells = Counter(pairs)
    rows, columns = Counter[Hashable](), Counter[Hashable]()
    for (row, column), count in cells.items():
        rows[row] += count
        columns[column] += count
    statistic = 0.0
    for row in rows:
        for column in columns:
            expected = rows[row] * columns[column] / cells.total()
            statistic += (cells[row, column] - expected) ** 2 / expected
    return chi_squared_tail(statistic, (len(rows) - 1) * (len(columns) - 1))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """By the recurrence of the incomplete gamma function (Abramowitz and Stegun, 26.4.8)."""
    if freedom < 1 or statistic <= 0:
        return 1.0
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else math.exp(-half)
    for n in range(2 - freedom % 2, freedom, 2):
        tail += math.exp(n / 2 * math.log(half) - half - math.lgamma(n / 2 + 1))
    return tail


def _sorts_first(uids: tuple[str, str]) -> bool:
    """In the order of anticollision, which goes by the first bit on the air that differs."""
    first, second = (int.from_bytes(bytes.fromhex(uid), "little") for uid in uids)
    differing = first ^ second
    return bool(first & differing & -differing)
