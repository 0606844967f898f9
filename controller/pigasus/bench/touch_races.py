"""Seeded races between modelled hands, and the statistics of their results."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from pigasus.bench.fairness import independence
from pigasus.bench.races import COLOURS, HEAT_US, Heat, PlannedRace, RaceGrade, RaceResult, raced_pads
from pigasus.sim.coupling import tag_reach
from pigasus.sim.hand import Hand
from pigasus.sim.receiver import Rc522Make, ThresholdSteps
from pigasus.sim.stage import seeded_uid

CHIPS = tuple(f"{colour}-{n}" for colour in COLOURS for n in (1, 2, 3, 4))
HEAT_SIZE = len(CHIPS) // 2
HEATS_PER_TABLE = 10
"""Then come other readers and other chips, so that no one table's ranges decide a figure."""
CLEAR_US = 30_000
"""From this gap up a race should be ruled right. Closer ones are those that could show a bias."""


class SetUpKind(Enum):
    """How the table has learned about its readers and chips."""

    REHEARSED = auto()
    """By the simulator's quick stand-in for the set-up."""
    PLAYED = auto()
    """By the ring walk and the tagging themselves, through the node. That takes longer than the races."""
    NONE = auto()
    """Only in play, as a table does that was set up before it timed touches."""


@dataclass(frozen=True)
class TouchCase:
    """The conditions for one table of `bench touch`."""

    name: str
    share: float
    """Of the races asked for."""
    make: Rc522Make = field(default_factory=Rc522Make)
    gaps_us: tuple[int, int] = (0, 100_000)
    hover_ms: int = 0
    """Of the later chip."""
    set_up: SetUpKind = SetUpKind.REHEARSED


CASES = {
    case.name: case
    for case in (
        TouchCase("plain", 1),
        TouchCase("hover", 0.2, gaps_us=(100_000, 400_000), hover_ms=500),
        TouchCase("no-steps", 0.2, Rc522Make(steps=ThresholdSteps.NONE)),
        TouchCase("uneven-steps", 0.2, Rc522Make(steps=ThresholdSteps.UNEVEN)),
        TouchCase("noisy", 0.2, Rc522Make(noise_db=3)),
        TouchCase("full-set-up", 0.2, set_up=SetUpKind.PLAYED),
        TouchCase("no-set-up", 0.2, set_up=SetUpKind.NONE),
    )
}


def touch_heats(case: TouchCase, table_seed: int) -> Iterator[tuple[Heat, list[int]]]:
    """An endless series of heats, each with the gaps between its touches. All of a
    table's chips run in each.
    """
    chance = Random(f"touches {table_seed}")
    while True:
        races = []
        for pad, (first, second) in zip(chance.sample(raced_pads(), HEAT_SIZE), _pairs(chance), strict=True):
            uids = seeded_uid(first, table_seed), seeded_uid(second, table_seed)
            races.append(
                PlannedRace(
                    pad,
                    chance.randrange(HEAT_US),
                    uids,
                    (_colour(first), _colour(second)),
                    table_seed,
                    (Hand.drawn(chance), Hand.drawn(chance, second=True, hover_ms=case.hover_ms)),
                )
            )
        yield Heat(tuple(races), chance.random()), [chance.randint(*case.gaps_us) for _ in races]


def _colour(chip: str) -> str:
    return chip.split("-")[0]


def _pairs(chance: Random) -> list[tuple[str, str]]:
    while True:
        chips = chance.sample(CHIPS, len(CHIPS))
        pairs = list(zip(chips[::2], chips[1::2], strict=True))
        if all(_colour(first) != _colour(second) for first, second in pairs):
            return pairs


@dataclass(frozen=True)
class Bias:
    """Whether a kind of chip does better in close races than it should."""

    share: float
    """Of the outright wins. Fair is one half."""
    p: float


@dataclass(frozen=True)
class TouchTally:
    """The results of one case on one contender, as shares of its races."""

    races: int
    wrong: float
    """Won outright by the later chip."""
    later_wins: float
    """The same, or by the toss of a dead heat."""
    dead_heats: float
    unruled: float
    right_when_clear: float
    margin_holds: float
    slow_hand: Bias
    far_chip: Bias
    p_colour: float


def tally(results: Sequence[RaceResult]) -> TouchTally:
    grades = Counter(result.grade for result in results)
    clear = [result.grade is RaceGrade.RIGHT for result in results if result.lead_us >= CLEAR_US]
    close = [result for result in results if result.lead_us < CLEAR_US]
    return TouchTally(
        len(results),
        grades[RaceGrade.WRONG] / len(results),
        _share([result.winner == 1 for result in results]),
        grades[RaceGrade.DEAD_HEAT] / len(results),
        grades[RaceGrade.NONE] / len(results),
        _share(clear),
        _share([result.margin_holds and result.grade is not RaceGrade.NONE for result in results]),
        _favour(close, lambda race: [-hand.speed_m_per_s for hand in race.hands or ()]),
        _favour(close, lambda race: [tag_reach(race.seed, uid) for uid in race.uids]),
        independence((result.race.colours, result.winner) for result in close if result.winner is not None),
    )


def _favour(results: Sequence[RaceResult], measure: Callable[[PlannedRace], list[float]]) -> Bias:
    """For the chip of each race that has more of the measure. Either chip is as likely to be that one."""
    more = [(values := measure(result.race)).index(max(values)) for result in results]
    pairs = list(zip(more, results, strict=True))
    won = [result.winner == n for n, result in pairs if result.grade in (RaceGrade.RIGHT, RaceGrade.WRONG)]
    return Bias(_share(won), independence((n, result.grade is RaceGrade.RIGHT) for n, result in pairs))


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else float("nan")
