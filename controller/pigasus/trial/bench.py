"""How the trial reaches two readers, under whichever settings it wants to try."""

from typing import Protocol

from pigasus.doctor.access import TableAccess
from pigasus.doctor.real import RealAccess
from pigasus.rig import BoardKind, Rig
from pigasus.trial.settings import Settings

PADS = (0, 1)


def is_bench(rig: Rig) -> bool:
    """A Pico would have to be flashed for each setting, so the readers must be on the Pi's own header."""
    return [node.board for node in rig.nodes] == [BoardKind.PI] and len(rig.readers) == len(PADS)


class Bench(Protocol):
    """Two readers, real or simulated."""

    @property
    def rig(self) -> Rig:
        """As its file describes it."""

    @property
    def simulated(self) -> bool: ...

    def access(self, settings: Settings) -> TableAccess:
        """The doctor's way to the readers, with a node that starts under these settings."""


class RealBench:
    """The readers on this Pi's header."""

    simulated = False

    def __init__(self, rig: Rig) -> None:
        self.rig = rig

    def access(self, settings: Settings) -> TableAccess:
        access = RealAccess(settings.applied_to(self.rig))
        # The first step has checked the host, and no other runs unless that one has passed.
        access.reached = list(access.rig.nodes)
        return access
