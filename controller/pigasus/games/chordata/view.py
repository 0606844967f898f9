"""What tablets and scripts are told. The table never knows a hand, so none can show here."""

from collections.abc import Mapping
from dataclasses import dataclass

from pigasus.games.chordata import rules
from pigasus.games.chordata.layout import CENTRE, DISCARD, OTHER, PLACES
from pigasus.games.chordata.outcomes import CardRefused, MoveReport, MoveUndone
from pigasus.games.chordata.state import Play, Refusal, Situation, State
from pigasus.games.chordata.step import refusal_of
from pigasus.games.chordata.undo import next_undo
from pigasus.pieces.dance_cards import CLASSES


@dataclass(frozen=True, slots=True)
class CardInLine:
    """An animal or a food card at a door, with what it scores."""

    piece: str
    points: int


@dataclass(frozen=True, slots=True)
class LineView:
    """One player's line at one door. The next animal must be bigger than `behind`, unless it may `cut`."""

    cards: list[CardInLine]
    locked: bool
    fed: bool
    cut: bool
    behind: str | None


@dataclass(frozen=True, slots=True)
class ChordataView:
    """A game of Chordata, for its page."""

    turn: str | None
    classes: tuple[str, ...]
    open: tuple[str, ...]
    lines: Mapping[str, LineView]
    hands: Mapping[str, int]
    deck: int
    unplayed: int
    choosing: bool
    takeable: list[str]
    untakeable: list[CardRefused]
    """During a transfer, why each of the other player's remaining animals cannot be chosen."""
    stolen: Mapping[str, str]
    last: MoveReport | None
    moves: int
    undo: MoveUndone | None


@dataclass(frozen=True, slots=True)
class ChordataResult:
    """The lines by door, and the moves that were refused."""

    turn: str | None
    lines: Mapping[str, tuple[str, ...]]
    refused: tuple[Refusal, ...]


def view(state: State) -> ChordataView:
    at = state.situation
    live = not at.finished
    last = state.acts[-1] if state.acts else None
    return ChordataView(
        turn=at.turn if live else None,
        classes=CLASSES,
        open=at.open,
        lines={door: _line(at, door) for door, (_, place) in PLACES.items() if place != DISCARD},
        hands=at.hands,
        deck=at.deck,
        unplayed=len(at.rules.cards) - len(at.played),
        choosing=live and at.choosing,
        takeable=rules.takeable(at) if live and at.choosing else [],
        untakeable=_untakeable(at) if live and at.choosing else [],
        stolen=at.stolen,
        last=rules.report(at, last) if isinstance(last, Play) else None,
        moves=len(state.acts),
        undo=next_undo(state),
    )


def _untakeable(at: Situation) -> list[CardRefused]:
    return [
        refusal for each in rules.animals(at, OTHER[at.turn]) if (refusal := refusal_of(at, each, CENTRE))
    ]


def _line(at: Situation, door: str) -> LineView:
    seat, class_ = PLACES[door]
    line = at.lines.get(door, ())
    return LineView(
        cards=list(map(CardInLine, line, rules.points(line))),
        locked=door in at.locked,
        fed=rules.is_fed(at, door),
        cut=at.cuts.get(seat) == class_ and not at.finished,
        behind=rules.to_beat(at, door),
    )


def result(state: State) -> ChordataResult:
    at = state.situation
    lines = {door: at.lines[door] for door in PLACES if door in at.lines}
    return ChordataResult(None if at.finished else at.turn, lines, state.refused)
