"""Reads the worksheets of an xlsx or ods file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from pigasus.cards.naming import tidy
from pigasus.cards.sheets.cells import Cell, Worksheet, bad_sheet
from pigasus.words import Malformed, tr

MOST_UNPACKED_BYTES = 30 * 2**20

ZIP_SIGNATURE = b"PK\3\4"


def workbook_pages(data: bytes) -> list[Worksheet] | None:
    """None for a zip file that is neither xlsx nor ods."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise _too_large_unpacked()
        names = {member.filename for member in members}
        with warnings.catch_warnings(action="ignore"):
            if "content.xml" in names:
                pages = list(_ods_pages(data))
            elif any(name.startswith("xl/") and name.endswith(".xml") for name in names):
                pages = list(_xlsx_pages(data))
            else:
                return None
    except (Malformed, MemoryError):
        raise
    except Exception as error:
        # Both libraries pass on whatever their zip and XML readers raise.
        raise bad_sheet(
            tr("This file is damaged or incomplete, or it has a password. Save it again, without one.")
        ) from error
    used = [page for page in pages if page.cells]
    return [replace(used[0], name=None, hidden=False)] if len(used) == 1 else used


def _xlsx_pages(data: bytes) -> Iterator[Worksheet]:
    import openpyxl

    # openpyxl gives either the formulas or their results. Most files have no formula, and are loaded once.
    @cache
    def load(results: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), data_only=results, keep_links=False)

    for sheet in load(False).worksheets:
        spans = {(area.min_row, area.min_col): area.size for area in sheet.merged_cells.ranges}
        cells = []
        # Unlike iter_rows(), this does not create every empty cell up to the last formatted one.
        for (row, column), written in sorted(sheet._cells.items()):
            shown = load(True)[sheet.title].cell(row, column) if written.data_type == "f" else written
            # A formula whose result is the empty text has the type "str".
            uncalculated = written.data_type == "f" and shown.value is None and shown.data_type != "str"
            if text := _text(getattr(written.value, "text", written.value) if uncalculated else shown.value):
                span = spans.get((row, column), {"rows": 1, "columns": 1})
                struck_out = bool(written.font.strike)
                cells.append(Cell(row, column, text, span["rows"], span["columns"], struck_out, uncalculated))
        yield Worksheet(sheet.title, cells, sheet.sheet_state != "visible")


def _ods_pages(data: bytes) -> Iterator[Worksheet]:
    import odfdo

    document: Any = odfdo.Document(io.BytesIO(data))

    @cache
    def strikes_out(style: str | None) -> bool:
        properties = style and document.get_style_properties("table-cell", style, "text")
        return bool(properties and properties.get("style:text-line-through-style", "none") != "none")

    for table in document.body.tables:
        cells, row = [], 1
        # Equal neighbours are stored once with a count, which runs to a million for the empty ones.
        for stored_row in table.get_elements("descendant::table:table-row"):
            rows, column = range(row, row + (stored_row.repeated or 1)), 1
            for stored in stored_row.get_elements("table:table-cell|table:covered-table-cell"):
                columns = range(column, column + (stored.repeated or 1))
                if stored.tag == "table:table-cell" and (text := _ods_text(stored)):
                    width, height = (max(span, 1) for span in stored.span_area())
                    looks = (height, width, strikes_out(stored.style), text == stored.formula)
                    cells += [Cell(down, across, text, *looks) for down in rows for across in columns]
                column = columns.stop
            row = rows.stop
        yield Worksheet(table.name, cells, not document.get_table_displayed(table.name))


def _ods_text(stored: Any) -> str:
    kind = stored.type
    if kind in ("float", "boolean"):
        return _text(stored.value)
    # The paragraphs are what is shown, an error's name too. A comment on the cell has its own.
    if paragraphs := stored.get_elements("text:p"):
        return _text(" ".join(map(_ods_paragraph, paragraphs)))
    return _text(stored.value if kind else stored.formula)


def _ods_paragraph(paragraph: Any) -> str:
    from odfdo.element_strip import strip_tags

    # With its tags, a link would come as "[text](address)".
    plain: Any = strip_tags(paragraph, ("text:a",)) if paragraph.children else paragraph
    return str(plain.inner_text)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _too_large_unpacked() -> Malformed:
    return bad_sheet(
        tr(
            "A sheet can have {mb} MB unpacked at most. Copy its rows into a new file, or save it as CSV.",
            mb=MOST_UNPACKED_BYTES >> 20,
        )
    )
