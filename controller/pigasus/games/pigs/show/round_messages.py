"""The messages of a round of Pigs."""

from collections.abc import Sequence

from pigasus.games.kit.race import WonBy
from pigasus.games.kit.race_report import RaceReport
from pigasus.games.narrator import face, piece
from pigasus.games.pigs.outcomes import AnimalIgnored, CardCorrected
from pigasus.games.pigs.show.wording import chip, colour, colours, trait_card
from pigasus.games.pigs.topic_words import TopicWords
from pigasus.pieces import Trait
from pigasus.show.lines import Message, Picture
from pigasus.words import Text, joined, tr, tr_plural, verbatim

LAST_CALL = Message([Picture("23F3")], tr("The round is nearly over!"))
INTERRUPTED = Message([Picture("1F50C")], tr("I am back. Is everybody ready?"))
REOPENED = Message(
    [Picture("270B")], tr("The scoring is taken back."), tr("Put it right, then end the round.")
)


def opened(words: TopicWords) -> Message:
    return Message([Picture("1F914")], words.what_is_true, words.put_your_chips)


def crowded(words: TopicWords) -> Message:
    return Message([Picture("270C")], words.two_at_once)


def cleared(words: TopicWords) -> Message:
    return Message([Picture(words.face_down)], words.take_it_away, tr("The chips count as they lay."))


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


def astray(words: TopicWords, seat: str) -> Message:
    return Message([chip(seat, "undo")], words.chip_astray(colour(seat)), seat=seat)


def masked(trait: Trait) -> Message:
    return Message([trait_card(trait.id), Picture("2194")], tr("Move the chips apart, please."), trait.names)


def turn_again(words: TopicWords, card: str) -> Message:
    return Message([piece(card, "undo")], words.lying_already, words.lift_it)


def nothing_to_find(card: str) -> Message:
    return Message([piece(card, "270B")], tr("There is nothing to find for this one. Take another."))


def animal_ignored(words: TopicWords, ignored: AnimalIgnored) -> Message | None:
    stop = [piece(ignored.animal, "270B")]
    return {
        "two-animals": crowded(words),
        "turn-again": turn_again(words, ignored.animal),
        "already-scored": Message(stop, words.had_it),
        "nothing-to-find": nothing_to_find(ignored.animal),
        "round-running": Message(stop, tr("This round goes on.")),
    }.get(ignored.reason)


def kept_open(words: TopicWords, trait: Trait | None) -> Message:
    """With a `trait` if only that one cannot be read."""
    note = tr("You can end the round yourselves.")
    if trait:
        text = tr("I cannot see “{trait}”, so I am waiting.", trait=trait.caption)
        return Message([trait_card(trait.id, "1FA79")], text, note)
    return Message([Picture("1FA79")], words.cannot_see_all, note)


def end_asked(words: TopicWords, chips_lay: bool) -> Message:
    note = words.press_or_take_it_away if chips_lay else tr("Then press again.")
    return Message([Picture("1F914"), Picture("1F514")], tr("End the round with no chips?"), note)


def head_start(seats: Sequence[str], seconds: int) -> Message:
    text = tr("{who}: wait a moment!", who=colours(seats))
    return Message([chip(seat, "23F3") for seat in seats], text, verbatim(str(seconds)))


def go(seats: Sequence[str]) -> Message:
    return Message([chip(seat, "1F3C1") for seat in seats], tr("{who}: go!", who=colours(seats)))


def corrected(words: TopicWords, correction: CardCorrected, trait: Trait) -> Message:
    seat, gone = correction.seat, correction.action == "remove-chip"
    text = (words.loses_trait if gone else words.gets_trait)(colour(seat))
    return Message([trait_card(trait.id), chip(seat, "undo" if gone else "270B")], text, trait.names, seat)


def correction_undone(words: TopicWords, trait: Trait | None, seat: str, name: Text) -> Message:
    if trait is None:
        return Message([face(seat), Picture("undo")], tr("{name} is back!", name=name))
    return Message([trait_card(trait.id), Picture("undo")], words.as_it_was, trait.names)


def dropped(seat: str, name: Text) -> Message:
    return Message([face(seat), Picture("1F44B")], tr("Bye-bye, {name}!", name=name))
