"""The game on the table: beginning and resuming it, and giving it pieces, commands and deadlines."""

import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from pigasus.games.base import Game
from pigasus.games.events import (
    AlreadyThere,
    AnswersNow,
    Arguments,
    DoubtsSettled,
    Event,
    Lifted,
    Outage,
    Paused,
    Resumed,
    Tried,
)
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating
from pigasus.games.settings import LIFT, REST
from pigasus.service.game.agenda import Agenda, Item, Request, event_of
from pigasus.service.game.intents import Intents, too_late
from pigasus.service.game.match import Match
from pigasus.service.game.once import OnceIds
from pigasus.service.game.piece_tracker import PieceTracker
from pigasus.service.inventory import Inventory
from pigasus.service.notices import GameAbandoned, GameBegun, GamePutAway, PieceShown
from pigasus.service.publisher import Publisher
from pigasus.service.ring import Ring
from pigasus.store import Store
from pigasus.table.referee import Span
from pigasus.table.sightings import CENTRE
from pigasus.table.table import Due, Posted, Table
from pigasus.table.tag_on_reader import Change, ChangeKind, Origin
from pigasus.words import Malformed, Refused, tr

log = logging.getLogger(__name__)


class GameSession:
    """Holds the current `Match`, if any. Each of its methods stores what it changes, and announces it."""

    def __init__(
        self, store: Store, table: Table[Request], inventory: Inventory, ring: Ring, publisher: Publisher
    ) -> None:
        self.match: Match | None = None
        self.pieces = PieceTracker(store, table, inventory, ring)
        self.touch_input = self.pieces.touch_input
        self.intents = Intents()
        self.paused = False
        """The game waits for a parent."""
        self.on_shown: Callable[[PieceShown], None] = lambda shown: None
        """Called for each piece that is shown to the table with no game on."""
        self.on_latecomer: Callable[[str], None] = lambda seat: None
        """Called when the chip of a seat that is not in the game rests on the centre."""
        self.agenda = Agenda(table, self.pieces)
        self.now_us = table.source.now_us
        self._store = store
        self._table = table
        self._inventory = inventory
        self._ring = ring
        self._publisher = publisher
        self._once = OnceIds(store)
        self._answers: list[tuple[Future[None], Refused | None]] = []
        self._unreadable_pads: tuple[str, ...] = ()
        self._resume()
        if self.match:
            self.pieces.restore(Origin.READER)

    @property
    def is_on(self) -> bool:
        """A game is on the table, and not finished."""
        return self.match is not None and not self.match.standing.finished

    @property
    def in_round(self) -> bool:
        return self.match is not None and self.match.in_round

    def playing(self) -> Match:
        """The match, for a request that needs one. Raises `Refused` if there is none."""
        if self.match is None:
            raise Refused("no-game", tr("No game is on. Start one first."))
        return self.match

    def begin(self, game: Game[Any], seating: Seating, date_s: float, rig: str = "") -> None:
        with self._publisher.commit():
            self.put_away()
            match = Match.begin(self._store, game, seating, self.now_us(), date_s, rig)
            if not seating.on_screen:
                self._ring.note_laid_out(game)
            self._adopt(match)
            self._publisher.announce(GameBegun(game.id))
            self._tell_differences(match, {})
            self.pieces.store(match)

    def put_away(self) -> None:
        """Clears the table. An unfinished game stays in the history as abandoned."""
        if match := self.match:
            with self._publisher.commit():
                match.put_away(self.now_us())
                self._adopt(None)
                self.follow_mats()
                self.touch_input.lift_all()
                self._publisher.announce(GamePutAway() if match.standing.finished else GameAbandoned())

    def command(
        self,
        name: str,
        args: Arguments,
        once: str | None = None,
        at_us: int | None = None,
        seat: str | None = None,
        moment: str | None = None,
    ) -> Future[None]:
        """Queues a command, which is answered when it is stored. The same `once` acts only the first time."""
        if once is not None and (earlier := self._once.answer_to(once)):
            return earlier
        request = Request(self.playing(), name, args, once, seat, moment)
        self._table.post(self.now_us() if at_us is None else at_us, request)
        if once is not None:
            self._once.note_asked(once, request.answer)
        return request.answer

    def look(self, at_us: int, look: Callable[[Match], None]) -> None:
        """Shows the match to `look` when all moves up to that time have been decided, and no later one."""
        self._table.post(at_us, Request(self.playing(), "", {}, None, None, None, look=look))

    def tell(self, event: Event) -> None:
        """Gives the game an event of a recorded script."""
        with self._publisher.commit():
            self._play(event)

    def place_for_dead_reader(self, piece: str, pad: str | None) -> None:
        """A parent plays a piece on the tablet, in a game on the real table, or takes it off again."""
        match = self.playing()
        if not self.pieces.plays(piece, match):
            raise Malformed("not-in-game", tr("That piece is not in this game. Choose another."))
        position = None if pad is None else self._ring.position_of(match.game, pad)
        match.note("place", {"piece": piece, "pad": pad}, self.now_us())
        self.touch_input.move(piece, position, Span.exactly(self.now_us()))

    def note_tried(self, piece: str, pad: str) -> None:
        """Lets the game remember a move that it has refused on screen. No tablet is told."""
        match, now_us = self.playing(), self.now_us()
        with self._publisher.commit():
            match.apply(Tried(now_us + match.offset_us, piece, pad), now_us)

    def rearrange(self, change: Callable[[], object]) -> None:
        """Runs a change of the layout, and tells the game which pieces now lie on other pads."""
        with self._publisher.commit():
            before = self.pieces.pads(self.match) if self.match else {}
            change()
            if self.match:
                self._tell_differences(self.match, before)
            self._publisher.mark_catalogue_changed()

    def follow_mats(self) -> None:
        """Makes the layouts match the tagged trait cards. During a game, call it in `rearrange`."""
        self.pieces.mats.follow(self.match if self.is_on else None)

    def reload(self) -> None:
        """Takes up corrected answers, and the store's game if a restored backup has replaced this one."""
        with self._publisher.commit():
            self._abandon_if_topic_is_gone()
            if self.match is None or not self.match.is_stored():
                self._resume()
                if match := self.match:
                    # The game remembers real pieces as they lay at the time of the backup.
                    self._tell_differences(match, self.pieces.pads(match, self.pieces.stored()))
                    self.pieces.store(match)
            else:
                self.match.game = self._inventory.game(self.match.game, self.match.seating.settings)
            self._tell_answers()
            if not self.in_round:
                self.rearrange(self.follow_mats)

    def pause(self, paused: bool) -> None:
        """Makes the game wait for a parent, or go on."""
        if self.match and (paused := paused and self.is_on) != self.paused:
            with self._publisher.commit():
                self.paused = paused
                self._play(Paused(self.now_us() + self.match.offset_us, paused))
                self._publisher.mark_changed()

    def note_outage(self, pads: tuple[str, ...]) -> None:
        """Tells the game if other pads than before cannot be read."""
        # Settling doubts resets readers, which blinds them for a moment and is no outage.
        if self.match and pads != self._unreadable_pads and not self.agenda.held_up:
            self._unreadable_pads = pads
            with self._publisher.commit():
                self._play(Outage(self._table.horizon_us + self.match.offset_us, pads))

    @contextmanager
    def working(self) -> Iterator[None]:
        """One commit for all the items that are handled inside. Commands are answered after it."""
        with self._publisher.commit():
            yield
            if self.match:
                self.pieces.store(self.match)
        answers, self._answers = self._answers, []
        for answer, refusal in answers:
            if refusal:
                answer.set_exception(refusal)
            else:
                answer.set_result(None)

    def handle(self, item: Item) -> None:
        """Acts on the agenda's next item. Call it inside `working`."""
        was_in_round = self.in_round
        if isinstance(item, Change):
            self._follow(item)
        elif isinstance(item, DoubtsSettled):
            self._play(item)
        elif isinstance(item, Due):
            self._play(event_of(item, self.playing()))
        elif item.item.look:
            item.item.look(item.item.match)
        else:
            self._answers.append((item.item.answer, self._carry_out(item)))
        if not self.in_round:
            rested = item if isinstance(item, Change) and item.kind is ChangeKind.RESTED else None
            self._tidy_between_rounds(rested, was_in_round)

    def _abandon_if_topic_is_gone(self) -> None:
        """A game can begin just as a command deletes its topic. It could never be resumed."""
        if row := self._store.journal.current():
            try:
                self._inventory.game(GAMES[row.kind], row.setup.get("settings", {}))
            except Malformed:
                self._store.journal.put_away(row.id)

    def _resume(self) -> None:
        self._abandon_if_topic_is_gone()
        now_us = self._table.horizon_us
        self._adopt(Match.resume(self._store, self._inventory, now_us))
        self.pieces.clear_screen()
        if self.match:
            self.pieces.restore(Origin.SCREEN)
            with self._publisher.commit():
                self._play(Resumed(now_us + self.match.offset_us))
                self._tell_answers()

    def _adopt(self, match: Match | None) -> None:
        if match:
            log.info("Game %d (%s) is on the table", match.number, match.game.id)
        if any(each and each.game.topics for each in (match, self.match)):
            # The catalogue shows a game on the topic that is on the table.
            self._publisher.mark_catalogue_changed()
        self.match, self._unreadable_pads, self.paused = match, (), False
        seating = match.seating if match else Seating(())
        self._table.set_timings(*(int(setting.value(seating)) * 1000 for setting in (REST, LIFT)))

    def _follow(self, change: Change) -> None:
        piece, events = self.pieces.follow(change, self.match)
        was_on = self.is_on
        for event in events:
            self._play(self.intents.checked(event, self.playing().moment))
        at_rest = piece if change.kind is ChangeKind.RESTED else None
        if at_rest and not was_on and (shown := self.pieces.shown(at_rest, change.place)):
            self._publisher.announce(shown)
            self.on_shown(shown)
        elif at_rest and was_on and self.pieces.position(change.place) == CENTRE:
            seat = self._inventory.seats.get(change.uid)
            if seat and seat in self.playing().game.seats.keys() - self.playing().seats:
                self.on_latecomer(seat)

    def _carry_out(self, posted: Posted[Request]) -> Refused | None:
        request = posted.item
        try:
            if request.moment not in (None, self.playing().moment):
                raise too_late()
            if request.match is self.playing():
                self._play(event_of(posted, request.match))
                self._tell_answers()
        except Refused as refusal:
            return refusal
        if request.once is not None:
            self._once.note_carried_out(request.once)
        return None

    def _play(self, event: Event) -> None:
        match = self.playing()
        state, were_open = match.state, match.game.open_cards(match.state)
        for outcome in match.apply(event, self.now_us()):
            self._publisher.announce(outcome, match.game.id, event.at_us - match.offset_us)
        if match.state is not state:
            self._publisher.mark_changed()
            if not match.recorded and match.game.open_cards(match.state) != were_open:
                self._tell_answers()

    def _tell_answers(self) -> None:
        if (match := self.match) is None:
            return
        for card in match.game.open_cards(match.state):
            if (piece := self._inventory.pieces.get(card)) and piece.answers:
                self._play(AnswersNow(self.now_us() + match.offset_us, card, piece.answers))

    def _tell_differences(self, match: Match, believed: Mapping[str, str]) -> None:
        """`believed` has the pad of each piece, as far as the game knows."""
        now_us = self.now_us() + match.offset_us
        pads = self.pieces.pads(match)
        for piece, pad in believed.items():
            if pads.get(piece) != pad:
                self._play(Lifted(now_us, piece, pad))
        for piece, pad in pads.items():
            if believed.get(piece) != pad:
                self._play(AlreadyThere(now_us, piece, pad))

    def _tidy_between_rounds(self, rested: Change | None, round_just_ended: bool) -> None:
        mats = self._inventory.mats
        if (round_just_ended and mats) or (rested and rested.uid in mats):
            self.rearrange(self.follow_mats)
        if self.match and not self.match.seating.on_screen:
            # No hand will ever lift what a parent played for a dead reader.
            if round_just_ended:
                self.touch_input.lift_all()
            elif rested and rested.origin is Origin.SCREEN:
                self.touch_input.lift(rested.uid)
