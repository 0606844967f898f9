"""`make board`: lays out the printed hub for a rig, and writes its files."""

import argparse
import shutil
import sys
from pathlib import Path

from hw.generate.board import kicad
from hw.generate.board.build import files
from hw.generate.board.circuit import RigDoesNotFit
from hw.generate.folder import update
from pigasus.rig import load_rig
from pigasus.words import Refused


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="make board", description="Draws the hub board into a folder in hw/."
    )
    parser.add_argument(
        "rig", nargs="?", help="a rig file of your own, for hw/board-NAME (default: pico, for hw/board)"
    )
    own = parser.parse_args().rig
    if not (kicad.is_installed() and shutil.which("gerbv")):
        sys.exit(f"This needs KiCad 6 and gerbv. On Debian 12, install them with: {kicad.INSTALL}")
    try:
        rig = load_rig(own or "pico")
        made = files(rig)
    except Refused as refusal:
        sys.exit(refusal.text.en)
    except RigDoesNotFit as unfit:
        sys.exit(str(unfit))
    name = f"board-{rig.name}" if own else "board"
    print(f"hw/{name}: {', '.join(update(made, Path(__file__).parents[2] / name)) or 'up to date'}")


main()
