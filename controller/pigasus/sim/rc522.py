"""An MFRC522 as its SPI and reset pins show it. Section numbers are the data sheet's, rev. 3.9."""

from math import inf

from pigasus.sim import air
from pigasus.sim import registers as r
from pigasus.sim.air import Violation
from pigasus.sim.clock import Clock
from pigasus.sim.field import RfField
from pigasus.sim.radio import REQA_US, Rc522Radio
from pigasus.sim.receiver import Rc522Make

RESET_US = 37.74
WAKE_FROM_POWER_DOWN_US = 1024 / air.CARRIER_MHZ
NOISE = -1
"""For `SimRc522.die`: every read gives another byte."""


class SimRc522(Rc522Radio):
    """Adds the registers, the commands and the reset pin to the radio."""

    def __init__(self, clock: Clock, field: RfField | None = None, make: Rc522Make | None = None) -> None:
        super().__init__(clock, field or RfField(), make or Rc522Make())
        self.dead_reads: int | None = None
        self._held_in_reset = False
        self._ready_us = -inf
        self._memory = bytes(25)
        self._crc = 0
        self.steady = False
        """Asking once more by the three writes would change nothing but times. Any other write ends it."""

    def transfer(self, data: bytes | bytearray | memoryview | list[int]) -> bytes:
        """One pulse of the chip select, at the clock's present time. Gives what came back on MISO (8.1.2)."""
        if data[0] & 0x80:
            return bytes([0] + [self.read(address >> 1 & 0x3F) for address in data[:-1]])
        self.write(data[0] >> 1, bytes(data[1:]), self.clock.now_us)
        return bytes(len(data))

    def set_reset_pin(self, high: bool) -> None:
        if high != self._held_in_reset:
            return
        self._held_in_reset = not high
        self.deaf = False
        self._reset(self.make.start_us + RESET_US if high else inf)

    def brown_out(self) -> None:
        self._reset(inf if self._held_in_reset else self.make.start_us + RESET_US)

    def die(self, reads: int) -> None:
        """Its cable is off: no power, and every read gives this byte, or `NOISE`."""
        self.dead_reads = reads
        self._reset(inf)

    def revive(self) -> None:
        if self.dead_reads is not None:
            self.dead_reads = None
            self.brown_out()

    def read(self, register: int) -> int:
        now_us, regs = self.clock.now_us, self.regs
        if now_us < self._ready_us:
            if self.dead_reads is not None:
                return self.field.chance.randrange(256) if self.dead_reads == NOISE else self.dead_reads
            return regs[r.COMMAND] | r.POWER_DOWN if register == r.COMMAND and not self._held_in_reset else 0
        if self._due_us <= now_us:
            self.settle(now_us)
        if register == r.FIFO_DATA:
            return self.fifo.pop(0) if self.fifo else 0
        if register == r.FIFO_LEVEL:
            return len(self.fifo)
        if register == r.STATUS2:
            return regs[register] | self.state
        if register == r.STATUS1:
            return self._status1()
        if register == r.VERSION:
            return self.make.version
        if register in (r.T_COUNTER_HIGH, r.T_COUNTER_LOW) and self._timer_us < inf:
            reload = regs[r.T_RELOAD_HIGH] << 8 | regs[r.T_RELOAD_LOW]
            count = min(reload, int((self._timer_us - now_us) / self._period_us() * (reload + 1)))
            return count >> 8 if register == r.T_COUNTER_HIGH else count & 0xFF
        return regs[register]

    def write(self, register: int, values: bytes, now_us: float) -> None:
        """All values go to the one register (8.1.2.2)."""
        self.steady = False
        if now_us < self._ready_us:
            return
        if self._due_us <= now_us:
            self.settle(now_us)
        if register == r.FIFO_DATA:
            self._write_fifo(values)
        else:
            for value in values:
                if register == r.COMMAND:
                    self._command(value, now_us)
                elif register == r.BIT_FRAMING:
                    self.regs[register] = value & 0x77
                    if value & 0x80 and self.state == r.AWAITING_START_SEND:
                        self._send(now_us)
                else:
                    self._set(register, value, now_us)
        self._drive_pin()

    def check_steady(self) -> None:
        regs, flags = self.regs, r.TX_IRQ | r.ERR_IRQ | r.LO_ALERT_IRQ
        self.steady = (
            self.state == r.SENDING
            and self.sent_us == self.last_request_us
            and not self._watched
            and not (self.make.drops_writes_while_listening or self.make.needs_idle)
            and self._timer_us == inf
            and regs[r.COMMAND] == r.TRANSCEIVE
            and regs[r.BIT_FRAMING] == 7
            and regs[r.COM_IRQ] & flags == flags
            and regs[r.WATER_LEVEL] < r.FIFO_BYTES - 1
            and not (regs[r.T_MODE] & 0x80 or regs[r.ERROR])
            and not regs[r.COM_IEN] & (r.TX_IRQ | r.IDLE_IRQ | r.TIMER_IRQ)
        )

    def ask_again(self, now_us: float) -> bool:
        """The three writes at once, for a steady reader. Declines where a tag might answer, or too soon."""
        if now_us >= self.field.may_answer_from_us or now_us - self.last_request_us < air.REQUEST_GUARD_US:
            return False
        self.requests += 1
        self.state = r.SENDING
        self.sent_us = self.last_request_us = now_us
        self._due_us = self._next_us = now_us + REQA_US
        return True

    def _write_fifo(self, values: bytes) -> None:
        if self.state == r.SENDING:
            # The bytes would be sent as the tail of the frame that is on the air.
            self._frame, self._watched = air.GIBBERISH, True
            self._plan()
            return
        if self.state >= r.AWAITING_DATA:
            self._flag(r.WR_ERR)
            if self.make.drops_writes_while_listening:
                return
        self._store(values)
        if self.regs[r.COMMAND] & 0x0F == r.CALC_CRC:
            self._calculate()

    def _set(self, register: int, value: int, now_us: float) -> None:
        regs = self.regs
        if register in (r.COM_IRQ, r.DIV_IRQ):
            flags = value & (0x7F if register == r.COM_IRQ else 0x14)
            regs[register] = regs[register] | flags if value & 0x80 else regs[register] & ~flags
        elif register == r.FIFO_LEVEL:
            if value & 0x80:
                self.fifo.clear()
                regs[r.ERROR] &= ~r.BUFFER_OVFL
                regs[r.COM_IRQ] |= r.LO_ALERT_IRQ
        elif register == r.CONTROL:
            if value & 0xC0:
                self._timer_us = inf if value & 0x80 else now_us + self._period_us()
                self._plan()
        elif register != r.RF_CFG or self.make.gain_sticks:
            writable = r.WRITABLE_BITS[register]
            regs[register] = regs[register] & ~writable | value & writable
            if register == r.TX_CONTROL:
                self._drive_antenna(now_us)
            elif register == r.COM_IEN:
                self._plan()

    def _command(self, value: int, now_us: float) -> None:
        regs, command = self.regs, value & 0x0F
        before = regs[r.COMMAND]
        if command == r.SOFT_RESET:
            self._reset(RESET_US)
            return
        regs[r.COMMAND] = value & 0x30 | (before & 0x0F if command == r.NO_CMD_CHANGE else command)
        if (value | before) & r.POWER_DOWN:
            self._interrupt(now_us)
            self._drive_antenna(now_us)
            if not value & r.POWER_DOWN:
                self._ready_us = now_us + WAKE_FROM_POWER_DOWN_US
            return
        if command == r.NO_CMD_CHANGE or (self.make.needs_idle and command == before & 0x0F == r.TRANSCEIVE):
            return
        self._interrupt(now_us)
        regs[r.ERROR] = 0
        if command == r.TRANSCEIVE:
            self.state = r.AWAITING_START_SEND
        elif command != r.IDLE:
            self._start(command, now_us)

    def _start(self, command: int, now_us: float) -> None:
        if command == r.TRANSMIT:
            self._send(now_us)
        elif command == r.RECEIVE:
            self.state = r.AWAITING_DATA
        elif command == r.CALC_CRC:
            self._crc = r.CRC_PRESETS[self.regs[r.MODE] & 3]
            self._calculate()
        elif command == r.MF_AUTHENT:
            raise Violation("The model has no Crypto1, so it cannot say what MFAuthent would do.")
        else:
            if command == r.MEM and self.fifo:
                self._memory = bytes(self.fifo[:25])
                del self.fifo[:25]
            elif command == r.MEM:
                self._store(self._memory)
            self._finish_command()

    def _calculate(self) -> None:
        regs = self.regs
        if regs[r.AUTO_TEST] & 0x0F == 0x09:
            genuine = self.make.passes_self_test and not any(self._memory)
            self.fifo[:] = r.SELF_TEST_V2 if genuine else r.SELF_TEST_V2[::-1]
            return
        self._crc = air.crc(self.fifo, self._crc)
        self.fifo.clear()
        regs[r.CRC_RESULT_HIGH], regs[r.CRC_RESULT_LOW] = divmod(self._crc, 256)
        regs[r.DIV_IRQ] |= r.CRC_IRQ

    def _status1(self) -> int:
        regs, level = self.regs, len(self.fifo)
        irq = regs[r.COM_IRQ] & regs[r.COM_IEN] or regs[r.DIV_IRQ] & regs[r.DIV_IEN]
        crc_ok = not regs[r.CRC_RESULT_HIGH] | regs[r.CRC_RESULT_LOW]
        high, low = r.FIFO_BYTES - level <= regs[r.WATER_LEVEL], level <= regs[r.WATER_LEVEL]
        return crc_ok << 6 | 0x20 | bool(irq) << 4 | (self._timer_us < inf) << 3 | high << 1 | low

    def _drive_antenna(self, now_us: float) -> None:
        regs = self.regs
        self.field.switch(regs[r.TX_CONTROL] & 3 == 3 and not regs[r.COMMAND] & r.POWER_DOWN, now_us)

    def _reset(self, takes_us: float) -> None:
        now_us = self.clock.now_us
        self.settle(now_us)
        self.steady = False
        self._timer_us = inf
        self._interrupt(now_us)
        self.regs[:] = r.RESET_VALUES
        self.fifo.clear()
        self._ready_us = inf if self.dead_reads is not None else now_us + takes_us
        self._drive_antenna(now_us)
        self._drive_pin()
