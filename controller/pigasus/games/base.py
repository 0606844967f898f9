"""The base class of every game, and the values that a game hands to the rest of Pigasus."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from pigasus.games.auto_player import AutoPlayer
from pigasus.games.dealing import CardWanted
from pigasus.games.events import Command, Deadline, Doubt, Event
from pigasus.games.kit.race_report import PastRace
from pigasus.games.narrator import Narrator
from pigasus.games.needs import Need
from pigasus.games.occasion import Occasion
from pigasus.games.outcome import Outcome
from pigasus.games.seating import Player, Seating
from pigasus.games.settings import LIFT, REST, Setting
from pigasus.games.stored import dump_state, load_state
from pigasus.pieces import Card, Deck, Piece, PieceSet, SeatStyle, Trait
from pigasus.words import Json, Text, tr

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Pad:
    """A place on the table, with the meaning that a game gives it."""

    id: str
    names: Text
    picture: str
    """The name of a drawing in the game's folder, or with a slash any picture, as `address_of` takes it."""
    about: Text | None = None
    seat: str | None = None
    """The player whose pad it is."""
    movable: bool = False
    """The family may swap it with any other movable pad."""
    caption: Text | None = None
    """One word, for under its picture."""

    @classmethod
    def for_trait(cls, trait: Trait) -> "Pad":
        """The pad under a trait card."""
        return cls(trait.id, trait.names, trait.picture, trait.about, movable=True, caption=trait.caption)


CENTRE_PAD = Pad("centre", tr("Centre"), "centre")


@dataclass(frozen=True, slots=True)
class CommandSpec:
    """A command that a game accepts from a tablet or a script."""

    name: str
    parent: bool
    """It needs the parent's PIN."""
    args: Mapping[str, type[str] | type[int]] = field(default_factory=dict)
    names: Text | None = None
    """Its label on a button, or for a parent's command its line in the history."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The words that a script may give for an argument."""


@dataclass(frozen=True, slots=True)
class Standing:
    """The scores, and whether the game is over."""

    scores: Mapping[str, int]
    finished: bool
    winners: tuple[str, ...]
    rounds: int = 0
    """How many are over, in a game that has rounds."""
    table_won: bool = False
    """The players played together, and lost."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """One answer of one player, for the history: a trait claimed on a card, rightly or not."""

    seat: str
    card: str
    trait: str
    right: bool
    denied: bool = False
    """The player said that the card does not have the trait."""


class Game(ABC, Generic[State]):
    """The rules of one game, as pure functions over its `State`.

    A game sets the attributes and writes the four abstract methods. Everything else has a default.
    """

    id: str
    names: Text
    state_type: type[State]
    """A dataclass. It is stored after every step."""
    state_version = 1
    seats: Mapping[str, SeatStyle]
    """Clockwise."""
    pads: tuple[Pad | None, ...]
    """By position: the centre, then the ring clockwise from the top. None leaves a position unused."""
    piece_sets: tuple[PieceSet, ...]
    topics: tuple[Deck, ...] = ()
    """The topics that it comes with. If there are any, it is played on a family's own too, through `on`."""
    fewest_players = 2
    settings: tuple[Setting, ...] = (REST, LIFT)
    commands: tuple[CommandSpec, ...] = ()
    button: str | None = None
    """The command that the table's button gives."""
    has_secret_hands = False
    """On screen, a seat's pieces are shown only on the tablet that has taken the seat."""
    computer_plays = False
    """Its `auto_player` can take a seat."""
    narrator: type[Narrator[Any]] = Narrator
    """Its part in the show."""

    @property
    def folder(self) -> Path:
        """Holds `pictures/`, and `static/` if the game has a page of its own."""
        return Path(inspect.getfile(type(self))).parent

    @property
    def fewest_readers(self) -> int:
        """How many readers a real table needs for it. Pads beyond a table's last reader go unused."""
        return len(self.pads)

    @cached_property
    def deck(self) -> Deck | None:
        """The cards with answers that it is played on, if there are any."""
        return next((each for each in (*self.topics, *self.piece_sets) if isinstance(each, Deck)), None)

    @cached_property
    def cards(self) -> Sequence[Card]:
        """Those of its `deck`. After `on`, they are the family's version, with those that are put aside."""
        return self.deck.cards if self.deck else ()

    def on(self, deck: Deck, cards: Sequence[Card] | None = None, traits: Sequence[str] = ()) -> Self:
        """The same game on this topic. A game whose pads or pieces follow the topic sets them on the copy.

        `traits` are those that are played, or empty for all.
        """
        game = copy.copy(self)
        game.deck, game.cards = deck, deck.cards if cards is None else cards
        return game

    def picture_of(self, pad: Pad) -> str:
        """As `address_of` takes it."""
        return pad.picture if "/" in pad.picture else f"{self.id}/{pad.picture}"

    def layout(self, places: int) -> list[str | None]:
        """The pad at each position of a table with this many readers, until the family rearranges them."""
        return [pad.id if pad else None for pad in self.pads]

    @property
    def layout_id(self) -> str:
        """The name under which the store keeps the family's arrangement."""
        return self.id

    @property
    def traits(self) -> tuple[Pad, ...]:
        """The pads that the family may lay out in any order."""
        return tuple(pad for pad in self.pads if pad and pad.movable)

    def pieces(self, cards: Sequence[Card] | None = None) -> tuple[Piece, ...]:
        """In the order of tagging. `cards` is the family's version of the deck."""
        cards = self.cards if cards is None else cards
        return tuple(piece for each in self.piece_sets for piece in each.pieces(cards))

    def prepared(self, seating: Seating, occasion: Occasion) -> Seating:
        """The seating with what the table chooses, such as its questions, written into the settings.

        It is called once, before `start`. Raises `Malformed` if the game cannot be played so.
        """
        return seating

    @abstractmethod
    def start(self, seating: Seating) -> State:
        """The state at time 0 of the game's clock."""

    @abstractmethod
    def step(self, state: State, event: Event) -> tuple[State, Sequence[Outcome]]:
        """The next state, and what happened.

        It never changes `state`, and returns that very object where the event changes nothing. A wrong move
        is an outcome. A command that cannot be carried out raises `Refused`.
        """

    @abstractmethod
    def standing(self, state: State) -> Standing: ...

    @abstractmethod
    def view(self, state: State) -> object:
        """A dataclass with what every tablet may know. Annotate its type: the API's schema shows it."""

    def needs(self, seating: Seating, pieces: Sequence[Piece]) -> Sequence[Need]:
        """What these players need of the family's `pieces`. By default each needs all their own chips."""
        chips = {seat: tuple(each for each in pieces if each.seat == seat) for seat in seating.by_seat}
        return [Need(tr("Chips"), own, len(own), seat) for seat, own in chips.items() if own]

    def playable(self, tagged: Sequence[Piece]) -> bool:
        """Whether the `tagged` pieces meet the needs of the fewest players, under some house rules."""
        ids = {piece.id for piece in tagged}
        everybody = Seating(tuple(Player(seat, seat) for seat in self.seats))
        unmet = {
            need.seat
            for need in self.needs(
                everybody, [*tagged, *(each for each in self.pieces() if each.id not in ids)]
            )
            if need.house_rule is None
            and not need.may_be_dealt
            and sum(each.id in ids for each in need.pieces) < need.fewest
        }
        return None not in unmet and len(self.seats.keys() - unmet) >= self.fewest_players

    def deadline_us(self, state: State) -> int | None:
        """When the game wants a `Deadline` event."""
        return None

    def card_wanted(self, state: State) -> CardWanted | None:
        """Whether the table is to deal now. It is asked only in a game with a `Need` that `may_be_dealt`."""
        return None

    def next_card(self, state: State, at_us: int) -> Event:
        """The `Dealt` event that answers `card_wanted`, or with no card left the command that ends it all."""
        raise NotImplementedError

    def after_presentation(self, state: State) -> str | None:
        """The command that the table is to give once the show presents nothing. So a game can wait for it."""
        return None

    def doubts(self, state: State, event: Command | Deadline) -> Sequence[Doubt]:
        """What the table must find out before this event. It, and all later ones, wait for the answers."""
        return ()

    def in_round(self, state: State) -> bool:
        """Whether a race may be on. The ring is then not rearranged, and no reader is reset."""
        return False

    def racing(self, state: State) -> frozenset[str]:
        """The pads to time as finely as possible. By default the whole ring, in a round."""
        return frozenset(pad.id for pad in self.pads[1:] if pad) if self.in_round(state) else frozenset()

    def moment(self, state: State) -> str:
        """Names the current round or turn. What a tablet sends for another one is refused."""
        return str(self.standing(state).rounds)

    def check_move(self, state: State, seat: str | None, piece: str, pad: str) -> None:
        """Raises `Refused` if this seat may not put the piece there on screen. Only its tablet is told."""
        return

    def open_cards(self, state: State) -> Sequence[str]:
        """The cards whose answers are yet to be scored. The game gets `AnswersNow` for them."""
        return ()

    def lessons(self, state: State) -> Sequence[Lesson]:
        """All answers that have been scored so far. Every tablet can read them, so none may tell a secret."""
        return ()

    def holders(self, state: State) -> Mapping[str, str]:
        """The seat that holds each pad, for `expect holder` in scripts. Free pads are left out."""
        return {}

    def races(self, outcomes: Sequence[Json]) -> Sequence[PastRace]:
        """For the history: the races that counted, from a game's outcomes as the journal has them."""
        return ()

    def result(self, state: State) -> object:
        """A dataclass whose fields `pigasus replay --json` and the history add to the standing."""
        return {}

    def auto_player(self, seating: Seating, pieces: Sequence[Piece]) -> AutoPlayer[State]:
        """What deals and plays for the computer when this game is played on screen, with these pieces."""
        return AutoPlayer(pieces)

    def dump(self, state: State) -> str:
        return dump_state(state, self.state_version)

    def load(self, stored: str) -> State:
        return load_state(self.state_type, stored, self.state_version)
