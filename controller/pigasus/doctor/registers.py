"""Direct, slow access to an MFRC522, apart from the scanner. Names are the data sheet's, section 9."""

from collections.abc import Iterable, Sequence

from pigasus.rig import NodeConfig
from pigasus_node.board import Board

COMMAND, COM_IEN, COM_IRQ, ERROR = 0x01, 0x02, 0x04, 0x06
FIFO_DATA, FIFO_LEVEL, BIT_FRAMING, COLL = 0x09, 0x0A, 0x0D, 0x0E
TX_CONTROL, TX_ASK, RF_CFG, T_RELOAD_LOW, VERSION = 0x14, 0x15, 0x26, 0x2D, 0x37
RX_THRESHOLD, AUTO_TEST = 0x18, 0x36
IRQ_INV = SET1 = START_SEND = 0x80
TIMER_IRQ, RX_IRQ, TRANSCEIVE = 0x01, 0x20, 0x0C
RX_GAIN = {18: 0, 23: 1, 33: 4, 38: 5, 43: 6, 48: 7}

FIELD_OFF_US = 10_000
START_UP_US = 55_000
TAG_WAKES_US = 5100
REPLY_US = 2000

REQUEST = ((FIFO_DATA, 0x26), (COMMAND, TRANSCEIVE), (BIT_FRAMING, START_SEND | 7))
TIDY_UP = ((COMMAND, 0), (COM_IRQ, 0x7F), (FIFO_LEVEL, 0x80))


class Rc522Registers:
    """The registers of one reader, read and written by index."""

    def __init__(self, board: Board, select: int) -> None:
        self.board, self.select = board, select

    def __getitem__(self, register: int) -> int:
        return self.transfer(bytes((0x80 | register << 1, 0)))[1]

    def __setitem__(self, register: int, value: int) -> None:
        self.board.write(1 << self.select, bytes((register << 1, value)))

    def transfer(self, data: bytes) -> bytearray:
        answer = bytearray(len(data))
        self.board.read(self.select, data, answer)
        return answer


def pulse_reset(board: Board, lines: int) -> None:
    """Resets the readers on these lines, for long enough that their tags forget having been halted."""
    board.hold_reset(lines)
    board.sleep_us(FIELD_OFF_US)
    board.hold_reset(0)
    board.sleep_us(START_UP_US)


def switched_on(board: Board, node: NodeConfig) -> dict[int, Rc522Registers]:
    """By pad, the node's readers, with their fields on and every tag idle."""
    pulse_reset(board, (1 << len(node.reset_pins)) - 1)
    chips = {reader.pad: Rc522Registers(board, select) for select, reader in enumerate(node.readers)}
    for chip in chips.values():
        chip[TX_ASK], chip[COLL], chip[TX_CONTROL] = 0x40, 0, 0x83
    board.sleep_us(TAG_WAKES_US)
    return chips


def write(chips: Sequence[Rc522Registers], writes: Iterable[tuple[int, int]]) -> None:
    """Writes to all of these readers at once, and waits as long as a tag's reply would take."""
    for register, value in writes:
        chips[0].board.write(sum(1 << chip.select for chip in chips), bytes((register << 1, value)))
    chips[0].board.sleep_us(REPLY_US)


def heard(chip: Rc522Registers) -> bool:
    return bool(chip[COM_IRQ] & RX_IRQ)
