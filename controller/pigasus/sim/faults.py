"""Everything that can be made to go wrong with a simulated table's readers, nodes and links."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import isfinite

from pigasus.sim.computer import SimComputer
from pigasus.sim.field import RfField
from pigasus.sim.rc522 import NOISE
from pigasus.sim.receiver import Threshold, ThresholdSteps
from pigasus.words import Malformed, verbatim

REBOOT_US = 500_000
"""From plugging a node in until it runs and its port can be opened."""


class FaultValue(StrEnum):
    """What kind of number a fault needs."""

    NONE = "none"
    SHARE = "share"
    MS = "ms"
    DB = "db"


@dataclass(frozen=True)
class FaultKind:
    """How a fault is given: to a node or to a reader, with what value, and whether it
    lasts or happens once.
    """

    of_node: bool = False
    value: FaultValue = FaultValue.NONE
    once: bool = False


FAULTS = {
    "reset": FaultKind(once=True),
    "deaf": FaultKind(),
    "dead": FaultKind(),
    "noise": FaultKind(value=FaultValue.SHARE),
    "blink": FaultKind(value=FaultValue.MS, once=True),
    "drown": FaultKind(),
    "mask": FaultKind(),
    "stray": FaultKind(value=FaultValue.SHARE),
    "fringe": FaultKind(value=FaultValue.MS),
    "irq-cut": FaultKind(),
    "weak": FaultKind(value=FaultValue.SHARE),
    "drag": FaultKind(value=FaultValue.SHARE),
    "pause": FaultKind(of_node=True, value=FaultValue.MS, once=True),
    "link-noise": FaultKind(of_node=True, value=FaultValue.SHARE),
    "stall": FaultKind(of_node=True, value=FaultValue.MS, once=True),
    "unplug": FaultKind(of_node=True),
}
"""What may happen to a table in play. Scripts, the soak and the stories draw on these."""

FLAWS = {
    "faint": FaultKind(value=FaultValue.DB),
    "jam": FaultKind(value=FaultValue.SHARE),
    "shadow": FaultKind(),
    "needs-idle": FaultKind(),
    "needs-quiet": FaultKind(),
    "no-broadcast": FaultKind(value=FaultValue.SHARE),
    "no-steps": FaultKind(),
}
"""What may be wrong with the parts from the day they are bought. The bench trial looks for these."""
_KINDS = FAULTS | FLAWS


def refuse(reason: str) -> Malformed:
    return Malformed("no-such-fault", verbatim(reason))


def look_up(name: str) -> FaultKind:
    if name not in _KINDS:
        raise refuse(f"There is no fault {name}. There are: {', '.join(_KINDS)}.")
    return _KINDS[name]


def parse(words: str) -> tuple[str, int, float | None]:
    """A fault as `--fault` takes it: its kind, the number of its pad or node, and perhaps a value."""
    try:
        match words.lower().split():
            case [kind, where]:
                return kind, int(where), None
            case [kind, where, value] if isfinite(float(value)):
                return kind, int(where), float(value)
    except ValueError:
        pass
    raise refuse(f"{words!r} is no fault. Give a kind, a pad and perhaps a value, as in 'noise 5 0.3'.")


def check_value(name: str, value: float | None) -> None:
    wanted = _KINDS[name].value
    if wanted is FaultValue.SHARE and (value is None or not 0 <= value <= 1):
        raise refuse(f"The fault {name} needs a share between 0 and 1, such as 0.1.")
    if wanted is FaultValue.MS and (value is None or not isfinite(value) or value < 0):
        raise refuse(f"The fault {name} needs a time in milliseconds, such as 100.")
    if wanted is FaultValue.DB and (value is None or not 0 <= value <= 100):
        raise refuse(f"The fault {name} needs 0 to 100 decibels, such as 20.")


def set_on_reader(
    machine: SimComputer, pad: int, beside: RfField | None, name: str, on: bool, value: float | None
) -> None:
    """Starts or mends a reader's fault. `beside` is the field from which a `stray` or a `jam` comes.

    The value of `dead` is the byte that reads give, and that of `irq-cut` is 1 for stuck low. Without one the
    seed chooses.
    """
    hardware = machine.hardware
    chip, amount = hardware.by_pad[pad], (value or 0.0) if on else 0.0
    field, now_us = chip.field, machine.clock.now_us
    match name:
        case "reset" if on:
            chip.brown_out()
        case "deaf" if on:
            chip.deaf = True
        case "deaf" if chip.deaf:
            # Only a restart of its radio is known to cure it, and that restarts the tags too.
            chip.deaf = False
            field.blink(now_us, 0)
        case "dead" if on:
            chip.die(field.chance.choice((0x00, 0xFF, NOISE)) if value is None else int(value))
        case "dead":
            chip.revive()
        case "noise":
            field.noise = amount
        case "blink" if on:
            field.blink(now_us, amount * 1000)
        case "drown":
            field.drown = on
        case "mask":
            field.set_mask(on)
        case "stray":
            field.set_stray(amount, beside if on else None)
        case "fringe":
            field.fringe_us = amount * 1000
        case "irq-cut" if on:
            hardware.line_of(pad).cut(chip, field.chance.random() < 0.5 if value is None else bool(value))
        case "irq-cut":
            hardware.line_of(pad).mend(chip)
        case "weak":
            field.weak = amount
        case "drag":
            hardware.drag[next(r.spi for r in hardware.node.readers if r.pad == pad)] = amount
        case "faint":
            field.loss_db = amount
        case "jam":
            field.set_jam(amount, beside if on else None)
        case "shadow":
            field.set_shadow(on)
        case "needs-idle":
            chip.make, chip.steady = replace(chip.make, needs_idle=on), False
        case "needs-quiet":
            field.tags_need_quiet = on
        case "no-broadcast":
            hardware.set_lost_broadcasts(pad, amount)
        case "no-steps":
            chip.threshold = Threshold(ThresholdSteps.NONE if on else chip.make.steps, field.chance)


def set_on_node(machine: SimComputer, name: str, on: bool, value: float | None) -> None:
    amount, now_us, plugged = (value or 0.0) if on else 0.0, machine.clock.now_us, machine.plugged
    match name:
        case "pause" if on and plugged:
            machine.pause(amount * 1000)
        case "link-noise":
            machine.set_link_noise(amount)
        case "stall" if on and plugged:
            machine.cable.stall(now_us + amount * 1000)
        case "unplug" if on and plugged:
            machine.switch_off()
        case "unplug" if not on and not plugged:
            machine.boot(after_us=REBOOT_US)
