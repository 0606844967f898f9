"""Draws things that are cut from sheets, in perspective-free 3D. Lengths are millimetres, and z is up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw
from shapely import Polygon

from hw.generate import png
from hw.generate.folder import Stamped, stamp_of

Spot = tuple[float, float, float]
Array = NDArray[np.float64]

WIDTH_PX, MARGIN_PX, WORDS_PX = 2600, 50, 44
_LIGHT = np.array([-0.35, 0.75, 0.56])


@dataclass(frozen=True)
class Solid:
    """A flat shape with its x along `across` and its y along `up`, thickened at right angles to both."""

    shape: Polygon
    thickness: float
    colour: str
    origin: Spot
    across: Spot = (1, 0, 0)
    up: Spot = (0, 1, 0)

    def raised(self, by: float) -> "Solid":
        x, y, z = self.origin
        return replace(self, origin=(x, y, z + by))


@dataclass(frozen=True)
class View:
    """The solids and labels of one picture, and the angle from which it shows them."""

    solids: Sequence[Solid]
    words: Sequence[tuple[str, Spot]] = ()
    upside_down: bool = False
    tilt_degrees: float = 35
    turn_degrees: float = 0


def flat(shape: Polygon, low: float, high: float, colour: str) -> Solid:
    return Solid(shape, high - low, colour, (0, 0, low))


def wire(route: Sequence[Spot], width: float, thickness: float, colour: str) -> Iterator[Solid]:
    for start, end in pairwise(map(np.array, route)):
        if (length := float(np.linalg.norm(end - start))) > 0.1:
            along = (end - start) / length
            side = np.cross((0, 0, 1), along) if abs(along[2]) < 0.99 else np.array([1.0, 0, 0])
            side /= np.linalg.norm(side)
            origin = start - np.cross(along, side) * thickness / 2
            shape = shapely.box(-thickness / 2, -width / 2, length + thickness / 2, width / 2)
            yield Solid(shape, thickness, colour, *(tuple(v.tolist()) for v in (origin, along, side)))


def picture(view: View) -> Stamped:
    def rounded(*spots: Sequence[float]) -> list[float]:
        return [round(value + 1e-6, 2) + 0.0 for spot in spots for value in spot]

    solids = [
        (
            rounded(
                (s.shape.area, s.shape.length, s.thickness),
                s.origin,
                s.across,
                s.shape.centroid.coords[0],
            ),
            s.colour,
        )
        for s in view.solids
    ]
    words = [(text, rounded(spot)) for text, spot in view.words]
    stamp = stamp_of(repr((solids, words, replace(view, solids=(), words=()))).encode())
    return Stamped(stamp, lambda: png.halved(_draw(view), stamp))


def _camera(view: View) -> Array:
    """Turns a spot into pixels to the right, pixels upwards, and nearness."""
    turn, tilt = math.radians(view.turn_degrees), math.radians(view.tilt_degrees)
    over = np.diag([-1.0, 1, -1] if view.upside_down else [1.0, 1, 1])
    turned = [[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]]
    tilted = [[1, 0, 0], [0, math.sin(tilt), math.cos(tilt)], [0, -math.cos(tilt), math.sin(tilt)]]
    camera: Array = np.array(tilted) @ np.array(turned) @ over
    return camera


def _faces(solid: Solid, camera: Array) -> Iterator[tuple[list[Array], Array, bool]]:
    """Each face that looks at the camera: its outline and holes, its normal, and whether it is a cut edge."""
    origin, across, up = (camera @ np.array(vector) for vector in (solid.origin, solid.across, solid.up))
    normal = np.cross(across, up)
    shape = shapely.orient_polygons(solid.shape)
    rings = [
        origin + np.array(ring.coords) @ np.array([across, up]) for ring in (shape.exterior, *shape.interiors)
    ]
    depth = normal * solid.thickness
    if abs(normal[2]) > 0.02:
        yield ([ring + depth for ring in rings], normal, False) if normal[2] > 0 else (rings, -normal, False)
    for ring in rings:
        for start, end in pairwise(ring):
            outward = np.cross(end - start, normal) / max(float(np.linalg.norm(end - start)), 1e-6)
            if outward[2] > 0.02:
                yield [np.array([start, end, end + depth, start + depth])], outward, True


def _draw(view: View) -> Image.Image:
    camera = _camera(view)
    faces = [(number, *face) for number, solid in enumerate(view.solids) for face in _faces(solid, camera)]
    corners = np.concatenate([rings[0] for _, rings, _, _ in faces])
    low, high = corners.min(axis=0), corners.max(axis=0)
    side_px = MARGIN_PX + (10 * WORDS_PX if view.words else 0)
    scale = (WIDTH_PX - 2 * side_px) / (high[0] - low[0])
    height_px = 2 * round((high[1] - low[1]) * scale / 2 + MARGIN_PX)

    def pixels(spots: Array) -> Array:
        placed: Array = (spots - (low[0], high[1], 0)) * (scale, -scale, scale) + (side_px, MARGIN_PX, 0)
        return placed

    nearness = np.full((height_px, WIDTH_PX), -1e6, np.float32)
    owners = np.full(nearness.shape, -1, np.int32)
    colours = np.full((*nearness.shape, 3), 255, np.uint8)
    for number, rings, normal, is_edge in faces:
        outlines = [pixels(ring) for ring in rings]
        left, top, _ = np.floor(outlines[0].min(axis=0)).astype(int)
        right, bottom, _ = np.ceil(outlines[0].max(axis=0)).astype(int) + 1
        mask = Image.new("1", (right - left, bottom - top))
        for place, outline in enumerate(outlines):
            ImageDraw.Draw(mask).polygon((outline[:, :2] - (left, top)).ravel().tolist(), int(place == 0))
        (x, y, z), window = outlines[0][0], np.s_[top:bottom, left:right]
        rows, columns = np.ogrid[top:bottom, left:right]
        plane = z + ((rows - y) * normal[1] - (columns - x) * normal[0]) / normal[2]
        plane = np.clip(plane, outlines[0][:, 2].min(), outlines[0][:, 2].max())
        shown = np.array(mask) & (plane > nearness[window])
        nearness[window][shown], owners[window][shown] = plane[shown], 2 * number + is_edge
        brightness = (0.72 + 0.3 * float(normal @ _LIGHT)) * (0.85 if is_edge else 1)
        colours[window][shown] = np.minimum(
            np.array(ImageColor.getrgb(view.solids[number].colour)) * brightness, 255
        )
    outlined = np.zeros(nearness.shape, bool)
    for axis in (0, 1):
        outlined |= (owners != np.roll(owners, 1, axis)) | (abs(nearness - np.roll(nearness, 1, axis)) > 60)
    colours[outlined] //= 3

    image = Image.fromarray(colours)
    targets = [(text, pixels(camera @ np.array(spot))) for text, spot in view.words]
    _name(image, [(text, (float(at[0]), float(at[1]))) for text, at in targets])
    return image


def _name(image: Image.Image, words: list[tuple[str, png.Pixel]]) -> None:
    """In a column on either side, each as level with its target as the others allow."""
    draw = ImageDraw.Draw(image)
    for on_right in (False, True):
        free_y, x = 10.0, WIDTH_PX - 5.6 * WORDS_PX if on_right else 5.6 * WORDS_PX
        for text, target in sorted(words, key=lambda word: word[1][1]):
            if (target[0] > WIDTH_PX / 2) == on_right:
                half = (text.count("\n") + 2.2) * WORDS_PX * 0.55
                y = max(min(target[1], image.height - half), free_y + half)
                png.callout(draw, text, (x, y), target, WORDS_PX)
                free_y = y + half
