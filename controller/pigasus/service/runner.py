"""Runs the loop on a thread of its own. Everything else asks it for things, and reads what it publishes."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from pydantic_core import to_json

from pigasus.notify import Notifier
from pigasus.service.outputs import Outputs
from pigasus.service.service import Service
from pigasus.service.state import table_state
from pigasus.service.table_lobby import TableLobby
from pigasus.service.upkeep import Upkeep
from pigasus.words import Refused, tr

Result = TypeVar("Result")
log = logging.getLogger(__name__)

PATIENCE_S = 1800
"""The longest that a call may hold the loop up. The largest restore writes gigabytes to an SD card."""


class Engine(Protocol):
    """A table, real or modelled, in real time."""

    @property
    def service(self) -> Service: ...

    def turn(self) -> None:
        """Waits for a few milliseconds at most, and ticks the service."""


class Runner:
    """Owns the service's thread, and is the publisher's output to the tablets."""

    def __init__(self, engine: Engine, outputs: Outputs | None = None) -> None:
        """Without `outputs`, nothing leaves the process but by the web."""
        self.engine = engine
        self._outputs = outputs
        self.state = ""
        """The latest state as JSON. It is replaced only when all that it shows is on the disk."""
        self.on_state: Callable[[], None] = lambda: None
        self.on_failure: Callable[[], None] = lambda: None
        self.failed = False
        self._calls: queue.SimpleQueue[tuple[Callable[[Service], Any], Future[Any]]] = queue.SimpleQueue()
        self._upkeep = self._attach()
        self._stopping = False
        self._thread = threading.Thread(target=self._loop, name="service", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._thread.join()
        self._close_outputs()

    def call(self, work: Callable[[Service], Result]) -> Result:
        """Runs `work` on the service's thread, and returns its result."""
        answer: Future[Result] = Future()
        self._calls.put((work, answer))
        return self.wait(answer)

    def wait(self, answer: Future[Result]) -> Result:
        """Raises `Refused` if the loop has died, or does not get round to it."""
        for _ in range(PATIENCE_S * 4):
            try:
                return answer.result(0.25)
            except TimeoutError:
                if not self._thread.is_alive():
                    break
        raise Refused("restarting", tr("The table is restarting. Try again in a moment."))

    def fresh_state(self) -> str:
        """With the game's clock as it stands now."""
        return self.call(_encoded)

    def _loop(self) -> None:
        notifier = Notifier()
        try:
            while not self._stopping:
                self.engine.turn()
                if self.engine.service is not self._upkeep.service:
                    # The demo has had a power cut.
                    self._close_outputs()
                    self._upkeep = self._attach()
                self._upkeep.tick()
                self._answer_calls()
                notifier.progress()
        except Exception:
            # The journal holds all that was shown, so a fresh process is the safest way on.
            log.exception("The service's loop failed")
            self.failed = True
            self.on_failure()

    def _answer_calls(self) -> None:
        for _ in range(self._calls.qsize()):
            work, answer = self._calls.get()
            try:
                result = work(self.engine.service)
            except Exception as error:
                answer.set_exception(error)
            else:
                answer.set_result(result)

    def _close_outputs(self) -> None:
        if self._outputs:
            self._outputs.close(self._upkeep.service)

    def _attach(self) -> Upkeep:
        service = self.engine.service
        if self._outputs:
            self._outputs.start(service)

        def publish(_: object) -> None:
            self.state = _encoded(service)
            self.on_state()

        service.publisher.subscribe(publish)
        service.show.on_tablets = True
        service.show.speakers.append(service.speaker)
        TableLobby(service)
        service.publisher.mark_changed()
        return Upkeep(service)


def _encoded(service: Service) -> str:
    return to_json(table_state(service)).decode()
