"""The printed hub's schematic, with every part and every pin."""

from collections.abc import Sequence

from hw.generate import pinouts
from hw.generate.board.circuit import BUTTON_PINS, LIGHTS_PINS, BoardCircuit, Limiter, ReaderPort, Supply
from hw.generate.netlist import GROUND, Part
from hw.generate.schematic import draw_host, draw_pull_up
from hw.generate.sheet import BUFFER_LENGTH, FAINT, Point, SchematicSheet

RIGHT_OF_HOST, PORT_WIDTH, PORT_HEIGHT, PORTS_ACROSS = 11.0, 20.5, 12.6, 2
ROW = 1.25


def schematic(circuit: BoardCircuit) -> bytes:
    sheet = SchematicSheet()
    sheet.text((0, 2.6), "The hub board", size=24)
    sheet.text((0, 1.6), "Wires with the same name are joined. Small grey numbers are pins.", colour=FAINT)
    low, high = (strip.ref for strip in circuit.strips)
    draw_host(sheet, circuit, circuit.host, f"Pins 1 to 20 plug into {low}, and 21 to 40 into {high}.")

    sheet.heading((RIGHT_OF_HOST, 0), "Supply")
    _limiter(sheet, circuit.limiter, (RIGHT_OF_HOST, -1.8))
    for number, supply in enumerate(circuit.supplies):
        _supply(sheet, supply, (RIGHT_OF_HOST + 10.4 + number * 10.2, -1.8))
    _lights(sheet, circuit, (RIGHT_OF_HOST, -6.6))
    _button(sheet, circuit, (RIGHT_OF_HOST + 19.5, -6.6))
    for number, port in enumerate(circuit.ports):
        column, row = divmod(number, len(circuit.ports) // PORTS_ACROSS)
        _port(sheet, port, (column * PORT_WIDTH, -16.5 - row * PORT_HEIGHT))
    return sheet.svg(top=3.8, width=PORTS_ACROSS * PORT_WIDTH + 0.5)


def _hanging(sheet: SchematicSheet, part: Part, at: Point, pin: int = 2) -> None:
    """From a wire down to the net of the given pin."""
    end = at[0], at[1] - 1.5
    sheet.dot(at)
    sheet.part(part, at, end)
    sheet.rail(end, part.nets[pin])


def _across_supply(sheet: SchematicSheet, capacitor: Part, at: Point) -> None:
    supply_pin, ground_pin = sorted(capacitor.nets, key=lambda pin: capacitor.nets[pin] == GROUND)
    sheet.rail(at, capacitor.nets[supply_pin])
    _hanging(sheet, capacitor, at, ground_pin)


def _limiter(sheet: SchematicSheet, limiter: Limiter, at: Point) -> None:
    (x, y), chip = at, limiter.switch
    left, right = x + 2.4, x + 5.6
    sheet.box((left, y + 0.5), (right, y - 2.3))
    sheet.text((x + 4, y + 0.85), f"{chip.ref}: {chip.value}", "center", 10)
    for edge, outward, names in ((left, -1, ("IN", "EN", "GND")), (right, 1, ("OUT", "FAULT", "ILIM"))):
        for row, name in enumerate(names):
            pin, level = pinouts.LIMITER.index(name) + 1, y - 0.9 * row
            end = edge + 0.6 * outward, level
            sheet.text((edge - 0.15 * outward, level), name, "right" if outward > 0 else "left", 10)
            sheet.pin_number((edge + 0.3 * outward, level), pin)
            sheet.wire((edge, level), end)
            if name == "ILIM":
                _hanging(sheet, limiter.setting, end)
            elif pin not in chip.nets:
                sheet.text((end[0] + 0.1, level), "open", size=9, colour=FAINT)
            else:
                sheet.net(end, chip.nets[pin], "left" if outward > 0 else "right")
    _across_supply(sheet, limiter.bypass, (x - 0.9, y))


def _supply(sheet: SchematicSheet, supply: Supply, at: Point) -> None:
    (x, y), chip = at, supply.regulator
    pin = {name: number for number, name in enumerate(pinouts.REGULATOR, 1)}
    sheet.box((x + 2.8, y + 0.5), (x + 6.2, y - 1.1))
    sheet.text((x + 4.5, y + 0.85), f"{chip.ref}: {chip.value}", "center", 10)
    for name, start, end, capacitor in (
        ("IN", x + 2.8, x, supply.before),
        ("OUT", x + 6.2, x + 8, supply.after),
    ):
        outward = 1 if end > start else -1
        sheet.text((start - 0.15 * outward, y), name, "right" if outward > 0 else "left", 10)
        sheet.pin_number((start + 0.3 * outward, y), pin[name])
        sheet.wire((start, y), (end, y))
        sheet.rail((end, y), chip.nets[pin[name]])
        _hanging(sheet, capacitor, (end, y))
    sheet.text((x + 4.5, y - 0.8), "GND", "center", 10)
    sheet.wire((x + 4.5, y - 1.1), (x + 4.5, y - 1.5))
    sheet.pin_number((x + 4.75, y - 1.5), pin["GND"])
    sheet.rail((x + 4.5, y - 1.5), chip.nets[pin["GND"]])


def _socket(
    sheet: SchematicSheet, socket: Part, title: str, names: Sequence[str], at: Point
) -> dict[str, Point]:
    """Returns where each pin leaves its box, on the right."""
    x, top = at
    sheet.text((x, top + 1), f"{socket.ref}: {title}", size=13)
    sheet.box((x, top + 0.5), (x + 1.5, top - (len(names) - 1) * ROW - 0.5))
    ends = {name: (x + 1.5, top - row * ROW) for row, name in enumerate(names)}
    for pin, (name, (edge, y)) in enumerate(ends.items(), 1):
        sheet.text((edge - 0.15, y), name, "right", 10)
        sheet.pin_number((edge + 0.3, y), pin)
    return ends


def _named_wire(sheet: SchematicSheet, start: Point, length: float, net: str) -> None:
    end = start[0] + length, start[1]
    sheet.wire(start, end)
    sheet.net(end, net)


def _gate(sheet: SchematicSheet, gate: Part, at: Point, leftwards: bool = False) -> None:
    """From `at` to the right. Its enable and supply are given in words beneath it."""
    x, y = at
    pin = {name: number for number, name in enumerate(pinouts.SINGLE_GATE, 1)}
    start, end = (x + BUFFER_LENGTH, x) if leftwards else (x, x + BUFFER_LENGTH)
    sheet.buffer((start, y), (end, y))
    inward = -0.2 if leftwards else 0.2
    sheet.pin_number((start + inward, y), pin["A"])
    sheet.pin_number((end - inward, y), pin["Y"])
    middle = x + BUFFER_LENGTH / 2
    sheet.text((middle, y + 0.75), f"{gate.ref}: {gate.value}", "center", 10)
    for row, name in enumerate(("OE", "VCC", "GND")):
        label = "/OE" if name == "OE" else name
        sheet.text((middle, y - 0.8 - 0.42 * row), f"{label} (pin {pin[name]}):", "right", 9, FAINT)
        sheet.net((middle, y - 0.8 - 0.42 * row), gate.nets[pin[name]])


def _port(sheet: SchematicSheet, port: ReaderPort, at: Point) -> None:
    end = _socket(sheet, port.socket, f"socket {port.number}", pinouts.RC522, at)
    net = dict(zip(pinouts.RC522, port.socket.nets.values(), strict=True))
    x = end["SDA"][0]
    for name, length in (("IRQ", 5), ("GND", 0.7), ("3.3V", 0.7)):
        _named_wire(sheet, end[name], length, net[name])
    _hanging(sheet, port.irq_filter, (x + 4.2, end["IRQ"][1]))
    for name, resistor in (*port.driven.items(), ("MISO", port.answer_resistor)):
        # The select's resistor leaves room for its pull-up, and for the name that the gate's enable joins.
        start, y = x + (5.2 if name == "SDA" else 0.7), end[name][1]
        sheet.wire(end[name], (start, y))
        sheet.part(resistor, (start, y), (start + 2.6, y))
        if name != "MISO":
            sheet.net((start + 2.6, y), resistor.nets[1])
    draw_pull_up(sheet, port.select_pull, (x + 3.6, end["SDA"][1]))
    sheet.net((x + 0.8, end["SDA"][1] + 0.25), net["SDA"])
    sheet.net((x + 0.1, end["RST"][1] - 0.35), net["RST"])

    y = end["MISO"][1]
    sheet.wire((x + 3.3, y), (x + 9.5, y))
    draw_pull_up(sheet, port.answer_pull, (x + 6.4, y))
    _gate(sheet, port.gate, (x + 9.5, y))
    sheet.wire((x + 9.5 + BUFFER_LENGTH, y), (x + 12.4, y))
    sheet.part(port.bus_resistor, (x + 12.4, y), (x + 15, y))
    sheet.net((x + 15, y), port.bus_resistor.nets[1])

    y = end["3.3V"][1] + 1.2
    for column, pull in ((7, port.irq_pull), (9.3, port.reset_pull)):
        sheet.rail((x + column, y), pull.nets[2])
        sheet.part(pull, (x + column, y), (x + column, y - 1.5))
        sheet.net((x + column + 0.1, y - 1.8), pull.nets[1], "center")
    _across_supply(sheet, port.reservoir, (x + 11.6, y))
    _across_supply(sheet, port.gate_bypass, (x + 13.9, y))


def _lights(sheet: SchematicSheet, circuit: BoardCircuit, at: Point) -> None:
    lights = circuit.lights
    end = _socket(sheet, lights.socket, "lights", LIGHTS_PINS, (at[0], at[1] - 1.5))
    for name, net in zip(LIGHTS_PINS, lights.socket.nets.values(), strict=True):
        if name != "DIN":
            _named_wire(sheet, end[name], 0.7, net)
    x, y = end["DIN"]
    sheet.wire((x, y), (x + 2, y))
    sheet.part(lights.resistor, (x + 2, y), (x + 4.6, y))
    sheet.wire((x + 4.6, y), (x + 6, y))
    _gate(sheet, lights.driver, (x + 6, y), leftwards=True)
    _named_wire(sheet, (x + 6 + BUFFER_LENGTH, y), 3.2, lights.pull_down.nets[1])
    _hanging(sheet, lights.pull_down, (x + 10, y))
    _across_supply(sheet, lights.bypass, (x + 14.2, y))


def _button(sheet: SchematicSheet, circuit: BoardCircuit, at: Point) -> None:
    end = _socket(sheet, circuit.button, "button", BUTTON_PINS, (at[0], at[1] - 1.5))
    x, y = end["BTN"]
    sheet.wire((x, y), (x + 1, y))
    sheet.part(circuit.button_resistor, (x + 1, y), (x + 3.6, y))
    sheet.net((x + 3.6, y), circuit.button_resistor.nets[1])
    _named_wire(sheet, end["GND"], 0.7, circuit.button.nets[2])
