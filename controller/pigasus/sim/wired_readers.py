"""One node's readers, wired as its rig file says: selects, MISO, interrupt lines and reset lines."""

from collections.abc import Callable
from functools import partial
from random import Random

from pigasus import rig
from pigasus.sim.air import Violation
from pigasus.sim.clock import Clock
from pigasus.sim.coupling import reader_range_mm
from pigasus.sim.field import RfField
from pigasus.sim.irq_line import IrqLine
from pigasus.sim.pixels import SimPixels
from pigasus.sim.radio import REQA_US
from pigasus.sim.rc522 import SimRc522
from pigasus.sim.receiver import Rc522Make

_THREE_WRITES = (b"\x12\x26", b"\x02\x0c", b"\x1a\x87")


class WiredReaders:
    """The modelled readers of one node. Selects and lines are numbered as for `Board`. No call takes time."""

    def __init__(
        self, node: rig.NodeConfig, clock: Clock, seed: int = 0, make: Rc522Make | None = None
    ) -> None:
        self.node = node
        self.clock = clock
        self.chips = [
            SimRc522(clock, RfField(Random(f"{seed} field {r.pad}"), reader_range_mm(seed, r.pad)), make)
            for r in node.readers
        ]
        self.by_pad = {reader.pad: chip for reader, chip in zip(node.readers, self.chips, strict=True)}
        self.on_line: Callable[[int, bool], None] = lambda line, low: None
        self.low_lines = 0
        self.lines = [
            IrqLine([self.by_pad[r.pad] for r in node.readers if r.irq == pin], partial(self._changed, line))
            for line, pin in enumerate(node.irq_pins)
        ]
        self.drag: dict[int, float] = {}
        """By SPI bus, the share of bytes from which a deselected reader pulls some bits down."""
        self.button_down = False
        self.pixels = SimPixels(node)
        self.shortcuts = True
        self._chance = Random(f"{seed} bus {node.id}")
        self._lost_broadcasts: dict[int, float] = {}
        self._selected: dict[int, list[SimRc522]] = {}
        self._asking = 0
        self._skipped: list[SimRc522] = []
        self._others: list[SimRc522] = []
        self._skipped_us: list[float] = []

    def line_of(self, pad: int) -> IrqLine:
        pin = next(reader.irq for reader in self.node.readers if reader.pad == pad)
        return self.lines[self.node.irq_pins.index(pin)]

    def set_lost_broadcasts(self, pad: int, share: float) -> None:
        """The reader misses that share of the transfers for which another is selected with it."""
        self._lost_broadcasts[1 << self.chips.index(self.by_pad[pad])] = share

    def write(self, selects: int, data: bytes | bytearray) -> None:
        """One transfer to the selected readers.

        Nearly all traffic is the three writes that repeat an unanswered request. For speed, readers where
        nothing else is going on get those three in one go.
        """
        if self._lost_broadcasts and selects.bit_count() > 1:
            lost = (bit for bit, share in self._lost_broadcasts.items() if self._chance.random() < share)
            selects &= ~sum(lost)
        now_us, step = self.clock.now_us, len(self._skipped_us)
        if step and (selects != self._asking or data != _THREE_WRITES[step]):
            self.catch_up()
            step = 0
        chips = self._others if step else self._selected.get(selects) or self._select(selects)
        if step == 2:
            for chip in self._skipped:
                if not chip.ask_again(now_us):
                    self._replay(chip)
                    chips.append(chip)
            self._skipped_us.clear()
        elif step:
            self._skipped_us.append(now_us)
        elif data == _THREE_WRITES[0] and self.shortcuts:
            sent_by_us, skipped, others = now_us - REQA_US, [], []
            for chip in chips:
                if chip.steady and chip.sent_us < sent_by_us:
                    skipped.append(chip)
                else:
                    others.append(chip)
            self._asking, self._skipped, self._others, chips = selects, skipped, others, others
            self._skipped_us.append(now_us)
        if chips:
            register, values = data[0] >> 1, bytes(data[1:])
            if register > 0x3F:
                raise Violation("A read was sent as a write, perhaps to several readers at once.")
            for chip in chips:
                chip.write(register, values, now_us)
                if step == 2:
                    chip.check_steady()

    def read(self, select: int, data: bytes | bytearray | list[int]) -> bytes:
        self.catch_up()
        answer = self.chips[select].transfer(data)
        if self.drag and (share := self.drag.get(self.node.readers[select].spi)):
            chance = self._chance
            return bytes(byte & chance.randrange(256) if chance.random() < share else byte for byte in answer)
        return answer

    def hold_reset(self, lines: int) -> None:
        self.catch_up()
        pins = self.node.reset_pins
        for reader, chip in zip(self.node.readers, self.chips, strict=True):
            chip.set_reset_pin(not lines >> pins.index(reader.reset) & 1)

    def catch_up(self) -> None:
        """Applies any writes that were held back. Call it before using one of `chips` directly."""
        if self._skipped_us:
            for chip in self._skipped:
                self._replay(chip)
            self._skipped_us.clear()

    def _replay(self, chip: SimRc522) -> None:
        for data, at_us in zip(_THREE_WRITES, self._skipped_us, strict=False):
            chip.write(data[0] >> 1, data[1:], at_us)

    def _select(self, selects: int) -> list[SimRc522]:
        chosen = [reader for index, reader in enumerate(self.node.readers) if selects >> index & 1]
        if len({reader.spi for reader in chosen}) > 1:
            raise Violation("One transfer cannot reach readers on two buses.")
        if len(self._selected) > 63:
            self._selected.clear()
        chips = self._selected[selects] = [self.by_pad[reader.pad] for reader in chosen]
        return chips

    def _changed(self, line: int, low: bool) -> None:
        self.low_lines = self.low_lines & ~(1 << line) | low << line
        self.on_line(line, low)
