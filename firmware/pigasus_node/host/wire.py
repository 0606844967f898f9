"""The lines of the wire, for both of its ends. `docs/wire.md` describes them."""

from array import array

from pigasus_node.radio.iso14443 import CRC_PRESET, crc
from pigasus_node.viper import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
MAGIC = "pigasus/"
LONGEST_LINE = 1024
MOST_MATS = 40

_SEAL = 5
_POWERS = array("i", [10**power for power in range(10)])
# A builtin is found only after every global has been tried.
_len: "Any" = len
_type, _int = type, int


def head(node: str, boot: int) -> bytes:
    """How a node's lines start. The host leaves it out of its own, but counts it into their checksum."""
    return f"{MAGIC}{VERSION} {node} {boot} ".encode()


def checksum(text: bytes) -> int:
    return crc(text, 0, len(text), CRC_PRESET)


def seal(text: bytes, before: int) -> bytes:
    """`before` is the checksum of what comes before `text`, written or not."""
    return text + b"*%04X\n" % crc(text, 0, len(text), before)


def unsealed(line: "bytes | bytearray", end: int, before: int) -> int:
    """Where the text of `line[:end]`, which has no newline, ends. 0 if its checksum is wrong."""
    if end and line[end - 1] == 13:
        end -= 1
    end -= _SEAL
    if end <= 0 or line[end] != 42:
        return 0
    return end if hex_number(line, end + 1, end + _SEAL) == crc(line, 0, end, before) else 0


@micropython.viper
def number(line: ptr8, start: int, end: int) -> int:
    """The decimal number in `line[start:end]`, or -1 if it is none or does not fit in 30 bits."""
    value = 0 if start < end else -1
    for index in range(start, end):
        digit = line[index] - 48
        if digit < 0 or digit > 9 or value > 107_374_182:
            return -1
        value = value * 10 + digit
    return -1 if value >> 30 else value


@micropython.viper
def copy_line(source: ptr8, start: int, end: int, line: ptr8, length: int) -> int:
    """Adds `source[start:end]` to `line[:length]`, up to a newline. Returns where in `source` it stopped.

    What does not fit into LONGEST_LINE is left out.
    """
    room = int(LONGEST_LINE) - length
    index = start
    while index < end and source[index] != 10:
        if index - start < room:
            line[length + index - start] = source[index]
        index += 1
    return index


class Pen:
    """Writes one line at a time into the same buffer. On a Pico that is five times faster than `%`."""

    def __init__(self, first: bytes) -> None:
        self.line = bytearray(first) + bytearray(LONGEST_LINE)
        self._start, self._before = len(first), checksum(first)

    @micropython.viper
    def write(self, sequence: int, verb: object, words: object) -> int:
        """Words are bytes or numbers. NEVER and empty bytes become a dash. Returns where the line ends."""
        line, start = ptr8(self.line), int(self._start)
        end = int(_write_number(line, start - 1, sequence))
        end = int(_write_word(line, end, verb, _len(verb)))
        for word in words:  # type: ignore[attr-defined]
            if _type(word) is _int:
                end = int(_write_number(line, end, word))
            else:
                end = int(_write_word(line, end, word, _len(word)))
        check = int(crc(line, start, end, self._before))
        line[end] = 42
        for place in range(4):
            digit = check >> 4 * place & 15
            line[end + 4 - place] = digit + (48 if digit < 10 else 55)
        line[end + 5] = 10
        return end + 6


# Each of the two writers puts a space at `at`, and returns where its text ends.


@micropython.viper
def _write_word(line: ptr8, at: int, word: ptr8, length: int) -> int:
    line[at] = 32
    line[at + 1] = 45
    for index in range(length):
        line[at + 1 + index] = word[index]
    return at + 1 + (length or 1)


@micropython.viper
def _write_number(line: ptr8, at: int, value: int) -> int:
    """By subtracting, since the RP2040's processor cannot divide."""
    line[at] = 32
    if value <= 0:
        line[at + 1] = 45 if value else 48
        return at + 2
    powers = ptr32(_POWERS)
    index = 9
    while powers[index] > value:
        index -= 1
    while index >= 0:
        digit, power = 48, powers[index]
        while value >= power:
            value -= power
            digit += 1
        at += 1
        line[at] = digit
        index -= 1
    return at + 1


@micropython.viper
def hex_number(line: ptr8, start: int, end: int) -> int:
    """The number in up to seven upper-case hex digits, or -1."""
    value = 0
    for index in range(start, end):
        digit = line[index] - (48 if line[index] < 58 else 55)
        if digit < 0 or digit > 15 or (line[index] > 57 and digit < 10):
            return -1
        value = value << 4 | digit
    return value
