"""What `pigasus bench` measures, cut into jobs that can run side by side."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import ceil
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeAlias

from pigasus.bench import cpu, fairness, work
from pigasus.bench.leads import SmallestLead, smallest_lead
from pigasus.bench.node_contender import NodeContender
from pigasus.bench.peers import STOCK_LIBRARIES, StockContender, StockLibrary
from pigasus.bench.races import Contender, RaceResult
from pigasus.bench.soak import SoakRecord, soak
from pigasus.bench.table_races import RaceResults, run_table
from pigasus.bench.touch_races import CASES, HEAT_SIZE, HEATS_PER_TABLE, TouchCase, touch_heats
from pigasus.sim.costs import PI_3, PI_4, PI_5, Costs

RIGS = ("pi", "pico", "pi-plain")
TOUCH_RIGS = ("pi", "pico")
STOCK = "tuned stock"
HEAT_SIZES = (1, 8)
TARGETS_US = {"pi": (900, 1500), "pico": (750, 2000), "pi-plain": (4000, 5000)}
MIXED_RACES = 10
"""Times as many races at mixed leads as at each smallest lead."""
_TABLES_PER_SEED = 10_000
_COMPARED_CASES = ("plain", "hover")
"""The others differ only in what timing by entry never uses: the receiver's steps, and a set-up."""

Progress: TypeAlias = Callable[[int, int, str], None]


@dataclass(frozen=True)
class BuildVariant:
    """A rig, the Pi that runs it, and whether its trait cards have tags."""

    rig: str
    pi: Costs = PI_4
    tagged: bool = False

    @property
    def name(self) -> str:
        host = "" if self.rig == "pico" else f", {self.pi.name}"
        return f"{self.rig}{host}{', tagged cards' if self.tagged else ''}"


BUILDS = (
    *(BuildVariant(rig, tagged=tagged) for rig in RIGS for tagged in (False, True)),
    *(BuildVariant(rig, pi) for rig in ("pi", "pi-plain") for pi in (PI_5, PI_3)),
)


@dataclass
class Figures:
    """The results of `bench leads` and `bench effort`."""

    races: int
    leads: dict[tuple[BuildVariant | StockLibrary, int], SmallestLead] = field(default_factory=dict)
    mixed: dict[str, list[RaceResult]] = field(default_factory=dict)
    awake: dict[str, work.AwakeShares] = field(default_factory=dict)
    replays: dict[str, work.ReplaySpeed] = field(default_factory=dict)
    cycles: dict[str, cpu.CycleCost] = field(default_factory=dict)
    cpu_s: float = 0


@dataclass
class TouchFigures:
    """The results of `bench touch`."""

    rows: dict[tuple[str, str], list[RaceResult]] = field(default_factory=dict)
    """By case and contender."""
    accounts: list[tuple[RaceResult, str]] = field(default_factory=list)
    cpu_s: float = 0


@dataclass(frozen=True)
class BenchJob:
    """Work for one process. What `run` returns is stored as `into[key]`."""

    name: str
    run: Callable[[], Any]
    into: dict[Any, Any]
    key: Any


def leads(seed: int, races: int, rigs: Collection[str], progress: Progress) -> Figures:
    """The stock libraries run only beside all of the rigs."""
    figures = Figures(races)
    figures.cpu_s = _run(list(_lead_jobs(figures, seed, rigs)), progress)
    return figures


def effort(seed: int, progress: Progress) -> Figures:
    figures = Figures(0)
    figures.cpu_s = _run(list(_effort_jobs(figures, seed)), progress)
    return figures


def touches(
    seed: int, races: int, rigs: Sequence[str], cases: Sequence[str], progress: Progress
) -> TouchFigures:
    found, runs, jobs = TouchFigures(), dict[tuple[str, str, int], RaceResults](), []
    contenders: dict[str, Callable[[TouchCase, int, int], RaceResults]] = {
        rig: partial(run_table, rig) for rig in rigs
    }
    contenders |= {f"{rig} by entry": partial(_by_entry, rig) for rig in rigs}
    if folder := STOCK_LIBRARIES[0].folder():
        contenders[STOCK] = partial(_by_stock, folder)
    for case in (CASES[name] for name in cases):
        heats = ceil(races * case.share / HEAT_SIZE)
        for name, run in contenders.items():
            if name not in rigs and case.name not in _COMPARED_CASES:
                continue
            for first in range(0, heats, HEATS_PER_TABLE):
                # Each case begins with the same tables and hands, and no two seeds share any.
                table = seed * _TABLES_PER_SEED + first // HEATS_PER_TABLE
                job = partial(run, case, table, min(HEATS_PER_TABLE, heats - first))
                jobs.append(
                    BenchJob(f"{name}: {case.name}, table {table}", job, runs, (case.name, name, table))
                )
    found.cpu_s = _run(jobs, progress)
    for each in jobs:
        found.rows.setdefault(each.key[:2], []).extend(runs[each.key].results)
        found.accounts += runs[each.key].accounts
    return found


def soaks(seed: int, hours: float, minutes: float, progress: Progress) -> list[SoakRecord]:
    records: dict[str, SoakRecord] = {}
    seconds = {"ideal": hours * 3600} | dict.fromkeys(RIGS, minutes * 60)
    _run([BenchJob(rig, partial(soak, rig, seconds[rig], seed), records, rig) for rig in seconds], progress)
    return [records[rig] for rig in seconds]


def _run(jobs: list[BenchJob], progress: Progress) -> float:
    """On all cores. Gives the CPU time that it took."""
    total_s, pool = 0.0, ProcessPoolExecutor(mp_context=get_context("spawn"))
    progress(0, len(jobs), "starting")
    try:
        running = {pool.submit(_timed, job.run): job for job in jobs}
        for done, future in enumerate(as_completed(running), 1):
            job = running[future]
            job.into[job.key], cpu_s = future.result()
            total_s += cpu_s
            progress(done, len(jobs), f"{job.name} ({cpu_s:.0f} s)")
    finally:
        pool.shutdown(cancel_futures=True)
    return total_s


def _lead_jobs(figures: Figures, seed: int, rigs: Collection[str]) -> Iterator[BenchJob]:
    races = figures.races
    for n, rig in enumerate(RIGS):
        share = len(range(n, races * MIXED_RACES, len(RIGS)))
        if rig in rigs:
            yield BenchJob(f"{rig}: mixed leads", partial(_mixed, rig, seed + n, share), figures.mixed, rig)
    contenders: list[BuildVariant | StockLibrary] = [build for build in BUILDS if build.rig in rigs]
    contenders += [peer for peer in STOCK_LIBRARIES if peer.folder() and set(rigs) == set(RIGS)]
    for contender in contenders:
        for size in HEAT_SIZES:
            run = partial(_lead, contender, seed, size, races)
            yield BenchJob(f"{contender.name}: {size} at a time", run, figures.leads, (contender, size))


def _effort_jobs(figures: Figures, seed: int) -> Iterator[BenchJob]:
    for rig in RIGS:
        yield BenchJob(f"{rig}: time awake", partial(work.awake, rig, seed), figures.awake, rig)
        yield BenchJob(f"{rig}: replay", partial(work.replay, rig, seed, 1), figures.replays, rig)
    yield BenchJob("ideal: replay", partial(work.replay, "ideal", seed, 5), figures.replays, "ideal")
    for rig in cpu.RIGS:
        yield BenchJob(f"{rig}: the scanner's CPU", partial(cpu.cycle, rig), figures.cycles, rig)


def _timed(run: Callable[[], Any]) -> tuple[Any, float]:
    began_s = time.process_time()
    return run(), time.process_time() - began_s


def _by_entry(rig: str, case: TouchCase, seed: int, heats: int) -> RaceResults:
    return _touches_on(NodeContender(rig, PI_4, False, seed, by_entry=True), case, seed, heats)


def _by_stock(folder: Path, case: TouchCase, seed: int, heats: int) -> RaceResults:
    return _touches_on(StockContender(STOCK_LIBRARIES[0], folder, seed=seed), case, seed, heats)


def _touches_on(contender: Contender, case: TouchCase, seed: int, heats: int) -> RaceResults:
    return RaceResults(
        [result for heat in islice(touch_heats(case, seed), heats) for result in contender.run(*heat)]
    )


def _mixed(rig: str, seed: int, races: int) -> list[RaceResult]:
    return fairness.mixed_races(NodeContender(rig, PI_4, False, seed), seed, races)


def _lead(contender: BuildVariant | StockLibrary, seed: int, size: int, races: int) -> SmallestLead:
    curve_races = max(1, races // 10) if size == 1 else 0
    if isinstance(contender, StockLibrary):
        folder = contender.folder()
        assert folder
        return smallest_lead(StockContender(contender, folder), seed, size, races, curve_races)
    nodes = NodeContender(contender.rig, contender.pi, contender.tagged, seed)
    return smallest_lead(
        nodes, seed, size, races, curve_races if contender == BuildVariant(contender.rig) else 0
    )
