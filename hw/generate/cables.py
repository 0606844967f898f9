"""The cables, as WireViz source and as its drawing."""

import re
from typing import Any

import yaml

from hw.generate import pinouts
from hw.generate.circuit import Circuit
from hw.generate.folder import Stamped, stamp_of
from pigasus.rig import BoardKind

# The colours that the ribbon gives each signal.
_JUMPERS = dict(zip(pinouts.RIBBON, pinouts.RAINBOW, strict=True))


class _Harness:
    def __init__(self) -> None:
        self.connectors: dict[str, Any] = {}
        self.cables: dict[str, Any] = {}
        self.connections: list[Any] = []

    def join(self, *links: tuple[str, list[int]]) -> None:
        self.connections.append([{name: list(pins)} for name, pins in links])

    def module(self, name: str) -> None:
        self.connectors[name] = {
            "type": "RC522 module",
            # Last pin first, so that few of the ribbon's wires cross.
            "pins": list(range(len(pinouts.RC522), 0, -1)),
            "pinlabels": list(reversed(pinouts.RC522)),
            "notes": "Go by the names printed on the module.\nSolder 100 nF and 22 µF across 3.3V and GND.",
        }

    def plug(self, name: str, kind: str) -> None:
        self.connectors[name] = {"type": kind, "style": "simple", "show_name": False}


def _reader_ribbon(harness: _Harness, readers: int) -> None:
    wires = list(range(1, len(pinouts.RIBBON) + 1))
    harness.connectors["Hub"] = {"type": "2×5 IDC plug", "pinlabels": list(pinouts.RIBBON)}
    harness.module("Reader")
    harness.cables["Reader cable"] = {
        "type": "rainbow ribbon",
        "gauge": "28 AWG",
        "colors": list(pinouts.RAINBOW),
        "wirelabels": list(pinouts.RIBBON),
        "notes": f"Make {readers}. The pin table gives each length.\nBrown goes to the plug's arrow.",
    }
    module_pins = [pinouts.RC522.index(name) + 1 for name in pinouts.RIBBON]
    harness.join(("Hub", wires), ("Reader cable", wires), ("Reader", module_pins))


def _jumpers(harness: _Harness, circuit: Circuit) -> None:
    """Straight from the board's pins. Where two wires leave one pin, they share a row of the breadboard."""
    board = circuit.node.id
    pin_of = {net: pin for pin, net in sorted(circuit.host.nets.items(), reverse=True)}
    harness.connectors[board] = {
        "type": circuit.header.title,
        "pinlabels": list(circuit.header.names),
        "hide_disconnected_pins": True,
        "notes": "Wires that leave one pin\nshare a row of the breadboard.\nPull-ups: see the schematic.",
    }
    names = pinouts.RC522[::-1]
    for channel in circuit.channels:
        reader, wires = f"Pad {channel.reader.pad}", f"Jumpers to pad {channel.reader.pad}"
        resistor = channel.miso_resistor
        harness.module(reader)
        harness.cables[wires] = {
            "category": "bundle",
            "length": 0.2,
            "colors": [_JUMPERS[name] for name in names],
            "wirelabels": [f"MISO, through {resistor.value}" if n == "MISO" else n for n in names],
        }
        nets = [resistor.nets[2] if net == resistor.nets[1] else net for net in channel.socket.nets.values()]
        pins = list(channel.socket.nets)
        harness.join((board, [pin_of[net] for net in nets[::-1]]), (wires, pins), (reader, pins[::-1]))


def _button(harness: _Harness, circuit: Circuit) -> None:
    if circuit.has_hub:
        start, pins = f"Hub of {circuit.node.id}", [1, 2]
        harness.connectors[start] = {"type": "solder pads", "pinlabels": ["BUTTON", "GND"]}
    else:
        start = circuit.node.id
        pin = next(pin for pin, net in circuit.host.nets.items() if net == "BUTTON")
        pins = [pin, min(circuit.header.pins_named("GND"), key=lambda ground: abs(ground - pin))]
    cable, button = f"Button cable of {circuit.node.id}", f"Button of {circuit.node.id}"
    harness.cables[cable] = {"colors": ["BU", "BK"], "length": 0.6 if circuit.has_hub else 0.2}
    harness.connectors[button] = {"type": "closes while pressed", "pincount": 2}
    harness.join((start, pins), (cable, [1, 2]), (button, [1, 2]))


def _host_link(harness: _Harness, circuits: list[Circuit]) -> None:
    def bought(start: str, kind: str, end: str) -> None:
        name = f"{start} to {end}"
        harness.cables[name] = {"type": kind, "wirecount": 1, "show_name": False, "show_wirecount": False}
        harness.cables[name] |= {"show_wirenumbers": False, "colors": ["GY"]}
        harness.join((start, [1]), (name, [1]), (end, [1]))

    harness.plug("pi-board", "Raspberry Pi")
    if any(circuit.node.board is BoardKind.PICO for circuit in circuits):
        harness.plug("usb-hub", "Powered USB 3 hub")
        bought("pi-board", "the hub's USB cable", "usb-hub")
    for circuit in circuits:
        end = f"hub-{circuit.node.id}"
        if circuit.node.board is BoardKind.PICO:
            harness.plug(end, f"{circuit.node.id}, on its hub board")
            bought("usb-hub", "micro-USB cable with data wires", end)
        else:
            harness.plug(end, f"{circuit.host.ref} on the hub")
            bought("pi-board", "40-way ribbon, 15 cm, pin 1 to pin 1", end)


def source(circuits: list[Circuit]) -> bytes:
    harness = _Harness()
    if with_hub := [circuit for circuit in circuits if circuit.has_hub]:
        _reader_ribbon(harness, sum(len(circuit.channels) for circuit in with_hub))
        _host_link(harness, with_hub)
    for circuit in circuits:
        if not circuit.has_hub:
            _jumpers(harness, circuit)
        if circuit.button:
            _button(harness, circuit)
    document = {"options": {"fontname": "sans-serif", "color_mode": "full"}, **vars(harness)}
    return str(
        yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None)
    ).encode()


def drawing(wireviz_source: bytes) -> Stamped:
    """Graphviz versions lay a drawing out differently."""
    stamp = stamp_of(wireviz_source)

    def draw() -> bytes:
        from wireviz.wireviz import parse

        text = parse(yaml.safe_load(wireviz_source), return_types="svg")
        text = re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", text, flags=re.DOTALL)
        return f"{text}<!-- {stamp} -->\n".encode()

    return Stamped(stamp, draw)
