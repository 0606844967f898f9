"""The stock RC522 packages, unmodified, over stand-ins for `spidev` and `RPi.GPIO` that reach the model."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from pigasus.sim.costs import Costs
from pigasus.sim.rc522 import SimRc522

_SPI_HZ = 1_000_000
"""Both packages' default, and the rigs'."""


class _Spi:
    def __init__(self, reader: SimRc522, costs: Costs) -> None:
        self._reader, self._costs = reader, costs

    def open(self, bus: int, device: int) -> None:
        """The reader was chosen when this was made."""

    def xfer2(self, data: list[int]) -> list[int]:
        self._reader.clock.spend(self._costs.transfer_us + self._costs.byte_us(_SPI_HZ) * len(data))
        return list(self._reader.transfer(data))


def stock_driver(folder: Path, reader: SimRc522, costs: Costs) -> Any:
    """The `MFRC522` object of the package in `folder`, for one reader and on that reader's clock."""
    module = _load(folder / "mfrc522" / "MFRC522.py")
    # Two packages share one import name, and each reader needs its own bus, so each gets its own module.
    vars(module).update(
        spidev=SimpleNamespace(SpiDev=lambda: _Spi(reader, costs)),
        # Its sleeps are so long that their mean lateness will do.
        sleep=lambda seconds: reader.clock.spend(seconds * 1e6 + costs.oversleep_us),
    )
    driver = module.MFRC522()
    driver.logger.handlers.clear()
    return driver


def _load(path: Path) -> ModuleType:
    def ignore(*_: object) -> None:
        """The modules' reset pins are pulled up, so driving one high changes nothing."""

    gpio = SimpleNamespace(OUT=0, getmode=ignore, setmode=ignore, setup=ignore, output=ignore)
    stand_ins: dict[str, Any] = {
        "RPi": SimpleNamespace(GPIO=gpio),
        "RPi.GPIO": gpio,
        "spidev": SimpleNamespace(),
    }
    displaced = {name: sys.modules[name] for name in stand_ins if name in sys.modules}
    spec = importlib.util.spec_from_file_location("stock_mfrc522", path)
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.update(stand_ins)
    try:
        spec.loader.exec_module(module)
    finally:
        for name in stand_ins:
            del sys.modules[name]
        sys.modules.update(displaced)
    return module
