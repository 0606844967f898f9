"""The board's page: its pictures, parts, pins, power budget and joints."""

from hw.generate import power
from hw.generate.board import budget
from hw.generate.board.catalogue import ARTICLES
from hw.generate.board.circuit import LIGHTS_GPIO, SOCKETS_PER_BUS, BoardCircuit
from hw.generate.board.drawing import Drawing
from hw.generate.board.order import by_value
from hw.generate.markdown import document, table
from hw.generate.netlist import PartKind
from pigasus.rig import Rig, load_rig

_NOUNS = {PartKind.RESISTOR: "Resistor, ", PartKind.CAPACITOR: "Capacitor, "}


def _parts(circuit: BoardCircuit) -> str:
    rows = []
    for value, parts in by_value(circuit).items():
        article = ARTICLES[value]
        purposes = "; ".join(dict.fromkeys(part.purpose for part in parts))
        checked = f"yes: {article.data_sheet}" if article.data_sheet else "**no**"
        rows.append(
            (
                len(parts),
                _NOUNS.get(parts[0].kind, "") + value,
                purposes,
                f"{article.maker} {article.number}",
                article.lcsc,
                checked,
            )
        )
    return table(["How many", "Part", "For", "Part number", "LCSC", "Checked against its data sheet"], rows)


def _sockets(rig: Rig, circuit: BoardCircuit) -> str:
    name = circuit.header.gpio_name
    rows = [
        (
            port.number,
            reader.spi,
            name(reader.select),
            name(reader.irq),
            name(reader.reset),
            *(node.readers[port.number - 1].pad for node in rig.nodes),
        )
        for port, reader in zip(circuit.ports, circuit.node.readers, strict=True)
    ]
    return table(["Socket", "SPI", "SDA", "IRQ", "RST", *(f"Pad on {node.id}" for node in rig.nodes)], rows)


def _power(rig: Rig) -> list[str]:
    def amperes(ma: int, limit_ma: int) -> str:
        return f"**{ma / 1000:.2f} A: too much**" if ma > limit_ma else f"{ma / 1000:.2f} A"

    rows = [
        (
            load.what,
            amperes(load.capped_ma, load.limit_ma),
            amperes(load.white_ma, load.limit_ma),
            f"{load.limit_ma / 1000:.2f} A, {load.source}",
        )
        for load in budget.loads(rig)
    ]
    cap, watts = power.LIGHTS_CAP_MA, budget.regulator_watts()
    return [
        table(["At its worst", f"Lights capped at {cap} mA a hub", "Lights at full white", "Limit"], rows),
        "A resistor keeps the lights' data low until the Pico drives it. "
        f"The firmware keeps each hub's lights to {cap} mA, or the limiter might starve the "
        f"readers. It acts between {power.LIMITER_LEAST_MA / 1000:.2f} and "
        f"{power.LIMITER_MOST_MA / 1000:.2f} A, at switch-on and in a short too.",
        "USB promises a Pico only 0.5 A, so a hub needs a port that gives more: one of a Pi 4, or of a "
        f"powered USB hub that states {power.USB_PORT_MA / 1000:g} A or more for each. The capped figure "
        "leaves such a port almost nothing to spare.",
        f"From a port at {power.USB_LEAST_V} V, {budget.least_volts(cap):.2f} V reach the regulators, which "
        f"need {3.3 + power.LDO_DROPOUT_V:.1f} V at most. From one at {power.USB_MOST_V} V, each turns "
        f"{watts:.2f} W into heat, and is {watts * power.LDO_KELVIN_PER_WATT:.0f} °C warmer than the air by "
        "its data sheet. That figure is for a standard test board: expect more on two layers in a closed "
        "table. It is rated for 125 °C.",
        f"A reader takes {power.READER_MOST_MA} mA at most by the MFRC522's data sheet. Assumed: "
        f"{power.GLUE_MA} mA more for its lamp and pull-ups, {power.PICO_MA} mA for a Pico, "
        f"{power.PIXEL_MOST_MA} mA for a white pixel, a speaker of 2 × 2 W, and {power.USB_CABLE_OHMS} Ω in "
        "the USB cable. Nothing here was "
        "measured.",
    ]


def page(rig: Rig, circuit: BoardCircuit, drawing: Drawing) -> bytes:
    joints = budget.hand_joints(rig, load_rig("bench"))
    width, height = drawing.size
    return document(
        "# The hub board",
        f"Made from `{rig.name}.toml` by `make board`: change the rig file or `hw/generate/board/`, not "
        "this page.",
        "**Nobody has made this board.** It passes KiCad's rule check, and a second model read its circuit "
        "against the data sheets. The limiter and the resistors in SDA and RST were added on that model's "
        "advice, and it has not read them. [The guide](../../docs/building.md#order-the-boards) says how "
        "to order it, what to check in the board house's preview, and what to measure before you fit a "
        "reader.",
        f"It has two layers, measures {width:g} × {height:g} mm, and takes a Pico, six readers, the button "
        "and a string of lights. A board house needs [gerbers.zip](gerbers.zip), [bom.csv](bom.csv) and "
        "[cpl.csv](cpl.csv). KiCad 6 or later opens [hub.kicad_pcb](hub.kicad_pcb).",
        table(["Top", "Bottom"], [("![The bare board's top](top.png)", "![Its bottom](bottom.png)")]),
        "![The board with its parts. A white dot marks pin 1 of each chip](assembled.png)",
        "## Sockets",
        "Each socket has the RC522's pins in the module's own order and by its own names. "
        'The doctor names them as the board does: "hub pico-2, socket 3".',
        _sockets(rig, circuit),
        f"The button is on GP{circuit.node.button}, and only {circuit.node.id} listens to it. The lights "
        f"are on GP{LIGHTS_GPIO}.",
        "## Circuit",
        "![Schematic](schematic.svg)",
        f"Each {SOCKETS_PER_BUS} readers have a bus and a regulator of their own. A gate passes a reader's "
        "answer only while it is selected, since many modules do not let go of MISO. A ready-made ribbon "
        "has no ground between SCK, MOSI, MISO and IRQ, so resistors slow the edges that the Pico drives, "
        "and a capacitor keeps MISO's off the interrupt.",
        "## Parts",
        _parts(circuit),
        "A model checked the pin order and the pads of the parts marked yes. For the others no maker's "
        "drawing could be had: they have KiCad's standard footprint for their package. The LCSC numbers "
        "were compared with a copy of JLCPCB's parts library and with other people's parts lists, not with "
        "the shop, so stock and prices are unknown. The turns in `cpl.csv` follow copies of JLCPCB's "
        "footprints for the gates and the limiter, and are unchecked for the regulators and headers.",
        "## Power budget",
        *_power(rig),
        "## Joints that are left to solder",
        table(
            ["On the full table", "Joints"],
            [*joints, ("**In all**", f"**{sum(count for _, count in joints)}**")],
        ),
        "That takes Picos with their pins fitted, and a board house that also fits the through-hole parts. "
        f"Without that service each hub has {budget.through_hole_joints(circuit)} joints more.",
        "## Changing the board",
        "`make board` needs Debian 12's KiCad 6 and gerbv, and writes nothing if the rule check fails. "
        "`make test-board` checks the committed files: no violation, nothing unconnected, the same nets as "
        "the circuit, and the same bytes as a fresh run. It also plants a short, a cut and a swapped pin, "
        "which must be found.",
    )
