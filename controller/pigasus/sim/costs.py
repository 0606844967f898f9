"""How much virtual time the simulator charges a node for each kind of work.

A Pi's costs are assumptions. A Pico's are fitted to the emulator: compare `make bench-pico` with and without
`ARGS=--simulated`.
"""

from dataclasses import dataclass, replace
from math import inf
from random import Random


@dataclass(frozen=True)
class Costs:
    """The costs of one kind of computer."""

    name: str
    transfer_us: int
    """With its selects, before the bytes."""
    clocks_per_byte: float = 8
    polling_limit_us: float = inf
    """A longer transfer sleeps until an interrupt, and so ends as late as a sleep does."""
    pin_read_us: int = 10
    oversleep_us: int = 0
    """The mean lateness of a sleep."""
    callback_us: int = 0
    """From an edge's stamp until the node can know of it."""
    collection_us: int = 0
    step_us: int = 0
    """The interpreter's time for each step of the node's loop. This and the rest apply to a Pico only."""
    line_us: int = 0
    """For making and sending a line."""
    received_byte_us: int = 0
    frame_us: int = 0
    """For each transfer or script, besides its bytes, in the machine code that makes it."""
    interrupt_us: int = 0
    """From a tick of the beat to its first transfer."""
    sweep_us: int = 0
    """For each call that the interrupt makes to the sweep, besides its transfers."""
    pixels_us: int = 0
    """For drawing a frame of the lights, besides its step."""

    def byte_us(self, spi_hz: int) -> float:
        return self.clocks_per_byte * 1e6 / spi_hz

    def lateness_us(self, chance: Random) -> float:
        """Half of the mean is always there. The other half is exponential, which gives the long tail."""
        return self.oversleep_us / 2 * (1 + chance.expovariate(1)) if self.oversleep_us else 0


# Linux polls for 30 µs only. The installer raises that (systemd/steps/boot.sh).
PI_4 = Costs("Pi 4", 44, clocks_per_byte=9, polling_limit_us=1000, oversleep_us=80, callback_us=600)
PI_5 = replace(PI_4, name="Pi 5", transfer_us=29)
PI_3 = replace(PI_4, name="Pi 3", transfer_us=84)
PICO = Costs(
    "Pico",
    transfer_us=220,
    clocks_per_byte=9.5,
    collection_us=27_000,
    step_us=500,
    line_us=1450,
    received_byte_us=80,
    frame_us=12,
    interrupt_us=40,
    sweep_us=70,
    pixels_us=500,
)
