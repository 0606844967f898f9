"""What is committed in hw/ is what the rig files give, and is true to size."""

import io
import math
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import ezdxf
import pytest
from pypdf import PdfReader

from hw.generate import bench_pictures, build, folder
from pigasus.rig import load_rig
from tests import needs
from tests.hw.paper import POINTS_PER_MM, window

HW = needs.ROOT / "hw"
SVG = "{http://www.w3.org/2000/svg}"

each_build = pytest.mark.parametrize("name", build.TITLES)


@cache
def made(name):
    return build.files(load_rig(name))


def coils(name):
    return sorted((reader.x_mm, reader.y_mm) for reader in load_rig(name).readers)


@each_build
def test_the_committed_files_are_current(name):
    assert folder.outdated(made(name), HW / name) == [], "Run: make hw"
    assert {path.name for path in (HW / name).iterdir()} == set(made(name))


def test_the_benchs_pictures_are_current():
    assert folder.outdated(bench_pictures.files(load_rig("bench")), HW / "bench-pictures") == [], (
        "Run: make hw"
    )


def test_moving_a_wire_redraws_what_shows_it_and_nothing_else(tmp_path):
    needs.program("dot", "sudo apt-get install graphviz")
    rig = load_rig("bench")
    folder.update(build.files(rig), tmp_path)
    (node,) = rig.nodes
    rewired = replace(node, readers=(replace(node.readers[0], select=13), node.readers[1]))

    written = folder.update(build.files(replace(rig, nodes=(rewired,))), tmp_path)

    assert sorted(written) == ["README.md", "cables.svg", "cables.yml", "schematic-pi.svg"]
    assert "GPIO13 (pin 33)" in (tmp_path / "README.md").read_text()
    assert "33:GPIO13" in "".join(ElementTree.parse(tmp_path / "cables.svg").getroot().itertext())


def test_the_plain_pi_is_wired_like_the_pi():
    (plain,), (pi,) = load_rig("pi-plain").nodes, load_rig("pi").nodes
    assert replace(plain, broadcast=pi.broadcast) == pi


@each_build
def test_the_dxf_has_a_landing_circle_over_each_coil(name):
    drawing = ezdxf.read(io.StringIO(made(name)["top.dxf"].decode()))
    circles = drawing.modelspace().query('CIRCLE[layer=="engrave"]')

    assert not drawing.audit().has_errors
    assert drawing.units == ezdxf.units.MM
    assert sorted((circle.dxf.center.x, circle.dxf.center.y) for circle in circles) == coils(name)


@each_build
def test_the_svg_is_in_millimetres_and_not_mirrored(name):
    svg = ElementTree.fromstring(made(name)["top.svg"])
    circles = svg.find(f"{SVG}g[@id='engrave']")

    assert [svg.get("width"), svg.get("height")] == [f"{side}mm" for side in svg.get("viewBox").split()[2:]]
    assert sorted((float(circle.get("cx")), -float(circle.get("cy"))) for circle in circles) == coils(name)


@pytest.mark.parametrize(("paper", "size_mm"), [("a4", [210, 297]), ("letter", [215.9, 279.4])])
@each_build
def test_the_sheets_show_every_spot_of_the_top_once_at_true_size(name, paper, size_mm):
    sheets = PdfReader(io.BytesIO(made(name)[f"top-{paper}.pdf"])).pages[1:]
    windows = [window(sheet) for sheet in sheets]

    assert sorted(side / POINTS_PER_MM for side in sheets[0].mediabox.upper_right) == pytest.approx(size_mm)
    for x, y in coils(name):
        for angle in range(7, 360, 20):
            spot_x, spot_y = x + 69 * math.cos(math.radians(angle)), y + 69 * math.sin(math.radians(angle))
            assert sum(0 <= spot_x - w[0] < w[2] and 0 <= spot_y - w[1] < w[3] for w in windows) == 1
