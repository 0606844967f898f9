"""One modelled reader, driven by bare register numbers."""

from pigasus.sim.air import with_crc
from pigasus.sim.clock import Clock
from pigasus.sim.rc522 import SimRc522
from pigasus.sim.tags import SimTag

STICKER = SimTag(bytes.fromhex("04A1B2C3D4E5F6"))
FOB = SimTag(bytes.fromhex("11223344"))
RX_IRQ, TIMER_IRQ, COLL_ERR, PARITY_ERR, WR_ERR = 0x20, 0x01, 0x08, 0x02, 0x80
REQA, WUPA, HLTA = (b"\x26", 7), (b"\x52", 7), (bytes.fromhex("500057CD"), 0)


class Desk:
    def __init__(self, *tags, make=None, clock=None):
        self.clock = clock or Clock()
        self.chip = SimRc522(self.clock, make=make)
        self.visits = [self.chip.field.put(tag, 0) for tag in tags]
        for register, value in ((0x15, 0x40), (0x14, 0x83), (0x0E, 0x00), (0x02, 0xA0)):
            self.write(register, value)
        self.clock.spend(5100)

    def write(self, register, *values):
        self.chip.transfer([register << 1, *values])

    def read(self, register):
        return self.chip.transfer([0x80 | register << 1, 0])[1]

    def send(self, data, last_bits=0, align=0):
        for register, *values in ((1, 0), (4, 0x7F), (0x0A, 0x80), (9, *data), (1, 0x0C)):
            self.write(register, *values)
        self.write(0x0D, 0x80 | align << 4 | last_bits)

    def ask(self, data, last_bits=0, align=0):
        self.send(data, last_bits, align)
        self.clock.spend(2500)
        return bytes(self.read(9) for _ in range(self.read(0x0A)))

    def select(self, tag):
        return [
            self.ask(with_crc(bytes([0x93 + 2 * n, 0x70]) + part))[0] for n, part in enumerate(tag.levels)
        ]
