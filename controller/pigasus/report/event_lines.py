"""An event as lines of a recorded script. docs/table-scripts.md gives the words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, assert_never

from pigasus.games import events
from pigasus.games.base import Game
from pigasus.pieces import Answers
from pigasus.report.aliases import Aliases
from pigasus.table.referee import Span

SPAN_OPTIONS = ("slack", "spread", "shared", "stacked")
"""Each is a field of `Span`, with `_us` added."""
ANSWER_OPTIONS = {"has": "traits", "close": "close", "why": "why"}
"""With the field of `Answers` that each gives."""
NO_ARGUMENT = "-"


def ms(us: int) -> str:
    return f"{(Decimal(us) / 1000).normalize():f}"


def lines_for(game: Game[Any], event: events.Event, alias: Aliases) -> Iterator[str]:
    """Without their time."""
    if isinstance(event, events.DoubtsSettled):
        for answer, doubts in (("yes", event.confirmed), ("no", event.denied)):
            for each in doubts:
                place = f"{alias.piece(each.piece)} {alias.pad(each.pad)}"
                yield f"doubt {each.whether} {place} {ms(each.until_us)} {answer}"
    yield " ".join([event.kind, *_words(game, event, alias)])


def _words(game: Game[Any], event: events.Event, alias: Aliases) -> list[str]:
    match event:
        case events.Touched():
            return [alias.piece(event.piece), alias.pad(event.pad), *_span(event.span, event.at_us)]
        case events.Rested():
            return [
                alias.piece(event.piece),
                alias.pad(event.pad),
                *_span(event.span, event.at_us),
                *_answers(event.answers, alias),
            ]
        case events.Passed() | events.AlreadyThere() | events.Lifted() | events.Tried():
            return [alias.piece(event.piece), alias.pad(event.pad)]
        case events.Dealt():
            return [alias.piece(event.piece), ms(event.naming_us), *_answers(event.answers, alias)]
        case events.AnswersNow():
            return [alias.piece(event.piece), *_answers(event.answers, alias)]
        case events.Masked():
            return [alias.pad(event.pad), "on" if event.masked else "off"]
        case events.Paused():
            return ["on" if event.paused else "off"]
        case events.Outage():
            return [*map(alias.pad, event.pads)]
        case events.Command():
            spec = next((each for each in game.commands if each.name == event.name), None)
            words = [
                NO_ARGUMENT if (value := event.args.get(name)) is None else alias.argument(spec, name, value)
                for name in (spec.args if spec else event.args)
            ]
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


def _answers(answers: Answers | None, alias: Aliases) -> Iterator[str]:
    if answers and not answers.traits:
        yield f"has {NO_ARGUMENT}"
    for option, field in ANSWER_OPTIONS.items():
        if traits := getattr(answers, field, ()):
            yield f"{option} {','.join(map(alias.trait, traits))}"
