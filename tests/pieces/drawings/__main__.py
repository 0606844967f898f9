"""Draws the pictures of the numbers and the shapes anew: python -m tests.pieces.drawings"""

from tests.needs import ROOT
from tests.pieces.drawings import numbers, shapes

for topic, drawings in (("numbers", numbers), ("shapes", shapes)):
    for name, svg in drawings.pictures().items():
        (ROOT / f"controller/pigasus/pieces/{topic}/pictures/{name}.svg").write_text(svg, encoding="utf-8")
