"""Questions that the data sheet leaves open, put to a reader register by register."""

from pigasus.doctor import registers as r
from pigasus.doctor.registers import REQUEST, START_SEND, TIDY_UP, TRANSCEIVE, heard, write

COLL_ERR = 0x08


def collision_after(chip, known, bits):
    """Sends so many bits of the first cascade level. Gives CollPos, or None, and the bits that came."""
    for _ in range(3):
        write([chip], TIDY_UP + REQUEST)
        if heard(chip):
            break
    frame = [0x93, (2 + bits // 8) << 4 | bits % 8, *known.to_bytes((bits + 7) // 8, "little")]
    framing = (bits % 8) * 0x11
    sending = ((r.BIT_FRAMING, framing), (r.COMMAND, TRANSCEIVE), (r.BIT_FRAMING, START_SEND | framing))
    write([chip], (*TIDY_UP, *((r.FIFO_DATA, byte) for byte in frame), *sending))
    assert heard(chip), "No tag answered."
    position = chip[r.COLL] if chip[r.ERROR] & COLL_ERR else None
    came = bytes(chip[r.FIFO_DATA] for _ in range(chip[r.FIFO_LEVEL]))
    return None if position is None or position & 0x20 else position & 0x1F or 32, int.from_bytes(
        came, "little"
    )


def where_coll_pos_starts(chip):
    """All stickers begin 88 04. So after 11 known bits they collide at the same bit as after none."""
    whole, came = collision_after(chip, 0, 0)
    if whole is None or whole <= 11:
        return None
    partial, _ = collision_after(chip, came & 0x7FF, 11)
    return {whole - 11: "frame", whole - 8: "buffer", whole: "level"}.get(
        partial, f"{partial} for bit {whole}"
    )
