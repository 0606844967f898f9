"""What the table has learned of each reader's range and each tag's reach, and what follows for a landing.

A tag's range on a reader is the reader's own range times the tag's reach. Both are kept as chances over a
grid, because a chip that is louder than the highest threshold shows only that its range is at least so much.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log, sqrt
from operator import mul
from typing import Any

from pigasus.table.touch.levels import GRID_DB

DB_PER_MM = 1.25
"""How fast a reply grows louder as the chip comes down."""
KNEE_DB = 3
"""The last millimetres add less than that, so a chip lies this much under where a straight rise would end."""
CHIP_MM = 6
MOST_TAGS = 256

_RANGES_MM = range(2, 37)
_REACHES = [0.8 + 0.05 * step for step in range(9)]
# Assumed: ranges of 18 to 30 mm and reaches of 0.85 to 1.15. Others are possible, and can be learned.
_ANY_READER = [1 if 18 < mm < 30 else 0.5 if mm in (18, 30) else 0.015 for mm in _RANGES_MM]
_ANY_TAG = [0.02, 0.5, 1, 1, 1, 1, 1, 0.5, 0.02]
# Each landing gives up this share of what was learned, so a changed module or table top is learned anew.
_FORGETTING = 0.005
# How much quieter than in the middle of the card a chip is, in dB, and how often.
_OFF_CENTRE = {-1: 0.04, 0: 0.33, 1: 0.26, 2: 0.17, 3: 0.13, 4: 0.07}
_ON_A_CHIP_DB, _ON_A_CHIP_SHARE = 5, 0.3
_HOVER_DB = range(15, 35)
_ANY_LEVEL = 2e-4
"""The chance of each level for reasons that nothing here foresees."""
_CELLS = [[round(DB_PER_MM * mm * reach - KNEE_DB) - GRID_DB[0] for reach in _REACHES] for mm in _RANGES_MM]
"""By range and reach, the place in `GRID_DB` of a chip that lies in the middle."""
_PLACES = range(_CELLS[0][0], _CELLS[-1][-1] + 1)


@dataclass(frozen=True, slots=True)
class RestingLevel:
    """The estimated level of a chip that lies. Its standard deviation is in two parts."""

    db: float
    own_db: float
    shared_db: float
    """The part that follows from not knowing the reader's range."""


class Ranges:
    """For each reader the chance of each range, and for each tag the chance of each reach."""

    def __init__(self) -> None:
        self.readers: dict[int, list[float]] = {}
        self.tags: dict[str, list[float]] = {}
        """The tag that landed last comes last."""

    def dump(self) -> dict[str, Any]:
        return {
            "readers": {str(reader): _packed(weights) for reader, weights in self.readers.items()},
            "tags": {uid: _packed(weights) for uid, weights in self.tags.items()},
        }

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Ranges":
        """Raises `ValueError` for weights over other grids than these."""
        ranges = cls()
        ranges.readers = {int(key): _unpacked(text, _ANY_READER) for key, text in dumped["readers"].items()}
        ranges.tags = {uid: _unpacked(text, _ANY_TAG) for uid, text in dumped["tags"].items()}
        return ranges

    def resting(self, reader: int, uid: str, chances: Sequence[float]) -> RestingLevel:
        """Estimates the level of a chip that lies on the card. `chances` is the likelihood of each level."""
        firsts = list(map(mul, chances, GRID_DB))
        by_range = [
            self._by_range(reader, uid, _explained(weights, crowded=False))
            for weights in (chances, firsts, list(map(mul, firsts, GRID_DB)))
        ]
        total, first, second = map(sum, by_range)
        mean_db = first / total
        shared = sum(
            weight * (sum_ / weight - mean_db) ** 2 for weight, sum_, _ in zip(*by_range, strict=True)
        )
        return RestingLevel(
            mean_db, sqrt(max(0, (second - shared) / total - mean_db**2)), sqrt(shared / total)
        )

    def hover_odds(self, reader: int, uid: str, chances: Sequence[float], crowded: bool) -> float:
        """How much better hovering explains a level than lying. `crowded`: it may lie on another chip."""
        hovering = {
            place: sum(chances[max(0, place - _HOVER_DB[-1]) : max(0, place - _HOVER_DB[0] + 1)])
            / len(_HOVER_DB)
            for place in _PLACES
        }
        lying = _explained(chances, crowded)
        return sum(self._by_range(reader, uid, hovering)) / sum(self._by_range(reader, uid, lying))

    def learn(self, reader: int, uid: str, chances: Sequence[float], crowded: bool) -> None:
        """Updates the reader's range and the tag's reach from one chip that lies."""
        explained = _explained(chances, crowded)
        ranges = self.readers.get(reader, _ANY_READER)
        by_reach = [
            weight * sum(each * explained[row[column]] for each, row in zip(ranges, _CELLS, strict=True))
            for column, weight in enumerate(self.tags.get(uid, _ANY_TAG))
        ]
        self.readers[reader] = _faded(self._by_range(reader, uid, explained), _ANY_READER)
        self.tags.pop(uid, None)
        self.tags[uid] = _faded(by_reach, _ANY_TAG)
        if len(self.tags) > MOST_TAGS:
            del self.tags[next(iter(self.tags))]

    def _by_range(self, reader: int, uid: str, by_place: dict[int, float]) -> list[float]:
        reaches = self.tags.get(uid, _ANY_TAG)
        return [
            weight * sum(map(mul, reaches, map(by_place.__getitem__, row)))
            for weight, row in zip(self.readers.get(reader, _ANY_READER), _CELLS, strict=True)
        ]


@cache
def _losses(crowded: bool) -> list[float]:
    """The chances of each loss in dB, from the largest down to -1."""
    on_top = _ON_A_CHIP_SHARE * crowded
    return [
        (1 - on_top) * _OFF_CENTRE.get(db, 0) + on_top * _OFF_CENTRE.get(db - _ON_A_CHIP_DB, 0)
        for db in range(max(_OFF_CENTRE) + _ON_A_CHIP_DB, -2, -1)
    ]


def _explained(weights: Sequence[float], crowded: bool) -> dict[int, float]:
    """By a chip's level in the middle of the card, the mean weight of the levels at which it may lie."""
    losses, unforeseen = _losses(crowded), _ANY_LEVEL * sum(weights)
    padded = [*[weights[0]] * (len(losses) - 2), *weights]
    return {
        place: unforeseen + sum(map(mul, losses, padded[place : place + len(losses)])) for place in _PLACES
    }


def _faded(weights: Sequence[float], unlearned: Iterable[float]) -> list[float]:
    """Mixes a little of the prior back in, so that old landings count less and less."""
    prior = list(unlearned)
    kept, forgotten = (1 - _FORGETTING) / sum(weights), _FORGETTING / sum(prior)
    return [kept * weight + forgotten * each for weight, each in zip(weights, prior, strict=True)]


def _packed(weights: Sequence[float]) -> str:
    """A byte for each weight: minus ten times its logarithm."""
    return bytes(min(255, round(-10 * log(weight))) for weight in weights).hex()


def _unpacked(text: str, like: Sequence[float]) -> list[float]:
    return [exp(-byte / 10) for byte, _ in zip(bytes.fromhex(text), like, strict=True)]
