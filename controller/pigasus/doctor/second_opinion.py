"""A second opinion on each pad from the `mfrc522` package, which shares no code with our driver.

Only this module loads it. It is under the GPL, and asks for RPi.GPIO, which fails on a Pi 5. So its one
class is loaded by itself, and given our bus in place of the pins and the bus that it would open.
"""

import importlib.util
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from pigasus.bundled import bundled
from pigasus.diagnosis.findings import Finding, ReaderResults, fault, ok, pads_in_words, warning
from pigasus.doctor import registers as r
from pigasus.doctor.registers import Rc522Registers, pulse_reset
from pigasus.rig import NodeConfig
from pigasus_node.board import Board

FOLDER = Path(sys.prefix) / "peers/mfrc522"
TRIES = 3
_READ_COM_IRQ = [0x80 | r.COM_IRQ << 1, 0]
_CASCADE_TAG = 0x88

MISSING = warning(
    "no-second-opinion",
    "The mfrc522 package is not installed, so there is no second opinion.",
    f"Run: {sys.executable} -m pip install --no-deps --target {FOLDER} mfrc522==0.0.7",
)


def load_driver() -> Any | None:
    folders = (FOLDER, bundled(".tools/peers/mfrc522"), *map(Path, sys.path))
    for path in (folder / "mfrc522/MFRC522.py" for folder in folders):
        # Another package has the same import name and other methods.
        if path.is_file() and b"def MFRC522_Anticoll" in path.read_bytes():
            return _load(path).MFRC522
    return None


def _load(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("mfrc522.MFRC522", path)
    assert spec
    assert spec.loader
    unused = {name: ModuleType(name) for name in ("RPi", "RPi.GPIO", "spidev") if name not in sys.modules}
    sys.modules.update(unused)
    try:
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    finally:
        for name in unused:
            del sys.modules[name]
    return module


class _Bus:
    """What the package takes for a `spidev.SpiDev`."""

    def __init__(self, chip: Rc522Registers) -> None:
        self._chip = chip
        self._timed_out: list[int] | None = None

    def xfer2(self, data: list[int]) -> list[int]:
        # On an empty pad it reads ComIrqReg 2,000 times, long after its timer ran out. Over USB that is slow.
        if data == _READ_COM_IRQ and self._timed_out:
            return self._timed_out
        answer = list(self._chip.transfer(bytes(data)))
        self._timed_out = answer if data == _READ_COM_IRQ and answer[1] & r.TIMER_IRQ else None
        if data == [r.COMMAND << 1, 0x0F]:
            # It goes straight on after a soft reset, which not every module allows.
            self._chip.board.sleep_us(r.START_UP_US)
        return answer


def ask(driver: Any, node: NodeConfig, board: Board, by_pad: Mapping[int, ReaderResults]) -> None:
    pulse_reset(board, (1 << len(node.reset_pins)) - 1)
    for select, reader in enumerate(node.readers):
        if by_pad[reader.pad].answers:
            stock = driver.__new__(driver)
            stock.spi = _Bus(Rc522Registers(board, select))
            stock.MFRC522_Init()
            by_pad[reader.pad].second_opinion = _read(stock, board)
            stock.AntennaOff()


def _read(stock: Any, board: Board) -> str:
    for _ in range(TRIES):
        board.sleep_us(r.TAG_WAKES_US)
        if stock.MFRC522_Request(stock.PICC_REQIDL)[0] == stock.MI_OK:
            status, level = stock.MFRC522_Anticoll()
            if status == stock.MI_OK:
                # It knows only the first cascade level.
                return bytes(level[1:4] if level[0] == _CASCADE_TAG else level[:4]).hex().upper()
    return ""


def compare(by_pad: Mapping[int, ReaderResults]) -> Iterator[Finding]:
    both = [
        results
        for results in by_pad.values()
        if results.second_opinion is not None and results.lying is not None
    ]
    if only_theirs := [results.pad for results in both if results.second_opinion and not results.seen]:
        yield fault(
            "only-mfrc522",
            f"mfrc522 reads a tag on {pads_in_words(only_theirs)}, and Pigasus read none.",
            "If the tag lay there all along, the wiring is fine and the fault is Pigasus's. "
            "Try three_writes = false, then broadcast = false, and attach this report to a bug.",
            only_theirs,
        )
    # It takes two tags on a pad for an error.
    if only_ours := [
        results.pad for results in both if results.second_opinion == "" and len(results.lying or ()) == 1
    ]:
        yield warning(
            "only-pigasus",
            f"Pigasus read a tag on {pads_in_words(only_ours)}, and mfrc522 did not.",
            "If the tag was not lifted, it is at the edge of the reader's range. Centre it, or thin the top.",
            only_ours,
        )
    agreed = sum(any(uid.startswith(c.second_opinion or "-") for uid in c.lying or ()) for c in both)
    if agreed:
        yield ok("second-opinion", f"mfrc522 reads the same tag as Pigasus on {agreed} of {len(both)} pads.")
