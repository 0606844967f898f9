"""A PDF to draw on, in millimetres, x to the right and y up. Every shape is placed by its middle."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from reportlab import rl_config
from reportlab.graphics import renderPDF
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from pigasus import pictures
from pigasus.paper import lettering
from pigasus.paper.order import Size
from pigasus.words import Language, Text, joined, tr

SIZES_MM: dict[Size, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}

# What fits on both papers between the heading and the ruler.
AREA_WIDTH_MM, AREA_HEIGHT_MM = 186, 252

INK, GREY, WHITE = HexColor("#26201F"), HexColor("#77706A"), HexColor("#FFFFFF")

# Length, number of ticks, and name.
_RULERS: dict[Size, tuple[float, int, str]] = {"a4": (100, 10, "100 mm"), "letter": (101.6, 8, "4 in")}

_OPENMOJI = pictures.directories("openmoji")
_CREDIT = tr("Pictures: OpenMoji (openmoji.org), CC BY-SA 4.0.")
_LETTERS_LACKING = tr(
    "The typeface has only Latin, Greek and Cyrillic letters. Any other sign is printed as “?”."
)

# Left on, it makes every photo a quarter larger, slowly.
rl_config.useA85 = 0


def pale(colour: Color, strength: float = 0.16) -> Color:
    red, green, blue = (1 - (1 - part) * strength for part in colour.rgb())
    return Color(red, green, blue)


class Pages:
    """A PDF that is being drawn, in millimetres from the middle of the page."""

    def __init__(self, size: Size, language: Language, title: Text, hint: Text) -> None:
        self.language = language
        self._size, self._title, self._hint = size, title, hint
        width_mm, height_mm = SIZES_MM[size]
        self.canvas = Canvas(
            io.BytesIO(),
            pagesize=(width_mm * mm, height_mm * mm),
            invariant=True,
            initialFontName=lettering.FONT,  # type: ignore[arg-type]  # The stub takes it for a number.
            lang=language,
        )
        self.canvas.setTitle(title.say(language))
        self.canvas.setAuthor("Pigasus")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._forms: dict[Path, str] = {}
        self._notes: dict[Text, None] = {}
        """For the margin of the page that is being drawn."""

    @contextmanager
    def page(self, heading: Text | str | None = None, *, true_size: bool = True) -> Iterator[None]:
        """Within it, (0, 0) is the middle of the paper: the one point that both sides of a leaf share."""
        width_mm, height_mm = SIZES_MM[self._size]
        self.canvas.scale(mm, mm)
        self.canvas.translate(width_mm / 2, height_mm / 2)
        yield
        left, edge = -AREA_WIDTH_MM / 2, AREA_HEIGHT_MM / 2
        self.words(self._title, left, edge + 4.5, 70, 4, 2.6, align="left")
        self.words(heading or self._hint, -left, edge + 4.5, 114, 4, 2.3, GREY, "right")
        self.words(str(self.canvas.getPageNumber()), -left, -edge - 5, 10, 4, 2.3, GREY, "right")
        if true_size:
            self._ruler(left, -edge - 6.5)
        if self._notes:
            with self.at(left - 2.5, 0, 90):
                self.words(joined(self._notes), 0, 0, AREA_HEIGHT_MM, 3, 2.2, GREY)
            self._notes.clear()
        self.canvas.showPage()

    def _ruler(self, x: float, y: float) -> None:
        length_mm, ticks, name = _RULERS[self._size]
        self.line(x, y, x + length_mm, y, INK)
        for tick in range(ticks + 1):
            at = x + length_mm * tick / ticks
            self.line(at, y, at, y + (3 if tick in (0, ticks) else 1.5), INK)
        check = tr("Not {name}? Print again at 100 %.", name=name)
        self.words(check, x + length_mm + 3, y + 1.5, 70, 4, 2.3, GREY, "left")

    def pdf(self) -> bytes:
        # Saving to a file in memory would hold one more copy of it.
        return bytes(self.canvas.getpdfdata())  # type: ignore[no-untyped-call]

    @contextmanager
    def at(self, x: float, y: float, turn_degrees: float = 0) -> Iterator[None]:
        """Moves the origin, and turns anticlockwise."""
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(turn_degrees)
        yield
        self.canvas.restoreState()

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Color = GREY, width_mm: float = 0.15
    ) -> None:
        self._pen(None, colour, width_mm)
        self.canvas.line(x1, y1, x2, y2)

    def disc(
        self,
        x: float,
        y: float,
        across_mm: float,
        fill: Color | None = None,
        edge: Color | None = None,
        edge_mm: float = 0.3,
        *,
        dashed: bool = False,
    ) -> None:
        self._pen(fill, edge, edge_mm, dashed)
        self.canvas.circle(x, y, across_mm / 2, stroke=edge is not None, fill=fill is not None)

    def panel(
        self,
        x: float,
        y: float,
        width_mm: float,
        height_mm: float,
        fill: Color | None = None,
        edge: Color | None = None,
        edge_mm: float = 1,
        corner_mm: float = 4,
    ) -> None:
        self._pen(fill, edge, edge_mm)
        left, bottom = x - width_mm / 2, y - height_mm / 2
        stroked, filled = edge is not None, fill is not None
        self.canvas.roundRect(left, bottom, width_mm, height_mm, corner_mm, stroke=stroked, fill=filled)

    def _pen(self, fill: Color | None, edge: Color | None, edge_mm: float, dashed: bool = False) -> None:
        self.canvas.setFillColor(fill or WHITE)
        self.canvas.setStrokeColor(edge or WHITE)
        self.canvas.setLineWidth(edge_mm)
        self.canvas.setDash([1.5, 1.2] if dashed else [])

    def words(
        self,
        text: Text | str,
        x: float,
        y: float,
        room_mm: float,
        height_mm: float,
        size_mm: float,
        colour: Color = INK,
        align: Literal["left", "middle", "right"] = "middle",
    ) -> None:
        """Wrapped and shrunk until it fits. `y` is the middle of the block."""
        words = lettering.printable(text, self.language)
        if words.count("?") > (text if isinstance(text, str) else text.say(self.language)).count("?"):
            self._notes[_LETTERS_LACKING] = None
        lines, size_mm = lettering.fitted(words, room_mm, height_mm, size_mm)
        self.canvas.setFont(lettering.FONT, size_mm)
        self.canvas.setFillColor(colour)
        for n, line in enumerate(lines):
            shift = lettering.width_mm(line, size_mm) * {"left": 0, "middle": 0.5, "right": 1}[align]
            rise = ((len(lines) - 1) / 2 - n) * lettering.LEADING - 0.36
            self.canvas.drawString(x - shift, y + rise * size_mm, line)

    def picture(self, svg: Path, x: float, y: float, side_mm: float) -> None:
        """The PDF holds each picture once, however often it is shown."""
        if svg.parent in _OPENMOJI:
            self._notes[_CREDIT] = None
        if svg not in self._forms:
            self._forms[svg] = name = f"picture{len(self._forms)}"
            drawing = svg2rlg(str(svg))
            if drawing is None:
                raise ValueError(f"{svg} is not an SVG file")
            self.canvas.beginForm(name, 0, 0, 1, 1)
            self.canvas.scale(1 / drawing.width, 1 / drawing.height)
            renderPDF.draw(drawing, self.canvas, 0, 0)
            self.canvas.endForm()
        with self.at(x - side_mm / 2, y - side_mm / 2):
            self.canvas.scale(side_mm, side_mm)
            self.canvas.doForm(self._forms[svg])
