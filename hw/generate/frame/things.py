"""What a frame holds, by its size. Each is drawn about its middle, seen from the side that has the parts."""

import math
from dataclasses import dataclass

from shapely import Polygon

from hw.generate.board import layout
from hw.generate.frame.plane import Pose, centred, disc
from hw.generate.top import COIL_END_MM, MODULE_WIDTH_MM, PIN_END_MM, Point
from pigasus.paper import cards
from pigasus.rig import ReaderConfig

# An M2.5 spacer of 12 mm, glued 3 mm deep into its hole.
SPACER_MM, SPACER_HOLE_MM = 9, 6
BUTTON_HOLE_MM = 24
COIL_RADIUS_MM = 20
# From the coil's middle. Any nearer, and the trait card would cover the light.
LIGHT_MM = 70
LIGHT_WINDOW_MM, LIGHT_POCKET_MM = 5, 12
# A plug on a straight header, from the board's face to where its wires leave.
PLUG_MM = 17


@dataclass(frozen=True)
class BoughtPart:
    """The size of something that the frame holds, such as a Pi or a hub."""

    name: str
    body: Polygon
    height: float
    """From the wood that it is fixed to."""
    plugs: tuple[Polygon, ...] = ()
    """The room that its plugs take. Its data cable leaves the first."""
    holes: tuple[Point, ...] = ()
    """For spacers. A thing without any lies on the wood itself."""
    vented: bool = True


_HUB_HOLE = layout.WIDTH / 2 - layout.HOLE_INSET, layout.HEIGHT / 2 - layout.HOLE_INSET
HUB = BoughtPart(
    "hub",
    centred(layout.WIDTH, layout.HEIGHT),
    SPACER_MM + 1.6 + PLUG_MM,
    (centred(25, 12, -layout.WIDTH / 2 - 12.5),),
    tuple((x * _HUB_HOLE[0], y * _HUB_HOLE[1]) for x in (-1, 1) for y in (-1, 1)),
)
# A Pi 3, 4 or 5, with its USB ports to the left. The holes are 58 by 49 mm apart.
PI = BoughtPart(
    "Pi",
    centred(85, 56),
    SPACER_MM + 18,
    (centred(38, 54, -61.5), centred(14, 30, 31, 43)),
    tuple((x, y) for x in (-19, 39) for y in (-24.5, 24.5)),
)
# These three are the largest that fit.
USB_HUB = BoughtPart("USB hub", centred(110, 45), 25, (centred(80, 40, 5, 42.5),), vented=False)
SPEAKER = BoughtPart("speaker", centred(85, 45), 32)
BUTTON = BoughtPart("button", disc((0, 0), 15), 35, vented=False)


@dataclass(frozen=True)
class ReaderPlace:
    """Where one reader lies in the frame, with its card and its light."""

    reader: ReaderConfig
    socket: int
    pose: Pose
    """At the coil's middle, pointing to the module's pins. On the ring that is inward."""
    light: Point

    @property
    def module(self) -> Polygon:
        return self.pose.shape(
            centred(COIL_END_MM + PIN_END_MM, MODULE_WIDTH_MM, (PIN_END_MM - COIL_END_MM) / 2)
        )

    @property
    def pins(self) -> Point:
        return self.pose.point(PIN_END_MM - 2)

    @property
    def coil(self) -> Polygon:
        return disc(self.pose.centre, COIL_RADIUS_MM)

    @property
    def card(self) -> Polygon:
        """With its landing circle over the coil, and upright for whoever sits behind it."""
        return self.pose.shape(centred(cards.HEIGHT_MM, cards.WIDTH_MM, -cards.LANDING_Y_MM))


# An animal may lie on the centre any way round.
CENTRE_CARD_RADIUS_MM = math.hypot(cards.WIDTH_MM, cards.HEIGHT_MM) / 2
