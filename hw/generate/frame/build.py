"""All the files of one frame."""

from hw.generate import laser, tiles
from hw.generate.folder import Files
from hw.generate.frame import sheets
from hw.generate.frame.cables import CableRoutes
from hw.generate.frame.page import page
from hw.generate.frame.pictures import views
from hw.generate.frame.pieces import Frame
from hw.generate.solids import picture

_STEPS = (
    *tiles.JOINING,
    "Tape or spray-glue it to the wood. Drill the round red holes, and saw the other red lines.",
    "Black is not cut: trace it onto the wood. The card ring is of greyboard, and cut with a knife.",
)


def files(frame: Frame) -> Files:
    wiring = CableRoutes(frame)
    cuts = {name: sheet.drawing() for name, sheet in sheets.for_laser(frame).items()}
    templates = {f"{frame.design.title}: {name}": top for name, top in sheets.for_saw(frame).items()}
    return {
        "README.md": page(frame, wiring, list(cuts)),
        **{f"{name}.svg": laser.svg(top, margin_mm=0) for name, top in cuts.items()},
        **{f"{name}.dxf": laser.dxf(top) for name, top in cuts.items()},
        **{f"templates-{paper}.pdf": tiles.pdf(templates, _STEPS, paper) for paper in tiles.PAPERS},
        **{name: picture(view) for name, view in views(frame, wiring).items()},
    }
