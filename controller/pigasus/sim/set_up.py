"""Teaches a simulated table what its own set-up would have, without the seconds that the set-up takes.

In the set-up one chip is brought down on every reader, and every tag on the centre. Here the modelled
receiver gives each landing's readings directly, and the table learns from them as it does from a node's.
"""

from collections.abc import Sequence
from itertools import chain, cycle
from random import Random

from pigasus.sim import coupling, registers
from pigasus.sim.hand import MOST_OFF_MM, Hand
from pigasus.sim.rigs import SimRig
from pigasus.table.sightings import LevelReading, threshold_db
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.levels import likelihood

_PARENTS_M_PER_S = 0.3
_SLOT_US, _FIRST_STEPS, _STEPS = 2000, (6, 15), (1, 3, 8, 15, 1, 5, 11, 15)
_VISIT_US, _SECOND_US = 5000, 1400
_LYING_VISITS = 12


def calibrate_like_set_up(
    rig: SimRig, calibration: Calibration, chips: Sequence[str], centre: int, seed: int
) -> None:
    """Simulates the ring walk with the first of the `chips`, and the tagging of each on the centre."""
    chance = Random(f"set-up {seed}")
    for reader in rig.readers:
        coming, lying = _landing(rig, reader, chips[0], chance)
        if coming[0].heard:
            calibration.proofs.loud_at_once(reader)
        else:
            calibration.proofs.weigh(reader, coming)
        if calibration.proofs.proved(reader):
            calibration.ranges.learn(reader, chips[0], likelihood(lying), crowded=False)
    for uid in chips if calibration.proofs.proved(centre) else ():
        calibration.ranges.learn(
            centre, uid, likelihood(_landing(rig, centre, uid, chance)[1]), crowded=False
        )


def _landing(
    rig: SimRig, reader: int, uid: str, chance: Random
) -> tuple[list[LevelReading], list[LevelReading]]:
    """The readings on the way down, as a sweep takes them, and those while it lies."""
    chip, regs = rig.readers[reader], bytearray(64)
    range_mm, off_mm = chip.field.range_mm * rig.tag(uid).reach, chance.uniform(0, MOST_OFF_MM)
    way = Hand(_PARENTS_M_PER_S, off_mm).way(0)

    def read(at_us: int, min_level: int) -> LevelReading:
        regs[registers.RX_THRESHOLD] = min_level << 4
        db = chance.gauss(coupling.level_db(way.at(at_us).height_mm, off_mm, range_mm), chip.make.noise_db)
        return LevelReading(at_us, threshold_db(0, min_level), db >= chip.threshold.db(regs))

    entry_us = -round(1000 * range_mm / _PARENTS_M_PER_S)
    sweep = zip(range(entry_us + _SLOT_US, 0, _SLOT_US), chain(_FIRST_STEPS, cycle(_STEPS)), strict=False)
    coming, lying, step = [read(*each) for each in sweep], list[LevelReading](), 10
    for at_us in range(0, _LYING_VISITS * _VISIT_US, _VISIT_US):
        top = read(at_us, 15)
        lying += top, read(at_us + _SECOND_US, 15 if top.heard else step)
        if not top.heard:
            step = min(14, step + 1) if lying[-1].heard else max(1, step - 2)
    return coming, lying
