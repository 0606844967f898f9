"""The trial's steps, in their order. Each is a function that leads the builder and returns what it found."""

from collections.abc import Callable
from dataclasses import dataclass

from pigasus.trial.guide import Guide
from pigasus.trial.results import Result
from pigasus.trial.steps import landing, lying, wiring, writes


@dataclass(frozen=True)
class Step:
    """One unknown, and the way to settle it."""

    id: str
    title: str
    question: str
    run: Callable[[Guide], Result]
    needs: tuple[str, ...] = ()
    """The steps without which its result would mean nothing."""
    depends_on_gain: bool = False
    finds: str | None = None
    """The setting that goes back to its first value when the builder repeats this step."""


_READS = ("wiring", "stickers", "neighbours")
STEPS = (
    Step("wiring", "Wiring", "Is every wire where the rig file says?", wiring.wiring),
    Step(
        "stickers",
        "Stickers",
        "Does each module read your stickers through the wood?",
        lying.stickers,
        needs=("wiring",),
        depends_on_gain=True,
        finds="gain_db",
    ),
    Step(
        "neighbours",
        "Neighbours",
        "Does each reader hear only its own pad, with both fields on?",
        lying.neighbours,
        needs=("wiring", "stickers"),
        depends_on_gain=True,
    ),
    Step(
        "three-writes",
        "Three writes",
        "Do the modules take the short way of asking again?",
        writes.three_writes,
        needs=_READS,
        finds="three_writes",
    ),
    Step(
        "broadcast",
        "Broadcast",
        "Can both readers be asked at once?",
        writes.broadcast,
        needs=_READS,
        finds="broadcast",
    ),
    Step(
        "quiet-field",
        "Quiet field",
        "Do your stickers answer when they are asked as fast as in a race?",
        landing.quiet_field,
        needs=_READS,
        finds="quiet_field",
    ),
    Step(
        "receiver-steps",
        "Receiver's steps",
        "Can the readers follow a chip on its way down?",
        landing.receiver_steps,
        needs=(*_READS, "quiet-field"),
        depends_on_gain=True,
    ),
    Step(
        "stacking",
        "Stacking",
        "Are two chips on one pad both read?",
        lying.stacking,
        needs=_READS,
        depends_on_gain=True,
    ),
    Step(
        "tagged-cards",
        "Tagged cards",
        "Are they still read on a trait card that has a sticker of its own?",
        lying.tagged_cards,
        needs=(*_READS, "stacking"),
        depends_on_gain=True,
    ),
)
