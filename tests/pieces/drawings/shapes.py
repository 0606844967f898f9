"""The shapes' pictures, drawn from the description that also gives their answers."""

import math

from pigasus.pieces.shapes.description import EVERY_SHAPE, Shape
from tests.pieces.drawings.svg import INK, WHITE, around, box, circle, path, picture, placed, through

# They differ in lightness too, for a child who sees no colour and for a printer that has none.
PAINT = {"red": "#DE2F2F", "blue": "#4DA6FF", "yellow": "#FFDC2E"}
# A trait that is not about colour is drawn in grey, and one that is not about form has no simple form.
_GREY, _DARK_GREY = "#E4DFD8", "#77706A"


def _ellipse(width, height):
    return [(36 + x * width / 2, 36 + y * height / 2) for x, y in around(0, 0, [1], 90)]


# Each form's outline, and the height of its face's middle.
_FORMS = {
    "circle": (_ellipse(62, 62), 36),
    "oval": (_ellipse(68, 46), 36),
    "triangle": ([(36, 5), (69, 65), (3, 65)], 44),
    "square": ([(8, 8), (64, 8), (64, 64), (8, 64)], 36),
    "rectangle": ([(3, 15), (69, 15), (69, 57), (3, 57)], 36),
    "diamond": ([(36, 2.5), (63, 36), (36, 69.5), (9, 36)], 36),
    "star": (around(36, 39, [35, 18.5], 10), 39),
    "hexagon": (around(36, 36, [33.5], 6), 36),
}


def _edges(outline):
    return zip(outline, [*outline[1:], outline[0]], strict=True)


def _cut(outline, level, side):
    """The part of the outline below (side 1) or above (side -1) that height."""
    kept = []
    for (x1, y1), (x2, y2) in _edges(outline):
        if (y1 - level) * side >= 0:
            kept.append((x1, y1))
        if (y1 - level) * (y2 - level) < 0:
            kept.append((x1 + (x2 - x1) * (level - y1) / (y2 - y1), level))
    return kept


def _stripes(outline, middles, width):
    for y in middles:
        if (below := _cut(outline, y - width / 2, 1)) and (band := _cut(below, y + width / 2, -1)):
            yield path(through(band) + "Z", WHITE, stroke_width=0.6)


def _room(outline, x, y):
    """How far the point is inside the outline. It is 0 outside."""
    distances, inside = [], False
    for (x1, y1), (x2, y2) in _edges(outline):
        along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / math.dist((x1, y1), (x2, y2)) ** 2
        along = min(1, max(0, along))
        distances.append(math.dist((x, y), (x1 + along * (x2 - x1), y1 + along * (y2 - y1))))
        inside ^= (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
    return min(distances) * inside


def _dot(x, y):
    return circle(x, y, 2.7, WHITE, stroke_width=0.6)


def _dots(form):
    """Rings of dots round the face, as far as they fit. A star has them in its arms."""
    outline, face_y = _FORMS[form]
    if form == "star":
        return [_dot(x, y) for x, y in around(36, face_y, [22.5], 5) + around(36, face_y, [14.5], 5)[:1]]
    grid = [(36 + 5.6 * n, face_y + 7.2 * row) for row in range(-4, 5) for n in range(-6, 7) if (n + row) % 2]
    beside_face = [(x, y) for x, y in grid if abs(x - 36) > 14 or abs(y - face_y) > 10]
    return [_dot(x, y) for x, y in beside_face if _room(outline, x, y) > 4]


def _face(mood):
    """Its eyes have lids or pupils, so that nobody takes them for dots."""

    def open_eye(x):
        return path(
            f"M{x - 3.2}-0.5C{x - 4.2}-9 {x + 4.2}-9 {x + 3.2}-0.5Z", WHITE, stroke_width=1.1
        ) + circle(x + 0.3, -2.9, 1.7, INK, stroke="none")

    return {
        "happy": [open_eye(-5.5), open_eye(5.5), path("M-5.5 2.5H5.5C4.5 9.5-4.5 9.5-5.5 2.5Z", INK)],
        "sleepy": [path("M-9.5-3.5Q-6 0.5-2.5-3.5M2.5-3.5Q6 0.5 9.5-3.5M-2.5 4.5Q0 6.5 2.5 4.5")],
        "cheeky": [
            open_eye(-5.5),
            path("M-0.5 4.6C-0.5 9.8 5 9 4.2 3.6Z", "#FFB3C4", stroke_width=1.1),
            path("M2.5-2.5Q6-6 9.5-2.5M-5.5 2.8Q0.5 6.5 6 2.4"),
        ],
    }[mood]


def _figure(shape):
    outline, face_y = _FORMS[shape.form]
    stripes = [face_y + side * (11.5 + 7.2 * n) for side in (-1, 1) for n in range(4)]
    pattern = {"plain": [], "dots": _dots(shape.form), "stripes": _stripes(outline, stripes, 3.4)}
    return [
        path(through(outline) + "Z", PAINT[shape.colour], stroke="none"),
        *pattern[shape.pattern],
        path(through(outline) + "Z", stroke_width=2, stroke_linejoin="miter"),
        placed(36, face_y, 1, *_face(shape.mood)),
    ]


def _with_corners_marked(outline, corners):
    marks = []
    for n in corners:
        x, y = outline[n]
        ends = []
        for to_x, to_y in (outline[n - 1], outline[(n + 1) % len(outline)]):
            part = 9 / math.dist((x, y), (to_x, to_y))
            ends.append((x + (to_x - x) * part, y + (to_y - y) * part))
        marks.append(path(through([ends[0], (x, y), ends[1]]), stroke_width=5.5, stroke_linejoin="miter"))
    return picture(path(through(outline) + "Z", _GREY, stroke_width=1.2), *marks)


def _round():
    """A circle and an oval, rolling."""
    return picture(
        placed(28, 2, 0.6, path(through(_FORMS["oval"][0]) + "Z", _GREY, stroke_width=3.3)),
        circle(28, 46, 22, _GREY, stroke_width=2),
        path("M16 48A12.2 12.2 0 1 1 36 55M36.5 48.5L35.5 55.5L42.5 55.5", stroke_width=2.6),
    )


_SHIRT = [(25, 8), (31, 13), (41, 13), (47, 8), (69, 19), (63, 33), (55, 30), (55, 66)]
_SHIRT += [(17, 66), (17, 30), (9, 33), (3, 19)]


def _shirt(pattern):
    return picture(path(through(_SHIRT) + "Z", _DARK_GREY), *pattern, path(through(_SHIRT) + "Z"))


def _splash(colour):
    """Paint, and a thing that is known to have its colour."""
    tips = around(34, 35, [37, 36, 40, 35, 38, 35, 39], 7)
    dips = around(34, 35, [19], 14)[1::2]
    curves = []
    for (x1, y1), (x, y), (x2, y2) in zip([dips[-1], *dips], tips, dips, strict=False):
        dx, dy = (x2 - x1) * 0.62, (y2 - y1) * 0.62
        curves.append(f"C{x - dx:.1f} {y - dy:.1f} {x + dx:.1f} {y + dy:.1f} {x2:.1f} {y2:.1f}")
    paint = PAINT[colour]
    thing = {
        "red": [
            path("M0 10C-11 3-10-7 0-6C10-7 11 3 0 10Z", paint, stroke_width=1.2),
            path("M-6-7L-2-3.5L0-5.5L2-3.5L6-7L1.5-7.5L0-10.5L-1.5-7.5Z", "#7CC243", stroke_width=1),
            path("M-4 0V1M0 0V1M4 0V1M-2 4V5M2 4V5", stroke=WHITE, stroke_width=1),
        ],
        "blue": [path("M0-10C3-4 7-1 7 3A7 7 0 0 1-7 3C-7-1-3-4 0-10Z", paint, stroke_width=1.2)],
        "yellow": [
            path(through(around(0, 0, [11, 7], 20)) + "Z", paint, stroke_width=1),
            circle(0, 0, 5.6, paint, stroke_width=1),
        ],
    }[colour]
    return picture(
        path(through(dips[-1:]) + "".join(curves) + "Z", paint),
        circle(56, 56, 14, WHITE),
        placed(56, 56, 1, *thing),
    )


def _cover():
    friends = (
        (Shape("triangle", "yellow", "plain", "sleepy"), 16, 1),
        (Shape("circle", "red", "plain", "happy"), 2, 32),
        (Shape("square", "blue", "plain", "cheeky"), 33, 33),
    )
    figures = [placed(x, y, 0.52, *_figure(shape)) for shape, x, y in friends]
    return picture(box(36, 36, 70, 70, 14, "#EBE2FA", stroke="none"), *figures)


def pictures():
    zigzag = [(13, 65), (7, 23), (25, 36), (36, 10), (47, 36), (65, 23), (59, 65)]
    dots = [(x, y) for y in (22, 40, 58) for x in (24, 36, 48)] + [(x, y) for y in (31, 49) for x in (30, 42)]
    return {
        **{shape.id: picture(*_figure(shape)) for shape in EVERY_SHAPE},
        "trait-round": _round(),
        "trait-corners": _with_corners_marked(zigzag, (0, 1, 3, 5, 6)),
        "trait-three-corners": _with_corners_marked([(36, 10), (66, 63), (6, 63)], range(3)),
        "trait-four-corners": _with_corners_marked(_FORMS["square"][0], range(4)),
        **{f"trait-{colour}": _splash(colour) for colour in PAINT},
        "trait-dots": _shirt(circle(x, y, 3.4, WHITE, stroke="none") for x, y in [*dots, (12, 23), (60, 23)]),
        "trait-stripes": _shirt(_stripes(_SHIRT, (22, 36, 47, 58), 5)),
        "cover": _cover(),
    }
