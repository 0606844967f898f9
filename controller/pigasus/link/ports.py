"""A real table as a source of sightings: its nodes on a Unix socket or on USB serial ports."""

import contextlib
import select
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from pigasus.link.finder import OpenPort, PortFinder
from pigasus.link.lights import PadColour
from pigasus.link.links import NodeLinks
from pigasus.link.recording import Recorder
from pigasus.rig import Rig
from pigasus.table.source import Batch, ReaderHealth, ScanSettings

LOOK_EVERY_S = 0.25
_LONGEST_WAIT_S = 0.01


def monotonic_us() -> int:
    return time.monotonic_ns() // 1000


class RealSource:
    """`NodeLinks` on real ports and the real clock. A thread looks for ports as they come and go."""

    def __init__(self, rig: Rig, record: Path | None) -> None:
        self.rig = rig
        self.finder = PortFinder(rig)
        self._recorder = Recorder(record, rig, self._ports, monotonic_us) if record else None
        if self._recorder:
            self.links = NodeLinks(rig, self._recorder.ports, self._recorder.now_us)
        else:
            self.links = NodeLinks(rig, self._ports, monotonic_us)
        self._settings: ScanSettings | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_looking, name="ports", daemon=True)
        self._thread.start()

    @property
    def presence_lag_us(self) -> int:
        return self.links.presence_lag_us

    def now_us(self) -> int:
        return monotonic_us()

    def poll(self) -> Batch:
        if self._recorder:
            self._recorder.polling()
        return self.links.poll()

    def configure(self, settings: ScanSettings) -> None:
        if settings == self._settings:
            return
        self._settings = settings
        if self._recorder:
            self._recorder.configuring(settings)
        self.links.configure(settings)

    def shine(self, by_pad: Mapping[int, PadColour]) -> None:
        self.links.shine(by_pad)

    def health(self) -> Mapping[int, ReaderHealth]:
        return self.links.health()

    def wait(self, timeout_s: float) -> None:
        """Returns early on input, and whenever the links are due another poll."""
        if not self._thread.is_alive():
            raise RuntimeError("The search for nodes has ended, so none would be found again.")
        poller = select.poll()
        for port in self._ports():
            poller.register(port.fd, select.POLLIN)
        poller.poll(max(0.0, min(timeout_s, _LONGEST_WAIT_S)) * 1000)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        if self._recorder:
            self._recorder.close()

    def _ports(self) -> list[OpenPort]:
        return [port for port in self.finder.ports if not port.gone]

    def _keep_looking(self) -> None:
        with contextlib.closing(self.finder):
            self.finder.look()
            while not self._closing.wait(LOOK_EVERY_S):
                self.finder.look()


def open_source(rig: Rig, record: Path | None = None) -> RealSource:
    """Returns at once; nodes are taken as they turn up. `record` names a file for all traffic."""
    return RealSource(rig, record)
