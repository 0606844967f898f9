"""What an MFRC522's receiver makes of a reply, and the ways in which makes of the chip differ."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise
from math import log10
from random import Random
from typing import NamedTuple

from pigasus.sim import registers as r
from pigasus.sim.air import crc
from pigasus.sim.field import ReceivedSignal


class CollPos(StrEnum):
    """Where CollPos starts to count after a request with part of a UID. The sources disagree."""

    FRAME = "frame"
    """At the first bit received."""
    BUFFER = "buffer"
    """At the first bit of the FIFO, so with RxAlign. This is how NXP's own code reads it."""
    LEVEL = "level"
    """At the first bit of the cascade level."""


class ThresholdSteps(StrEnum):
    """What RxGain and MinLevel do to the level that a reply must have."""

    EVEN = "even"
    UNEVEN = "uneven"
    """Each step is 0.4 to 1.6 times its size, and another on each reader."""
    NONE = "none"
    """The registers read back as they were written, and do nothing."""


@dataclass(frozen=True)
class Rc522Make:
    """How one make of the chip behaves. The defaults are NXP's own, and clones differ."""

    version: int = 0x92
    passes_self_test: bool = True
    gain_sticks: bool = True
    coll_pos: CollPos = CollPos.BUFFER
    collision_sets_parity: bool = False
    start_us: float = 2000
    """From the end of a hard reset until the crystal runs. An assumption: boards differ."""
    steps: ThresholdSteps = ThresholdSteps.EVEN
    noise_db: float = 1
    """The standard deviation of a reply's level."""
    drops_writes_while_listening: bool = False
    """To the FIFO. The genuine chip only flags them (9.3.1.7)."""
    needs_idle: bool = False
    """It ignores Transceive while that command is running."""


CLONES = tuple(
    Rc522Make(version, passes_self_test=False, gain_sticks=version != 0x82)
    for version in (0x12, 0x82, 0x88, 0xB2)
)


LOWEST_THRESHOLD_DB = -6
_GAINS_DB = (18, 23, 33, 38, 43, 48)
_GAIN_STEP = (0, 1, 0, 1, 2, 3, 4, 5)
"""By RxGain (9.3.3.6)."""
_UNEVENNESS = (0.4, 1.6)


class Threshold:
    """How loud a reply must be for one receiver to hear it. The reset values give 0 dB."""

    def __init__(self, steps: ThresholdSteps, chance: Random) -> None:
        self._by_gain = [33.0 - gain_db for gain_db in _GAINS_DB]
        # MinLevel 0 lets everything through; any value far under the lowest threshold will do for it.
        self._by_min_level = [20 * log10(level / 8) if level else -100.0 for level in range(16)]
        for scale in (self._by_gain, self._by_min_level):
            if steps is ThresholdSteps.NONE:
                scale[:] = [0.0] * len(scale)
            elif steps is ThresholdSteps.UNEVEN:
                scale[:] = _stretched(scale, chance)

    def db(self, regs: bytearray) -> float:
        gain_step, min_level = _GAIN_STEP[regs[r.RF_CFG] >> 4 & 7], regs[r.RX_THRESHOLD] >> 4
        return max(LOWEST_THRESHOLD_DB, self._by_gain[gain_step] + self._by_min_level[min_level])


def _stretched(scale: list[float], chance: Random) -> list[float]:
    """Each step gets a size of its own. The 0 stays where it is."""
    sums = [0.0, *accumulate((high - low) * chance.uniform(*_UNEVENNESS) for low, high in pairwise(scale))]
    return [each - sums[scale.index(0)] for each in sums]


class Reception(NamedTuple):
    """What the registers and the FIFO hold after a reply."""

    data: bytes
    last_bits: int
    errors: int
    coll: int


def decode(echo: ReceivedSignal, regs: bytearray, make: Rc522Make) -> Reception:
    value, bits, known_bits = echo.reply
    align = regs[r.BIT_FRAMING] >> 4 & 7
    # Parity bits come where the tag's bytes end, so a wrong RxAlign looks for them in the wrong place.
    errors = r.PARITY_ERR if echo.bad_parity or (align != known_bits % 8 and bits >= 8) else 0
    coll = r.COLL_POS_NOT_VALID
    if echo.collision is not None:
        errors |= r.COLL_ERR | (r.PARITY_ERR if make.collision_sets_parity else 0)
        origin = {CollPos.FRAME: 0, CollPos.BUFFER: align, CollPos.LEVEL: known_bits}[make.coll_pos]
        position = origin + echo.collision + 1
        if position <= 32:
            coll = position % 32
        if not regs[r.COLL] & r.VALUES_AFTER_COLL:
            value &= (2 << echo.collision) - 1
    data = (value << align).to_bytes((align + bits + 7) // 8, "little")
    last_bits = (align + bits) % 8
    if regs[r.RX_MODE] & 0x80:
        if last_bits or len(data) < 3 or crc(data):
            errors |= r.CRC_ERR
        else:
            data = data[:-2]
    return Reception(data, last_bits, errors, coll)
