"""Listens to a table on its real ports, as the service does, and remembers what it heard."""

import threading
import time

from pigasus.link.ports import open_source
from pigasus.table.sightings import ReaderBlind, TagArrived, TagMissing, TagsListed
from pigasus.table.source import Pace, ScanSettings
from pigasus.table.touch.timer import TouchTimer

# Only a failing test waits this long, so it can be generous to a loaded machine.
PATIENCE_S = 30


def until(condition, what):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, f"Waited in vain until {what() if callable(what) else what}."
        time.sleep(0.02)
    return result


def soon(condition, limit_s=PATIENCE_S / 6):
    """Whether it comes true within a time that a person would still wait for."""
    deadline_s = time.monotonic() + limit_s
    while not condition() and time.monotonic() < deadline_s:
        time.sleep(0.02)
    return bool(condition())


class Ears:
    """It has a thread, so that it goes on while a person reads a prompt."""

    def __init__(self, rig, record=None, touches=False):
        """With `touches` it hears when tags come down, and otherwise when they enter the field."""
        self.rig = rig
        self.heard = []
        self.working = frozenset()
        self.lying = frozenset()
        self.health = self.nodes = {}
        self.racing = False
        self.source = open_source(rig, record)
        self.stage = TouchTimer(self.source) if touches else self.source
        self._open = True
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._open:
            self._open = False
            self._thread.join(PATIENCE_S)
            assert not self._thread.is_alive(), "Listening to the ports has hung."
            self.source.close()

    def until_all_work(self):
        pads = {reader.pad for reader in self.rig.readers}
        until(lambda: self.working == pads, lambda: f"pads {sorted(pads - self.working)} work")

    def until_lying(self, pads_by_uid):
        wanted = set(pads_by_uid.items())
        until(lambda: self.lying == wanted, lambda: f"it reads {sorted(wanted)}, not {sorted(self.lying)}")

    def since(self, count, kind):
        return [sighting for sighting in self.heard[count:] if isinstance(sighting, kind)]

    def _listen(self):
        while self._open:
            pace = Pace.RACING if self.racing else Pace.WATCHING
            self.stage.configure(ScanSettings((pace,) * len(self.rig.readers), frozenset(), in_round=True))
            self.source.wait(1)
            for sighting in self.stage.poll().sightings:
                self.heard.append(sighting)
                self._follow(sighting)
            self.health, self.nodes = self.source.health(), self.source.links.nodes()

    def _follow(self, sighting):
        match sighting:
            case TagArrived(pad, uid):
                self.lying |= {(uid, pad)}
            case TagMissing(pad, uid):
                self.lying -= {(uid, pad)}
            case ReaderBlind(pad):
                self.working -= {pad}
            case TagsListed(pad, uids):
                self.lying = frozenset({t for t in self.lying if t[1] != pad} | {(uid, pad) for uid in uids})
                self.working |= {pad}
