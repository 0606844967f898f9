"""The part of an MFRC522 that works by itself: sending, receiving, the timer and the interrupt pin."""

from collections.abc import Callable
from math import inf

from pigasus.sim import air
from pigasus.sim import registers as r
from pigasus.sim.air import RadioFrame, Violation
from pigasus.sim.clock import Clock
from pigasus.sim.field import ReceivedSignal, RfField, TagReply, cut_short
from pigasus.sim.receiver import Rc522Make, Threshold, decode

_REQA = RadioFrame(bytes([air.REQA]), 7)
REQA_US = _REQA.air_us


class Rc522Radio:
    """The radio's state machine. For speed, it is brought up to date only when a register is used.

    If a tag or the interrupt pin could notice the delay, it schedules itself on the clock instead.
    """

    def __init__(self, clock: Clock, field: RfField, make: Rc522Make) -> None:
        self.clock = clock
        self.field = field
        self.make = make
        self.threshold = Threshold(make.steps, field.chance)
        self.deaf = False
        self.irq_low = False
        self.on_irq: Callable[[], None] = lambda: None
        """Called when `irq_low` has changed, with the clock at the edge."""
        self.requests = 0
        self.sent_us = self.last_request_us = -inf
        self.regs = bytearray(r.RESET_VALUES)
        self.fifo = bytearray()
        self.state = r.RESTING
        self._due_us = self._next_us = self._timer_us = self._reply_end_us = inf
        self._frame: RadioFrame | None = None
        self._answers: list[TagReply] = []
        self._echo: ReceivedSignal | None = None
        self._watched = False

    def settle(self, now_us: float) -> None:
        while self._due_us <= now_us:
            if self._timer_us < self._next_us:
                self.regs[r.COM_IRQ] |= r.TIMER_IRQ
                self._timer_us += self._period_us() if self.regs[r.T_MODE] & 0x10 else inf
            elif self.state == r.SENDING:
                self._end_sending()
            elif self.state == r.AWAITING_DATA:
                self._begin_receiving()
            elif self._next_us < self._reply_end_us:
                self._flag(r.COLL_ERR)
                self._next_us = self._reply_end_us
            else:
                self._end_receiving()
            self._plan()
            self._drive_pin()

    def _plan(self) -> None:
        self._due_us = due_us = self._timer_us if self._timer_us < self._next_us else self._next_us
        if due_us < inf and (self._watched or self.regs[r.COM_IEN] & (r.TX_IRQ | r.IDLE_IRQ | r.TIMER_IRQ)):
            self.clock.at(due_us, self._wake)

    def _wake(self) -> None:
        self.settle(self.clock.now_us)

    def _drive_pin(self) -> None:
        regs = self.regs
        active = regs[r.COM_IRQ] & regs[r.COM_IEN] or regs[r.DIV_IRQ] & regs[r.DIV_IEN]
        low = bool(active) == (regs[r.COM_IEN] > 0x7F)
        if low != self.irq_low:
            self.irq_low = low
            self.on_irq()

    def _flag(self, errors: int) -> None:
        if errors:
            self.regs[r.ERROR] |= errors
            self.regs[r.COM_IRQ] |= r.ERR_IRQ

    def _period_us(self) -> float:
        regs = self.regs
        prescaler = (regs[r.T_MODE] & 0x0F) << 8 | regs[r.T_PRESCALER]
        return (
            (2 * prescaler + 1) * ((regs[r.T_RELOAD_HIGH] << 8 | regs[r.T_RELOAD_LOW]) + 1) / air.CARRIER_MHZ
        )

    def _interrupt(self, now_us: float) -> None:
        """Drop whatever is on the air. Tags that have heard a whole frame still act on it."""
        if self.state == r.SENDING and self._frame:
            self.field.carry(air.GIBBERISH, self.sent_us, now_us)
        self._frame = self._echo = None
        self._watched = False
        self._next_us = inf
        self._due_us = self._timer_us
        self.state = r.RESTING

    def _send(self, now_us: float) -> None:
        regs, fifo = self.regs, self.fifo
        last_bits = regs[r.BIT_FRAMING] & 7
        frame: RadioFrame | None = None
        if last_bits == 7 and fifo == _REQA.data:
            frame, air_us = _REQA, REQA_US
        elif fifo:
            data = air.with_crc(bytes(fifo)) if regs[r.TX_MODE] & 0x80 and not last_bits else bytes(fifo)
            frame = RadioFrame(data, 8 * len(data) - (-last_bits % 8))
            air_us = frame.air_us
        else:
            air_us = 0.0
        fifo.clear()
        if frame is _REQA or (frame and frame.is_request):
            if now_us - self.last_request_us < air.REQUEST_GUARD_US:
                raise Violation(f"A request came {now_us - self.last_request_us:.0f} µs after the last one.")
            self.last_request_us = now_us
            self.requests += 1
        if frame and (not regs[r.TX_ASK] & 0x40 or regs[r.TX_MODE] & 0x78 or regs[r.MF_RX] & 0x10):
            frame = air.GIBBERISH
        if frame is _REQA and now_us < self.field.may_answer_from_us:
            frame = None
        regs[r.COM_IRQ] |= r.LO_ALERT_IRQ
        self.state, self._frame, self._watched = r.SENDING, frame, frame is not None
        self.sent_us, self._next_us = now_us, now_us + air_us
        self._plan()

    def _end_sending(self) -> None:
        regs, frame, end_us = self.regs, self._frame, self._next_us
        answers = self.field.carry(frame, self.sent_us, end_us) if frame else None
        regs[r.COM_IRQ] |= r.TX_IRQ
        if regs[r.T_MODE] & 0x80:
            self._timer_us = end_us + self._period_us()
        self._frame, self._next_us, self._watched = None, inf, False
        if regs[r.COMMAND] & 0x0F == r.TRANSMIT:
            self._finish_command()
            return
        self.state = r.AWAITING_DATA
        regs[r.ERROR] &= ~(r.COLL_ERR | r.CRC_ERR | r.PARITY_ERR | r.PROTOCOL_ERR)
        listening = not (self.deaf or regs[r.COMMAND] & r.RCV_OFF or regs[r.RX_MODE] & 0x70)
        if frame and answers and listening:
            self._answers, self._next_us, self._watched = answers, end_us + frame.reply_delay_us, True

    def _begin_receiving(self) -> None:
        regs, start_us = self.regs, self._next_us
        echo = self.field.echo(self._answers, start_us, self.threshold.db(regs), self.make.noise_db)
        if echo is None or echo.reply.bits < (4 if regs[r.RX_MODE] & 0x08 else 1):
            self._next_us, self._watched = inf, False
            return
        self.state, self._echo = r.RECEIVING, echo
        self._next_us = self._reply_end_us = start_us + echo.reply.air_us
        if echo.collision is not None:
            self._next_us = min(self._next_us, start_us + (echo.collision * 9 // 8 + 2) * air.BIT_US)
        if self.regs[r.T_MODE] & 0x80 and self._timer_us > start_us + 5 * air.BIT_US:
            self._timer_us = inf

    def _end_receiving(self) -> None:
        assert self._echo
        regs, echo = self.regs, self._echo
        if not self.field.carried_whole(echo, self._next_us):
            echo = cut_short(echo, max(1, echo.reply.bits // 2 - 1))._replace(bad_parity=True)
        heard = decode(echo, regs, self.make)
        self._store(heard.data)
        self._flag(heard.errors)
        regs[r.CONTROL] = regs[r.CONTROL] & 0xF8 | heard.last_bits
        regs[r.COLL] = regs[r.COLL] & r.VALUES_AFTER_COLL | heard.coll
        regs[r.COM_IRQ] |= r.RX_IRQ
        self.state, self._echo, self._next_us, self._watched = r.AWAITING_START_SEND, None, inf, False

    def _store(self, data: bytes) -> None:
        self.fifo += data
        if len(self.fifo) > r.FIFO_BYTES:
            del self.fifo[r.FIFO_BYTES :]
            self._flag(r.BUFFER_OVFL)
        if r.FIFO_BYTES - len(self.fifo) <= self.regs[r.WATER_LEVEL]:
            self.regs[r.COM_IRQ] |= r.HI_ALERT_IRQ

    def _finish_command(self) -> None:
        self.regs[r.COMMAND] &= 0xF0
        self.regs[r.COM_IRQ] |= r.IDLE_IRQ
        self.state = r.RESTING
