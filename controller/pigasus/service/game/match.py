"""One play of one game: its state, and its entries in the journal."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from pydantic_core import to_jsonable_python

from pigasus import __version__
from pigasus.games.base import Game, Lesson
from pigasus.games.events import Arguments, Command, Event, Touched
from pigasus.games.outcome import Outcome
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating
from pigasus.games.stored import from_stored, to_stored
from pigasus.service.inventory import Inventory
from pigasus.store import Status, Store
from pigasus.words import Json

# The game's clock goes on from the journal's last entry, as though the table had been off this long.
_OUTAGE_US = 1_000_000


class Match:
    """The game's clock is the table's plus `offset_us`. It starts at zero, and survives a restart."""

    def __init__(
        self, store: Store, number: int, game: Game[Any], seating: Seating, stored: str, offset_us: int
    ) -> None:
        self.number = number
        """Its id in the journal."""
        self.game = game
        self.seating = seating
        self.seats = frozenset(seating.by_seat)
        self.offset_us = offset_us
        self.resumed = False
        """It was loaded from the store, and not begun just now."""
        self.recorded = False
        """A recorded script gives it every event, so it gets no deadlines and the computer does not move."""
        self._store = store
        self._touches: list[Touched] = []
        self._stored = stored
        self._stored_lessons: Sequence[Lesson] | None = None
        self._adopt(game.load(stored))

    @classmethod
    def begin(
        cls, store: Store, game: Game[Any], seating: Seating, now_us: int, date_s: float, rig: str = ""
    ) -> "Match":
        stored = game.dump(game.start(seating))
        played_with: Json = {"version": __version__, "rig": rig}
        if game.deck and game.deck not in GAMES.decks:
            # The family may change or delete its topic, and a report must still play the game as it was.
            played_with["own_traits"] = [trait.id for trait in game.deck.traits]
        setup = {**to_stored(seating), "played_with": played_with}
        number = store.journal.begin(game.id, setup, stored, date_s)
        return cls(store, number, game, seating, stored, -now_us)

    @classmethod
    def resume(cls, store: Store, inventory: Inventory, now_us: int) -> "Match | None":
        """The match that the store has on the table, finished or not."""
        row = store.journal.current()
        if row is None:
            return None
        seating = from_stored(Seating, row.setup)
        game = inventory.game(GAMES[row.kind], seating.settings)
        match = cls(store, row.id, game, seating, row.state, row.at_us + _OUTAGE_US - now_us)
        match.resumed = True
        return match

    def apply(self, event: Event, now_us: int) -> Sequence[Outcome]:
        """Steps the game and journals the step. The caller holds a transaction."""
        state, outcomes = self.game.step(self.state, event)
        if state is self.state and not outcomes:
            return ()
        before = self.standing
        self._adopt(state)
        if isinstance(event, Touched):
            # It is not worth a write to the card. It goes with the next entry, so that a report is exact.
            self._touches.append(event)
        else:
            self._record(event, outcomes, now_us)
            if self.standing != before or (
                outcomes and self.game.lessons(self.state) != self._stored_lessons
            ):
                self._store_summary("finished" if self.standing.finished else "playing")
        return outcomes

    def follow_recording(self, zero_us: int) -> None:
        """From now on a recorded script is played, whose time 0 is `zero_us` on the table's clock."""
        self.recorded, self.offset_us = True, -zero_us
        # A game that begins by itself has done so already, and the script has that too.
        self._adopt(self.game.start(self.seating))

    def note(self, name: str, args: Arguments, now_us: int) -> None:
        """Journals something that a parent did, and that the rules are not told of."""
        self._record(Command(now_us + self.offset_us, name, args), (), now_us)

    def put_away(self, now_us: int) -> None:
        if not self.standing.finished:
            self.note("abandon", {}, now_us)
            self._store_summary("abandoned")
        self._store.journal.put_away(self.number)

    def seats_player(self, player_id: int) -> bool:
        return any(player.player_id == player_id for player in self.seating.players)

    def is_stored(self) -> bool:
        """False once a restored backup has put another game, or another moment of this one, in its place."""
        row = self._store.journal.current()
        if row is None or (row.id, row.state) != (self.number, self._stored):
            return False
        return from_stored(Seating, row.setup) == self.seating

    def _adopt(self, state: Any) -> None:
        self.state = state
        self.standing = self.game.standing(state)
        self.in_round = self.game.in_round(state)
        self.moment = f"{self.number}:{self.game.moment(state)}"
        """Names this game and its current round or turn."""
        deadline_us = None if self.recorded else self.game.deadline_us(state)
        self.deadline_us = None if deadline_us is None else deadline_us - self.offset_us
        """On the table's clock."""

    def _record(self, event: Event, outcomes: Sequence[Outcome], now_us: int) -> None:
        self._stored = self.game.dump(self.state)
        touches, self._touches = self._touches, []
        self._store.journal.record(
            self.number,
            now_us + self.offset_us,
            _stored_event(event),
            [to_stored(outcome) for outcome in outcomes],
            self._stored,
            earlier=[_stored_event(touch) for touch in touches],
        )

    def _store_summary(self, status: Status) -> None:
        """The answers of guests and the computer are kept apart, and count for nobody's knowledge."""
        lessons = self._stored_lessons = self.game.lessons(self.state)
        people = {each.seat: each.player_id for each in self.seating.players if each.player_id is not None}
        rows = [
            ((people[each.seat], each.card, each.trait, each.right), each.denied)
            for each in lessons
            if each.seat in people
        ]
        summary = {
            "scores": dict(self.standing.scores),
            "winners": list(self.standing.winners),
            "table_won": self.standing.table_won,
            "other_answers": [astuple(each) for each in lessons if each.seat not in people],
            "result": to_jsonable_python(self.game.result(self.state)),
        }
        denials = {row for row, denied in rows if denied}
        self._store.journal.conclude(self.number, status, summary, [row for row, _ in rows], denials)


def _stored_event(event: Event) -> Json:
    return {"kind": event.kind, **to_stored(event)}
