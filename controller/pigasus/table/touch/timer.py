"""Turns sightings of tags entering a reader's field into sightings of tags touching the card."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pigasus.table.sightings import ButtonChanged, Sighting, SignalLevels
from pigasus.table.source import Batch, Pace, ReaderHealth, ScanSettings, Source
from pigasus.table.state_log import StateLog
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.reader_timer import ReaderTouchTimer

log = logging.getLogger(__name__)
# Silent unless the program sets up logging: a replay or a benchmark has its own account of this.
log.addHandler(logging.NullHandler())

# Long enough to judge an ordinary landing. One that takes longer holds up only what needs its verdict.
_LONGEST_HOLD_US = 250_000


class TouchTimer:
    """A `Source` that wraps another. It holds back each `TagArrived` until the tag is down, and gives it the
    time of the touch. It has one `ReaderTouchTimer` for each reader.
    """

    def __init__(self, source: Source, calibration: Calibration | None = None) -> None:
        self.calibration = calibration or Calibration()
        self.entries: Sequence[Sighting] = ()
        """What the source itself reported at the last poll."""
        self._source = source
        self._timers: dict[int, ReaderTouchTimer] = {}
        self._busy: set[ReaderTouchTimer] = set()
        self._settings: ScanSettings | None = None
        self._down: tuple[int, frozenset[tuple[int, str]]] = (0, frozenset())
        self._horizon_us = source.now_us()
        self._log = StateLog(log)

    @property
    def presence_lag_us(self) -> int:
        return self._source.presence_lag_us

    def now_us(self) -> int:
        return self._source.now_us()

    def configure(self, settings: ScanSettings) -> None:
        self._settings = settings
        self._source.configure(replace(settings, measure=True, down=self._down))

    def health(self) -> Mapping[int, ReaderHealth]:
        health = self._source.health()
        rough = self.calibration.rough
        if not rough:
            return health
        return {n: replace(each, by_entry=True) if n in rough else each for n, each in health.items()}

    def poll(self) -> Batch:
        batch = self._source.poll()
        self.entries = [each for each in batch.sightings if not isinstance(each, SignalLevels)]
        sightings: list[Sighting] = []
        for sighting in batch.sightings:
            if isinstance(sighting, ButtonChanged):
                sightings.append(sighting)
            else:
                sightings += self._timer_of(sighting.reader).see(sighting)
        for timer in sorted(self._busy, key=lambda timer: timer.reader):
            sightings += timer.judge(batch.horizon_us)
        self._stop_measuring()
        self._log_timing()
        self._busy = {timer for timer in self._busy if timer.busy}
        return self._batch(sightings, batch.horizon_us)

    def _timer_of(self, reader: int) -> ReaderTouchTimer:
        timer = self._timers.get(reader) or self._timers.setdefault(
            reader, ReaderTouchTimer(reader, self._lies_somewhere)
        )
        timer.calibration = self.calibration
        if settings := self._settings:
            timer.mats, timer.racing = settings.mats, settings.paces[reader] is Pace.RACING
        self._busy.add(timer)
        return timer

    def _lies_somewhere(self, uid: str) -> bool:
        return any(timer.has_lying(uid) and not timer.blind for timer in self._timers.values())

    def _stop_measuring(self) -> None:
        """Tells the nodes which tags are down, so that they spend no more time on them."""
        down = frozenset((timer.reader, uid) for timer in self._busy for uid in timer.take_measured_enough())
        if down and self._settings:
            self._down = self._down[0] + 1, down
            self.configure(self._settings)

    def _log_timing(self) -> None:
        rough = self.calibration.rough if self._busy else ()
        for timer in self._busy:
            if timer.reader in rough:
                text = "does not show how chips come down, so close races on it are dead heats."
                self._log.trouble(f"Reader {timer.reader}", text)
            else:
                self._log.recovered(f"Reader {timer.reader}", "shows how chips come down again.")
        self._log.flush(self.now_us())

    def _batch(self, sightings: list[Sighting], horizon_us: int) -> Batch:
        """Holds the horizon back for tags that are still in the air, since they may have touched already."""
        undecided = [(each, timer) for timer in self._busy for each in timer.undecided()]
        # A race is not called before both of its chips are judged.
        holds_us = (
            each.undecided_us if timer.contested else max(each.undecided_us, horizon_us - _LONGEST_HOLD_US)
            for each, timer in undecided
        )
        self._horizon_us = max(self._horizon_us, min([horizon_us, *holds_us]))
        return Batch(
            sightings, self._horizon_us, min((each.doubted_us for each, _ in undecided), default=None)
        )
