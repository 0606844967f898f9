"""Table scripts: what hands did on the table. docs/table-scripts.md gives the format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import ceil, inf
from pathlib import Path
from typing import Any, TypeAlias

from pigasus import saved_text
from pigasus.games import checks
from pigasus.games.base import Game
from pigasus.games.dealing import TABLE_DEALS
from pigasus.games.events import Arguments
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating, Value
from pigasus.games.settings import Setting
from pigasus.games.topics import TRAITS
from pigasus.report.aliases import OWN_TOPIC
from pigasus.sim.hand import Hand
from pigasus.sim.own_cards import OwnCards
from pigasus.sim.script_events import VERBS as RECORDED_VERBS
from pigasus.sim.script_events import EventReader, Tell
from pigasus.sim.script_expectations import Expect, read_expect
from pigasus.sim.script_hands import read_hand, read_range_mm
from pigasus.sim.script_topic import ScriptTopic, chooses_topic
from pigasus.sim.script_words import BadScript, Line, lines_of
from pigasus.words import Refused, tr

VERSION = 1
MOST_BYTES = 1_000_000
MOST_RECORDED_BYTES = 8_000_000
"""A report has a line for each thing that the table saw, and may end in the traffic on its wires."""
LATEST_MS = 86_400_000
LONGEST_NAME = 40
POWER_CUT = "power-cut"

_RECORDED_HEAD = ("recorded", "rig", "on-screen", "computer", "card", OWN_TOPIC)
_HEAD = ("game", "player", "tag", "set", "range", "version", "seed", *_RECORDED_HEAD)
_NOTICING_MS = 50
"""Readers have noticed a move by this time, and an `expect` line waits for that."""
_BUTTONS = ("end-round", "tie-break", "undo")
"""Any script may press these. In a game that has no use for one, it does nothing."""
_OPTIONAL_VALUES = {"dead": 255, "irq-cut": 1}
"""The byte that a dead reader gives, and whether a cut wire is stuck low."""
_TAGGED_TRAITS = Setting("tagged-traits", tr("Tagged trait cards"), False)
_TAGGED_CARDS = Setting("tagged-cards", tr("Tagged cards"), True)


@dataclass(frozen=True, slots=True)
class Put:
    """Puts a piece on a pad in no time."""

    piece: str
    pad: str | None
    """None lifts it."""


@dataclass(frozen=True, slots=True)
class Land:
    """Brings a piece down on a pad by a modelled hand."""

    piece: str
    pad: str
    hand: Hand


@dataclass(frozen=True, slots=True)
class Press:
    """Gives one of the game's commands."""

    name: str
    args: Arguments = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Fault:
    """Breaks or mends a pad's reader or a node, or cuts the power."""

    kind: str
    where: str | int | None = None
    value: float | None = None
    mended: bool = False


Action: TypeAlias = Put | Land | Press | Fault | Expect | Tell | None


@dataclass(frozen=True, slots=True)
class Cue:
    """One timed line of a script."""

    place: str
    """The file and line, for an error."""
    at_ms: float
    action: Action

    @property
    def begins_ms(self) -> float:
        """A hand sets out before it touches, which may be before time 0."""
        return self.at_ms - (self.action.hand.approach_us / 1000 if isinstance(self.action, Land) else 0)

    @property
    def pad(self) -> str | None:
        """The pad whose reader it needs."""
        match self.action:
            case Put(_, pad) | Land(_, pad) | Fault(_, str(pad)):
                return pad
        return None


@dataclass(frozen=True, slots=True)
class Script:
    """A table script that has been read and checked."""

    game: str
    seating: Seating
    uids: Mapping[str, str]
    tagged_traits: bool
    ranges_mm: Mapping[str, float]
    """By pad."""
    cues: tuple[Cue, ...]
    """In the order in which they begin."""
    seed: int | None = None
    """The game's own, in place of the one that is given to the stage."""
    recorded: bool = False
    """Its lines say what the game was told, and not what hands did."""
    places: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For an error that only the rig can show, the file and line of `game`, of each `range PAD`, and of the
    `choice` that the game checks as it begins, such as its questions."""
    tagged_cards: bool = True
    """Otherwise only those in `uids` have tags."""
    own: OwnCards = field(default_factory=OwnCards)


def read(path: Path, own: OwnCards | None = None) -> Script:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_RECORDED_BYTES + 1)
    except OSError as error:
        raise BadScript(str(path), f"it cannot be read: {error.strerror}.") from None
    text = saved_text.decode(data) if len(data) <= MOST_RECORDED_BYTES else ""
    if len(data) > MOST_BYTES and not re.search(r"(?im)^[ \t]*recorded\b", text):
        most, most_recorded = MOST_BYTES // 1_000_000, MOST_RECORDED_BYTES // 1_000_000
        raise BadScript(str(path), f"a script may have {most} MB at most, and a report {most_recorded} MB.")
    return parse(text, str(path), own)


def parse(text: str, name: str = "script", own: OwnCards | None = None) -> Script:
    """`own` has a family's topics and cards. A report ignores them, and brings what it needs."""
    head: list[tuple[str, Line]] = []
    timed: list[Line] = []
    for line in lines_of(name, text):
        if line.next[:1] in "0123456789+-.":
            timed.append(line)
        elif line.next in (*_VERBS, *RECORDED_VERBS):
            line.refuse(f"the time is missing. Begin the line with milliseconds: 1500 {line.next} ...")
        else:
            head.append((line.one_of("statement", _HEAD), line))
            if timed:
                line.refuse(f'"{head[-1][0]}" belongs in the head, above the first timed line.')
    game, recorded = _game(name, head), any(word == "recorded" for word, _ in head)
    for word, line in () if recorded else head:
        if word in _RECORDED_HEAD:
            line.refuse(f'"{word}" belongs in a report, whose head says "recorded". Remove this line.')
    # The other lines may name pads, pieces and seats, so the topic and the players come first.
    of_topic = [each for each in head if chooses_topic(*each, game)]
    topic = ScriptTopic(game, of_topic, OwnCards() if recorded or own is None else own)
    parser, others = _Parser(topic, recorded), [each for each in head if each not in of_topic]
    for statement, line in sorted(others, key=lambda each: each[0] != "player"):
        parser.head(statement, line)
    with blamed_on(next((line.place for word, line in reversed(head) if word == "player"), name)):
        seating = checks.check_seating(parser.game, parser.seating())
    if parser.recorded:
        cues = list(parser.recorded_cues(timed))
    else:
        cues = sorted(_with_time_to_notice([*map(parser.cue, timed)]), key=lambda cue: cue.begins_ms)
    table = parser.uids, parser.tagged_traits, parser.ranges_mm
    return Script(
        game.id,
        seating,
        *table,
        tuple(cues),
        parser.seed,
        recorded,
        parser.places,
        parser.tagged_cards,
        topic.own,
    )


def _with_time_to_notice(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Shifts each `expect` a little where need be, so that it sees the line above and not the one below."""
    acts_ms = [cue.at_ms for cue in cues if cue.action and not isinstance(cue.action, Expect)]
    acts_ms, above = [-inf, *acts_ms, inf], 0
    for cue in cues:
        if isinstance(cue.action, Expect):
            above_ms, below_ms = acts_ms[above : above + 2]
            noticed_ms = min(above_ms + _NOTICING_MS, (above_ms + below_ms) / 2) if above else 0
            yield replace(cue, at_ms=max(noticed_ms, min(cue.at_ms, below_ms - 0.001)))
        else:
            above += cue.action is not None
            yield cue


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """Turns a refusal into an error of the script, at this file and line."""
    try:
        yield
    except BadScript:
        raise
    except Refused as refusal:
        raise BadScript(place, refusal.text.en[0].lower() + refusal.text.en[1:]) from None


def _game(name: str, head: list[tuple[str, Line]]) -> Game[Any]:
    for statement, line in head:
        if statement == "version" and line.whole("version") != VERSION:
            line.refuse(f"this Pigasus reads scripts of version {VERSION}. Update it.")
    lines = [line for statement, line in head if statement == "game"]
    if not lines:
        choices = " or ".join(f'"game {id}"' for id in GAMES)
        raise BadScript(f"{name}:1", f"the game is not named. Begin with {choices}.")
    if len(lines) > 1:
        lines[1].refuse("the game is named twice. A script plays one game.")
    return GAMES[lines[0].one_of("game", GAMES)]


class _Parser:
    """Reads the lines of a script for one game. Each verb is a method."""

    def __init__(self, topic: ScriptTopic, recorded: bool) -> None:
        self.game = topic.game
        self.recorded = recorded
        self.seed: int | None = None
        self.uids: dict[str, str] = {}
        self.tagged_traits = False
        self.tagged_cards = True
        self.ranges_mm: dict[str, float] = {}
        self.places = {"choice": topic.places[TRAITS.id]} if TRAITS.id in topic.places else {}
        self._topic = topic
        self._moved_ms: dict[str, float] = {}
        self._players: list[Player] = []
        self._values: dict[str | None, dict[str, Value]] = {None: {**topic.settings}}
        self._pads = topic.pads
        self._at_ms = 0.0
        self._on_screen = False
        self._computers: set[str] = set()

    def seating(self) -> Seating:
        players = self._players or [Player(seat, seat.title()) for seat in self.game.seats]
        players = [
            replace(each, settings=self._values.get(each.seat, {}), computer=each.seat in self._computers)
            for each in players
        ]
        usual = {each.id: each.in_scripts for each in self.game.settings if each.in_scripts is not None}
        return Seating(tuple(players), usual | self._values[None], on_screen=self._on_screen)

    def head(self, statement: str, line: Line) -> None:
        with blamed_on(line.place):
            if statement == "game":
                self.places["game"] = line.place
            elif statement == "player":
                self._player(line)
            elif statement == "tag":
                self._tag(line)
            elif statement == "set":
                self._set(line)
            elif statement == "range":
                self._range(line)
            elif statement == "seed":
                self.seed = line.seed()
            elif statement in _RECORDED_HEAD:
                self._recorded_head(statement, line)
        line.end()

    def recorded_cues(self, lines: Sequence[Line]) -> Iterator[Cue]:
        """An event counts from before it is known, so times may step back. The lines keep their order."""
        reader = EventReader(self.game, self.seating().by_seat)
        for line in lines:
            at_ms = line.number("time", signed=True)
            self._at_ms = max(self._at_ms, at_ms)
            if line.next in _VERBS and line.next != "expect":
                line.refuse(f'a recorded script has no hands, so it cannot have "{line.next}".')
            verb = line.one_of("verb", (*RECORDED_VERBS, "expect"))
            action = self.expect(line) if verb == "expect" else reader.read(verb, line, round(1000 * at_ms))
            line.end()
            yield Cue(line.place, self._at_ms, action)

    def cue(self, line: Line) -> Cue:
        at_ms = line.number("time")
        if at_ms < self._at_ms:
            line.refuse(f"time goes back from {self._at_ms:.12g} to {at_ms:.12g}. Put the lines in order.")
        if at_ms > LATEST_MS:
            line.refuse(f"a script may run for {LATEST_MS} ms (a day) at most.")
        self._at_ms = at_ms
        if line.next in _HEAD:
            line.refuse(f'"{line.next}" belongs in the head, with no time, above the first timed line.')
        with blamed_on(line.place):
            action = _VERBS[line.one_of("verb", _VERBS)](self, line)
        line.end()
        cue = Cue(line.place, at_ms, action)
        if isinstance(action, Put | Land):
            moved_ms = self._moved_ms.get(action.piece, cue.begins_ms)
            if moved_ms > cue.begins_ms:
                soonest_ms = ceil(round(moved_ms + at_ms - cue.begins_ms, 3))
                line.refuse(
                    f"the hand must set out with {action.piece} at {cue.begins_ms:.10g}, but a line above "
                    f"moves it at {moved_ms:.12g}. Land it at {soonest_ms} or later."
                )
            self._moved_ms[action.piece] = at_ms
        return cue

    def _recorded_head(self, statement: str, line: Line) -> None:
        if statement == "computer":
            self._computers.add(line.one_of("player's seat", self.seating().by_seat))
        elif statement == "on-screen":
            self._on_screen = True
        else:
            line.word("version" if statement == "recorded" else "rig")

    def _player(self, line: Line) -> None:
        seat, name = line.one_of("seat", self.game.seats), line.word("name").strip()
        if not 0 < len(name) <= LONGEST_NAME:
            line.refuse(f"a name has 1 to {LONGEST_NAME} characters.")
        if line.next[:1].isalpha():
            line.end()
        age = line.whole("age") if line.words else None
        self._players.append(checks.check_player(self.game, Player(seat, name, age), self._players))

    def _tag(self, line: Line) -> None:
        piece, uid = line.one_of("piece", {**self._topic.pieces, **self._topic.topic_of}), line.uid()
        if piece in self.uids:
            line.refuse(f"{piece} has a tag already. A piece has one.")
        self._refuse_known(line, uid)
        self.uids[piece] = uid

    def _set(self, line: Line) -> None:
        of_tags = (_TAGGED_TRAITS, _TAGGED_CARDS) if self.game.topics else (_TAGGED_TRAITS,)
        known = {setting.id: setting for setting in (*self.game.settings, *of_tags)}
        setting = known[line.one_of("setting", known)]
        if setting.free_text:
            earlier = self._values[None].get(setting.id, "")
            self._values[None][setting.id] = setting.checked(f"{earlier} {line.text('value')}")
            self.places["choice"] = line.place
            return
        if line.next in self.game.seats:
            line.refuse(f"the value comes before the seat: set {setting.id} VALUE {line.next}")
        raw = line.word("value") if isinstance(setting.default, bool | str) else line.number("value")
        if setting is _TAGGED_TRAITS:
            self.tagged_traits = bool(setting.checked(raw))
            return
        if setting is _TAGGED_CARDS:
            self.tagged_cards = bool(setting.checked(raw))
            # The demo's own cards keep their tags, so the table would not decide so by itself.
            if not self.tagged_cards and TABLE_DEALS in self.game.settings:
                self._values[None].setdefault(TABLE_DEALS.id, True)
            return
        seat = line.one_of("seat", [each.seat for each in self.seating().players]) if line.words else None
        checked = checks.check_values(self.game, {setting.id: raw}, per_player=seat is not None)
        self._values.setdefault(seat, {}).update(checked)

    def _range(self, line: Line) -> None:
        pad = line.one_of("pad", self._pads)
        if pad in self.ranges_mm:
            line.refuse(f"{pad} has a range already. Remove one of the two lines.")
        self.ranges_mm[pad] = read_range_mm(line)
        self.places[f"range {pad}"] = line.place

    def _piece(self, line: Line) -> str:
        if line.next.startswith("uid:"):
            uid = line.uid("uid:")
            self._refuse_known(line, uid)
            return f"uid:{uid}"
        if line.next in self.uids:
            return line.one_of("piece", self.uids)
        pieces, word = self._topic.pieces, line.next
        if word not in pieces and word in self._pads:
            line.refuse(f'"{word}" is a pad. Name the piece: put PIECE {word}, or lift PIECE.')
        if word not in pieces and (topic := self._topic.topic_of.get(word)):
            if self.game.deck and (ours := f"{self.game.deck.id}-{word}") in pieces:
                line.refuse(f"{word} belongs to the topic {topic}. In this topic it is called {ours}.")
            line.refuse(
                f"{word} belongs to the topic {topic}, which is not played. "
                f"Add to the head: set topic {topic}"
            )
        piece = pieces[line.one_of("piece", pieces)]
        if piece.answers and not self.tagged_cards:
            line.refuse(
                f'{word} has no tag, so the table deals it. Remove this line, or "set tagged-cards off".'
            )
        return piece.id

    def _refuse_known(self, line: Line, uid: str) -> None:
        if owner := next((piece for piece, known in self.uids.items() if known == uid), None):
            line.refuse(f"{uid} is the tag of {owner}. Choose another UID.")

    def put(self, line: Line) -> Action:
        return Put(self._piece(line), line.one_of("pad", self._pads))

    def land(self, line: Line) -> Action:
        return Land(self._piece(line), line.one_of("pad", self._pads), read_hand(line))

    def lift(self, line: Line) -> Action:
        return Put(self._piece(line), None)

    def press(self, line: Line) -> Action:
        specs = {spec.name: spec for spec in self.game.commands}
        name = line.one_of("button", dict.fromkeys((*specs, *_BUTTONS)))
        if name not in specs:
            return None
        return Press(name, {arg: line.argument(specs[name], arg) for arg in specs[name].args})

    def expect(self, line: Line) -> Action:
        return read_expect(line, self.seating().by_seat, self._pads)

    def fault(self, line: Line, mended: bool = False) -> Action:
        from pigasus.sim import faults

        name = line.one_of("fault", (*faults.FAULTS, POWER_CUT))
        if name == POWER_CUT:
            return None if mended else Fault(name)
        kind = faults.FAULTS[name]
        where = line.whole("node") if kind.of_node else line.one_of("pad", self._pads)
        if mended:
            return Fault(name, where, mended=True)
        takes_value = kind.value is not faults.FaultValue.NONE or name in _OPTIONAL_VALUES
        value = line.number("value") if line.words and takes_value else None
        faults.check_value(name, value)
        if value and name in _OPTIONAL_VALUES and value > _OPTIONAL_VALUES[name]:
            line.refuse(f"the value of the fault {name} is {_OPTIONAL_VALUES[name]} at most.")
        return Fault(name, where, value)

    def mend(self, line: Line) -> Action:
        return self.fault(line, mended=True)

    def wait(self, _: Line) -> Action:
        return None


_VERBS = {
    verb: getattr(_Parser, verb)
    for verb in ("put", "land", "lift", "press", "wait", "fault", "mend", "expect")
}
