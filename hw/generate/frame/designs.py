"""The two tables: what is chosen for each. The pads come from the rig file, and all else follows."""

from dataclasses import dataclass
from pathlib import Path

from hw.generate.frame.plane import Pose, towards
from hw.generate.frame.things import BUTTON, HUB, PI, SPEAKER, USB_HUB, BoughtPart
from hw.generate.top import Point
from pigasus.rig import load_rig

_RIGS = Path(__file__).parents[2] / "rigs"
_FULL_RIG = _RIGS / "pico.toml"
_RING_PADS = len(load_rig(_FULL_RIG).readers) - 1


@dataclass(frozen=True)
class Fitting:
    """A bought part at its place in the frame."""

    thing: BoughtPart
    pose: Pose
    """Face down, it hangs from the deck. Otherwise it stands on the base."""
    node: str = ""

    @property
    def name(self) -> str:
        return f"{self.thing.name} {self.node}".strip()


@dataclass(frozen=True)
class Split:
    """How a disc is cut into pieces that fit the bed: along bearings, round a middle piece."""

    bearings: tuple[float, ...] = ()
    middle_mm: float = 0
    """To the middle piece's corners. They lie on the bearings, so it fits in one way only."""


@dataclass(frozen=True)
class Design:
    """The measurements and fittings that were chosen for one frame."""

    name: str
    title: str
    rig_file: Path
    radius_mm: float
    room_mm: float
    """Between the deck and the base."""
    beam_mm: float
    """What is left of a rib above its arch."""
    rim_sides: int
    ribs: tuple[tuple[Point, Point], ...]
    """Each ends where its line meets the rim, if that comes first."""
    fittings: tuple[Fitting, ...]
    exits: tuple[Point, ...]
    """Holes in the base for the power leads."""
    centre_pins_bearing: float
    centre_light_bearing: float
    top: Split = Split()
    deck: Split = Split()
    base: Split = Split()


def _at_pad(pad: float) -> float:
    """The bearing of a place on the full table's ring. A half lies between two pads."""
    return (pad - 1) * 360 / _RING_PADS


def _hanging(thing: BoughtPart, pad: float, distance_mm: float, node: str = "") -> Fitting:
    return Fitting(thing, Pose(towards(_at_pad(pad), distance_mm), _at_pad(pad), face_down=True), node)


_RIB_BEARINGS = tuple(_at_pad(pad + 0.5) for pad in range(1, _RING_PADS, 3))

# Everything hangs in the wide gap between the centre and the ring, one large thing between each two ribs.
FULL = Design(
    "full",
    f"The frame for {_RING_PADS + 1} readers",
    _FULL_RIG,
    radius_mm=350,
    room_mm=50,
    beam_mm=25,
    rim_sides=12,
    ribs=tuple((towards(bearing, 55), towards(bearing, 350)) for bearing in _RIB_BEARINGS),
    fittings=(
        *(_hanging(HUB, pad, 151, f"pico-{number}") for number, pad in enumerate((3, 9, 15), 1)),
        _hanging(USB_HUB, 6, 146),
        _hanging(PI, 12, 158),
        _hanging(SPEAKER, _RING_PADS + 0.5, 150),
        _hanging(BUTTON, 5.05, 168),
    ),
    exits=(towards(_at_pad(6.8), 160), towards(_at_pad(12.9), 165)),
    centre_pins_bearing=_at_pad(3),
    centre_light_bearing=_at_pad(2.1),
    top=Split(_RIB_BEARINGS, 94),
    deck=Split(tuple(_at_pad(pad + 0.5) for pad in range(2, _RING_PADS + 1, 3)), 118),
    base=Split((0, 90, 180, 270)),
)

# Small enough for a young child's reach. No gap is wide enough for metal, so that stands far below.
SIX = Design(
    "six",
    "The frame for six readers",
    _RIGS / "six.toml",
    radius_mm=195,
    room_mm=85,
    beam_mm=38,
    rim_sides=10,
    ribs=(((-195, 76), (195, 76)), ((-195, -32), (195, -32))),
    fittings=(
        Fitting(HUB, Pose((-5, 0), 90), "pico-1"),
        Fitting(USB_HUB, Pose((80, 18), 180)),
        Fitting(PI, Pose((0, 88), 90)),
        Fitting(SPEAKER, Pose((0, -85), 90)),
        Fitting(BUTTON, Pose((0, -144), 0, face_down=True)),
    ),
    exits=((80, 115),),
    centre_pins_bearing=0,
    centre_light_bearing=180,
)

DESIGNS = (SIX, FULL)
