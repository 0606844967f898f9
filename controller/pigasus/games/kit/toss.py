"""The toss of a coin that decides a dead heat between players of one age."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Coin: TypeAlias = Callable[[Sequence[str]], str]
"""Is given the seats in the order of their own draws, and names the winner."""

_coin: ContextVar[Coin | None] = ContextVar("coin", default=None)


def toss(seats: Sequence[str], names: Mapping[str, str], lot: str) -> str:
    """The seat that wins. Each player draws by name, so the verdict stays when colours are swapped."""

    def draw(seat: str) -> bytes:
        namesake = [each for each in names if names[each] == names[seat]].index(seat)
        return hashlib.sha256(f"{lot} {namesake} {names[seat]!a}".encode()).digest()

    order, coin = sorted(set(seats), key=draw), _coin.get()
    return coin(order) if coin and len(order) > 1 else order[0]


@contextmanager
def tossing_with(coin: Coin) -> Iterator[None]:
    """For playing a game again without its players' names, so that its tosses fall as they did."""
    token = _coin.set(coin)
    try:
        yield
    finally:
        _coin.reset(token)
