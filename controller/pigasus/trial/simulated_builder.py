"""A simulated builder, whose hands move the model's tags. Only the readers tell the trial of that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from pigasus.sim.hand import Hand
from pigasus.sim.rigs import SimRig
from pigasus.trial.builder import Answer, Placing, Request

CHIPS = ("04A1B2C3D4E5F6", "0417293B4D5F61")
CARD = "04C4D5E6F70819"
_SPEED_M_PER_S, _SLOWLY_M_PER_S = 0.3, 0.1
_SPACERS_MM = {Placing.ON_A_SPACER: 14, Placing.ON_A_HIGH_SPACER: 24}
_BESIDE_MM = 15
# Where the card's printed spot puts its sticker.
_CARD_STICKER_OFF_MM = 17


@dataclass(frozen=True)
class _HandOverSpacer(Hand):
    """A hand that sets its chip down on a spacer."""

    spacer_mm: float = 0

    @property
    def rest_mm(self) -> float:
        return self.spacer_mm


class SimulatedBuilder:
    """Does as it is asked, one piece after another, and never repeats or skips a step.

    It says "done" when it is asked to, or when the trial has not noticed for `patience_s`.
    """

    def __init__(self, model: SimRig, patience_s: float = 2) -> None:
        self.model = model
        self._patience_us = round(patience_s * 1e6)
        self._places: dict[str, tuple[int, Hand]] = {}
        self._says_done_us = inf

    def ask(self, request: Request) -> None:
        wanted, at_us = self.places_for(request), self.model.now_us
        for uid in self._places.keys() - wanted.keys():
            self.model.lift(uid)
        for uid, (pad, hand) in wanted.items():
            if self._places.get(uid) != (pad, hand):
                way = (
                    replace(hand, speed_m_per_s=_SLOWLY_M_PER_S)
                    if request.placing is Placing.STACKED
                    else hand
                )
                at_us = self.model.land(uid, pad, at_us + way.approach_us, way, mat=uid == CARD)
        self._places = wanted
        self._says_done_us = at_us + (0 if request.by_word else self._patience_us)

    def answer(self) -> Answer | None:
        if self.model.now_us < self._says_done_us:
            return None
        self._says_done_us = self.model.now_us + self._patience_us
        return Answer.DONE

    def choose(self, numbers: Sequence[int], within_s: float) -> int | None:
        return None

    def places_for(self, request: Request) -> dict[str, tuple[int, Hand]]:
        """By UID, the pad of each piece and the way in which it gets there, from the bottom up."""
        places = {CARD: (1, Hand(_SPEED_M_PER_S, _CARD_STICKER_OFF_MM))} if request.card else {}
        pads = [1] * request.chips[1] + [0] * request.chips[0]
        for index, (uid, pad) in enumerate(zip(CHIPS, pads, strict=False)):
            off_mm = _BESIDE_MM if request.placing is Placing.SIDE_BY_SIDE else 0
            on_top = request.placing is Placing.STACKED and index > 0
            places[uid] = pad, Hand(_SPEED_M_PER_S, off_mm, on_top=on_top)
            if spacer_mm := _SPACERS_MM.get(request.placing):
                places[uid] = pad, _HandOverSpacer(_SPEED_M_PER_S, spacer_mm=spacer_mm)
        return places
