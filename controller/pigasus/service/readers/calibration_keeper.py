"""Stores what the table has learned of its readers and chips."""

from pigasus.store import Store
from pigasus.store.settings_keys import LEARNED_KEY, WIRING_KEY
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.timer import TouchTimer

# Whatever a pulled plug loses is learned again, so it is not worth many writes to an SD card.
_EVERY_US = 60_000_000
_NEW_PROOF_US = 5_000_000


class CalibrationKeeper:
    """Loads the touch timer's calibration, and saves it now and then."""

    def __init__(self, store: Store, timer: TouchTimer, reader_count: int) -> None:
        self._store = store
        self._reader_count = reader_count
        self._timer = timer
        self._stored: object = None
        self._stored_us = timer.now_us()
        self._note_kept()
        self.reload()

    def reload(self) -> None:
        """Takes what the store holds if that has changed, as it has after a backup was restored."""
        if (stored := self._store.settings.get(LEARNED_KEY)) != self._stored:
            self._stored, self._timer.calibration = stored, Calibration.load(self._still_true(stored))
            self._note_kept()

    def keep_if_due(self) -> None:
        calibration = self._timer.calibration
        if calibration.landings != self._landings:
            wait_us = _EVERY_US if self._proved_now() == self._proved else _NEW_PROOF_US
            if self._timer.now_us() - self._stored_us >= wait_us:
                self.keep()

    def keep(self) -> None:
        self._stored = {**self._timer.calibration.dump(), "reader_count": self._reader_count}
        self._stored_us = self._timer.now_us()
        self._store.settings.set(LEARNED_KEY, self._stored)
        self._note_kept()

    def _still_true(self, stored: object) -> object:
        """A table that has been rebuilt to another size has other modules at its pads, and the same chips."""
        if not isinstance(stored, dict):
            return stored
        walked_with = len(self._store.settings.get(WIRING_KEY, ())) or self._reader_count
        if stored.get("reader_count", walked_with) == self._reader_count:
            return stored
        return {**stored, "readers": {}, "proofs": {}}

    def _note_kept(self) -> None:
        self._landings, self._proved = self._timer.calibration.landings, self._proved_now()

    def _proved_now(self) -> set[int]:
        proofs = self._timer.calibration.proofs
        return set(filter(proofs.proved, proofs.scores))
