"""Puts each frame together from its pieces' shapes, as a builder would, and measures it."""

import io
import math
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
from pypdf import PdfReader
from shapely import Polygon

from hw.generate import folder
from hw.generate.frame import build, sheets
from hw.generate.frame.cables import CableKind, CableRoutes
from hw.generate.frame.designs import DESIGNS, FULL, SIX, Split
from hw.generate.frame.pieces import Frame
from hw.generate.frame.plane import Pose, disc, polygons
from hw.generate.frame.things import BUTTON, CENTRE_CARD_RADIUS_MM, HUB, PI
from pigasus.rig import load_rig
from tests import needs
from tests.hw.paper import window

SVG = "{http://www.w3.org/2000/svg}"
COIL_Z = -3
NOTHING = pytest.approx(0, abs=1e-3)

frame_of = cache(Frame)
files_of = cache(build.files)


@pytest.fixture(params=DESIGNS, ids=lambda design: design.name)
def frame(request):
    return frame_of(request.param)


def section(wall, low, high):
    """What the wall fills between two heights, seen from above. It is read from the shape that is cut."""
    band = wall.profile & shapely.box(-1, low + 0.01, wall.length + 1, high - 0.01)
    return [wall.strip(part.bounds[0], part.bounds[2]) for part in polygons(band)]


def contents(frame):
    """Name, outline from above, and lowest and highest z of all that is put into the frame."""
    for fitting in frame.design.fittings:
        shapes = [fitting.pose.shape(shape) for shape in (fitting.thing.body, *fitting.thing.plugs)]
        yield (
            fitting.name,
            shapely.union_all(shapes),
            *sorted(frame.level(fitting, out) for out in (0, fitting.thing.height)),
        )
    for pad in frame.pads:
        yield f"reader {pad.reader.pad}", pad.module, COIL_Z - 19, COIL_Z
        yield f"light {pad.reader.pad}", disc(pad.light, 6), frame.ceiling - 4, COIL_Z


def clashes(frame):
    inside, found = list(contents(frame)), []
    for (name, shape, low, high), (other, other_shape, other_low, other_high) in combinations(inside, 2):
        if low < other_high and other_low < high and shape.intersects(other_shape):
            found.append((name, other))
    for name, shape, low, high in inside:
        if not (frame.room.contains(shape) and low >= frame.floor):
            found.append((name, "outside"))
        found += [
            (name, rib.name) for rib in frame.ribs if any(map(shape.intersects, section(rib, low, high)))
        ]
    return found


def too_near_a_coil(frame):
    return [
        (name, pad.reader.pad)
        for name, shape, _, high in list(contents(frame))[: len(frame.design.fittings)]
        for pad in frame.pads
        if math.hypot(shape.distance(pad.coil), COIL_Z - high) < 50
    ]


def test_every_tab_fills_a_slot_and_every_foot_passes_through_one(frame):
    for plate, play, least in ((frame.deck, 0.06, 2), (frame.base, 0.3, 1)):
        for wall in frame.walls:
            through = section(wall, plate.low, plate.high)
            assert len(through) >= least
            for strip in through:
                assert (strip & plate.shape).area == NOTHING
                assert plate.shape.contains(strip.buffer(play, join_style="mitre").exterior)


def test_the_walls_meet_each_other_and_carry_the_deck_to_the_ground(frame):
    outlines = {wall: wall.strip(0, wall.length) for wall in frame.walls}

    assert sum((first & second).area for first, second in combinations(outlines.values(), 2)) == NOTHING
    for side, following in pairwise([*frame.rim, frame.rim[0]]):
        assert outlines[side].distance(outlines[following]) == NOTHING
    for rib in frame.ribs:
        assert min(outlines[rib].distance(outlines[side]) for side in frame.rim) == NOTHING
    for wall in frame.walls:
        (shoulder,) = section(wall, frame.deck.low - 1, frame.deck.low)
        assert shoulder.area == pytest.approx(outlines[wall].area)
        assert wall.profile.bounds[1::2] == pytest.approx((frame.base.low - 12, frame.top.low))


def test_the_pieces_of_each_layer_make_it_whole_and_leave_no_sliver(frame):
    for plate in frame.plates:
        pieces = [piece for piece, _ in plate.pieces()]
        assert sum(piece.area for piece in pieces) == pytest.approx(plate.shape.area)
        assert shapely.union_all(pieces).area == pytest.approx(plate.shape.area)
        holes = list(map(Polygon, plate.shape.interiors))
        assert len(shapely.STRtree(holes).query(holes, "dwithin", 2.5)[0]) == len(holes), plate.name


def test_no_seam_crosses_a_pocket_and_the_deck_bridges_the_tops_seams(frame):
    def seams(plate):
        return shapely.union_all([piece.exterior for piece, _ in plate.pieces()]) & frame.outline.buffer(-1)

    for plate in (frame.top, frame.deck):
        assert not any(map(seams(plate).intersects, (pad.module for pad in frame.pads)))
    assert (seams(frame.top) & seams(frame.deck).buffer(3)).length <= 0.05 * seams(frame.top).length


def test_each_loose_piece_is_held(frame):
    for piece, _ in frame.base.pieces():
        feet = [wall.strip(*foot) for wall in frame.walls for foot in wall.feet]
        assert sum(map(Polygon(piece.exterior).contains, feet)) >= 4
    for piece, _ in frame.ring.pieces():
        assert sum(Polygon(piece.exterior).contains(disc(peg, 3)) for peg in frame.pegs) >= 2


def test_nothing_inside_touches_anything_else(frame):
    assert clashes(frame) == []


def test_metal_stays_five_centimetres_from_every_coil(frame):
    assert too_near_a_coil(frame) == []


def test_a_misplaced_hub_is_found():
    hub, *others = FULL.fittings
    beside_a_rib, near_the_centre = (
        replace(hub, pose=Pose(at, 0, face_down=True)) for at in ((0, 160), (0, 110))
    )

    assert ("hub pico-1", "rib 1") in clashes(Frame(replace(FULL, fittings=(beside_a_rib, *others))))
    assert too_near_a_coil(Frame(replace(FULL, fittings=(near_the_centre, *others)))) == [("hub pico-1", 0)]
    assert ("hub pico-1", 0) in too_near_a_coil(Frame(replace(SIX, room_mm=60)))


def test_only_the_top_lies_over_a_reader_and_its_circle_is_over_the_rigs_coil(frame):
    for pad, reader, circle in zip(frame.pads, frame.rig.readers, frame.top.marks, strict=True):
        assert frame.top.shape.contains(pad.module)
        assert not frame.deck.shape.intersects(pad.module)
        assert frame.deck.shape.contains(pad.module.buffer(1, join_style="mitre").exterior)
        assert pad.module.buffer(0.01).contains(pad.coil)
        assert circle.centroid.coords[0] == pytest.approx((reader.x_mm, reader.y_mm), abs=0.01)


def test_a_trait_card_lies_in_its_window_and_cannot_slide_or_hide_a_light(frame):
    centre, *ring = frame.pads
    covers = [frame.ring.shape, disc((0, 0), CENTRE_CARD_RADIUS_MM), *(pad.card for pad in ring)]
    showing = [*(disc(pad.light, 2.5) for pad in frame.pads), disc(frame.fitted(BUTTON).pose.centre, 14)]

    assert not any(first.intersects(second) for first, second in combinations([*covers, *showing], 2))
    assert frame.top.shape.contains(centre.coil)
    for pad in ring:
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            assert frame.ring.shape.intersects(
                replace(pad, pose=Pose(pad.pose.point(x, y), pad.pose.bearing)).card
            )


def test_every_cable_reaches_through_the_arches_and_keeps_off_the_coils(frame):
    cables = list(CableRoutes(frame).cables())

    assert sorted(c.end for c in cables if c.lead is CableKind.RIBBON) == sorted(
        f"pad {r.pad}" for r in frame.rig.readers
    )
    for cable in cables:
        # Where the hub stands on the base, that must lift far enough to plug it in.
        lift_mm = 0 if frame.fitted(PI).pose.face_down else 80
        assert cable.needed_mm + lift_mm <= cable.lead.bought_mm, cable
        for start, end in pairwise(cable.route):
            leg, (low, high) = shapely.LineString([start[:2], end[:2]]), sorted((start[2], end[2]))
            assert frame.room.contains(shapely.Point(end[:2]))
            assert not any(
                strip.distance(leg) < 1 for rib in frame.ribs for strip in section(rib, low - 2, high + 2)
            )
            assert high < COIL_Z - 50 or not any(leg.intersects(pad.coil) for pad in frame.pads), cable


def test_the_hubs_sockets_lie_where_the_board_has_them():
    """Seen from its parts with the USB end on the left, socket 1 is at the bottom left."""
    frame = frame_of(SIX)
    (x, y), first = frame.fitted(HUB, "pico-1").pose.centre, next(CableRoutes(frame).cables())
    assert first.route[0][:2] == pytest.approx((x - 15.3, y - 31.5), abs=0.1)


def test_the_six_reader_rig_is_wired_like_the_full_tables_first_hub():
    """Only the lights' pixels are counted differently, because the pads lie further apart."""
    small, large = (rig.node("pico-1").settings() for rig in (frame_of(SIX).rig, load_rig("pico")))
    del small["lights"]["pixels"], large["lights"]["pixels"]
    assert small == large


def test_the_rig_file_names_the_pixels_that_reach_the_pads(frame):
    for node in frame.rig.nodes:
        assert list(node.pixels.values()) == CableRoutes(frame).string(node.id)[1]


def test_the_committed_files_are_current(frame):
    path = needs.ROOT / f"hw/frame-{frame.design.name}"
    assert folder.outdated(files_of(frame), path) == [], "Run: make hw"
    assert {file.name for file in path.iterdir()} == set(files_of(frame))


def cut_from(svg):
    """The pieces that a laser makes of a sheet's red lines, seen from the engraved side."""
    lines = ElementTree.fromstring(svg).find(f"{SVG}g[@id='cut']")
    pieces, holes = [], []
    for line in lines:
        shape = Polygon(
            [(float(x), -float(y)) for x, y in (at.split(",") for at in line.get("points").split())]
        )
        if holes and shape.contains(holes[0]):
            pieces.append(Polygon(shape.exterior, [hole.exterior for hole in holes]))
            holes = []
        else:
            holes.append(shape)
    assert holes == []
    return pieces


def test_the_sheets_hold_every_piece_once_within_the_bed(frame):
    cut = []
    for name, content in files_of(frame).items():
        if name.endswith(".svg"):
            pieces = cut_from(content)
            assert ElementTree.fromstring(content).get("width") == "600mm"
            assert all(map(shapely.box(3, 3, 597, 397).contains, pieces))
            assert all(first.distance(second) > 1.9 for first, second in combinations(pieces, 2))
            cut += pieces
    wanted = [
        *(piece for plate in frame.plates for piece, _ in plate.pieces()),
        *(wall.profile for wall in frame.walls),
    ]

    assert sorted(piece.area for piece in cut) == pytest.approx(sorted(piece.area for piece in wanted), abs=6)


def test_the_dxf_cuts_what_the_svg_cuts():
    made = files_of(frame_of(SIX))
    drawing = ezdxf.read(io.StringIO(made["plywood-1.dxf"].decode()))
    lines = [
        Polygon(line.get_points("xy")) for line in drawing.modelspace().query('LWPOLYLINE[layer=="cut"]')
    ]

    assert drawing.units == ezdxf.units.MM
    assert shapely.union_all(lines).equals(
        shapely.union_all([Polygon(p.exterior) for p in cut_from(made["plywood-1.svg"])])
    )


def test_the_deck_is_cut_as_seen_from_below_and_the_top_as_seen_from_above():
    frame = frame_of(FULL)
    x, y = frame.fitted(BUTTON).pose.centre
    templates = sheets.for_saw(frame)

    for name, hole in (("top, from above", (350 + x, 350 + y)), ("deck, from below", (350 - x, 350 + y))):
        middles = [
            Polygon(shape.corners).centroid.coords[0]
            for shape in templates[name].shapes
            if shape.layer == "cut"
        ]
        assert min(math.dist(hole, middle) for middle in middles) < 0.1


def test_a_piece_that_is_too_large_for_the_bed_is_refused():
    with pytest.raises(ValueError, match="700 × 700 mm does not fit"):
        sheets.for_laser(Frame(replace(FULL, base=Split())))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_paper_templates_cover_every_layer_at_true_size(paper):
    frame = frame_of(SIX)
    pages = PdfReader(io.BytesIO(files_of(frame)[f"templates-{paper}.pdf"])).pages
    tiles = [page for page in pages if b"(100 mm" in page.get_contents().get_data()]
    shown = sum(width * height for _, _, width, height in map(window, tiles))

    assert shown == pytest.approx(
        sum((top.size[0] + 2) * (top.size[1] + 2) for top in sheets.for_saw(frame).values())
    )
