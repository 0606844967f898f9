"""The circuit of the printed hub. Its schematic, layout and parts list are all made from this."""

from dataclasses import dataclass

from hw.generate import pinouts
from hw.generate.netlist import FIVE_VOLTS, GROUND, SUPPLY, Netlist, Part, PartKind
from pigasus.rig import BoardKind, BusConfig, NodeConfig, ReaderConfig, Rig

SOCKETS_PER_BUS = 3
LIGHTS_GPIO = 28
LIGHTS_PINS, BUTTON_PINS = ("5V", "DIN", "GND"), ("BTN", "GND")
STRIP_PINS = 20
LIMITED = f"{FIVE_VOLTS}-LIMITED"


class RigDoesNotFit(Exception):
    """A rig that this board cannot serve."""


@dataclass(frozen=True)
class Limiter:
    """Switches the readers and lights on gently, and limits a short. A fuse would do neither."""

    switch: Part
    setting: Part
    bypass: Part


@dataclass(frozen=True)
class Supply:
    """A regulator for the three readers of one bus."""

    net: str
    regulator: Part
    before: Part
    after: Part


@dataclass(frozen=True)
class ReaderPort:
    """One reader's socket, and the parts that belong to it."""

    number: int
    """As the silkscreen and the doctor count: from 1, in the order of the node's pads."""
    socket: Part
    select_resistor: Part
    reset_resistor: Part
    clock_resistor: Part
    data_resistor: Part
    answer_resistor: Part
    answer_pull: Part
    gate: Part
    gate_bypass: Part
    bus_resistor: Part
    select_pull: Part
    irq_pull: Part
    irq_filter: Part
    reset_pull: Part
    reservoir: Part

    @property
    def driven(self) -> dict[str, Part]:
        """The pins that the Pico drives, each with its series resistor."""
        return {
            "SDA": self.select_resistor,
            "SCK": self.clock_resistor,
            "MOSI": self.data_resistor,
            "RST": self.reset_resistor,
        }


@dataclass(frozen=True)
class Lights:
    """The socket for a string of lights, and the parts that drive it."""

    socket: Part
    driver: Part
    bypass: Part
    pull_down: Part
    resistor: Part


class BoardCircuit(Netlist):
    """One board serves every node of the rig, so they must all use the same pins."""

    def __init__(self, rig: Rig) -> None:
        super().__init__(_common_node(rig))
        by_gpio = {LIGHTS_GPIO: "LIGHTS"}
        for number, reader in enumerate(self.node.readers, 1):
            by_gpio |= {
                reader.select: f"CS{number}",
                reader.irq: f"IRQ{number}",
                reader.reset: f"RST{number}",
            }
        # The Pico's own 3.3 V stays open: two regulators must not feed one wire.
        nets = self._host_nets(by_gpio) | dict.fromkeys(self.header.pins_named("VBUS"), FIVE_VOLTS)
        # The Pico is bought apart and plugged in, so it is not among the board's parts.
        self.host = Part(PartKind.HOST, "X1", self.header.title, "", nets)

        self.supplies = [self._add_supply(bus) for bus in self.node.buses]
        self.ports = [self._add_port(number, reader) for number, reader in enumerate(self.node.readers, 1)]
        self.lights = self._add_lights()
        self.button = self._add(PartKind.SOCKET, "1×2 header", "the button", "BUTTON-WIRE", GROUND)
        self.button_resistor = self._add(
            PartKind.RESISTOR, "1 kΩ", "guards the button's pin", "BUTTON", "BUTTON-WIRE"
        )
        self.limiter = self._add_limiter()
        self.strips = [self._add_strip(first) for first in (1, 1 + STRIP_PINS)]

    def _add_limiter(self) -> Limiter:
        pins = {"IN": FIVE_VOLTS, "GND": GROUND, "EN": FIVE_VOLTS, "ILIM": "ILIM", "OUT": LIMITED}
        nets = {pin: pins[name] for pin, name in enumerate(pinouts.LIMITER, 1) if name in pins}
        return Limiter(
            self._part(PartKind.CHIP, "TPS2553", "limits the current at switch-on and in a short", nets),
            self._add(PartKind.RESISTOR, "27 kΩ", "sets that limit", "ILIM", GROUND),
            self._add(PartKind.CAPACITOR, "100 nF", "at the limiter", FIVE_VOLTS, GROUND),
        )

    def _add_supply(self, bus: BusConfig) -> Supply:
        net = _supply_net(bus.spi)
        pins = {"GND": GROUND, "OUT": net, "IN": LIMITED}
        return Supply(
            net,
            self._add(
                PartKind.CHIP, "TLV1117LV33", "feeds three readers", *map(pins.__getitem__, pinouts.REGULATOR)
            ),
            self._add(PartKind.CAPACITOR, "10 µF", "before each regulator", LIMITED, GROUND),
            self._add(PartKind.CAPACITOR, "10 µF", "after each regulator", net, GROUND),
        )

    def _add_gate(self, value: str, purpose: str, **nets: str) -> Part:
        return self._add(PartKind.CHIP, value, purpose, *(nets[pin] for pin in pinouts.SINGLE_GATE))

    def _add_port(self, number: int, reader: ReaderConfig) -> ReaderPort:
        supply = _supply_net(reader.spi)
        irq, answer, gated = (f"{net}{number}" for net in ("IRQ", "ANSWER", "GATED"))
        select, sck, mosi, miso, reset = (f"{pin}-J{number}" for pin in ("SDA", "SCK", "MOSI", "MISO", "RST"))
        pins = {"SDA": select, "SCK": sck, "MOSI": mosi, "MISO": miso}
        pins |= {"IRQ": irq, "GND": GROUND, "RST": reset, "3.3V": supply}

        def resistor(value: str, purpose: str, *nets: str) -> Part:
            return self._add(PartKind.RESISTOR, value, purpose, *nets)

        # In the module's own order no ground lies between the fast wires, so their edges are slowed.
        slows = "slows an edge in the ribbon, and guards a pin against a wrong plug"
        return ReaderPort(
            number,
            socket=self._add(
                PartKind.SOCKET, "1×8 header", "a reader", *(pins[pin] for pin in pinouts.RC522)
            ),
            select_resistor=resistor("220 Ω", slows, f"CS{number}", select),
            reset_resistor=resistor("220 Ω", slows, f"RST{number}", reset),
            clock_resistor=resistor("220 Ω", slows, self.bus_net("SCK", reader.spi), sck),
            data_resistor=resistor("220 Ω", slows, self.bus_net("MOSI", reader.spi), mosi),
            answer_resistor=resistor("220 Ω", "guards a gate", miso, answer),
            answer_pull=resistor("100 kΩ", "holds a gate's input", answer, supply),
            gate=self._add_gate(
                "74LVC1G125",
                "lets only a selected reader answer",
                OE=select,
                A=answer,
                GND=GROUND,
                Y=gated,
                VCC=supply,
            ),
            gate_bypass=self._add(PartKind.CAPACITOR, "100 nF", "at each gate", supply, GROUND),
            bus_resistor=resistor(
                "1 kΩ", "makes it safe to select many readers", self.bus_net("MISO", reader.spi), gated
            ),
            select_pull=resistor("10 kΩ", "pulls up a select", select, supply),
            irq_pull=resistor("4.7 kΩ", "pulls up an interrupt", irq, supply),
            irq_filter=self._add(
                PartKind.CAPACITOR, "100 pF", "keeps MISO's edges off an interrupt", irq, GROUND
            ),
            reset_pull=resistor("10 kΩ", "pulls up a reset", reset, supply),
            reservoir=self._add(PartKind.CAPACITOR, "10 µF", "at each socket", GROUND, supply),
        )

    def _add_lights(self) -> Lights:
        # The driver wants 4.5 V or more, so it takes its few milliamperes before the limiter.
        return Lights(
            socket=self._add(PartKind.SOCKET, "1×3 header", "the lights", LIMITED, "DIN", GROUND),
            driver=self._add_gate(
                "74AHCT1G125",
                "lifts the lights' data to 5 V",
                OE=GROUND,
                A="LIGHTS",
                GND=GROUND,
                Y="LIFTED",
                VCC=FIVE_VOLTS,
            ),
            bypass=self._add(PartKind.CAPACITOR, "100 nF", "at each gate", FIVE_VOLTS, GROUND),
            pull_down=self._add(PartKind.RESISTOR, "4.7 kΩ", "keeps the lights dark", "LIGHTS", GROUND),
            resistor=self._add(PartKind.RESISTOR, "220 Ω", "damps the lights' data", "LIFTED", "DIN"),
        )

    def _add_strip(self, first: int) -> Part:
        nets = {pin - first + 1: net for pin, net in self.host.nets.items() if 0 <= pin - first < STRIP_PINS}
        return self._part(PartKind.SOCKET, "1×20 socket", "holds the Pico", nets)


def _supply_net(spi: int) -> str:
    return f"{SUPPLY}-{'AB'[spi]}"


def _common_node(rig: Rig) -> NodeConfig:
    """The node with the button, after checking that the board fits all of them."""
    node = next((node for node in rig.nodes if node.button is not None), None)
    if node is None:
        raise RigDoesNotFit(
            "No node has a button, so the board's button socket has no pin. Give one node a button."
        )

    def pins(of: NodeConfig) -> list[tuple[int, ...]]:
        return [(reader.spi, reader.select, reader.irq, reader.reset) for reader in of.readers]

    for other in rig.nodes:
        if other.lights not in (None, LIGHTS_GPIO):
            raise RigDoesNotFit(f"The board's lights are on GPIO {LIGHTS_GPIO}. Give {other.id} that pin.")
        if (other.buses, pins(other)) != (node.buses, pins(node)) or other.button not in (None, node.button):
            raise RigDoesNotFit(
                f"One board serves every node, but {other.id} has other pins than {node.id}. Make them alike."
            )
    buses = [reader.spi for reader in node.readers]
    if (
        node.board is not BoardKind.PICO
        or buses != [bus.spi for bus in node.buses for _ in range(SOCKETS_PER_BUS)]
        or len(node.buses) != 2
    ):
        raise RigDoesNotFit(
            "The board takes a Pico with three readers on its first bus, then three on its second."
        )
    gpios = [node.button, *(gpio for _, *own in pins(node) for gpio in own)]
    gpios += [gpio for bus in node.buses for gpio in (bus.sck, bus.mosi, bus.miso)]
    if len({*gpios, LIGHTS_GPIO}) != len(gpios) + 1:
        raise RigDoesNotFit(
            f"On the board each reader has its own irq and reset, and GPIO {LIGHTS_GPIO} is the lights'. "
            "Move the pin that is shared."
        )
    return node
