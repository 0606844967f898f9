"""Random games come out the same through the real driver as from exact sightings.

Hands move on a beat, and the rules' timings lie between beats, so no event is within 100 ms of a threshold.
"""

from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.sim.stage import Stage
from tests.stories.playing import every_rig

BEAT_MS = 450
TIMINGS = {"rounds": 2, "keep-place-ms": 1125, "all-placed-ms": 1125, "quiet-ms": 2025, "countdown-ms": 1000}
ANIMALS = ("seal", "badger", "giraffe", "gorilla")
CHIPS = [f"{colour}-{n}" for colour in ("red", "green", "blue") for n in (1, 2)]
PIGS = Seating(tuple(Player(seat, seat, None, {"chips": 2}) for seat in ("red", "green", "blue")), TIMINGS)
CHORDATA = Seating((Player("a", "Ada"), Player("b", "Ben")))


def pigs_beat(chance, pads, animals):
    """What happens on one beat, as (ms after it, verb, arguments)."""
    kind = chance.choices(("chips", "animal", "end-round", "undo", "wait"), (14, 2, 1, 0.5, 3))[0]
    if kind == "animal":
        animals.append(chance.choice(ANIMALS))
        return (
            [(0, "lift", (animals[-2],)), (0, "put", (animals[-1], "centre"))]
            if animals[-1] != animals[-2]
            else []
        )
    if kind != "chips":
        return [] if kind == "wait" else [(0, "press", (kind,))]
    moves, after_ms = [], 0
    for chip in chance.sample(CHIPS, chance.randint(1, 3)):
        lifts = chance.random() < 0.2
        moves.append((after_ms, "lift", (chip,)) if lifts else (after_ms, "put", (chip, chance.choice(pads))))
        after_ms += chance.choice((8, 8.5, 12))
    return moves


def pigs_game(chance):
    pads, animals = chance.sample([pad.id for pad in GAMES["pigs"].traits], 5), ["seal"]
    beats = [pigs_beat(chance, pads, animals) for _ in range(14)]
    first_race = [(0, "put", ("red-1", pads[0])), (8, "put", ("blue-1", pads[0]))]
    return [[(0, "put", ("seal", "centre"))], first_race, *beats, [(0, "press", ("end-round",))]]


def chordata_game(chance):
    beats = [[(0, "put", ("class-fishes", "centre"))], [(0, "lift", ("class-fishes",))]]
    for turn in range(4):
        card = chance.choice([*(f"fishes-{n}" for n in range(1, 8)), "food-1", "birds-1"])
        door = chance.choice([f"{'ba'[turn % 2]}-fishes"] * 4 + ["a-fishes", "b-discard"])
        beats += [[(0, "put", (card, door))], [(0, "lift", (card,))]]
    return beats


def outcome(rig, seed, game, setup, beats):
    stage = Stage(rig, seed)
    stage.begin(game, setup, tagged_traits=game == "pigs" and seed % 2 == 1)
    for n, beat in enumerate(beats):
        stage.until(n * BEAT_MS)
        for after_ms, verb, args in beat:
            timed = {} if verb == "press" else {"at_ms": n * BEAT_MS + after_ms}
            getattr(stage, verb)(*args, **timed)
    stage.wait(1000)
    result = stage.result()
    claims = [claim for scored in result.get("rounds", ()) for claim in scored["claims"].values()]
    return result, [claim.pop("margin_ms") for claim in claims]


@every_rig
@settings(max_examples=3, phases=[Phase.generate])
@given(seed=st.integers(1, 2**32))
def test_pigs_comes_out_as_on_the_ideal_rig(rig, seed):
    beats = pigs_game(Random(seed))
    ideal, gaps = outcome("ideal", seed, "pigs", PIGS, beats)
    real, margins = outcome(rig, seed, "pigs", PIGS, beats)
    assert real == ideal
    for gap, margin in zip(gaps, margins, strict=True):
        assert margin is gap is None or margin[0] <= gap[0] <= margin[1]


@every_rig
@settings(max_examples=2, phases=[Phase.generate])
@given(seed=st.integers(1, 2**32))
def test_chordata_comes_out_as_on_the_ideal_rig(rig, seed):
    beats = chordata_game(Random(seed))
    assert outcome(rig, seed, "chordata", CHORDATA, beats) == outcome(
        "ideal", seed, "chordata", CHORDATA, beats
    )
