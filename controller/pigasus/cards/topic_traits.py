"""Turns the traits that a sheet or a pack gives into a topic's: it finds those it has, and makes new ones."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pigasus.cards.naming import LONGEST, free_id, name_key, plain, spells_an_id, stem_of
from pigasus.cards.sheets.topic_reading import TraitEntry
from pigasus.games.base import CENTRE_PAD
from pigasus.store import TraitRow

_PLAIN_PICTURES = tuple(f"openmoji/{ord(sign):X}" for sign in "🔶🟣⭐🟫💙🔺⚫🟩🔷🧡⬜🔴🟪💚🟡🔻🖤")
"""One for each trait that a topic can have. Neighbours differ in both shape and colour."""


def matched(entries: Sequence[TraitEntry], old: Sequence[TraitRow], taken: Collection[str]) -> list[TraitRow]:
    """One row for each entry. A known trait keeps its id and pictures. No new one gets a `taken` id."""
    found = _found(entries, old)
    ids = {*taken, *(each.id for each in old)}
    rows = []
    for n, entry in enumerate(entries, 1):
        if (row := found.get(entry.key)) is None:
            stem = entry.id or _id_in(entry) or f"trait-{n}"
            stem = f"trait-{stem}" if stem == CENTRE_PAD.id or stem.isdigit() else stem
            id = free_id(stem, ids)
            ids.add(id)
            row = TraitRow(
                id,
                {language: name.replace("_", " ").strip() or name for language, name in entry.names.items()},
            )
        rows.append(
            replace(
                row,
                names=entry.names if entry.id else row.names,
                picture=entry.picture or row.picture,
                photo=entry.photo.name if entry.photo else row.photo,
            )
        )
    for n, entry in enumerate(entries):
        if rows[n].picture is None:
            used = {row.picture for row in rows}
            rows[n] = replace(
                rows[n], picture=next(each for each in (entry.guess, *_PLAIN_PICTURES) if each not in used)
            )
    return rows


def _found(entries: Sequence[TraitEntry], old: Sequence[TraitRow]) -> dict[str, TraitRow]:
    """By the entry's key. An id finds a trait that has been renamed since the sheet was first imported."""
    left, found = list(old), {}
    for alike in (_same_name, _same_id):
        for entry in entries:
            if entry.key not in found and (row := next((each for each in left if alike(entry, each)), None)):
                found[entry.key] = row
                left.remove(row)
    return found


def _same_name(entry: TraitEntry, row: TraitRow) -> bool:
    return not set(map(name_key, entry.names.values())).isdisjoint(map(name_key, row.names.values()))


def _same_id(entry: TraitEntry, row: TraitRow) -> bool:
    # An id keeps no signs, so "> 10" would be taken for "< 10".
    return row.id == (entry.id or (_id_in(entry) if spells_an_id(_heading(entry)) else ""))


def _heading(entry: TraitEntry) -> str:
    return next(iter(entry.names.values()))


def _id_in(entry: TraitEntry) -> str:
    """A heading that is an id already stays as it is."""
    heading = plain(_heading(entry))
    return (
        heading
        if re.fullmatch("[a-z][a-z0-9_-]*", heading) and len(heading) < LONGEST - 12
        else stem_of(heading)
    )
