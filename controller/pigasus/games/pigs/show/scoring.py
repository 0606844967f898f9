"""A scoring, told chip by chip. The score is already stored: this only presents it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby

from pigasus.games.narrator import Context, face, piece, score_sentence
from pigasus.games.pigs.outcomes import RoundScored, ScoredChip
from pigasus.games.pigs.show import alone
from pigasus.games.pigs.show.wording import PIGLET, captions, colour, trait_card, trait_of
from pigasus.show.cues import HERE, RIGHT, WRONG, Light, Sound
from pigasus.show.lines import Line, Message, Order, Picture
from pigasus.show.timeline import length_ms
from pigasus.words import Text, joined, tr, tr_plural, unpunctuated

LONGEST_MS = 29_000
"""With the sentence that may be under way as the round ends, the winner is named within 35 seconds."""
_MOST_PICTURES = 8
_MOST_LETTERS = 200
"""Of a list of traits in the speech bubble."""
_CLOSE_CALL = tr("That is a close one.")


class Detail(IntEnum):
    """From the wordiest telling to the shortest. Each says every verdict, and who gains or loses."""

    SENTENCES = 0
    """Has fur? Yes! A pig for Mia."""
    WORDS = 1
    """Fur? Yes! And after all the chips: Three pigs for Mia."""
    LISTS = 2
    """Fur, tail and teeth? Yes! The pigs come after all the chips again."""
    COLOURS = 3
    """The same with colours for the players, whose names are too long."""
    COUNTS = 4
    """Red: 3 are right. For a topic whose traits have long names, which the ring and the lights then show."""


_TELLINGS = (
    # How the chips are told, and whether the missed traits, the explanation and the final score are said.
    (Detail.SENTENCES, True, True, True),
    (Detail.WORDS, True, True, True),
    (Detail.WORDS, True, False, True),
    (Detail.WORDS, False, False, True),
    (Detail.LISTS, True, False, True),
    (Detail.LISTS, False, False, True),
    (Detail.LISTS, False, False, False),
    (Detail.COLOURS, False, False, False),
    (Detail.COUNTS, False, False, True),
    (Detail.COUNTS, False, False, False),
)


def presentation(scoring: RoundScored, why: Text | None, context: Context) -> list[Line]:
    """The fullest telling that fits its time."""
    for detail, with_missed, with_why, with_score in _TELLINGS:
        telling = _Telling(scoring, context, detail)
        lines = list(telling.lines(with_missed, why if with_why else None, with_score))
        if sum(length_ms(line, context.pace) for line in lines) <= LONGEST_MS:
            break
    return lines


def in_passing(scoring: RoundScored, card: Text, context: Context) -> Iterator[Line]:
    """The next round is already on, so there is no time to go through the chips."""
    notes = [_gain(context.names[seat], gain) for seat, gain in _gains(scoring).items()]
    if any(chip.close_call and not chip.correct for chip in scoring.chips):
        notes.append(tr("A close one costs nothing."))
    if scoring.practice:
        notes = [_practice_is_over()]
    text = tr("{animal}: counted!", animal=card)
    yield Line("scored", text, message=Message([piece(scoring.animal, "check"), PIGLET], text, joined(notes)))
    yield from (Line("pigs", note, Order.FOLLOWS) for note in notes)


@dataclass(frozen=True, slots=True)
class _Telling:
    scoring: RoundScored
    context: Context
    detail: Detail

    def lines(self, with_missed: bool, why: Text | None, with_score: bool) -> Iterator[Line]:
        scoring = self.scoring
        text = tr("Let’s see!") if scoring.chips else tr("No chips this time.")
        counting = self._line("scored", text, Message([Picture("1F50D")], text), 0)
        yield replace(counting, order=Order.REPLACES)
        judged = 0
        for (seat, _), alike in groupby(scoring.chips, lambda chip: (chip.seat, chip.correct)):
            chips = list(alike)
            yield from self._verdicts(seat, chips, judged)
            judged += len(chips)
        if self.detail > Detail.SENTENCES:
            for seat, pigs in _gains(scoring).items():
                gain = _gain(self._name(seat), pigs)
                yield self._line("pigs", gain, Message([face(seat), PIGLET], gain, seat=seat), judged)
        yield self._missed(with_missed)
        if why and scoring.why:
            right = scoring.why in (*scoring.missed, *(chip.trait for chip in scoring.chips if chip.correct))
            pictures = [Picture("1F4A1"), trait_card(scoring.why, "check" if right else "close")]
            yield self._closing("why", why, Message(pictures, why, look="long"))
        if with_score or not self.context.finished:
            score = self._score()
            yield self._closing("score", score, Message([PIGLET], score))

    def _verdicts(self, seat: str, chips: Sequence[ScoredChip], before: int) -> Iterator[Line]:
        """One player's right chips, or their wrong ones."""
        right = chips[0].correct
        sound = Sound("right", list(self.context.seats).index(seat)) if right else Sound("wrong")
        if self.detail >= Detail.LISTS:
            text = _verdict(captions(self.context, (chip.trait for chip in chips)), right)
            if self.detail is Detail.COUNTS:
                text = _count(colour(seat), len(chips), right)
            pictures = [
                *(trait_card(chip.trait, "check" if right else "close") for chip in chips),
                face(seat),
            ]
            line = self._line(
                "verdict", text, Message(pictures, text, seat=seat), before + len(chips), len(chips)
            )
            yield replace(line, sound=sound)
            return
        for n, chip in enumerate(chips, 1):
            message, caption = self._judged(chip), trait_of(self.context, chip.trait).caption
            said = message.words if self.detail is Detail.SENTENCES else _verdict(caption, right)
            yield replace(self._line("verdict", said, message, before + n, 1), sound=sound)

    def _judged(self, chip: ScoredChip) -> Message:
        gain = _gain(self._name(chip.seat), chip.change)
        return Message(
            [trait_card(chip.trait, "check" if chip.correct else "close"), face(chip.seat)],
            _verdict(trait_of(self.context, chip.trait).names, chip.correct),
            joined([_CLOSE_CALL, gain]) if chip.close_call else gain,
            chip.seat,
        )

    def _missed(self, aloud: bool) -> Line:
        """Where there is no time to say them, they are still shown."""
        missed = self.scoring.missed
        if not missed:
            message = Message([Picture("1F31F")], alone.text_for(self.context, tr("You found them all!")))
            return self._closing("missed", message.text if aloud else None, message)
        pictures = [trait_card(id) for id in missed[:_MOST_PICTURES]]
        names = joined([captions(self.context, missed), "."], "")
        fits = aloud or len(names.en) <= _MOST_LETTERS
        message = Message(pictures, tr("This is true too:"), names if fits else None)
        return replace(self._closing("missed", message.words if aloud else None, message), least_ms=1000)

    def _score(self) -> Text:
        scoring = self.scoring
        if scoring.practice:
            return _practice_is_over()
        if (together := scoring.together) and alone.is_alone(self.context):
            return tr("You have {own}, and the table has {table}.", own=together.team, table=together.table)
        if together:
            return tr("You have {team}, and the table has {table}.", team=together.team, table=together.table)
        return score_sentence(scoring.after, self._name)

    def _name(self, seat: str) -> Text:
        return colour(seat) if self.detail >= Detail.COLOURS else self.context.names[seat]

    def _line(self, kind: str, say: Text | None, message: Message, judged: int, now: int = 0) -> Line:
        """The first `judged` chips have had their verdict, the last `now` of them in this line."""
        chips = self.scoring.chips
        lights = {chip.trait: Light(self.context.seats[chip.seat].colour) for chip in chips}
        step = {"judged": judged, "now": now, "revealed": 0}
        return Line(kind, say, Order.FOLLOWS, None, lights | _marks(chips[:judged]), message, step=step)

    def _closing(self, kind: str, say: Text | None, message: Message) -> Line:
        chips = self.scoring.chips
        lights = dict.fromkeys(self.scoring.missed, HERE) | _marks(chips)
        step = {"judged": len(chips), "now": 0, "revealed": 1}
        return Line(kind, say, Order.FOLLOWS, None, lights, message, step=step)


def _marks(chips: Sequence[ScoredChip]) -> dict[str, Light]:
    return {chip.trait: RIGHT if chip.correct else WRONG for chip in chips}


def _gains(scoring: RoundScored) -> dict[str, int]:
    """Of each player who had a chip on a card."""
    seats = {chip.seat for chip in scoring.chips}
    return {seat: pigs - scoring.before[seat] for seat, pigs in scoring.after.items() if seat in seats}


def _verdict(trait: Text, right: bool) -> Text:
    trait = unpunctuated(trait)
    return tr("{trait}? Yes!", trait=trait) if right else tr("{trait}? No.", trait=trait)


def _count(who: Text, chips: int, right: bool) -> Text:
    if right:
        return tr_plural("{who}: one is right.", "{who}: {n} are right.", chips, who=who)
    return tr_plural("{who}: one is wrong.", "{who}: {n} are wrong.", chips, who=who)


def _gain(name: Text, pigs: int) -> Text:
    if pigs > 0:
        return tr_plural("A pig for {name}.", "{n} pigs for {name}.", pigs, name=name)
    if pigs < 0:
        return tr_plural("{name} gives a pig back.", "{name} gives {n} pigs back.", -pigs, name=name)
    return tr("No pig for {name}.", name=name)


def _practice_is_over() -> Text:
    return tr("That was practice, so the pigs go back. Now it counts!")
