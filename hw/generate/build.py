"""All the files of one hand-wired build."""

from hw.generate import cables, laser, tiles
from hw.generate.circuit import Circuit
from hw.generate.folder import Files
from hw.generate.page import page
from hw.generate.schematic import schematic
from hw.generate.top import table_top
from pigasus.rig import Rig

# pi-plain is wired like pi.
TITLES = {"bench": "The two-reader bench", "pi": "The Pi build", "pico": "The Pico build"}
_STEPS = (
    *tiles.JOINING,
    "Lay it on the upper side of the top. Drill through each red dot, and draw each black landing circle.",
    "Blue shows what goes underneath: each module with its pins and pad number, and each hub's middle.",
)


def files(rig: Rig) -> Files:
    title = TITLES.get(rig.name, f"The {rig.name} build")
    circuits, top = [Circuit(node) for node in rig.nodes], table_top(rig)
    harness = cables.source(circuits)
    return {
        "README.md": page(rig, circuits, top, title),
        "cables.yml": harness,
        "cables.svg": cables.drawing(harness),
        "top.svg": laser.svg(top),
        "top.dxf": laser.dxf(top),
        **{
            f"top-{paper}.pdf": tiles.pdf({f"{title}: table top": top}, _STEPS, paper)
            for paper in tiles.PAPERS
        },
        **{
            f"schematic-{circuit.node.id}.svg": schematic(
                circuit, f"{title}: hub of {circuit.node.id}" if len(circuits) > 1 else title
            )
            for circuit in circuits
        },
    }
