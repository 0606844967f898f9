"""A simulated rig as its source shows it, with no table or game on top."""

from pigasus.sim.rigs import make_rig
from pigasus.table.referee import beats
from pigasus.table.sightings import TagArrived, TagsListed
from pigasus.table.source import Pace, ScanSettings


def uid(chance, size=7):
    return (b"\x04" + chance.randbytes(size - 1)).hex().upper()


class Watch:
    def __init__(self, name="pi", seed=0, **options):
        self.rig = make_rig(name, seed, **options)
        self.seen = []
        self.horizon_us = 0
        self.mats = frozenset()

    def boot(self):
        self.until(lambda: len({s.reader for s in self.of(TagsListed)}) == len(self.rig.readers))
        self.seen.clear()
        return self

    def direct(self, pace, in_round=None):
        centre = Pace.WATCHING if pace is Pace.RACING else pace
        in_round = pace is Pace.RACING if in_round is None else in_round
        self.rig.source.configure(
            ScanSettings((centre, *[pace] * (len(self.rig.readers) - 1)), self.mats, in_round)
        )

    def order(self, pace, in_round=None):
        self.direct(pace, in_round)
        self.wait(40)
        return self

    def lay_mats(self, chance, readers):
        mats = {reader: uid(chance) for reader in readers}
        self.mats = frozenset(mats.values())
        self.order(Pace.WATCHING)
        for reader, mat in mats.items():
            self.rig.put(mat, reader, mat=True)
        self.until(lambda: self.mats <= {s.uid for s in self.of(TagArrived)})
        self.seen.clear()
        return mats

    def wait(self, ms):
        self.rig.run_until(self.rig.now_us + round(ms * 1000))
        self.seen += self._poll()

    def _poll(self):
        batch = self.rig.source.poll()
        self.horizon_us = batch.horizon_us
        return batch.sightings

    def until(self, done, most_ms=2000):
        """Returns how many milliseconds it took."""
        began_us = self.rig.now_us
        while not done():
            assert self.rig.now_us - began_us < most_ms * 1000, self.seen[-10:]
            self.wait(2)
        return (self.rig.now_us - began_us) / 1000

    def of(self, kind, tag=None):
        return [s for s in self.seen if isinstance(s, kind) and (tag is None or s.uid == tag)]

    def span(self, tag):
        self.until(lambda: self.of(TagArrived, tag))
        return self.of(TagArrived, tag)[-1].span

    def race(self, reader, first, second, lead_us, in_us=2000):
        at_us = self.rig.put(first, reader, self.rig.now_us + in_us)
        self.rig.put(second, reader, at_us + lead_us)

    def winner(self, one, other):
        """None for a dead heat."""
        spans = self.span(one), self.span(other)
        return one if beats(*spans) else other if beats(*reversed(spans)) else None

    def trouble(self, reader):
        return self.rig.source.health()[reader].trouble
