"""Tags, with the states of ISO 14443-3 and the memory of an NTAG213."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from pigasus.sim.air import CASCADE_TAG, HLTA, QUIET_US, READ, SELECT, WUPA, RadioFrame, Reply, crc, with_crc

WAKE_US = 800
NTAG_PAGES = 45
_NAK = Reply(0, 4)


@dataclass(frozen=True)
class SimTag:
    """A tag's fixed properties. A 4-byte UID makes a Classic fob, 7 bytes an NTAG213, and 10 bytes a bare
    tag.
    """

    uid: bytes
    wake_us: float = WAKE_US
    """From getting full power at once to hearing. The standard allows 5 ms."""
    reach: float = 1
    """What it makes of a reader's range."""
    needs_quiet: bool = False
    """It wakes only in 5 ms of field with no frame in them, as the standard allows."""
    deaf_after_halt_us: float = 0
    """After any HLTA that it hears. The standard keeps 1 ms free."""
    stays_ready: bool = False
    """After an anticollision frame that is meant for another tag."""
    reads_when_ready: bool = True
    """Clone stickers may lack the NTAG's READ of page 0 without a SELECT."""
    mat: bool = False
    """A trait card's tag: it sits off the landing spot, so it does not help to mask others."""

    def __post_init__(self) -> None:
        if len(self.uid) not in (4, 7, 10):
            raise ValueError(f"A UID has 4, 7 or 10 bytes, not {len(self.uid)}.")

    @property
    def waking_us(self) -> float:
        return QUIET_US if self.needs_quiet else self.wake_us

    @property
    def is_ntag(self) -> bool:
        return len(self.uid) == 7

    @cached_property
    def levels(self) -> tuple[bytes, ...]:
        """Each cascade level's four bytes and their BCC."""
        rest, parts = self.uid, []
        while len(rest) > 4:
            parts.append(bytes([CASCADE_TAG]) + rest[:3])
            rest = rest[3:]
        return tuple(p + bytes([p[0] ^ p[1] ^ p[2] ^ p[3]]) for p in [*parts, rest])

    @cached_property
    def atqa(self) -> Reply:
        return Reply(0x04 | (len(self.levels) - 1) << 6, 16)

    def sak(self, level: int) -> Reply:
        more_follows = level + 1 < len(self.levels)
        return Reply.of(with_crc(b"\x04" if more_follows else b"\x08" if len(self.uid) == 4 else b"\x00"))

    def pages(self, first: int) -> Reply:
        """Four pages, rolling over at the end (NTAG213 sections 8.5 and 10.2)."""
        memory = self.levels[0][1:] + self.levels[1] + bytes.fromhex("480000 e1101200")
        return Reply.of(with_crc((memory.ljust(4 * NTAG_PAGES, b"\0") * 2)[4 * first : 4 * first + 16]))


class IsoState(Enum):
    """A tag's state in ISO 14443-3."""

    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


class TagLogic:
    """How a tag that has power answers each frame."""

    def __init__(self, tag: SimTag) -> None:
        self.tag = tag
        self.state = self._rest = IsoState.IDLE
        self._level = 0

    @property
    def halted(self) -> bool:
        return self.state is IsoState.HALT

    def forget(self) -> None:
        self.state = self._rest = IsoState.IDLE

    def drop_out(self) -> None:
        if self.state in (IsoState.READY, IsoState.ACTIVE):
            self.state = self._rest

    def hear(self, frame: RadioFrame) -> Reply | None:
        state = self.state
        if state is IsoState.READY:
            return self._hear_ready(frame)
        if state is IsoState.ACTIVE:
            return self._hear_active(frame)
        if frame.is_request and (state is IsoState.IDLE or frame.data[0] & 0x7F == WUPA):
            self._rest, self.state, self._level = state, IsoState.READY, 0
            return self.tag.atqa
        return None

    def _hear_ready(self, frame: RadioFrame) -> Reply | None:
        data, tag = frame.data, self.tag
        if frame.bits >= 16 and data[0] == SELECT[self._level]:
            level = tag.levels[self._level]
            if frame.bits == 72 and data[1] == 0x70 and data[2:7] == level and not crc(data):
                sak = tag.sak(self._level)
                self._level += 1
                if self._level == len(tag.levels):
                    self.state = IsoState.ACTIVE
                return sak
            known = frame.bits - 16
            if known < 40 and data[1] == (frame.bits // 8) << 4 | frame.bits % 8:
                mine = int.from_bytes(level, "little")
                if not (mine ^ int.from_bytes(data[2:], "little")) & ((1 << known) - 1):
                    return Reply(mine >> known, 40 - known, known)
                if tag.stays_ready:
                    return None
        elif tag.is_ntag and tag.reads_when_ready and _command(frame) == (READ, 0):
            self.state = IsoState.ACTIVE
            return tag.pages(0)
        self.state = self._rest
        return None

    def _hear_active(self, frame: RadioFrame) -> Reply | None:
        command = _command(frame)
        if command == (HLTA, 0):
            self.state = IsoState.HALT
            return None
        reading = command is not None and command[0] == READ
        if command and reading and self.tag.is_ntag and command[1] < NTAG_PAGES:
            return self.tag.pages(command[1])
        self.state = self._rest
        return _NAK if reading else None


def _command(frame: RadioFrame) -> tuple[int, int] | None:
    """The two bytes of a four-byte frame whose CRC is right."""
    return (frame.data[0], frame.data[1]) if frame.bits == 32 and not crc(frame.data) else None
