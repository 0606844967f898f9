"""Runs heavy work in a short-lived child process, under a cap on memory and time.

The libraries for PDFs, photos and sheets would keep their memory in the service for good, and a long job
would hold up a game. One child runs at a time, so that a Pi with 512 MB has room for it.
"""

import multiprocessing
import os
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from pigasus.words import Malformed, Refused, Text, joined, number, tr

T = TypeVar("T")
Args = TypeVarTuple("Args")

MOST_MB = 200
MOST_IN_QUEUE = 3
"""Requests, including the one that is being worked on."""

_CHECK_EVERY_S = 0.02
_STOP = signal.SIGUSR1

_queue = threading.BoundedSemaphore(MOST_IN_QUEUE)
_running = threading.Lock()


@dataclass(frozen=True, slots=True)
class Task:
    """A kind of heavy work: how long it may take, and what a person is told when it hits a cap."""

    subject: Text
    """Begins a sentence, such as "This photo"."""
    remedy: Text
    most_s: float
    most_mb: int = MOST_MB

    def out_of_memory(self) -> Malformed:
        cause = tr(
            "{subject} needs more than the {mb} MB of memory that the table can spare.",
            subject=self.subject,
            mb=self.most_mb,
        )
        return self._refusal("too-much-memory", cause)

    def out_of_time(self) -> Malformed:
        cause = tr(
            "{subject} takes the table more than {seconds} seconds.",
            subject=self.subject,
            seconds=number(self.most_s),
        )
        return self._refusal("too-slow", cause)

    def crashed(self) -> Malformed:
        cause = tr(
            "{subject} could not be finished, most likely because the table ran out of memory.",
            subject=self.subject,
        )
        return self._refusal("crashed", cause)

    def _refusal(self, code: str, cause: Text) -> Malformed:
        return Malformed(code, joined([cause, self.remedy]))


@contextmanager
def place_in_queue() -> Iterator[None]:
    """A request holds this from before its upload until its work is done. A full queue refuses at once."""
    if not _queue.acquire(blocking=False):
        raise Refused(
            "busy",
            tr("The table is still busy with other photos, sheets or printouts. Try again in a moment."),
        )
    try:
        yield
    finally:
        _queue.release()


def run(task: Task, function: Callable[[*Args], T], *args: *Args) -> T:
    """Calls a module's function in a new child, and returns its result or raises its exception."""
    with started(task) as child:
        return child.call(function, *args)


@contextmanager
def started(task: Task) -> Iterator["Child"]:
    """A child for several calls. It waits for the previous child to end, and has ended when this returns."""
    with _running:
        try:
            # A fork would inherit the service's locks, sockets and open database.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                yield Child(task, pool)
        except BrokenExecutor:
            raise task.crashed() from None


class Child:
    """A running child process. The caps count for all its calls together.

    Its memory is watched from outside. Under a limit of the kernel's an allocation would fail instead, which
    the image decoders report as a damaged file.
    """

    def __init__(self, task: Task, pool: ProcessPoolExecutor) -> None:
        self._task, self._pool = task, pool
        self._deadline_s = time.monotonic() + task.most_s
        self._pid = pool.submit(_prepare, task.most_s).result()

    def call(self, function: Callable[[*Args], T], *args: *Args) -> T:
        future: Future[T] = self._pool.submit(_stoppable, function, args)
        refusal = None
        while not wait([future], _CHECK_EVERY_S).done:
            if refusal := refusal or self._over_cap():
                with suppress(ProcessLookupError):
                    os.kill(self._pid, _STOP)
        if refusal := refusal or self._over_cap():
            raise refusal
        return future.result()

    def _over_cap(self) -> Malformed | None:
        if _memory_mb(self._pid) > self._task.most_mb:
            return self._task.out_of_memory()
        return self._task.out_of_time() if time.monotonic() > self._deadline_s else None


def _memory_mb(pid: int) -> float:
    """In RAM and in swap. It is 0 for a process that has ended, and on a system other than Linux."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    return sum(map(int, re.findall(r"Vm(?:RSS|Swap):\s+(\d+)", status))) * 1024 / 1e6


def _prepare(most_s: float) -> int:
    """Runs in the child, and makes it give way to the game for both the processor and memory."""
    signal.signal(_STOP, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # This ends a child whose parent has been killed.
    signal.alarm(int(most_s) + 10)
    os.nice(10)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    return os.getpid()


def _stoppable(function: Callable[..., T], args: tuple[Any, ...]) -> T:
    """Only the work itself can be stopped: the pool would wait for ever for the rest of half a reply."""
    signal.signal(_STOP, signal.SIG_DFL)
    try:
        return function(*args)
    finally:
        signal.signal(_STOP, signal.SIG_IGN)
