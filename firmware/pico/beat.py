# mypy: disable-error-code="no-untyped-def, no-any-return"
"""The beat of a Pico: a hard interrupt, ticked by PIO, that goes on whatever the interpreter is doing.

`_tick` is machine code and allocates nothing. It keeps all that it knows in `_STATE`, and sets the time of
the next tick itself, so a late tick can never make the next request come too soon. The beat takes state
machine 0.
"""

from array import array

import rp2
from micropython import const
from uctypes import addressof

from pico.bus import BUS, send, transfer
from pico.chip import Chip
from pico.countdown import countdown_program
from pigasus_node.radio import iso14443, rc522
from pigasus_node.radio.scripts import script
from pigasus_node.scan.beat import Beat
from pigasus_node.scan.sweep import IDLE_US, Sweep
from pigasus_node.viper import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Addresses.
_TIMER = const(0)
_GPIO_IN = const(1)
_COUNTDOWN = const(2)
_SILENCES = const(3)
_SILENT_AT = const(4)
_ASKED_AT = const(5)
_ASKED_BY = const(6)
_WOKE = const(7)
_BUS = const(8)
_WRITES_AT = const(9)
# Set by the loop alone.
_LOCKED = const(10)
_RACING = const(11)
_HURRIED = const(12)
_POLLED = const(13)
_EASED = const(14)
_BROADCAST = const(15)
_REPLY_US = const(16)
_GUARD_US = const(17)
_START_US = const(18)
_LOAD_BYTES = const(19)
# Masks that the interrupt changes, and the loop too while it has set _LOCKED.
_READY = const(20)
_UNASKED = const(21)
_WAKE = const(22)
_SWEEPING = const(23)
_NEWS = const(24)
_ANSWERS = const(25)
# About the last request: who was asked, is still to be listened to, was woken and was racing, and when.
_LAST = const(26)
_OUT = const(27)
_WOKEN = const(28)
_WAS_RACING = const(29)
_ASKED = const(30)
_BY = const(31)
_PERIODS = const(32)
_PERIODS_US = const(33)
_LONGEST_US = const(34)
# By select, the bit of its interrupt line in GPIO_IN.
_LINES = const(35)
_STATE = array("I", bytes(4 * (_LINES + 8)))

_TICKS = const(0x3FFFFFFF)
_RX_IRQ = const(0x20)
_RETRY_US = const(10)
_IDLE_US = const(450)
# Shorter than a watched reader's 20 ms by what a presence check may add.
_WATCH_US = const(15_000)
# Makes the period 1.55 ms, and leaves the loop nine tenths of the processor in place of three quarters.
_EASED_US = const(1400)
_RACE_US = const(600)

# The words of BUS.
_BUSY = const(0)
_NEXT_TICK = const(1)

# Writes and scripts, at these places. Passing an address spares the call a look at a Python object.
_START = const(0)
_IRQ_OFF = const(2)
_READ_COM_IRQ = const(4)
_COM_IRQ = const(6)
_LOAD_REQA = const(8)
_LOAD_WUPA = const(24)
_WRITES = bytearray(40)
_begin_sweep: "Any" = None
_advance_sweep: "Any" = None
_sweeps_finished: "Any" = None


@micropython.viper
def _tick(_machine: object):
    state, put = ptr32(_STATE), transfer
    bus, writes = ptr32(state[_BUS]), state[_WRITES_AT]
    timer, countdown = ptr32(state[_TIMER]), ptr32(state[_COUNTDOWN])
    if bus[_BUSY] or state[_LOCKED]:
        countdown[0] = _RETRY_US
        return
    bus[_NEXT_TICK] = timer[0] - 1000

    heard, out, select = 0, state[_OUT], 0
    lines = ptr32(state[_GPIO_IN])[0]
    while out >> select:
        bit = 1 << select
        if out & bit:
            # A line may be shared, cut or under test, so it says only whose status is worth reading.
            if state[_POLLED] & bit or (lines ^ -1) & state[_LINES + select]:
                put(bit, writes + _READ_COM_IRQ, writes + _COM_IRQ, 2, 0)
                if ptr8(writes)[_COM_IRQ + 1] & _RX_IRQ:
                    heard |= bit
            if heard & bit:
                ptr32(state[_ASKED_AT])[select] = state[_ASKED] & _TICKS
                ptr32(state[_ASKED_BY])[select] = state[_BY] & _TICKS
                ptr32(state[_WOKE])[select] = state[_WOKEN] >> select & 1
            else:
                ptr32(state[_SILENT_AT])[select] = state[_ASKED] & _TICKS
                ptr32(state[_SILENCES])[select] = ptr32(state[_SILENCES])[select] + 1 & 0xFFFF
        select += 1
    ready = state[_READY] & (heard ^ 255)
    state[_READY], state[_OUT] = ready, 0

    wait_us = _IDLE_US
    eager = ready & (state[_RACING] | state[_HURRIED] | state[_UNASKED])
    if eager or (ready and timer[0] - state[_ASKED] & _TICKS >= _WATCH_US):
        woken, rest = ready & state[_WAKE], ready
        while rest:
            group = rest if state[_BROADCAST] else rest & (0 - rest)
            rest ^= group
            if group & woken:
                put(group & woken, writes + _LOAD_WUPA, 0, state[_LOAD_BYTES], 1)
            if group & (woken ^ 255):
                put(group & (woken ^ 255), writes + _LOAD_REQA, 0, state[_LOAD_BYTES], 1)
        while timer[0] - state[_BY] & _TICKS < state[_GUARD_US] - state[_START_US]:
            pass
        asked, rest = timer[0], ready
        while rest:
            group = rest if state[_BROADCAST] else rest & (0 - rest)
            rest ^= group
            put(group, writes + _START, 0, 2, 0)
        state[_BY] = timer[0]
        if ready & state[_WAS_RACING] & (state[_UNASKED] ^ 255):
            since_us = asked - state[_ASKED]
            state[_PERIODS] = state[_PERIODS] + 1
            state[_PERIODS_US] = state[_PERIODS_US] + since_us
            if since_us > state[_LONGEST_US]:
                state[_LONGEST_US] = since_us
        state[_ASKED], state[_WOKEN], state[_WAS_RACING] = asked, woken, ready & state[_RACING]
        state[_LAST] = state[_OUT] = ready
        state[_UNASKED] = state[_UNASKED] & (ready ^ 255)
        state[_WAKE] = state[_WAKE] ^ woken
        wait_us = _EASED_US if state[_EASED] and (state[_SWEEPING] | heard) == 0 else state[_REPLY_US]
    countdown[0] = wait_us
    next_tick = timer[0] + wait_us

    select = 0
    while heard >> select:
        if heard >> select & 1:
            put(1 << select, writes + _IRQ_OFF, 0, 2, 0)
            state[_SWEEPING] = state[_SWEEPING] | int(_begin_sweep(select))
        select += 1
    state[_ANSWERS] = state[_ANSWERS] | heard
    if state[_SWEEPING]:
        wait_us = 0
        while wait_us == 0:
            wait_us = int(_advance_sweep(timer[0] & _TICKS, next_tick - timer[0], send))
        state[_SWEEPING] = 1 if wait_us < int(IDLE_US) else 0
        heard |= int(_sweeps_finished())
    state[_NEWS] = state[_NEWS] | heard
    bus[_NEXT_TICK] = next_tick


class InterruptBeat(Beat):
    """The loop's handle on the interrupt."""

    def __init__(self, chip: Chip, line_pins: "list[int]", spi_hz: int, request: "tuple[bytes, ...]") -> None:
        """`line_pins` has each reader's interrupt pin."""
        super().__init__(len(line_pins))
        _WRITES[:_COM_IRQ] = rc522.START_REQUEST + rc522.IRQ_OFF + rc522.READ_COM_IRQ
        for place, load in ((_LOAD_REQA, rc522.LOAD_REQA), (_LOAD_WUPA, rc522.LOAD_WUPA)):
            writes = script(*request + (load, rc522.TRANSCEIVE))
            _WRITES[place : place + len(writes)] = writes
        state = _STATE
        for index in range(_LINES):
            state[index] = 0
        state[_TIMER], state[_GPIO_IN], state[_COUNTDOWN] = chip.timerawl, chip.gpio_in, chip.pio0_txf0
        state[_BUS], state[_WRITES_AT], state[_LOAD_BYTES] = addressof(BUS), addressof(_WRITES), len(writes)
        state[_SILENCES], state[_SILENT_AT] = addressof(self.silences), addressof(self.silent_at)
        state[_ASKED_AT], state[_ASKED_BY] = addressof(self.asked_at), addressof(self.asked_by)
        state[_WOKE] = addressof(self.woke)
        state[_REPLY_US], state[_GUARD_US] = iso14443.REPLY_US, iso14443.GUARD_US
        # A request starts when the second byte of its write is through.
        state[_START_US] = min(16_000_000 // spi_hz, iso14443.GUARD_US)
        for select, pin in enumerate(line_pins):
            state[_LINES + select] = 1 << pin
        self._machine = rp2.StateMachine(0, countdown_program, freq=1_000_000)
        self._machine.irq(_tick, hard=True)
        self._machine.active(1)
        self._machine.put(_IDLE_US)

    def stop(self) -> None:
        self._machine.active(0)
        self._machine.irq(None)

    @micropython.viper
    def join(self, mask: int):
        state = ptr32(_STATE)
        state[_LOCKED] = 1
        state[_READY] = state[_READY] | mask
        state[_UNASKED] = state[_UNASKED] | mask
        state[_WAKE] = state[_WAKE] & (mask ^ 255)
        state[_LOCKED] = 0

    @micropython.viper
    def leave(self, mask: int):
        state = ptr32(_STATE)
        state[_LOCKED] = 1
        state[_READY] = state[_READY] & (mask ^ 255)
        state[_LOCKED] = 0

    @micropython.viper
    def unsettled_us(self, mask: int) -> int:
        state = ptr32(_STATE)
        state[_LOCKED] = 1
        wait_us = state[_GUARD_US] - (ptr32(state[_TIMER])[0] - state[_BY] & _TICKS)
        least_us = _RETRY_US if state[_OUT] & mask else 0
        if wait_us < least_us or not state[_LAST] & mask:
            wait_us = least_us
        state[_LOCKED] = 0
        return wait_us

    @micropython.viper
    def take_answers(self) -> int:
        state = ptr32(_STATE)
        state[_LOCKED] = 1
        answers = state[_ANSWERS]
        state[_ANSWERS] = state[_NEWS] = 0
        state[_LOCKED] = 0
        return answers

    def unasked(self) -> int:
        return _STATE[_UNASKED]

    def wake(self, mask: int) -> None:
        _STATE[_WAKE] = mask

    def set_pace(self, racing: int, hurried: int) -> None:
        _STATE[_RACING], _STATE[_HURRIED] = racing, hurried

    def ease(self, eased: bool) -> None:
        _STATE[_EASED] = eased

    def set_polled(self, mask: int) -> None:
        _STATE[_POLLED] = mask

    def set_broadcast(self, broadcast: bool) -> None:
        self.broadcast = broadcast
        _STATE[_BROADCAST] = broadcast

    def attach(self, sweep: Sweep) -> None:
        global _begin_sweep, _advance_sweep, _sweeps_finished
        _begin_sweep, _advance_sweep, _sweeps_finished = sweep.begin, sweep.advance, sweep.finished

    @micropython.viper
    def has_news(self) -> int:
        return ptr32(_STATE)[_NEWS]

    def period_us(self, select: int) -> int:
        return _RACE_US if _STATE[_RACING] else _WATCH_US

    @micropython.viper
    def close_count(self):
        state = ptr32(_STATE)
        state[_LOCKED] = 1
        periods, periods_us, longest_us = state[_PERIODS], state[_PERIODS_US], state[_LONGEST_US]
        transfer_us = state[_BY] - state[_ASKED]
        state[_PERIODS] = state[_PERIODS_US] = state[_LONGEST_US] = 0
        state[_LOCKED] = 0
        self.mean_period_us = periods_us // periods if periods else 0
        self.longest_period_us = longest_us
        self.transfer_us = transfer_us
