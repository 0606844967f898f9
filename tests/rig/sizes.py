"""Rig files for tables of any size, made of Picos with the pins of the bundled ones."""

from dataclasses import replace

from pigasus.rig import Rig, load_rig
from pigasus.rig.file import as_toml


def pico_rig_file(folder, readers):
    """The pads lie on a grid of 100 mm, six to a Pico."""
    (hub,) = load_rig("six").nodes
    nodes = []
    for row, first in enumerate(range(0, readers, 6)):
        wired = (
            replace(reader, pad=first + n, x_mm=100.0 * n, y_mm=100.0 * row)
            for n, reader in enumerate(hub.readers[: readers - first])
        )
        nodes.append(replace(hub, id=f"pico-{row + 1}", readers=tuple(wired)))
    path = folder / f"table-{readers}.toml"
    path.write_text(as_toml(Rig(path.stem, tuple(nodes))))
    return path
