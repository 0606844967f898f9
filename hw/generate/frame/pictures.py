"""A frame assembled, exploded, and at each stage of building."""

from collections.abc import Iterable, Iterator

from hw.generate.board.circuit import BoardCircuit
from hw.generate.frame import things
from hw.generate.frame.cables import CableKind, CableRoutes
from hw.generate.frame.designs import Fitting
from hw.generate.frame.models import BLACK, NYLON, RED, WOOD, Modeller
from hw.generate.frame.pieces import FOOT_BELOW_MM, PEG_MM, PLY_MM, Frame, Plate, Wall
from hw.generate.frame.plane import Pose, centred, disc, polygons, towards
from hw.generate.frame.things import BUTTON, HUB, ReaderPlace
from hw.generate.solids import Solid, Spot, View, flat, wire

_COLOURS = {"card ring": "#8fb0a4", "top": "#f8e2b8", "deck": WOOD, "base": "#e6c58e"}
# The lights' wires are left out: they would hide the rest.
_LEADS = {
    CableKind.RIBBON: (9, 1.2, "#f2913d"),
    CableKind.BUTTON: (3, 1.5, RED),
    CableKind.USB: (3, 3, "#5c6370"),
    CableKind.OWN: (3, 3, "#5c6370"),
}
_CHIPS = RED, "#3672d9", "#f2c53d", "#2f9e5b"


def _raised(solids: Iterable[Solid], by: float) -> list[Solid]:
    return [solid.raised(by) for solid in solids]


def _plate(plate: Plate) -> list[Solid]:
    solids = [flat(piece, plate.low, plate.high, _COLOURS[plate.name]) for piece, _ in plate.pieces()]
    face = plate.low if plate.marked_below else plate.high
    for mark in plate.marks:
        solids += [
            flat(line, face - 0.1, face + 0.1, "#7a5a34") for line in polygons(mark.exterior.buffer(0.4))
        ]
    return solids


def _wall(wall: Wall) -> Solid:
    origin = (*wall.pose.point(0, PLY_MM / 2), 0)
    return Solid(wall.profile, PLY_MM, "#f3c888", origin, (*towards(wall.pose.bearing, 1), 0), (0, 0, 1))


class _Scenery:
    """The frame and all that is in it, in groups that a picture can show, leave out or move."""

    def __init__(self, frame: Frame, wiring: CableRoutes) -> None:
        self.frame, self._wiring = frame, wiring
        self.ring, self.top, self.deck, self.base = map(_plate, frame.plates)
        self.ribs, self.rim = list(map(_wall, frame.ribs)), list(map(_wall, frame.rim))
        self.pegs = [flat(disc(peg, PEG_MM / 2), frame.ceiling, 2, "#c08a4a") for peg in frame.pegs]
        self.readers = [solid for pad in frame.pads for solid in self._under(pad).module()]
        self.lights = [flat(disc(pad.light, 4), frame.ceiling - 2, -PLY_MM, "#d9a7f5") for pad in frame.pads]
        self.button = list(self._fitting(frame.fitted(BUTTON)))
        self.boxes = [fitting for fitting in frame.design.fittings if fitting.thing is not BUTTON]
        self.electronics = [solid for fitting in self.boxes for solid in self._fitting(fitting)]
        self.cables = list(self._cables())
        self.lid = [*self.top, *self.deck, *self.pegs]
        self.tray = [*self.lid, *self.ribs, *self.rim]

    def _under(self, pad: ReaderPlace) -> Modeller:
        return Modeller(Pose(pad.pose.centre, pad.pose.bearing, face_down=True), -PLY_MM)

    def _fitting(self, fitting: Fitting) -> Iterator[Solid]:
        yield from Modeller(fitting.pose, self.frame.level(fitting, 0)).thing(fitting.thing)
        if fitting.thing is HUB:
            for port in BoardCircuit(self.frame.rig).ports:
                x, y, _ = self._wiring.socket(fitting, port.socket)
                pose = Pose((x, y), fitting.pose.bearing, fitting.pose.face_down)
                yield Modeller(pose, self.frame.level(fitting, things.SPACER_MM)).plug(0, 0, 20.3, 2.6, 1.6)

    def _cables(self) -> Iterator[Solid]:
        for pad in self.frame.pads:
            yield self._under(pad).plug(38, 0, 2.6, 20.4, 1.6)
        for cable in self._wiring.cables():
            if cable.lead in _LEADS:
                yield from wire(cable.route, *_LEADS[cable.lead])

    def game(self) -> Iterator[Solid]:
        centre, *ring = self.frame.pads
        yield flat(centred(63, 88), 0, 1, "#ffe9ef")
        for number, pad in enumerate(ring):
            yield flat(pad.card, 0, 1, NYLON)
            yield flat(disc(pad.pose.centre, 20), 1, 1.4, "#e4ecf7")
            yield flat(disc(pad.light, 2.4), -1, 0.1, BLACK)
            if number % 3 == 1:
                yield flat(disc(pad.pose.centre, 15), 0.7, 7, _CHIPS[number % 4])
        yield flat(disc(centre.light, 2.4), -1, 0.1, BLACK)

    def ties(self) -> Iterator[Solid]:
        under = self.frame.floor - PLY_MM
        for wall in self.frame.walls:
            for start, end in wall.feet:
                yield flat(
                    wall.pose.shape(centred(18, 9, (start + end) / 2)), under - 3.6, under - 0.6, BLACK
                )

    def edge(self, bearing: float, z: float, inset: float = 18) -> Spot:
        return (*towards(bearing, self.frame.design.radius_mm - inset), z)

    def names(self, by: float = 0) -> list[tuple[str, Spot]]:
        return [
            (f.name[0].upper() + f.name[1:], (*f.pose.centre, self.frame.level(f, f.thing.height - 4) + by))
            for f in self.boxes
        ]


def _on(wall: Wall, along: float, z: float) -> Spot:
    return (*wall.pose.point(along * wall.length), z)


def views(frame: Frame, wiring: CableRoutes) -> dict[str, View]:
    """By file name."""
    s, radius = _Scenery(frame, wiring), frame.design.radius_mm
    pad, button = frame.pads[len(frame.pads) // 3 + 1], frame.fitted(BUTTON).pose.centre
    other, rib, side = frame.pads[-2], frame.ribs[-1], frame.rim[len(frame.rim) // 3]
    front = frame.pads[len(frame.pads) * 2 // 3]
    step, floor, ceiling = radius * 0.7, frame.floor, frame.ceiling
    drop = step + 70
    hanging = frame.fitted(things.PI).pose.face_down
    inside = [*s.readers, *s.lights, *s.button]
    wired = [*inside, *s.electronics, *s.cables]
    return {
        "assembled.png": View(
            [*s.tray, *s.base, *s.ring, *s.button, *s.game()],
            [
                ("A trait card, held\nby the card ring", (*other.pose.point(40), 0.6)),
                ("The animal\ngoes here", (-8, -10, 0.6)),
                ("The button", (*button, 6)),
                ("A light's window", (*frame.pads[2].light, 0)),
            ],
            turn_degrees=8,
        ),
        "exploded.png": View(
            [
                *_raised(s.ring, 4 * step),
                *_raised([*s.top, *s.pegs, *s.button], 3 * step),
                *_raised(s.deck, 2 * step),
                *_raised([*s.readers, *s.lights], 1.1 * step),
                *s.ribs,
                *s.rim,
                *_raised([*s.base, *s.electronics], -drop),
            ],
            [
                ("Card ring, loose", s.edge(265, 4 * step)),
                ("Top", s.edge(265, 3 * step)),
                ("Deck, glued\nunder the top", s.edge(265, 2 * step - PLY_MM)),
                ("Readers and lights", (*front.pose.centre, 1.1 * step - PLY_MM)),
                ("Rib", _on(rib, 0.3, ceiling - 10)),
                ("Rim", _on(side, 0.5, ceiling - 20)),
                ("Base", s.edge(235, floor - drop)),
                *s.names(-drop),
            ],
            tilt_degrees=26,
            turn_degrees=15,
        ),
        "1-top.png": View(
            [*s.top, *s.pegs, *_raised(s.deck, -0.7 * step)],
            [
                ("Deck, with its\nwords upwards", s.edge(75, ceiling - 0.7 * step)),
                ("Top, face down", s.edge(130, -PLY_MM)),
                ("The pegs line\nthem up", (*frame.pegs[len(frame.pegs) * 2 // 3], ceiling)),
            ],
            upside_down=True,
        ),
        "2-walls.png": View(
            [
                *s.lid,
                *s.ribs,
                *(solid.raised(-70 * (wall is side)) for wall, solid in zip(frame.rim, s.rim, strict=True)),
            ],
            [
                ("Glue the tabs\ninto the deck", _on(side, 0.25, ceiling - 69)),
                ("Rib, with an arch\nfor the cables", _on(rib, 0.35, ceiling - 18)),
                ("Feet", _on(frame.rim[-2], 0.5, floor - FOOT_BELOW_MM)),
            ],
            upside_down=True,
            tilt_degrees=48,
        ),
        "3-readers.png": View(
            [*s.tray, *inside],
            [
                ("Reader, flat side\nagainst the top", (*frame.pads[2].pose.centre, -5)),
                ("Pins towards\nthe middle", (*other.pins, -10)),
                ("Button", (*button, ceiling - 27)),
                ("Light (optional)", (*pad.light, ceiling - 2)),
            ],
            upside_down=True,
            tilt_degrees=68,
        ),
        "4-cables.png": View(
            [*s.tray, *wired] if hanging else [*s.base, *s.electronics, *s.cables],
            s.names() + [(f"To pad {p.reader.pad}", (*p.pins, -8)) for p in frame.pads if not hanging],
            upside_down=hanging,
            tilt_degrees=72 if hanging else 62,
        ),
        "5-base.png": View(
            [*s.tray, *s.base, *s.ties(), *wired],
            [
                ("A cable tie\nthrough each foot", _on(side, 0.5, floor - PLY_MM - 2)),
                ("The power lead\ncomes out here", (*frame.design.exits[-1], floor)),
            ],
            upside_down=True,
            tilt_degrees=42,
        ),
    }
