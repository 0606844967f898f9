"""Reads a sheet whose headings are a topic's traits. Like `reading.py`, this runs in a child process."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pigasus.cards import emoji_pictures
from pigasus.cards.naming import checked_name, name_key
from pigasus.cards.sheets.answers import failed_formula
from pigasus.cards.sheets.cells import SheetAddress, Worksheet, as_typed, bad_sheet, excerpt, remark_at
from pigasus.cards.sheets.csv_files import Encoding
from pigasus.cards.sheets.headings import Headings
from pigasus.cards.sheets.layout import Row
from pigasus.cards.sheets.reading import CardEntry, Contents, Reader, read_file
from pigasus.cards.sheets.topic_layout import TopicTable, count_marks, find_table
from pigasus.cards.wording import Wording
from pigasus.catalogues import ENGLISH
from pigasus.pieces.model import MOST_TRAITS
from pigasus.words import Language, Malformed, Names, Text, tr


@dataclass(frozen=True, slots=True)
class TraitEntry:
    """A trait as a file gives it."""

    key: str
    """What the file's cards call it."""
    names: Names
    id: str = ""
    """A sheet gives none."""
    picture: str | None = None
    photo: Path | None = None
    """A file with the name that the store will give it."""
    guess: str | None = None
    """An OpenMoji that goes by its name, for a trait that has no picture yet."""


@dataclass(slots=True)
class TopicContents(Contents):
    """All that was found in a topic's sheet or pack."""

    traits: list[TraitEntry] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Expected:
    """What the table knows before it reads a topic's sheet. Names are given as their `name_key`."""

    language: Language
    """Of the names whose language the sheet does not state."""
    cards: Collection[str]
    traits: Collection[str]
    not_for: Mapping[str, Mapping[str, Text]]
    """The traits of some built-in topics, by topic and id. A sheet with those raises `BuiltInSheet`."""


class BuiltInSheet(Exception):
    """The sheet has the headings of the topic with this id."""


def read_topic_sheet(data: bytes, expected: Expected, encoding: Encoding | None) -> TopicContents:
    def read(pages: list[Worksheet]) -> TopicContents:
        for id, traits in expected.not_for.items():
            if Headings(traits).nearly_all_in(cell.text for page in pages for cell in page.cells):
                raise BuiltInSheet(id)
        return _with_guesses(_read(pages, expected))

    return read_file(data, encoding, count_marks, read)


def _read(pages: list[Worksheet], expected: Expected) -> TopicContents:
    headings, contents = Headings({}), TopicContents()
    tables = [None if page.hidden else find_table(page, headings, expected.traits) for page in pages]
    main = max(filter(None, tables), key=lambda table: len(table.block.rows), default=None)
    if main is None:
        raise bad_sheet(
            tr(
                "No column has a heading with marks below it. Put the cards' names in the first column, "
                "a trait at the top of each further column, and an x wherever it is true."
            )
        )
    language = headings.language(cell.text for cell in main.block.headings.values())
    language = expected.language if language == ENGLISH else language
    contents.traits = _traits(main, language)
    known = {*expected.cards, *(name for table in tables if table for name in table.unmarked)}
    reader = Reader(main.traits, known, Wording(), contents)
    for page, table in zip(pages, tables, strict=True):
        if table and set(table.traits) != set(main.traits):
            reader.skip(SheetAddress(page.name), tr("It has other traits. Import it as a file of its own."))
        else:
            reader.read_page(page, [table.titles, table.block] if table else [], lambda _: language)
    contents.notes += _worth_a_look(main, contents, expected)
    return contents


def _traits(table: TopicTable, language: Language) -> list[TraitEntry]:
    block = table.block
    traits: list[TraitEntry] = []
    for key in table.traits:
        cell = table.heading_of(key)
        place = block.place(cell.row, cell.column)
        if len(traits) == MOST_TRAITS:
            raise place.error(
                tr(
                    "A topic has {most} traits at most, one for each place on the ring, and this sheet has "
                    "{count}. Delete some columns, or make two topics.",
                    most=MOST_TRAITS,
                    count=len(table.traits),
                )
            )
        if cell.failed:
            raise failed_formula(block, Row(cell.row, block.headings), cell.column)
        try:
            name = checked_name(as_typed(cell.text))
        except Malformed as error:
            raise place.error(error.text) from None
        if not name:
            raise place.error(
                tr("This column has marks, but no heading. Write the name of its trait above it.")
            )
        traits.append(TraitEntry(key, {language: name}))
    return traits


def _worth_a_look(table: TopicTable, contents: TopicContents, expected: Expected) -> list[Text]:
    """What was read although it has no mark, and so may not have been meant as a trait or a card."""
    had = {trait for entry in contents.entries for trait in entry.traits}
    traits = [
        table.block.place(None, table.block.columns[trait]).remark(
            tr("No card has this trait. If it is not meant as one, delete the column.")
        )
        for trait in table.traits
        if trait not in had and name_key(table.heading_of(trait).text) not in expected.traits
    ]
    cards = [
        remark_at(
            entry.where,
            tr(
                "“{name}” is a card that has none of the traits. If it is not meant as one, put # before it.",
                name=excerpt(entry.label),
            ),
        )
        for entry in contents.entries
        if not entry.traits and name_key(entry.label) not in expected.cards
    ]
    return traits + cards


def _with_guesses(contents: TopicContents) -> TopicContents:
    from pigasus.pictures import lookup

    def pictured(entry: CardEntry, guess: str | None) -> CardEntry:
        picture = emoji_pictures.picture_of(entry.emoji) if entry.emoji else None
        if entry.emoji and not picture:
            remark = tr(
                "“{text}” is not an emoji that the table has a picture for.", text=excerpt(entry.emoji)
            )
            contents.skipped.append(remark_at(entry.emoji_where or entry.where, remark))
        return replace(entry, picture=picture, guess=guess)

    names = [{entry.language: entry.name, **entry.names} for entry in contents.entries]
    contents.entries = list(map(pictured, contents.entries, lookup.for_cards(names)))
    guesses = lookup.for_traits([trait.names for trait in contents.traits])
    contents.traits = [
        replace(each, guess=guess) for each, guess in zip(contents.traits, guesses, strict=True)
    ]
    return contents
