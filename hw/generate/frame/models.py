"""What the bought things look like in a picture."""

from collections.abc import Iterator

from shapely import Polygon

from hw.generate.frame import things
from hw.generate.frame.plane import Pose, centred, disc, whole
from hw.generate.solids import Solid, flat
from hw.generate.top import COIL_END_MM, MODULE_WIDTH_MM, PIN_END_MM

WOOD, BLACK, STEEL, NYLON, GOLD = "#f0d3a0", "#3a3b40", "#cfd3d8", "#ffffff", "#e8bf4a"
BLUE, GREEN, RED = "#3672d9", "#2f9e5b", "#e0433c"


class Modeller:
    """Makes slabs in a thing's own coordinates, with heights counted out from the surface that it is on."""

    def __init__(self, pose: Pose, surface: float) -> None:
        self._pose, self._surface = pose, surface

    def slab(self, shape: Polygon, near: float, far: float, colour: str) -> Solid:
        low, high = sorted(self._surface + (-out if self._pose.face_down else out) for out in (near, far))
        return flat(self._pose.shape(shape), low, high, colour)

    def module(self, header_out: float = 0) -> Iterator[Solid]:
        """With the coil at the origin."""
        yield self.slab(
            centred(COIL_END_MM + PIN_END_MM, MODULE_WIDTH_MM, (PIN_END_MM - COIL_END_MM) / 2), 0, 1.6, BLUE
        )
        yield self.slab(whole(centred(35, 35) - centred(30, 30)), 1.6, 1.8, "#8fb6f5")
        yield self.slab(centred(5, 5, 26), 1.6, 2.6, BLACK)
        yield self.slab(centred(4.5, 11, 27, 12), 1.6, 5, STEEL)
        yield self.slab(centred(2.5, 20.3, PIN_END_MM - 2), 1.6 + header_out, 4.1 + header_out, BLACK)
        for pin in range(8):
            yield self.slab(
                centred(0.7, 0.7, PIN_END_MM - 2, (pin - 3.5) * 2.54), header_out, 10 + header_out, GOLD
            )

    def plug(self, x: float, y: float, across: float, along: float, board: float) -> Solid:
        return self.slab(centred(across, along, x, y), board, board + things.PLUG_MM, BLACK)

    def thing(self, thing: things.BoughtPart) -> Iterator[Solid]:
        board = things.SPACER_MM + 1.6
        for hole in thing.holes:
            yield self.slab(disc(hole, 3), 0, board + 2, NYLON)
        if thing.holes:
            yield self.slab(thing.body, things.SPACER_MM, board, GREEN)
        if thing is things.HUB:
            yield self.slab(centred(51, 20, -13.4), board, board + 11, BLACK)
            yield self.slab(centred(51, 21, -13.4), board + 11, board + 12, "#57c483")
            yield self.slab(centred(6, 8, -37), board + 12, board + 14.5, STEEL)
            yield self.slab(centred(26, 10, -53), board + 10, board + 17, BLACK)
        elif thing is things.PI:
            for y in (-18, 0, 18):
                yield self.slab(centred(19, 14, -34, y), board, thing.height, STEEL)
            yield self.slab(centred(15, 15, 12, 2), board, board + 2.5, STEEL)
            yield self.slab(centred(51, 5, 10, -24.5), board, board + 8, BLACK)
        elif thing is things.BUTTON:
            yield self.slab(disc((0, 0), 12), -6, thing.height - 8, BLACK)
            yield self.slab(disc((0, 0), 14), -9, -6, RED)
            yield self.slab(disc((0, 0), 10), -12, -9, RED)
        else:
            yield self.slab(thing.body.buffer(-6).buffer(6, quad_segs=4), 0, thing.height, "#7c8594")
            if thing is things.USB_HUB:
                yield from (self.slab(centred(15, 28, x, 36), 8, 17, BLACK) for x in (-20, 5, 30))
            elif self._pose.face_down:
                # A speaker faces the base, so its cones show only where it hangs.
                yield from (self.slab(disc((x, 0), 16), 1, thing.height + 1, BLACK) for x in (-21, 21))
