"""An open-drain interrupt line, which several readers may share."""

from collections.abc import Callable, Sequence

from pigasus.sim.rc522 import SimRc522


class IrqLine:
    """Low while any reader pulls it, so one pending reader hides the edges of all the others."""

    def __init__(self, readers: Sequence[SimRc522], on_change: Callable[[bool], None]) -> None:
        """`on_change(low)` is called with the readers' clock at the edge."""
        self.low = False
        self._readers = readers
        self._on_change = on_change
        self._broken: dict[SimRc522, bool] = {}
        for reader in readers:
            reader.on_irq = self._look

    def cut(self, reader: SimRc522, stuck_low: bool) -> None:
        self._broken[reader] = stuck_low
        self._look()

    def mend(self, reader: SimRc522) -> None:
        self._broken.pop(reader, None)
        self._look()

    def _look(self) -> None:
        low = any(self._broken.get(reader, reader.irq_low) for reader in self._readers)
        if low != self.low:
            self.low = low
            self._on_change(low)
