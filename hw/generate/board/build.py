"""All the files of hw/board."""

from functools import cache

from hw.generate import png
from hw.generate.board import kicad, order
from hw.generate.board.circuit import BoardCircuit, RigDoesNotFit
from hw.generate.board.layout import layout
from hw.generate.board.page import page
from hw.generate.board.pictures import Pictures
from hw.generate.board.schematic import schematic
from hw.generate.folder import Files, Stamped, stamp_of
from pigasus.rig import Rig

BOARD, GERBERS = "hub.kicad_pcb", "gerbers.zip"


def without_kicad(rig: Rig) -> Files:
    circuit = BoardCircuit(rig)
    drawing = layout(circuit)
    return {
        "README.md": page(rig, circuit, drawing),
        "schematic.svg": schematic(circuit),
        "bom.csv": order.bom(circuit),
        "cpl.csv": order.placements(circuit, drawing),
        "hub.kicad_pro": kicad.project(),
    }


def files(rig: Rig) -> Files:
    """Raises `RigDoesNotFit` where the board would have a fault."""
    circuit = BoardCircuit(rig)
    drawing = layout(circuit)
    board = kicad.build(drawing)
    if faults := kicad.inspect(board).faults(circuit):
        raise RigDoesNotFit("\n".join(["The board fails its check, so nothing was written:", *faults]))
    gerbers, stamp = kicad.gerbers(board), stamp_of(board)
    pictures = cache(lambda: Pictures(gerbers, drawing))
    return {
        **without_kicad(rig),
        BOARD: board,
        GERBERS: gerbers,
        "top.png": Stamped(stamp, lambda: png.halved(pictures().bare("F"), stamp)),
        "bottom.png": Stamped(stamp, lambda: png.halved(pictures().bare("B"), stamp)),
        "assembled.png": Stamped(stamp, lambda: png.halved(pictures().assembled(circuit), stamp)),
        "measuring.png": Stamped(stamp, lambda: png.halved(pictures().measuring(circuit), stamp)),
    }
