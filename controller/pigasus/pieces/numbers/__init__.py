"""The numbers from 1 to 30. Every answer is computed."""

from collections.abc import Callable, Mapping
from math import isqrt
from pathlib import Path

from pigasus.pieces.data_file import read_data, read_traits
from pigasus.pieces.model import Card, Deck
from pigasus.words import Text, tr

_FOLDER = Path(__file__).parent


def _divisors(number: int) -> list[int]:
    return [each for each in range(1, number + 1) if number % each == 0]


def _triangle_rows(number: int) -> int:
    """How many full rows of a triangle this many marbles give."""
    return (isqrt(8 * number + 1) - 1) // 2


_RULES: dict[str, Callable[[int], bool]] = {
    "even": lambda number: number % 2 == 0,
    "odd": lambda number: number % 2 == 1,
    "prime": lambda number: len(_divisors(number)) == 2,
    "square": lambda number: isqrt(number) ** 2 == number,
    "triangle": lambda number: sum(range(_triangle_rows(number) + 1)) == number,
    "times-3": lambda number: number % 3 == 0,
    "times-4": lambda number: number % 4 == 0,
    "times-5": lambda number: number % 5 == 0,
    "under-10": lambda number: number < 10,
    "over-20": lambda number: number > 20,
}


def _card(number: int, name: Text, special_whys: Mapping[str, Text]) -> Card:
    traits = frozenset(trait for trait, holds in _RULES.items() if holds(number))
    why = {}
    if "odd" in traits and len(divisors := _divisors(number)) > 2:
        why["prime"] = tr(
            "{number} is odd, but it is {a} times {b}, so it is not prime.",
            number=number,
            a=divisors[1],
            b=divisors[-2],
        )
    if "square" in traits:
        why["square"] = tr("{side} rows of {side} marbles make a square.", side=isqrt(number))
    if "triangle" in traits:
        why["triangle"] = tr(
            "{number} marbles make a triangle with {rows} rows.", number=number, rows=_triangle_rows(number)
        )
    # The special ones are told first, and take the place of a computed one.
    return Card(f"number-{number}", name, traits, "computed", {**special_whys, **why, **special_whys})


NUMBERS = Deck(
    "numbers",
    tr("Numbers"),
    _FOLDER,
    traits=read_traits(_FOLDER),
    cards=tuple(
        _card(int(number), row["name"], row.get("why", {}))
        for number, row in read_data(_FOLDER / "numbers.toml").items()
    ),
    blank_picture="common/unknown-card",
    stored_as="numbers",
    cover="numbers/cover",
)
