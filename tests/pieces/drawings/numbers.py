"""The numbers' pictures. A card shows its digits alone: dots in any arrangement would give answers away."""

from tests.pieces.drawings.svg import INK, WHITE, box, circle, element, path, picture, placed, through, tube

RED, ORANGE, YELLOW, GREEN, TEAL = "#F0605D", "#FF9440", "#FFD23F", "#7CC243", "#35C2B0"
BLUE, PURPLE, PINK, SKY, SAND = "#4FA3EE", "#A98AE8", "#F78FB3", "#A9DFF7", "#D9AC78"

# Each digit is a stroke of a pen, 18 wide and 34 high. Like a wooden toy, it always has the same colour.
DIGITS = {
    "0": ("M0-17C6-17 9-10 9 0S6 17 0 17S-9 10-9 0S-6-17 0-17Z", SKY),
    "1": ("M-6.5-9L3.5-17V17", RED),
    "2": ("M-8.5-10C-7-19.5 8.5-19.5 8.5-8.5C8.5-1-3 7-8.5 17H9", ORANGE),
    "3": ("M-8-12.5C-4-19.5 8-18 8-9C8-3.5 3-1-1.5-1C4-1 9 2 9 8C9 18.5-5 19.5-9 12", YELLOW),
    "4": ("M-2-17L-10 7H10M5-3V17", GREEN),
    "5": ("M7.5-17H-6L-7.5-2C0-7 9-3 9 6.5C9 18-4 20-8.5 13", BLUE),
    "6": ("M5.5-17C-3-16-9-7-9 7C-9 20.3 9 20.3 9 7.5C9-4.5-7-5-9 6", PURPLE),
    "7": ("M-9-17H9L-3 17", TEAL),
    "8": ("M0-2C-10.5-3-10-17 0-17S10.5-3 0-2C-12-1-12 17 0 17S12-1 0-2Z", PINK),
    "9": ("M-5.5 17C3 16 9 7 9-7C9-20.3-9-20.3-9-7.5C-9 4.5 7 5 9-6", SAND),
}
_PITCH = 31


def numeral(number, x, y, scale, colour=None):
    digits = str(number)
    first = -(len(digits) - 1) * _PITCH / 2
    return "".join(
        placed(
            x + (first + n * _PITCH) * scale,
            y,
            scale,
            tube(DIGITS[digit][0], colour or DIGITS[digit][1], 6.4, min(1.6 / scale, 2.4)),
        )
        for n, digit in enumerate(digits)
    )


def _card(number):
    # The grass says which way up a 6 is, for the child across the table.
    grass = element("ellipse", cx=36, cy=59, rx=34, ry=7, fill="#B5E08A", stroke="none")
    scale = 1.2 if number < 10 else 1.08
    return picture(grass, numeral(number, 36, 60 - 21.5 * scale, scale))


def _counter(x, y, colour, r=6.5):
    shine = circle(x - r * 0.35, y - r * 0.35, r * 0.2, WHITE, stroke="none")
    return circle(x, y, r, colour) + shine


def _pair(x):
    return box(x, 36, 20, 42, 10, "#DBEAFE") + _counter(x, 26, BLUE) + _counter(x, 46, BLUE)


def _odd():
    gap = circle(59, 26, 6.5, "none", stroke="#77706A", stroke_width=1.2, stroke_dasharray="1.4 2.68")
    return picture(_pair(13), _pair(36), gap, _counter(59, 46, ORANGE, 8))


def _prime():
    """One row works, and a rectangle does not."""
    row = [_counter(36 + 12.6 * n, 14, PURPLE, 5.4) for n in range(-2, 3)]
    block = [_counter(36 + 13 * n, y, "#D9D2CA", 5.4) for n in (-1, 0, 1) for y in (43.5, 56.5)]
    cross = tube("M17 34L55 66M55 34L17 66", RED, 2.6, 1)
    return picture(box(36, 14, 68, 18, 9, "#EBE2FA"), *row, box(36, 50, 46, 32, 4, WHITE), *block, cross)


def _square():
    places = (-18, 0, 18)
    counters = [_counter(36 + x, 36 + y, RED, 7) for x in places for y in places]
    return picture(box(36, 36, 60, 60, 3, "#FFE0DF"), *counters)


def _triangle():
    counters = [
        _counter(36 + (n - row / 2) * 12.4, 22.5 + row * 10.8, TEAL, 5)
        for row in range(4)
        for n in range(row + 1)
    ]
    return picture(path(through([(36, 4), (70, 63), (2, 63)]) + "Z", "#D5F5EF"), *counters)


def _times(factor):
    """The number, over dice that each show it."""
    corners = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
    pips = corners[: factor // 2 * 2] + [(0, 0)] * (factor % 2)
    dice = [
        box(x, 58, 20, 20, 4, DIGITS[str(factor)][1])
        + "".join(circle(x + 5 * dx, 58 + 5 * dy, 2.1, INK, stroke="none") for dx, dy in pips)
        for x in (13, 36, 59)
    ]
    return picture(tube("M15 18L27 30M27 18L15 30", WHITE, 3.4), numeral(factor, 47, 23, 0.88), *dice)


def _beyond(limit, side, colour):
    """A sign with the limit, and steps that go down or up."""
    heights = (26, 19, 12, 6) if side < 0 else (10, 17, 24, 31)
    steps = [box(15 + 14 * n, 68 - high / 2, 12, high, 2, colour) for n, high in enumerate(heights)]
    sign = tube(through([(11 - 5.5 * side, 12), (11 + 5.5 * side, 19), (11 - 5.5 * side, 26)]), colour, 3.4)
    return picture(sign, numeral(limit, 46, 19, 0.66, colour), *steps)


def _cover():
    digits = [
        placed(x, y, 1, numeral(n, 0, 0, 0.68), turn=turn)
        for n, x, y, turn in ((1, 15, 42, -10), (2, 35, 29, 0), (3, 56, 42, 10))
    ]
    return picture(box(36, 36, 70, 70, 14, "#DDF1FB", stroke="none"), *digits)


def pictures():
    return {
        **{f"number-{number}": _card(number) for number in range(1, 31)},
        "trait-even": picture(_pair(13), _pair(36), _pair(59)),
        "trait-odd": _odd(),
        "trait-prime": _prime(),
        "trait-square": _square(),
        "trait-triangle": _triangle(),
        **{f"trait-times-{factor}": _times(factor) for factor in (3, 4, 5)},
        "trait-under-10": _beyond(10, -1, PINK),
        "trait-over-20": _beyond(20, 1, ORANGE),
        "cover": _cover(),
    }
