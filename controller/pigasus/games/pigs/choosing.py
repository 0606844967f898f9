"""The table's own choice of traits, where a topic has more than the table has places."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pigasus.pieces import Answers


class _Column(NamedTuple):
    """One trait's answers. Each number has a bit for each card."""

    trait: str
    right: int
    wrong: int
    """The cards on which a chip there costs a pig, which a close call does not."""
    close_calls: int
    """How many there are."""


class _Choice(NamedTuple):
    """Some traits, and the cards of which at least one or two of them are right or wrong."""

    traits: tuple[str, ...] = ()
    one_right: int = 0
    two_right: int = 0
    one_wrong: int = 0
    two_wrong: int = 0
    close_calls: int = 0

    def plus(self, column: _Column) -> "_Choice":
        return _Choice(
            (*self.traits, column.trait),
            self.one_right | column.right,
            self.two_right | self.one_right & column.right,
            self.one_wrong | column.wrong,
            self.two_wrong | self.one_wrong & column.wrong,
            self.close_calls + column.close_calls,
        )

    def merit(self) -> tuple[int, int, int, int]:
        return (
            self.one_right.bit_count(),
            (self.two_right & self.two_wrong).bit_count(),
            (self.one_right & self.one_wrong).bit_count(),
            -self.close_calls,
        )


def choose_traits(
    traits: Sequence[str], cards: Iterable[Answers], count: int, keep: Collection[str] = ()
) -> tuple[str, ...]:
    """The best `count` of the `traits` that include those to `keep`, in the order of `traits`.

    Every choice is tried. The best leaves the fewest cards with nothing to find. Among equals it gives the
    most cards two right and two wrong traits, then one of each, and then has the fewest close calls. After
    that the earlier traits win, so the same cards always give the same choice.
    """
    cards = list(cards)
    chosen = _best(tuple(_column(trait, cards) for trait in traits), count, frozenset(keep))
    return tuple(trait for trait in traits if trait in chosen)


def _column(trait: str, cards: Sequence[Answers]) -> _Column:
    right = _bits(trait in card.traits for card in cards)
    close = _bits(trait in card.close for card in cards)
    return _Column(trait, right, ~(right | close) & ((1 << len(cards)) - 1), close.bit_count())


def _bits(flags: Iterable[bool]) -> int:
    return int("".join(["01"[flag] for flag in flags]) or "0", 2)


# The lobby asks again at every change of the table's state.
@lru_cache(maxsize=8)
def _best(columns: tuple[_Column, ...], count: int, keep: frozenset[str]) -> tuple[str, ...]:
    kept = _Choice()
    for column in columns:
        if column.trait in keep:
            kept = kept.plus(column)
    free = [column for column in columns if column.trait not in keep]
    more = min(len(free), count - len(kept.traits))
    return max(_completions(kept, free, more), key=_Choice.merit).traits


def _completions(choice: _Choice, free: Sequence[_Column], more: int) -> Iterator[_Choice]:
    if more <= 0:
        yield choice
        return
    for index in range(len(free) - more + 1):
        yield from _completions(choice.plus(free[index]), free[index + 1 :], more - 1)
