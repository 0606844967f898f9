"""A table whose sightings are written out one by one, as a node would report them, in milliseconds."""

from pigasus.table.referee import Span
from pigasus.table.sightings import TagArrived, TagMissing
from pigasus.table.source import Batch
from pigasus.table.table import Due, Table
from pigasus.table.tag_on_reader import Change


class Bench:
    presence_lag_us = 100_000

    def __init__(self):
        self.time_us = 0
        self.sightings = []
        self.deadline_us = None
        self.table = Table(self)
        self.table.presence.mats = frozenset({"card"})

    def now_us(self):
        return self.time_us

    def poll(self):
        sightings, self.sightings = self.sightings, []
        return Batch(sightings, self.time_us)

    def arrives(self, uid, reader, ms, after=None):
        after_us = (ms - 1 if after is None else after) * 1000
        self.sightings.append(TagArrived(reader, uid, Span(after_us, ms * 1000, ms * 1000)))

    def goes(self, uid, reader, ms):
        self.sightings.append(TagMissing(reader, uid, ms * 1000, ms * 1000 + 50_000))

    def until(self, ms):
        self.time_us = ms * 1000
        self.table.poll()
        told = []
        while (item := self.table.next(self.deadline_us)) is not None:
            if isinstance(item, Change):
                self.last_span = item.span
                told.append(f"{item.uid} {item.kind} {item.reader} at {item.at_us // 1000}")
            elif isinstance(item, Due):
                self.deadline_us = None
                told.append("deadline")
            else:
                told.append(item.item)
        return told
