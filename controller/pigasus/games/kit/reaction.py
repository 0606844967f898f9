"""How long a computer player takes."""

import random


def reaction_us(chance: random.Random, median_s: float) -> int:
    """Like a child's: mostly near the median, and now and then much slower."""
    return round(chance.lognormvariate(0, 0.3) * median_s * 1_000_000)
