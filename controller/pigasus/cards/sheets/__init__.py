"""Cards as a spreadsheet, one card a row: CSV, xlsx and ods are read, and CSV and xlsx are written.

A file goes through `csv_files` or `workbooks` (cells), `layout` (tables), `reading` (one entry a card) and
`importing` (changes to the store). All but the last step run in a child process. For an own topic, whose
traits the sheet brings, `topic_layout` and `topic_reading` find the table, and the rest is the same.
"""

from pigasus.cards.sheets.csv_files import Encoding
from pigasus.cards.sheets.exporting import Format, export_sheet
from pigasus.cards.sheets.importing import MOST_BYTES, CardChange, Report, import_sheet

__all__ = ["MOST_BYTES", "CardChange", "Encoding", "Format", "Report", "export_sheet", "import_sheet"]
