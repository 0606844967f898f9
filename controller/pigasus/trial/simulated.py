"""The trial's way to a simulated bench."""

from collections.abc import Sequence
from pathlib import Path

from pigasus.doctor.access import TableAccess
from pigasus.doctor.simulated import SimulatedAccess
from pigasus.sim.rigs import SimRig
from pigasus.trial.settings import Settings


class SimulatedBench:
    """Restarts the node of a `SimRig` under each set of settings. What lies on the pads stays there."""

    simulated = True

    def __init__(self, model: SimRig) -> None:
        self.model, self.rig = model, model.rig

    @classmethod
    def with_faults(cls, rig: str | Path, faults: Sequence[str]) -> "SimulatedBench":
        """Faults are written as for the doctor: `stray 0 0.1`."""
        return cls(SimulatedAccess.with_stickers(rig, faults).model)

    def access(self, settings: Settings) -> TableAccess:
        self.model.rig = settings.applied_to(self.rig)
        [machine], [node] = self.model.machines, self.model.rig.nodes
        machine.hardware.node = node
        if machine.plugged:
            machine.switch_off()
            machine.boot()
        return SimulatedAccess(self.model)
