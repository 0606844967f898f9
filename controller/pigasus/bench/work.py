"""Measures how much of the time a node is awake, and how fast the simulator runs."""

import time
from dataclasses import dataclass
from random import Random

from pigasus.bench.races import COLOURS
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.sim.rigs import SimRig, make_rig
from pigasus.sim.stage import Stage

_PIGS = GAMES["pigs"]
_SETUP = Seating(tuple(Player(colour, colour.title()) for colour in COLOURS))
_CHIPS = [f"{colour}-{n}" for n in (1, 2, 3, 4) for colour in COLOURS]
_WINDOW_MS = 2000


@dataclass(frozen=True)
class AwakeShares:
    """The share of the time for which the busiest node is awake, in each situation."""

    bare: float
    """No round open, and nothing on the table."""
    with_cards: float
    """No round open, with a tagged trait card on each pad of the ring."""
    with_chips: float
    """The same, with the last round's animal and 16 chips not yet cleared away."""
    racing: float
    period_us: float
    """The mean time between requests to a free card in an open round."""


@dataclass(frozen=True)
class ReplaySpeed:
    """How long a game lasted on the virtual clock, and how much CPU time simulating it took."""

    simulated_s: float
    cpu_s: float


def awake(rig_name: str, seed: int) -> AwakeShares:
    shares = []
    for tagged in (False, True):
        rig = make_rig(rig_name, seed)
        stage = Stage(rig, seed)
        stage.begin("pigs", _SETUP, tagged_traits=tagged)
        shares.append(_share_awake(stage, rig))
    stage.put("seal", "centre")
    stage.wait(500)
    requests = rig.readers[9].requests
    racing = _share_awake(stage, rig)
    period_us = _WINDOW_MS * 1000 / (rig.readers[9].requests - requests)
    for chip, pad in zip(_CHIPS, _PIGS.traits, strict=False):
        stage.put(chip, pad.id)
    stage.wait(500)
    stage.press("end-round")
    stage.wait(2000)
    return AwakeShares(shares[0], shares[1], _share_awake(stage, rig), racing, period_us)


def _share_awake(stage: Stage, rig: SimRig) -> float:
    before = [(machine.next_us, machine.board.asleep_us) for machine in rig.machines]
    stage.wait(_WINDOW_MS)
    return max(
        1 - (machine.board.asleep_us - asleep_us) / (machine.next_us - began_us)
        for machine, (began_us, asleep_us) in zip(rig.machines, before, strict=True)
    )


def replay(rig: str, seed: int, rounds: int) -> ReplaySpeed:
    """Four players put 12 chips in each round, and three of those lose a race."""
    chance, began_s = Random(seed), time.process_time()
    stage = Stage(rig, seed)
    stage.begin("pigs", _SETUP)
    for animal in chance.sample(ANIMALS.cards, rounds):
        stage.put(animal.id, "centre")
        stage.wait(900)
        pads = chance.sample(_PIGS.traits, 9)
        for n, chip in enumerate(_CHIPS[:12]):
            stage.put(chip, pads[n - (n + 3) // 4].id)
            stage.wait(400 if n % 4 else 10)
        stage.press("end-round")
        stage.wait(1000)
        for piece in (animal.id, *_CHIPS[:12]):
            stage.lift(piece)
        stage.wait(1500)
    if len(stage.result()["rounds"]) != rounds:
        raise RuntimeError(f"The benchmark's game on {rig} did not reach its end.")
    return ReplaySpeed(stage.now_ms / 1000, time.process_time() - began_s)
