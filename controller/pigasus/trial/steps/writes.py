"""The steps that try the two short cuts by which a node asks faster: three writes, and broadcast."""

from dataclasses import replace

from pigasus.doctor.wiring import PATTERNS
from pigasus.trial.guide import Guide
from pigasus.trial.probes import SIX_WRITES, THREE_WRITES, answers_again, reaches_all
from pigasus.trial.results import Outcome, Result
from pigasus.trial.steps.lying import ONE_ON_EACH

TRIES = 50
# A reader that passed the earlier steps loses fewer replies than this by chance.
_ENOUGH = 45
# A node says once a second whether it broadcasts.
_REPORTS_WITHIN_S = 3
_MOVED = Result(
    Outcome.UNCLEAR,
    "The chips did not answer steadily, even when they were asked in the usual way.",
    "Repeat the step, and leave both chips lying.",
)
_RESISTORS = replace(
    ONE_ON_EACH,
    text="Check that each module's MISO wire has its own 1 kΩ resistor, as in the drawing. "
    "Without them this step could harm the modules, so skip it.",
    by_word=True,
)


def three_writes(guide: Guide) -> Result:
    with guide.scanning() as pads:
        guide.await_heard(pads, ONE_ON_EACH)
        guide.pass_time(pads, ONE_ON_EACH, guide.effort.settle_s)
    with guide.registers() as chips:
        # In turns, so that a chip that is lifted meanwhile fails both ways alike.
        ways = (THREE_WRITES, SIX_WRITES)
        tries = [[[answers_again(chip, way) for way in ways] for _ in range(TRIES)] for chip in chips]
    three, six = (min(sum(each[way] for each in of_chip) for of_chip in tries) for way in (0, 1))
    if six < _ENOUGH:
        return _MOVED
    if three < min(_ENOUGH, six - 2):
        text = f"Three writes repeated {three} of {TRIES} requests, and six writes {six}."
        return Result(Outcome.MENDED, f"{text} It needs three_writes = false.")
    guide.change(three_writes=True)
    return Result(Outcome.PASSED, f"Three writes repeated {three} of {TRIES} requests.")


def broadcast(guide: Guide) -> Result:
    with guide.scanning() as pads:
        guide.await_heard(pads, ONE_ON_EACH)
        guide.lay(pads, _RESISTORS)
    with guide.registers() as chips:
        lost = sum(not reaches_all(chips, pattern) for pattern in PATTERNS)
    if lost:
        text = f"{lost} of {len(PATTERNS)} writes to both readers did not reach both."
    else:
        if _reads_with_broadcast(guide):
            guide.change(broadcast=True)
            return Result(Outcome.PASSED, "Every write reached both readers, and both read their chips.")
        text = "The chips are not read steadily when both readers ask at once."
    with guide.scanning() as pads:
        if guide.lay_and_listen(pads, ONE_ON_EACH):
            return _MOVED
    return Result(
        Outcome.MENDED,
        f"{text} One at a time they work. It needs broadcast = false.",
        "Without broadcast each reader is asked less often, so races are timed a little less finely.",
    )


def _reads_with_broadcast(guide: Guide) -> bool:
    """A node whose own test of broadcast fails asks one reader at a time, and would read the chips too."""
    with guide.scanning(broadcast=True) as pads:
        steady = guide.lay_and_listen(pads, ONE_ON_EACH) is None
        until_s = pads.now_s() + _REPORTS_WITHIN_S
        while pads.broadcasting is None and pads.now_s() < until_s:
            pads.poll()
        return steady and pads.broadcasting is True
