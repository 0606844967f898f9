"""A simulated Pico: a slow interpreter, and an interrupt that sends the requests meanwhile.

The firmware's interrupt is machine code, so this is a model of it. The emulator runs the real one.
"""

from math import inf

from pigasus.sim.board import NodePort, SimBoard
from pigasus.sim.costs import Costs
from pigasus.sim.wired_readers import WiredReaders
from pigasus_node.radio import rc522
from pigasus_node.radio.iso14443 import GUARD_US, REPLY_US
from pigasus_node.scan.beat import Beat
from pigasus_node.scan.sweep import IDLE_US, Sweep

_IDLE_US = 470
_WATCH_US = 15_000
_EASED_US = 1400
_RACE_US = 600
_SLICE_US = 500


class SimPicoBoard(SimBoard):
    """A board on which interrupts delay the node's loop, and a transfer waits for a gap between them."""

    def __init__(
        self, hardware: WiredReaders, costs: Costs, port: NodePort, first_tick: int = 0, drift_ppm: float = 0
    ) -> None:
        super().__init__(hardware, costs, port, first_tick, drift_ppm)
        self._beat = ModelledBeat(self, ())
        self._collecting_us = 0.0

    def start_beat(self, request: tuple[bytes, ...]) -> Beat:
        self._beat = ModelledBeat(self, request)
        return self._beat

    def write(self, selects: int, data: bytes | bytearray) -> None:
        self._work(self.costs.transfer_us)
        self._transfer(self.frame_us(len(data)))
        self.hardware.write(selects, data)

    def write_script(self, selects: int, script: bytes | bytearray) -> None:
        self._work(self.costs.transfer_us)
        self._transfer(self.costs.frame_us)
        start = 0
        while start < len(script):
            end = start + 1 + script[start]
            self._transfer(self._byte_us * script[start])
            self.hardware.write(selects, script[start + 1 : end])
            start = end

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        self._transfer(self.frame_us(len(data)))
        into[:] = self.hardware.read(select, data)
        self._work(self.costs.transfer_us)

    def show_pixels(self, frame: bytearray) -> None:
        self._work(self.costs.pixels_us)
        self.hardware.pixels.send(bytes(frame), self._clock)

    def collect(self) -> None:
        self._collecting_us += self.costs.collection_us

    def continue_long_work(self) -> bool:
        us = min(self._collecting_us, _SLICE_US)
        self._collecting_us -= us
        if us:
            self._work(us)
        return us > 0

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        self._work(self.costs.line_us)
        return super().send(data, start, end)

    def receive(self, into: bytearray) -> int:
        count = super().receive(into)
        self._work(self.costs.received_byte_us * (count + 1))
        return count

    def end_step(self) -> None:
        self._work(self.costs.step_us)

    def sleep_us(self, us: int) -> None:
        until_us = self._clock.now_us + self.sleep_takes_us(us)
        while self.continue_sleep() and self._clock.now_us < until_us:
            self._clock.run_until(min(until_us, self.interrupt_us))

    @property
    def interrupt_us(self) -> float:
        return self._beat.due_us

    def continue_sleep(self) -> bool:
        if self._beat.due_us <= self._clock.now_us:
            self._beat.tick()
        return not self._beat.has_news()

    def frame_us(self, length: int) -> float:
        return self.costs.frame_us + self._byte_us * length

    def _work(self, us: float) -> None:
        """Time that the interpreter takes. The interrupt has none."""
        clock, beat = self._clock, self._beat
        if beat.ticking:
            return
        while beat.due_us < clock.now_us + us:
            us -= max(0.0, beat.due_us - clock.now_us)
            clock.run_until(beat.due_us)
            beat.tick()
        clock.spend(us)

    def _transfer(self, us: float) -> None:
        if not self._beat.ticking and self._beat.due_us < self._clock.now_us + us:
            self._clock.run_until(self._beat.due_us)
            self._beat.tick()
        self._clock.spend(us)


class ModelledBeat(Beat):
    """Does what `firmware/pico/beat.py` does, and takes as long."""

    def __init__(self, board: SimPicoBoard, request: tuple[bytes, ...]) -> None:
        hardware = self._hardware = board.hardware
        node = hardware.node
        super().__init__(len(node.readers))
        self._board, self._clock = board, hardware.clock
        self._reqa = (*request, rc522.LOAD_REQA, rc522.TRANSCEIVE, rc522.START_REQUEST)
        self._wupa = (*request, rc522.LOAD_WUPA, rc522.TRANSCEIVE, rc522.START_REQUEST)
        self._load_us = board.frame_us(sum(len(frame) for frame in self._reqa[:-1]))
        self._lines = [1 << node.irq_pins.index(reader.irq) for reader in node.readers]
        self._singly = [1 << select for select in range(len(node.readers))]
        spis = [reader.spi for reader in node.readers]
        self._buses = [sum(1 << n for n, on in enumerate(spis) if on == spi) for spi in sorted(set(spis))]
        self.due_us = inf
        self._answers = self._news = 0
        self._ready = self._unasked = self._wake = self._racing = self._hurried = self._polled = 0
        self._last = self._out = self._woken = self._was_racing = 0
        self.ticking = self._sweeping = self._eased = False
        self._asked = self._by = 0
        self._asked_us = self._by_us = self._ticked_us = self._clock.now_us - _WATCH_US
        self._periods_us: list[float] = []

    def tick(self) -> None:
        clock, self.ticking = self._clock, True
        clock.spend(self._board.costs.interrupt_us)
        heard = self._listen() if self._out else 0
        ready = self._ready = self._ready & ~heard
        eager = ready & (self._racing | self._hurried | self._unasked)
        self._ticked_us = clock.now_us
        if eager or (ready and clock.now_us - self._asked_us >= _WATCH_US):
            self._ask(ready)
            eased = self._eased and not (self._sweeping or heard)
            self.due_us = clock.now_us + (_EASED_US if eased else REPLY_US)
        else:
            # The ticks that would find nothing to do are left out.
            self.due_us = self._asked_us + _WATCH_US + _IDLE_US / 2 if ready else inf
        if heard:
            self._offer_to_sweep(heard)
        if self._sweeping:
            self._advance_sweep()
            heard |= self._sweep.finished()
        self._news |= heard
        self.ticking = False

    def has_news(self) -> int:
        return self._news

    def join(self, mask: int) -> None:
        self._ready |= mask
        self._unasked |= mask
        self._wake &= ~mask
        self._tick_soon()

    def leave(self, mask: int) -> None:
        self._ready &= ~mask

    def unsettled_us(self, mask: int) -> int:
        left_us = round(self._by_us + GUARD_US - self._clock.now_us) if self._last & mask else 0
        return max(left_us, 10 if self._out & mask else 0)

    def take_answers(self) -> int:
        answers, self._answers, self._news = self._answers, 0, 0
        return answers

    def unasked(self) -> int:
        return self._unasked

    def wake(self, mask: int) -> None:
        self._wake = mask

    def set_pace(self, racing: int, hurried: int) -> None:
        self._racing, self._hurried = racing, hurried
        self._tick_soon()

    def ease(self, eased: bool) -> None:
        self._eased = eased

    def set_polled(self, mask: int) -> None:
        self._polled = mask

    def set_broadcast(self, broadcast: bool) -> None:
        self.broadcast = broadcast

    def attach(self, sweep: Sweep) -> None:
        self._sweep = sweep

    def period_us(self, select: int) -> int:
        return _RACE_US if self._racing else _WATCH_US

    def close_count(self) -> None:
        periods_us, self._periods_us = self._periods_us or [0], []
        self.mean_period_us = round(sum(periods_us) / len(periods_us))
        self.longest_period_us = round(max(periods_us))
        self.transfer_us = round(self._by_us - self._asked_us)

    def _tick_soon(self) -> None:
        if not self._out:
            now_us = self._clock.now_us
            self.due_us = min(self.due_us, now_us + (self._ticked_us - now_us) % _IDLE_US)

    def _listen(self) -> int:
        out, self._out, heard = self._out, 0, 0
        low, polled, asked = self._hardware.low_lines, self._polled, self._asked
        for select, bit in enumerate(self._singly):
            if not out & bit:
                continue
            if (polled & bit or low & self._lines[select]) and self._has_heard(select):
                heard |= bit
                self.asked_at[select], self.asked_by[select] = asked, self._by
                self.woke[select] = self._woken >> select & 1
            else:
                self.silent_at[select] = asked
                self.silences[select] = self.silences[select] + 1 & 0xFFFF
        return heard

    def _has_heard(self, select: int) -> int:
        self._clock.spend(self._board.frame_us(2))
        return self._hardware.read(select, rc522.READ_COM_IRQ)[1] & rc522.RX_IRQ

    def _ask(self, ready: int) -> None:
        """A reader gets all of its writes at the moment of the last, which only saves the model's time."""
        board, clock, write = self._board, self._clock, self._hardware.write
        woken, start_us = ready & self._wake, board.frame_us(2)
        count = 1 if self.broadcast else ready.bit_count()
        loads = 1 + (0 != woken != ready) if self.broadcast else count
        clock.run_until(max(clock.now_us + loads * self._load_us, self._by_us + GUARD_US - start_us))
        asked_us, asked = clock.now_us, board.ticks_us()
        if self.broadcast:
            clock.spend(start_us)
        for group in self._buses if self.broadcast else self._singly:
            if group & ready and not self.broadcast:
                clock.spend(start_us)
            if plain := group & ready & ~woken:
                for frame in self._reqa:
                    write(plain, frame)
            for frame in self._wupa if group & woken else ():
                write(group & woken, frame)
        if ready & self._was_racing & ~self._unasked:
            self._periods_us.append(asked_us - self._asked_us)
        self._asked_us, self._asked, self._by_us, self._by = asked_us, asked, clock.now_us, board.ticks_us()
        self._last = self._out = ready
        self._woken, self._was_racing = woken, ready & self._racing
        self._unasked &= ~ready
        self._wake ^= woken

    def _offer_to_sweep(self, heard: int) -> None:
        for select, bit in enumerate(self._singly):
            if heard & bit:
                self._board.write(bit, rc522.IRQ_OFF)
                self._sweeping |= bool(self._sweep.begin(select))
        self._answers |= heard

    def _advance_sweep(self) -> None:
        board, clock, wait_us = self._board, self._clock, 0
        if not self._out:
            self.due_us = self._ticked_us + _IDLE_US
        while not wait_us:
            spare_us = round(self.due_us - clock.now_us)
            wait_us = self._sweep.advance(board.ticks_us(), spare_us, self._send)
            clock.spend(board.costs.sweep_us)
        self._sweeping = wait_us < IDLE_US

    def _send(self, selects: int, script: bytes, _then_us: int) -> None:
        self._board.write_script(selects, script)
