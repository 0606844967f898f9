"""An event as lines of a recorded script. docs/table-scripts.md gives the words."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, assert_never

from pigasus.games import events
from pigasus.games.base import Game
from pigasus.pieces import Answers
from pigasus.table.referee import Span

SPAN_OPTIONS = ("slack", "spread", "shared", "stacked")
"""Each is a field of `Span`, with `_us` added."""
ANSWER_OPTIONS = {"has": "traits", "close": "close", "why": "why"}
"""With the field of `Answers` that each gives."""
NO_ARGUMENT = "-"


def ms(us: int) -> str:
    return f"{(Decimal(us) / 1000).normalize():f}"


def lines_for(game: Game[Any], event: events.Event, alias: Callable[[str], str]) -> Iterator[str]:
    """Without their time. `alias` gives the word that stands for a piece's id."""
    if isinstance(event, events.DoubtsSettled):
        for answer, doubts in (("yes", event.confirmed), ("no", event.denied)):
            for each in doubts:
                yield f"doubt {each.whether} {alias(each.piece)} {each.pad} {ms(each.until_us)} {answer}"
    yield " ".join([event.kind, *_words(game, event, alias)])


def _words(game: Game[Any], event: events.Event, alias: Callable[[str], str]) -> list[str]:
    match event:
        case events.Touched():
            return [alias(event.piece), event.pad, *_span(event.span, event.at_us)]
        case events.Rested():
            return [alias(event.piece), event.pad, *_span(event.span, event.at_us), *_answers(event.answers)]
        case events.Passed() | events.AlreadyThere() | events.Lifted() | events.Tried():
            return [alias(event.piece), event.pad]
        case events.Dealt():
            return [alias(event.piece), ms(event.naming_us), *_answers(event.answers)]
        case events.AnswersNow():
            return [alias(event.piece), *_answers(event.answers)]
        case events.Masked():
            return [event.pad, "on" if event.masked else "off"]
        case events.Paused():
            return ["on" if event.paused else "off"]
        case events.Outage():
            return list(event.pads)
        case events.Command():
            names = next((spec.args for spec in game.commands if spec.name == event.name), event.args)
            values = (event.args.get(name) for name in names)
            words = [NO_ARGUMENT if value is None else alias(str(value)) for value in values]
            return [event.name, *words, *(["by", event.seat] if event.seat else [])]
        case events.DoubtsSettled() | events.Deadline() | events.Resumed():
            return []
    assert_never(event)


def _span(span: Span, at_us: int) -> Iterator[str]:
    if (bounds_us := (span.after_us, span.asked_us, span.by_us)) != (at_us,) * 3:
        yield " ".join(["span", *(ms(us - at_us) for us in bounds_us)])
    for option in SPAN_OPTIONS:
        if us := getattr(span, f"{option}_us"):
            yield f"{option} {ms(us)}"


def _answers(answers: Answers | None) -> Iterator[str]:
    for option, field in ANSWER_OPTIONS.items():
        if traits := getattr(answers, field, ()):
            yield f"{option} {','.join(traits)}"
