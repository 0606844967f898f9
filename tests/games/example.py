"""Adds the example game as docs/adding-a-game.md says: one folder, and its registration."""

import os
import shutil

from tests.needs import ROOT

FOLDER = ROOT / "examples/games/snap"


def install_snap(directory):
    """Copies Pigasus with the game added. Returns an environment that runs the copy."""
    package = directory / "pigasus"
    shutil.copytree(ROOT / "controller/pigasus", package)
    shutil.copytree(FOLDER, package / "games/snap")
    for bundled in ("hw/rigs", "firmware/pico"):
        shutil.copytree(ROOT / bundled, package / "_bundled" / bundled)
    registry = package / "games/registry.py"
    source = registry.read_text().replace("Quiz())", "Quiz(), Snap())")
    pigs = "from pigasus.games.pigs.game import Pigs\n"
    registry.write_text(source.replace(pigs, pigs + "from pigasus.games.snap.game import Snap\n"))
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(directory), str(ROOT / "firmware")])}
