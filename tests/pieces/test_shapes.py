"""The shapes' answers, found a second time by measuring their pictures."""

import colorsys
import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from pigasus import pictures
from pigasus.catalogues import LANGUAGES
from pigasus.pieces.shapes import SHAPES

HUES = {0: "red", 1: "yellow", 3: "blue", 4: "blue"}
"""By sixths of the colour wheel."""


def parts(card):
    """Its painted body, and what lies on that, without the face."""
    (pen,) = ElementTree.parse(pictures.path("shapes", card.id)).getroot()
    body, *others = (each for each in pen if not each.tag.endswith("}g"))
    return body, [each.tag.partition("}")[2] for each in others if each.get("fill") == "#FFF"]


def paint(card):
    return [part / 255 for part in bytes.fromhex(parts(card)[0].get("fill")[1:])]


def sharp_turns(body):
    points = [complex(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", body.get("d"))]
    turns = ((points[n] - points[n - 1]) / (points[n - 1] - points[n - 2]) for n in range(len(points)))
    return sum(abs(math.atan2(turn.imag, turn.real)) > math.radians(20) for turn in turns)


def test_every_answer_is_what_the_picture_shows():
    assert len(SHAPES.cards) == 24
    for card in SHAPES.cards:
        body, white = parts(card)
        corners, colour = sharp_turns(body), HUES[round(colorsys.rgb_to_hsv(*paint(card))[0] * 6) % 6]
        seen = {"corners" if corners else "round", colour}
        seen |= {trait for trait, count in (("three-corners", 3), ("four-corners", 4)) if corners == count}
        seen |= {trait for trait, tag in (("dots", "circle"), ("stripes", "path")) if white.count(tag) >= 4}
        assert card.traits == seen, card.id
        assert card.id.startswith(f"shape-{colour}-")


def test_the_colours_differ_in_lightness_so_that_no_colour_vision_is_needed():
    def luminance(rgb):
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in rgb)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    shades = sorted({luminance(paint(card)) for card in SHAPES.cards})
    assert len(shades) == 3
    assert all((light + 0.05) / (dark + 0.05) > 1.7 for dark, light in combinations(shades, 2))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_tells_neither_colour_nor_pattern(language):
    by_word = {}
    for card in SHAPES.cards:
        for word in card.names.say(language).lower().split():
            by_word.setdefault(word[:5], []).append(card.traits)
    for traits in by_word.values():
        assert len(traits) < 3 or not frozenset.intersection(*traits) & {*HUES.values(), "dots", "stripes"}
