"""Writes all cards as a sheet that a spreadsheet shows as text and the table reads back unchanged."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from pigasus import child_process
from pigasus.cards.editing import Editor
from pigasus.cards.emoji_pictures import emoji_of
from pigasus.cards.sheets.cells import as_typed, defused
from pigasus.cards.sheets.headings import ID, NAME_IN, PICTURE
from pigasus.cards.sheets.vocabulary import language_name
from pigasus.cards.topics import is_own
from pigasus.catalogues import LANGUAGES
from pigasus.words import Language, tr, tr_in

Format: TypeAlias = Literal["csv", "xlsx"]

WRITING = child_process.Task(
    tr("This sheet"),
    tr("Take it as CSV instead."),
    most_s=120,
)

_SEPARATOR = tr_in("what Excel expects between the cells of a CSV file", ",")
_NOT_IN_A_TITLE = re.compile(r"[][\\/*?:']")


def export_sheet(editor: Editor, format: Format, language: Language = "en") -> bytes:
    """A built-in topic's traits go by their ids in a CSV file, which programs read too, and else by name.

    An own topic has a column for its cards' OpenMoji.
    """
    deck, typed, cards = editor.deck, editor.typed_names(), editor.cards().values()
    own = is_own(deck)
    rows = []
    for card in cards:
        names = [typed[card.id].get(each, "") for each in LANGUAGES]
        emoji = [emoji_of(card.picture) if card.picture else ""] * own
        # A new card with no mark at all could be skipped as a section's heading.
        no = "" if card.traits else "-"
        rows.append(
            [card.id, *names, *emoji, *("x" if each.id in card.traits else no for each in deck.traits)]
        )
    labels = [ID, *NAME_IN.values(), *[PICTURE] * own]
    traits = [trait.names.say(language) if own or format == "xlsx" else trait.id for trait in deck.traits]
    if format == "csv":
        return _csv([*labels, *traits], rows, len(labels), language)
    return child_process.run(WRITING, _xlsx, deck.names.say(language), labels, traits, rows, language)


def csv_parts(parts: Iterable[Iterable[Sequence[str]]], language: Language) -> Iterator[bytes]:
    """A CSV file of texts, a group of rows at a time. No spreadsheet takes any of them for a formula."""
    # Excel needs the byte order mark to take it for UTF-8.
    yield codecs.BOM_UTF8
    for rows in parts:
        yield _lines((map(defused, row) for row in rows), language)


def _csv(headings: list[str], rows: list[list[str]], labels: int, language: Language) -> bytes:
    cards = ([*map(defused, row[:labels]), *row[labels:]] for row in rows)
    return b"".join(csv_parts([[headings]], language)) + _lines(cards, language)


def _lines(rows: Iterable[Iterable[str]], language: Language) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=_SEPARATOR.say(language)).writerows(rows)
    return text.getvalue().encode()


def _xlsx(
    title: str, labels: list[str], traits: list[str], cards: list[list[str]], language: Language
) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    in_words = {
        heading: tr("{language} name", language=language_name(each, language)).say(language)
        for each, heading in NAME_IN.items()
    }
    rows = [[*(in_words.get(label, label) for label in labels), *traits], *cards]
    first_trait = len(labels) + 1
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _NOT_IN_A_TITLE.sub(" ", title)[:31]
    sheet.freeze_panes = f"{get_column_letter(first_trait)}2"
    centred = Alignment(horizontal="center", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if text:
                misread = text != as_typed(text) or text.startswith("#")
                cell = sheet.cell(number, column, defused(text) if misread else text)
                # Without these, a name that begins with = is a formula at once, or as soon as it is edited.
                cell.data_type = "s"
                if column < first_trait or number == 1:
                    cell.number_format = "@"
                if column >= first_trait:
                    cell.alignment = centred
    for column in range(1, len(rows[0]) + 1):
        heading = sheet.cell(1, column)
        heading.font = Font(bold=True)
        heading.fill = PatternFill("solid", fgColor="FFE1EA")
        sheet.column_dimensions[get_column_letter(column)].width = 26 if column <= len(LANGUAGES) + 1 else 14
    sheet.row_dimensions[1].height = 48
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
