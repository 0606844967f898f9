"""A schematic sheet: schemdraw's symbols, each put at given coordinates."""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Literal

import schemdraw
import schemdraw.elements as elements
from schemdraw.logic import Buf

from hw.generate.netlist import FIVE_VOLTS, GROUND, SUPPLY, Part, PartKind

Point = tuple[float, float]
Side = Literal["left", "center", "right"]

INK, FAINT, SIGNAL, POWER = "#1d2330", "#667085", "#1558c0", "#c0262d"
BUFFER_LENGTH = 1.9
# To one of schemdraw's units.
_POINTS = 36
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_SYMBOLS = {
    PartKind.RESISTOR: elements.ResistorIEC,
    PartKind.CAPACITOR: elements.Capacitor,
    PartKind.FUSE: elements.FuseIEC,
    PartKind.BUTTON: elements.Button,
}


class SchematicSheet:
    """A schematic that is being drawn."""

    def __init__(self) -> None:
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(lw=1.2, color=INK)
        self._texts: defaultdict[tuple[Side, float, str], list[str]] = defaultdict(list)

    def text(self, at: Point, words: str, side: Side = "left", size: float = 11, colour: str = INK) -> None:
        # Not schemdraw's labels: they are five times as long, and viewers disagree on their baseline.
        x, y = at[0] * _POINTS, size * 0.35 - at[1] * _POINTS
        self._texts[side, size, colour].append(f'<text x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>')

    def heading(self, at: Point, words: str) -> None:
        self.text(at, words, size=16)

    def wire(self, *points: Point) -> None:
        line = elements.Element()
        line.segments.append(schemdraw.Segment(list(points)))
        self._drawing.add(line.at((0, 0)).theta(0))

    def box(self, corner: Point, opposite: Point) -> None:
        (left, top), (right, bottom) = corner, opposite
        shape = elements.Element()
        corners: Sequence[Point] = [(left, top), (right, top), (right, bottom), (left, bottom)]
        shape.segments.append(schemdraw.SegmentPoly(corners, fill="#fdf6e3"))
        self._drawing.add(shape.at((0, 0)).theta(0))

    def dot(self, at: Point, inverts: bool = False) -> None:
        self._drawing.add(elements.Dot(open=inverts, radius=0.1 if inverts else 0.07).at(at))

    def net(self, at: Point, name: str, side: Side = "left") -> None:
        """Wires that bear the same name are joined."""
        colour = POWER if name.startswith((SUPPLY, FIVE_VOLTS)) else INK if name == GROUND else SIGNAL
        self.text((at[0] + (0.1 if side == "left" else -0.1), at[1]), name, side, colour=colour)

    def pin_number(self, at: Point, pin: int) -> None:
        self.text((at[0], at[1] + 0.17), str(pin), "center", 9, FAINT)

    def rail(self, at: Point, name: str) -> None:
        if name == GROUND:
            self._drawing.add(elements.Ground().at(at).theta(0))
        else:
            x, y = at[0], at[1] + 0.25
            self.wire(at, (x, y), (x - 0.2, y), (x + 0.2, y))
            self.text((x, y + 0.25), name, "center", colour=POWER)

    def part(self, part: Part, start: Point, end: Point) -> None:
        """One with two legs, lying or upright."""
        self._drawing.add(_SYMBOLS[part.kind]().endpoints(start, end))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[1] == end[1]:
            self.text(
                (x, y + (0.75 if part.kind is PartKind.BUTTON else 0.55)),
                f"{part.ref}: {part.value}",
                "center",
                10,
            )
        else:
            self.text((x + 0.4, y + 0.2), part.ref, size=10)
            self.text((x + 0.4, y - 0.2), part.value, size=10)

    def buffer(self, start: Point, end: Point) -> None:
        symbol = Buf()  # type: ignore[no-untyped-call]
        self._drawing.add(symbol.endpoints(start, end))

    def svg(self, top: float, width: float) -> bytes:
        symbols = self._drawing.get_imagedata("svg").decode().partition(">")[2].removesuffix("</svg>")
        styles: dict[str, int] = {}
        symbols = re.sub(
            r'style="(.*?)"', lambda style: f'class="s{styles.setdefault(style[1], len(styles))}"', symbols
        )
        left, upper = -_POINTS, -top * _POINTS
        across, down = (width + 1) * _POINTS, (top - self._drawing.get_bbox().ymin + 1) * _POINTS
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {upper} {across} {down}" '
            'font-family="DejaVu Sans, Verdana, sans-serif">',
            "<style>" + "".join(f".s{number}{{{style}}}" for style, number in styles.items()) + "</style>",
            f'<rect x="{left}" y="{upper}" width="{across}" height="{down}" fill="white"/>',
            symbols.replace(" /><", "/>\n<"),
        ]
        # Rounded, the numbers are the same on every processor.
        lines = [
            re.sub(r"-?\d+\.\d+(e-\d+)?", lambda n: f"{round(float(n[0]), 2) + 0:g}", ln) for ln in lines
        ]
        for (side, size, colour), texts in self._texts.items():
            lines += [
                f'<g text-anchor="{_ANCHORS[side]}" font-size="{size}" fill="{colour}">',
                *texts,
                "</g>",
            ]
        return "\n".join([*lines, "</svg>\n"]).encode()
