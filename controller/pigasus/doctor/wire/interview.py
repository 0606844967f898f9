"""Plays the host to a node, asks all that the wire's page lets a host ask, and checks the answers."""

from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import TypeAlias

from pigasus.doctor.wire.lines import Said
from pigasus.doctor.wire.rules import Breaches, Rule
from pigasus.doctor.wire.stream import StreamCheck
from pigasus.link.lines import HostPort
from pigasus.rig import NodeConfig
from pigasus_node.host import wire
from pigasus_node.ticks import MASK, diff

Wanted: TypeAlias = Callable[[Said], bool]

# Far more than the page allows, so that a busy host blames no node.
_PATIENCE_S = 2.0
_REPEAT_S = 0.25
_QUIET_S = 0.3
_SLOWEST_BEAT_US = 75_000
_MOST_KEPT = 20_000
_MAT = "04A1B2C3D4E5F6"


class _Unanswered(Exception):
    """The interview cannot go on. The breach has been noted."""


class Interview:
    """One conversation with a node. It leaves the node in a session that the next host will replace."""

    def __init__(
        self,
        node: NodeConfig,
        port: HostPort,
        breaches: Breaches,
        now_s: Callable[[], float],
        sleep: Callable[[float], None],
    ) -> None:
        self._port, self._breaches, self._now_s, self._sleep = port, breaches, now_s, sleep
        self._node, self._pads = node, [str(reader.pad) for reader in node.readers]
        self._stream = StreamCheck(node, breaches)
        self._heard: list[Said] = []
        self._beats: list[tuple[float, Said]] = []
        self._ack = self._pings = 0

    def run(self, listen_s: float) -> bool:
        """Whether the node answered well enough to be played with. It has `listen_s` to start."""
        try:
            self._await_beats(listen_s)
            self._try_pings()
            session = self._try_state()
            self._try_orders(session)
        except _Unanswered:
            return False
        except OSError:
            self._breaches.add(Rule.SILENT, f"It hung up after {self._stream.lines.count} lines.")
            return False
        self._judge_clock()
        return True

    def _await_beats(self, listen_s: float) -> None:
        lines, until_s = self._stream.lines, self._now_s() + listen_s
        while not lines.count and self._now_s() < until_s:
            self._listen()
        if self._beats or (lines.count and self._await(lambda said: said.verb == "beat", _QUIET_S * 2)):
            return
        if not lines.dropped:
            self._breaches.add(Rule.SILENT, "No beat came. Is the service or another host connected to it?")
            for line in lines.greeting:
                self._breaches.add(Rule.SILENT, "this is no line of the protocol", line or " ")
        raise _Unanswered

    def _try_pings(self) -> None:
        self._pong()
        mark = len(self._heard)
        self._port.write(wire.seal(b"0 ping 9000", wire.checksum(wire.head("another", 0))))
        self._send("whistle 1")
        self._pong()
        for said in self._heard[mark:]:
            if said.verb == "pong" and said.words[0] == "9000":
                self._breaches.add(Rule.HOST_CHECK, "that ping was meant for another node", said.quote)

    def _try_state(self) -> int:
        session = self._newest_ticks() % (MASK - 1) + 1
        state = self._ask_state(session)
        if not self._await(lambda said: said.is_report and said.sequence == state.sequence):
            self._breaches.add(Rule.REPEAT, "it was not acknowledged, and did not come again", state.quote)
        self._await_state(state)
        self._acknowledge(state)
        self._send(f"state {session}")
        self._pong()
        acknowledged, mark = self._ack, len(self._heard)
        self._await(lambda _: False, _QUIET_S)
        # The first lines may have been on their way, but hardly the last of them.
        later = self._heard[(mark + len(self._heard)) // 2 :]
        if again := [said for said in later if said.is_report and said.sequence <= acknowledged]:
            self._breaches.add(Rule.REPEAT, f"the host had acknowledged {acknowledged}", again[0].quote)
        for said in self._since(state):
            if said.verb == "state" and said.sequence != state.sequence:
                self._breaches.add(Rule.STATE, "that session was the present one already", said.quote)
                break
        numbers = {said.sequence for said in self._heard if said.is_report}
        if not self._stream.lines.dropped and not any(said.sequence in numbers for said in later):
            self._breaches.add(Rule.SEQUENCE, "no report has that number", self._beats[-1][1].quote)
        return session

    def _await_state(self, state: Said) -> None:
        def lacking() -> list[str]:
            told = {(said.verb, *said.words[:1]) for said in self._since(state)}
            return [f"health for reader {pad}" for pad in self._pads if ("health", pad) not in told] + [
                f"surveyed or blind for reader {pad}"
                for pad in self._pads
                if not {("surveyed", pad), ("blind", pad)} & told
            ]

        until_s = self._now_s() + _PATIENCE_S
        while lacking() and self._now_s() < until_s:
            self._acknowledge(state)
            self._await(lambda said: said.is_report, _REPEAT_S)
        if missing := lacking():
            if not self._stream.lines.dropped:
                self._breaches.add(Rule.STATE, f"it is not followed by {', '.join(missing)}", state.quote)
            raise _Unanswered

    def _try_orders(self, session: int) -> None:
        self._expect("SESSION", 2, session)
        letters = "w" * (self._node.readers[-1].pad + 1)
        self._expect("PACES", 3, 7, f"pace 7 0 {letters}")
        pong = self._expect("MATS", 4, 8, f"mats 8 {_MAT}")
        if len(pong.words) > 5:
            self._try_recheck()
        self._acknowledge(self._ask_state(session + 1))
        if (pong := self._pong()).words[3:6] not in (("0", "0"), ("0", "0", "0")):
            self._breaches.add(Rule.OBEYED, "a new state sets PACES, MATS and RECHECK to 0", pong.quote)

    def _try_recheck(self) -> None:
        mark, pad = len(self._heard), self._pads[0]
        surveys = [
            said for said in self._heard if said.verb in ("surveyed", "blind") and said.words[0] == pad
        ]
        pong = self._expect("RECHECK", 5, 9, f"recheck 9 {pad}")

        def told() -> list[str]:
            return [said.verb for said in self._heard[mark:] if said.is_report and said.words[:1] == (pad,)]

        def done(_: object = None) -> bool:
            return "blind" in told() and "surveyed" in told()[told().index("blind") :]

        if surveys[-1].verb == "surveyed" and not done() and not self._await(done):
            self._breaches.add(Rule.RECHECK, f"it has RECHECK, but reader {pad} was not", pong.quote)

    def _judge_clock(self) -> None:
        (first_s, first), (last_s, last) = self._beats[0], self._beats[-1]
        if last_s - first_s < _PATIENCE_S / 2:
            self._await(lambda _: False, _PATIENCE_S / 2 - (last_s - first_s))
            last_s, last = self._beats[-1]
        ticks, passed_us = diff(int(last.words[1]), int(first.words[1])), (last_s - first_s) * 1e6
        times = [int(beat.words[1]) for _, beat in self._beats]
        if passed_us and not 0.4 < ticks / passed_us < 2.5:
            cause = f"NOW has moved by {ticks} in {passed_us / 1000:.0f} ms"
            self._breaches.add(Rule.TICKS, cause, last.quote)
        elif (gap_us := median([diff(b, a) for a, b in pairwise(times)] or [MASK])) > _SLOWEST_BEAT_US:
            self._breaches.add(Rule.BEAT, f"beats are {gap_us / 1000:.0f} ms apart", last.quote)

    def _expect(self, name: str, place: int, number: int, order: str | None = None) -> Said:
        """Gives the order until a pong has its `number` in that `place`."""
        until_s = self._now_s() + _PATIENCE_S
        while True:
            if order:
                self._send(order)
            if (pong := self._pong()).words[place : place + 1] == (str(number),):
                return pong
            if self._now_s() > until_s:
                self._breaches.add(Rule.OBEYED, f"{name} should be {number}", pong.quote)
                return pong
            self._await(lambda _: False, _REPEAT_S / 5)

    def _pong(self) -> Said:
        self._pings += 2
        before = self._newest_ticks()
        number = str(self._pings)
        pong = self._ask(
            f"ping {number}", lambda said: said.verb == "pong" and said.words[0] == number, Rule.PONG
        )
        if diff(int(pong.words[1]), before) < 0:
            self._breaches.add(Rule.TICKS, f"TICKS is before the ping, which came after {before}", pong.quote)
        return pong

    def _ask_state(self, session: int) -> Said:
        wanted = ("state", (str(session),))
        return self._ask(f"state {session}", lambda said: (said.verb, said.words) == wanted, Rule.STATE)

    def _ask(self, text: str, wanted: Wanted, rule: Rule) -> Said:
        dropped = self._stream.lines.dropped
        for _ in range(round(_PATIENCE_S / _REPEAT_S)):
            line = self._send(text)
            if answer := self._await(wanted, _REPEAT_S):
                return answer
        if self._stream.lines.dropped == dropped:
            self._breaches.add(rule, "it got no answer", f"host: {line}")
        raise _Unanswered

    def _acknowledge(self, state: Said) -> None:
        self._ack = max(said.sequence for said in self._since(state) if said.is_report)
        self._send("ack")

    def _since(self, first: Said) -> list[Said]:
        return self._heard[self._heard.index(first) :]

    def _newest_ticks(self) -> int:
        return int(self._beats[-1][1].words[1])

    def _send(self, text: str) -> str:
        head = wire.head(self._node.id, self._beats[-1][1].boot)
        line = wire.seal(f"{self._ack} {text}".encode(), wire.checksum(head))
        self._port.write(line)
        return line.decode().strip()

    def _await(self, wanted: Wanted, for_s: float = _PATIENCE_S) -> Said | None:
        until_s = self._now_s() + for_s
        while self._now_s() < until_s:
            if found := next(filter(wanted, self._listen()), None):
                return found
        return None

    def _listen(self) -> list[Said]:
        if len(data := self._port.read()) < wire.LONGEST_LINE:
            self._sleep(0.005)
        lines = self._stream.take(data)
        self._heard += lines
        self._beats += [(self._now_s(), said) for said in lines if said.verb == "beat"]
        if len(self._heard) > _MOST_KEPT:
            self._breaches.add(Rule.BEAT, f"{_MOST_KEPT} lines came within seconds", self._heard[-1].quote)
            raise _Unanswered
        return lines
