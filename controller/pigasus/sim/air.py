"""ISO 14443-3 type A at 106 kbit/s: frames, their checks and how long they take."""

from typing import NamedTuple

CARRIER_MHZ = 13.56
BIT_US = 128 / CARRIER_MHZ
REQUEST_GUARD_US = 516
TURNAROUND_US = 1172 / CARRIER_MHZ
"""How long after its reply a tag can hear again."""
FIELD_RESET_US = 5000
"""Only a field that was off for this long is sure to have reset its tags."""
QUIET_US = 5000
"""A tag may wait for this much unmodulated field before it takes a request."""

REQA = 0x26
WUPA = 0x52
SELECT = (0x93, 0x95, 0x97)
CASCADE_TAG = 0x88
HLTA = 0x50
READ = 0x30


class Violation(AssertionError):
    """A driver broke a rule of the air or of the wiring."""


class RadioFrame(NamedTuple):
    """What a reader sends to the tags. Bits go lowest first, and the last byte may be a partial one."""

    data: bytes
    bits: int

    @property
    def is_request(self) -> bool:
        return self.bits == 7 and self.data[0] & 0x7F in (REQA, WUPA)

    @property
    def air_us(self) -> float:
        return (self.bits + self.bits // 8 + 3) * BIT_US

    @property
    def reply_delay_us(self) -> float:
        """The frame delay time. It depends on the last bit sent, which after a whole byte
        is its odd parity.
        """
        partial = self.bits % 8
        last = self.data[-1] >> (partial - 1) & 1 if partial else ~self.data[-1].bit_count() & 1
        return (1236 if last else 1172) / CARRIER_MHZ


GIBBERISH = RadioFrame(b"\x00", 3)
"""What tags make of a frame that was cut short or wrongly modulated."""


class Reply(NamedTuple):
    """What a tag sends to the reader. `value` holds the bits, lowest first."""

    value: int
    bits: int
    known_bits: int = 0
    """How much of the cascade level the reader had sent, so that this reply starts there."""

    @classmethod
    def of(cls, data: bytes) -> "Reply":
        return cls(int.from_bytes(data, "little"), 8 * len(data))

    @property
    def air_us(self) -> float:
        return (self.bits + (self.known_bits % 8 + self.bits) // 8 + 2) * BIT_US


def crc(data: bytes | bytearray, preset: int = 0x6363) -> int:
    for byte in data:
        byte = (byte ^ preset) & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        preset = preset >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return preset


def with_crc(data: bytes) -> bytes:
    return data + crc(data).to_bytes(2, "little")
