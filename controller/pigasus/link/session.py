"""The host's conversation with one boot of one node: pings, acknowledgements, settings and the full state."""

from dataclasses import dataclass

from pigasus.link.clock import NodeClock
from pigasus.link.lights import LightSender
from pigasus.link.lines import LineChannel
from pigasus.link.reports import ReportDecoder, number
from pigasus.table.source import ScanSettings
from pigasus_node.host import wire
from pigasus_node.ticks import MASK

_PING_US = 300_000
# Reading a line costs a Pico a millisecond, so a burst of reports is acknowledged together.
_ACK_US = 25_000
_REPEAT_US = 40_000
_MATCHING_PING_US = 10_000
# The map from ticks to time is never revised, so it is worth a short wait to start it well.
_MATCHED_US = 400
_LONGEST_MATCHING_US = 300_000
_MOST_WAITING = 512
_MOST_PINGS = 64
_MOST_STUCK_BEATS = 150
# A node that knows no `measure` never answers it, so after these tries it is asked at the ordinary pace.
_EAGER_MEASURES = 5


@dataclass(frozen=True, slots=True)
class NodeLoad:
    """What the node measured over its last second. The periods are 0 unless it was racing."""

    broadcast: bool
    probe_period_us: int
    longest_period_us: int
    transfer_us: int
    awake_percent: int


class NodeSession:
    """Applies a node's reports once each and in order, matches its clock, and repeats
    requests until obeyed.
    """

    def __init__(
        self, channel: LineChannel, node: str, boot: int, decoder: ReportDecoder, now_us: int
    ) -> None:
        self.channel = channel
        self.boot = boot
        self.clock: NodeClock | None = None
        self.load: NodeLoad | None = None
        self.horizon_us: int | None = None
        """None until the node has given its full state."""
        self.overflowed = False
        self._decoder = decoder
        head = wire.head(node, boot)
        self._check = wire.checksum(head)
        self._began_us = now_us
        self._token = self._ticks = self._stuck_beats = 0
        self._applied: int | None = None
        self._waiting: dict[int, list[str]] = {}
        self._owes_ack = False
        self._pings: dict[int, int] = {}
        self._ping = 0
        self._pinged_us = self._acked_us = now_us - _PING_US
        self._follow_up = False
        self._settings: ScanSettings | None = None
        self._serials = (0, 0)
        self._confirmed = (0, 0)
        self._hurry = False
        self._measuring = False
        self._measure_asked = 0
        self._recheck: tuple[int, list[int]] | None = None
        """The serial and the readers of a request that the node has not yet obeyed."""
        self._rechecks = 0
        self.lights = LightSender()

    def receive(self, sequence: int, words: list[str], now_us: int) -> None:
        match words:
            case ["beat", horizon, ticks, *_]:
                self._beat(sequence, number(horizon), number(ticks), now_us)
            case ["pong", ping, ticks, token, paces, mats, *later]:
                self._pong(number(ping), number(ticks), now_us)
                self._confirm(number(token), (number(paces), number(mats)))
                if self._recheck and (not later or number(later[0]) == self._recheck[0]):
                    self._recheck = None
                if len(later) > 1 and number(ping) == self._ping:
                    self.lights.compare(number(later[1]))
            case ["load", broadcast, period, longest, transfer, awake, *_]:
                self.load = NodeLoad(broadcast == "1", *map(number, (period, longest, transfer, awake)))
            case ["beat" | "pong" | "load", *_]:
                raise ValueError(words)
            case _:
                self._report(sequence, words)

    def configure(self, settings: ScanSettings) -> None:
        old, (paces, mats) = self._settings, self._serials
        paces += old is None or (old.paces, old.in_round) != (settings.paces, settings.in_round)
        mats += old is None or old.mats != settings.mats
        self._hurry = self._hurry or (paces, mats) != self._serials
        self._settings, self._serials = settings, (paces, mats)
        if old is None:
            # Rechecks and finished measurements concern the moment, and this session began after it.
            return
        self._hurry = self._hurry or settings.measure != old.measure
        own = self._decoder.health.keys()
        if settings.recheck[0] != old.recheck[0] and (readers := own & settings.recheck[1]):
            waiting = self._recheck[1] if self._recheck else []
            # From the token, so that it differs from what an earlier host asked last.
            self._rechecks = (self._rechecks or self._token) % MASK + 1
            self._recheck, self._hurry = (self._rechecks, sorted({*readers, *waiting})), True
        if settings.down[0] != old.down[0]:
            for reader, uid in sorted(settings.down[1]):
                if reader in own:
                    self._send(f"down {reader} {uid}")

    def send_lights(self) -> None:
        """It leaves the pings as they are, so a recording is played back exactly without its lights."""
        if line := self.lights.take_line():
            self._send(line)

    def send_due(self, now_us: int) -> None:
        """Sends whichever ping, request or acknowledgement is due."""
        if self.clock is None:
            return
        self.send_lights()
        if not self._token and self._is_matched(self.clock, now_us):
            # The node's own time makes a token that no earlier host has used.
            self._token, self._hurry = self._ticks % MASK + 1, True
        unsettled = self._applied is None or self._confirmed != self._serials or bool(self._recheck)
        unsettled = unsettled or (self._owes_measure and self._measure_asked < _EAGER_MEASURES)
        wait_us = _MATCHING_PING_US if not self._token else _REPEAT_US if unsettled else _PING_US
        if self._hurry or now_us - self._pinged_us >= wait_us:
            if self._token:
                self._repeat_requests()
            self._send_ping(self._ping + 1 | 1, now_us)
        elif self._follow_up:
            self._send_ping(self._ping + 1, now_us)
        elif self._owes_ack and now_us - self._acked_us >= _ACK_US:
            self._acked_us = now_us
            self._send("ack")

    @property
    def _owes_measure(self) -> bool:
        return self._settings is not None and self._settings.measure and not self._measuring

    def _is_matched(self, clock: NodeClock, now_us: int) -> bool:
        waited = now_us - self._began_us >= _LONGEST_MATCHING_US
        return clock.doubt_us < (_LONGEST_MATCHING_US if waited else _MATCHED_US) or self.overflowed

    def _repeat_requests(self) -> None:
        if self._applied is None:
            self._send(f"state {self._token}")
        if self._settings is None:
            return
        paces, mats = self._serials
        if self._confirmed[1] != mats:
            self._send(" ".join([f"mats {mats}", *sorted(self._settings.mats)[: wire.MOST_MATS]]))
        if self._confirmed[0] != paces:
            letters = "".join(pace.value[0] for pace in self._settings.paces)
            self._send(f"pace {paces} {self._settings.in_round:d} {letters}")
        if self._owes_measure:
            self._measure_asked += 1
            self._send("measure")
        if self._recheck:
            self._send(" ".join(map(str, ["recheck", self._recheck[0], *self._recheck[1]])))

    def _send_ping(self, ping: int, now_us: int) -> None:
        self._ping = ping if ping < MASK else 1
        self._pings[self._ping] = self._pinged_us = now_us
        if len(self._pings) > _MOST_PINGS:
            del self._pings[next(iter(self._pings))]
        self._hurry = self._follow_up = False
        self._send(f"ping {self._ping}")
        self.lights.note_ping()

    def _send(self, text: str) -> None:
        self._owes_ack = False
        self.channel.send(wire.seal(f"{self._applied or 0} {text}".encode(), self._check))

    def _beat(self, sequence: int, horizon: int, ticks: int, now_us: int) -> None:
        self._ticks = ticks
        if self.clock is None:
            # Not from 1, or a pong that was meant for an earlier host would be taken for ours.
            self.clock, self._ping = NodeClock(ticks, now_us), ticks % 9973 * 2
        self.clock.stamped_before(ticks, now_us)
        if sequence == self._applied:
            self.horizon_us, self._stuck_beats = self.clock.table_us(horizon), 0
        elif self._applied is not None:
            self._stuck_beats += 1
            if self._stuck_beats > _MOST_STUCK_BEATS:
                self._start_over()

    def _pong(self, ping: int, ticks: int, now_us: int) -> None:
        sent_us = self._pings.pop(ping, None)
        if self.clock and sent_us is not None:
            self.clock.stamped_before(ticks, now_us)
            self.clock.stamped_after(ticks, sent_us)
            self._follow_up = ping == self._ping and ping % 2 == 1

    def _confirm(self, token: int, serials: tuple[int, int]) -> None:
        if token == self._token:
            self._confirmed = serials
        elif self._applied is not None:
            self._start_over()

    def _start_over(self) -> None:
        """Asks for the full state again, because reports have been lost for good."""
        self._token, self._applied, self.horizon_us, self._confirmed = 0, None, None, (0, 0)
        self._waiting.clear()
        self.overflowed, self._stuck_beats = True, 0
        self._measuring, self._measure_asked = False, 0

    def _report(self, sequence: int, words: list[str]) -> None:
        if not self._token or self.clock is None:
            return
        self._owes_ack = True
        if self._applied is None and words == ["state", str(self._token)]:
            self._applied = sequence
            self._waiting = {later: held for later, held in self._waiting.items() if later > sequence}
            self._decoder.expect_state()
        elif self._applied is None or 0 < sequence - self._applied <= _MOST_WAITING:
            if len(self._waiting) >= _MOST_WAITING:
                self._waiting.clear()
            self._waiting[sequence] = words
        while self._applied is not None and self._applied + 1 in self._waiting:
            self._applied, self._stuck_beats = self._applied + 1, 0
            report = self._waiting.pop(self._applied)
            self._measuring = self._measuring or report == ["measuring"]
            try:
                self._decoder.take(report, self.clock)
            except ValueError:
                self.channel.bad_lines += 1
