"""Checks each wire between a node and its readers. It needs no tags, and never trusts a version number."""

from collections.abc import Iterator, Mapping

from pigasus.diagnosis import readers
from pigasus.diagnosis.findings import Finding, ReaderResults, fault, healthy, ok, warning
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.silent import silent_readers
from pigasus.doctor import registers as r
from pigasus.doctor.registers import Rc522Registers, pulse_reset
from pigasus.rig import BoardKind, NodeConfig, ReaderConfig
from pigasus_node.board import Board

# Not 00 or FF, which a dead bus gives by itself.
PATTERNS = [1 + n * 97 % 254 for n in range(200)]
DEAD_FROM = 0.95
RARE_BELOW = 0.02
_SETTLE_US = 2000


class WiringCheck:
    """Checks the readers of one node, and fills in their `ReaderResults`."""

    def __init__(self, node: NodeConfig, board: Board, by_pad: Mapping[int, ReaderResults]) -> None:
        self._node, self._board, self._by_pad = node, board, by_pad
        self._chips = {reader: Rc522Registers(board, select) for select, reader in enumerate(node.readers)}
        self._places = Places([node])
        self._fitted = {reader.pad for reader in node.readers if by_pad[reader.pad].fitted}
        self._all_resets = (1 << len(node.reset_pins)) - 1

    def check(self) -> list[Finding]:
        pulse_reset(self._board, self._all_resets)
        found = list(self._read_back())
        self._chips = {
            reader: chip
            for reader, chip in self._chips.items()
            if reader.pad in self._fitted and self._by_pad[reader.pad].answers
        }
        found += self._selects()
        found += self._versions_and_gain()
        found += self._resets()
        found += self._interrupts()
        found += self._button()
        pulse_reset(self._board, self._all_resets)
        if healthy(found) and self._chips:
            count = len(self._chips)
            found.append(
                ok(
                    "wiring",
                    f"The wiring of {self._node.id} is right, for {count} reader{'s' * (count > 1)}.",
                )
            )
        return found

    def _read_back(self) -> Iterator[Finding]:
        silent: set[int] = set()
        for bus in self._node.buses:
            on_bus = {reader: self._errors(reader, 1) for reader in self._chips if reader.spi == bus.spi}
            if any(0 < share < RARE_BELOW for share in on_bus.values()):
                # Too few to tell one reader's errors from everybody's.
                on_bus = {
                    reader: (share + 9 * self._errors(reader, 9)) / 10 for reader, share in on_bus.items()
                }
            for reader, share in on_bus.items():
                self._by_pad[reader.pad].read_back_errors = round(share, 4)
            fitted = [reader for reader in on_bus if reader.pad in self._fitted]
            dead = [reader for reader in fitted if on_bus[reader] >= DEAD_FROM]
            fitful = [reader for reader in fitted if 0 < on_bus[reader] < DEAD_FROM]
            silent |= {reader.pad for reader in dead}
            if len(fitful) > 1 and 2 * len(fitful) >= len(fitted) - len(dead):
                yield readers.disturbed_bus([reader.pad for reader in fitful], self._places)
                continue
            for reader in fitful:
                yield fault(
                    "read-back",
                    f"On {self._at(reader.pad)}, {on_bus[reader]:.2%} of what was written came back changed.",
                    "Look for a loose or long wire, and for its capacitors. "
                    "Try a lower spi_hz, or another module.",
                    [reader.pad],
                )
        yield from silent_readers(self._node, silent, self._fitted, self._places)

    def _errors(self, reader: ReaderConfig, times: int) -> float:
        chip, wrong = self._chips[reader], 0
        for pattern in PATTERNS * times:
            chip[r.T_RELOAD_LOW] = pattern
            wrong += chip[r.T_RELOAD_LOW] != pattern
        return wrong / (len(PATTERNS) * times)

    def _selects(self) -> Iterator[Finding]:
        for reader, chip in self._chips.items():
            chip[r.T_RELOAD_LOW] = 0x40 + reader.pad
        for reader, chip in self._chips.items():
            other = chip[r.T_RELOAD_LOW] - 0x40
            if other != reader.pad and other in self._by_pad:
                yield fault(
                    "selects-joined",
                    f"What is written to {self._at(other)} also reaches {self._at(reader.pad)}.",
                    "Their select wires (SDA) touch, or one is tied low.",
                    [reader.pad, other],
                )

    def _versions_and_gain(self) -> Iterator[Finding]:
        clones, deaf_to_gain = [], []
        for reader, chip in self._chips.items():
            version = self._by_pad[reader.pad].version = f"{chip[r.VERSION]:02X}"
            if version not in readers.NXP_VERSIONS:
                clones.append(reader.pad)
            chip[r.RF_CFG] = r.RX_GAIN[38] << 4 | 0x08
            if chip[r.RF_CFG] >> 4 & 7 != r.RX_GAIN[38]:
                deaf_to_gain.append(reader.pad)
        if clones:
            yield readers.clone(clones, self._places)
        if deaf_to_gain:
            yield readers.gain_ignored(deaf_to_gain, self._places)

    def _resets(self) -> Iterator[Finding]:
        for line, pin in enumerate(self._node.reset_pins):
            chips = {reader: chip for reader, chip in self._chips.items() if reader.reset == pin}
            for chip in chips.values():
                chip[r.T_RELOAD_LOW] = 0x5A
            pulse_reset(self._board, 1 << line)
            for reader, chip in chips.items():
                works = self._by_pad[reader.pad].reset_wire = chip[r.T_RELOAD_LOW] != 0x5A
                if not works:
                    yield fault(
                        "reset-cut",
                        f"The reader of {self._at(reader.pad)} ignores its reset line, "
                        "so it cannot be revived when it hangs.",
                        f"Check its RST wire, as far as GPIO {pin}.",
                        [reader.pad],
                    )

    def _interrupts(self) -> Iterator[Finding]:
        pins = self._node.irq_pins
        for chip in self._chips.values():
            chip[r.COM_IEN] = r.IRQ_INV | r.TIMER_IRQ
            chip[r.COM_IRQ] = 0x7F
        stuck = self._low_pins()
        for pin in sorted(stuck):
            pads = [reader.pad for reader in self._node.readers if reader.irq == pin]
            for pad in pads:
                self._by_pad[pad].irq_wire = False
            yield fault(
                "irq-stuck",
                f"The interrupt line of {self._at(*pads)} is stuck low at GPIO {pin}. "
                "Races there are timed less finely.",
                "Look for a short to ground, or a module without power. Unplug its readers one by one.",
                pads,
            )
        for reader, chip in self._chips.items():
            if reader.irq in stuck:
                continue
            line = pins.index(reader.irq)
            edge_before_us = self._board.edge_us(line)
            chip[r.COM_IRQ] = r.SET1 | r.TIMER_IRQ
            low = self._low_pins() - stuck
            chip[r.COM_IRQ] = r.TIMER_IRQ
            self._by_pad[reader.pad].irq_wire = reader.irq in low
            if low and reader.irq not in low:
                yield fault(
                    "irq-cut",
                    f"The interrupt of {self._at(reader.pad)} arrives on GPIO {min(low)}. "
                    "Races there are timed less finely.",
                    f"Wire its IRQ to GPIO {reader.irq}.",
                    [reader.pad],
                )
            elif not low:
                wire_to = reader.irq if self._node.board is BoardKind.PI else None
                yield readers.interrupt_cut([reader.pad], self._places, wire_to)
            elif not self._new_edge(line, edge_before_us):
                yield warning(
                    "no-edge",
                    f"GPIO {reader.irq} fell for {self._at(reader.pad)}, but no time stamp came.",
                    "Update the system, and attach this report to a bug if it stays.",
                    [reader.pad],
                )

    def _low_pins(self) -> set[int]:
        self._board.sleep_us(_SETTLE_US)
        low = self._board.low_lines((1 << len(self._node.irq_pins)) - 1)
        return {pin for line, pin in enumerate(self._node.irq_pins) if low >> line & 1}

    def _new_edge(self, line: int, before_us: int) -> bool:
        for _ in range(200):
            if self._board.edge_us(line) != before_us:
                return True
            self._board.sleep_us(_SETTLE_US)
        return False

    def _button(self) -> Iterator[Finding]:
        if self._board.button():
            yield warning(
                "button-down",
                f"The button (GPIO {self._node.button} of {self._node.id}) is down.",
                "If nobody is pressing it, use its other legs: held for ten seconds, it resets the PIN.",
            )

    def _at(self, *pads: int) -> str:
        return self._places.with_sockets(pads).en
