"""The guide's pictures of its first step."""

from hw.generate.folder import Files
from hw.generate.frame import things
from hw.generate.frame.models import BLACK, NYLON, RED, STEEL, WOOD, Modeller
from hw.generate.frame.plane import Pose, centred, disc
from hw.generate.solids import View, flat, picture, wire
from hw.generate.top import table_top
from pigasus.paper import cards
from pigasus.rig import Rig


def _header() -> View:
    return View(
        list(Modeller(Pose((0, 0), 90), 0).module(header_out=14)),
        [
            ("The straight header,\nshort ends down", (39, 4, 17)),
            ("Solder from below,\nand clip the ends", (38, -9, 1.6)),
            ("The coil", (-16, 0, 1.8)),
            ("The side with\nthe parts is up", (-5, -8, 1.6)),
        ],
        turn_degrees=-25,
    )


def _stickers() -> View:
    sticker = cards.STICKER_MM / 2
    return View(
        [
            flat(centred(cards.WIDTH_MM, cards.HEIGHT_MM, 35), 0, 0.4, "#ffe9ef"),
            flat(disc((35, 0), sticker), 0.4, 0.7, STEEL),
            flat(disc((-35, -25), sticker), 0, 0.3, STEEL),
            flat(disc((-35, -25), 15), 22, 28, WOOD),
            flat(disc((-35, -25), 14), 48, 48.3, RED),
        ],
        [
            ("Printed label", (-40, -25, 48.3)),
            ("Disc, 5 to 8 mm\nthick", (-45, -25, 28)),
            ("Sticker, underneath", (-40, -25, 0.3)),
            ("Sticker, on the\ncard's back", (38, 0, 0.7)),
        ],
        tilt_degrees=40,
        turn_degrees=-20,
    )


def _bench(rig: Rig) -> View:
    top = table_top(rig)
    (left, bottom), (width, height) = top.corner, top.size
    middle, board_y = left + width / 2, bottom - 60
    solids = [flat(centred(width, height, middle, bottom + height / 2), -3, 0, WOOD)]
    solids += [
        flat(centred(82, 55, middle, board_y), 0, 9, NYLON),
        flat(centred(76, 3, middle, board_y), 9, 9.1, STEEL),
    ]
    solids += [flat(centred(6, 6, middle, board_y - 15), 9, 14, BLACK)]
    solids += Modeller(Pose((middle + 125, board_y), 270), -things.SPACER_MM).thing(things.PI)
    solids += wire(
        [
            (middle + 115, board_y + 24, 8),
            (middle + 115, board_y + 24, 28),
            (middle + 35, board_y, 28),
            (middle + 35, board_y, 9),
        ],
        12,
        1.2,
        "#f2913d",
    )
    for reader in rig.readers:
        module, to_x = Modeller(Pose((reader.x_mm, reader.y_mm), 180), 0), (reader.x_mm + 2 * middle) / 3
        solids += [*module.module(), module.plug(38, 0, 2.6, 20.4, 1.6)]
        solids += wire(
            [
                (reader.x_mm, -38, 18),
                (reader.x_mm, -42, 30),
                (to_x, board_y + 20, 30),
                (to_x, board_y + 15, 9),
            ],
            10,
            1.2,
            "#f2913d",
        )
    words = [
        ("The sheet,\nupside down", (left + 20, 40.0, 0.0)),
        *((f"Pad {reader.pad}", (reader.x_mm, reader.y_mm, 1.6)) for reader in rig.readers),
        ("Breadboard, with\nthe resistors", (middle - 30, board_y - 10, 9.0)),
        ("Pi", (middle + 130, board_y - 10, 2.0)),
    ]
    return View(solids, words, tilt_degrees=50)


def files(bench: Rig) -> Files:
    return {
        "header.png": picture(_header()),
        "stickers.png": picture(_stickers()),
        "bench.png": picture(_bench(bench)),
    }
