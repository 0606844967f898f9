"""The game that is being got ready, as it is stored: who sits where in each game, and the house rules."""

from dataclasses import dataclass, field
from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating, Value
from pigasus.games.stored import from_stored, to_stored
from pigasus.service.faces import FACES
from pigasus.service.inventory import Inventory
from pigasus.service.ring import Ring
from pigasus.store import Store
from pigasus.store.settings_keys import DRAFT_KEY
from pigasus.words import Text, verbatim

_LAST_GAME_KEY = "table"


@dataclass(frozen=True, slots=True)
class LastSeat:
    """Who sat on a seat in a `LastSeating`."""

    seat: str
    player_id: int | None
    computer: bool


@dataclass(frozen=True, slots=True)
class LastSeating:
    """What version 0.1.0 kept in place of a draft: the last game that was started. It is only read."""

    kind: str
    players: tuple[LastSeat, ...]
    settings: dict[str, Value]


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who has a seat: a stored player or a newcomer, each by id."""

    player_id: int | None = None
    newcomer: int | None = None


@dataclass(slots=True)
class Newcomer:
    """Somebody who is not a stored player yet, or with no `face` the computer. Anybody may change them."""

    face: str | None = None
    name: str | None = None
    age: int | None = None
    settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    """Handicaps, by the id of the game."""

    @property
    def names(self) -> Text | None:
        """Until somebody types a name, the face lends its own. None for the computer."""
        return verbatim(self.name) if self.name else FACES.get(self.face or "")


@dataclass(slots=True)
class Draft:
    """There is one for all tablets."""

    kind: str | None = None
    seats: dict[str, dict[str, Sitter]] = field(default_factory=dict)
    """By the id of the game, and then by seat."""
    newcomers: dict[int, Newcomer] = field(default_factory=dict)
    last_newcomer: int = 0
    """No id is given twice, so a late request cannot reach somebody else."""
    rules: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By the id of the game: the house rules that were changed since it was last played."""
    wants_screen: bool = False
    traits: dict[str, str] = field(default_factory=dict)
    """By topic: the traits that were last chosen for it, which come back with the topic."""

    def game(self, inventory: Inventory, ring: Ring) -> Game[Any]:
        """Until one is chosen, it is the first that the table is set up for, or else has the readers for."""
        if self.kind and self.kind in GAMES:
            return GAMES[self.kind]
        return max(GAMES.values(), key=lambda game: (is_set_up(game, inventory, ring), ring.fits(game)))

    def add(self, newcomer: Newcomer) -> Sitter:
        self.last_newcomer += 1
        self.newcomers[self.last_newcomer] = newcomer
        return Sitter(newcomer=self.last_newcomer)

    def seat(self, game: Game[Any], seat: str, sitter: Sitter) -> None:
        """Somebody who has another seat in this game swaps with whoever sits here."""
        seats = self.seats.setdefault(game.id, {})
        for old in [other for other, each in seats.items() if each == sitter and other != seat]:
            del seats[old]
            if seat in seats:
                seats[old] = seats[seat]
        seats[seat] = sitter

    def replace(self, old: Sitter, new: Sitter) -> None:
        """In every game where `new` has no seat yet. In the others `old` leaves."""
        for kind, seats in self.seats.items():
            gone = old if new in seats.values() else None
            self.seats[kind] = {
                seat: new if each == old else each for seat, each in seats.items() if each != gone
            }

    def follow(self, game: Game[Any], seating: Seating) -> None:
        """A game has begun, and is offered again afterwards."""
        self.kind = game.id
        self.rules.pop(game.id, None)
        self.seats[game.id] = {
            player.seat: self.add(Newcomer(settings={game.id: dict(player.settings)}))
            if player.computer
            else Sitter(player.player_id)
            for player in seating.players
        }


def is_set_up(game: Game[Any], inventory: Inventory, ring: Ring) -> bool:
    """Whether the table has the readers for the game, and enough of its pieces are tagged."""
    return inventory.playable[game.id] and ring.fits(game)


def load_draft(store: Store) -> Draft:
    """Without players who have been deleted since."""
    stored = store.settings.get(DRAFT_KEY)
    draft = from_stored(Draft, stored) if stored else _from_last_game(store)
    known = {None, *(row.id for row in store.players.all())}
    draft.seats = {
        kind: {seat: each for seat, each in seats.items() if each.player_id in known}
        for kind, seats in draft.seats.items()
    }
    return draft


def save_draft(store: Store, draft: Draft) -> None:
    """Newcomers who have no seat in any game are forgotten."""
    seated = {each.newcomer for seats in draft.seats.values() for each in seats.values()}
    draft.newcomers = {id: each for id, each in draft.newcomers.items() if id in seated}
    store.settings.set(DRAFT_KEY, to_stored(draft))


def _from_last_game(store: Store) -> Draft:
    draft, stored = Draft(), store.settings.get(_LAST_GAME_KEY)
    if stored and (last := from_stored(LastSeating, stored)).kind in GAMES:
        draft.kind = last.kind
        for each in last.players:
            sitter = draft.add(Newcomer()) if each.computer else Sitter(each.player_id)
            draft.seat(GAMES[last.kind], each.seat, sitter)
    return draft
