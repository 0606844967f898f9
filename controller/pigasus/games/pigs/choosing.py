"""The table's own choice of traits, where a topic has more than the table has places."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pigasus.games.occasion import Occasion
from pigasus.games.seating import Seating
from pigasus.games.topics import TRAITS
from pigasus.pieces import Card
from pigasus.words import Malformed, tr

FEWEST_TRAITS = 5
"""A table with room for fewer is not offered the game, unless the topic has no more."""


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


def with_traits_that_fit(
    seating: Seating, traits: Sequence[str], cards: Sequence[Card], occasion: Occasion
) -> Seating:
    """The seating with one of the `traits` for each place, unless there is room for all.

    Those whose tagged cards lie on the table are among them. Raises `Malformed` if the family chose more.
    """
    places = len(occasion.ring) - 1
    if len(traits) <= places:
        return seating
    if TRAITS.value(seating):
        raise Malformed(
            "too-many-traits",
            tr(
                "{chosen} traits are chosen, and the table has room for {places}. "
                "Choose fewer, or play on the screen.",
                places=places,
                chosen=len(traits),
            ),
        )
    # Only a script plays on too small a table, and it finds there the first traits of the ring.
    lying = [pad for pad in occasion.ring if pad in occasion.seen or places < FEWEST_TRAITS]
    chosen = choose_traits(traits, [card for card in cards if card.in_deck], places, lying)
    return replace(seating, settings={**seating.settings, TRAITS.id: " ".join(chosen)})


def choose_traits(
    traits: Sequence[str], cards: Sequence[Card], count: int, keep: Collection[str | None] = ()
) -> tuple[str, ...]:
    """The best `count` of the `traits` that include those to `keep`, in the order of `traits`.

    Every choice is tried. The best leaves the fewest cards with nothing to find. Among equals it gives the
    most cards two right and two wrong traits, then one of each, and then has the fewest close calls. After
    that the earlier traits win, so the same cards always give the same choice.
    """
    chosen = _best(tuple(_column(trait, cards) for trait in traits), count, frozenset(keep))
    return tuple(trait for trait in traits if trait in chosen)


def _column(trait: str, cards: Sequence[Card]) -> _Column:
    right = _bits(trait in card.traits for card in cards)
    close = _bits(trait in card.close_calls for card in cards)
    return _Column(trait, right, ~(right | close) & ((1 << len(cards)) - 1), close.bit_count())


def _bits(flags: Iterable[bool]) -> int:
    return int("".join(["01"[flag] for flag in flags]) or "0", 2)


# The lobby asks again at every change of the table's state.
@lru_cache(maxsize=8)
def _best(columns: tuple[_Column, ...], count: int, keep: frozenset[str | None]) -> tuple[str, ...]:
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
