"""Questions put to a reader register by register, with the scanner stopped and one tag on its pad."""

from collections.abc import Sequence

from pigasus.doctor import registers as r
from pigasus.doctor.registers import Rc522Registers

THREE_WRITES = r.REQUEST
SIX_WRITES = r.TIDY_UP + r.REQUEST
_ATQA_BYTES = 2


def answers_again(chip: Rc522Registers, writes: Sequence[tuple[int, int]]) -> bool:
    """Whether these writes repeat a request after a silence. A tag answers every other request."""
    r.write([chip], SIX_WRITES)
    if r.heard(chip):
        r.write([chip], SIX_WRITES)
    if r.heard(chip):
        return False
    r.write([chip], writes)
    return r.heard(chip) and chip[r.FIFO_LEVEL] == _ATQA_BYTES


def answered_share(chip: Rc522Registers, tries: int = 200) -> float:
    """How many of the replies that the tag owes are heard, from 0 to 1."""
    replies = 0
    for _ in range(2 * tries):
        r.write([chip], SIX_WRITES)
        replies += r.heard(chip)
    return min(1, replies / tries)


def switch_field_off(chip: Rc522Registers) -> None:
    chip[r.TX_CONTROL] = 0x80


def reaches_all(chips: Sequence[Rc522Registers], pattern: int) -> bool:
    """Whether one write, to all of these readers at once, arrives in each."""
    r.write(chips, [(r.T_RELOAD_LOW, pattern)])
    return all(chip[r.T_RELOAD_LOW] == pattern for chip in chips)
