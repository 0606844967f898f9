"""Follows the wires of each build, as a builder would with a continuity tester."""

from collections import Counter

import pytest
from gpiozero import PiBoardInfo

from hw.generate import pinouts
from hw.generate.circuit import Circuit
from hw.generate.netlist import PartKind
from hw.generate.page import budget, parts
from hw.generate.schematic import schematic
from hw.generate.top import cables_mm, table_top
from pigasus.rig import BoardKind, load_rig

each_build = pytest.mark.parametrize("name", ["bench", "pi", "pico"])
each_hub = pytest.mark.parametrize("name", ["pi", "pico"])

# Output: input, and output: (input, enable), as the data sheets' pin diagrams have them.
BUFFERS_244 = {18: 2, 16: 4, 14: 6, 12: 8, 9: 11, 7: 13, 5: 15, 3: 17}
GATES_125 = {3: (2, 1), 6: (5, 4), 8: (9, 10), 11: (12, 13)}


def circuits(name):
    return [Circuit(node) for node in load_rig(name).nodes]


def beyond(circuit, net, value):
    """The nets at the far end of the resistors of that value."""
    ends = [list(part.nets.values()) for part in circuit.parts if part.value == value]
    return [second if first == net else first for first, second in ends if net in (first, second)]


def driver(circuit, net, value, outputs):
    ((chip, pin),) = [
        (c, p) for c in circuit.chips for p in outputs if c.value == value and c.nets.get(p) == net
    ]
    return chip, outputs[pin]


def at_gpio(circuit, gpio):
    return circuit.host.nets[circuit.header.pin(gpio)]


def sockets(circuit):
    for channel in circuit.channels:
        (bus,) = [bus for bus in circuit.node.buses if bus.spi == channel.reader.spi]
        yield channel.reader, bus, dict(zip(circuit.socket_pins, channel.socket.nets.values(), strict=True))


def test_the_pi_header_is_the_one_that_gpiozero_knows():
    pins = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
    assert pinouts.HEADERS[BoardKind.PI].names == tuple(pins[number].name for number in range(1, 41))


@each_build
def test_each_reader_reaches_the_pins_that_the_rig_names(name):
    for circuit in circuits(name):
        for reader, _, socket in sockets(circuit):
            wired = [at_gpio(circuit, gpio) for gpio in (reader.select, reader.irq, reader.reset)]
            assert [socket["SDA"], socket["IRQ"], socket["RST"]] == wired
            assert beyond(circuit, socket["SDA"], "10 kΩ") == ["3V3"]
        signals = [net for net in circuit.host.nets.values() if net not in ("GND", "5V", "3V3")]
        assert len(signals) == len(set(signals))


@each_hub
def test_clock_and_data_come_from_the_readers_own_bus_through_a_buffer_for_three(name):
    for circuit in circuits(name):
        loads = Counter()
        for _, bus, socket in sockets(circuit):
            for signal, gpio in (("SCK", bus.sck), ("MOSI", bus.mosi)):
                (output,) = beyond(circuit, socket[signal], "47 Ω")
                chip, pin = driver(circuit, output, "74LVC244", BUFFERS_244)
                assert chip.nets[pin] == at_gpio(circuit, gpio)
                assert chip.nets[1] == chip.nets[19] == "GND"
                loads[output] += 1
        assert max(loads.values()) == 3


@each_hub
def test_a_reader_answers_only_through_a_gate_that_its_own_select_opens(name):
    for circuit in circuits(name):
        for _, bus, socket in sockets(circuit):
            outputs = beyond(circuit, at_gpio(circuit, bus.miso), "1 kΩ")
            gates = [driver(circuit, output, "74LVC125", GATES_125) for output in outputs]
            enables = [chip.nets[enable] for chip, (pin, enable) in gates if chip.nets[pin] == socket["MISO"]]
            assert enables == [socket["SDA"]]


@each_hub
def test_no_input_floats_and_only_the_regulator_sees_five_volts(name):
    wanted = {
        "74LVC244": {*BUFFERS_244.values(), 1, 19, 10, 20},
        "74LVC125": {*sum(GATES_125.values(), ()), 7, 14},
    }
    for circuit in circuits(name):
        for chip in circuit.chips:
            assert wanted[chip.value] <= set(chip.nets)
        assert {part.kind for part in circuit.parts if "5V" in part.nets.values()} == {
            PartKind.HOST,
            PartKind.FUSE,
        }
        assert "3V3" not in circuit.host.nets.values()


@each_build
def test_the_schematic_shows_every_part(name):
    for circuit in circuits(name):
        drawn = schematic(circuit, "").decode()
        missing = [p.ref for p in circuit.parts if f">{p.ref}<" not in drawn and f">{p.ref}:" not in drawn]
        assert missing == []


def test_the_parts_list_adds_up_the_three_hubs():
    rig = load_rig("pico")
    listed = {part: count for count, part, _ in parts(rig, circuits("pico"), table_top(rig))}

    assert listed["RC522 module"] == listed["Resistor, 1 kΩ"] == 18
    assert listed["74LVC125A (SOIC), on an adapter board"] == 6
    assert listed["Capacitor, 100 nF, 10 V or more"] == 18 + 6 + 3


@each_build
def test_every_source_carries_its_highest_load(name):
    assert [what for what, _, most, limit in budget(circuits(name)) if most > limit] == []


@each_hub
def test_no_cable_is_longer_than_40_cm(name):
    rig = load_rig(name)
    assert max(length for node in rig.nodes for length in cables_mm(rig, node).values()) <= 400
