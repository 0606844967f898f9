"""Turns a rig file into a `Rig`, refusing whatever could not be wired or would not work."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from pigasus.bundled import bundled
from pigasus.rig.model import (
    USUAL_GAIN_DB,
    BoardKind,
    BusConfig,
    CoilConfig,
    HandsConfig,
    NodeConfig,
    ReaderConfig,
    Rig,
    pinless_node,
    pinless_reader,
)
from pigasus.rig.toml import TomlFile, TomlSection, nearest, refuse
from pigasus_node.host.wire import MOST_MATS

RIG_NAMES = ("pi", "pi-plain", "pico", "six", "bench")
VERSION = 1
DEFAULT_PADS = 18
"""What a version-1 file means when it leaves out `pads`."""
MOST_PADS = MOST_MATS
"""Each pad may carry a tagged card, and one line of the wire protocol names all such cards."""
GAINS_DB = (18, 23, 33, 38, 43, 48)
COIL_MM = 40
MOST_PIXELS = 32
"""Even a dark pixel draws about 1 mA, so this many take a third of what a string may have."""
PIXEL_ORDERS = ("grb", "rgb", "bgr", "brg", "gbr", "rbg")
_READER_KEYS = ("pad", "spi", "select", "irq", "reset", "gain_db", "x_mm", "y_mm", "pixel")
_KEYS_OF_OTHER_BOARDS = ("id", "board", "port", "readers", "pad", "x_mm", "y_mm")
PI_BUS = BusConfig(spi=0, sck=11, mosi=10, miso=9)

_PINS = {
    BoardKind.PI: (frozenset(range(2, 28)), "2 to 27"),
    BoardKind.PICO: (frozenset((*range(23), 26, 27, 28)), "0 to 22 and 26 to 28"),
}
# RP2040 and RP2350 data sheets, GPIO function tables.
_PICO_SPI_PINS = (
    {"sck": (2, 6, 18, 22), "mosi": (3, 7, 19), "miso": (0, 4, 16, 20)},
    {"sck": (10, 14, 26), "mosi": (11, 15, 27), "miso": (8, 12, 28)},
)


class _PinUses:
    """The pins of one board, and what each is used for."""

    def __init__(self, board: BoardKind) -> None:
        self._board = board
        self._uses: dict[int, tuple[str, str, TomlSection | None]] = {}

    def reserve(self, bus: BusConfig) -> None:
        for key in ("sck", "mosi", "miso"):
            self._uses[getattr(bus, key)] = (key, f"the SPI bus's {key}", None)

    def take(self, section: TomlSection, key: str, use: str) -> int:
        """Reads a pin number, and refuses one that the board lacks or that is in use."""
        pin = section.integer(key, 0, 999)
        pins, in_words = _PINS[self._board]
        if pin not in pins:
            section.fail(
                key,
                f"a {self._board.title()} has no GPIO {pin} to use. It has {in_words}. "
                "Give the GPIO's number, not its place on the header.",
            )
        if pin in self._uses:
            first_key, first_use, first = self._uses[pin]
            if not (key == first_key and key in ("irq", "reset")):
                line = f" (line {first.line(first_key)})" if first else ""
                section.fail(key, f"GPIO {pin} is used twice: for {first_use}{line} and for {use}. Move one.")
        self._uses.setdefault(pin, (key, use, section))
        return pin


def load_rig(path_or_name: str | Path) -> Rig:
    """Reads a rig file, or a bundled rig by one of the `RIG_NAMES`."""
    return parse_rig(_find(path_or_name))


def parse_rig(path: Path, text: str | None = None) -> Rig:
    """Reads the file at `path`. If `text` is given it is parsed instead, and `path` only
    names it in errors.
    """
    top = TomlFile(path, text).top
    if "version" in top and top.integer("version", 1, 10**6) > VERSION:
        top.fail("version", f"this Pigasus reads rig files of version {VERSION}. Upgrade Pigasus.")
    top.allow("version", "pads", "coils", "hands", "node")
    if "version" not in top:
        top.fail(None, f"version is missing. Begin the file with: version = {VERSION}")
    return _RigBuilder(top).rig(path.stem)


def as_toml(rig: Rig, *, with_hands: bool = False) -> str:
    """The text of a rig file that reads back as this rig.

    The command of its `hands` may hold a password, so only a file for the rig's own user gets that.
    """

    pinless = [each for n in rig.nodes if n.board is BoardKind.OTHER for each in (n, *n.readers)]

    def pairs(thing: BusConfig | CoilConfig | NodeConfig | ReaderConfig, *left_out: str) -> list[str]:
        keys = _KEYS_OF_OTHER_BOARDS if thing in pinless else asdict(thing)
        values = {key: value for key, value in asdict(thing).items() if key in keys and key not in left_out}
        return [f"{key} = {json.dumps(value)}" for key, value in values.items() if value is not None]

    def listed(key: str, things: Iterable[BusConfig | CoilConfig | ReaderConfig]) -> list[str]:
        return [f"{key} = [", *(f"  {{ {', '.join(pairs(thing, 'node'))} }}," for thing in things), "]"]

    lines = [f"version = {VERSION}", f"pads = {len(rig.readers)}"]
    lines += listed("coils", rig.coils) if rig.coils else []
    if rig.hands and with_hands:
        command = json.dumps(rig.hands.command, ensure_ascii=False)
        lines.append(f"hands = {{ command = {command}, limit_s = {rig.hands.limit_s} }}")
    for node in rig.nodes:
        lines += ["", "[[node]]", *pairs(node, "buses", "readers")]
        lines += listed("buses", node.buses) if node.board is BoardKind.PICO else []
        lines += listed("readers", node.readers)
    return "\n".join(lines) + "\n"


def _find(path_or_name: str | Path) -> Path:
    word = str(path_or_name)
    if word.lower() in RIG_NAMES:
        return bundled(f"hw/rigs/{word.lower()}.toml")
    if not Path(word).exists():
        hint = f" {nearest(word, RIG_NAMES)}" if re.fullmatch(r"[\w-]*", word) else ""
        refuse(word, f"there is no such rig file.{hint}")
    return Path(word)


def _refuse_settings(section: TomlSection) -> None:
    """Pigasus cannot pass a pin or a setting on to another board, so one in the file would only mislead."""
    for key in section:
        if key not in _KEYS_OF_OTHER_BOARDS:
            section.fail(key, f'with board = "other" the node has its own pins and settings. Remove {key}.')


class _RigBuilder:
    """Builds one `Rig`, and remembers what it has seen so that nothing is used twice."""

    def __init__(self, top: TomlSection) -> None:
        self._top = top
        self._pads = top.integer("pads", 1, MOST_PADS, DEFAULT_PADS)
        self._pi_pins = _PinUses(BoardKind.PI)
        self._nodes: list[NodeConfig] = []
        self._readers: dict[int, tuple[ReaderConfig, TomlSection]] = {}

    def rig(self, name: str) -> Rig:
        for section in self._top.sections("node"):
            self._nodes.append(self._node(section))
        if missing := [str(pad) for pad in range(self._pads) if pad not in self._readers]:
            self._top.fail(
                "pads",
                f"no reader for pad {', '.join(missing)}. Pads 0 to {self._pads - 1} need one each. "
                "Add it to a node's readers, or set pads to the number that you have.",
            )
        coils = tuple(self._coil(section) for section in self._top.sections("coils", required=False))
        hands = self._hands(self._top.section("hands")) if "hands" in self._top else None
        return Rig(name, tuple(self._nodes), coils, hands)

    def _hands(self, section: TomlSection) -> HandsConfig:
        section.allow("command", "limit_s")
        return HandsConfig(section.texts("command"), section.integer("limit_s", 1, 600, 30))

    def _node(self, section: TomlSection) -> NodeConfig:
        switches = ("broadcast", "three_writes", "quiet_field")
        fittings = ("button", "lights", "pixel_order")
        section.allow("id", "board", "port", "spi_hz", *switches, *fittings, "buses", "readers")
        node_id, kind = section.text("id").lower(), section.text("board").lower()
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,15}", node_id):
            section.fail("id", "an id has 1 to 16 letters, digits or hyphens, such as pico-1.")
        if any(node.id == node_id for node in self._nodes):
            section.fail("id", f"two nodes have the id {node_id}. Give each its own.")
        if kind not in tuple(BoardKind):
            section.fail("board", f"there is no board {kind[:40]!r}. {nearest(kind, tuple(BoardKind))}")
        board = BoardKind(kind)
        if board is BoardKind.OTHER:
            return self._other_node(section, node_id)
        pins_used = self._pi_pins if board is BoardKind.PI else _PinUses(board)
        buses = self._pi_buses(section) if board is BoardKind.PI else self._pico_buses(section, pins_used)
        readers = [self._reader(entry, node_id, buses, pins_used) for entry in section.sections("readers")]
        lights, pixel_order = self._lights(section, board, readers, pins_used)
        return NodeConfig(
            id=node_id,
            board=board,
            buses=buses,
            readers=tuple(sorted(readers, key=lambda reader: reader.pad)),
            spi_hz=section.integer("spi_hz", 100_000, 10_000_000, 1_000_000),
            broadcast=section.boolean("broadcast", False),
            three_writes=section.boolean("three_writes", True),
            quiet_field=section.boolean("quiet_field", False),
            button=pins_used.take(section, "button", "the button") if "button" in section else None,
            port=self._port(section) if "port" in section else None,
            lights=lights,
            pixel_order=pixel_order,
        )

    def _other_node(self, section: TomlSection, node_id: str) -> NodeConfig:
        _refuse_settings(section)
        if "port" not in section:
            section.fail(
                None, "port is missing. Give the node's serial port, or the socket that it listens on."
            )
        readers = [self._pinless_reader(entry, node_id) for entry in section.sections("readers")]
        return pinless_node(node_id, readers, self._port(section))

    def _pinless_reader(self, section: TomlSection, node_id: str) -> ReaderConfig:
        section.allow(*_READER_KEYS)
        _refuse_settings(section)
        pad, x_mm, y_mm = self._free_pad(section), section.number("x_mm", 2000), section.number("y_mm", 2000)
        return self._placed(section, pinless_reader(pad, node_id, x_mm, y_mm))

    def _lights(
        self, section: TomlSection, board: BoardKind, readers: list[ReaderConfig], pins_used: _PinUses
    ) -> tuple[int, str] | tuple[None, None]:
        """The pin of the node's string, and the order of its colours."""
        lit = [(reader, self._readers[reader.pad][1]) for reader in readers if reader.pixel]
        asking = [(section, key) for key in ("lights", "pixel_order") if key in section]
        asking += [(entry, "pixel") for _, entry in lit]
        if not asking:
            return None, None
        where, key = asking[0]
        if board is BoardKind.PI:
            where.fail(key, f"a Pi cannot time the signal for lights: only a Pico can. Remove {key}.")
        if "lights" not in section:
            where.fail(key, f"{key} needs the pin of the node's string. Add it, as in: lights = 28")
        if not lit:
            section.fail("lights", "no pad has a light. Give each reader its pixel, as in: pixel = 1")
        pads: dict[int | None, int] = {}
        for reader, entry in lit:
            if (first := pads.setdefault(reader.pixel, reader.pad)) != reader.pad:
                entry.fail(
                    "pixel", f"pads {first} and {reader.pad} both have pixel {reader.pixel}. Move one."
                )
        order = section.text("pixel_order").lower() if "pixel_order" in section else PIXEL_ORDERS[0]
        if order not in PIXEL_ORDERS:
            section.fail("pixel_order", f"pixel_order must be one of {', '.join(PIXEL_ORDERS)}.")
        return pins_used.take(section, "lights", "the lights"), order

    def _port(self, section: TomlSection) -> str:
        port = section.text("port")
        if not port or not port.isprintable():
            section.fail("port", "port must be a path. Leave it out to have the node found by its id.")
        return str(section.document.path.absolute().parent / port)

    def _pi_buses(self, section: TomlSection) -> tuple[BusConfig, ...]:
        if any(node.board is BoardKind.PI for node in self._nodes):
            section.fail("board", "a table has one Pi. Put all of its readers into one node.")
        if "buses" in section:
            section.fail("buses", "a Pi's readers are always on SPI 0 (GPIO 9, 10 and 11). Remove buses.")
        self._pi_pins.reserve(PI_BUS)
        return (PI_BUS,)

    def _pico_buses(self, section: TomlSection, pins_used: _PinUses) -> tuple[BusConfig, ...]:
        buses: dict[int, BusConfig] = {}
        for entry in section.sections("buses"):
            entry.allow("spi", "sck", "mosi", "miso")
            spi = entry.integer("spi", 0, 1)
            if spi in buses:
                entry.fail("spi", f"SPI {spi} is given twice. A Pico has SPI 0 and SPI 1.")
            pins = {key: pins_used.take(entry, key, f"{key} of SPI {spi}") for key in _PICO_SPI_PINS[spi]}
            for key, pin in pins.items():
                if pin not in _PICO_SPI_PINS[spi][key]:
                    choices = ", ".join(map(str, _PICO_SPI_PINS[spi][key]))
                    entry.fail(key, f"a Pico cannot put {key} of SPI {spi} on GPIO {pin}. Use {choices}.")
            buses[spi] = BusConfig(spi, **pins)
        return tuple(buses.values())

    def _reader(
        self, section: TomlSection, node_id: str, buses: tuple[BusConfig, ...], pins_used: _PinUses
    ) -> ReaderConfig:
        section.allow(*_READER_KEYS)
        pad = self._free_pad(section)
        reader = ReaderConfig(
            pad=pad,
            node=node_id,
            spi=section.integer("spi", 0, 1, buses[0].spi if len(buses) == 1 else None),
            select=pins_used.take(section, "select", f"the select of pad {pad}"),
            irq=pins_used.take(section, "irq", f"the irq of pad {pad}"),
            reset=pins_used.take(section, "reset", f"the reset of pad {pad}"),
            gain_db=section.integer("gain_db", 0, 999, USUAL_GAIN_DB),
            x_mm=section.number("x_mm", 2000),
            y_mm=section.number("y_mm", 2000),
            pixel=section.integer("pixel", 1, MOST_PIXELS) if "pixel" in section else None,
        )
        if all(bus.spi != reader.spi for bus in buses):
            section.fail("spi", f"node {node_id} has no SPI {reader.spi}. It has SPI {buses[0].spi}.")
        if reader.gain_db not in GAINS_DB:
            section.fail("gain_db", f"gain_db must be one of {', '.join(map(str, GAINS_DB))}.")
        return self._placed(section, reader)

    def _free_pad(self, section: TomlSection) -> int:
        pad = self._pad(section)
        if pad in self._readers:
            section.fail("pad", f"pad {pad} already has a reader (line {self._readers[pad][1].line('pad')}).")
        return pad

    def _placed(self, section: TomlSection, reader: ReaderConfig) -> ReaderConfig:
        pad = reader.pad
        for other, _ in self._readers.values():
            apart_mm = math.hypot(reader.x_mm - other.x_mm, reader.y_mm - other.y_mm)
            if apart_mm < COIL_MM:
                section.fail(
                    "x_mm",
                    f"pads {other.pad} and {pad} are {apart_mm:.0f} mm apart, so their coils overlap. "
                    "Positions are in millimetres; keep pads 100 mm apart or more.",
                )
        self._readers[pad] = (reader, section)
        return reader

    def _pad(self, section: TomlSection) -> int:
        pad = section.integer("pad", 0, MOST_PADS - 1)
        if pad >= self._pads:
            section.fail(
                "pad",
                f"pad must be from 0 to {self._pads - 1}, not {pad}. "
                "For a larger table, set pads at the top of the file to the number of readers.",
            )
        return pad

    def _coil(self, section: TomlSection) -> CoilConfig:
        section.allow("pad", "pin")
        return CoilConfig(self._pad(section), self._pi_pins.take(section, "pin", "a coil switch"))
