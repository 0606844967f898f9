"""A simulated node as a process of its own, in real time, on the port where the service looks for a real one.

    python -m tests.live_node --rig FILE [--node ID] [--lights FILE]

It is for testing everything above the readers. A test moves tags by replacing `hands.json` in the run
directory, atomically. That file says how things are now, so it still holds after the node has restarted:

    {"04A1B2C3D4E5F6": 3, "04FFEEDDCCBBAA": [3, 8000], "button": true, "faults": [["noise", 5, 0.2]]}

A tag lies on a pad, or comes there so many microseconds after the file is read. With `{"pad": 3,
"speed": 0.3}` a hand brings it down at so many m/s.

With `--lights FILE`, each frame of its lights is added to that file as a line of JSON: the monotonic clock in
microseconds, and what the pads show, as in `[81234567.8, {"3": [163, 13, 15]}]`.
"""

import argparse
import contextlib
import json
import os
import signal
import sys
import time
import tty
from collections import deque
from pathlib import Path
from typing import Any

from pigasus.link.node_socket import NodeSocket, run_directory, socket_path
from pigasus.notify import Notifier
from pigasus.rig import BoardKind, NodeConfig, load_rig
from pigasus.sim import faults
from pigasus.sim.board import TICKS
from pigasus.sim.clock import Clock
from pigasus.sim.computer import SimComputer
from pigasus.sim.costs import PI_4, PICO
from pigasus.sim.hand import Hand
from pigasus.sim.pixels import SimPixels
from pigasus.sim.tag_in_field import TagInField
from pigasus.sim.tags import SimTag
from pigasus.sim.wired_readers import WiredReaders

BURST_US = 2000
"""The model is run in bursts of this length, which spares the machine a wake-up for every request."""
MOST_LAG_US = 20_000


def wall_us() -> float:
    return time.monotonic_ns() / 1000


class Pty:
    """A Pico's USB port: a new terminal at every start, with a link to it where the rig file says."""

    def __init__(self, link: Path) -> None:
        self._link = link
        self.fd, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        os.set_blocking(self.fd, False)
        if link.is_symlink():
            link.unlink()
        # If this process is killed, another program gets the terminal's name. A link through /proc dangles.
        through_proc = Path(f"/proc/{os.getpid()}/fd/{self._far_end}")
        link.symlink_to(through_proc if through_proc.exists() else os.ttyname(self._far_end))

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        try:
            return os.write(self.fd, data[start:end])
        except BlockingIOError:
            return 0

    def receive(self, into: bytearray) -> int:
        try:
            return os.readv(self.fd, [into])
        except BlockingIOError:
            return 0

    def close(self) -> None:
        self._link.unlink(missing_ok=True)
        os.close(self._far_end)
        os.close(self.fd)


class _Wire:
    """Holds bytes back so that none arrives before it was sent, which clock matching needs."""

    def __init__(self, end: NodeSocket | Pty, clock: Clock) -> None:
        self._end, self._clock = end, clock
        self._come: deque[tuple[float, bytes]] = deque()
        self._buffer = bytearray(1024)

    def listen(self) -> None:
        if len(self._come) < 64 and (count := self._end.receive(self._buffer)):
            self._come.append((wall_us(), bytes(self._buffer[:count])))

    def send(self, data: bytes) -> int:
        if (early_us := self._clock.now_us - wall_us()) > 0:
            time.sleep(early_us / 1e6)
        return self._end.send(data, 0, len(data))

    def receive(self, most: int) -> bytes:
        if not self._come or self._come[0][0] > self._clock.now_us:
            return b""
        at_us, data = self._come.popleft()
        if data[most:]:
            self._come.appendleft((at_us, data[most:]))
        return data[:most]


class HandsFile:
    """Applies each new version of `hands.json` to the modelled readers."""

    def __init__(self, path: Path, machine: SimComputer) -> None:
        self._path, self._machine = path, machine
        self._seen: tuple[int, int, int] | None = None
        self._lying: dict[tuple[str, int], TagInField] = {}
        self._faults: set[tuple[Any, ...]] = set()

    def look(self) -> None:
        try:
            status = self._path.stat()
            if (version := (status.st_ino, status.st_mtime_ns, status.st_size)) == self._seen:
                return
            wanted = json.loads(self._path.read_bytes())
        except (OSError, ValueError):
            return
        self._seen = version
        hardware = self._machine.hardware
        hardware.catch_up()
        hardware.button_down = bool(wanted.pop("button", False))
        self._set_faults({tuple(fault) for fault in wanted.pop("faults", ()) if fault[1] in hardware.by_pad})
        self._move(wanted)

    def _move(self, wanted: dict[str, Any]) -> None:
        readers, now_us = self._machine.hardware.by_pad, self._machine.clock.now_us
        before, self._lying = self._lying, {}
        for uid, place in wanted.items():
            hand = Hand(place["speed"]) if isinstance(place, dict) else None
            pad, delay_us = place if isinstance(place, list) else (place["pad"] if hand else place, 0)
            if pad in readers:
                field, tag = readers[pad].field, SimTag(bytes.fromhex(uid))
                visit = before.pop((uid, pad), None)
                self._lying[uid, pad] = visit or (
                    field.land(tag, now_us + hand.approach_us, hand)
                    if hand
                    else field.put(tag, now_us + delay_us)
                )
        for visit in before.values():
            visit.leave_us = now_us

    def _set_faults(self, wanted: set[tuple[Any, ...]]) -> None:
        readers = self._machine.hardware.by_pad
        for on, changed in ((False, self._faults - wanted), (True, wanted - self._faults)):
            for kind, pad, *value in changed:
                beside = readers.get(pad + 1) or readers[min(readers)]
                faults.set_on_reader(self._machine, pad, beside.field, kind, on, value[0] if value else None)
        self._faults = wanted


def log_frames(pixels: SimPixels, path: Path) -> None:
    def log(at_us: float) -> None:
        with path.open("a") as file:
            print(json.dumps([at_us, pixels.by_pad]), file=file)

    pixels.on_frame = log


def run(node: NodeConfig, end: NodeSocket | Pty, lights: Path | None) -> None:
    on_pi, clock = node.board is BoardKind.PI, Clock(wall_us())
    machine = SimComputer(
        WiredReaders(node, clock), PI_4 if on_pi else PICO, os.getpid() ^ time.time_ns(), wall_us
    )
    if lights:
        log_frames(machine.hardware.pixels, lights)
    machine.boot(first_tick=int(clock.now_us) % TICKS if on_pi else 0)
    machine.board.port = wire = _Wire(end, clock)
    hands, notifier = HandsFile(run_directory() / "hands.json", machine), Notifier()
    notifier.ready()
    while True:
        hands.look()
        wire.listen()
        now_us = wall_us()
        if machine.next_us < now_us - MOST_LAG_US:
            # This machine was busy. To the node that is a stall, as it would be on a Pi.
            machine.next_us = now_us - BURST_US
        machine.run_before(now_us)
        notifier.progress()
        time.sleep(max(0.0, max(machine.next_us, now_us + BURST_US) - wall_us()) / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description="A simulated node, for tests.")
    parser.add_argument("--rig", required=True)
    parser.add_argument("--node", help="its id; the rig's first by default")
    parser.add_argument("--lights", type=Path, metavar="FILE", help="where to log what its lights show")
    options = parser.parse_args()
    rig = load_rig(options.rig)
    node = next((node for node in rig.nodes if options.node in (None, node.id)), None)
    if node is None or (node.board is BoardKind.PICO and not node.port):
        parser.error("--node must be a node of the rig, and a Pico needs a port there to put its link at")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    end = NodeSocket(socket_path(node)) if node.board is BoardKind.PI else Pty(Path(str(node.port)))
    with contextlib.closing(end):
        run(node, end, options.lights)


if __name__ == "__main__":
    main()
