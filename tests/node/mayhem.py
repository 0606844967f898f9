"""Hands, paces and faults at random, and what the host makes of them."""

from random import Random

from pigasus.sim.faults import FAULTS, FaultValue
from pigasus.sim.tags import WAKE_US
from pigasus.table.sightings import TagArrived, TagMissing, TagsListed
from pigasus.table.source import Pace
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import ChangeKind
from tests.node.watch import Watch, uid

RESTART = "restart"
"""Among the faults, the service's restart."""


class Mayhem(Watch):
    def __init__(self, name, seed, faults=(), paces=tuple(Pace)):
        super().__init__(name, seed, wrap_us=1_500_000)
        self.chance, self.faults, self.paces = Random(seed), faults, paces
        self.pads = self.chance.sample(range(18), 5)
        self.reuse = False
        """Whether a chip may go from one pad to another."""
        self.lying, self.visits, self.broken = {}, [], set()
        self.believed = set()
        """From the sightings, in the order in which they came."""
        self.resting = set()
        """From the table, which puts them in the order of time."""
        self.table = Table(self.rig.source)
        self.promised = []
        """Each sighting, with the horizon that had been given before it."""
        self.boot()
        self.lying = {mat: (pad, None) for pad, mat in self.lay_mats(self.chance, self.pads[:2]).items()}

    def play(self, moves):
        for _ in range(moves):
            roll = self.chance.random()
            if roll < 0.1:
                self.order(self.chance.choice(self.paces))
            elif roll < 0.3 and self.faults:
                self._break_or_mend()
            else:
                self._move()
            for _ in range(self.chance.choice((1, 1, 3, 10, 40))):
                self.wait(self.chance.uniform(1, 6))

    def settle(self, ms):
        for kind, where in sorted(self.broken):
            self.rig.mend(kind, where)
        self.wait(100)
        self.order(Pace.WATCHING)
        self.wait(ms)

    def lay(self, tag, pad, in_us=2000):
        visit = {"uid": tag, "came_us": self.rig.put(tag, pad, self.rig.now_us + in_us) + WAKE_US}
        self.visits.append(visit)
        self.lying[tag] = pad, visit

    def lift(self, tag):
        self.rig.lift(tag, self.rig.now_us + 2000)
        self.lying.pop(tag)[1]["left_us"] = self.rig.now_us + 2000

    def restart(self):
        self.rig.restart_host()
        self.table, self.believed = Table(self.rig.source), set()
        for tag, pad in self.resting:
            self.table.presence.restore(tag, pad, self.table.started_us, unsure=True)
        self.direct(self.chance.choice(self.paces))

    def truth(self):
        return {(tag, pad) for tag, (pad, _) in self.lying.items()}

    def _move(self):
        chips = [tag for tag in self.lying if tag not in self.mats]
        if chips and self.chance.random() < len(chips) / 12:
            self.lift(self.chance.choice(chips))
            return
        tag, pad = uid(self.chance, self.chance.choice((4, 7, 7, 10))), self.chance.choice(self.pads)
        if self.reuse and chips and self.chance.random() < 0.5:
            tag = self.chance.choice(chips)
        if sum(where == pad for where, _ in self.lying.values()) < 4:
            self.lay(tag, pad)

    def _break_or_mend(self):
        if self.broken and self.chance.random() < 0.5:
            self.rig.mend(*(fault := self.chance.choice(sorted(self.broken))))
            self.broken.discard(fault)
            return
        kind = self.chance.choice(self.faults)
        if kind == RESTART:
            self.restart()
            return
        fault = FAULTS[kind]
        where = (
            self.chance.randint(1, len(self.rig.machines)) if fault.of_node else self.chance.choice(self.pads)
        )
        values = {
            FaultValue.NONE: [None],
            FaultValue.SHARE: [0.05, 0.3, 0.6],
            FaultValue.MS: [3, 40, 400, 2000],
        }
        self.rig.fault(kind, where, self.chance.choice(values[fault.value]))
        if not fault.once:
            self.broken.add((kind, where))

    def _poll(self):
        self.table.presence.mats = self.mats
        sightings = self.table.poll()
        self.horizon_us = self.table.horizon_us
        while change := self.table.next(None):
            if change.kind is ChangeKind.RESTED:
                self.resting.add((change.uid, change.reader))
            elif change.kind is ChangeKind.LIFTED:
                self.resting.remove((change.uid, change.reader))
        return sightings

    def wait(self, ms):
        before_us, old = self.horizon_us, len(self.seen)
        super().wait(ms)
        for sighting in self.seen[old:]:
            self.promised.append((sighting, before_us))
            match sighting:
                case TagArrived(pad, tag):
                    self.believed.add((tag, pad))
                case TagMissing(pad, tag):
                    self.believed.remove((tag, pad))
                case TagsListed(pad, tags):
                    self.believed = {(t, p) for t, p in self.believed if p != pad or t in tags}
