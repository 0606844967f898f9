"""The rig: the one description of a table's nodes, pins and pads. `docs/rig-file.md` gives the format."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum

from pigasus.firmware import firmware_id
from pigasus.words import Json

USUAL_GAIN_DB = 33
NO_PIN = -1
"""Stands for the bus and the pins of a reader on an `other` board."""


class BoardKind(StrEnum):
    """The computer that a node runs on."""

    PI = "pi"
    PICO = "pico"
    OTHER = "other"
    """Somebody else's node, written from `docs/wire.md`. The rig knows its port and its pads, and no pins."""


@dataclass(frozen=True, slots=True)
class BusConfig:
    """One SPI controller of a node, and its pins."""

    spi: int
    sck: int
    mosi: int
    miso: int


@dataclass(frozen=True, slots=True)
class ReaderConfig:
    """An RC522 and the pad above it. Pins are GPIO numbers of its node."""

    pad: int
    """Also the reader's number: 0 is the centre, then clockwise from the top."""
    node: str
    spi: int
    select: int
    irq: int
    reset: int
    gain_db: int
    x_mm: float
    """To the right of the table's middle, seen from above."""
    y_mm: float
    """Towards the table's top."""
    pixel: int | None = None
    """Which pixel of its node's string lies at this pad, counted from 1. None: the pad has no light."""


@dataclass(frozen=True, slots=True)
class NodeConfig:
    """A Pi, a Pico or another board, and the readers that it scans."""

    id: str
    board: BoardKind
    buses: tuple[BusConfig, ...]
    readers: tuple[ReaderConfig, ...]
    """In the order of their pads."""
    spi_hz: int
    broadcast: bool
    three_writes: bool
    quiet_field: bool
    """Pause the requests for 5.1 ms every 100 ms, for tags that wake only in an unmodulated field."""
    button: int | None
    port: str | None
    """The node's socket, or a pattern for its serial port. None: the usual places."""
    lights: int | None = None
    """The pin of its string of lights."""
    pixel_order: str | None = None
    """The order in which that string takes red, green and blue, such as grb."""

    @property
    def irq_pins(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(reader.irq for reader in self.readers))

    @property
    def reset_pins(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(reader.reset for reader in self.readers))

    @property
    def pixels(self) -> dict[int, int]:
        """By pad, for those that have a light."""
        return {reader.pad: reader.pixel for reader in self.readers if reader.pixel}

    @property
    def lit_pads(self) -> tuple[int, ...]:
        """Those that may have a light. A node on another board says over the wire whether it has any."""
        return tuple(r.pad for r in self.readers if r.pixel or self.board is BoardKind.OTHER)

    @property
    def firmware(self) -> str | None:
        """The firmware id that the node should report. Only a Pico is flashed, so only a Pico has one."""
        return firmware_id() if self.board is BoardKind.PICO else None

    def settings(self) -> Json:
        """The node's settings, as `pigasus_node.board` describes them, with its board's pins added."""
        lights = {"pin": self.lights, "order": self.pixel_order, "pixels": [*map(list, self.pixels.items())]}
        return {
            "id": self.id,
            "broadcast": self.broadcast,
            "full_resend": not self.three_writes,
            "quiet_field": self.quiet_field,
            "readers": [
                {
                    "number": reader.pad,
                    "bus": reader.spi,
                    "line": self.irq_pins.index(reader.irq),
                    "reset": self.reset_pins.index(reader.reset),
                    "gain_db": reader.gain_db,
                }
                for reader in self.readers
            ],
            "spi_hz": self.spi_hz,
            "buses": [asdict(bus) for bus in self.buses],
            "select_pins": [reader.select for reader in self.readers],
            "irq_pins": list(self.irq_pins),
            "reset_pins": list(self.reset_pins),
            "button_pin": self.button,
            "lights": None if self.lights is None else lights,
            "firmware": self.firmware,
        }


@dataclass(frozen=True, slots=True)
class CoilConfig:
    """A test tag that lies on a pad for good. It answers while its pin, on the Pi's header, is high."""

    pad: int
    pin: int


@dataclass(frozen=True, slots=True)
class HandsConfig:
    """A program that moves tags for the hardware tests, in place of a person. Only those tests run it."""

    command: tuple[str, ...]
    limit_s: int
    """How long one move may take."""


@dataclass(frozen=True, slots=True)
class Rig:
    """All the hardware of one table. It alone says how many readers there are."""

    name: str
    nodes: tuple[NodeConfig, ...]
    coils: tuple[CoilConfig, ...] = ()
    hands: HandsConfig | None = None

    @property
    def readers(self) -> tuple[ReaderConfig, ...]:
        """Indexed by pad."""
        return tuple(sorted((r for node in self.nodes for r in node.readers), key=lambda r: r.pad))

    def node(self, node_id: str) -> NodeConfig:
        return next(node for node in self.nodes if node.id == node_id)

    def distance_mm(self, pad: int, other: int) -> float:
        first, second = self.readers[pad], self.readers[other]
        return math.hypot(first.x_mm - second.x_mm, first.y_mm - second.y_mm)


def pinless_reader(pad: int, node_id: str, x_mm: float, y_mm: float) -> ReaderConfig:
    """A reader on an `other` board."""
    return ReaderConfig(pad, node_id, NO_PIN, NO_PIN, NO_PIN, NO_PIN, USUAL_GAIN_DB, x_mm, y_mm)


def pinless_node(node_id: str, readers: Iterable[ReaderConfig], port: str | None) -> NodeConfig:
    """A node on an `other` board."""
    return NodeConfig(
        id=node_id,
        board=BoardKind.OTHER,
        buses=(),
        readers=tuple(sorted(readers, key=lambda reader: reader.pad)),
        spi_hz=0,
        broadcast=False,
        three_writes=False,
        quiet_field=False,
        button=None,
        port=port,
    )
