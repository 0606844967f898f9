"""The manual points at things that exist."""

import re

import pytest

from tests.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def source(name):
    return next((path for path in (ROOT / name, ROOT / "controller/pigasus" / name) if path.exists()), None)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_way_of_a_chip_names_real_files_and_functions():
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\| \d+ \| `(\S+)` \| `(\w+)` \|", text, re.MULTILINE)
    assert len(steps) > 10
    for file, function in steps:
        assert re.search(rf"(def|function) {function}\(", source(file).read_text()), (file, function)


@pytest.mark.parametrize("page", ["architecture.md", "adding-a-game.md"])
def test_the_pages_about_the_code_name_real_files(page):
    names = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    assert [name for name in names if not source(name) and name not in ("static/view.js",)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
