"""The seeded races that every contender runs, and how each verdict is graded against the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from random import Random
from typing import NamedTuple, Protocol

from pigasus.rig import load_rig
from pigasus.sim.hand import Hand

COLOURS = ("red", "green", "blue", "yellow")
HEAT_US = 100_000
"""The races of one heat all begin within this time."""


@dataclass(frozen=True, slots=True)
class PlannedRace:
    """Two chips that are to come to one pad."""

    pad: int
    at_us: int
    """When the first chip comes, from the start of the heat."""
    uids: tuple[str, str]
    colours: tuple[str, str]
    seed: int
    hands: tuple[Hand, Hand] | None = None
    """Without them the chips are put. With them, `seed` is that of the table and its ranges."""


@dataclass(frozen=True, slots=True)
class Heat:
    """Races that are run together, each on a different pad."""

    races: tuple[PlannedRace, ...]
    phase: float
    """Where in the contender's own cycle the heat starts, from 0 to 1."""

    def touches(self, leads_us: Sequence[int]) -> list["PlannedTouch"]:
        """Every chip's touch, timed from when the first hand may set out."""
        chips = [
            PlannedTouch(race, uid, race.hands[n] if race.hands else None, race.at_us + n * lead_us)
            for race, lead_us in zip(self.races, leads_us, strict=True)
            for n, uid in enumerate(race.uids)
        ]
        lead_in_us = max([0, *(chip.hand.approach_us - chip.at_us for chip in chips if chip.hand)])
        return [chip._replace(at_us=lead_in_us + chip.at_us) for chip in chips]


class PlannedTouch(NamedTuple):
    """When and how one chip of a race comes down."""

    race: PlannedRace
    uid: str
    hand: Hand | None
    at_us: int


class RaceGrade(StrEnum):
    """How a verdict compares with what really happened. `NONE` means that no verdict was given."""

    RIGHT = "right"
    DEAD_HEAT = "dead heat"
    WRONG = "wrong"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class RaceResult:
    """One race, its true lead and its grade."""

    race: PlannedRace
    lead_us: int
    grade: RaceGrade
    winner: int | None = None
    """0 for the first chip, 1 for the second; in a dead heat, by the toss."""
    margin_holds: bool = True


def graded(
    race: PlannedRace, lead_us: int, winner: int | None, dead_heat: bool, margin_ms: Sequence[float] | None
) -> RaceResult:
    """Classes a verdict. The margin is the least and the most by which the winner is said to have led."""
    if winner is None:
        return RaceResult(race, lead_us, RaceGrade.NONE)
    holds = margin_ms is not None and margin_ms[0] <= (-lead_us if winner else lead_us) / 1000 <= margin_ms[1]
    grade = RaceGrade.DEAD_HEAT if dead_heat else RaceGrade.WRONG if winner else RaceGrade.RIGHT
    return RaceResult(race, lead_us, grade, winner, holds)


class Contender(Protocol):
    """Something that can time races: our nodes, or a stock library."""

    def run(self, heat: Heat, leads_us: Sequence[int]) -> list[RaceResult]: ...

    def node_of(self, pad: int) -> str:
        """The node that scans this pad. Races on different nodes do not disturb each other."""


@cache
def raced_pads() -> range:
    """Every pad but the centre. All contenders have the pads of the rig `pi`, and so run the same races."""
    return range(1, len(load_rig("pi").readers))


def sticker_uid(chance: Random) -> str:
    return "04" + chance.randbytes(6).replace(b"\x88", b"\x89").hex().upper()


def heats(seed: int, size: int) -> Iterator[Heat]:
    """An endless series of heats of `size` races. Every chip has a new UID."""
    chance = Random(f"heats {seed} {size}")
    while True:
        races = []
        for pad in chance.sample(raced_pads(), size):
            first, second = chance.sample(COLOURS, 2)
            at_us = chance.randrange(HEAT_US) if size > 1 else 0
            uids = sticker_uid(chance), sticker_uid(chance)
            races.append(PlannedRace(pad, at_us, uids, (first, second), chance.getrandbits(32)))
        yield Heat(tuple(races), chance.random())
