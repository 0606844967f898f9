"""Writes all cards as a sheet that a spreadsheet shows as text and the table reads back unchanged."""

import csv
import io
from typing import Literal, TypeAlias

from pigasus import child_process
from pigasus.cards.editing import Editor
from pigasus.cards.sheets.cells import as_typed, defused
from pigasus.cards.sheets.headings import ID, NAME_IN
from pigasus.cards.sheets.vocabulary import language_name
from pigasus.catalogues import LANGUAGES
from pigasus.words import Language, Text, tr, tr_in

Format: TypeAlias = Literal["csv", "xlsx"]

WRITING = child_process.Task(
    tr("This sheet"),
    tr("Take it as CSV instead."),
    most_s=120,
)

_SEPARATOR = tr_in("what Excel expects between the cells of a CSV file", ",")
_FIRST_TRAIT_COLUMN = len(LANGUAGES) + 2


def export_sheet(editor: Editor, format: Format, language: Language = "en") -> bytes:
    """The headings are ids in a CSV file, which programs read too, and words in an xlsx file."""
    traits, typed = editor.deck.traits, editor.typed_names()
    rows = []
    for card in editor.cards().values():
        names = [typed[card.id].get(each, "") for each in LANGUAGES]
        # A new animal with no mark at all would be skipped as a section's heading.
        no = "" if card.traits else "-"
        rows.append([card.id, *names, *("x" if each.id in card.traits else no for each in traits)])
    if format == "csv":
        return _csv([[ID, *NAME_IN.values(), *(trait.id for trait in traits)], *rows], language)
    return child_process.run(
        WRITING, _xlsx, editor.deck.names, [each.names for each in traits], rows, language
    )


def _csv(rows: list[list[str]], language: Language) -> bytes:
    # Excel needs the byte order mark to take it for UTF-8.
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATOR.say(language))
    names = _FIRST_TRAIT_COLUMN - 1
    writer.writerows([*map(defused, row[:names]), *row[names:]] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(title: Text, traits: list[Text], cards: list[list[str]], language: Language) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    names = [tr("{language} name", language=language_name(each, language)) for each in LANGUAGES]
    rows = [[ID, *(heading.say(language) for heading in (*names, *traits))], *cards]
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title.say(language)
    sheet.freeze_panes = f"{get_column_letter(_FIRST_TRAIT_COLUMN)}2"
    centred = Alignment(horizontal="center", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if text:
                misread = text != as_typed(text) or text.startswith("#")
                cell = sheet.cell(number, column, defused(text) if misread else text)
                # Without these, a name that begins with = is a formula at once, or as soon as it is edited.
                cell.data_type = "s"
                if column < _FIRST_TRAIT_COLUMN:
                    cell.number_format = "@"
                else:
                    cell.alignment = centred
    for column in range(1, len(rows[0]) + 1):
        heading = sheet.cell(1, column)
        heading.font = Font(bold=True)
        heading.fill = PatternFill("solid", fgColor="FFE1EA")
        sheet.column_dimensions[get_column_letter(column)].width = 26 if column < _FIRST_TRAIT_COLUMN else 14
    sheet.row_dimensions[1].height = 48
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
