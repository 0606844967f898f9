"""Reads a PDF as a ruler would: what lies where on each page, in millimetres from its bottom left."""

import io
import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pypdf import PdfReader

from pigasus.cards.topics import topics
from pigasus.paper.order import Order
from pigasus.paper.selection import select
from pigasus.paper.sheets import find, make_pdf
from pigasus.rig import load_rig
from pigasus.store import Store

MM_PER_POINT = 25.4 / 72


class Mark(NamedTuple):
    """A shape's middle and extent."""

    x: float
    y: float
    width: float
    height: float


class Words(NamedTuple):
    text: str
    x: float
    y: float
    turn_degrees: int


@dataclass
class Page:
    width: float
    height: float
    words: list[Words] = field(default_factory=list)
    lines: list[Mark] = field(default_factory=list)
    boxes: list[Mark] = field(default_factory=list)
    discs: list[Mark] = field(default_factory=list)
    drawings: list[Mark] = field(default_factory=list)
    photos: list[Mark] = field(default_factory=list)

    @property
    def text(self):
        return " ".join(words.text for words in self.words)

    def circles(self, across_mm):
        return [disc for disc in self.discs if abs(disc.width - across_mm) < 0.01]


def pdf_of(
    sheet_id,
    size="a4",
    language="en",
    store=None,
    rig=None,
    addresses=("http://pigasus.local",),
    hotspot=None,
    cards=(),
    traits=(),
    make=make_pdf,
):
    with Store.open(None) as empty:
        store = store or empty
        sheet = find(sheet_id, topics(store))
        selection = select(store, sheet.deck, cards, traits)
        rig = rig or load_rig("pi")
        return make(sheet, Order(size, language, rig, addresses, selection, store.cards.photo, hotspot))


def printed(sheet_id, **order):
    return [_measured(page) for page in PdfReader(io.BytesIO(pdf_of(sheet_id, **order))).pages]


def _measured(source):
    page = Page(source.mediabox.width * MM_PER_POINT, source.mediabox.height * MM_PER_POINT)
    fonts = source["/Resources"]["/Font"]
    matrix, saved, path, letters, start = (MM_PER_POINT, 0, 0, MM_PER_POINT, 0, 0), [], [], {}, (0, 0)

    def place(x, y):
        a, b, c, d, e, f = matrix
        return a * x + c * y + e, b * x + d * y + f

    for args, operator in source.get_contents().operations:
        match operator.decode():
            case "q":
                saved.append(matrix)
            case "Q":
                matrix = saved.pop()
            case "cm":
                a, b, c, d, *_ = matrix
                p, q, r, s, *shift = args
                matrix = (a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *place(*shift))
            case "m" | "l" | "c" as step:
                path.append((step, place(*args[-2:])))
            case "re":
                x, y, width, height = args
                page.boxes.append(_mark(place(x, y), place(x + width, y + height)))
            case "S" | "f" | "f*" | "B" | "B*" | "n":
                steps, points = "".join(step for step, _ in path), [point for _, point in path]
                if steps == "ml":
                    page.lines.append(_mark(*points))
                elif steps == "mcccc":
                    across = math.dist(points[0], points[2])
                    page.discs.append(_mark(*points)._replace(width=across, height=across))
                elif steps:
                    page.boxes.append(_mark(*points))
                path = []
            case "Do":
                is_photo = source["/Resources"]["/XObject"][args[0]]["/Subtype"] == "/Image"
                (page.photos if is_photo else page.drawings).append(_mark(place(0, 0), place(1, 1)))
            case "Tf":
                letters = _letters(fonts[args[0]])
            case "Tm":
                start = place(*args[-2:])
            case "Tj":
                text = "".join(letters[code] for code in args[0].original_bytes)
                page.words.append(Words(text, *start, round(math.degrees(math.atan2(matrix[1], matrix[0])))))
    return page


def _mark(*points):
    xs, ys = zip(*points, strict=True)
    return Mark((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def _letters(font):
    if not hasattr(font, "letters"):
        pairs = re.findall(rb"<(\w\w)> <(\w{4})>", font["/ToUnicode"].get_data())
        font.letters = {int(code, 16): chr(int(letter, 16)) for code, letter in pairs}
    return font.letters
