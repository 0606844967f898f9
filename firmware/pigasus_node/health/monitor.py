"""Looking at each reader in turn, mending what a reset can mend, and saying what is wrong with the rest."""

from pigasus_node.board import Board
from pigasus_node.health.reader_init import ReaderInit
from pigasus_node.health.resets import ResetPolicy
from pigasus_node.health.status import NOISY_PERCENT, ReaderStatus
from pigasus_node.radio import rc522
from pigasus_node.scan.orders import Orders
from pigasus_node.scan.prober import Prober
from pigasus_node.scan.reader import Reader, among
from pigasus_node.scan.scheduler import Job, Scheduler
from pigasus_node.ticks import add, diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pigasus_node.scan.tag_tracker import Report

_ROUND_US = 700_000
_BUS_READS = 10
_IRQ_TRIES = 8
_IRQ_RETRY_US = 1700
_OLD_US = 240_000_000


class HealthMonitor:
    """The job that gives each reader a check-up. A healthy one's allocates nothing and costs no request."""

    def __init__(
        self,
        board: Board,
        prober: Prober,
        scheduler: Scheduler,
        orders: Orders,
        may_broadcast: bool,
        report: "Report",
    ) -> None:
        self._board = board
        self._prober = prober
        self._scheduler = scheduler
        self._may_broadcast = may_broadcast
        self._readers = prober.readers
        self._statuses = [ReaderStatus(reader, report) for reader in self._readers]
        self.init = ReaderInit(board, prober, self._statuses)
        self._resets = ResetPolicy(self._readers, orders, board.ticks_us())
        self._polled = sum(reader.bit for reader in self._readers if reader.line < 0)
        self._recheck = 0
        prober.beat.set_polled(self._polled)
        self._job = scheduler.add(self._steps)

    def recheck(self, mask: int) -> None:
        """Resets and surveys these readers as soon as can be, even in a round."""
        self._recheck |= mask
        self._scheduler.rouse(self._job)

    def report_all(self) -> None:
        for status in self._statuses:
            status.report()

    def _steps(self, job: Job) -> "Iterator[int]":
        board, prober, init = self._board, self._prober, self.init
        yield from self._reset(prober.everyone)
        if self._may_broadcast:
            yield from init.choose_broadcast()
        for status in self._statuses:
            self._judge(status, True)
        turn = 0
        while True:
            if self._recheck:
                yield from self._survey_again()
            mask = self._resets.choose(board.ticks_us())
            if mask:
                yield from self._reset(mask)
            for status in self._statuses:
                if status.reader.errors.take_suspicion():
                    if not status.dead and status.reader.chip.mismatches():
                        yield from self._examine(status)
                    yield 0
            status, turn = self._statuses[turn], (turn + 1) % len(self._statuses)
            reader, began = status.reader, board.ticks_us()
            self._age(status, add(began, -_OLD_US))
            if status.dead:
                yield from self._revive(status)
            elif reader.chip.mismatches():
                yield from self._examine(status)
            elif reader.tags.has_room_again():
                yield from init.restart(reader.bit, 0)
            # The test of the interrupt wire is written out here, since starting a generator would allocate.
            if reader.line_bit and not status.dead and not prober.napping & reader.bit:
                prober.take_answered_lines()
                lows = failures = 0
                for _ in range(_IRQ_TRIES):
                    yield 0
                    if board.low_lines(reader.line_bit):
                        lows += 1
                    elif not (prober.reserved | prober.identifying) & reader.bit:
                        if self._pulls_its_line(reader):
                            self._trust_wire(status, began)
                            break
                        failures += 1
                    # A shared line may be low for another reader, which is then soon found to have answered.
                    stuck = lows == _IRQ_TRIES and not prober.take_answered_lines() & reader.line_bit
                    if failures == 2 or stuck:
                        self._distrust_wire(status)
                        break
                    yield _IRQ_RETRY_US
            if not status.dead and self._polled & reader.bit:
                status.note_working(began)
            if status.word == "ok" and reader.errors.percent() >= NOISY_PERCENT:
                yield from self._try_bus(reader.bus)
            self._judge(status, False)
            wait_us = diff(add(began, _ROUND_US // len(self._readers)), board.ticks_us())
            yield 0 if self._recheck else job.rest(max(1000, wait_us))

    def _age(self, status: ReaderStatus, limit: int) -> None:
        reader = status.reader
        self._prober.catch_up(reader.bit)
        status.age(limit)
        reader.silence.age(limit)
        reader.tags.age(limit)
        reader.errors.decay(reader.tags.next_tag is None, limit)

    def _reset(self, mask: int) -> "Iterator[int]":
        yield from self.init.restart(mask, self._resets.lines_of(mask))
        self._resets.note_reset(mask, self._board.ticks_us())

    def _survey_again(self) -> "Iterator[int]":
        mask, self._recheck = self._recheck, 0
        for reader in among(self._readers, mask):
            reader.tags.go_blind(self._board.ticks_us())
        yield from self._reset(self._resets.with_sharers(mask))

    def _pulls_its_line(self, reader: Reader) -> bool:
        board = self._board
        board.write(reader.bit, rc522.RAISE_TEST_IRQ)
        low = board.low_lines(reader.line_bit)
        board.write(reader.bit, rc522.CLEAR_TEST_IRQ)
        return bool(low)

    def _trust_wire(self, status: ReaderStatus, now: int) -> None:
        status.note_irq(False)
        status.note_working(now)
        self._polled &= ~status.reader.bit
        self._prober.beat.set_polled(self._polled)

    def _distrust_wire(self, status: ReaderStatus) -> None:
        reader = status.reader
        if reader.chip.mismatches():
            reader.errors.suspect()
        elif not status.irq_cut:
            status.note_irq(True)
            self._polled |= reader.bit
            self._prober.beat.set_polled(self._polled)
            self._prober.disbelieve(reader, status.worked_at)

    def _examine(self, status: ReaderStatus) -> "Iterator[int]":
        """The reader's set-up has read back wrongly once."""
        reader = status.reader
        yield 0
        first = not reader.errors.glitches
        if not (yield from self.init.mismatches(reader)):
            reader.errors.glitch()
            if first:
                yield from self._try_bus(reader.bus)
            return
        reader.tags.go_blind(self._board.ticks_us())
        yield from self.init.take(reader.bit)
        self._prober.disbelieve(reader, status.worked_at)
        if (yield from self.init.responds(reader)):
            yield from self.init.restart(reader.bit, 0)
        else:
            status.note_dead(True)
        self._judge(status, False)

    def _try_bus(self, bus: int) -> "Iterator[int]":
        """Before one reader is blamed, many reads of each show whether the whole bus is fitful."""
        for status in self._statuses:
            for _ in range(_BUS_READS if status.reader.bus == bus and not status.dead else 0):
                if not self._bus_fails(bus):
                    yield from self.init.mismatches(status.reader)

    def _revive(self, status: ReaderStatus) -> "Iterator[int]":
        reader = status.reader
        if (yield from self.init.responds(reader)):
            yield from self.init.restart(reader.bit, 0)
            if not status.dead:
                self._judge(status, True)
                if self._may_broadcast:
                    yield from self.init.choose_broadcast()
        elif reader.bit & self._resets.own_line:
            yield from self.init.pulse(reader.reset_bit)

    def _judge(self, status: ReaderStatus, always: bool) -> None:
        status.judge(self._board.ticks_us(), self._bus_fails(status.reader.bus), always)

    def _bus_fails(self, bus: int) -> bool:
        """When several readers read back fitfully, or all are dead, it is not they that are at fault."""
        readers = dead = fitful = 0
        for status in self._statuses:
            if status.reader.bus == bus:
                readers += 1
                dead += status.dead
                # An empty socket's MISO floats, and is now and then read right by chance.
                fitful += not status.dead and status.reader.errors.glitches > 0
        return fitful > 1 or 1 < dead == readers
