"""The circuit of a hand-wired node. The schematic draws it, and the parts list counts it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from hw.generate import pinouts, power
from hw.generate.netlist import FIVE_VOLTS, FUSED, GROUND, SUPPLY, Netlist, Part, PartKind
from pigasus.rig import BoardKind, NodeConfig, ReaderConfig

READERS_PER_BUFFER = 3
# So few work on a breadboard, from the board's own 3.3 V.
MOST_READERS_WITHOUT_HUB = 2

_T = TypeVar("_T")


@dataclass(frozen=True)
class BufferGate:
    """One buffer or gate of a chip, and the resistor after it."""

    chip: Part
    input: int
    output: int
    enable: int | None
    resistor: Part


@dataclass(frozen=True)
class Channel:
    """One reader's socket, and the parts that belong to it."""

    reader: ReaderConfig
    socket: Part
    select_pull: Part
    miso_resistor: Part
    gate: BufferGate | None
    miso_pull: Part | None


def _chunks(items: Sequence[_T], size: int) -> list[Sequence[_T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class Circuit(Netlist):
    """All the parts and nets of one node's hand-wired hub."""

    def __init__(self, node: NodeConfig) -> None:
        super().__init__(node)
        self.has_hub = len(node.readers) > MOST_READERS_WITHOUT_HUB
        self.buffers: list[BufferGate] = []
        self.channels: list[Channel] = []
        self._lines: dict[int, tuple[str, str]] = {}

        self.host = self._add_host()
        self.regulator = self._add_regulator() if self.has_hub else None
        self._add_buffers()
        for readers in _chunks(node.readers, len(pinouts.GATES)):
            self._add_channels(readers)
        self.line_pulls = self._add_line_pulls()
        self.button = None
        if node.button is not None:
            self.button = self._add(PartKind.BUTTON, "push button", "ends a round", "BUTTON", GROUND)
        self.chips = [part for part in self.parts if part.kind is PartKind.CHIP]
        self.bypasses = [
            self._add(PartKind.CAPACITOR, "100 nF", "at each chip", SUPPLY, GROUND) for _ in self.chips
        ]

    def irq_net(self, gpio: int) -> str:
        return self._line_net("IRQ", self.node.irq_pins, gpio)

    def reset_net(self, gpio: int) -> str:
        return self._line_net("RST", self.node.reset_pins, gpio)

    def _line_net(self, signal: str, pins: tuple[int, ...], gpio: int) -> str:
        if len(pins) == len(self.node.readers):
            return f"{signal}{self.node.readers[pins.index(gpio)].pad}"
        return f"{signal}-{chr(ord('A') + pins.index(gpio))}" if len(pins) > 1 else signal

    def _add_host(self) -> Part:
        header, by_gpio = self.header, {}
        for reader in self.node.readers:
            by_gpio[reader.select] = f"CS{reader.pad}"
            by_gpio[reader.irq] = self.irq_net(reader.irq)
            by_gpio[reader.reset] = self.reset_net(reader.reset)
        nets = self._host_nets(by_gpio)
        # With a hub, the board's own 3.3 V stays open: two regulators must not feed one wire.
        name, net = (header.five_volts, FIVE_VOLTS) if self.has_hub else ("3V3", SUPPLY)
        nets |= dict.fromkeys(header.pins_named(name), net)
        return self._part(PartKind.HOST, header.title, "", nets)

    def _add_regulator(self) -> tuple[Part, Part, Part, Part]:
        fuse = f"{power.fuse_ma(len(self.node.readers)) / 1000:g} A"
        return (
            self._add(PartKind.FUSE, fuse, "before the regulator", FIVE_VOLTS, FUSED),
            self._add(PartKind.CAPACITOR, "10 µF", "before the regulator", FUSED, GROUND),
            self._add(PartKind.REGULATOR, "3.3 V, 3 A", "feeds the readers", FUSED, GROUND, SUPPLY),
            self._add(PartKind.CAPACITOR, "100 µF", "after the regulator", SUPPLY, GROUND),
        )

    def _add_buffers(self) -> None:
        groups = []
        for bus in self.node.buses:
            readers = [reader for reader in self.node.readers if reader.spi == bus.spi]
            groups += _chunks(readers, READERS_PER_BUFFER)
            for reader in readers:
                self._lines[reader.pad] = self.bus_net("SCK", bus.spi), self.bus_net("MOSI", bus.spi)
        if self.has_hub:
            for some in _chunks(list(enumerate(groups)), len(pinouts.BUFFER_HALVES[0])):
                self._add_buffer_chip(some)

    def _add_buffer_chip(self, groups: Sequence[tuple[int, Sequence[ReaderConfig]]]) -> None:
        # A CMOS input must not float, so the spare ones are grounded.
        inputs = [pin for half in pinouts.BUFFER_HALVES for pin, _ in half]
        nets = dict.fromkeys([*inputs, *pinouts.BUFFER_ENABLES, pinouts.BUFFER_GROUND], GROUND)
        nets[pinouts.BUFFER_SUPPLY] = SUPPLY
        chip = self._part(PartKind.CHIP, "74LVC244", "drives clock and data into the cables", nets)
        for place, (number, readers) in enumerate(groups):
            letter = chr(ord("A") + number)
            buffered = f"SCK-{letter}", f"MOSI-{letter}"
            sources = self._lines[readers[0].pad]
            for half, source, target in zip(pinouts.BUFFER_HALVES, sources, buffered, strict=True):
                pin_in, pin_out = half[place]
                nets[pin_in], nets[pin_out] = source, f"{chip.ref}.{pin_out}"
                resistor = self._add(PartKind.RESISTOR, "47 Ω", "damps each buffer", nets[pin_out], target)
                self.buffers.append(BufferGate(chip, pin_in, pin_out, None, resistor))
            self._lines |= {reader.pad: buffered for reader in readers}

    def _add_gate_chip(self) -> tuple[Part, dict[int, str]]:
        nets = {pinouts.GATE_SUPPLY: SUPPLY, pinouts.GATE_GROUND: GROUND}
        for enable, pin_in, _ in pinouts.GATES:
            nets[enable], nets[pin_in] = SUPPLY, GROUND
        return self._part(PartKind.CHIP, "74LVC125", "lets only a selected reader answer", nets), nets

    def _add_channels(self, readers: Sequence[ReaderConfig]) -> None:
        chip, nets = self._add_gate_chip() if self.has_hub else (None, {})
        for reader, (enable, pin_in, pin_out) in zip(readers, pinouts.GATES, strict=False):
            select, answer = f"CS{reader.pad}", f"ANSWER{reader.pad}"
            socket = self._add_socket(reader, select, answer)
            gate = miso_pull = None
            if chip:
                miso_pull = self._add(PartKind.RESISTOR, "100 kΩ", "holds each gate's input", answer, SUPPLY)
                nets[enable], nets[pin_in], nets[pin_out] = select, answer, f"{chip.ref}.{pin_out}"
                answer = nets[pin_out]
            miso = self.bus_net("MISO", reader.spi)
            resistor = self._add(
                PartKind.RESISTOR, "1 kΩ", "makes it safe to select many readers", answer, miso
            )
            if chip:
                gate = BufferGate(chip, pin_in, pin_out, enable, resistor)
            select_pull = self._add(PartKind.RESISTOR, "10 kΩ", "pulls up each select", select, SUPPLY)
            self.channels.append(Channel(reader, socket, select_pull, resistor, gate, miso_pull))

    def _add_socket(self, reader: ReaderConfig, select: str, answer: str) -> Part:
        clock, data = self._lines[reader.pad]
        nets = {"SDA": select, "SCK": clock, "MOSI": data, "MISO": answer, "GND": GROUND, "3.3V": SUPPLY}
        nets |= {"IRQ": self.irq_net(reader.irq), "RST": self.reset_net(reader.reset)}
        by_pin = {pin: nets[name] for pin, name in enumerate(self.socket_pins, 1)}
        value = "2×5 box header" if self.has_hub else "RC522"
        return self._part(PartKind.SOCKET, value, "for each reader's cable", by_pin, f"J{reader.pad}")

    @property
    def socket_pins(self) -> tuple[str, ...]:
        return pinouts.RIBBON if self.has_hub else pinouts.RC522

    def _add_line_pulls(self) -> list[Part]:
        built_in = pinouts.PI_PULLED_UP if self.node.board is BoardKind.PI else ()
        irqs = [self.irq_net(gpio) for gpio in self.node.irq_pins if gpio not in built_in]
        resets = [self.reset_net(gpio) for gpio in self.node.reset_pins]
        return [
            *(
                self._add(PartKind.RESISTOR, "4.7 kΩ", "pulls up an interrupt line", net, SUPPLY)
                for net in irqs
            ),
            *(self._add(PartKind.RESISTOR, "10 kΩ", "pulls up a reset line", net, SUPPLY) for net in resets),
        ]
