"""The engine of a real table: the service behind nodes on real ports."""

from typing import Protocol

from pigasus.service.pad_lights import LitNodes, attach_lights
from pigasus.service.service import Service
from pigasus.store import Store
from pigasus.table.source import Source

# Nodes wake the loop when they speak. This bounds how long a tablet's request waits when they do not.
_TURN_S = 0.01


class WaitableSource(Source, LitNodes, Protocol):
    """A source on which the loop can sleep until there is news."""

    def wait(self, timeout_s: float, /) -> None: ...


class RealTable:
    """An `Engine` that ticks the service whenever a node has spoken."""

    def __init__(self, store: Store, source: WaitableSource, rig: str = "") -> None:
        self._source = source
        self.service = Service(store, source, rig)
        attach_lights(self.service, source)

    def turn(self) -> None:
        self._source.wait(_TURN_S)
        self.service.tick()
