"""The node's side of the conversation with the host."""

from pigasus_node.board import Board
from pigasus_node.host.button import Button
from pigasus_node.host.commands import HostCommands
from pigasus_node.host.link import Link
from pigasus_node.scan.prober import Prober
from pigasus_node.scan.reader import calm_for
from pigasus_node.scan.scheduler import Job, Scheduler
from pigasus_node.ticks import add, diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pigasus_node.host.lights import Lights

_BEAT_US = 16_000
_RUSH_BEAT_US = 50_000
_LOOK_US = 8000
_SLOW_TURN_US = 30_000
_CATCH_UP_US = 300_000
_EXPECT_US = 12_000
_EXPECTANT_LOOK_US = 250
_LOAD_US = 1_000_000
_FORSAKEN_US = 60_000_000
# Garbage comes with reports. A collection holds up the loop, so it waits for a lull unless there is much.
_SOME_REPORTS, _MANY_REPORTS = 10, 120
# Long enough for the verdict on the last chip to have reached its light.
_LULL_US = 700_000


class HostProtocol:
    """The job that reads the host's lines, and sends reports, beats, pongs and the load."""

    def __init__(
        self,
        board: Board,
        link: Link,
        commands: HostCommands,
        prober: Prober,
        scheduler: Scheduler,
        lights: "Lights | None",
    ) -> None:
        self._board = board
        self._link = link
        self._commands = commands
        self._prober = prober
        self._scheduler = scheduler
        self._lights = lights
        self._button = Button(board, link)
        self._load_at = self._expect_until = board.ticks_us()
        self._beat_at = add(self._load_at, -_BEAT_US)
        self._beat_sequence = self._collected = 0
        # Kept, so that lines which go out all the time allocate nothing.
        self._pong_words, self._load_words = [0] * (7 if lights else 6), [0] * 5

    def steps(self, job: Job) -> "Iterator[int]":
        board, link, words = self._board, self._link, [0, 0]
        while True:
            began = board.ticks_us()
            # A host that floods the port must not keep the node from being heard.
            more = False
            for _ in range(16):
                more = link.receive()
                if not more:
                    break
                self._expect_until = link.heard_at
                order = link.take_order()
                if order:
                    self._commands.obey(order)
                yield 0
            self._button.look(board.ticks_us())
            if link.ping and link.flush():
                self._pong()
                yield 0
            while link.send_new_report():
                yield 0
            # Not while an acknowledgement may be waiting to be read.
            while not more and link.send_overdue_report(began):
                yield 0
            now = board.ticks_us()
            if diff(now, began) > _SLOW_TURN_US:
                self._scheduler.fall_behind(now, _CATCH_UP_US)
            if not 0 <= diff(now, self._beat_at) < self._beat_every_us() and link.flush():
                words[0] = self._prober.horizon(now)
                self._beat_at, self._beat_sequence = now, link.sequence
                yield 0
                words[1] = board.ticks_us()
                link.say(self._beat_sequence, b"beat", words)
                yield 0
            if diff(now, self._load_at) >= _LOAD_US:
                self._every_second(now)
            self._collect_garbage(now)
            expectant = 0 < diff(self._expect_until, now) <= _EXPECT_US and not self._prober.identifying
            soon = more or expectant or link.has_unsent()
            yield job.rest(_EXPECTANT_LOOK_US if soon else _LOOK_US)

    def _beat_every_us(self) -> int:
        """While newcomers queue, the horizon hardly moves, and the time is better spent on naming them."""
        if self._prober.has_queue():
            return _RUSH_BEAT_US
        return _BEAT_US if self._link.sequence == self._beat_sequence else 0

    def _pong(self) -> None:
        link, commands, words = self._link, self._commands, self._pong_words
        ping = words[0] = link.take_ping()
        words[1], words[2] = link.pinged_at, link.session
        words[3], words[4], words[5] = commands.paces_taken, commands.mats_taken, commands.recheck_taken
        if self._lights:
            words[6] = self._lights.check
        link.say(link.sequence, b"pong", words)
        if ping & 1:
            # The next ping follows at once. Meeting it at the door is what matches the clocks closely.
            self._expect_until = add(self._board.ticks_us(), _EXPECT_US)

    def _every_second(self, now: int) -> None:
        link, beat, words = self._link, self._prober.beat, self._load_words
        awake_percent = self._scheduler.awake_percent(diff(now, self._load_at))
        self._load_at = now
        beat.close_count()
        if link.flush():
            words[0], words[1], words[2] = int(beat.broadcast), beat.mean_period_us, beat.longest_period_us
            words[3], words[4] = beat.transfer_us, awake_percent
            link.say(link.sequence, b"load", words)
        if link.silent_for(now, _FORSAKEN_US):
            self._commands.host_has_gone()

    def _collect_garbage(self, now: int) -> None:
        reports = self._link.reports - self._collected & 0xFFFF
        if reports < _SOME_REPORTS:
            return
        # A reader that a job has borrowed would go unasked for as long as the collection takes.
        borrowed = self._prober.reserved & ~self._prober.napping
        if reports >= _MANY_REPORTS or (not borrowed and calm_for(self._prober.readers, now, _LULL_US)):
            self._collected = self._link.reports
            self._board.collect()
