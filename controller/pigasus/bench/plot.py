"""The share of races ruled right against the lead, as an SVG."""

from collections.abc import Mapping
from math import log10
from xml.sax.saxutils import escape

_WIDTH, _HEIGHT = 860, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 836, 64, 330
_SHORTEST_US, _LONGEST_US = 100, 4_000_000
_TICKS = {100: "0.1 ms", 1000: "1 ms", 10_000: "10 ms", 100_000: "100 ms", 1_000_000: "1 s"}
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_OURS = ("#0072B2", "#009E73", "#56B4E9")
_THEIRS = ("#E69F00", "#D55E00", "#CC79A7")

Curves = Mapping[str, Mapping[int, float]]


def duration(us: float) -> str:
    return f"{us / 1e6:.3g} s" if us >= 1e6 else f"{us / 1000:.3g} ms"


def plot(ours: Curves, theirs: Curves, readers: int) -> str:
    setting = f"One race at a time on {readers} simulated readers. Further left is finer."
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        _text(_LEFT, 28, "Races ruled right, none by dead heat", 'font-size="18" font-weight="bold"'),
        _text(_LEFT, 48, setting, 'fill="#555"'),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 40, "Lead of the first chip", 'text-anchor="middle"'),
    ]
    for percent in range(0, 101, 25):
        y = _y(percent / 100)
        parts += [f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>']
        parts += [_text(_LEFT - 8, y + 4, f"{percent} %", 'text-anchor="end"')]
    for lead_us, label in _TICKS.items():
        parts += [f'<path d="M{_x(lead_us)} {_TOP}V{_BOTTOM}" stroke="#ddd"/>']
        parts += [_text(_x(lead_us), _BOTTOM + 18, label, 'text-anchor="middle"')]
    for row, (curves, colours, dashes) in enumerate(((ours, _OURS, "none"), (theirs, _THEIRS, "6 4"))):
        for column, ((name, shares), colour) in enumerate(zip(curves.items(), colours, strict=False)):
            points = [(_x(lead_us), _y(share)) for lead_us, share in shares.items()]
            pen = f'stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}" fill="none"'
            x, y = _LEFT + (0, 320, 570)[column], _BOTTOM + 68 + 22 * row
            parts += [f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" {pen}/>']
            parts += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points]
            parts += [
                f'<path d="M{x} {y - 4}h28" {pen}/>',
                _text(x + 36, y, f"{name}: {duration(max(shares))}"),
            ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}"'
    return "\n".join([f'{head} font-family="sans-serif" font-size="13" fill="#222">', *parts, "</svg>", ""])


def _x(lead_us: float) -> float:
    return round(
        _LEFT + (_RIGHT - _LEFT) * log10(lead_us / _SHORTEST_US) / log10(_LONGEST_US / _SHORTEST_US), 1
    )


def _y(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'
