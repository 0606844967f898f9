"""The body of the loop. What the table reports goes to the game, then to the store, then to the outputs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pigasus.games.base import Game
from pigasus.games.seating import Seating
from pigasus.service.button import TableButton
from pigasus.service.calendar import Calendar
from pigasus.service.dealer import Dealer
from pigasus.service.game.agenda import Item, Request
from pigasus.service.game.session import GameSession
from pigasus.service.idle import IdleTimer
from pigasus.service.inventory import Inventory
from pigasus.service.leases import Leases
from pigasus.service.mqtt import MqttControl
from pigasus.service.pin_reset import PinResetTimer
from pigasus.service.preparing import Preparing
from pigasus.service.publisher import Publisher
from pigasus.service.readers.checkup import Checkup
from pigasus.service.readers.control import ReaderControl
from pigasus.service.ring import Ring
from pigasus.service.seat_keys import SeatKeys
from pigasus.service.set_up.session import SetUpSession
from pigasus.service.show.player import ShowPlayer
from pigasus.service.show.telling import Telling
from pigasus.service.show.waiting import PresentationWaiter
from pigasus.service.speaker import SpeakerControl
from pigasus.service.virtual_table import Mover, VirtualTable
from pigasus.store import Store
from pigasus.table.sightings import ButtonChanged
from pigasus.table.source import Source
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Change, ChangeKind, Origin
from pigasus.table.touch.timer import TouchTimer


class Service:
    """Builds the parts and passes events between them. Other threads reach it only through a `Runner`."""

    def __init__(self, store: Store, source: Source, rig: str = "") -> None:
        """`rig` describes the hardware. It is stored with each game, for its report."""
        self.store = store
        self._rig = rig
        self.calendar = Calendar()
        store.backups.now_s = self.calendar.now_s
        self.touch_timer = TouchTimer(source)
        self.table: Table[Request] = Table(self.touch_timer)
        self.publisher = Publisher(store, self.now_us)
        self.inventory = Inventory(store, self.publisher.mark_catalogue_changed)
        self.ring = Ring(store, len(source.health()))
        self._idle = IdleTimer(self.now_us)
        self._store_problem = store.problem

        shared = self.table, self.inventory, self.ring, self.publisher
        self.readers = ReaderControl(store, self.touch_timer, *shared)
        self.game = GameSession(store, *shared)
        self.preparing = Preparing(store, self.inventory, self.ring, self.game.pieces.mats)
        self.set_up = SetUpSession(store, self.game, *shared)
        self.checkup = Checkup(store, source, self.touch_timer, self.game, self.ring)
        self._pin_reset = PinResetTimer(store, self.publisher, self.now_us)
        telling = Telling(store, self.game, self.set_up, self.readers, self.inventory, self.ring, self._idle)
        self.show = ShowPlayer(telling, self.publisher, self.now_us)
        self._waiter = PresentationWaiter(self.game, self.show, self.publisher)
        self.dealer = Dealer(self.game, self.show, self.inventory)
        self.button = TableButton(self.game, self._pin_reset, self.show.repeat)

        self.correcting = Leases(self.now_us)
        """The pages on which a parent is correcting the game."""
        self.seats = SeatKeys(store)
        self.screen = self._virtual_table(Origin.SCREEN, self.game.touch_input.move)
        """Moves the pieces of a game that is played on screen."""
        self.simulator: VirtualTable | None = None
        """Moves modelled tags, in the demo."""

        self.speaker = SpeakerControl(store, self.publisher, self.now_us)
        self.mqtt = MqttControl(store, self.game, self.publisher)

    def now_us(self) -> int:
        return self.table.source.now_us()

    def simulate(self, mover: Mover) -> VirtualTable:
        """Lets the tablet and the computer's players move a simulated table's tags."""
        self.simulator = self._virtual_table(Origin.READER, mover)
        self.show.telling.simulated = True
        self.checkup.simulated = True
        return self.simulator

    @property
    def virtual_table(self) -> VirtualTable | None:
        """The one that the tablet is to show now."""
        match = self.game.match
        return self.screen if match and match.seating.on_screen else self.simulator

    @contextmanager
    def change(self) -> Iterator[None]:
        """For what a person asks for: it is stored whole or not at all, and then published."""
        self._idle.restart()
        with self.publisher.commit():
            yield
            self.publisher.mark_changed()

    def begin(self, game: Game[Any], seating: Seating) -> None:
        with self.change():
            # A command may just have changed the topic, and a game keeps the traits that it begins with.
            if self.store.changed_elsewhere():
                self.reload()
            self.set_up.stop()
            game, seating = self.preparing.prepared(game, seating)
            self.game.begin(game, seating, self.calendar.now_s(), self._rig)

    def reload(self) -> None:
        """Reads the store again, after cards were edited or a backup was restored."""
        with self.change():
            self.inventory.reload()
            self.ring.reload()
            self.readers.calibration.reload()
            self.game.reload()
            self.set_up.reload()
            self._pin_reset.start_if_asked()

    def tick(self) -> None:
        """Acts on all that is due, and publishes once."""
        with self.publisher.batch():
            # A source may answer a recheck at once, so another turn follows the one that asks for it.
            recheck = None
            while recheck != self.game.agenda.recheck:
                recheck = self.game.agenda.recheck
                self._turn()
            self.dealer.tick()
            self.show.tick()
            self.speaker.tick()
            self.mqtt.tick()
            self.screen.tick()
            if self.simulator:
                self.simulator.tick()

    def _turn(self) -> None:
        game = self.game
        game.pause(self.correcting.held or self.set_up.step is not None)
        self.readers.prepare(game.match)
        for sighting in self.table.poll():
            game.agenda.see(sighting)
            if isinstance(sighting, ButtonChanged):
                self._idle.restart()
                self.button.see(sighting)
        self.set_up.see_sightings(self.touch_timer.entries)
        self.checkup.tick()
        if game.match:
            game.note_outage(self.readers.unreadable_pads(game.match))
        if (item := game.agenda.next(game.match)) is not None:
            self._work_off(item)
        self.button.tick(self.table.horizon_us)
        self._pin_reset.tick()
        self.set_up.tick()
        self.readers.tick(
            game.match,
            self.set_up.step,
            game.agenda.recheck,
            idle=self._idle.idle,
            examined=self.checkup.wants_racing,
        )
        if self.store.problem != self._store_problem:
            self._store_problem = self.store.problem
            self.publisher.mark_changed()

    def _work_off(self, first: Item) -> None:
        """All that is due goes into one commit."""
        self._idle.restart()
        item: Item | None = first
        with self.game.working():
            while item is not None:
                if isinstance(item, Change) and item.origin is Origin.READER:
                    self.readers.see(item)
                    if item.kind is ChangeKind.LIFTED and not self.game.is_on:
                        # The check before Play may have been waiting for that.
                        self.publisher.mark_changed()
                    if not (self.set_up.takes(item) or self.checkup.takes(item)):
                        self.game.handle(item)
                else:
                    self.game.handle(item)
                item = self.game.agenda.next(self.game.match)

    def _virtual_table(self, origin: Origin, mover: Mover) -> VirtualTable:
        parts = self.game, self.seats, self.inventory, self.ring, self.publisher
        return VirtualTable(origin, mover, *parts, lambda: self.show.presenting)
