"""A drawing for a laser cutter: SVG and DXF, in millimetres, with a layer for each job."""

import io
from html import escape

from ezdxf import options, units  # type: ignore[attr-defined]
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from hw.generate.top import COLOURS, Circle, Layer, Outline, Shape, TableTop

_DXF_COLOURS = {Layer.CUT: 1, Layer.ENGRAVE: 7, Layer.GUIDE: 5}


def _svg_shape(shape: Shape) -> str:
    if isinstance(shape, Outline):
        return '<polygon points="{}"/>'.format(" ".join(f"{x:g},{0 - y:g}" for x, y in shape.corners))
    x, y = shape.centre
    if isinstance(shape, Circle):
        return f'<circle cx="{x:g}" cy="{0 - y:g}" r="{shape.radius:g}"/>'
    return (
        f'<text x="{x:g}" y="{shape.height * 0.35 - y:g}" font-size="{shape.height:g}" '
        f'fill="{COLOURS[shape.layer]}" stroke="none">{escape(shape.text)}</text>'
    )


def svg(top: TableTop, margin_mm: float = 1) -> bytes:
    width, height = (side + 2 * margin_mm for side in top.size)
    left, upper = top.corner[0] - margin_mm, -top.corner[1] - top.size[1] - margin_mm
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm" '
        f'viewBox="{left:g} {upper:g} {width:g} {height:g}" fill="none" stroke-width="0.3" '
        'font-family="sans-serif" text-anchor="middle">'
    ]
    for layer in Layer:
        lines.append(f'<g id="{layer}" stroke="{COLOURS[layer]}">')
        lines += [_svg_shape(shape) for shape in top.shapes if shape.layer is layer]
        lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def dxf(top: TableTop) -> bytes:
    # Without it, every run writes new dates and ids.
    options.write_fixed_meta_data_for_testing = True
    drawing = new("R2000", units=units.MM)
    for layer in Layer:
        drawing.layers.add(layer.value, color=_DXF_COLOURS[layer])
    space = drawing.modelspace()
    for shape in top.shapes:
        on_layer = {"layer": shape.layer.value}
        if isinstance(shape, Circle):
            space.add_circle(shape.centre, shape.radius, dxfattribs=on_layer)
        elif isinstance(shape, Outline):
            space.add_lwpolyline(shape.corners, close=True, dxfattribs=on_layer)
        else:
            text = space.add_text(shape.text, height=round(shape.height * 0.7, 2), dxfattribs=on_layer)
            text.set_placement(shape.centre, align=TextEntityAlignment.MIDDLE_CENTER)
    # ezdxf would add these in the order of a set, which differs from run to run.
    for kind in sorted(drawing.entitydb.dxf_types_in_use()):
        drawing.classes.add_class(kind)
    stream = io.StringIO()
    drawing.write(stream)
    return stream.getvalue().encode(drawing.output_encoding)
