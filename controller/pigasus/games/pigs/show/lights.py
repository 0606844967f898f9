"""Which pads shine in Pigs while nothing is being presented."""

from collections.abc import Sequence
from math import ceil

from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.view import PigsView, TraitCardView
from pigasus.pieces.chips import SEATS
from pigasus.show.cues import AMBER, HERE, WHITE, Light

_STAYS = ("holds", "touching", "lifted")
"""A chip with any other status should be taken back."""
_TAKE_ONE_AWAY = Light(WHITE, "blink")


def standing_lights(view: PigsView, ring: Sequence[str], time_left: float | None) -> dict[str, Light]:
    """`time_left` falls from 1 to 0 in a countdown, and the free pads of the `ring` go out with it."""
    lights = {pad: light for pad, card in view.cards.items() if (light := _card(card))}
    if time_left is not None:
        free = [pad for pad in ring if pad not in lights]
        lights |= dict.fromkeys(free[: ceil(time_left * len(free))], Light(AMBER))
    if centre := _centre(view, counting=time_left is not None):
        lights[CENTRE] = centre
    return lights


def _card(card: TraitCardView) -> Light | None:
    if card.masked:
        return _TAKE_ONE_AWAY
    for chip in card.chips:
        if chip.status not in _STAYS:
            return Light(SEATS[chip.seat].colour, "blink")
    return Light(SEATS[card.holder].colour) if card.holder else None


def _centre(view: PigsView, counting: bool) -> Light | None:
    if view.crowded or view.turn_again:
        return _TAKE_ONE_AWAY
    if view.chips_on_centre:
        return Light(SEATS[view.chips_on_centre[0].seat].colour, "blink")
    if seat := view.turn or view.turner:
        return Light(SEATS[seat].colour, "slow")
    if counting:
        return Light(AMBER, "slow")
    return HERE if view.phase == "waiting" else None
