"""Sheets as people make them."""

import csv
import io
import zipfile

import openpyxl
from openpyxl.styles import Font

from pigasus.games.registry import GAMES

TRAITS = GAMES["pigs"].traits
HEADINGS = ["id", "name_en", "name_de", *(trait.id for trait in TRAITS)]
ANIMALS = [
    ("brown-bear", "Bear, brown", "Braunbär", {"mammal", "forest", "teeth", "fur"}),
    ("white-stork", "White stork", "Weißstorch", {"eggs", "flies", "beak", "tail"}),
]


def row(id, en, de, traits=(), yes="x", no=""):
    return [id, en, de, *(yes if trait.id in traits else no for trait in TRAITS)]


def table(yes="x", no="", headings=HEADINGS):
    return [list(headings), *(row(*animal, yes, no) for animal in ANIMALS)]


def changed(row, column, value, rows=None):
    rows = rows or table()
    rows[row][HEADINGS.index(column)] = value
    return rows


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*pages, merge=(), strike=(), hide=()):
    """`merge` and `strike` name cells of the first worksheet, and `hide` worksheets by their index."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(pages, 1):
        sheet = book.create_sheet(f"Blatt {number}")
        for cells in rows:
            sheet.append([None if cell == "" else cell for cell in cells])
    for cells in merge:
        book.worksheets[0].merge_cells(cells)
    for cell in strike:
        book.worksheets[0][cell].font = Font(strike=True)
    for index in hide:
        book.worksheets[index].sheet_state = "hidden"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def as_ods(rows):
    import odfdo

    document = odfdo.Document("spreadsheet")
    document.body.clear()
    document.body.append(sheet := odfdo.Table("Blatt 1"))
    sheet.set_values([[cell or None for cell in cells] for cells in rows])
    document.save(file := io.BytesIO())
    return file.getvalue()


def rezipped(xlsx, change):
    """`change` is given the worksheet's XML."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


def own(editor):
    cards = editor.cards().values()
    return [
        (card.id, card.names.en, card.names.say("de"), card.traits) for card in cards if card.origin == "own"
    ]
