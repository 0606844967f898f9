"""Plays Pigs for hours, and compares each scoring with what the simulated hands really did."""

import gc
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from pigasus.bench.races import COLOURS
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.sim.faults import FAULTS
from pigasus.sim.hand import Hand
from pigasus.sim.ideal import IdealRig
from pigasus.sim.rigs import SimRig, make_rig
from pigasus.sim.stage import Stage
from pigasus.store import Store

_PIGS = GAMES["pigs"]
_TRAITS = [pad.id for pad in _PIGS.traits]
_PLAYERS = tuple(Player(colour, colour.title(), 5 + n) for n, colour in enumerate(COLOURS))
_RECOVERY_MS = 3000
_GAPS_MS = (30, 100)
"""Between two touches on one card. Closer races are the touch benchmark's, which allows for a few errors."""
_MEMORY_SAMPLES = 24
_MOST_GROWTH = 1.05
"""What is in flight at the end of a game varies by a few per cent."""
_VALUES = {"noise": 0.3, "stray": 0.1, "weak": 0.2, "drag": 0.1, "link-noise": 0.3}
_LONGEST_MS = {"blink": 200, "fringe": 50, "pause": 1000, "stall": 2000}


@dataclass
class SoakRecord:
    """What was played on one rig, and every wrong claim, lost claim and leak that was found."""

    name: str
    simulated_s: float = 0
    rounds: int = 0
    claims: int = 0
    faults: int = 0
    phantom: list[str] = field(default_factory=list)
    """Claims by a chip that did not lie there, or that was certainly not first."""
    lost: list[str] = field(default_factory=list)
    blocks: list[int] = field(default_factory=list)
    """The memory blocks that Python held, counted between games at even intervals."""

    @property
    def findings(self) -> list[str]:
        half_way, end = self.blocks[len(self.blocks) // 2], self.blocks[-1]
        leaks = [f"memory grew from {half_way} to {end} blocks"] if end > half_way * _MOST_GROWTH else []
        return self.phantom + self.lost + leaks


def soak(rig: str, seconds: float, seed: int) -> SoakRecord:
    """A register-level rig gets faults at random, and its nodes' counters wrap half-way."""
    record, chance = SoakRecord(rig), Random(f"soak {seed}")
    table = (
        IdealRig(len(_PIGS.pads)) if rig == "ideal" else make_rig(rig, seed, wrap_us=round(seconds * 1e6 / 2))
    )
    with tempfile.TemporaryDirectory(prefix="pigasus-soak-") as folder:
        store = Store.open(Path(folder))
        stage = Stage(table, seed, store)
        while table.now_us < seconds * 1e6:
            stage.begin("pigs", Seating(_PLAYERS, seed=chance.getrandbits(32)), tagged_traits=True)
            for animal in chance.sample([card.id for card in ANIMALS.cards], 5):
                _round(stage, animal, chance, record)
            stage.outcomes.clear()
            if table.now_us >= seconds * 1e6 * len(record.blocks) / _MEMORY_SAMPLES:
                gc.collect()
                record.blocks.append(sys.getallocatedblocks())
        store.close()
    record.simulated_s = table.now_us / 1e6
    return record


def _round(stage: Stage, animal: str, chance: Random, record: SoakRecord) -> None:
    stage.land(animal, "centre", hand=Hand.drawn(chance))
    stage.wait(chance.uniform(900, 1800))
    # One chip stays in hand, so that the round does not close by itself.
    chips = chance.sample([f"{colour}-{n}" for colour in COLOURS for n in (1, 2, 3, 4)], 15)
    pads, used = chance.sample(_TRAITS, 8), []
    lying: dict[str, list[str]] = {}
    faults: list[tuple[str, str | int]] = []
    for pad in pads[: chance.randint(3, 7)]:
        if isinstance(stage.rig, SimRig) and chance.random() < 0.5:
            faults.append(_inject(stage, stage.rig, chance.choice(pads), chance))
        lying[pad] = [chips.pop() for _ in range(chance.randint(1, 2))]
        used += lying[pad]
        _race(stage, lying[pad], pad, chance)
        stage.wait(chance.uniform(100, 900))
    for kind, where in faults:
        stage.mend(kind, where)
    stage.wait(_RECOVERY_MS if faults else 500)
    _withdraw_or_move_one(stage, lying, pads[-1], chance)
    scored = len(stage.result()["rounds"])
    stage.press("end-round")
    stage.wait(1500)
    rounds = stage.result()["rounds"]
    claims = rounds[-1]["claims"] if len(rounds) > scored else {}
    place = f"{stage.rig.now_us / 1e6:.0f} s, {animal}, faults {faults}"
    for pad, claim in claims.items():
        seats = [chip.split("-")[0] for chip in lying.get(pad, ())]
        if claim["player"] not in (seats if claim["dead_heat"] else seats[:1]):
            record.phantom.append(f"{place}: {pad} went to {claim['player']}, with {lying.get(pad)} on it")
    record.lost += [f"{place}: nobody got {pad}" for pad in lying if pad not in claims]
    record.rounds += 1
    record.claims += len(claims)
    record.faults += len(faults)
    for piece in (animal, *used):
        stage.lift(piece)
    stage.wait(chance.uniform(1000, 3000))


def _race(stage: Stage, chips: list[str], pad: str, chance: Random) -> None:
    hands = [Hand.drawn(chance, second=n > 0) for n in range(len(chips))]
    at_ms = stage.now_ms + max(hand.approach_us for hand in hands) / 1000 + 1
    for chip, hand in zip(chips, hands, strict=True):
        stage.land(chip, pad, at_ms, hand)
        at_ms += chance.uniform(*_GAPS_MS)
    stage.until(at_ms)


def _withdraw_or_move_one(stage: Stage, lying: dict[str, list[str]], free_pad: str, chance: Random) -> None:
    """One chip is withdrawn or moved, and the card passes to the chip behind it."""
    pad = chance.choice(list(lying))
    chip = lying[pad].pop(chance.randrange(len(lying[pad])))
    if not lying[pad]:
        del lying[pad]
    if chance.random() < 0.5:
        stage.lift(chip)
    else:
        stage.until(stage.land(chip, free_pad, hand=Hand.drawn(chance)))
        lying[free_pad] = [chip]
    # As docs/pigs.md says, a chip that is lifted up to 200 ms before the round closes may still count.
    stage.wait(chance.uniform(200, 600))


def _inject(stage: Stage, rig: SimRig, pad: str, chance: Random) -> tuple[str, str | int]:
    kind = chance.choice(list(FAULTS))
    where = chance.randint(1, len(rig.machines)) if FAULTS[kind].of_node else pad
    most = _VALUES.get(kind) or _LONGEST_MS.get(kind)
    stage.fault(kind, where, chance.uniform(0, most) if most else None)
    return kind, where
