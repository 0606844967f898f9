"""The steps that listen to chips that lie still: alone, beside each other, stacked, and on a tagged card."""

from pigasus.trial.bench import PADS
from pigasus.trial.builder import Placing, Request
from pigasus.trial.guide import Guide
from pigasus.trial.pads import Flaw
from pigasus.trial.probes import answered_share, switch_field_off
from pigasus.trial.results import Outcome, Result

ONLY_ON = (
    Request("Lay one chip on the middle of pad 0, and leave pad 1 empty.", (1, 0)),
    Request("Lay one chip on the middle of pad 1, and leave pad 0 empty.", (0, 1)),
)
ONE_ON_EACH = Request("Lay one chip on the middle of each pad.", (1, 1))
CLEAR = Request("Take everything off both pads.", (0, 0))
_STACKED = Request(
    "Take the chip from pad 0, and lower it slowly and squarely onto the one on pad 1.",
    (0, 2),
    Placing.STACKED,
    by_word=True,
)
_SIDE_BY_SIDE = Request(
    "Lay both chips side by side on pad 1, touching at the middle of the circle.",
    (0, 2),
    Placing.SIDE_BY_SIDE,
    by_word=True,
)
_CARD = Request("Lay the tagged trait card on pad 1, with its circle over the pad's.", (0, 0), card=True)
_STACKED_ON_CARD = Request(
    "Lower one chip slowly onto the card's circle, and then the other squarely on top of it.",
    (0, 2),
    Placing.STACKED,
    card=True,
    by_word=True,
)
_CARD_PULLED_OUT = Request(
    "Pull the card out, and leave both chips stacked on pad 1.", (0, 2), Placing.STACKED, by_word=True
)
_NONE_CAME = Result(
    Outcome.UNCLEAR,
    "No further chip was heard coming to pad 1.",
    "Repeat the step, and bring each chip down slowly before you press Enter. If you did, the reader "
    "does not reach that high: try a thinner top, or other modules.",
)
_STEADY_SHARE = 0.95
# Two shares of 200 replies differ by less than this by chance.
_CLEARLY = 0.04


def stickers(guide: Guide) -> Result:
    for pad, request in enumerate(ONLY_ON):
        with guide.scanning() as pads:
            flaw = guide.lay_and_listen(pads, request)
        together, alone = _answered_shares(guide, pad)
        if flaw is None and alone < _STEADY_SHARE:
            # The chip may have been lifted too soon.
            with guide.scanning() as pads:
                flaw = guide.lay_and_listen(pads, request.checked())
            together, alone = _answered_shares(guide, pad)
        by_the_neighbour = flaw is Flaw.STRAY or together < alone - _CLEARLY
        if alone < _STEADY_SHARE or (flaw and not by_the_neighbour):
            return _too_weak(guide, pad, alone)
        if flaw:
            guide.listener.noted(f"Pad {pad} reads it well while the other field is off. See the next step.")
    return Result(Outcome.PASSED, "Both modules read a sticker steadily.")


def _too_weak(guide: Guide, pad: int, share: float) -> Result:
    guide.try_other_gains(
        ONLY_ON[pad], Flaw.FITFUL, also=lambda: _answered_shares(guide, pad)[1] >= _STEADY_SHARE
    )
    how = "does not read the chip steadily" if share else "hears nothing of the chip that you laid there"
    return Result(
        Outcome.FAILED,
        f"Pad {pad} {how}, and no other gain helps.",
        "Check that the circle is over the module's coil, with no metal near. Then try a thinner top, and "
        "other stickers. If the module reads its own key fob well, it is too weak for stickers: buy from "
        "another seller.",
    )


def neighbours(guide: Guide) -> Result:
    """A reader looks hardest for other tags while its own pad is empty, so each is also tried empty."""
    apart = f"{guide.bench.rig.distance_mm(0, 1):.0f} mm"
    with guide.scanning() as pads:
        for request in (ONLY_ON[1], ONLY_ON[0], ONE_ON_EACH):
            if flaw := guide.lay_and_listen(pads, request):
                break
        else:
            return Result(Outcome.PASSED, f"At {apart} apart, each reader hears its own pad and no other.")
    guide.try_other_gains(request, flaw)
    shares = [_answered_shares(guide, pad) for pad in PADS if request.chips[pad]]
    if flaw is not Flaw.STRAY and not any(together < alone - _CLEARLY for together, alone in shares):
        return Result(
            Outcome.UNCLEAR,
            "A chip was not read steadily, but switching the other field off made no difference.",
            "Check that the chips lie as asked, and repeat the step. If it stays, try other modules.",
        )
    what = "One reader hears the other's chip" if flaw is Flaw.STRAY else "The readers disturb each other"
    return Result(
        Outcome.FAILED,
        f"{what}, and no other gain helps.",
        f"Take metal and cables away from both coils, and check that they are {apart} apart. "
        "If it stays, try other modules: the frames have no room for more distance.",
    )


def stacking(guide: Guide) -> Result:
    """Each way of laying begins from one that the readers can check, so that they witness the move."""
    with guide.scanning() as pads:
        for before, request in ((ONE_ON_EACH, _STACKED), (CLEAR, _SIDE_BY_SIDE)):
            guide.await_heard(pads, before)
            guide.chips |= pads.on(0) | pads.on(1)
            lay_there, since = pads.on(1), len(pads.history)
            if flaw := guide.lay_and_listen(pads, request):
                came = pads.came_near(1, since) - lay_there
                break
        else:
            return Result(Outcome.PASSED, "Two chips are both read, stacked and side by side.")
    guide.try_other_gains(request, flaw)
    if not came:
        return _NONE_CAME
    if request is _STACKED:
        return Result(
            Outcome.FAILED,
            "Two stacked chips are not both read, and no other gain helps.",
            "Try thicker chips, of 8 mm. Then try smaller stickers, or a thinner top.",
        )
    return Result(
        Outcome.FAILED,
        "Two chips side by side are not both read, and no other gain helps.",
        "Check that the circle is over the middle of the module's coil. Then try a thinner top.",
    )


def tagged_cards(guide: Guide) -> Result:
    """Trait cards need no tags, so it is enough to show that the card's sticker is what does the harm."""
    with guide.scanning() as pads:
        guide.await_heard(pads, CLEAR)
        if guide.lay_and_listen(pads, _CARD):
            advice = "Check that it is on the marked spot, or try another sticker, and repeat the step."
            return Result(Outcome.UNCLEAR, "The card's own sticker is not read steadily.", advice)
        card, since = pads.on(1), len(pads.history)
        if card & guide.chips:
            return Result(Outcome.UNCLEAR, "That was a chip, and not the card.", "Repeat the step.")
        if guide.lay_and_listen(pads, _STACKED_ON_CARD) is None:
            return Result(Outcome.PASSED, "The card and two chips on it are all read.")
        if not pads.came_near(1, since) - card:
            return _NONE_CAME
        if guide.lay_and_listen(pads, _CARD_PULLED_OUT) or card & pads.on(1):
            text = "The two chips were not read steadily without the card either."
            return Result(Outcome.UNCLEAR, text, "Repeat the step, and pull out only the card.")
    return Result(
        Outcome.MENDED,
        "Two chips on a tagged card are not all read. Without the card they are.",
        "Leave the trait cards without stickers, and arrange them on the tablet.",
    )


def _answered_shares(guide: Guide, pad: int) -> tuple[float, float]:
    """How well the chip on this pad is heard with the other reader's field on, and with it off."""
    with guide.registers() as chips:
        together = answered_share(chips[pad])
        switch_field_off(chips[1 - pad])
        return together, answered_share(chips[pad])
