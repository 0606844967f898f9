"""`python -m tests.benchmarks.traits`: how long the table takes to choose traits for the largest deck.

It is no test. Nine places have the most choices among 17 traits. The lobby asks again at each change.
"""

import random
import time

from pigasus.cards.editing import MOST_OWN
from pigasus.games.pigs.choosing import choose_traits
from pigasus.pieces import Card
from pigasus.pieces.animals import TRAIT_IDS
from pigasus.words import verbatim

if __name__ == "__main__":
    chance = random.Random(1)
    answers = (frozenset(chance.sample(TRAIT_IDS, 5)) for _ in range(MOST_OWN))
    cards = [Card(str(n), verbatim(str(n)), traits, "own") for n, traits in enumerate(answers)]
    for places in (5, 9):
        for asked in ("first", "again"):
            began = time.process_time()
            choose_traits(TRAIT_IDS, cards, places)
            print(
                f"{len(cards)} cards, {places} places, {asked}: {1000 * (time.process_time() - began):.0f} ms"
            )
