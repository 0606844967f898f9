"""Writes SVG in the animals' style: 72 units square, flat colours, and an outline in ink."""

import math

INK, WHITE = "#26201F", "#FFF"


def _written(value):
    return value if isinstance(value, str) else f"{round(value, 2) + 0:g}"


def _attributes(values):
    return " ".join(f'{name.replace("_", "-")}="{_written(value)}"' for name, value in values.items())


def element(tag, **values):
    return f"<{tag} {_attributes(values)}/>"


def path(d, fill="none", **style):
    return element("path", d=d, fill=fill, **style)


def circle(x, y, r, fill, **style):
    return element("circle", cx=x, cy=y, r=r, fill=fill, **style)


def box(x, y, width, height, corner, fill, **style):
    """By its middle."""
    left, top = x - width / 2, y - height / 2
    return element("rect", x=left, y=top, width=width, height=height, rx=corner, fill=fill, **style)


def through(points):
    """The `d` of a line through the points. Add a Z to close it."""
    return "M" + "L".join(f"{_written(x)} {_written(y)}" for x, y in points)


def around(x, y, radii, count):
    """Points on a ring, from its top clockwise. They take the radii in turn."""
    turns = ((radii[n % len(radii)], math.tau * n / count) for n in range(count))
    return [(x + radius * math.sin(turn), y - radius * math.cos(turn)) for radius, turn in turns]


def tube(d, colour, width, outline=1.6):
    """A thick line with an outline."""
    return path(d, stroke_width=width + 2 * outline) + path(d, stroke=colour, stroke_width=width)


def placed(x, y, scale, *parts, turn=0):
    moves = f"translate({_written(x)} {_written(y)})rotate({turn})scale({_written(scale)})"
    return f'<g transform="{moves}">{"".join(parts)}</g>'


def picture(*parts):
    pen = f'fill="none" stroke="{INK}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72" width="72" height="72">',
            f"  <g {pen}>",
            *(f"    {part}" for part in parts),
            "  </g>",
            "</svg>\n",
        ]
    )
