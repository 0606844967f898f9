"""A frame's page: its files, pieces and cables."""

import math

from hw.generate.frame import things
from hw.generate.frame.cables import METAL_MM, PIXEL_PITCH_MM, SLACK_MM, CableRoutes
from hw.generate.frame.pieces import CARDBOARD_MM, FOOT_BELOW_MM, PEG_MM, PLY_MM, Frame
from hw.generate.frame.sheets import BED_MM
from hw.generate.markdown import document, table


def _largest(thing: things.BoughtPart) -> str:
    left, bottom, right, top = thing.body.bounds
    return f"{right - left:g} × {top - bottom:g} × {thing.height:g} mm"


def page(frame: Frame, wiring: CableRoutes, sheets: list[str]) -> bytes:
    design = frame.design
    height = PLY_MM + FOOT_BELOW_MM - frame.floor
    pieces = [
        *(
            (
                len(plate.pieces()),
                plate.name,
                f"{CARDBOARD_MM:g} mm greyboard" if plate is frame.ring else f"{PLY_MM} mm plywood",
            )
            for plate in frame.plates
        ),
        (len(frame.ribs), "rib", f"{PLY_MM} mm plywood"),
        (len(frame.rim), "rim", f"{PLY_MM} mm plywood"),
        (len(frame.pegs), "peg", f"{PEG_MM} mm dowel, 8 mm long"),
    ]
    cables = [
        (c.start, c.end, c.lead.words, f"{math.ceil(c.needed_mm / 10)} cm", f"{c.lead.bought_mm // 10} cm")
        for c in wiring.cables()
    ]
    strings = [
        (
            node.id,
            ", ".join(str(reader.pad) for reader in node.readers),
            ", ".join(map(str, wiring.string(node.id)[1])),
        )
        for node in frame.rig.nodes
    ]
    return document(
        f"# {design.title}",
        f"Made from `{design.rig_file.name}` by `make hw`: change that or `hw/generate/frame/`, not this "
        "page. **Nobody has cut this frame.** Tests check that its joints meet, that nothing overlaps and "
        "that the cables reach; its strength is neither computed nor tried. [The "
        "guide](../../docs/building.md) says how to build it.",
        f"It is {2 * design.radius_mm / 10:g} cm across and {height / 10:g} cm high, and stands on a table "
        "or on the floor. Do not let a child stand on it.",
        "![The table, assembled](assembled.png)",
        "![The table, exploded](exploded.png)",
        "## Pieces",
        table(["How many", "Piece", "Of"], pieces),
        f"The slots suit plywood of 2.8 to 3.1 mm. Hubs, Pi, speaker and button stay {METAL_MM} mm or more "
        "from every coil, and nothing is screwed to the top. The places take a Pi 3, 4 or 5, a USB hub of "
        f"up to {_largest(things.USB_HUB)}, a speaker of up to {_largest(things.SPEAKER)}, and an arcade "
        f"button for a hole of {things.BUTTON_HOLE_MM} mm that is at most {things.BUTTON.height:g} mm deep. "
        "The pockets take the common module of 40 × 60 mm.",
        "## Cutting",
        f"**By laser**, on a bed of {BED_MM[0] // 10} × {BED_MM[1] // 10} cm. Engrave black first, then cut "
        "red. Mirror nothing.",
        table(["Sheet", "Files"], [(name, f"[SVG]({name}.svg), [DXF]({name}.dxf)") for name in sheets]),
        "**By saw**, print the templates on [A4](templates-a4.pdf) or [Letter](templates-letter.pdf). "
        "There the top, the deck, the base and the card ring are one piece each, from a square of "
        f"{2 * design.radius_mm / 10 + 2:g} cm.",
        "## Cables",
        f"Each length follows the cable's way through the ribs' arches, with {SLACK_MM // 10} cm to spare.",
        table(["From", "To", "Cable", "Needs", "Buy"], cables),
        "For [lights](../../docs/lights.md), cut one string for each hub, with "
        f"{PIXEL_PITCH_MM // 10} cm between its pixels. Where two pads are further apart than that, a pixel "
        "between them is left loose. The rig file must give each pad the same `pixel`.",
        table(["Hub", "Pads", "Their pixels, from the string's DIN end"], strings),
    )
