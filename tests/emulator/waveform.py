"""Reads the signal on the lights' pin as a WS2812B does, and holds it to the data sheet."""

from pigasus.sim.air import Violation

# In ns, by bit: its high and its low. Both sheets are Worldsemi's, and a string may have either pixel.
DATA_SHEETS = {
    "the first WS2812B": {0: ((250, 550), (700, 1000)), 1: ((650, 950), (300, 600))},
    "the WS2812B's version 5": {0: ((220, 380), (580, 1000)), 1: ((580, 1000), (580, 1000))},
}
_ONE_FROM_NS = 560


def decode(lengths_ns):
    """The bytes of one frame, from how long the pin was high, low, high and so on."""
    bits = [int(high_ns >= _ONE_FROM_NS) for high_ns in lengths_ns[::2]]
    for index, length_ns in enumerate(lengths_ns):
        bit, low = bits[index // 2], index % 2
        for sheet, limits in DATA_SHEETS.items():
            least_ns, most_ns = limits[bit][low]
            if not least_ns <= length_ns <= most_ns:
                raise Violation(
                    f"T{bit}{'HL'[low]} of bit {index // 2} took {length_ns:.0f} ns. "
                    f"For {sheet} it is {least_ns} to {most_ns} ns."
                )
    if len(bits) % 24:
        raise Violation(f"A frame of {len(bits)} bits ends within a pixel.")
    return int("".join(map(str, bits)), 2).to_bytes(len(bits) // 8)
