"""A node: its readers, the beat that asks them for newcomers, and the jobs that do all the rest."""

from pigasus_node.board import Board
from pigasus_node.health.monitor import HealthMonitor
from pigasus_node.host.commands import HostCommands
from pigasus_node.host.lights import Lights
from pigasus_node.host.link import Link
from pigasus_node.host.protocol import HostProtocol
from pigasus_node.radio.scripts import Scripts
from pigasus_node.scan.arrival import Arrivals
from pigasus_node.scan.field_sleep import FieldSleep
from pigasus_node.scan.orders import Orders
from pigasus_node.scan.prober import Prober
from pigasus_node.scan.reader import Reader, among, by_bus
from pigasus_node.scan.roll_call import RollCall
from pigasus_node.scan.rota import Rota
from pigasus_node.scan.scheduler import LOST, Job, Scheduler
from pigasus_node.scan.sweep import Sweep
from pigasus_node.scan.tag_tracker import MOST_TAGS
from pigasus_node.ticks import MASK, NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pigasus_node.scan.beat import Beat

_ALIVE_US = 100_000
# A bus gets a roll call for every so many readers, up to three.
_READERS_A_ROLL_CALL = 3


class Node:
    """Puts a scanner together for a board, and runs its loop."""

    def __init__(self, board: Board, settings: "dict[str, Any]", boot: int) -> None:
        """`boot` is a number from 1 to 2**30 - 1 that differs from one start to the next."""
        self._board = board
        self._settings = settings
        self._start(boot)

    def _start(self, boot: int) -> None:
        board, settings = self._board, self._settings
        self._boot = boot
        orders = Orders(bool(settings.get("quiet_field")))
        scripts = Scripts(settings.get("full_resend", False))
        most_lines = 64 + (MOST_TAGS + 2) * len(settings["readers"])
        link = Link(board, settings["id"], boot, most_lines, self._on_report)
        readers = [Reader(board, n, each, orders, link.report) for n, each in enumerate(settings["readers"])]
        beat, scheduler = _beat_and_scheduler(board, readers, scripts)
        prober = Prober(board, beat, Sweep(board, beat, scripts), scheduler, orders, readers, self._on_answer)
        self._scheduler, self._turns = scheduler, scheduler.turns(prober.take_answers)
        arrivals = [Arrivals(board, prober, reader, orders, scripts, self._on_descent) for reader in readers]
        self._arrivals = [Job(each.steps, 0, True) for each in arrivals]
        monitor = HealthMonitor(board, prober, scheduler, orders, settings["broadcast"], link.report)
        commands = HostCommands(board, link, prober, monitor, orders, settings.get("firmware", ""))
        lights = Lights(board, link, scheduler, settings["lights"]) if settings.get("lights") else None
        self._host_job = scheduler.add(HostProtocol(board, link, commands, prober, scheduler, lights).steps)
        scheduler.add(FieldSleep(board, prober, orders, monitor.init.wanted).steps)
        self._roll_calls: "list[tuple[int, Job]]" = []
        for bus in by_bus(readers):
            on_bus = among(readers, bus)
            for index in range(min(3, (len(on_bus) - 1) // _READERS_A_ROLL_CALL + 1)):
                rota = Rota(prober, scheduler, orders, on_bus, index > 0)
                job = scheduler.add(RollCall(board, prober, rota, orders, scripts).steps)
                self._roll_calls.append((bus, job))
        if orders.quiet_field:
            from pigasus_node.scan.quiet_field import QuietField

            scheduler.add(QuietField(board, prober).steps)

    def run(self, alive: "Callable[[], None] | None" = None) -> None:
        """Never returns. Calls `alive` ten times a second while the loop gets round to the host."""
        sleep = self._board.sleep_us
        while True:
            if alive:
                self._scheduler.add(lambda _: self._show_life(alive))
            for sleep_us in self._turns:
                if sleep_us > 0:
                    sleep(sleep_us)
                elif sleep_us:
                    break
            self._start(self._boot % MASK + 1)

    def step(self) -> int:
        """One turn of the loop, for whoever lets the time pass. Returns how long to sleep, or 0."""
        sleep_us = next(self._turns)
        if sleep_us == LOST:
            self._start(self._boot % MASK + 1)
            return 1
        return sleep_us

    def _show_life(self, alive: "Callable[[], None]") -> "Iterator[int]":
        host_due = NEVER
        while True:
            if host_due != self._host_job.wake:
                host_due = self._host_job.wake
                alive()
            yield _ALIVE_US

    def _on_answer(self, reader: Reader) -> None:
        self._scheduler.unpark(self._arrivals[reader.select])

    def _on_descent(self, reader: Reader) -> None:
        for bus, job in self._roll_calls:
            if bus & reader.bit and job.resting:
                self._scheduler.rouse(job)
                return

    def _on_report(self) -> None:
        self._scheduler.rouse(self._host_job)


def _beat_and_scheduler(board: Board, readers: "list[Reader]", scripts: Scripts) -> "tuple[Beat, Scheduler]":
    beat = board.start_beat(scripts.before_request)
    if beat:
        return beat, Scheduler(board, beat)
    # Imported here, so that a Pico need not load them.
    from pigasus_node.scan.loop_beat import LoopBeat
    from pigasus_node.scan.loop_scheduler import LoopScheduler

    loop_beat = LoopBeat(board, readers, scripts.before_request)
    return loop_beat, LoopScheduler(board, loop_beat)
