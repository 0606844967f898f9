"""The same races for the stock packages: ask each reader in turn, and the first UID read on a pad wins."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from random import Random

from pigasus.bench.races import Heat, PlannedTouch, RaceGrade, RaceResult, raced_pads
from pigasus.bench.stock import stock_driver
from pigasus.bundled import bundled
from pigasus.sim.clock import Clock
from pigasus.sim.costs import PI_4
from pigasus.sim.coupling import reader_range_mm, tag_reach
from pigasus.sim.field import RfField
from pigasus.sim.rc522 import SimRc522
from pigasus.sim.tag_in_field import TagInField
from pigasus.sim.tags import SimTag
from pigasus.table.sightings import CENTRE


@dataclass(frozen=True)
class StockLibrary:
    """A published RC522 package, and how it is set up for the comparison."""

    name: str
    package: str
    prefix: str
    """Of its methods' names."""
    short_timer: bool = False

    def folder(self) -> Path | None:
        places = (bundled(".tools/peers"), Path(sys.prefix, "peers"))
        return next((place / self.package for place in places if (place / self.package).is_dir()), None)


STOCK_LIBRARIES = (
    StockLibrary("mfrc522-python, 0.5 ms timer", "mfrc522-python", "", short_timer=True),
    StockLibrary("mfrc522-python", "mfrc522-python", ""),
    StockLibrary("mfrc522", "mfrc522", "MFRC522_"),
)


class StockContender:
    """Runs races with a stock library on modelled readers.

    A request to an empty reader always takes the same time, so it is simulated once and then only charged.
    """

    def __init__(self, peer: StockLibrary, folder: Path, shortcut: bool = True, seed: int = 0) -> None:
        """The seed chooses the readers' ranges, as it does for a rig."""
        self._peer, self._shortcut = peer, shortcut
        self._clock = Clock()
        self._readers = [
            SimRc522(self._clock, RfField(Random(f"{seed} field {pad}"), reader_range_mm(seed, pad)))
            for pad in (CENTRE, *raced_pads())
        ]
        self._drivers = [stock_driver(folder, reader, PI_4) for reader in self._readers]
        for driver in self._drivers if peer.short_timer else ():
            driver.WriteReg(driver.TReloadRegL, 0)
        self._clock.spend(5100)
        began_us = self._clock.now_us
        self._read(0)
        self._empty_us = self._clock.now_us - began_us
        self.sweep_us = len(self._readers) * self._empty_us

    def run(self, heat: Heat, leads_us: Sequence[int]) -> list[RaceResult]:
        clock = self._clock
        start_us = clock.now_us + heat.phase * self.sweep_us
        come = {touch.uid: self._bring(touch, start_us) for touch in heat.touches(leads_us)}
        running = {
            race.pad: (race, lead_us, [come[uid] for uid in race.uids])
            for race, lead_us in zip(heat.races, leads_us, strict=True)
        }
        results: dict[int, RaceResult] = {}
        while len(results) < len(running):
            for pad, reader in enumerate(self._readers):
                first_us = min(visit.enter_us for visit in running[pad][2]) if pad in running else inf
                if self._shortcut and first_us > clock.now_us + 1000:
                    clock.spend(self._empty_us)
                    continue
                level = self._read(pad)
                if pad in running and pad not in results:
                    race, lead_us, visits = running[pad]
                    read = [visit.tag.levels[0] for visit in visits]
                    if level in read:
                        winner = read.index(level)
                        results[pad] = RaceResult(
                            race, lead_us, RaceGrade.WRONG if winner else RaceGrade.RIGHT, winner
                        )
                    elif reader.last_request_us >= max(map(_lies_awake_us, visits)):
                        # Both lie there and have answered. With no anticollision, neither will ever be read.
                        results[pad] = RaceResult(race, lead_us, RaceGrade.NONE)
        for _, _, visits in running.values():
            for visit in visits:
                visit.leave_us = clock.now_us
        return [results[race.pad] for race in heat.races]

    def node_of(self, pad: int) -> str:
        return "pi"

    def _bring(self, touch: PlannedTouch, start_us: float) -> TagInField:
        race, uid, hand, at_us = touch
        field, tag = (
            self._readers[race.pad].field,
            SimTag(bytes.fromhex(uid), reach=tag_reach(race.seed, uid)),
        )
        return field.land(tag, start_us + at_us, hand) if hand else field.put(tag, start_us + at_us)

    def _read(self, pad: int) -> bytes | None:
        driver, prefix = self._drivers[pad], self._peer.prefix
        if getattr(driver, f"{prefix}Request")(driver.PICC_REQIDL)[0] != driver.MI_OK:
            return None
        status, level = getattr(driver, f"{prefix}Anticoll")()
        return bytes(level) if status == driver.MI_OK else None


def _lies_awake_us(visit: TagInField) -> float:
    return visit.way.points[-1].at_us + visit.tag.wake_us
