"""The table's name and addresses, and the way onto its hotspot, each with a QR code."""

from collections.abc import Sequence

import segno

from pigasus import pictures
from pigasus.network.hotspot import ADDRESS as HOTSPOT_ADDRESS
from pigasus.network.hotspot import Hotspot
from pigasus.paper.order import MOST_ADDRESSES
from pigasus.paper.page import AREA_WIDTH_MM, GREY, Pages
from pigasus.words import tr

_HOW = tr("Join the table's Wi-Fi network. Point the tablet's camera at the QR code, or type the address.")
_KEEP = tr("The code at its end lets a device in, so keep this page at home.")
_OTHERWISE = tr("Nothing opens? Try a number instead. The router may change it: then print this page again.")


def draw(pages: Pages, addresses: Sequence[str], hotspot: Hotspot | None) -> None:
    first, *others = addresses[:MOST_ADDRESSES]
    on_hotspot = HOTSPOT_ADDRESS + "".join(first.partition("/?")[1:])
    others = [address for address in others if not (hotspot and address == on_hotspot)]
    with pages.page(true_size=False):
        pages.picture(pictures.path("common", "logo"), -42, 106, 36)
        pages.words("Pigasus", -18, 104, 100, 30, 18, align="left")
        pages.words(_HOW, 0, 79, 160, 14, 4.4)
        _code(pages, first, 0, 39, 56)
        pages.words(first, 0, 1, AREA_WIDTH_MM, 10, 6.5)
        if "?code=" in first:
            pages.words(_KEEP, 0, -8, AREA_WIDTH_MM, 7, 3.6)
        if others:
            pages.words(_OTHERWISE, 0, -18, AREA_WIDTH_MM, 8, 3.2, GREY)
        for n, address in enumerate(others):
            x = (n - (len(others) - 1) / 2) * 62
            _code(pages, address, x, -38, 26)
            pages.words(address.replace("/?", " /?"), x, -59, 58, 10, 3.6)
        if hotspot:
            _hotspot(pages, hotspot, on_hotspot)


def _hotspot(pages: Pages, hotspot: Hotspot, address: str) -> None:
    pages.panel(0, -96, AREA_WIDTH_MM - 2, 57, edge=GREY, edge_mm=0.4)
    pages.words(tr("Away from home, or a new router?"), 0, -75, 108, 7, 4.8)
    how = tr("Where it finds no Wi-Fi that it knows, the table opens its own after a minute or two.")
    pages.words(how, 0, -85, 100, 11, 3.3)
    pages.words(tr("Network: {name}", name=hotspot.name), 0, -98, 104, 7, 4.6)
    pages.words(tr("Password: {password}", password=hotspot.password), 0, -106, 104, 7, 4.6)
    pages.words(address, 0, -116, 104, 6, 3.8)
    for x, content, step in (
        (-72, hotspot.qr_text(), tr("1. Join it")),
        (72, address, tr("2. Open the table")),
    ):
        _code(pages, content, x, -93, 28)
        pages.words(step, x, -115, 38, 8, 3.5)


def _code(pages: Pages, content: str, x: float, y: float, side_mm: float) -> None:
    rows = segno.make_qr(content, error="m").matrix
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
