"""The pieces laid out to be cut: on sheets for a laser, and as whole layers for a saw."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from hw.generate.frame.pieces import Frame, Plate, Wall
from hw.generate.frame.plane import polygons
from hw.generate.top import Layer, Outline, Point, Shape, TableTop, Words

BED_MM = 600, 400
MARGIN_MM, GAP_MM = 4, 2
WORDS_MM = 5


@dataclass(frozen=True)
class Blank:
    """A piece as it lies on its sheet, with the side that is engraved upwards."""

    shape: Polygon
    marks: tuple[Polygon, ...]
    words: tuple[tuple[str, shapely.Point], ...]

    def moved(self, degrees: float = 0, mirrored: bool = False, corner: Point = (0, 0)) -> "Blank":
        """Turned anticlockwise, and then with its bottom left at that corner."""

        def turned(shape: BaseGeometry) -> BaseGeometry:
            return affinity.scale(
                affinity.rotate(shape, degrees, (0, 0)), -1 if mirrored else 1, origin=(0, 0)
            )

        left, bottom, _, _ = turned(self.shape).bounds
        shape, *others = (
            affinity.translate(turned(item), corner[0] - left, corner[1] - bottom)
            for item in (self.shape, *self.marks, *(at for _, at in self.words))
        )
        words = zip(self.words, others[len(self.marks) :], strict=True)
        marks = tuple(polygon for mark in others[: len(self.marks)] for polygon in polygons(mark))
        return Blank(polygons(shape)[0], marks, tuple((text, at.centroid) for (text, _), at in words))

    @property
    def size(self) -> Point:
        left, bottom, right, top = self.shape.bounds
        return round(right - left, 3), round(top - bottom, 3)


@dataclass
class CuttingSheet:
    """One sheet of material, and the pieces that are packed onto it."""

    size: Point
    blanks: list[Blank] = field(default_factory=list)
    _free: list[tuple[float, float, float, float]] = field(init=False)
    """Rectangles that are still whole: x, y, width and height."""

    def __post_init__(self) -> None:
        width, height = (side - 2 * MARGIN_MM + GAP_MM for side in self.size)
        self._free = [(MARGIN_MM, MARGIN_MM, width, height)]

    def takes(self, blank: Blank) -> bool:
        """Puts it into the first free rectangle that it fits, upright if it can."""
        for x, y, width, height in self._free:
            for (across, up), degrees in sorted([(blank.size, 0), (blank.size[::-1], 90)]):
                across, up = across + GAP_MM, up + GAP_MM
                if across <= width and up <= height:
                    self.blanks.append(blank.moved(degrees, corner=(x, y)))
                    self._free.remove((x, y, width, height))
                    self._free += [(x, y + up, across, height - up), (x + across, y, width - across, height)]
                    return True
        return False

    def drawing(self) -> TableTop:
        return TableTop(tuple(shape for blank in self.blanks for shape in _shapes(blank)), (0, 0), self.size)


def _rounded(x: float, y: float) -> Point:
    """The nudge keeps a half from falling one way here and the other way on another machine."""
    return round(x + 1e-6, 2) + 0.0, round(y + 1e-6, 2) + 0.0


def _outline(layer: Layer, ring: shapely.LinearRing) -> Outline:
    corners = [_rounded(x, y) for x, y in ring.coords[:-1]]
    first = corners.index(min(corners))
    return Outline(layer, (*corners[first:], *corners[:first]))


def _shapes(blank: Blank) -> Iterator[Shape]:
    """In the order in which to cut them: a piece's edge comes last, since it may then drop."""
    shape = shapely.orient_polygons(blank.shape)
    yield from (_outline(Layer.ENGRAVE, shapely.orient_polygons(mark).exterior) for mark in blank.marks)
    for text, at in blank.words:
        lines = text.split("\n")
        for number, line in enumerate(lines):
            yield Words(
                Layer.ENGRAVE,
                _rounded(at.x, at.y + ((len(lines) - 1) / 2 - number) * WORDS_MM * 1.2),
                line,
                WORDS_MM,
            )
    yield from sorted((_outline(Layer.CUT, hole) for hole in shape.interiors), key=lambda hole: hole.corners)
    yield _outline(Layer.CUT, shape.exterior)


def _of_plate(plate: Plate, piece: Polygon, degrees: float = 0) -> Blank:
    area = Polygon(piece.exterior)
    marks = tuple(part for mark in plate.marks for part in polygons(mark & area))
    words = tuple((text, shapely.Point(at)) for text, at in plate.words if area.contains(shapely.Point(at)))
    return Blank(piece, marks, words).moved(degrees, plate.marked_below)


def _of_wall(wall: Wall, text: str) -> Blank:
    return Blank(wall.profile, (), ((text, shapely.Point(wall.length / 2, -18)),)).moved()


def _packed(blanks: list[Blank], size: Point) -> list[CuttingSheet]:
    sheets: list[CuttingSheet] = []
    for blank in sorted(blanks, key=lambda blank: -min(blank.size)):
        if not any(sheet.takes(blank) for sheet in sheets):
            sheets.append(CuttingSheet(size))
            if not sheets[-1].takes(blank):
                raise ValueError("A piece of {:.0f} × {:.0f} mm does not fit the bed.".format(*blank.size))
    return sheets


def for_laser(frame: Frame) -> dict[str, CuttingSheet]:
    """By name, which begins with the material."""

    def blanks(plate: Plate) -> list[Blank]:
        # A quarter packs best on its straight edges, and a narrower wedge on its axis.
        on_axis = len(plate.split.bearings) > 4
        return [_of_plate(plate, piece, bearing * on_axis) for piece, bearing in plate.pieces()]

    plywood = [blank for plate in (frame.top, frame.deck, frame.base) for blank in blanks(plate)]
    plywood += [_of_wall(wall, wall.name) for wall in frame.walls]
    return {
        f"{material}-{number}": sheet
        for material, pieces in (("plywood", plywood), ("cardboard", blanks(frame.ring)))
        for number, sheet in enumerate(_packed(pieces, BED_MM), 1)
    }


def for_saw(frame: Frame) -> dict[str, TableTop]:
    """By title. A saw has no bed to fit, so each layer is one piece."""
    templates = {}
    for plate in (frame.top, frame.deck, frame.base, frame.ring):
        blank = _of_plate(plate, plate.shape)
        templates[f"{plate.name}, from {'below' if plate.marked_below else 'above'}"] = TableTop(
            tuple(_shapes(blank)), (0, 0), blank.size
        )
    walls = [
        *(_of_wall(rib, rib.name) for rib in frame.ribs),
        _of_wall(frame.rim[0], f"rim: cut {len(frame.rim)}"),
    ]
    pitch = walls[0].size[1] + 2 * GAP_MM
    shapes = [
        shape
        for row, wall in enumerate(reversed(walls))
        for shape in _shapes(wall.moved(corner=(0, row * pitch)))
    ]
    templates["ribs and rim"] = TableTop(
        tuple(shapes), (0, 0), (max(wall.size[0] for wall in walls), len(walls) * pitch)
    )
    return templates
