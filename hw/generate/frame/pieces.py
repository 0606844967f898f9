"""A frame's pieces, each where it lies in the finished table.

From above: a loose card ring, the top, the deck, then ribs and rim, then the base. The deck is glued under
the top. It has a pocket for each module, so that only the top lies over a coil, and takes the walls' tabs, so
that none shows. The walls' feet pass through the base, which holds nothing up and can be taken off.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import LineString, Polygon

from hw.generate.frame import things
from hw.generate.frame.designs import Design, Fitting, Split
from hw.generate.frame.plane import Pose, bearing_of, centred, disc, towards, whole
from hw.generate.frame.things import BUTTON, BoughtPart, ReaderPlace
from hw.generate.top import LANDING_MM, Point
from pigasus.rig import load_rig

PLY_MM, CARDBOARD_MM = 3, 1.5
OVERHANG_MM = 6
TAB_MM, FOOT_MM, FOOT_BELOW_MM, TIE_HOLE_MM = 24, 32, 12, 4
# On each side of what goes in. The laser's own cut adds about 0.1 mm.
GLUED_PLAY_MM, LOOSE_PLAY_MM, POCKET_PLAY_MM = 0.05, 0.25, 0.6
PEG_MM, PEG_INSET_MM = 6, 11


@dataclass(frozen=True)
class Plate:
    """A level layer, whole."""

    name: str
    shape: Polygon
    low: float
    high: float
    split: Split
    marks: tuple[Polygon, ...] = ()
    words: tuple[tuple[str, Point], ...] = ()
    marked_below: bool = False

    def pieces(self) -> list[tuple[Polygon, float]]:
        """Each with the bearing of its middle."""
        if not self.split.bearings:
            return [(self.shape, 0)]
        middle = Polygon([towards(bearing, self.split.middle_mm) for bearing in self.split.bearings])
        pieces = []
        for start, end in pairwise([*self.split.bearings, self.split.bearings[0] + 360]):
            wedge = Polygon(
                [(0, 0), *(towards(bearing, 2000) for bearing in (start, (start + end) / 2, end))]
            )
            piece = self.shape & wedge
            pieces.append((whole(piece - middle if self.split.middle_mm else piece), (start + end) / 2))
        return [*pieces, (whole(self.shape & middle), 0)] if self.split.middle_mm else pieces


@dataclass(frozen=True)
class Wall:
    """A rib or a side of the rim. Its spans are distances along it, from its start."""

    name: str
    pose: Pose
    length: float
    tabs: tuple[tuple[float, float], ...]
    feet: tuple[tuple[float, float], ...]
    arch: tuple[float, float] | None
    profile: Polygon
    """Seen from its right side: x along it, and y the height z."""

    def strip(self, start: float, end: float, play: float = 0) -> Polygon:
        """That span, seen from above."""
        return self.pose.shape(shapely.box(start - play, -PLY_MM / 2 - play, end + play, PLY_MM / 2 + play))


class Frame:
    """Works out every plate and wall of a `Design`."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.rig = load_rig(design.rig_file)
        self.ceiling = -2 * PLY_MM
        self.floor = self.ceiling - design.room_mm
        self.pads = self._pads()
        self.outline = disc((0, 0), design.radius_mm)
        corner_bearings = [360 * side / design.rim_sides for side in range(design.rim_sides)]
        corners = [towards(bearing, design.radius_mm - OVERHANG_MM - PLY_MM) for bearing in corner_bearings]
        self.room = Polygon(corners)
        self.pegs = [towards(bearing, design.radius_mm - PEG_INSET_MM) for bearing in corner_bearings]
        self.rim = [self._rim_side(start, end) for start, end in pairwise([*corners, corners[0]])]
        self.ribs = [self._rib(number, line) for number, line in enumerate(design.ribs, 1)]
        self.walls = [*self.ribs, *self.rim]
        self.ring, self.top, self.deck, self.base = self._ring(), self._top(), self._deck(), self._base()
        self.plates = [self.ring, self.top, self.deck, self.base]

    def fitted(self, thing: BoughtPart, node: str = "") -> Fitting:
        return next(
            fitting for fitting in self.design.fittings if (fitting.thing, fitting.node) == (thing, node)
        )

    def level(self, fitting: Fitting, out: float) -> float:
        """The height that lies so far out from the wood that it is fixed to."""
        return self.ceiling - out if fitting.pose.face_down else self.floor + out

    def _pads(self) -> list[ReaderPlace]:
        pads = []
        for reader in self.rig.readers:
            at, socket = (reader.x_mm, reader.y_mm), self.rig.node(reader.node).readers.index(reader) + 1
            pose = Pose(at, bearing_of(at) + 180 if reader.pad else self.design.centre_pins_bearing)
            to_light = pose if reader.pad else Pose(at, self.design.centre_light_bearing)
            pads.append(ReaderPlace(reader, socket, pose, to_light.point(things.LIGHT_MM)))
        return pads

    def _wall(
        self,
        name: str,
        pose: Pose,
        length: float,
        tabs: list[float],
        feet: list[float],
        arch: tuple[float, float] | None,
    ) -> Wall:
        """`tabs` and `feet` are their middles."""
        under_base = self.floor - PLY_MM
        profile = shapely.union_all(
            [
                shapely.box(0, self.floor, length, self.ceiling),
                *(centred(TAB_MM, 2 * PLY_MM, middle, self.ceiling) for middle in tabs),
                *(
                    centred(FOOT_MM - 8, 2 * (PLY_MM + FOOT_BELOW_MM) - 8, middle, self.floor).buffer(
                        4, quad_segs=4
                    )
                    for middle in feet
                ),
            ]
        )
        holes = [
            disc((middle + side * 7, under_base - TIE_HOLE_MM / 2 - 0.2), TIE_HOLE_MM / 2)
            for middle in feet
            for side in (-1, 1)
        ]
        if arch:
            opening = shapely.box(arch[0], self.floor - 20, arch[1], self.ceiling - self.design.beam_mm)
            holes.append(opening.buffer(-12).buffer(12, quad_segs=6))
        tab_spans, foot_spans = (
            tuple((m - width / 2, m + width / 2) for m in middles)
            for middles, width in ((tabs, TAB_MM), (feet, FOOT_MM))
        )
        return Wall(
            name, pose, length, tab_spans, foot_spans, arch, whole(profile - shapely.union_all(holes))
        )

    def _rim_side(self, start: Point, end: Point) -> Wall:
        """The sides meet at their inner edges."""
        length, inner = math.dist(start, end), Pose(start, bearing_of((end[0] - start[0], end[1] - start[1])))
        pose = Pose(inner.point(0, PLY_MM / 2), inner.bearing)
        return self._wall("rim", pose, length, [0.25 * length, 0.75 * length], [length / 2], None)

    def _rib(self, number: int, line: tuple[Point, Point]) -> Wall:
        (x, y), (to_x, to_y) = line
        pose = Pose((x, y), bearing_of((to_x - x, to_y - y)))
        faces = [
            LineString([pose.point(0, side), pose.point(math.dist(*line), side)])
            for side in (-PLY_MM / 2, PLY_MM / 2)
        ]
        spans = [
            sorted(face.project(shapely.Point(end)) for end in (face & self.room).coords) for face in faces
        ]
        start, end = max(span[0] for span in spans), min(span[1] for span in spans)
        length = end - start
        tabs, feet = [24, length / 2, length - 24], [26, length - 26]
        return self._wall(
            f"rib {number}", Pose(pose.point(start), pose.bearing), length, tabs, feet, (48, length - 48)
        )

    def _cut(self, shape: Polygon, *holes: Polygon) -> Polygon:
        return whole(shape - shapely.union_all(holes))

    def _peg_holes(self, play: float = 0) -> list[Polygon]:
        return [disc(peg, PEG_MM / 2 + play) for peg in self.pegs]

    def _fixings(self, face_down: bool) -> tuple[list[Polygon], list[Polygon], list[tuple[str, Point]]]:
        """The holes, outlines and names of what is fixed to the deck, or to the base."""
        fixed = [f for f in self.design.fittings if f.pose.face_down == face_down and f.thing is not BUTTON]
        # On the base, the vents lie where the name would.
        return (
            [disc(f.pose.point(*hole), things.SPACER_HOLE_MM / 2) for f in fixed for hole in f.thing.holes],
            [f.pose.shape(shape) for f in fixed for shape in (f.thing.body, *f.thing.plugs)],
            [(f.name.replace(" pico", "\npico"), f.pose.point(0 if face_down else 28)) for f in fixed],
        )

    def _ring(self) -> Plate:
        centre, *ring = self.pads
        inner = max(things.CENTRE_CARD_RADIUS_MM + 2, min(math.hypot(*pad.light) for pad in ring) - 14)
        holes = [disc((0, 0), inner), disc(centre.light, 5), disc(self.fitted(BUTTON).pose.centre, 17)]
        for pad in ring:
            holes.append(pad.card.buffer(POCKET_PLAY_MM, join_style="mitre"))
            # Room for a fingertip at the card's outer end, and for the light at its inner end.
            holes.append(disc(pad.pose.point(-25), 11))
            holes.append(LineString([pad.pose.centre, pad.light]).buffer(5, quad_segs=6))
        shape = self._cut(self.outline, *holes, *self._peg_holes(LOOSE_PLAY_MM))
        words = tuple((str(pad.reader.pad), pad.pose.point(-44)) for pad in ring)
        return Plate("card ring", shape, 0, CARDBOARD_MM, Split(self.design.top.bearings), words=words)

    def _top(self) -> Plate:
        windows = [disc(pad.light, things.LIGHT_WINDOW_MM / 2) for pad in self.pads]
        button = disc(self.fitted(BUTTON).pose.centre, things.BUTTON_HOLE_MM / 2)
        circles = tuple(disc(pad.pose.centre, LANDING_MM / 2) for pad in self.pads)
        words = tuple((str(pad.reader.pad), pad.pose.centre) for pad in self.pads)
        return Plate(
            "top",
            self._cut(self.outline, *windows, button, *self._peg_holes()),
            -PLY_MM,
            0,
            self.design.top,
            circles,
            words,
        )

    def _deck(self) -> Plate:
        holes, marks, words = self._fixings(face_down=True)
        holes += [wall.strip(*tab, GLUED_PLAY_MM) for wall in self.walls for tab in wall.tabs]
        words += [(rib.name, rib.pose.point(0.72 * rib.length, 10)) for rib in self.ribs]
        # Wide enough for the button's nut or clips, which grip the top alone.
        holes.append(disc(self.fitted(BUTTON).pose.centre, 17))
        for pad in self.pads:
            holes += [
                pad.module.buffer(POCKET_PLAY_MM, join_style="mitre"),
                disc(pad.light, things.LIGHT_POCKET_MM / 2),
            ]
            beside = pad.pose.point(-33) if pad.reader.pad else pad.pose.point(0, 35)
            words.append((f"{pad.reader.node}\nsocket {pad.socket}", beside))
        shape = self._cut(self.outline, *holes, *self._peg_holes())
        return Plate(
            "deck",
            shape,
            self.ceiling,
            -PLY_MM,
            self.design.deck,
            tuple(marks),
            tuple(words),
            marked_below=True,
        )

    def _base(self) -> Plate:
        holes, marks, words = self._fixings(face_down=False)
        holes += [wall.strip(*foot, LOOSE_PLAY_MM) for wall in self.walls for foot in wall.feet]
        holes += [disc(exit, 15) for exit in self.design.exits]
        for fitting in self.design.fittings:
            if fitting.thing.vented:
                # Too narrow for a finger. Under the speaker they are its grille.
                holes += [fitting.pose.shape(centred(4, 32, x)) for x in range(-27, 10, 9)]
        return Plate(
            "base",
            self._cut(self.outline, *holes),
            self.floor - PLY_MM,
            self.floor,
            self.design.base,
            tuple(marks),
            tuple(words),
        )
