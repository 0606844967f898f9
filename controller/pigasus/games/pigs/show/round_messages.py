"""The messages of a round of Pigs."""

from collections.abc import Sequence

from pigasus.games.kit.race import WonBy
from pigasus.games.kit.race_report import RaceReport
from pigasus.games.narrator import face, piece
from pigasus.games.pigs.outcomes import AnimalIgnored, CardCorrected
from pigasus.games.pigs.show.wording import TRAIT, UNKNOWN_ANIMAL, chip, colour, colours, trait_card
from pigasus.show.lines import Message, Picture
from pigasus.words import Text, joined, tr, tr_plural, verbatim

_A_WHISKER_MS = 100

OPENED = Message(
    [Picture("1F914")], tr("What is true of this animal?"), tr("Put your chips on the pictures!")
)
CROWDED = Message([Picture("270C")], tr("Two animals at once! Take one away."))
CLEARED = Message(
    [UNKNOWN_ANIMAL], tr("Finished? Then take the animal away."), tr("The chips count as they lay.")
)
LAST_CALL = Message([Picture("23F3")], tr("The round is nearly over!"))
INTERRUPTED = Message([Picture("1F50C")], tr("I am back. Is everybody ready?"))
REOPENED = Message(
    [Picture("270B")], tr("The scoring is taken back."), tr("Put it right, then end the round.")
)


def take_back(losers: Sequence[str]) -> Text:
    return tr_plural(
        "{who}, take yours back.", "{who}, take your chips back.", len(losers), who=colours(losers)
    )


def verdict(race: RaceReport) -> Text:
    if race.by is WonBy.SPEED:
        return tr("{who} was first.", who=colour(race.winner))
    if race.dead_heat:
        return tr("Dead heat! {who} stays.", who=colour(race.winner))
    return tr("{who} stays.", who=colour(race.winner))


def raced(race: RaceReport, trait: str, losers: Sequence[str]) -> Message:
    """The page adds the margin."""
    winner = chip(race.winner, "1F91D" if race.dead_heat else "1F947")
    return Message(
        [trait_card(trait), winner, *(chip(seat, "undo") for seat in losers)],
        joined([verdict(race), take_back(losers)], "\n"),
        seat=losers[0] if len(losers) == 1 else None,
        look="race",
        pad=trait,
    )


def closeness(race: RaceReport) -> list[Text]:
    """What a child is told of a close race, if it was one."""
    if race.by is WonBy.YOUNGER:
        return [tr("It goes to the younger one.")]
    if race.by is WonBy.TOSS:
        return [tr("The table tossed a coin.")]
    close = race.by is WonBy.SPEED and race.margin_ms is not None and race.margin_ms[1] < _A_WHISKER_MS
    return [tr("By a whisker!")] if close else []


def chip_ignored(reason: str, seat: str, trait: str) -> Message:
    who = colour(seat)
    badge, text = {
        "early": ("23F0", tr("{who} was too early. Lift the chip and put it down again.", who=who)),
        "head-start": ("23F3", tr("{who}, wait a little. Then put the chip down again.", who=who)),
        "own-chip": ("undo", tr("{who}, one chip is enough there.", who=who)),
        "spare": ("undo", tr("{who}, that is one chip too many.", who=who)),
        "out-of-turn": ("23F3", tr("{who}, it is not your turn yet.", who=who)),
        "removed": ("undo", tr("{who}, take that chip back.", who=who)),
    }[reason]
    return Message([trait_card(trait), chip(seat, badge)], text, seat=seat)


def astray(seat: str) -> Message:
    text = tr("{who}, a chip goes on one of the pictures in the ring.", who=colour(seat))
    return Message([chip(seat, "undo")], text, seat=seat)


def masked(trait: str) -> Message:
    return Message(
        [trait_card(trait), Picture("2194")], tr("Move the chips apart, please."), TRAIT[trait].names
    )


def turn_again(animal: str) -> Message:
    return Message(
        [piece(animal, "undo")],
        tr("An animal is lying here already."),
        tr("Lift it and put it down again, or turn another."),
    )


def animal_ignored(ignored: AnimalIgnored) -> Message | None:
    stop = [piece(ignored.animal, "270B")]
    return {
        "two-animals": CROWDED,
        "turn-again": turn_again(ignored.animal),
        "already-scored": Message(stop, tr("We have had this animal. Take another.")),
        "round-running": Message(stop, tr("This round goes on.")),
    }.get(ignored.reason)


def kept_open(pads: Sequence[str]) -> Message:
    note = tr("You can end the round yourselves.")
    if len(pads) == 1 and pads[0] in TRAIT:
        text = tr("I cannot see “{trait}”, so I am waiting.", trait=TRAIT[pads[0]].caption)
        return Message([trait_card(pads[0], "1FA79")], text, note)
    return Message([Picture("1FA79")], tr("I cannot see every card, so I am waiting."), note)


def end_asked(cleared: bool) -> Message:
    note = tr("Then press again.")
    if cleared:
        note = tr("Then press again. Or take the animal away, and they count as they lay.")
    return Message([Picture("1F914"), Picture("1F514")], tr("End the round with no chips?"), note)


def head_start(seats: Sequence[str], seconds: int) -> Message:
    text = tr("{who}: wait a moment!", who=colours(seats))
    return Message([chip(seat, "23F3") for seat in seats], text, verbatim(str(seconds)))


def go(seats: Sequence[str]) -> Message:
    return Message([chip(seat, "1F3C1") for seat in seats], tr("{who}: go!", who=colours(seats)))


def corrected(correction: CardCorrected) -> Message:
    trait, seat, gone = correction.trait, correction.seat, correction.action == "remove-chip"
    text = tr("{who} gets this card.", who=colour(seat))
    if gone:
        text = tr("{who} no longer holds this card.", who=colour(seat))
    return Message(
        [trait_card(trait), chip(seat, "undo" if gone else "270B")], text, TRAIT[trait].names, seat
    )


def correction_undone(trait: str | None, seat: str, name: Text) -> Message:
    if trait is None:
        return Message([face(seat), Picture("undo")], tr("{name} is back!", name=name))
    return Message(
        [trait_card(trait), Picture("undo")], tr("This card is as it was before."), TRAIT[trait].names
    )


def dropped(seat: str, name: Text) -> Message:
    return Message([face(seat), Picture("1F44B")], tr("Bye-bye, {name}!", name=name))
