"""Templates at true size, on as many sheets of paper as they take."""

import io
import math
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hw.generate.top import COLOURS, Circle, Layer, Outline, Point, TableTop

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN_MM, FOOT_MM = 10, 22
RULER_MM = 100
JOINING = (
    "Print at 100 % (actual size), on one side. On each sheet, the ruler must measure 100 mm.",
    "Cut each sheet along its frame, and tape them edge to edge: the grey diagonals must run on straight.",
)


def _grid(top: TableTop, page: Point) -> tuple[int, int, Point]:
    """Columns, rows, and what one sheet shows."""
    room = page[0] / mm - 2 * MARGIN_MM, page[1] / mm - MARGIN_MM - FOOT_MM
    columns, rows = (math.ceil((side + 2) / most) for side, most in zip(top.size, room, strict=True))
    return columns, rows, ((top.size[0] + 2) / columns, (top.size[1] + 2) / rows)


def _draw_top(canvas: Canvas, top: TableTop) -> None:
    """In millimetres from the top's own origin."""
    (left, bottom), (width, height) = top.corner, top.size
    canvas.setLineWidth(0.1)
    canvas.setStrokeGray(0.75)
    for offset in range(-int(height), int(width), 70):
        canvas.line(left + offset, bottom, left + offset + height, bottom + height)
        canvas.line(left + offset, bottom + height, left + offset + height, bottom)
    for shape in top.shapes:
        canvas.setStrokeColor(COLOURS[shape.layer])
        canvas.setFillColor(COLOURS[shape.layer])
        canvas.setLineWidth(0.25 if shape.layer is Layer.GUIDE else 0.5)
        if isinstance(shape, Circle):
            canvas.circle(*shape.centre, shape.radius)
        elif isinstance(shape, Outline):
            path = canvas.beginPath()
            path.moveTo(*shape.corners[0])
            for corner in shape.corners[1:]:
                path.lineTo(*corner)
            path.close()
            canvas.drawPath(path)
        else:
            canvas.setFont("Helvetica", shape.height)
            canvas.drawCentredString(shape.centre[0], shape.centre[1] - shape.height * 0.35, shape.text)


def _draw_map(canvas: Canvas, top: TableTop, title: str, steps: Sequence[str], page: Point) -> None:
    columns, rows, (across, down) = _grid(top, page)
    page_width, page_height = page[0] / mm, page[1] / mm
    canvas.scale(mm, mm)
    canvas.setFont("Helvetica-Bold", 7)
    canvas.drawString(15, page_height - 22, title)
    canvas.setFont("Helvetica", 3.5)
    for number, step in enumerate(steps, 1):
        canvas.drawString(15, page_height - 27 - 6 * number, f"{number}.  {step}")
    scale = min(0.5, (page_width - 30) / top.size[0], (page_height - 75) / top.size[1])
    canvas.translate(15, page_height - 60 - top.size[1] * scale)
    canvas.scale(scale, scale)
    canvas.setLineWidth(0.3 / scale)
    canvas.setStrokeGray(0.5)
    canvas.setFillGray(0.5)
    canvas.setFont("Helvetica-Bold", 4 / scale)
    for row in range(rows):
        for column in range(columns):
            x, y = column * across - 1, (rows - 1 - row) * down - 1
            canvas.rect(x, y, across, down)
            canvas.drawString(x + 1.5 / scale, y + down - 5 / scale, f"{ascii_uppercase[row]}{column + 1}")
    canvas.translate(-top.corner[0], -top.corner[1])


def _draw_tile(canvas: Canvas, origin: Point, size: Point, name: str) -> None:
    canvas.scale(mm, mm)
    canvas.setLineWidth(0.2)
    canvas.setFont("Helvetica", 3.5)
    canvas.drawString(MARGIN_MM + RULER_MM + 3, 11, f"{RULER_MM} mm     {name}")
    canvas.line(MARGIN_MM, 11, MARGIN_MM + RULER_MM, 11)
    for tick in range(0, RULER_MM + 1, 10):
        canvas.line(MARGIN_MM + tick, 11, MARGIN_MM + tick, 13 if tick % 50 else 15)
    frame = canvas.beginPath()
    frame.rect(MARGIN_MM, FOOT_MM, *size)
    canvas.clipPath(frame, stroke=1)
    canvas.translate(MARGIN_MM - origin[0], FOOT_MM - origin[1])


def _draw_template(canvas: Canvas, top: TableTop, title: str, steps: Sequence[str], upright: Point) -> None:
    page = min(upright, upright[::-1], key=lambda size: math.prod(_grid(top, size)[:2]))
    columns, rows, (across, down) = _grid(top, page)
    left, bottom = top.corner[0] - 1, top.corner[1] - 1
    form = f"template{canvas.getPageNumber()}"
    canvas.setPageSize(page)
    canvas.beginForm(
        form, math.floor(left), math.floor(bottom), left + columns * across, bottom + rows * down
    )
    _draw_top(canvas, top)
    canvas.endForm()
    _draw_map(canvas, top, title, steps, page)
    canvas.doForm(form)
    canvas.showPage()
    for row in range(rows):
        for column in range(columns):
            origin = left + column * across, bottom + (rows - 1 - row) * down
            name = f"Sheet {ascii_uppercase[row]}{column + 1}, {title.rpartition(': ')[2]}"
            _draw_tile(canvas, origin, (across, down), name)
            canvas.doForm(form)
            canvas.showPage()


def pdf(templates: Mapping[str, TableTop], steps: Sequence[str], paper: str) -> bytes:
    """Each template, by its title, gets a map with the steps, and then its sheets."""
    stream = io.BytesIO()
    # Not compressed: zlib's output differs between its versions.
    canvas = Canvas(stream, invariant=True, pageCompression=0)
    canvas.setTitle(next(iter(templates)).partition(": ")[0])
    canvas.setViewerPreference("PrintScaling", "None")
    for title, top in templates.items():
        _draw_template(canvas, top, title, steps, PAPERS[paper])
    canvas.save()
    return stream.getvalue()
