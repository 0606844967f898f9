"""The state of a game of Chordata: the situation, and the acts that led to it."""

from dataclasses import dataclass, field
from enum import StrEnum

from pigasus.games.chordata.layout import HAND, SEATS
from pigasus.games.seating import Seating
from pigasus.games.settings import LIFT, REST, Setting
from pigasus.games.stored import stored_as
from pigasus.pieces.dance_cards import CLASSES, FACES
from pigasus.words import tr

SETTINGS = (
    Setting("open-classes", tr("All classes start open"), False, house_rule=True),
    Setting("specials", tr("Special cards"), True, house_rule=True),
    Setting(
        "shared-order",
        tr("One order for both players"),
        False,
        house_rule=True,
    ),
    REST,
    LIFT,
)


class Reason(StrEnum):
    """Why a move is refused."""

    NOT_YOUR_TURN = "not-your-turn"
    NOT_IN_GAME = "not-in-game"
    BELONGS_ON_CENTRE = "belongs-on-centre"
    BELONGS_ON_OWN_DOOR = "belongs-on-own-door"
    BELONGS_ON_OTHER_DOOR = "belongs-on-other-door"
    WRONG_CLASS = "wrong-class"
    CLASS_NOT_OPEN = "class-not-open"
    LINE_LOCKED = "line-locked"
    TOO_SMALL = "too-small"
    ALREADY_FED = "already-fed"
    NOTHING_TO_CUT = "nothing-to-cut"
    ALREADY_LOCKED = "already-locked"
    NOT_LOCKED = "not-locked"
    NOTHING_TO_TAKE = "nothing-to-take"
    CHOOSE_AN_ANIMAL = "choose-an-animal"
    PLACE_STOLEN_FIRST = "place-stolen-first"


@dataclass(frozen=True, slots=True)
class Rules:
    """Who begins, and the house rules of one game."""

    first: str
    open_classes: bool
    specials: bool
    shared_order: bool
    names: dict[str, str] = field(default_factory=dict)
    """By seat."""

    @property
    def cards(self) -> list[str]:
        """Those that are shuffled and dealt."""
        return [
            id
            for id, face in FACES.items()
            if (self.specials or not face.special) and not (self.open_classes and face.kind == "class")
        ]


@dataclass(frozen=True, slots=True)
class Situation:
    """All that both players can see. Its dicts are replaced, never changed."""

    rules: Rules
    turn: str
    hands: dict[str, int]
    deck: int
    open: tuple[str, ...]
    played: tuple[str, ...] = ()
    """Every card that has left a hand."""
    lines: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By door: animals and food."""
    locked: tuple[str, ...] = ()
    order: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By class: the animals of both lines, as they joined."""
    cuts: dict[str, str] = field(default_factory=dict)
    """By seat: the class in which its next move may ignore the order."""
    stolen: dict[str, str] = field(default_factory=dict)
    """By thief: the animal in transit."""
    choosing: bool = False
    """A transfer card has been accepted, and its animal is yet to be chosen."""
    mover: str | None = None
    """Who made the last move."""
    draws: bool = False
    """The mover has to draw for it."""
    ended: bool = False

    def can_move(self, seat: str) -> bool:
        return self.hands[seat] > 0 or seat in self.stolen or (self.choosing and seat == self.turn)

    @property
    def finished(self) -> bool:
        return self.ended or not self.can_move(self.turn)


@dataclass(frozen=True, slots=True)
class Play:
    """A card put on a pad."""

    piece: str
    pad: str


@dataclass(frozen=True, slots=True)
class Recount:
    """A parent's count of the cards in the hands and the deck."""

    hands: dict[str, int]
    deck: int


@dataclass(frozen=True, slots=True)
class Refusal:
    """A move that was against the rules."""

    piece: str
    pad: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class State:
    """A whole game of Chordata. Undo plays `acts` through again, without the last."""

    situation: Situation = field(metadata=stored_as("position"))
    acts: tuple[Play | Recount, ...] = ()
    refused: tuple[Refusal, ...] = ()
    tried: tuple[Play, ...] = ()
    """Animals that were put to a wrong class on screen. Only their own player has seen them."""


def rules_of(seating: Seating) -> Rules:
    switch = {setting.id: bool(setting.value(seating)) for setting in SETTINGS}
    ages = {player.seat: player.age for player in seating.players}
    a, b = ages["a"], ages["b"]
    first = "b" if a is not None and b is not None and b < a else "a"
    return Rules(first, switch["open-classes"], switch["specials"], switch["shared-order"], seating.names)


def dealt(rules: Rules) -> Situation:
    """The position before the first move."""
    deck = len(rules.cards) - HAND * len(SEATS)
    return Situation(
        rules, rules.first, dict.fromkeys(SEATS, HAND), deck, CLASSES if rules.open_classes else ()
    )
