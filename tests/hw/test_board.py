"""The printed hub, as far as it can be checked without KiCad. The rest is in board_in_kicad.py."""

import csv
import io
import math
from dataclasses import replace

import pytest

from hw.generate import folder, power
from hw.generate.board import budget, build, kicad
from hw.generate.board.catalogue import package
from hw.generate.board.circuit import BoardCircuit, RigDoesNotFit
from hw.generate.board.drawing import moved
from hw.generate.board.layout import layout
from hw.generate.netlist import PartKind
from pigasus.rig import load_rig
from tests import needs

FOLDER = needs.ROOT / "hw/board"
RIG = load_rig("pico")
CIRCUIT = BoardCircuit(RIG)

# As printed on the module, and as the data sheets' pin tables have them.
MODULE = ["SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V"]
OE, A, GATE_GND, Y, VCC = 1, 2, 3, 4, 5
LDO_GND, LDO_OUT, LDO_IN = 1, 2, 3
PICO_PIN = {0: 1, 1: 2, 2: 4, 3: 5, 4: 6, 5: 7, 6: 9, 7: 10, 8: 11, 9: 12, 10: 14, 11: 15, 12: 16, 13: 17}
PICO_PIN |= {14: 19, 15: 20, 16: 21, 17: 22, 18: 24, 19: 25, 20: 26, 21: 27, 22: 29, 26: 31, 27: 32, 28: 34}
SWITCH_IN, SWITCH_GND, SWITCH_EN, SWITCH_ILIM, SWITCH_OUT = 1, 2, 3, 5, 6
VBUS_PIN, PICO_3V3_PIN = 40, 36


def at_pin(pin):
    strip, place = divmod(pin - 1, 20)
    return CIRCUIT.strips[strip].nets.get(place + 1)


def at_gpio(gpio):
    return at_pin(PICO_PIN[gpio])


def valued(value):
    return [part for part in CIRCUIT.parts if part.value == value]


def beyond(net, value):
    ends = [list(part.nets.values()) for part in valued(value)]
    return [second if first == net else first for first, second in ends if net in (first, second)]


def sockets():
    """Every reader of every node, with the nets at its socket."""
    for node in RIG.nodes:
        for reader, socket in zip(node.readers, valued("1×8 header"), strict=True):
            (bus,) = [bus for bus in node.buses if bus.spi == reader.spi]
            yield reader, bus, dict(zip(MODULE, socket.nets.values(), strict=True))


def test_each_socket_reaches_the_pins_that_the_rig_names():
    for reader, bus, socket in sockets():
        for name, gpio in (
            ("SDA", reader.select),
            ("RST", reader.reset),
            ("SCK", bus.sck),
            ("MOSI", bus.mosi),
        ):
            assert beyond(socket[name], "220 Ω") == [at_gpio(gpio)]
        for name, pull in (("SDA", "10 kΩ"), ("IRQ", "4.7 kΩ"), ("RST", "10 kΩ")):
            assert beyond(socket[name], pull) == [socket["3.3V"]]
        assert socket["IRQ"] == at_gpio(reader.irq)
        assert beyond(socket["IRQ"], "100 pF") == [socket["GND"]] == ["GND"]


def test_a_reader_answers_only_through_a_gate_that_its_own_select_opens():
    for _, bus, socket in sockets():
        (gate,) = [gate for gate in valued("74LVC1G125") if [gate.nets[A]] == beyond(socket["MISO"], "220 Ω")]
        assert [gate.nets[pin] for pin in (OE, GATE_GND, VCC)] == [socket["SDA"], "GND", socket["3.3V"]]
        assert beyond(gate.nets[A], "100 kΩ") == [socket["3.3V"]]
        assert beyond(gate.nets[Y], "1 kΩ") == [at_gpio(bus.miso)]


def limited():
    (switch,) = valued("TPS2553")
    return switch.nets[SWITCH_OUT]


def test_the_limiter_is_always_on_and_set_to_the_budgets_limits():
    (switch,) = valued("TPS2553")

    assert [switch.nets[pin] for pin in (SWITCH_IN, SWITCH_EN, SWITCH_GND)] == [at_pin(VBUS_PIN)] * 2 + [
        "GND"
    ]
    assert beyond(switch.nets[SWITCH_ILIM], "27 kΩ") == ["GND"]
    assert round(25230 / (27 * 1.01) ** 1.016) == power.LIMITER_LEAST_MA
    assert round(22980 / (27 * 0.99) ** 0.94) == power.LIMITER_MOST_MA < power.PI_USB_MA - power.PICO_MA


def test_each_regulator_feeds_three_sockets_from_behind_the_limiter():
    for regulator in valued("TLV1117LV33"):
        assert (regulator.nets[LDO_IN], regulator.nets[LDO_GND]) == (limited(), "GND")
        assert sum(socket.nets[8] == regulator.nets[LDO_OUT] for socket in valued("1×8 header")) == 3
    assert at_pin(PICO_3V3_PIN) is None


def test_the_lights_and_the_button_reach_their_pins():
    (driver,), (lights,), (button,) = map(valued, ("74AHCT1G125", "1×3 header", "1×2 header"))

    assert [driver.nets[pin] for pin in (OE, A, GATE_GND, VCC)] == [
        "GND",
        at_gpio(28),
        "GND",
        at_pin(VBUS_PIN),
    ]
    assert list(lights.nets.values()) == [
        limited(),
        *beyond(driver.nets[Y], "220 Ω"),
        "GND",
    ]
    assert list(button.nets.values()) == [*beyond(at_gpio(RIG.nodes[0].button), "1 kΩ"), "GND"]


def test_the_silkscreen_names_each_socket_and_pin_as_the_doctor_does():
    drawing = layout(CIRCUIT)

    def nearest(at, texts):
        return min(
            (label for label in drawing.labels if label.text in texts),
            key=lambda label: math.dist(label.at, at),
        ).text

    for number, part in enumerate(valued("1×8 header"), 1):
        (x, y), (middle_x, _) = drawing.placed(part).at, drawing.middle(part)
        pins = [(x + (middle_x - x) * place / 3.5, y) for place in range(8)]
        assert [nearest(pin, MODULE) for pin in pins] == MODULE
        assert nearest((middle_x, y), [f"SOCKET {n}" for n in range(1, 7)]) == f"SOCKET {number}"


def test_the_committed_files_are_current():
    assert folder.outdated(build.without_kicad(RIG), FOLDER) == [], "Run: make board"
    assert kicad.stamp(layout(CIRCUIT)) in (FOLDER / build.BOARD).read_text(), "Run: make board"


def test_the_schematic_and_both_lists_have_every_part():
    refs = sorted(part.ref for part in CIRCUIT.parts)
    bom, cpl = (
        list(csv.DictReader(io.StringIO((FOLDER / name).read_text()))) for name in ("bom.csv", "cpl.csv")
    )
    drawn = (FOLDER / "schematic.svg").read_text()

    assert sorted(ref for row in bom for ref in row["Designator"].split(",")) == refs
    assert sorted(row["Designator"] for row in cpl) == refs
    assert all(row["LCSC Part #"] and row["Manufacturer Part"] for row in bom)
    assert [
        part.ref for part in CIRCUIT.parts if f">{part.ref}<" not in drawn and f">{part.ref}:" not in drawn
    ] == [strip.ref for strip in CIRCUIT.strips]
    assert sum(part.kind is PartKind.CHIP for part in CIRCUIT.parts) == 10


def test_the_placement_list_turns_the_board_houses_pin_1_onto_ours():
    # Pin 1 in JLCPCB's footprint of that very part, unturned, with y upwards.
    house = {"74LVC1G125": (-0.95, -1.16), "74AHCT1G125": (1.3, -0.95), "TPS2553": (1.35, -0.95)}
    turns = {
        row["Designator"]: int(row["Rotation"])
        for row in csv.DictReader(io.StringIO((FOLDER / "cpl.csv").read_text()))
    }
    drawing = layout(CIRCUIT)
    for value, pin_1 in house.items():
        for part in valued(value):
            x, y = moved(package(part).pads[0], (0, 0), drawing.placed(part).turn)
            assert abs(complex(*pin_1) * 1j ** (turns[part.ref] // 90) - complex(x, -y)) < 0.25, part.ref


def test_every_source_carries_its_worst_load_and_only_uncapped_lights_are_too_much():
    loads = budget.loads(RIG)

    assert [load.what for load in loads if load.capped_ma > load.limit_ma] == []
    assert [load.source for load in loads if load.white_ma > load.limit_ma] == [
        "the limiter",
        "a port of the USB hub",
    ]
    assert budget.least_volts(6 * power.PIXEL_MOST_MA) > 3.3 + power.LDO_DROPOUT_V


def test_fewer_than_200_joints_are_left_to_solder():
    assert 18 * 8 < sum(count for _, count in budget.hand_joints(RIG, load_rig("bench"))) < 200


def rewired(place, **pins):
    """The rig with one pin of its first reader moved, on the node at that place."""
    nodes = list(RIG.nodes)
    first, *others = nodes[place].readers
    nodes[place] = replace(nodes[place], readers=(replace(first, **pins), *others))
    return replace(RIG, nodes=tuple(nodes if place else nodes[:1]))


@pytest.mark.parametrize(
    ("rig", "words"),
    [
        (load_rig("pi"), "takes a Pico with three readers"),
        (rewired(0, spi=1), "takes a Pico with three readers"),
        (rewired(1, reset=28), "pico-2 has other pins than pico-1"),
        (rewired(0, reset=28), "GPIO 28 is the lights'"),
        (replace(RIG, nodes=(replace(RIG.nodes[0], lights=26),)), "lights are on GPIO 28"),
        (rewired(0, irq=7), "its own irq and reset"),
        (replace(RIG, nodes=RIG.nodes[1:]), "No node has a button"),
    ],
)
def test_a_rig_that_the_board_cannot_serve_is_refused(rig, words):
    with pytest.raises(RigDoesNotFit, match=words):
        BoardCircuit(rig)
