"""A small sheet of vehicles, for a family to write its first topic over."""

from pigasus.cards.sheets.exporting import csv_parts
from pigasus.words import Language, tr, tr_in

NAMES = tr_in("pictures", "Vehicles")

_TRAITS = (tr("Has wheels"), tr("Has an engine"), tr("Can fly"), tr("Goes on water"), tr("Runs on rails"))
_CARDS = (
    (tr("Bus"), "xx---"),
    (tr("Bicycle"), "x----"),
    (tr("Tractor"), "xx---"),
    (tr("Locomotive"), "xx--x"),
    (tr("Airplane"), "xxx--"),
    (tr("Rocket"), "-xx--"),
    (tr("Ferry"), "-x-x-"),
    (tr("Canoe"), "---x-"),
)


def example_sheet(language: Language) -> bytes:
    rows = [[name.say(language), *(mark.strip("-") for mark in marks)] for name, marks in _CARDS]
    headings = [each.say(language) for each in (tr("Name"), *_TRAITS)]
    return b"".join(csv_parts([[headings, *rows]], language))
