"""The doctor's access to a simulated table, for trying it without hardware."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from pigasus.diagnosis.findings import Finding, ok
from pigasus.doctor.access import RunningNodes
from pigasus.link.links import NodeLinks
from pigasus.rig import NodeConfig
from pigasus.sim.computer import SimComputer
from pigasus.sim.faults import parse
from pigasus.sim.hand import Hand
from pigasus.sim.rigs import SimRig, make_rig
from pigasus.table.source import Batch, ReaderHealth, ScanSettings
from pigasus_node.board import Board

_SLOWLY = Hand(speed_m_per_s=0.25)
_ON_TOP = Hand(speed_m_per_s=0.5, on_top=True)
_FIRST_TOUCH_US, _NEXT_TOUCH_US = 500_000, 35_000
_LAST_LIES_US = 870_000


class SimulatedAccess:
    """Uses the boards and nodes of a `SimRig`."""

    simulated = True

    def __init__(self, model: SimRig) -> None:
        self.model = model
        self.rig = model.rig
        self.reached = list(model.rig.nodes)
        self.stickers: dict[str, int] = {}
        """By UID, the pads on which a hand lowers a sticker once the watch has begun."""

    @property
    def default_watch_s(self) -> float:
        """Long enough for the last sticker to come down and be measured."""
        return (_FIRST_TOUCH_US + _NEXT_TOUCH_US * len(self.rig.readers) + _LAST_LIES_US) / 1e6

    @classmethod
    def with_stickers(cls, rig: str | Path, faults: Sequence[str] = ()) -> "SimulatedAccess":
        """A table with a sticker for every pad. A fault is written with a pad's number: `noise 5 0.3`."""
        model, chance = make_rig(rig), Random(0)
        table = cls(model)
        table.stickers = {_sticker(chance): reader.pad for reader in model.rig.readers}
        for words in faults:
            model.fault(*parse(words))
        return table

    def check_host(self) -> Iterator[Finding]:
        costs = self.model.machines[0].costs.name
        yield ok(
            "simulated", f"The table is simulated, at the assumed costs of a {costs}. No hardware is used."
        )

    @contextlib.contextmanager
    def board(self, node: NodeConfig) -> Iterator[Board]:
        machine = self.model.machines[self.rig.nodes.index(node)]
        _restart(machine)
        yield machine.board
        _restart(machine)

    @contextlib.contextmanager
    def scanning(self) -> Iterator[RunningNodes]:
        self.model.now_us = round(max(machine.clock.now_us for machine in self.model.machines))
        for machine in self.model.machines:
            machine.clock.run_until(self.model.now_us)
        self.model.restart_host()
        # Far sooner after each other than a person would, so the nodes take turns.
        for turn, (uid, pad) in enumerate(sorted(self.stickers.items(), key=self._place_on_node)):
            self.model.land(uid, pad, self.model.now_us + _FIRST_TOUCH_US + turn * _NEXT_TOUCH_US, _SLOWLY)
        yield _SimulatedNodes(self.model)

    @contextlib.contextmanager
    def stacks_on(self, pads: Sequence[int]) -> Iterator[int]:
        model, chance = self.model, Random(1)
        uppers = {_sticker(chance): pad for pad in pads}
        touch_us = model.now_us + _ON_TOP.approach_us
        for uid, pad in uppers.items():
            touch_us = model.land(uid, pad, touch_us + _NEXT_TOUCH_US, _ON_TOP)
        yield touch_us - model.source.origin_us
        for uid in uppers:
            model.lift(uid)

    def _place_on_node(self, sticker: tuple[str, int]) -> int:
        reader = self.rig.readers[sticker[1]]
        return self.rig.node(reader.node).readers.index(reader)


def _sticker(chance: Random) -> str:
    return "04" + chance.randbytes(6).hex().upper()


def _restart(machine: SimComputer) -> None:
    if machine.plugged:
        machine.switch_off()
        machine.boot()


class _SimulatedNodes:
    """The simulated table's source. Its `wait` moves the virtual clock."""

    def __init__(self, model: SimRig) -> None:
        self._model = model
        self.links: NodeLinks = model.source.links
        self.presence_lag_us = model.source.presence_lag_us

    def now_us(self) -> int:
        return self._model.source.now_us()

    def poll(self) -> Batch:
        return self._model.source.poll()

    def configure(self, settings: ScanSettings) -> None:
        self._model.source.configure(settings)

    def health(self) -> Mapping[int, ReaderHealth]:
        return self._model.source.health()

    def wait(self, timeout_s: float) -> None:
        self._model.run_until(self._model.now_us + round(timeout_s * 1e6))
