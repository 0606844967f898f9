"""A build's page: parts list, pin tables and power budget."""

import math
from collections import Counter

from hw.generate import power
from hw.generate.circuit import Circuit
from hw.generate.markdown import Row, document, table
from hw.generate.netlist import PartKind
from hw.generate.top import TableTop, cables_mm
from pigasus.rig import BoardKind, Rig

# Every piece of both games, with the trait cards.
STICKERS = 121
PLAYING_CHIPS = 16
_NOUNS = {
    PartKind.CHIP: "{}A (SOIC), on an adapter board",
    PartKind.RESISTOR: "Resistor, {}",
    PartKind.CAPACITOR: "Capacitor, {}, 10 V or more",
    PartKind.FUSE: "Resettable fuse that holds {}",
    PartKind.REGULATOR: "Step-down module, 5 V to a fixed {}",
    PartKind.BUTTON: "Momentary {}",
}


def _boards(circuit: Circuit) -> list[tuple[int, str, str]]:
    if not circuit.has_hub:
        return [(1, "Breadboard", ""), (30, "Jumper wire, 20 cm, male to female", "")]
    readers = len(circuit.channels)
    rows = [
        (1, f"Perfboard, {'160 × 100' if readers > 6 else '120 × 80'} mm", "the hub"),
        (readers, "2×5 box header, 2.54 mm", "on the hub, for each reader"),
        (readers, "2×5 IDC plug", "on each reader's cable"),
    ]
    if circuit.node.board is BoardKind.PI:
        return [*rows, (1, "2×20 box header, and 40-way ribbon cable, 15 cm", "from the Pi to the hub")]
    return [*rows, (2, "1×20 socket strip", "holds the Pico")]


def parts(rig: Rig, circuits: list[Circuit], top: TableTop) -> list[tuple[int, str, str]]:
    """How many, of what, what for."""
    readers = len(rig.readers)
    picos = sum(node.board is BoardKind.PICO for node in rig.nodes)
    rows = [
        (1, "Raspberry Pi 4 (or 3, 5, Zero 2), with the official power supply", "see the power budget"),
        (1, "microSD card, 16 GB or more, high endurance", ""),
        (
            readers,
            "RC522 module",
            "all from the seller whose modules passed the bench" if readers > 2 else "",
        ),
        (picos, "Raspberry Pi Pico or Pico 2, with pins", ""),
        (picos, "Micro-USB cable with data wires", ""),
        (min(picos, 1), "USB 3 hub with its own supply, 2.5 A or more", "feeds the Picos and their readers"),
    ]
    fitted = [part for circuit in circuits for part in circuit.parts]
    for kind, noun in _NOUNS.items():
        rows += [(1, noun.format(part.value), part.purpose) for part in fitted if part.kind is kind]
        if kind is PartKind.CAPACITOR:
            rows += [(readers, noun.format(value), "at each reader") for value in ("100 nF", "22 µF")]
    rows += [row for circuit in circuits for row in _boards(circuit)]
    ribbon_mm = sum(sum(cables_mm(rig, c.node).values()) for c in circuits if c.has_hub)
    rows.append(
        (math.ceil(ribbon_mm / 1000), "Metre of 10-way rainbow ribbon, 1.27 mm", "the readers' cables")
    )
    rows.append((1, "Plywood or acrylic, 3 mm, {:g} × {:g} mm".format(*top.size), "the top; no metal"))
    stickers, chips = (STICKERS, PLAYING_CHIPS) if ribbon_mm else (3, 2)
    rows.append((stickers, "NTAG213 sticker, 25 mm", "one for each card and chip; buy some spare"))
    rows.append((chips, "Wooden or plastic disc, 30 mm across, 5 to 8 mm thick", "the playing chips"))

    counts: Counter[str] = Counter()
    purposes: dict[str, dict[str, None]] = {}
    for count, name, purpose in rows:
        counts[name] += count
        purposes.setdefault(name, {})[purpose] = None
    return [(count, name, "; ".join(purposes[name])) for name, count in counts.items() if count]


def _pins(rig: Rig, circuit: Circuit) -> str:
    header, lengths = circuit.header, cables_mm(rig, circuit.node)

    def at(gpio: int) -> str:
        return f"{header.gpio_name(gpio)} (pin {header.pin(gpio)})"

    shared: list[Row] = [
        (circuit.bus_net(signal, bus.spi), at(gpio))
        for bus in circuit.node.buses
        for signal, gpio in (("SCK", bus.sck), ("MOSI", bus.mosi), ("MISO", bus.miso))
    ]
    if circuit.node.button is not None:
        shared.append(("Button, to ground", at(circuit.node.button)))
    for net in ("5V", "3V3", "GND"):
        if pins := [str(pin) for pin, found in circuit.host.nets.items() if found == net]:
            shared.append((net, f"pin {', '.join(pins)}"))

    heads = ["Pad", "Select (SDA)", "IRQ", "RST"]
    heads += ["Socket", "Clock from", "MISO gate: enable, in, out", "Cable"] if circuit.has_hub else []
    rows = []
    for channel in circuit.channels:
        reader = channel.reader
        rows.append([reader.pad, at(reader.select), at(reader.irq), at(reader.reset)])
        if gate := channel.gate:
            rows[-1] += [
                channel.socket.ref,
                channel.socket.nets[circuit.socket_pins.index("SCK") + 1],
                f"{gate.chip.ref}: {gate.enable}, {gate.input}, {gate.output}",
                f"{lengths[reader.pad] // 10} cm",
            ]
    return f"{table(['Signal', 'On the board'], shared)}\n\n{table(heads, rows)}"


def budget(circuits: list[Circuit]) -> list[tuple[str, int, int, int]]:
    """What is fed, its typical and its highest current, and what its source can give, in mA."""
    rows = []
    pi_typical, pi_most = power.PI_TYPICAL_MA, power.PI_MOST_MA
    for circuit in circuits:
        readers, name = len(circuit.channels), circuit.node.id
        on_pi = circuit.node.board is BoardKind.PI
        typical, most = power.at_5v_ma(readers)
        source, limit = "the regulator", power.REGULATOR_MA
        if not circuit.has_hub:
            source, limit = "the board's own rail", power.PI_3V3_RAIL_MA if on_pi else power.PICO_3V3_RAIL_MA
        rows.append((f"{name}: {readers} readers at 3.3 V, from {source}", *power.at_3v3_ma(readers), limit))
        if on_pi:
            pi_typical, pi_most = pi_typical + typical, pi_most + most
        else:
            with_pico = typical + power.PICO_MA, most + power.PICO_MA
            rows.append((f"{name}: with its Pico at 5 V, from a USB 3 port", *with_pico, power.USB_PORT_MA))
    feeds = " and its readers" if pi_most > power.PI_MOST_MA else ""
    return [*rows, (f"A Pi 4{feeds} at 5 V, from its supply", pi_typical, pi_most, power.PI_SUPPLY_MA)]


def page(rig: Rig, circuits: list[Circuit], top: TableTop, title: str) -> bytes:
    amperes = [(name, *(f"{ma / 1000:.2f} A" for ma in currents)) for name, *currents in budget(circuits)]
    guide = "hand-wired.md" if any(circuit.has_hub for circuit in circuits) else "building.md"
    sections = [
        f"# {title}",
        f"Made from `{rig.name}.toml` by `make hw`: change the rig file, not this page. "
        f"Nobody has built this yet. Read the [build guide](../../docs/{guide}) before you buy.",
        "## Parts",
        table(["How many", "Part", "For"], parts(rig, circuits, top)),
    ]
    for circuit in circuits:
        name = circuit.node.id
        sections += [f"## Pins and schematic: {name}", _pins(rig, circuit)]
        sections.append(f"![Schematic of {name}](schematic-{name}.svg)")
    sections += [
        "## Cables",
        "![Cables](cables.svg)",
        "## Power budget",
        table(["What", "Typical", "At most", "Its source gives"], amperes),
        f"A reader draws {power.READER_TYPICAL_MA} mA, and at most {power.READER_MOST_MA} mA, by the "
        f"MFRC522's data sheet. Assumed: {power.GLUE_MA} mA more for its lamp and pull-ups, and a regulator "
        f"that is {power.EFFICIENCY * 100:.0f} % efficient. Nothing here was measured.",
        "## Table top",
        "At true size: tiled on [A4](top-a4.pdf) or [Letter](top-letter.pdf), and for a laser cutter as "
        "[DXF](top.dxf) or [SVG](top.svg). Cut red, engrave black, and switch blue off: it shows what lies "
        "underneath.",
    ]
    return document(*sections)
