"""`make hw`: draws each rig into a folder in `hw/`."""

import argparse
import shutil
import sys
from pathlib import Path

from hw.generate import bench_pictures, build
from hw.generate.folder import update
from hw.generate.frame import build as frame_build
from hw.generate.frame.designs import DESIGNS
from hw.generate.frame.pieces import Frame
from pigasus.rig import BoardKind, load_rig
from pigasus.words import Refused


def main() -> None:
    parser = argparse.ArgumentParser(prog="make hw", description="Draws each rig into a folder in hw/.")
    parser.add_argument("rigs", nargs="*", help="rig files (default: the bundled ones, and the frames)")
    names = parser.parse_args().rigs
    if not shutil.which("dot"):
        sys.exit("WireViz needs Graphviz. Install it with: sudo apt-get install graphviz")
    try:
        rigs = [load_rig(name) for name in names or build.TITLES]
    except Refused as refusal:
        sys.exit(refusal.text.en)
    if others := [node.id for rig in rigs for node in rig.nodes if node.board is BoardKind.OTHER]:
        sys.exit(f'The node {others[0]} has board = "other" and no pins, so its wiring cannot be drawn.')
    folders = {rig.name: build.files(rig) for rig in rigs}
    if not names:
        folders |= {f"frame-{design.name}": frame_build.files(Frame(design)) for design in DESIGNS}
        folders["bench-pictures"] = bench_pictures.files(load_rig("bench"))
    for name, files in folders.items():
        print(f"hw/{name}: {', '.join(update(files, Path(__file__).parents[1] / name)) or 'up to date'}")


main()
