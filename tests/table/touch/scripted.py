"""A source that tells of chips whose level is any function of time, much as a node would."""

from math import inf
from random import Random

from pigasus.table.referee import Span
from pigasus.table.sightings import (
    LevelReading,
    SignalLevels,
    TagArrived,
    TagMissing,
    TagsListed,
    threshold_db,
)
from pigasus.table.source import Batch, Pace, ReaderHealth, ScanSettings
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.proofs import ThresholdProofs
from pigasus.table.touch.timer import TouchTimer

PAD, RED, BLUE = 3, "04AAAAAAAAAAAA", "04BBBBBBBBBBBB"


def coming_down(touch_ms, lying_db, db_per_ms=0.6):
    return lambda ms: min(lying_db, lying_db + 3 - db_per_ms * (touch_ms - ms))


def readings_of(level, from_ms, until_ms, steps=True, seed=0):
    """The first, and then two a visit. It ends once 16 in a row were heard at the highest threshold."""
    chance, min_level, run = Random(seed), 6, 0

    def read(ms, step):
        db = threshold_db(0, step)
        return LevelReading(round(1000 * ms), db, chance.gauss(level(ms), 1) >= (db if steps else 0))

    yield (first := read(from_ms + 1, min_level))
    ms = from_ms + 10
    while ms < until_ms and run < 16 and not first.heard:
        top = read(ms, 15)
        second = read(ms + 1.4, 15 if top.heard else min_level)
        yield from (top, second)
        run = run + 2 if top.heard and second.heard else 0
        if not top.heard:
            min_level = max(1, min(14, min_level + (2 if second.heard else -2)))
        ms += 15 if run >= 4 else 5 if ms < from_ms + 200 else 10


class Scripted:
    presence_lag_us = 0

    def __init__(self, proved=True):
        self.at_us, self.script, self.orders, self.seen = 0, [], [], []
        self.touches = TouchTimer(self, Calibration(proofs=ThresholdProofs({PAD: 12} if proved else {})))
        self.touches.configure(ScanSettings((Pace.RACING,) * 18, frozenset(), in_round=True))
        self.say(0, TagsListed(PAD, frozenset(), 0))
        self.until(5)
        self.seen.clear()

    def say(self, ms, *sightings):
        self.script = sorted([*self.script, *((1000 * ms, each) for each in sightings)], key=lambda s: s[0])

    def bring(self, uid, level, from_ms=0, gone_ms=inf, **options):
        """Gives the span of its entry."""
        entry_ms = next(ms for ms in range(from_ms, from_ms + 20_000) if level(ms) >= 0)
        entry = Span(1000 * entry_ms - 660, 1000 * entry_ms - 60, 1000 * entry_ms)
        readings = list(readings_of(level, entry_ms, min(gone_ms, entry_ms + 12_000), **options))
        parts = [readings[:1], *(readings[n : n + 8] for n in range(1, len(readings), 8))]
        for part in parts:
            self.say(part[-1].at_us / 1000, SignalLevels(PAD, uid, tuple(part), more=part is not parts[-1]))
        self.say(entry_ms + 1, TagArrived(PAD, uid, entry))
        if gone_ms < inf:
            self.say(gone_ms + 40, TagMissing(PAD, uid, 1000 * gone_ms, 1000 * (gone_ms + 40)))
        return entry

    def until(self, ms):
        while self.at_us < 1000 * ms:
            self.at_us += 5000
            self.batch = self.touches.poll()
            self.seen += self.batch.sightings
        return self

    def of(self, kind):
        return [each for each in self.seen if isinstance(each, kind)]

    def now_us(self):
        return self.at_us

    def poll(self):
        due = [each for at_us, each in self.script if at_us <= self.at_us]
        del self.script[: len(due)]
        return Batch(due, self.at_us)

    def configure(self, orders):
        self.orders.append(orders)

    def health(self):
        return {PAD: ReaderHealth(PAD, "node")}
