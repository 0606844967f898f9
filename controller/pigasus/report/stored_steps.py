"""Turns a game's entries in the journal back into the events that the game was told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from pigasus.games.events import Event, Passed, Rested, Touched
from pigasus.games.stored import from_stored
from pigasus.store.journal import Entry
from pigasus.table.referee import Span
from pigasus.words import Json

_EVENTS: dict[str, type[Event]] = {each.kind: each for each in get_args(Event)}


@dataclass(frozen=True, slots=True)
class StoredStep:
    """One event, and what the rules made of it at the time."""

    event: Event
    outcomes: Sequence[Json] | None
    """None for a touch, whose outcomes are not stored."""


def stored_steps(entries: Sequence[Entry], lacks_touches: bool) -> list[StoredStep]:
    """Releases before 0.2.0 stored no touches, so those of a game that they began are worked out."""
    events = [from_stored(_EVENTS[entry.event["kind"]], entry.event) for entry in entries]
    # The table may have been upgraded half-way.
    first_touch = next((n for n, event in enumerate(events) if isinstance(event, Touched)), len(events))
    missing = sorted(
        _touches_of(events[:first_touch] if lacks_touches else ()), key=lambda touch: touch.at_us
    )
    steps = []
    for entry, event in zip(entries, events, strict=True):
        while missing and missing[0].at_us <= entry.at_us:
            steps.append(StoredStep(missing.pop(0), None))
        steps.append(StoredStep(event, None if isinstance(event, Touched) else entry.outcomes))
    return steps


def _touches_of(events: Sequence[Event]) -> Iterator[Touched]:
    """Every piece that rested or passed had touched first."""
    for event in events:
        if isinstance(event, Rested):
            yield Touched(event.at_us, event.piece, event.pad, event.span)
        elif isinstance(event, Passed):
            yield Touched(event.at_us, event.piece, event.pad, Span.exactly(event.at_us))
