"""A sheet to lay over the table top, with each of a game's pads where the rig has its reader."""

import math
from string import ascii_uppercase

from pigasus import pictures
from pigasus.games.base import Pad
from pigasus.paper.artwork import Artwork
from pigasus.paper.cards import LANDING_MM
from pigasus.paper.page import AREA_HEIGHT_MM, AREA_WIDTH_MM, GREY, WHITE, Pages, pale
from pigasus.rig import ReaderConfig, Rig
from pigasus.words import Refused, tr

TILE_WIDTH_MM, TILE_HEIGHT_MM = AREA_WIDTH_MM, AREA_HEIGHT_MM - 2
PAD_MM = 88
LARGEST_RADIUS_MM = 750

_HOW = tr(
    "This page is the map. Cut out the tiles, lay them edge to edge as shown and tape them from behind. "
    "Then cut round the large circle, and cut out the empty small ones as windows. Lay the overlay on the "
    "table with the arrow pointing to the ring's top reader, so that each window shows a landing circle."
)


def draw(pages: Pages, artwork: Artwork, rig: Rig) -> None:
    if len(rig.readers) != len(artwork.game.pads):
        raise Refused(
            "too-few-readers",
            tr(
                "The overlay needs a rig with {places} readers, and this one has {readers}. "
                "Use the whole table's rig file.",
                places=len(artwork.game.pads),
                readers=len(rig.readers),
            ),
        )
    tiles = _tiles(rig)
    with pages.page(tr("Map, not to scale"), true_size=False):
        _map(pages, artwork, rig, tiles)
    for name, (x, y) in tiles.items():
        with pages.page(tr("Tile {name}", name=name)):
            with pages.at(0, 0):
                window = pages.canvas.beginPath()
                window.rect(-TILE_WIDTH_MM / 2, -TILE_HEIGHT_MM / 2, TILE_WIDTH_MM, TILE_HEIGHT_MM)
                pages.canvas.clipPath(window, stroke=0)
                with pages.at(-x, -y):
                    _table(pages, artwork, rig)
            pages.panel(0, 0, TILE_WIDTH_MM, TILE_HEIGHT_MM, None, GREY, 0.15, 0)
            pages.words(name, 5 - TILE_WIDTH_MM / 2, TILE_HEIGHT_MM / 2 - 4, 8, 5, 2.6, GREY)


def _tiles(rig: Rig) -> dict[str, tuple[float, float]]:
    """Each tile's middle on the table, by its name: A1 is at the top left, A2 to its right."""
    radius_mm = _radius_mm(rig)
    if radius_mm > LARGEST_RADIUS_MM:
        raise Refused(
            "table-too-large",
            tr(
                "The overlay can be {mm} mm across at most. Check the rig's x_mm and y_mm.",
                mm=2 * LARGEST_RADIUS_MM,
            ),
        )
    columns = _middles([reader.x_mm for reader in rig.readers], radius_mm, TILE_WIDTH_MM)
    rows = _middles([reader.y_mm for reader in rig.readers], radius_mm, TILE_HEIGHT_MM)[::-1]
    return {
        f"{letter}{number}": (x, y)
        for letter, y in zip(ascii_uppercase, rows, strict=False)
        for number, x in enumerate(columns, 1)
    }


def _radius_mm(rig: Rig) -> float:
    return max(rig.distance_mm(0, reader.pad) for reader in rig.readers) + PAD_MM / 2 + 4


def _middles(places_mm: list[float], radius_mm: float, tile_mm: float) -> list[float]:
    """The fewest tiles that cover the overlay, slid so that their seams cross the fewest landing circles."""
    count = math.ceil(2 * radius_mm / tile_mm)
    slack_mm = int(count * tile_mm / 2 - radius_mm)

    def middles(shift_mm: int) -> list[float]:
        return [places_mm[0] + shift_mm + (n - (count - 1) / 2) * tile_mm for n in range(count)]

    def crossed(shift_mm: int) -> tuple[int, int]:
        seams = [middle + tile_mm / 2 for middle in middles(shift_mm)[:-1]]
        return sum(abs(at - seam) < LANDING_MM / 2 for at in places_mm for seam in seams), abs(shift_mm)

    return middles(min(range(-slack_mm, slack_mm + 1), key=crossed))


def _map(pages: Pages, artwork: Artwork, rig: Rig, tiles: dict[str, tuple[float, float]]) -> None:
    xs, ys = zip(*tiles.values(), strict=True)
    scale = AREA_WIDTH_MM / max(max(xs) - min(xs) + TILE_WIDTH_MM, max(ys) - min(ys) + TILE_HEIGHT_MM)
    pages.words(_HOW, 0, 100, 176, 40, 4)
    with pages.at(0, -20):
        pages.canvas.scale(scale, scale)
        pages.canvas.translate(-(min(xs) + max(xs)) / 2, -(min(ys) + max(ys)) / 2)
        _table(pages, artwork, rig)
        for name, (x, y) in tiles.items():
            pages.panel(x, y, TILE_WIDTH_MM, TILE_HEIGHT_MM, None, GREY, 1, 0)
            pages.words(name, x + 18 - TILE_WIDTH_MM / 2, y + TILE_HEIGHT_MM / 2 - 14, 30, 24, 14, GREY)


def _table(pages: Pages, artwork: Artwork, rig: Rig) -> None:
    centre, top, *_ = readers = rig.readers
    nearest_mm = min(rig.distance_mm(a.pad, b.pad) for a in readers for b in readers if a is not b)
    pages.disc(centre.x_mm, centre.y_mm, 2 * _radius_mm(rig), edge=GREY, edge_mm=0.5)
    for reader, pad in zip(readers, artwork.game.pads, strict=True):
        with pages.at(reader.x_mm, reader.y_mm, _facing_outward(reader, centre)):
            if pad:
                _pad(pages, artwork, pad, min(1, nearest_mm / (PAD_MM + 3)))
            pages.disc(0, 0, LANDING_MM, edge=GREY, dashed=True)
    with pages.at(centre.x_mm, centre.y_mm, _facing_outward(top, centre)):
        for x, y in ((0, -PAD_MM * 0.62), (-5, 8 - PAD_MM), (5, 8 - PAD_MM)):
            pages.line(x, y, 0, -PAD_MM, GREY, 1.2)


def _facing_outward(reader: ReaderConfig, centre: ReaderConfig) -> float:
    """The turn that makes a pad upright for whoever sits behind it."""
    if reader is centre:
        return 0
    return math.degrees(math.atan2(reader.y_mm - centre.y_mm, reader.x_mm - centre.x_mm)) + 90


def _pad(pages: Pages, artwork: Artwork, pad: Pad, scale: float) -> None:
    colour = artwork.colour(pad.id)
    with pages.at(0, 0):
        pages.canvas.scale(scale, scale)
        pages.disc(0, 0, PAD_MM, pale(colour, 0.22), colour, 2.5)
        pages.disc(0, 0, LANDING_MM, WHITE)
        artwork.picture(pad.picture, 0, 0, 36)
        pages.words(pad.names, 0, -28.5, 48, 13, 5.5)
        if pad.seat:
            pages.picture(pictures.path(*artwork.game.seats[pad.seat].picture.split("/")), 0, 31, 17)
