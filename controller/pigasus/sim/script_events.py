"""The timed lines of a recorded script, which say what a game was told. `report/` writes them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from pigasus.games import events
from pigasus.games.base import Game
from pigasus.games.events import Doubt, Event
from pigasus.pieces import Answers
from pigasus.report.event_lines import ANSWER_OPTIONS, NO_ARGUMENT, SPAN_OPTIONS
from pigasus.sim.script_words import Line
from pigasus.table.referee import Span
from pigasus.table.second_look import Whether

_PIECE_ON_PAD = {
    each.kind: each for each in (events.Passed, events.AlreadyThere, events.Lifted, events.Tried)
}
VERBS = (
    *("touched", "rested", "dealt", *_PIECE_ON_PAD, "answers", "masked", "outage", "doubt", "looked"),
    *("toss", "command", "paused", "deadline", "resumed"),
)


@dataclass(frozen=True, slots=True)
class Tell:
    """Gives the game one event, past the readers."""

    event: Event
    tosses: tuple[str, ...] = ()
    """Who wins each toss that the event takes."""


class EventReader:
    """Reads the lines in order, since `toss` and `doubt` lines belong to an event below them."""

    def __init__(self, game: Game[Any], seats: Collection[str]) -> None:
        self._game = game
        self._seats = seats
        self._pieces = {each.id for each in game.pieces() if each.seat in (None, *seats)}
        self._cards = {card.id for card in game.cards}
        self._pieces |= self._cards
        self._pads = [pad.id for pad in game.pads if pad]
        self._traits = [trait.id for trait in game.deck.traits] if game.deck else []
        self._tosses: list[str] = []
        self._doubts: dict[str, list[Doubt]] = {"yes": [], "no": []}

    def read(self, verb: str, line: Line, at_us: int) -> Tell | None:
        if verb == "toss":
            self._tosses.append(line.one_of("player's seat", self._seats))
            return None
        if verb == "doubt":
            whether = Whether(line.one_of("doubt", tuple(Whether)))
            doubt = Doubt(whether, self._piece(line), self._pad(line), _us(line, "time"))
            self._doubts[line.one_of("answer", self._doubts)].append(doubt)
            return None
        tosses, self._tosses = tuple(self._tosses), []
        return Tell(self._event(verb, line, at_us), tosses)

    def _event(self, verb: str, line: Line, at_us: int) -> Event:
        match verb:
            case "touched":
                return events.Touched(at_us, self._piece(line), self._pad(line), _span(line, at_us))
            case "rested":
                piece, pad = self._piece(line), self._pad(line)
                return events.Rested(at_us, piece, pad, _span(line, at_us), self._answers_of(piece, line))
            case "dealt":
                piece = self._piece(line)
                return events.Dealt(
                    at_us, piece, _us(line, "time for its name"), self._answers_of(piece, line)
                )
            case "answers":
                return events.AnswersNow(at_us, self._piece(line), self._answers(line) or Answers())
            case "masked":
                return events.Masked(at_us, self._pad(line), _is_on(line))
            case "outage":
                return events.Outage(at_us, tuple(self._pad(line) for _ in range(len(line.words))))
            case "looked":
                doubts, self._doubts = self._doubts, {"yes": [], "no": []}
                return events.DoubtsSettled(at_us, tuple(doubts["yes"]), tuple(doubts["no"]))
            case "command":
                return self._command(line, at_us)
            case "paused":
                return events.Paused(at_us, _is_on(line))
            case "deadline":
                return events.Deadline(at_us)
            case "resumed":
                return events.Resumed(at_us)
        return _PIECE_ON_PAD[verb](at_us, self._piece(line), self._pad(line))

    def _piece(self, line: Line) -> str:
        return line.one_of("piece", self._pieces)

    def _pad(self, line: Line) -> str:
        return line.one_of("pad", self._pads)

    def _answers_of(self, piece: str, line: Line) -> Answers | None:
        """A card whose answers are kept secret is never scored, but must have something to find."""
        return self._answers(line) or (Answers(tuple(self._traits)) if piece in self._cards else None)

    def _answers(self, line: Line) -> Answers | None:
        given = {}
        while line.words:
            field = ANSWER_OPTIONS[line.one_of("option", ANSWER_OPTIONS)]
            listed = line.word("list of traits")
            traits = [] if listed == NO_ARGUMENT else listed.split(",")
            line.words[:0] = traits
            given[field] = tuple(line.one_of("trait", self._traits) for _ in traits)
        return Answers(**given) if given else None

    def _command(self, line: Line, at_us: int) -> Event:
        specs = {spec.name: spec for spec in self._game.commands}
        spec = specs[line.one_of("command", specs)]
        args: dict[str, str | int | None] = {}
        for name in spec.args:
            if line.next == NO_ARGUMENT:
                line.word(name)
                args[name] = None
            else:
                args[name] = line.argument(spec, name)
        seat = line.words and line.one_of("option", ["by"]) and line.one_of("player's seat", self._seats)
        return events.Command(at_us, spec.name, args, seat or None)


def _span(line: Line, at_us: int) -> Span:
    span = Span.exactly(at_us)
    if line.next == "span":
        line.word("option")
        span = Span(*(at_us + _us(line, f"{bound} of the span") for bound in ("start", "middle", "end")))
    while line.next in SPAN_OPTIONS:
        option = line.one_of("option", SPAN_OPTIONS)
        span = replace(span, **{f"{option}_us": _us(line, option)})
    return span


def _us(line: Line, what: str) -> int:
    return round(1000 * line.number(what, signed=True))


def _is_on(line: Line) -> bool:
    return line.one_of("switch", ("on", "off")) == "on"
