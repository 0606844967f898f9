# mypy: disable-error-code="name-defined, untyped-decorator"
# ruff: noqa: F821 (rp2.asm_pio supplies the names of the instructions)
"""Sends frames to a string of WS2812 pixels. DMA feeds a PIO state machine, so no interrupt has to wait."""

import rp2
from machine import Pin

# State machine 0 ticks the beat. A machine of PIO 0 has its own number as its DREQ, on both chips.
_MACHINE = 1
# With cycles of 84 ns, a 0 is high for 336 and low for 924 ns, and a 1 is high for 672 and low for 588 ns.
# That suits both the first WS2812B and version 5, whose data sheets leave only 580 to 600 ns for the last.
_CYCLES_HZ = 11_900_000


@rp2.asm_pio(out_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True, pull_thresh=8)
def _bits_program() -> None:
    """High, then the bit, then low. It waits for the next byte with the pin low."""
    out(x, 1)
    mov(pins, invert(null))[3]
    mov(pins, x)[3]
    mov(pins, null)[5]


class PixelString:
    """The string on one pin."""

    def __init__(self, pin: int) -> None:
        machine = rp2.StateMachine(_MACHINE, _bits_program, freq=_CYCLES_HZ, out_base=Pin(pin))
        machine.active(1)
        self._dma = dma = rp2.DMA()
        # A byte that is written to the FIFO fills all four of its word.
        dma.config(write=machine, ctrl=dma.pack_ctrl(size=0, inc_write=False, treq_sel=_MACHINE))

    def show(self, frame: bytearray) -> None:
        dma = self._dma
        dma.read, dma.count = frame, len(frame)
        dma.active(1)
