"""A whole simulated table from a rig file: real nodes and real links round modelled readers and cables."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from operator import attrgetter
from pathlib import Path

from pigasus.link.links import NodeLinks
from pigasus.rig import BoardKind, Rig, load_rig
from pigasus.sim import faults
from pigasus.sim.board import TICKS
from pigasus.sim.cable import USB, SimCable
from pigasus.sim.clock import Clock
from pigasus.sim.computer import SimComputer
from pigasus.sim.costs import PI_4, PICO, Costs
from pigasus.sim.coupling import tag_reach
from pigasus.sim.field import RfField
from pigasus.sim.hand import Hand
from pigasus.sim.pixels import Rgb
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.tag_in_field import TagInField
from pigasus.sim.tags import SimTag
from pigasus.sim.wired_readers import WiredReaders
from pigasus.table.sightings import CENTRE, Sighting
from pigasus.table.source import Batch, ReaderHealth, ScanSettings

LONGEST_WAIT_US = 10_000
"""The host looks at its links when a line comes, and otherwise this often."""
OUTAGE_US = 10_000
_next_us = attrgetter("next_us")


class SimSource:
    """The real `NodeLinks` on simulated cables. It reads lines as they come, however seldom it is polled."""

    def __init__(self, rig: "SimRig", origin_us: int) -> None:
        self.origin_us = origin_us
        """The true time at which the host's clock read 0."""
        self._rig = rig
        self._sightings: list[Sighting] = []
        self._horizon_us = 0
        self.links = NodeLinks(rig.rig, rig.cables, self.now_us)

    @property
    def presence_lag_us(self) -> int:
        return self.links.presence_lag_us

    def now_us(self) -> int:
        return self._rig.now_us - self.origin_us

    def listen(self) -> None:
        batch = self.links.poll()
        self._sightings += batch.sightings
        self._horizon_us = batch.horizon_us

    def poll(self) -> Batch:
        sightings, self._sightings = self._sightings, []
        return Batch(sightings, self._horizon_us)

    def configure(self, settings: ScanSettings) -> None:
        self.links.configure(settings)
        self.listen()

    def health(self) -> Mapping[int, ReaderHealth]:
        return self.links.health()


class SimRig:
    """Runs every node and the host's links on one virtual clock, and lets a test move
    tags and cause faults.
    """

    def __init__(
        self, rig: Rig, seed: int, pi: Costs, make: Rc522Make, tag: SimTag, wrap_us: int | None
    ) -> None:
        self.rig = rig
        self.now_us = 0
        self.machines = [
            SimComputer(
                WiredReaders(node, Clock(), seed, make),
                PICO if node.board is BoardKind.PICO else pi,
                seed,
                lambda: self.now_us,
            )
            for node in rig.nodes
        ]
        self._machine_of = {pad: machine for machine in self.machines for pad in machine.hardware.by_pad}
        self.readers = {pad: machine.hardware.by_pad[pad] for pad, machine in self._machine_of.items()}
        self._tag = tag
        self._seed = seed
        self._visits: dict[str, tuple[int, TagInField]] = {}
        self._listen_us = 0
        # A node hears of another only through the host, so it may get ahead by two crossings of a cable.
        self._stride_us = 2 * USB.least_us if len(self.machines) > 1 else LONGEST_WAIT_US
        for machine in self.machines:
            machine.boot(first_tick=None if wrap_us is None else -wrap_us % TICKS)
        self.source = SimSource(self, 0)

    def cables(self) -> list[SimCable]:
        return [machine.cable for machine in self.machines if not machine.cable.gone]

    def run_until(self, until_us: int) -> None:
        machines = self.machines
        while True:
            host_us = min(self._listen_us, *(machine.cable.due_us for machine in machines))
            machine = min(machines, key=_next_us)
            if machine.next_us < host_us and machine.next_us <= until_us:
                machine.run_before(min(host_us, until_us + 1, machine.next_us + self._stride_us))
            elif host_us <= until_us:
                self.now_us = max(self.now_us, ceil(host_us))
                self._listen_us = self.now_us + LONGEST_WAIT_US
                self.source.listen()
            else:
                break
        self.now_us = max(self.now_us, until_us)

    def put(self, uid: str, reader: int, at_us: int | None = None, mat: bool = False) -> int:
        """Makes a tag appear on a reader. Returns when it does, which is later than asked if that time has
        passed.
        """
        tag, chip = self.tag(uid, mat), self.readers[reader]
        at_us = ceil(max(at_us or 0, self.now_us, chip.sent_us - tag.wake_us + 1))
        if self._visits.get(uid.upper(), (None,))[0] != reader:
            self.lift(uid, at_us)
            self._visits[uid.upper()] = reader, chip.field.put(tag, at_us)
        return at_us

    def land(self, uid: str, reader: int, at_us: int | None, hand: Hand, mat: bool = False) -> int:
        """Brings a tag down by hand, and returns when it touches. It leaves its old place as the hand sets
        out.
        """
        at_us = hand.touch_us(at_us, self.now_us)
        self.lift(uid, at_us - hand.approach_us)
        self._visits[uid.upper()] = reader, self.readers[reader].field.land(self.tag(uid, mat), at_us, hand)
        return at_us

    def nudge(self, uid: str, at_us: int, off_mm: float, up_mm: float, for_us: int) -> None:
        reader, visit = self._visits[uid.upper()]
        self.readers[reader].field.nudge(visit, max(at_us, self.now_us), off_mm, up_mm, for_us)

    def lift(self, uid: str, at_us: int | None = None) -> None:
        if lying := self._visits.pop(uid.upper(), None):
            lying[1].leave_us = max(at_us or 0, self.now_us)

    def tag(self, uid: str, mat: bool = False) -> SimTag:
        return replace(self._tag, uid=bytes.fromhex(uid), mat=mat, reach=tag_reach(self._seed, uid))

    def set_range(self, reader: int, range_mm: float) -> None:
        """Sets how far a reader reaches, for the tags that come from now on."""
        self.readers[reader].field.range_mm = range_mm

    def shining(self) -> dict[int, Rgb]:
        """By pad, what its pixel shows. Dark ones are left out."""
        return {pad: rgb for machine in self.machines for pad, rgb in machine.hardware.pixels.by_pad.items()}

    def hold_button(self, down: bool) -> None:
        for machine in self.machines:
            machine.hardware.button_down = down

    def fault(self, kind: str, where: int | None = None, value: float | None = None) -> None:
        faults.look_up(kind)
        faults.check_value(kind, value)
        self._set(kind, where, True, value)

    def mend(self, kind: str, where: int | None = None) -> None:
        self._set(kind, where, False, None)

    def power_cut(self) -> None:
        for machine in self.machines:
            self._catch_up(machine)
            was_plugged = machine.plugged
            if was_plugged:
                machine.switch_off()
            for chip in machine.hardware.chips:
                chip.deaf = False
                chip.brown_out()
                chip.field.blink(machine.clock.now_us, OUTAGE_US)
            if was_plugged:
                machine.boot(after_us=OUTAGE_US)
        self.source = SimSource(self, self.now_us)

    def restart_host(self) -> None:
        for machine in self.machines:
            machine.reconnect()
        self.source = SimSource(self, self.source.origin_us)

    def _set(self, kind: str, where: int | None, on: bool, value: float | None) -> None:
        if faults.look_up(kind).of_node:
            count = len(self.machines)
            if where is None or not 1 <= where <= count:
                nodes = "only node 1" if count == 1 else f"the nodes 1 to {count}"
                raise faults.refuse(
                    f"The fault {kind} needs a node, and the rig {self.rig.name} has {nodes}."
                )
            faults.set_on_node(self._catch_up(self.machines[where - 1]), kind, on, value)
        elif where is None or where not in self.readers:
            raise faults.refuse(f"The fault {kind} needs one of the pads of the rig {self.rig.name}.")
        else:
            machine = self._catch_up(self._machine_of[where])
            faults.set_on_reader(machine, where, self._field_beside(where), kind, on, value)

    def _field_beside(self, pad: int) -> RfField | None:
        """Of the next pad clockwise. A ring of one pad has only the centre beside it."""
        others = (other for other in (pad + 1, 1, CENTRE) if other != pad and other in self.readers)
        return next((self.readers[other].field for other in others), None)

    def _catch_up(self, machine: SimComputer) -> SimComputer:
        machine.clock.run_until(self.now_us)
        machine.hardware.catch_up()
        return machine


def make_rig(
    name: str | Path | Rig,
    seed: int = 0,
    *,
    pi: Costs = PI_4,
    make: Rc522Make | None = None,
    tag: SimTag | None = None,
    wrap_us: int | None = None,
) -> SimRig:
    """Simulates any rig, also given its file or a bundled rig's name.

    Every tag is like `tag`, but for its UID and reach. The nodes' counters wrap at `wrap_us`, or when the
    seed says.
    """
    rig = name if isinstance(name, Rig) else load_rig(name)
    if others := [node.id for node in rig.nodes if node.board is BoardKind.OTHER]:
        raise faults.refuse(f'The node {others[0]} has board = "other", so it cannot be simulated. Run it.')
    return SimRig(rig, seed, pi, make or Rc522Make(), tag or SimTag(bytes(7)), wrap_us)
