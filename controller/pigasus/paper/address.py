"""The table's name and addresses, each with a QR code."""

from collections.abc import Sequence

import segno

from pigasus import pictures
from pigasus.paper.order import MOST_ADDRESSES
from pigasus.paper.page import AREA_WIDTH_MM, GREY, Pages
from pigasus.words import tr

_HOW = tr("Join the table's Wi-Fi network. Point the tablet's camera at the QR code, or type the address.")
_KEEP = tr("The code at its end lets a device in, so keep this page at home.")
_OTHERWISE = tr("Nothing opens? Try a number instead. The router may change it: then print this page again.")


def draw(pages: Pages, addresses: Sequence[str]) -> None:
    first, *others = addresses[:MOST_ADDRESSES]
    with pages.page(true_size=False):
        pages.picture(pictures.path("common", "logo"), -42, 101, 42)
        pages.words("Pigasus", -16, 99, 100, 30, 19, align="left")
        pages.words(_HOW, 0, 69, 160, 16, 4.6)
        _code(pages, first, 0, 12, 70)
        pages.words(first, 0, -37, AREA_WIDTH_MM, 10, 7)
        if "?code=" in first:
            pages.words(_KEEP, 0, -47, AREA_WIDTH_MM, 8, 3.8)
        if others:
            pages.words(_OTHERWISE, 0, -60, AREA_WIDTH_MM, 10, 3.4, GREY)
        for n, address in enumerate(others):
            x = (n - (len(others) - 1) / 2) * 62
            _code(pages, address, x, -89, 34)
            pages.words(address.replace("/?", " /?"), x, -117, 58, 12, 4)


def _code(pages: Pages, address: str, x: float, y: float, side_mm: float) -> None:
    rows = segno.make_qr(address, error="m").matrix
    module_mm = side_mm / len(rows)
    # One path, so that no viewer shows seams between the modules.
    path = pages.canvas.beginPath()
    for down, row in enumerate(rows, 1):
        for across, dark in enumerate(row):
            if dark:
                left, bottom = x - side_mm / 2 + across * module_mm, y + side_mm / 2 - down * module_mm
                path.rect(left, bottom, module_mm, module_mm)
    pages.canvas.setFillGray(0)
    pages.canvas.drawPath(path, stroke=0, fill=1)
