"""The schematic of one node, with every part and every pin."""

from hw.generate.circuit import BufferGate, Channel, Circuit
from hw.generate.netlist import GROUND, SUPPLY, Netlist, Part
from hw.generate.sheet import BUFFER_LENGTH, FAINT, Point, SchematicSheet
from pigasus.rig import BoardKind

PIN_PITCH = 0.55
CHANNEL_WIDTH, CHANNEL_HEIGHT, CHANNELS_ACROSS = 12.5, 7.8, 3
RIGHT_OF_HOST = 11.0


def schematic(circuit: Circuit, title: str) -> bytes:
    sheet = SchematicSheet()
    sheet.text((0, 2.6), title, size=24)
    sheet.text((0, 1.6), "Wires with the same name are joined. Small grey numbers are pins.", colour=FAINT)
    warning = "The board's own 3V3 stays open: M1 feeds that net." if circuit.has_hub else ""
    host_end = draw_host(sheet, circuit, circuit.host, warning)
    y = 0.0
    if circuit.regulator:
        y = _regulator(sheet, circuit.regulator, (RIGHT_OF_HOST, y))
        y = _buffers(sheet, circuit.buffers, (RIGHT_OF_HOST, y))
    y = _lines(sheet, circuit, (RIGHT_OF_HOST, y))
    y = min(y, host_end)
    if circuit.chips:
        y = _chip_supplies(sheet, circuit, (0, y))
    sheet.heading((0, y), "Readers")
    note = "Each module also gets 100 nF and 22 µF between its own 3.3V and GND pins."
    sheet.text((2.4, y), note, colour=FAINT)
    for number, channel in enumerate(circuit.channels):
        row, column = divmod(number, CHANNELS_ACROSS)
        _channel(
            sheet,
            circuit,
            channel,
            (column * CHANNEL_WIDTH, y - (2 if circuit.has_hub else 2.9) - row * CHANNEL_HEIGHT),
        )
    return sheet.svg(top=3.8, width=min(len(circuit.channels), CHANNELS_ACROSS) * CHANNEL_WIDTH + 0.5)


def draw_host(sheet: SchematicSheet, circuit: Netlist, host: Part, note: str) -> float:
    """Drawn as the pins lie, seen from above."""
    left, right, top = 2.6, 6.4, -1.2
    sheet.heading((0, 0), f"{host.ref}: {host.value}")
    sheet.box((left, top + 0.4), (right, top - 19 * PIN_PITCH - 0.4))
    for pin, name in enumerate(circuit.header.names, 1):
        if circuit.node.board is BoardKind.PI:
            row, on_right = divmod(pin - 1, 2)
        else:
            row, on_right = (pin - 1, 0) if pin <= 20 else (40 - pin, 1)
        x, outward, y = (right if on_right else left), (1 if on_right else -1), top - row * PIN_PITCH
        sheet.text((x - 0.15 * outward, y), name, "right" if on_right else "left", 10)
        sheet.wire((x, y), (x + 0.8 * outward, y))
        sheet.pin_number((x + 0.4 * outward, y), pin)
        if pin in host.nets:
            sheet.net((x + 0.8 * outward, y), host.nets[pin], "left" if on_right else "right")
        else:
            sheet.text((x + 0.9 * outward, y), "open", "left" if on_right else "right", 9, FAINT)
    if note:
        sheet.text((0, top - 19 * PIN_PITCH - 1), note, size=10, colour=FAINT)
    return top - 19 * PIN_PITCH - 2.2


def _regulator(sheet: SchematicSheet, parts: tuple[Part, Part, Part, Part], at: Point) -> float:
    fuse, before, module, after = parts
    sheet.heading(at, "Supply")
    x, y = at[0] + 0.5, at[1] - 1.7
    sheet.rail((x, y), fuse.nets[1])
    sheet.part(fuse, (x, y), (x + 3, y))
    sheet.wire((x + 3, y), (x + 6, y))
    sheet.box((x + 6, y + 0.5), (x + 10, y - 1.2))
    sheet.text((x + 8, y + 0.85), f"{module.ref}: step-down module, {module.value}", "center", 10)
    sheet.text((x + 6.15, y), "IN", size=10)
    sheet.text((x + 9.85, y), "OUT", "right", 10)
    sheet.text((x + 8, y - 0.9), "GND", "center", 10)
    sheet.wire((x + 8, y - 1.2), (x + 8, y - 1.6))
    sheet.rail((x + 8, y - 1.6), module.nets[2])
    sheet.wire((x + 10, y), (x + 13.5, y))
    sheet.rail((x + 13.5, y), module.nets[3])
    for capacitor, column in ((before, x + 3.7), (after, x + 11.3)):
        sheet.dot((column, y))
        sheet.part(capacitor, (column, y), (column, y - 1.6))
        sheet.rail((column, y - 1.6), capacitor.nets[2])
    return y - 3.3


def _stage(sheet: SchematicSheet, stage: BufferGate, at: Point) -> None:
    x, y = at
    sheet.buffer(at, (x + BUFFER_LENGTH, y))
    sheet.text((x + BUFFER_LENGTH / 2, y + 0.6), stage.chip.ref, "center", 10)
    sheet.pin_number((x + 0.3, y), stage.input)
    sheet.pin_number((x + BUFFER_LENGTH - 0.2, y), stage.output)
    sheet.part(stage.resistor, (x + BUFFER_LENGTH, y), (x + BUFFER_LENGTH + 2, y))
    sheet.net((x + BUFFER_LENGTH + 2, y), stage.resistor.nets[2])


def _buffers(sheet: SchematicSheet, stages: list[BufferGate], at: Point) -> float:
    sheet.heading(at, f"Clock and data buffers ({stages[0].chip.value})")
    y = at[1]
    for number, stage in enumerate(stages):
        group, is_data = divmod(number, 2)
        x, y = at[0] + 1.4 + group % 3 * 8.4, at[1] - 1.7 - (group // 3 * 2 + is_data) * 1.7
        sheet.net((x, y), stage.chip.nets[stage.input], "right")
        _stage(sheet, stage, (x, y))
    return y - 1.8


def _lines(sheet: SchematicSheet, circuit: Circuit, at: Point) -> float:
    sheet.heading(at, "Interrupt and reset pull-ups" + (", button" if circuit.button else ""))
    y = at[1] - 1.5
    for number, pull in enumerate(circuit.line_pulls):
        x = at[0] + 0.5 + number * 2.1
        sheet.rail((x, y), pull.nets[2])
        sheet.part(pull, (x, y), (x, y - 1.6))
        sheet.net((x + 0.1, y - 1.85), pull.nets[1], "center")
    if circuit.button:
        wide = len(circuit.line_pulls) > 6
        x, y = (at[0] + 1.6, y - 3.6) if wide else (at[0] + 3 + len(circuit.line_pulls) * 2.1, y - 0.6)
        sheet.net((x, y), circuit.button.nets[1], "right")
        sheet.part(circuit.button, (x, y), (x + 3, y))
        sheet.rail((x + 3, y), circuit.button.nets[2])
        return y - (1.6 if wide else 2.6)
    return y - 3.2


def _chip_supplies(sheet: SchematicSheet, circuit: Circuit, at: Point) -> float:
    sheet.heading(at, "Each chip's supply, enables and spare inputs. Spare outputs stay open")
    top = at[1] - 1.9
    for number, (chip, bypass) in enumerate(zip(circuit.chips, circuit.bypasses, strict=True)):
        x = at[0] + number * 5.3
        sheet.box((x - 0.1, top - 0.4), (x + 2.7, top - 2.0))
        sheet.text((x + 1.3, top - 1.2), f"{chip.ref}: {chip.value}", "center", 10)
        sheet.part(bypass, (x + 3.2, top), (x + 3.2, top - 2.4))
        for rail, edge, y in ((SUPPLY, top - 0.4, top), (GROUND, top - 2.0, top - 2.4)):
            pins = ", ".join(str(pin) for pin in sorted(chip.nets) if chip.nets[pin] == rail)
            sheet.text((x + 1.3, edge + (-0.25 if rail == SUPPLY else 0.25)), pins, "center", 8, FAINT)
            sheet.wire((x + 1.3, edge), (x + 1.3, y), (x + 3.2, y))
            sheet.dot((x + 1.3, y))
            sheet.rail((x + 1.3, y), rail)
    return top - 4.2


def _channel(sheet: SchematicSheet, circuit: Circuit, channel: Channel, at: Point) -> None:
    (x, top), names, socket = at, circuit.socket_pins, channel.socket
    edge = x + 1.5
    sheet.text((x, top + 0.8), f"{socket.ref}: pad {channel.reader.pad}", size=13)
    sheet.box((x, top + 0.4), (edge, top - (len(names) - 1) * PIN_PITCH - 0.4))
    for pin, name in enumerate(names, 1):
        y = top - (pin - 1) * PIN_PITCH
        sheet.text((edge - 0.15, y), name, "right", 10)
        sheet.pin_number((edge + 0.35, y), pin)
        if name not in ("SDA", "MISO"):
            sheet.wire((edge, y), (edge + 0.7, y))
            sheet.net((edge + 0.7, y), socket.nets[pin])

    select_y, answer_y = (top - names.index(name) * PIN_PITCH for name in ("SDA", "MISO"))
    sheet.wire((edge, select_y), (edge + 8.1, select_y))
    sheet.net((edge + 8.1, select_y), channel.select_pull.nets[1])
    sheet.wire((edge, answer_y), (edge + 4.2, answer_y))
    if channel.gate and channel.gate.enable and channel.miso_pull:
        draw_pull_up(sheet, channel.miso_pull, (edge + 2.9, answer_y))
        draw_pull_up(sheet, channel.select_pull, (edge + 2.9, select_y))
        _stage(sheet, channel.gate, (edge + 4.2, answer_y))
        enable_x = edge + 4.2 + BUFFER_LENGTH / 2
        sheet.wire((enable_x, answer_y - 0.4), (enable_x, select_y))
        sheet.dot((enable_x, answer_y - 0.36), inverts=True)
        sheet.dot((enable_x, select_y))
        sheet.pin_number((enable_x + 0.25, answer_y - 1), channel.gate.enable)
    else:
        draw_pull_up(sheet, channel.select_pull, (edge + 5, select_y))
        sheet.part(channel.miso_resistor, (edge + 4.2, answer_y), (edge + 8.1, answer_y))
        sheet.net((edge + 8.1, answer_y), channel.miso_resistor.nets[2])


def draw_pull_up(sheet: SchematicSheet, resistor: Part, at: Point) -> None:
    sheet.dot(at)
    sheet.part(resistor, at, (at[0], at[1] + 1.5))
    sheet.rail((at[0], at[1] + 1.5), resistor.nets[2])
