"""What the real scanner hears on the bench's two pads. All that the trial knows of tags comes from here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pigasus.diagnosis.findings import ReaderResults
from pigasus.diagnosis.watch import FEWEST_LAPSES, WEAK_FROM_LAPSES_PER_S, PadWatch
from pigasus.doctor.access import RunningNodes
from pigasus.table.sightings import ReaderBlind, Sighting, TagArrived, TagFaint, TagMissing, TagNear
from pigasus.table.source import Pace, ReaderTrouble, ScanSettings
from pigasus.table.touch.calibration import Calibration
from pigasus.table.touch.timer import TouchTimer
from pigasus.trial.bench import PADS

_STICKER_UID_DIGITS = 14
_FAILURES = (
    ReaderTrouble.DEAD,
    ReaderTrouble.DEAF,
    ReaderTrouble.BUS,
    ReaderTrouble.NODE_MISSING,
    ReaderTrouble.NODE_VERSION,
)


class Flaw(Enum):
    """What can be wrong with the way in which tags that lie still are heard."""

    UNHEARD = auto()
    FITFUL = auto()
    STRAY = auto()
    """Both pads heard one tag."""


@dataclass(frozen=True)
class PadView:
    """One pad as it is shown to the builder."""

    heard: int
    wanted: int


class Pads:
    """Follows a running node."""

    def __init__(self, nodes: RunningNodes) -> None:
        self.history: list[Sighting] = []
        """All that the node has reported."""
        self._nodes, self._touches = nodes, TouchTimer(nodes)
        self._watch = PadWatch({pad: ReaderResults(pad, "") for pad in PADS})
        self.set_pace(Pace.WATCHING)

    def now_s(self) -> float:
        return self._nodes.now_us() / 1e6

    def set_pace(self, pace: Pace) -> None:
        self._touches.configure(ScanSettings((pace,) * len(PADS), frozenset(), in_round=True))

    def poll(self) -> None:
        """Lets up to a hundredth of a second pass, and takes in what the node has said."""
        self._nodes.wait(0.01)
        self._touches.poll()
        for sighting in self._touches.entries:
            self._watch.see(sighting)
        self.history += self._touches.entries
        self._watch.take(self._nodes.health())

    @property
    def calibration(self) -> Calibration:
        """What the table would have learned from the landings so far."""
        return self._touches.calibration

    @property
    def broadcasting(self) -> bool | None:
        """Whether the node's own test has let it broadcast. None until it says."""
        return next((node.broadcast for node in self._nodes.links.nodes().values()), None)

    @property
    def failure(self) -> ReaderTrouble | None:
        """Why a pad cannot be heard at all."""
        return next((trouble for trouble in self._watch.troubles.values() if trouble in _FAILURES), None)

    @property
    def surveyed(self) -> bool:
        """Whether both readers have made out what lies on them. Until then silence proves nothing."""
        return self._watch.working.issuperset(PADS)

    def on(self, pad: int) -> set[str]:
        return set(self._watch.lying[pad])

    def came_near(self, pad: int, since: int) -> set[str]:
        """The tags that came to this pad since that index of `history`. An unidentified one has no UID."""
        came = (each for each in self.history[since:] if isinstance(each, TagNear | TagArrived))
        return {each.uid for each in came if each.reader == pad}

    def views(self, wanted: Sequence[int]) -> dict[int, PadView]:
        return {pad: PadView(len(self.on(pad)), wanted[pad]) for pad in PADS}

    def hear(self, wanted: Sequence[int]) -> bool:
        """Whether so many stickers are heard on each pad. One that both hear counts once, for either."""
        return (
            self.surveyed
            and not self.objection(wanted)
            and all(len(self.on(pad)) >= wanted[pad] for pad in PADS)
            and len(self.on(0) | self.on(1)) == sum(wanted)
        )

    def objection(self, wanted: Sequence[int]) -> str | None:
        """What shows that the bench is not laid as wanted. Too few tags show nothing: they may be unheard."""
        for pad in PADS:
            if any(len(uid) != _STICKER_UID_DIGITS for uid in self.on(pad)):
                return f"Pad {pad} hears a key fob, card or phone. Take it away, and use NTAG stickers only."
            if len(self.on(pad) - self.on(1 - pad)) > wanted[pad]:
                return f"There is too much on pad {pad}." if wanted[pad] else f"Pad {pad} must be empty."
        if len(self.on(0) | self.on(1)) > sum(wanted):
            return "There is too much on the pads."
        return None

    def flaw(self, wanted: Sequence[int], since: int, lain_s: float) -> Flaw | None:
        """Judges the `history` from index `since` on, during which the tags were to lie still."""
        recent = self.history[since:]
        if self._heard_on_both(recent):
            return Flaw.STRAY
        changed = any(isinstance(each, TagArrived | TagMissing | ReaderBlind) for each in recent)
        if not self.hear(wanted):
            return Flaw.FITFUL if changed else Flaw.UNHEARD
        lapses = sum(isinstance(each, TagFaint) for each in recent)
        noisy = any(self._watch.troubles.get(pad) is ReaderTrouble.NOISY for pad in PADS)
        many = lapses >= max(FEWEST_LAPSES, WEAK_FROM_LAPSES_PER_S * lain_s * sum(wanted))
        return Flaw.FITFUL if changed or noisy or many else None

    def _heard_on_both(self, recent: Collection[Sighting]) -> bool:
        told = [each for each in recent if isinstance(each, TagArrived | TagMissing)]
        first, second = (self.on(pad) | {each.uid for each in told if each.reader == pad} for pad in PADS)
        return bool(first & second)
