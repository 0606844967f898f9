"""Checks that raising a receiver's threshold silences a tag, in the assumed order. Timing
a touch needs that.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from pigasus.diagnosis.findings import Finding, ReaderResults, ok, warning
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.readers import no_steps
from pigasus.doctor import registers as r
from pigasus.doctor.registers import Rc522Registers
from pigasus.rig import NodeConfig
from pigasus.table.sightings import threshold_db
from pigasus_node.board import Board

USUAL = (r.RX_GAIN[33], 8)
STEPS = (USUAL, *((r.RX_GAIN[18], min_level) for min_level in (2, 3, 4, 6, 8, 11, 15)))
"""RxGain and MinLevel, from the most sensitive to the least."""
TRIES = 8
# Between two steps, fewer replies than this may differ by chance.
_CLEARLY = 5


def heard_at_each_step(chip: Rc522Registers) -> list[int]:
    """How many of `TRIES` replies of the one tag over this reader are heard at each of the `STEPS`."""
    chip[r.AUTO_TEST] = 0
    return [_heard(chip, *step) for step in STEPS]


def _heard(chip: Rc522Registers, rx_gain: int, min_level: int) -> int:
    chip[r.RF_CFG], chip[r.RX_THRESHOLD] = rx_gain << 4 | 0x08, min_level << 4 | 0x04
    count = 0
    # A tag answers every other request, whether or not it is heard.
    for _ in range(2 * TRIES):
        r.write([chip], r.TIDY_UP + r.REQUEST)
        count += r.heard(chip)
    return count


def silences(heard: Sequence[int]) -> bool:
    return heard[0] - heard[-1] >= _CLEARLY


def in_order(heard: Sequence[int]) -> bool:
    return all(higher - lower < _CLEARLY for lower, higher in combinations(heard, 2))


def described(heard: Sequence[int]) -> str:
    return ", ".join(f"{n} at {threshold_db(*step):.0f} dB" for step, n in zip(STEPS, heard, strict=True))


def try_lying_tags(node: NodeConfig, board: Board, by_pad: Mapping[int, ReaderResults]) -> None:
    for pad, chip in r.switched_on(board, node).items():
        results = by_pad[pad]
        if results.answers and len(results.lying or ()) == 1:
            results.heard_at_steps = heard = heard_at_each_step(chip)
            if silences(heard):
                results.steps_work = True
        chip[r.TX_CONTROL] = 0x80


def judge(by_pad: Mapping[int, ReaderResults], places: Places) -> Iterator[Finding]:
    for results in by_pad.values():
        if results.heard_at_steps and not in_order(results.heard_at_steps):
            yield warning(
                "steps-out-of-order",
                f"The reader of {places.with_sockets([results.pad]).en} hears its tag better at a step that "
                "should be deafer. "
                f"Of {TRIES} replies it heard {described(results.heard_at_steps)}.",
                "If the tag kept still, touches are timed wrongly there. Change the module, and attach this "
                "report to a bug.",
                [results.pad],
            )
    if idle := [results.pad for results in by_pad.values() if results.steps_work is False]:
        yield no_steps(idle, places)
    if working := sum(results.steps_work is True for results in by_pad.values()):
        fitted = sum(results.fitted for results in by_pad.values())
        yield ok("steps", f"The receiver's steps show how near a tag is on {working} of {fitted} pads.")
