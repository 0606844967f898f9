"""Parts and the nets that join them: what every hub's circuit is made of."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from hw.generate import pinouts
from pigasus.rig import NodeConfig

GROUND, SUPPLY, FIVE_VOLTS, FUSED = "GND", "3V3", "5V", "5V-FUSED"


class PartKind(StrEnum):
    """A kind of part. The value is the letter with which its references begin."""

    HOST = "X"
    SOCKET = "J"
    CHIP = "U"
    RESISTOR = "R"
    CAPACITOR = "C"
    FUSE = "F"
    REGULATOR = "M"
    BUTTON = "S"


@dataclass(frozen=True)
class Part:
    """One part of a circuit, and the net on each of its pins."""

    kind: PartKind
    ref: str
    value: str
    purpose: str
    nets: Mapping[int, str]
    """By pin. A pin that is left out stays open."""


class Netlist:
    """The parts round one node's Pi or Pico, numbered in the order in which they are added."""

    def __init__(self, node: NodeConfig) -> None:
        self.node = node
        self.header = pinouts.HEADERS[node.board]
        self.parts: list[Part] = []
        self._counts: Counter[PartKind] = Counter()

    def bus_net(self, signal: str, spi: int) -> str:
        return f"{signal}{spi}" if len(self.node.buses) > 1 else signal

    def _part(self, kind: PartKind, value: str, purpose: str, nets: dict[int, str], ref: str = "") -> Part:
        self._counts[kind] += 1
        self.parts.append(Part(kind, ref or f"{kind}{self._counts[kind]}", value, purpose, nets))
        return self.parts[-1]

    def _add(self, kind: PartKind, value: str, purpose: str, *nets: str) -> Part:
        return self._part(kind, value, purpose, dict(enumerate(nets, 1)))

    def _host_nets(self, by_gpio: Mapping[int, str]) -> dict[int, str]:
        """By the header's pin: the given nets, the buses, the button and ground."""
        nets = {} if self.node.button is None else {self.node.button: "BUTTON"}
        for bus in self.node.buses:
            for signal, gpio in (("SCK", bus.sck), ("MOSI", bus.mosi), ("MISO", bus.miso)):
                nets[gpio] = self.bus_net(signal, bus.spi)
        by_pin = {self.header.pin(gpio): net for gpio, net in (nets | dict(by_gpio)).items()}
        return by_pin | dict.fromkeys(self.header.pins_named("GND"), GROUND)
