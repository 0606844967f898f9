"""Places and routes the circuit.

The Pico lies along the middle, with the three sockets of one bus on either side. Between the Pico and each
row of sockets runs a channel. There every net has a lane of its own on the back, and reaches it by straight
drops on the front. The Pico's pins, the gaps between them and the sockets' pins lie on three grids that are
at least a quarter of a pitch apart, so two drops never meet, whichever pins the rig file names.
"""

from collections import defaultdict

from hw.generate import pinouts
from hw.generate.board.catalogue import PITCH, Point
from hw.generate.board.circuit import (
    BUTTON_PINS,
    LIGHTS_PINS,
    LIMITED,
    SOCKETS_PER_BUS,
    STRIP_PINS,
    BoardCircuit,
    ReaderPort,
    Supply,
)
from hw.generate.board.drawing import BoardPen, Drawing
from hw.generate.netlist import FIVE_VOLTS, GROUND

# Board houses' lowest price holds up to 100 by 100 mm.
WIDTH, HEIGHT = 99.0, 89.0
HOLE_INSET = 4.0
PICO_X, PICO_ROW_Y = 12.0, 3.5 * PITCH
FIRST_LANE_Y, LANE_PITCH = 11.4, 0.8
SOCKET_Y, SOCKET_PITCH, FIRST_SOCKET_X = 31.5, 9 * PITCH, PICO_X + 5.25 * PITCH
RAIL_Y = 10.0
"""The 3.3 V rail, beyond a socket's pins."""
TRUNK_X = 2.2
POWER_MM, STUB_MM = 2.0, 0.5
# Nearer than this, two holes of one lane would break a board house's drill spacing.
NEAREST_VIAS = 1.0
# The turns of a part with two pads that put its pad 1 at the top, and at the bottom.
DOWN, UP = 270, 90

Taps = defaultdict[str, list[Point]]
"""For one channel: the points that each net's lane must reach."""


def layout(circuit: BoardCircuit) -> Drawing:
    pen = BoardPen(Drawing((WIDTH, HEIGHT), corner_radius=HOLE_INSET))
    pico = _pico(pen, circuit)
    _five_volts(pen, circuit, pico[FIVE_VOLTS])
    taps: dict[int, Taps] = {1: defaultdict(list), -1: defaultdict(list)}
    _lights(pen, circuit, taps[-1])
    _button(pen, circuit, taps[-1])
    for row, (side, supply) in enumerate(zip(taps, circuit.supplies, strict=True)):
        _supply(pen, supply, side)
        # The sockets count round the board. It hangs face down, and then they go clockwise like the pads.
        for place, port in enumerate(circuit.ports[row * SOCKETS_PER_BUS :][:SOCKETS_PER_BUS]):
            if side > 0:
                cell = BoardPen(pen.drawing, (FIRST_SOCKET_X + place * SOCKET_PITCH, SOCKET_Y))
            else:
                x = FIRST_SOCKET_X + (SOCKETS_PER_BUS - 1 - place) * SOCKET_PITCH + 7 * PITCH
                cell = BoardPen(pen.drawing, (x, -SOCKET_Y), 180)
            _port(cell, port, supply.net, taps[side])
        _channel(pen, pico, taps[side], side)
    _ground_and_holes(pen)
    _titles(pen)
    return pen.drawing


def _pico(pen: BoardPen, circuit: BoardCircuit) -> dict[str, Point]:
    """Returns where each net leaves the Pico."""
    starts = ((PICO_X, PICO_ROW_Y), 90), ((PICO_X + (STRIP_PINS - 1) * PITCH, -PICO_ROW_Y), 270)
    pins: dict[str, Point] = {}
    for strip, (at, turn) in zip(circuit.strips, starts, strict=True):
        pads = pen.place(strip, at, turn)
        pins |= {net: pads[pin] for pin, net in strip.nets.items()}
    return pins


def _to_ground(pen: BoardPen, pad: Point, via: Point) -> None:
    pen.track(GROUND, pad, via, width=STUB_MM)
    pen.via(GROUND, via)


def _five_volts(pen: BoardPen, circuit: BoardCircuit, vbus: Point) -> None:
    limiter, x, y = circuit.limiter, 6.9, vbus[1] - 0.95
    pin = dict(zip(pinouts.LIMITER, pen.place(limiter.switch, (x, y), 180).values(), strict=True))
    setting = pen.place(limiter.setting, (4.3, y - 3.4), UP)
    bypass = pen.place(limiter.bypass, (8.225, vbus[1] + 2), 180)
    pen.track(FIVE_VOLTS, vbus, pin["IN"], width=0.8)
    pen.track(FIVE_VOLTS, pin["EN"], (x, pin["EN"][1]), (x, pin["IN"][1]), pin["IN"])
    pen.track(LIMITED, pin["OUT"], (TRUNK_X, pin["OUT"][1]), width=0.8)
    pen.track("ILIM", pin["ILIM"], (4.8, y), (4.3, y - 0.5), setting[1])
    _to_ground(pen, pin["GND"], (9.5, y))
    _to_ground(pen, setting[2], (4.3, setting[2][1] - 1.3))
    _to_ground(pen, bypass[2], (6.1, bypass[2][1]))


def _supply(pen: BoardPen, supply: Supply, side: int) -> None:
    x, y, rail_y = 15.5, side * 30.5, side * (SOCKET_Y + RAIL_Y)
    ground, out, into = pen.place(supply.regulator, (x, y)).values()
    before = pen.place(supply.before, (9, y), UP)
    pen.track(LIMITED, (TRUNK_X, -PICO_ROW_Y), (TRUNK_X, into[1]), width=POWER_MM)
    pen.track(LIMITED, (TRUNK_X, into[1]), into, width=1.4)
    pen.track(LIMITED, before[1], (9, into[1]), width=1)
    pen.track(GROUND, before[2], (9, ground[1]), ground, width=1)
    for via_x in (9, 10.3):
        pen.via(GROUND, (via_x, ground[1]))

    tab, last_x = (x + 3.15, y), FIRST_SOCKET_X + 2 * SOCKET_PITCH + 7 * PITCH
    pen.track(supply.net, out, tab, width=1.4)
    pen.track(supply.net, tab, (tab[0], rail_y), width=3)
    pen.track(supply.net, (tab[0], rail_y), (last_x, rail_y), width=POWER_MM)
    after = pen.place(supply.after, (21.7, y), UP if side > 0 else DOWN)
    pen.track(supply.net, after[1], (tab[0], after[1][1]), width=1)
    _to_ground(pen, after[2], (21.7, y - side * 2.4))

    # The tab is the regulator's heat sink: it gets copper on both sides, and vias between them.
    inner, outer, edge = side * 23.5, side * (SOCKET_Y + 1.6), side * (HEIGHT / 2 - 0.5)
    corners = (8, edge), (8, side * 34.5), (14, side * 34.5), (14, inner), (20.5, inner), (20.5, outer)
    pen.pour(supply.net, "front", *corners, (last_x + 2, outer), (last_x + 2, edge))
    pen.pour(supply.net, "back", *corners, (23.5, outer), (23.5, edge))
    for via_x in (15, 16.8, 18.6):
        for via_y in (25, 26.4, 34.6, 36.4, 38.2):
            pen.via(supply.net, (via_x, side * via_y))


def _port(pen: BoardPen, port: ReaderPort, supply: str, taps: Taps) -> None:
    """Drawn with SDA at the origin, the Pico above and the board's edge below."""
    pin = dict(zip(pinouts.RC522, pen.place(port.socket, (0, 0), 90).values(), strict=True))
    net = dict(zip(pinouts.RC522, port.socket.nets.values(), strict=True))
    x = {name: at[0] for name, at in pin.items()}
    for name in pinouts.RC522:
        pen.label(name, (x[name], -1.7), 1.1, 90, "left")
    pen.label(f"SOCKET {port.number}", (3.5 * PITCH, 11), 2)

    def to_rail(pad: Point, width: float = STUB_MM) -> None:
        pen.track(supply, pad, (pad[0], RAIL_Y), width=width)

    taps[net["IRQ"]].append(pen.at(pin["IRQ"]))
    for name, resistor in port.driven.items():
        pads = pen.place(resistor, (x[name], -7.6), DOWN)
        pen.track(net[name], pads[2], pin[name])
        taps[resistor.nets[1]].append(pen.at(pads[1]))
    pads = pen.place(port.irq_filter, (x["IRQ"] + PITCH / 2, -7.6))
    pen.track(net["IRQ"], (x["IRQ"], -7.6), pads[1])
    pen.track(GROUND, pads[2], (x["GND"], -7.1), pin["GND"], width=STUB_MM)

    for name, part in (
        ("SDA", port.select_pull),
        ("IRQ", port.irq_pull),
        ("GND", port.reservoir),
        ("RST", port.reset_pull),
    ):
        pads = pen.place(part, (x[name], 3.6), DOWN)
        pen.track(net[name], pin[name], pads[1], width=STUB_MM)
        to_rail(pads[2])
    to_rail(pin["3.3V"], 1.2)

    # The answer goes out to the gate, and comes back under the socket.
    gate = dict(zip(pinouts.SINGLE_GATE, pen.place(port.gate, (4.2, 5), 270).values(), strict=True))
    series = pen.place(port.answer_resistor, (x["MISO"], 3.6), DOWN)
    pull = pen.place(port.answer_pull, (x["MISO"], 6.7), DOWN)
    bypass = pen.place(port.gate_bypass, (4.375, 8), 180)
    to_bus = pen.place(port.bus_resistor, (x["MISO"], -7.6), DOWN)
    answer, gated = port.answer_resistor.nets[2], port.bus_resistor.nets[2]
    pen.track(net["SDA"], (0, 1.3), (1, 2.3), (4.65, 2.3), (gate["OE"][0], 2.8), gate["OE"])
    pen.track(net["MISO"], pin["MISO"], series[1])
    pen.track(answer, series[2], pull[1])
    pen.track(answer, (x["MISO"], 5), (gate["A"][0], 5), gate["A"])
    to_rail(pull[2])
    to_rail(gate["VCC"])
    _to_ground(pen, gate["GND"], (1.9, gate["GND"][1]))
    _to_ground(pen, bypass[2], (2.3, 8))
    gap_x = x["MISO"] - PITCH / 2
    down, up = (1.9, gate["Y"][1]), (gap_x, -5.9)
    pen.track(gated, gate["Y"], down)
    pen.track(gated, down, (gap_x - 1.5, down[1]), (gap_x, down[1] - 1.5), up, side="back")
    pen.track(gated, up, (gap_x + 0.875, to_bus[2][1]), to_bus[2])
    pen.via(gated, down)
    pen.via(gated, up)
    taps[port.bus_resistor.nets[1]].append(pen.at(to_bus[1]))


def _lights(pen: BoardPen, circuit: BoardCircuit, taps: Taps) -> None:
    lights, tap_x = circuit.lights, PICO_X + 22.75 * PITCH
    plug = pen.place(lights.socket, (94, 3))
    for name, (x, y) in zip(LIGHTS_PINS, plug.values(), strict=True):
        pen.label(name, (x - 1.8, y), 1.1, align="right")
    pen.label("LIGHTS", (91.5, 11.6), 1.6)

    gate = dict(
        zip(pinouts.SINGLE_GATE, pen.place(lights.driver, (76, plug[2][1] - 0.95)).values(), strict=True)
    )
    pull = pen.place(lights.pull_down, (tap_x, gate["A"][1] + 0.825), DOWN)
    bypass = pen.place(lights.bypass, (80.2, gate["VCC"][1]))
    series = pen.place(lights.resistor, (80.2, plug[2][1]))
    pen.track("LIGHTS", pull[1], gate["A"])
    taps["LIGHTS"].append(pull[1])
    pen.track("LIFTED", gate["Y"], series[1])
    pen.track("DIN", series[2], plug[2])
    _to_ground(pen, pull[2], (tap_x, pull[2][1] + 1.3))
    _to_ground(pen, bypass[2], (bypass[2][0] + 1.3, bypass[2][1]))
    for name in ("OE", "GND"):
        _to_ground(pen, gate[name], (gate[name][0] - 1.6, gate[name][1]))

    # Both five volts pass under the Pico, on the back.
    start, end = (9, -1.8), (gate["VCC"][0], -1.8)
    pen.track(FIVE_VOLTS, (9, -PICO_ROW_Y), start, width=STUB_MM)
    pen.track(FIVE_VOLTS, start, end, width=STUB_MM, side="back")
    pen.track(FIVE_VOLTS, end, gate["VCC"], bypass[1], width=STUB_MM)
    pen.via(FIVE_VOLTS, start)
    pen.via(FIVE_VOLTS, end)
    pen.track(LIMITED, (TRUNK_X, 0), (9, 0), width=1.2)
    pen.track(LIMITED, (7.8, 0), (91, 0), plug[1], width=1.2, side="back")
    for x in (7.8, 9):
        pen.via(LIMITED, (x, 0))


def _button(pen: BoardPen, circuit: BoardCircuit, taps: Taps) -> None:
    plug = pen.place(circuit.button, (94, -8))
    for name, (x, y) in zip(BUTTON_PINS, plug.values(), strict=True):
        pen.label(name, (x - 1.8, y), 1.1, align="right")
    pen.label("BUTTON", (91.5, -11.6), 1.6)
    series = pen.place(circuit.button_resistor, (PICO_X + 26.75 * PITCH + 0.825, -8))
    pen.track("BUTTON-WIRE", series[2], plug[1])
    taps["BUTTON"].append(series[1])


def _channel(pen: BoardPen, pico: dict[str, Point], taps: Taps, side: int) -> None:
    for lane, (net, points) in enumerate(taps.items()):
        lane_y = side * (FIRST_LANE_Y + lane * LANE_PITCH)
        x, y = pico[net]
        if y * side < 0:
            # From the far row: sideways to a gap of the near row. All such steps slope alike, so none cross.
            step = PITCH / 2
            pen.track(net, (x, y), (x, -side * step / 2), (x - side * step, side * step / 2))
            x, y = x - side * step, side * step / 2
        vias: list[float] = []
        for drop_x, drop_y in sorted([(x, y), *points]):
            pen.track(net, (drop_x, drop_y), (drop_x, lane_y))
            if vias and drop_x - vias[-1] < NEAREST_VIAS:
                pen.track(net, (vias[-1], lane_y), (drop_x, lane_y))
            else:
                vias.append(drop_x)
        if len(vias) > 1:
            pen.track(net, *((via_x, lane_y) for via_x in vias), side="back")
            for via_x in vias:
                pen.via(net, (via_x, lane_y))


def _ground_and_holes(pen: BoardPen) -> None:
    top, bottom = -HEIGHT / 2, HEIGHT / 2
    left = [(HOLE_INSET, top), (0, top + HOLE_INSET), (0, bottom - HOLE_INSET), (HOLE_INSET, bottom)]
    for side in ("front", "back"):
        pen.pour(GROUND, side, *left, *((WIDTH - x, y) for x, y in reversed(left)))
    pen.drawing.holes += [
        (x, y) for x in (HOLE_INSET, WIDTH - HOLE_INSET) for y in (top + HOLE_INSET, bottom - HOLE_INSET)
    ]


def _titles(pen: BoardPen) -> None:
    pen.label("< USB", (11, 0), 2.4, align="left")
    pen.label("Raspberry Pi Pico", (43, 0), 2)
    pen.label("Pigasus", (79, -4.6), 2.2)
    pen.label("HUB pico-__", (74, 9), 2)
    pen.label("Before fitting a reader, measure 3.2 to 3.4 V", (WIDTH / 2, -4.6), 1.8, side="back")
    pen.label("between GND and 3.3V of every socket", (WIDTH / 2 - 6, 4), 1.8, side="back")
