"""The committed board under KiCad's own checks. `make test-board` runs this; `make test` does not."""

import csv
import io
import re
import shutil
import zipfile
from dataclasses import replace

import pytest

from hw.generate import folder
from hw.generate.board import build, kicad
from hw.generate.board.catalogue import package
from hw.generate.board.circuit import BoardCircuit
from hw.generate.board.drawing import Silkscreen, Track, Via, moved
from hw.generate.board.layout import layout
from pigasus.rig import load_rig
from tests import needs

FOLDER = needs.ROOT / "hw/board"
RIG = load_rig("pico")
CIRCUIT = BoardCircuit(RIG)

# Where each lead touches the board, from the package drawings DBV and DCY: x from, x to, y, width.
SOT_23_5 = {1: (-1.4, -0.95, -0.95, 0.5), 2: (-1.4, -0.95, 0, 0.5), 3: (-1.4, -0.95, 0.95, 0.5)}
SOT_23_5 |= {4: (0.95, 1.4, 0.95, 0.5), 5: (0.95, 1.4, -0.95, 0.5)}
SOT_223 = [
    (1, -3.65, -2.6, -2.3, 0.84),
    (2, -3.65, -2.6, 0, 0.84),
    (3, -3.65, -2.6, 2.3, 0.84),
    (2, 2.6, 3.65, 0, 3.1),
]
SOT_23_6 = [(pin, *lead) for pin, lead in (SOT_23_5 | {5: (0.95, 1.4, 0, 0.5), 6: SOT_23_5[5]}).items()]
LEADS = {"TLV1117LV33": SOT_223, "TPS2553": SOT_23_6} | {
    gate: [(pin, *lead) for pin, lead in SOT_23_5.items()] for gate in ("74LVC1G125", "74AHCT1G125")
}


@pytest.fixture(scope="module", autouse=True)
def tools():
    if not (kicad.is_installed() and shutil.which("gerbv")):
        needs.missing("KiCad 6 and gerbv", kicad.INSTALL)


@pytest.fixture(scope="module")
def committed(tools):
    return kicad.inspect((FOLDER / build.BOARD).read_bytes())


def faults_of(drawing):
    return kicad.inspect(kicad.build(drawing)).faults(CIRCUIT)


def kinds(faults):
    return {re.match(r"\[(\w+)\]", fault)[1] for fault in faults}


def with_readers(readers):
    (node, *_) = RIG.nodes
    return replace(RIG, nodes=(replace(node, readers=tuple(readers)),))


def test_the_board_breaks_no_rule_has_nothing_unconnected_and_has_the_circuits_nets(committed):
    assert committed.faults(CIRCUIT) == []
    assert {pad.ref for pad in committed.pads} == {part.ref for part in CIRCUIT.parts}


def test_the_committed_files_are_current():
    made = build.files(RIG)
    assert folder.outdated(made, FOLDER) == [], "Run: make board"
    assert {path.name for path in FOLDER.iterdir()} == set(made)


def test_a_planted_short_is_caught():
    drawing = layout(CIRCUIT)
    socket = drawing.placed(CIRCUIT.ports[0].socket)
    sda, sck = (moved(pad, socket.at, socket.turn) for pad in package(CIRCUIT.ports[0].socket).pads[:2])
    drawing.tracks.append(Track("SDA-J1", "back", 0.25, (sda, sck)))

    faults = faults_of(drawing)

    assert any("[SDA-J1]" in fault and "[SCK-J1]" in fault for fault in faults)


def test_a_cut_track_is_caught():
    drawing = layout(CIRCUIT)
    drawing.tracks = [track for track in drawing.tracks if (track.net, track.side) != ("IRQ4", "back")]

    assert "unconnected_items" in kinds(faults_of(drawing))


def test_a_swapped_pin_is_caught_although_the_board_is_well_routed():
    first, *others = RIG.nodes[0].readers
    swapped = BoardCircuit(with_readers([replace(first, select=first.irq, irq=first.select), *others]))

    assert faults_of(layout(swapped)) == [
        "J9 pin 1 should be on CS1",
        "J9 pin 9 should be on IRQ1",
        "J9 pin 1 should not be on IRQ1",
        "J9 pin 9 should not be on CS1",
    ]


def test_text_on_a_pad_and_holes_too_close_for_a_board_house_are_caught():
    drawing = layout(CIRCUIT)
    drawing.labels.append(
        Silkscreen("OVER", drawing.placed(CIRCUIT.limiter.switch).at, 2, 0, "centre", "front")
    )
    drawing.vias += [Via("GND", (x, 14)) for x in (94, 94.7)]

    assert kinds(faults_of(drawing)) >= {"silk_over_copper", "hole_near_hole"}


def test_each_chips_leads_lie_on_the_pads_of_their_numbers(committed):
    drawing, checked = layout(CIRCUIT), 0
    for part in CIRCUIT.parts:
        placed = drawing.placed(part)
        for pin, start, end, y, width in LEADS.get(part.value, ()):
            corners = [
                moved(at, placed.at, placed.turn) for at in ((start, y - width / 2), (end, y + width / 2))
            ]
            pads = [pad for pad in committed.pads if (pad.ref, pad.pin) == (part.ref, pin)]
            checked += 1
            assert any(
                all(
                    abs(corner[axis] - pad.at[axis]) <= pad.size[axis] / 2
                    for corner in corners
                    for axis in (0, 1)
                )
                for pad in pads
            ), f"{part.ref} pin {pin}"
    assert checked == 7 * 5 + 2 * 4 + 6


def test_the_placement_list_and_the_drill_file_share_the_boards_origin(committed):
    rows = {row["Designator"]: row for row in csv.DictReader(io.StringIO((FOLDER / "cpl.csv").read_text()))}
    drills = zipfile.ZipFile(FOLDER / build.GERBERS).read("hub-PTH.drl").decode()
    holes = {(round(float(x), 2), round(float(y), 2)) for x, y in re.findall(r"X([\d.]+)Y([\d.]+)", drills)}
    half_height = layout(CIRCUIT).size[1] / 2

    for part in CIRCUIT.parts:
        xs, ys = zip(
            *((pad.at[0], half_height - pad.at[1]) for pad in committed.pads if pad.ref == part.ref),
            strict=True,
        )
        listed = [float(rows[part.ref][column].removesuffix("mm")) for column in ("Mid X", "Mid Y")]
        assert listed == pytest.approx([(min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2], abs=0.001)
        if package(part).through_hole:
            assert all(
                any(abs(x - hx) + abs(y - hy) < 0.02 for hx, hy in holes) for x, y in zip(xs, ys, strict=True)
            )
