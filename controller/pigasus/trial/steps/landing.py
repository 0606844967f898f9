"""The steps in which the builder brings a chip down while the readers ask at racing pace."""

from collections import Counter
from dataclasses import replace
from enum import Enum, auto

from pigasus.doctor import thresholds
from pigasus.table.sightings import TagArrived
from pigasus.table.source import Pace
from pigasus.trial.bench import PADS
from pigasus.trial.builder import Placing, Request
from pigasus.trial.guide import Guide
from pigasus.trial.pads import Pads
from pigasus.trial.results import Outcome, Result, StepEnded
from pigasus.trial.steps.lying import CLEAR, ONLY_ON

# A chip that was waiting answers the first slow requests. One that a hand brings just then is taken for it
# once in fifty landings, so it takes several misses to count.
_AT_ONCE_S, _LOOK_S = 0.06, 0.2
_MISSES = 3
_SLOW_LANDINGS = 3
_LIFT = replace(CLEAR, text="Lift it a hand's width off the pad.")
_TIMED_BY_ENTRY = (
    "Try modules from another seller. With these the table would play, but it would time a chip from when it "
    "is first heard, and call about half of the close races dead heats."
)


class _Landing(Enum):
    HEARD = auto()
    MISSED = auto()
    """It was heard only once the requests slowed down."""
    UNSURE = auto()


def quiet_field(guide: Guide) -> Result:
    if _lands_in_a_race(guide, quiet_field=False):
        return Result(Outcome.PASSED, f"{guide.effort.landings} landings in a row were heard at racing pace.")
    guide.listener.noted("The chip answers only after a pause. Once more, with quiet_field = true.")
    if _lands_in_a_race(guide, quiet_field=True):
        guide.change(quiet_field=True)
        return Result(
            Outcome.MENDED,
            "These stickers answer only after a pause in the requests. They need quiet_field = true.",
            "With quiet_field, chips that land within 0.1 s of each other are mostly a dead heat. "
            "Stickers of another make may not need it: try some before you buy a hundred.",
        )
    return Result(
        Outcome.FAILED,
        "A chip is missed at racing pace, even with quiet_field = true.",
        "Try stickers of another make, and then other modules.",
    )


def _lands_in_a_race(guide: Guide, quiet_field: bool) -> bool:
    wanted, in_a_row = guide.effort.landings, 0
    landings: Counter[_Landing] = Counter()
    with guide.scanning(quiet_field=quiet_field) as pads:
        while in_a_row < wanted and landings[_Landing.MISSED] < _MISSES:
            if landings[_Landing.UNSURE] > wanted + _MISSES:
                raise StepEnded(Outcome.UNCLEAR, "The landings could not be judged.", "Repeat the step.")
            pads.set_pace(Pace.RACING)
            guide.await_heard(pads, _LIFT if landings else CLEAR)
            text = f"Put one chip down on pad 1 as in a game, and leave it ({in_a_row + 1} of {wanted})."
            landing = _await_landing(guide, pads, replace(ONLY_ON[1], text=text))
            guide.pass_time(pads, ONLY_ON[1], guide.effort.settle_s)
            landings[landing] += 1
            in_a_row = 0 if landing is _Landing.MISSED else in_a_row + (landing is _Landing.HEARD)
    return in_a_row == wanted


def _await_landing(guide: Guide, pads: Pads, request: Request) -> _Landing:
    """Races, but looks slowly now and then, since a chip that needs a pause would never be heard else."""
    since, look_s = len(pads.history), pads.now_s() + guide.effort.race_s
    looks_s: list[float] = []
    for _ in guide.waiting(pads, request):
        if pads.hear(request.tags):
            break
        if pads.now_s() >= look_s:
            looks_s.append(pads.now_s())
            pads.set_pace(Pace.WATCHING)
            look_s = float("inf")
        elif look_s == float("inf") and pads.now_s() >= looks_s[-1] + _LOOK_S:
            pads.set_pace(Pace.RACING)
            look_s = pads.now_s() + guide.effort.race_s
    arrivals = (each for each in pads.history[since:] if isinstance(each, TagArrived))
    came_s = min(each.span.by_us for each in arrivals if each.uid in pads.on(1)) / 1e6
    if any(0 <= came_s - from_s <= _AT_ONCE_S for from_s in looks_s):
        return _Landing.MISSED
    late = any(0 <= came_s - from_s <= _LOOK_S + _AT_ONCE_S for from_s in looks_s)
    return _Landing.UNSURE if late else _Landing.HEARD


def receiver_steps(guide: Guide) -> Result:
    for pad in PADS:
        if not _seen_coming_down(guide, pad) and (failure := _try_on_a_spacer(guide, pad)):
            return failure
    return Result(Outcome.PASSED, "Both receivers show how near a chip is, so the table can time the touch.")


def _seen_coming_down(guide: Guide, pad: int) -> bool:
    """By the proof that the table itself wants, before it trusts a receiver."""
    lower = replace(ONLY_ON[pad], text=f"Lower one chip slowly onto pad {pad}, from a hand's width above it.")
    with guide.scanning() as pads:
        pads.set_pace(Pace.RACING)
        for tried in range(_SLOW_LANDINGS):
            guide.await_heard(pads, _LIFT if tried else CLEAR)
            guide.await_heard(pads, lower)
            guide.pass_time(pads, lower, guide.effort.settle_s)
            if pads.calibration.proofs.proved(pad):
                return True
    if pad in pads.calibration.unmeasured:
        text = f"Pad {pad} gives no levels at all, as with a module that does not keep its gain setting."
        raise StepEnded(Outcome.FAILED, text, _TIMED_BY_ENTRY)
    return False


def _try_on_a_spacer(guide: Guide, pad: int) -> Result | None:
    """A hand may have been too quick. A chip that rests up there must fall silent at the deafer steps."""
    text = f"Lay the chip on a spacer of 12 to 15 mm on pad {pad}, such as an empty matchbox."
    heard = _heard_at_each_step(guide, pad, text, Placing.ON_A_SPACER)
    if heard is None:
        text = f"Pad {pad} showed nothing of the chip coming down, and hardly hears it on the spacer."
        advice = "Repeat the step, with a slower hand and a thinner spacer. If it stays, try other modules."
        return Result(Outcome.UNCLEAR, text, advice)
    if thresholds.in_order(heard) and not thresholds.silences(heard):
        # A sound reader that reaches far is as loud as this, and then still hears the chip higher up.
        text = "Raise the chip by another 10 mm, such as with a thin book under the spacer."
        heard = _heard_at_each_step(guide, pad, text, Placing.ON_A_HIGH_SPACER) or heard
    if not thresholds.in_order(heard):
        counts = f"Of {thresholds.TRIES} replies it heard {thresholds.described(heard)}."
        text = f"Pad {pad} hears the chip better at a step that should be deafer. {counts}"
        advice = "Try modules from another seller: these would time touches wrongly."
        return Result(Outcome.FAILED, text, advice)
    if not thresholds.silences(heard):
        text = f"Pad {pad} hears a chip the same at every step of its receiver, coming down or on the spacer."
        return Result(Outcome.FAILED, text, _TIMED_BY_ENTRY)
    return None


def _heard_at_each_step(guide: Guide, pad: int, text: str, placing: Placing) -> list[int] | None:
    """None if the chip is not heard well even at the most sensitive step."""
    with guide.scanning() as pads:
        guide.lay(pads, replace(ONLY_ON[pad], text=text, placing=placing, by_word=True))
    with guide.registers() as chips:
        heard, again = (thresholds.heard_at_each_step(chips[pad]) for _ in range(2))
    # A chip that is lifted during the first round falls silent too, but it is not heard in the second.
    return heard if min(heard[0], again[0]) >= thresholds.TRIES - 1 else None
