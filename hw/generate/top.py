"""The table top as shapes, in millimetres, seen from above: x to the right, y away from the viewer."""

import math
from dataclasses import dataclass
from enum import StrEnum

from hw.generate.circuit import MOST_READERS_WITHOUT_HUB
from pigasus.rig import NodeConfig, ReaderConfig, Rig

Point = tuple[float, float]

LANDING_MM = 40
PILOT_HOLE_MM = 1.5
# From the outermost coil's middle to the edge: half a card, and room for a hand.
RIM_MM = 70
# The usual module is 40 by 60 mm, with the coil at one end and the pins at the other.
MODULE_WIDTH_MM, COIL_END_MM, PIN_END_MM = 40, 20, 40
HUB_CLEARANCE_MM = 100
CABLE_SLACK_MM = 50


class Layer(StrEnum):
    """What a laser does with a shape: cut it, engrave it, or leave it out."""

    CUT = "cut"
    ENGRAVE = "engrave"
    GUIDE = "guide"


COLOURS = {Layer.CUT: "#ff0000", Layer.ENGRAVE: "#000000", Layer.GUIDE: "#0000ff"}


@dataclass(frozen=True)
class Circle:
    """A circle on one layer."""

    layer: Layer
    centre: Point
    radius: float


@dataclass(frozen=True)
class Outline:
    """A polygon on one layer."""

    layer: Layer
    corners: tuple[Point, ...]


@dataclass(frozen=True)
class Words:
    """A line of text on one layer."""

    layer: Layer
    centre: Point
    text: str
    height: float


Shape = Circle | Outline | Words


@dataclass(frozen=True)
class TableTop:
    """All the shapes of a top, and the rectangle that holds them."""

    shapes: tuple[Shape, ...]
    corner: Point
    """Bottom left."""
    size: Point


def _place(reader: ReaderConfig) -> Point:
    return reader.x_mm, reader.y_mm


def _rounded(x: float, y: float) -> Point:
    return round(x, 2) + 0.0, round(y, 2) + 0.0


def hub_place(rig: Rig, node: NodeConfig) -> Point:
    """Clear of every coil, where the longest cable is shortest."""
    reach = int(max(math.hypot(*_place(reader)) for reader in rig.readers)) // 20 * 20 + HUB_CLEARANCE_MM
    grid = [(x, y) for x in range(-reach, reach + 1, 20) for y in range(-reach, reach + 1, 20)]
    clear = [at for at in grid if all(math.dist(at, _place(r)) >= HUB_CLEARANCE_MM for r in rig.readers)]
    return min(clear, key=lambda at: round(max(math.dist(at, _place(r)) for r in node.readers)))


def _towards_pins(rig: Rig, reader: ReaderConfig, hub: Point) -> Point:
    """On the ring the pins point inward, so that no cable passes another coil."""
    if len(rig.readers) <= MOST_READERS_WITHOUT_HUB:
        return 0, -1
    x, y = _place(reader)
    dx, dy = (-x, -y) if math.hypot(x, y) > RIM_MM else (hub[0] - x, hub[1] - y)
    return dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)


def cables_mm(rig: Rig, node: NodeConfig) -> dict[int, int]:
    """By pad, in steps of 5 cm."""
    hub, lengths = hub_place(rig, node), {}
    for reader in node.readers:
        dx, dy = _towards_pins(rig, reader, hub)
        pins = reader.x_mm + dx * PIN_END_MM, reader.y_mm + dy * PIN_END_MM
        lengths[reader.pad] = math.ceil((math.dist(hub, pins) + CABLE_SLACK_MM) / 50) * 50
    return lengths


def _pad(reader: ReaderConfig, direction: Point) -> list[Shape]:
    def at(along: float, across: float) -> Point:
        dx, dy = direction
        return _rounded(reader.x_mm + along * dx - across * dy, reader.y_mm + along * dy + across * dx)

    def strip(start: float, end: float, half: float) -> Outline:
        return Outline(Layer.GUIDE, (at(start, -half), at(start, half), at(end, half), at(end, -half)))

    return [
        Circle(Layer.ENGRAVE, _place(reader), LANDING_MM / 2),
        Circle(Layer.CUT, _place(reader), PILOT_HOLE_MM / 2),
        strip(-COIL_END_MM, PIN_END_MM, MODULE_WIDTH_MM / 2),
        strip(PIN_END_MM - 3.5, PIN_END_MM - 1, 10),
        Words(Layer.GUIDE, at(28, 0), str(reader.pad), 7),
    ]


def table_top(rig: Rig) -> TableTop:
    shapes: list[Shape] = []
    for node in rig.nodes:
        hub = hub_place(rig, node)
        for reader in node.readers:
            shapes += _pad(reader, _towards_pins(rig, reader, hub))
        if len(node.readers) > MOST_READERS_WITHOUT_HUB:
            name = "hub" if len(rig.nodes) == 1 else node.id
            shapes += [Circle(Layer.GUIDE, hub, 16), Words(Layer.GUIDE, hub, name, 6)]

    if len(rig.readers) > MOST_READERS_WITHOUT_HUB:
        radius = round(max(math.hypot(*_place(reader)) for reader in rig.readers)) + RIM_MM
        return TableTop(
            (Circle(Layer.CUT, (0, 0), radius), *shapes), (-radius, -radius), (2 * radius, 2 * radius)
        )
    xs, ys = zip(*map(_place, rig.readers), strict=True)
    left, bottom, right, top = min(xs) - RIM_MM, min(ys) - RIM_MM, max(xs) + RIM_MM, max(ys) + RIM_MM
    edge = Outline(Layer.CUT, ((left, bottom), (right, bottom), (right, top), (left, top)))
    return TableTop((edge, *shapes), (left, bottom), (right - left, top - bottom))
