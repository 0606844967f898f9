"""The build guide agrees with itself, and with what is generated."""

import re

import pytest

from hw.generate.board.budget import hand_joints
from hw.generate.board.catalogue import ARTICLES
from hw.generate.board.layout import HEIGHT, WIDTH
from pigasus.rig import load_rig
from tests import needs

GUIDE = (needs.ROOT / "docs/building.md").read_text()
INTRODUCTION, *STEPS = re.split(r"^## Step \d", GUIDE, flags=re.MULTILINE)
PAGES = [
    "docs/building.md",
    "docs/hand-wired.md",
    *(f"hw/{name}/README.md" for name in ("board", "frame-six", "frame-full")),
]


def test_each_shopping_list_adds_up_to_what_the_overview_says():
    for step, promised in zip(STEPS, re.findall(r"\| \$(\d+)", INTRODUCTION), strict=True):
        totals, running = [], 0
        for count, price in re.findall(r"^\| (\d*) ?\|.*\| \**\$(\d+)\** \|$", step, re.MULTILINE):
            if count:
                running += int(price)
            else:
                assert int(price) == running
                totals, running = [*totals, running], 0
        assert (totals[0], running) == (int(promised), 0)


@pytest.mark.parametrize(("step", "frame"), [(1, "six"), (2, "full")])
def test_it_buys_as_many_sheets_as_the_frame_is_cut_from(step, frame):
    for material, name in (("plywood", "Plywood"), ("cardboard", "Greyboard")):
        sheets = len(list((needs.ROOT / f"hw/frame-{frame}").glob(f"{material}-*.svg")))
        assert f"| {sheets} | {name}," in STEPS[step]


def test_its_figures_are_the_boards():
    joints = sum(count for _, count in hand_joints(load_rig("pico"), load_rig("bench")))
    for words in (f"[{joints} joints]", f"{WIDTH:g} × {HEIGHT:g} mm", f"{len(ARTICLES)} lines"):
        assert words in GUIDE


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_picture_is_there(page):
    path = needs.ROOT / page
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
