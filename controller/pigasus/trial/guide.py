"""What every step uses: it asks the builder, waits within a limit, and listens to what then lies there."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pigasus.doctor import registers
from pigasus.doctor.registers import Rc522Registers
from pigasus.doctor.scanning import NODES_START_WITHIN_US, SETTLING_US
from pigasus.table.source import Pace
from pigasus.trial.bench import Bench
from pigasus.trial.builder import Answer, Builder, Request
from pigasus.trial.pads import Flaw, Pads, PadView
from pigasus.trial.results import Outcome, Result, StepEnded
from pigasus.trial.settings import Settings

_GAINS_AGAINST_STRAYS_DB = (33, 23, 18)
# Too much gain is known to deafen some modules, so a lower one has its turn too.
_GAINS_AGAINST_SILENCE_DB = (33, 38, 43, 48, 23)


@dataclass(frozen=True)
class Effort:
    """How long the trial waits and listens, and how many landings it wants."""

    limit_s: float = 120
    """For each thing that the builder is asked."""
    settle_s: float = 1
    """For a hand to let go."""
    listen_s: float = 4
    landings: int = 5
    race_s: float = 3
    """While a chip is awaited at racing pace: the time between two slow looks for one that was missed."""


class TrialListener:
    """Is told how the trial goes. This base class ignores it all."""

    def began(self, number: int, title: str, question: str) -> None: ...

    def asked(self, request: Request) -> None: ...

    def waiting(self, pads: Mapping[int, PadView], left_s: float, objection: str, may_say_done: bool) -> None:
        """The builder's turn. With `may_say_done`, the builder can end a wait that should end by itself."""

    def listening(self, pads: Mapping[int, PadView], left_s: float) -> None:
        """The readers' turn."""

    def noted(self, text: str) -> None: ...

    def ended(self, result: Result) -> None: ...

    def offered(self, steps: Mapping[int, tuple[str, Result]], within_s: float) -> None:
        """The builder may now choose one of these to repeat."""


class Repeated(Exception):
    """The builder wants the step from its start."""


class Quit(Exception):
    """The builder wants no more steps."""


class GainChanged(Exception):
    """Another gain has mended a flaw, so whatever was heard at the old gain must be heard again."""


class Guide:
    """Leads the builder through requests, and holds the settings as far as they are found."""

    def __init__(self, bench: Bench, builder: Builder, listener: TrialListener, effort: Effort) -> None:
        self.bench, self.builder, self.listener, self.effort = bench, builder, listener, effort
        self.settings = Settings()
        self.failed_gains_db: set[int] = set()
        self.chips: set[str] = set()
        """The UIDs that are known to be chips."""

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    @contextlib.contextmanager
    def scanning(self, **trying: Any) -> Iterator[Pads]:
        """Runs the real scanner, under the settings so far and those that the step is `trying`."""
        with self.bench.access(replace(self.settings, **trying)).scanning() as nodes:
            pads = Pads(nodes)
            until_s = pads.now_s() + NODES_START_WITHIN_US / 1e6
            pads.poll()
            while pads.failure and pads.now_s() < until_s:
                pads.poll()
            until_s = pads.now_s() + SETTLING_US / 1e6
            while not pads.surveyed and pads.now_s() < until_s:
                pads.poll()
            yield pads

    @contextlib.contextmanager
    def registers(self) -> Iterator[list[Rc522Registers]]:
        """Both readers with the scanner stopped, their fields on and their gain set."""
        access = self.bench.access(self.settings)
        [node] = access.rig.nodes
        with access.board(node) as board:
            chips = list(registers.switched_on(board, node).values())
            for chip in chips:
                chip[registers.RF_CFG] = registers.RX_GAIN[self.settings.gain_db] << 4 | 0x08
            yield chips

    def waiting(self, pads: Pads, request: Request, may_say_done: bool = False) -> Iterator[bool]:
        """Makes the request. Then it yields after each poll whether the builder has just said "done".

        It ends the step when the time is up. What is heard to lie as wanted already is not asked aloud.
        """
        self.builder.ask(request)
        until_s, aloud = pads.now_s() + self.effort.limit_s, False
        while (left_s := until_s - pads.now_s()) > 0:
            if not aloud and (request.by_word or not pads.hear(request.tags)):
                self.listener.asked(request)
                aloud = True
            said_done = self._poll(pads)
            objection = pads.objection(request.tags)
            self.listener.waiting(pads.views(request.tags), left_s, objection or "", may_say_done and aloud)
            yield said_done
        raise StepEnded(
            Outcome.UNCLEAR,
            f"The time ran out at: {request.text}",
            pads.objection(request.tags) or "Repeat the step when you are ready.",
        )

    def lay(self, pads: Pads, request: Request) -> bool:
        """Waits until the readers hear that it is done, or the builder says so. True means the latter.

        The builder's word does not count while the readers hear something that should not be there.
        """
        since_s = pads.now_s()
        for said_done in self.waiting(pads, request, may_say_done=not request.by_word):
            if said_done and not pads.objection(request.tags):
                return True
            if request.by_word or not pads.hear(request.tags):
                since_s = pads.now_s()
            elif pads.now_s() - since_s >= self.effort.settle_s:
                break
        return False

    def pass_time(self, pads: Pads, request: Request, seconds: float) -> None:
        until_s = pads.now_s() + seconds
        while (left_s := until_s - pads.now_s()) > 0:
            self._poll(pads)
            self.listener.listening(pads.views(request.tags), left_s)

    def listen(self, pads: Pads, request: Request) -> Flaw | None:
        """Listens at racing pace to what lies there."""
        self.pass_time(pads, request, self.effort.settle_s)
        since = len(pads.history)
        pads.set_pace(Pace.RACING)
        self.pass_time(pads, request, self.effort.listen_s)
        pads.set_pace(Pace.WATCHING)
        return pads.flaw(request.tags, since, self.effort.listen_s)

    def lay_and_listen(self, pads: Pads, request: Request) -> Flaw | None:
        """A flaw counts only if the builder says that all lies as asked, and the readers do not object."""
        vouched = self.lay(pads, request)
        for _ in range(3):
            flaw = self.listen(pads, request)
            if flaw is None or (vouched and not pads.objection(request.tags)):
                return flaw
            vouched = self.lay(pads, request.checked())
        raise StepEnded(Outcome.UNCLEAR, "What lay on the pads kept changing.", "Repeat the step.")

    def try_other_gains(self, request: Request, flaw: Flaw, also: Callable[[], bool] = lambda: True) -> None:
        """Listens to the same again at each gain that may help, and raises `GainChanged` if one does.

        `also` is a further test that the gain must pass.
        """
        before_db = self.settings.gain_db
        gains_db = _GAINS_AGAINST_STRAYS_DB if flaw is Flaw.STRAY else _GAINS_AGAINST_SILENCE_DB
        for gain_db in (db for db in gains_db if db != before_db and db not in self.failed_gains_db):
            self.listener.noted(f"Leave it lying. Trying gain_db = {gain_db}.")
            self.change(gain_db=gain_db)
            try:
                with self.scanning() as pads:
                    mended = self.listen(pads, request) is None
                mended = mended and also()
            finally:
                self.change(gain_db=before_db)
            if mended:
                self.failed_gains_db.add(before_db)
                self.change(gain_db=gain_db)
                raise GainChanged(f"It needs gain_db = {gain_db}: at {before_db} it failed.")

    def await_heard(self, pads: Pads, request: Request) -> None:
        """For what the readers must hear for themselves, so that the builder's word does not count."""
        for _ in self.waiting(pads, request):
            if pads.hear(request.tags):
                return

    def _poll(self, pads: Pads) -> bool:
        pads.poll()
        if pads.failure:
            raise StepEnded(
                Outcome.UNCLEAR,
                f"A reader stopped working ({pads.failure}).",
                "Look for a loose wire, and repeat step 1.",
            )
        answer = self.builder.answer()
        if answer is Answer.SKIP:
            raise StepEnded(Outcome.SKIPPED, "You skipped it.")
        if answer is Answer.REPEAT:
            raise Repeated
        if answer is Answer.QUIT:
            raise Quit
        return answer is Answer.DONE
