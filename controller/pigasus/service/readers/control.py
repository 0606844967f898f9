"""Tells the readers how to scan, and follows their health."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pigasus.service.game.match import Match
from pigasus.service.inventory import Inventory
from pigasus.service.publisher import Publisher
from pigasus.service.readers.calibration_keeper import CalibrationKeeper
from pigasus.service.readers.pacing import Lull, scan_settings
from pigasus.service.ring import Ring
from pigasus.service.set_up.step import Step
from pigasus.store import Store
from pigasus.store.settings_keys import NOT_FITTED_KEY
from pigasus.table.source import Pace, ReaderHealth, ReaderTrouble, ScanSettings
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Change
from pigasus.table.touch.timer import TouchTimer

_NOT_READING = (ReaderTrouble.DEAD, ReaderTrouble.BUS, ReaderTrouble.NODE_MISSING, ReaderTrouble.NODE_VERSION)
_MISSES_CHIPS = (*_NOT_READING, ReaderTrouble.FULL)


class ReaderControl:
    """Nodes and the table know no game. This works out what they must know of it, and tells them."""

    def __init__(
        self,
        store: Store,
        touch_timer: TouchTimer,
        table: Table[Any],
        inventory: Inventory,
        ring: Ring,
        publisher: Publisher,
    ) -> None:
        self.health: Mapping[int, ReaderHealth] = {}
        """By reader, as it was last published."""
        self.calibration = CalibrationKeeper(store, touch_timer, len(ring.readers))
        self._store = store
        self._table = table
        self._inventory = inventory
        self._ring = ring
        self._publisher = publisher
        self._lull = Lull()
        self._race: object = None
        self._sent: ScanSettings | None = None
        self._worked_out_for: object = None

    @property
    def any_reads(self) -> bool:
        """Whether at least one reader can hear a tag."""
        return any(reader.trouble not in _NOT_READING for reader in self.health.values())

    def in_trouble(self, match: Match | None) -> list[ReaderHealth]:
        """Without those that a builder has not fitted yet, unless a game needs them all the same."""
        sick = [each for each in self.health.values() if each.trouble]
        if not sick:
            return []
        left_out = set(self._store.settings.get(NOT_FITTED_KEY, ()))
        if match and not match.seating.on_screen and not match.standing.finished:
            left_out -= self._ring.pads_by_reader(match.game).keys()
        return [each for each in sick if each.reader not in left_out]

    def prepare(self, match: Match | None) -> None:
        """Tells the table which tags are mats and which are racing. Call it before each poll."""
        presence, seats = self._table.presence, self._inventory.seats
        presence.mats = self._inventory.mats
        race = (match, match.standing.rounds, seats) if match and match.in_round else None
        if race != self._race:
            self._race = race
            presence.expect_races(seats if race else {})

    def see(self, change: Change) -> None:
        if change.uid not in self._inventory.mats:
            self._lull.see(change, self._ring.position(change.reader), self._table.source.now_us())

    def unreadable_pads(self, match: Match) -> tuple[str, ...]:
        """The pads on which a chip could now go unnoticed. Outside a round that does not matter."""
        if match.seating.on_screen or not match.in_round:
            return ()
        # A reader is blind for some time before its trouble has a name.
        out = set(self._table.presence.blind_since_us)
        out.update(
            each.reader for each in self._table.source.health().values() if each.trouble in _MISSES_CHIPS
        )
        return tuple(pad for reader, pad in self._ring.pads_by_reader(match.game).items() if reader in out)

    def tick(
        self,
        match: Match | None,
        step: Step | None,
        recheck: tuple[int, frozenset[int]],
        *,
        idle: bool,
        examined: bool,
    ) -> None:
        """Publishes a change of health, and sends the scan settings if they have changed.

        While the readers are `examined` by the doctor, they all race.
        """
        source = self._table.source
        if not (match and match.in_round):
            self.calibration.keep_if_due()
        if (health := source.health()) != self.health:
            self.health = dict(health)
            self._publisher.mark_changed()
        lull = source.now_us() < self._lull.until_us
        # Whatever else the settings depend on is published when it changes.
        circumstances = self._publisher.changes, idle, examined, lull, recheck
        if circumstances != self._worked_out_for:
            self._worked_out_for = circumstances
            settings = scan_settings(match, self._ring, self._inventory.mats, step, idle=idle, lull=lull)
            if examined:
                settings = replace(settings, paces=(Pace.RACING,) * len(settings.paces))
            if (settings := replace(settings, recheck=recheck)) != self._sent:
                self._sent = settings
                source.configure(settings)
