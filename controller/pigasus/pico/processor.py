"""The kinds of Pico, which need different machine code."""

from enum import StrEnum


class Processor(StrEnum):
    """A value of `pigasus flash --board`."""

    PICO = "pico"
    PICO_2 = "pico2"
    PICO_2_RISC_V = "pico2-riscv"

    @property
    def architecture(self) -> str:
        """As mpy-cross calls it."""
        return _ARCHITECTURES[self][0]

    @property
    def number(self) -> int:
        """As a `.mpy` file and `sys.implementation._mpy` give the architecture."""
        return _ARCHITECTURES[self][1]


_ARCHITECTURES = {
    Processor.PICO: ("armv6m", 4),
    Processor.PICO_2: ("armv7emsp", 7),
    Processor.PICO_2_RISC_V: ("rv32imc", 11),
}
