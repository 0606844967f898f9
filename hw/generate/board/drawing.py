"""A board as plain shapes, in millimetres with y downwards. The layout draws it, and KiCad is handed it."""

import math
from dataclasses import dataclass, field
from typing import Literal

from hw.generate.board.catalogue import Point, package
from hw.generate.netlist import Part

Side = Literal["front", "back"]
SIGNAL_MM = 0.25


@dataclass(frozen=True)
class Placed:
    """A part at its place on the board, with the net of each pin."""

    ref: str
    value: str
    footprint: str
    at: Point
    turn: int
    """Degrees anticlockwise."""
    nets: dict[int, str]


@dataclass(frozen=True)
class Track:
    """A copper track through the given points."""

    net: str
    side: Side
    width: float
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Via:
    """A hole that joins a net's copper on the two sides."""

    net: str
    at: Point


@dataclass(frozen=True)
class Pour:
    """An area that is filled with one net's copper."""

    net: str
    side: Side
    corners: tuple[Point, ...]


@dataclass(frozen=True)
class Silkscreen:
    """Text that is printed on the board."""

    text: str
    at: Point
    height: float
    turn: int
    align: Literal["left", "centre", "right"]
    side: Side


@dataclass
class Drawing:
    """Everything that is on the board."""

    size: Point
    """The board lies from 0 to its width in x, and is centred on y = 0."""
    corner_radius: float
    parts: list[Placed] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    vias: list[Via] = field(default_factory=list)
    pours: list[Pour] = field(default_factory=list)
    labels: list[Silkscreen] = field(default_factory=list)
    holes: list[Point] = field(default_factory=list)

    def placed(self, part: Part) -> Placed:
        return next(placed for placed in self.parts if placed.ref == part.ref)

    def middle(self, part: Part) -> Point:
        placed = self.placed(part)
        return moved(package(part).middle, placed.at, placed.turn)


def moved(point: Point, origin: Point, turn: int) -> Point:
    cos, sin = round(math.cos(math.radians(turn))), round(math.sin(math.radians(turn)))
    x, y = point
    return round(origin[0] + x * cos + y * sin, 4) + 0.0, round(origin[1] - x * sin + y * cos, 4) + 0.0


@dataclass(frozen=True)
class BoardPen:
    """Draws in coordinates of its own, so that one pattern can be repeated anywhere, also upside down."""

    drawing: Drawing
    origin: Point = (0, 0)
    turn: Literal[0, 180] = 0

    def at(self, point: Point) -> Point:
        return moved(point, self.origin, self.turn)

    def place(self, part: Part, at: Point, turn: int = 0) -> dict[int, Point]:
        """Returns where its pads lie."""
        shape, turned = package(part), (turn + self.turn) % 360
        self.drawing.parts.append(
            Placed(part.ref, part.value, shape.footprint, self.at(at), turned, dict(part.nets))
        )
        return {pin: moved(pad, at, turn) for pin, pad in enumerate(shape.pads, 1)}

    def track(self, net: str, *points: Point, width: float = SIGNAL_MM, side: Side = "front") -> None:
        self.drawing.tracks.append(Track(net, side, width, tuple(map(self.at, points))))

    def via(self, net: str, at: Point) -> None:
        self.drawing.vias.append(Via(net, self.at(at)))

    def pour(self, net: str, side: Side, *corners: Point) -> None:
        self.drawing.pours.append(Pour(net, side, tuple(map(self.at, corners))))

    def label(
        self,
        text: str,
        at: Point,
        height: float = 1,
        turn: int = 0,
        align: Literal["left", "centre", "right"] = "centre",
        side: Side = "front",
    ) -> None:
        """The text stays upright when the pen is upside down."""
        if self.turn and align != "centre":
            align = "right" if align == "left" else "left"
        self.drawing.labels.append(Silkscreen(text, self.at(at), height, turn, align, side))
