import csv
import io
import random
import re
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pigasus.cards.editing import MOST_OWN, Editor
from pigasus.cards.naming import tidy
from pigasus.cards.sheets import MOST_BYTES, export_sheet, import_sheet
from pigasus.pieces import animals
from pigasus.store import Store
from pigasus.words import Malformed
from tests.cards.sheets import (
    ANIMALS,
    HEADINGS,
    TRAITS,
    as_csv,
    as_ods,
    as_xlsx,
    changed,
    own,
    rezipped,
    row,
    table,
)

pytestmark = pytest.mark.usefixtures("without_child")

SAMPLES = Path(__file__).parent / "samples"
GERMAN = ["ID", "Name (Englisch)", "Name (Deutsch)", *(trait.names.say("de") for trait in TRAITS)]
ENGLISH = ["Id", "English name", "German name", *(trait.names.en.upper() for trait in TRAITS)]
SHORT = {"fur": "Fell", "teeth": "Zaehne", "mammal": "Säugetier", "flies": "Fliegen"}
TITLED = [
    ["Unsere Tiere; aus dem Heft, Seite 3"],
    [],
    *table()[:2],
    [""] * 20,
    ["# Vögel"],
    *table()[::2],
    [],
]


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "content")
    return file.getvalue()


SAVED = {
    "plain": lambda: as_csv(table()),
    "Excel, UTF-8": lambda: as_csv(table("TRUE", "FALSE"), "utf-8-sig"),
    "German Excel": lambda: as_csv(table("WAHR", "FALSCH", GERMAN), "cp1252", delimiter=";"),
    "Excel, Unicode text": lambda: as_csv(table("Ja", "Nein"), "utf-16", delimiter="\t"),
    "Excel, Macintosh": lambda: as_csv(table(), "mac-roman", delimiter=";", lineterminator="\r"),
    "numbers with a decimal comma": lambda: as_csv(table("1,00", "0,00"), delimiter=";"),
    "UTF-16 without a mark": lambda: as_csv(table("yes", "no", ENGLISH), "utf-16-be", delimiter="|"),
    "a line that names the separator": lambda: b"sep=;\r\n" + as_csv(table(1, 0), delimiter=";"),
    "all quoted": lambda: as_csv(table(" X ", " - "), "utf-8-sig", quoting=csv.QUOTE_ALL),
    "decomposed umlauts": lambda: unicodedata.normalize(
        "NFD", as_csv(table("✓", "", GERMAN)).decode()
    ).encode(),
    "short headings": lambda: as_csv(table(headings=[SHORT.get(name, name) for name in HEADINGS])),
    "columns backwards": lambda: as_csv([cells[::-1] for cells in table()]),
    "a margin and notes": lambda: as_csv(
        [["", n or "Nr.", *cells, "Notiz"] for n, cells in enumerate(table())]
    ),
    "notes under Species": lambda: as_csv([[*cells, "Species"] for cells in table()]),
    "rows cut short": lambda: re.sub(rb",+\r\n", b"\n", as_csv(table())),
    "titles and blanks": lambda: as_csv(TITLED, delimiter=";"),
    "xlsx": lambda: as_xlsx(TITLED),
    "xlsx with tick boxes": lambda: as_xlsx([*table(True, False, GERMAN), row("", "", "", no=False)]),
    "ods": lambda: as_ods(TITLED),
    "xlsx with numbers": lambda: as_xlsx(table(1.0, 0)),
    "xlsx from Numbers, summary first": lambda: as_xlsx(
        [["Exported from Numbers"]], [["Tabelle 1"], *table()]
    ),
    "xlsx on two sheets": lambda: as_xlsx(table()[:2], table()[::2]),
    "xlsx of a wrong size": lambda: rezipped(as_xlsx(table()), lambda xml: xml.replace(b"A1:T3", b"A1")),
    "ticks, and crosses for no": lambda: as_xlsx(table("✓", "x")),
    "ja, and crosses for no": lambda: as_csv(table("ja", "X")),
    "emoji": lambda: as_csv(table("✅", "❌")),
    "crossed boxes": lambda: as_csv(table("☒", "☐")),
    "plus and minus": lambda: as_csv(table("+", "−")),
    "ticks in one row, crosses in the next": lambda: as_csv([*table("✔️")[:2], table()[2]]),
    "a word among crosses": lambda: as_csv(changed(1, "fur", "ja")),
    "animals side by side": lambda: as_xlsx(zip(*table(headings=GERMAN), strict=True)),
    "animals side by side, as CSV": lambda: as_csv(zip(*table(headings=ENGLISH), strict=True), delimiter=";"),
    "a second table with other columns": lambda: as_csv([*table()[:2], [], *(c[::-1] for c in table()[::2])]),
    "headings in both languages": lambda: as_csv([ENGLISH, *table(headings=GERMAN)]),
    "groups over the traits": lambda: as_xlsx(
        [[*HEADINGS[:3], "Body"], ["", "", "", *HEADINGS[3:]], *table()[1:]], merge=["A1:A2", "D1:T1"]
    ),
    "languages under one heading": lambda: as_xlsx(
        [["id", "Name", "", *HEADINGS[3:]], ["", "English", "Deutsch"], *table()[1:]], merge=["B1:C1"]
    ),
    "rows numbered with #": lambda: as_csv([[f"#{n or ''}", *cells] for n, cells in enumerate(table())]),
    **{f"LibreOffice's {path.name}": path.read_bytes for path in sorted(SAMPLES.glob("*.*"))},
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_reads_alike(editor, how):
    import_sheet(editor, SAVED[how]())
    assert own(editor) == ANIMALS


BAD = {
    "row 3, column T (fur): “maybe” is neither": lambda: as_csv(changed(2, "fur", "maybe")),
    "row 5, column D (mammal): “2” is": lambda: as_xlsx([["Title"], [], *changed(2, "mammal", 2)]),
    "sheet “Blatt 2”, row 2, column T": lambda: as_xlsx([["Notes"]], changed(1, "fur", "?")),
    "row 2, column T (fur): “=TRUE()” is a formula": lambda: as_xlsx(changed(1, "fur", "=TRUE()")),
    "row 3, column A (id): “brown-bear” is already in row 2": lambda: as_csv(changed(2, "id", "Brown Bear")),
    "row 3, column A (id): The id “red-1” belongs": lambda: as_csv(changed(2, "id", "red-1")),
    "row 2, column A (id): The id “fishes-7” belongs": lambda: as_csv(changed(1, "id", "fishes-7")),
    "row 2, column A (id): An id is": lambda: as_csv(changed(1, "id", "../bear")),
    "row 4, column B (name_en): These answers have no": lambda: as_csv([*table(), row("", "", "", {"fur"})]),
    "column B (name_en): These answers": lambda: as_csv([*table(), row("", "\u200d\u3164", "", {"fur"})]),
    "row 4, column A (id): No animal has the id “yak”": lambda: as_csv(
        [*table(), row("yak", "", "", {"fur"})]
    ),
    "row 2, column A (id): The animal of this name has the id “hedgehog”": lambda: as_csv(
        [HEADINGS, row(1, "", "Igel", {"fur"})]
    ),
    "row 2, column B (name_en): “#N/A” is a formula": lambda: as_xlsx(changed(1, "name_en", "#N/A")),
    "row 2, column A (id): “#BEZUG!” is a formula": lambda: as_csv(changed(1, "id", "#BEZUG!")),
    "row 3, column C (name_de): “Err:502” is a formula": lambda: as_csv(changed(2, "name_de", "Err:502")),
    "row 3, column C (name_de): “=B3” is a formula": lambda: as_xlsx(changed(2, "name_de", "=B3")),
    "row 2, column D (mammal): “x” could mean yes or no": lambda: as_csv(changed(1, "fur", "✓")),
    "row 4, column D (mammal): “x” could mean": lambda: as_csv(
        [*table(), row("", "Yak", "", {"fur"}, "ja", "x")]
    ),
    "row 4, column D (mammal): “X” could": lambda: as_csv([*table("✓"), row("", "Worm", "", no="X")]),
    "row 2, column D (mammal): “x” is struck out": lambda: as_xlsx(table(), strike=["D2"]),
    "row 2, column D (mammal): “ü” is neither": lambda: as_xlsx(table("ü")),
    "row 2: No animal from here on has a yes. Colours": lambda: as_xlsx(table("")),
    "row 2: No animal from here on": lambda: as_csv(table("", "nein")[:2]),
    "row 1: This animal stands before the headings": lambda: as_csv([table()[n] for n in (1, 0, 2)]),
    "row 20, column C (fur): “?” is neither": lambda: as_xlsx(zip(*changed(2, "fur", "?"), strict=True)),
    "is not a known heading. Did you mean “Has teeth”? Nothing was changed. The file was read as": lambda: (
        as_csv(changed(0, "teeth", "Hat Zähnchen"), "cp1252")
    ),
    "row 2, column C (name_de): “#DIV/0!” is a formula": (SAMPLES / "ods/failed-formula.ods").read_bytes,
    "5,000 rows at most": lambda: as_csv([*table(), *[["# note"]] * 5000]),
    "row 2, column C (name_de): A name can have 60": lambda: as_csv(changed(1, "name_de", "ä" * 61)),
    "row 2, column B (name_en): The name has a garbled": lambda: as_csv(changed(1, "name_en", "\x1b[2J")),
    "row 3, column C (name_de): The name has a garbled": lambda: as_csv(changed(2, "name_de", "Wei\ufffd")),
    "row 1, column O (hoofs): “hoofs” is not a known heading. Did you mean “Has hooves”?": lambda: as_csv(
        changed(0, "hooves", "hoofs")
    ),
    "row 1, column U (Hat ein Fell): The heading in row 1, column T (fur) means": lambda: as_csv(
        [[*HEADINGS, "Hat ein Fell"]]
    ),
    "row 1: There is no column for: Has a tail, Has fur.": lambda: as_csv([cells[:-2] for cells in table()]),
    "row 3, column U (wings): This mark belongs to none": lambda: as_csv(
        [[*cells, extra] for cells, extra in zip(table(), ("wings", "", "x"), strict=True)]
    ),
    "row 2, column B: A quotation mark": lambda: as_csv(table()).replace(b'brown"', b"brown"),
    "No row has the column headings": lambda: as_csv(table()[1:]),
    "The file is empty": lambda: b"",
    "not a CSV, xlsx or ods file": lambda: zipped("Index/Document.iwa"),
    "or it has a password": lambda: b"\xd0\xcf\x11\xe0" + b"old Excel",
    "damaged or incomplete": lambda: as_xlsx(table())[:-100],
    "This file is damaged": lambda: rezipped(
        as_xlsx(table()), lambda xml: b'<!DOCTYPE a [<!ENTITY b "laugh">]>' + xml.replace(b"Bear", b"&b;")
    ),
    "5 MB at most": lambda: as_csv(table()).ljust(MOST_BYTES + 1, b"\n"),
    "30 MB unpacked": lambda: rezipped(as_xlsx(table()), lambda xml: xml + b" " * 32_000_000),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_sheet_names_its_place_and_changes_nothing(editor, message):
    with pytest.raises(Malformed, match=re.escape(message)):
        import_sheet(editor, BAD[message]())
    assert editor.store.cards.all("pigs") == {}


def test_an_ods_file_is_read_with_its_merged_cells_links_comments_and_formulas(editor):
    report = import_sheet(editor, (SAMPLES / "ods/layout.ods").read_bytes())
    assert [(name, traits) for _, _, name, traits in own(editor)] == [
        *((bird, {"eggs", "europe", "flies"}) for bird in ("Amsel", "Fink", "Star")),
        ("Grauer Wolf", {"mammal", "threatened", "water", "fur"}),
    ]
    assert [sentence.en for sentence in report.skipped] == [
        "Sheet “Blatt 1”, row 2: “Vögel” has no answers.",
        "Sheet “Blatt 1”, row 6: “Dodo” is struck out.",
        "Sheet “Blatt 2”: It is hidden.",
    ]


def test_no_mangled_file_is_anything_but_read_or_refused(editor):
    chance = random.Random(0)

    def mangled(data):
        place = chance.randrange(len(data))
        return data[:place] + chance.randbytes(chance.randrange(3)) + data[place + chance.randrange(9) :]

    text, xlsx = as_csv(table()), as_xlsx(table())
    files = [mangled(text) for _ in range(100)] + [rezipped(xlsx, mangled) for _ in range(30)]
    refused = 0
    for file in [*files, *(mangled(xlsx) for _ in range(30))]:
        try:
            import_sheet(editor, file, preview=True)
        except Malformed:
            refused += 1
    assert refused > 100
    assert own(editor) == []


def test_two_thousand_animals_fit_and_come_back_from_their_export_and_one_more_does_not(editor):
    rows = [row(f"a{n}", f"Animal {n}", "", {"fur"}) for n in range(MOST_OWN + 1)]
    with pytest.raises(Malformed, match="2,000"):
        import_sheet(editor, as_csv([HEADINGS, *rows]))
    assert len(import_sheet(editor, as_csv([HEADINGS, *rows[1:]])).added) == MOST_OWN
    assert import_sheet(editor, export_sheet(editor, "csv")).unchanged == MOST_OWN + 38
    with pytest.raises(Malformed, match="2,000"):
        editor.add({"en": "One more"}, [])


@settings(max_examples=8)
@given(st.lists(st.text("#=+-@'\",; aÖ<&1🐷", min_size=1, max_size=8).filter(tidy), min_size=10, max_size=10))
@example(["=1+1", "'=1+1", "a;=1+1", "@SUM(1)", "-1", "007", "TRUE", "#N/A", "<b>Ö'=1+1", "_x0041_", "#1"])
def test_an_export_holds_no_formula_and_gives_another_table_the_same_cards(names):
    editor = Editor(Store.open(None), animals.ANIMALS)
    for n, name in enumerate({tidy(name).casefold(): name for name in names}.values()):
        editor.add({"en": name}, ["fur"] if n else [])
    exports = [export_sheet(editor, *how) for how in (("csv", "en"), ("csv", "de"), ("xlsx", "de"))]

    for export in exports:
        other = Editor(Store.open(None), animals.ANIMALS)
        import_sheet(other, export)
        assert other.cards() == editor.cards()
    for export in exports[:2]:
        for separator in ",;":
            rows = csv.reader(io.StringIO(export.decode("utf-8-sig")), delimiter=separator)
            assert not [cell for cells in rows for cell in cells if re.match(r" *([=+@]|-[^,;])", cell)]
    sheet = openpyxl.load_workbook(io.BytesIO(exports[2])).active
    assert {cell.data_type for cells in sheet for cell in cells if cell.value} == {"s"}
