"""Turns the outcomes and the view of Pigs into the lines and the scene of the show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from pigasus.games.kit.race_report import RaceReport, closeness
from pigasus.games.kit.scoring import GameFinished
from pigasus.games.kit.turns import TurnPassed
from pigasus.games.narrator import Narrator, face, news, prompt
from pigasus.games.outcome import Names, Outcome
from pigasus.games.pigs import outcomes as pigs
from pigasus.games.pigs.dealing import worth_playing
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.show import alone, dealing, scoring
from pigasus.games.pigs.show import round_messages as messages
from pigasus.games.pigs.show.lights import standing_lights
from pigasus.games.pigs.show.wording import PIGLET, chip, trait_of
from pigasus.games.pigs.topic_words import TopicWords, words_for
from pigasus.games.pigs.view import PigsView
from pigasus.pieces import Trait
from pigasus.show.cues import Sound
from pigasus.show.lines import Line, Message, Order, Picture, Scene
from pigasus.words import Text, joined, listed, tr, unpunctuated, verbatim

_SECOND_US = 1_000_000
_IDLE = ("early", "spare", "out-of-turn", "removed")
"""The statuses of a chip that claims nothing."""


class PigsNarrator(Narrator[PigsView]):
    """Calls the card, the races and the countdown, and presents each scoring."""

    @property
    def _words(self) -> TopicWords:
        return words_for(self.context.deck)

    def lines(self, outcomes: Sequence[Outcome]) -> Iterator[Line]:
        for outcome in outcomes:
            yield from self._tell(outcome)
        for outcome in outcomes:
            if (
                isinstance(outcome, pigs.RoundScored)
                and self.view.phase == "round"
                and not self.view.reopened
            ):
                yield from scoring.in_passing(outcome, self._card_name(outcome.animal), self.context)

    def scene(self) -> Scene:
        view, context = self.view, self.context
        if view.phase == "finished":
            message = alone.message_for(context, self._after_the_game())
            worth_saying = view.offer_tie_break or view.tie_broken
            lines = {f"end {context.moment}": prompt("end", message.words)} if worth_saying else {}
            return Scene(message, lights=self.winners_lights(), lines=lines)
        urgent = self._urgent()
        return Scene(
            urgent or self._standing(),
            urgent=urgent is not None,
            lights=standing_lights(view, context.pads[1:], self._time_left()),
            lines=dict(self._calls()),
            changes_in_ms=self._changes_in_ms(),
        )

    def describe(self, outcome: Outcome, names: Names) -> str | None:
        if isinstance(outcome, pigs.AnimalIgnored | pigs.ChipIgnored | pigs.EndAsked):
            return outcome.describe(names, self._words.nouns)
        return outcome.describe(names)

    def ending(self) -> Text:
        view = self.view
        if view.finds:
            (name,) = self.context.names.values()
            return alone.ending(name, view.finds, bool(self.context.winners) if view.together else None)
        if not view.together or not view.last or view.last.practice:
            return super().ending()
        return tr("You beat the table together!") if self.context.winners else tr("The table wins this time.")

    def _tell(self, outcome: Outcome) -> Iterator[Line]:
        view, words, kind = self.view, self._words, outcome.kind
        match outcome:
            case pigs.RoundOpened(animal=animal):
                yield Line(kind, tr("{name}!", name=self._card_name(animal)), Order.INTERRUPTS, Sound("card"))
            case pigs.ChipTouched(seat=seat):
                yield Line(kind, sound=self.sound("click", seat))
            case pigs.CardClaimed(trait=trait, passed_on=True) | pigs.CardFreed(trait=trait):
                yield Line(kind, order=Order.TIMED, topic=f"race {trait}")
            case pigs.RaceRuled():
                yield self._race(outcome)
            case pigs.ChipIgnored(reason=reason, seat=seat, trait=trait):
                topic = "turn" if reason == "out-of-turn" else f"ignored {seat}"
                yield news(kind, messages.chip_ignored(reason, seat, trait), "refused", topic)
            case pigs.AnimalIgnored() if message := messages.animal_ignored(words, outcome):
                yield news(kind, message, "refused", kind)
            case pigs.ChipsMasked(trait=trait):
                yield Line(kind, messages.masked(self._trait(trait)).text, topic=kind)
            case TurnPassed():
                yield Line(kind, order=Order.TIMED, topic="turn")
            case pigs.CardCorrected(trait=trait):
                yield news(kind, messages.corrected(words, outcome, self._trait(trait)))
            case pigs.CorrectionUndone(trait=trait, seat=seat):
                restored = self._trait(trait) if trait else None
                yield news(kind, messages.correction_undone(words, restored, seat, self.name(seat)))
            case pigs.PlayerDropped(seat=seat):
                yield news(kind, messages.dropped(seat, self.name(seat)))
            case pigs.EndAsked(cleared=cleared):
                asked = self._named(messages.end_asked(words, cleared))
                yield replace(news(kind, asked, "refused", kind), brief=None)
            case pigs.RoundScored() if view.phase != "round" and view.last == outcome:
                yield from scoring.presentation(outcome, view.explanation, self.context)
            case pigs.ScoringUndone() | pigs.TieBreakBegun():
                yield Line(kind, order=Order.INTERRUPTS, topic="winner")
            case GameFinished() if self.context.finished:
                yield self.winner()
            case pigs.CardClaimed(seat=seat, trait=trait):
                # On screen nobody has the card in their hand, and a child who cannot read hears what it is.
                tapped = self.context.on_screen and seat not in self.context.computers
                yield Line(kind, self._trait(trait).caption if tapped else None, Order.TIMED)

    def _race(self, race: pigs.RaceRuled) -> Line:
        losers = self._losers(race, race.trait)
        message = messages.raced(race, race.trait, losers)
        said = joined([messages.verdict(race), *closeness(race), messages.take_back(losers)])
        brief = messages.take_back(losers)
        return Line(race.kind, said, message=message, brief=brief, topic=f"race {race.trait}")

    def _losers(self, race: RaceReport, trait: str) -> list[str]:
        """Every other player whose chip still waits on that card."""
        chips = self.view.cards[trait].chips if trait in self.view.cards else []
        seats = [each.seat for each in chips if each.status == "waiting" and each.seat != race.winner]
        return list(dict.fromkeys(seats)) or [race.loser]

    def _calls(self) -> Iterator[tuple[str, Line]]:
        """What is said of the table as it stands, each with the key that makes it be said once."""
        view, now_us = self.view, self.context.now_us
        if view.phase == "waiting":
            words = self._next_animal().words
            key = f"next {self.context.moment} {words.en if view.table_deals else ''}"
            yield key, prompt("next-animal", words)
            return
        round = view.started_us
        if held_up := self._held_up():
            yield f"held up {round} {held_up.text.en}", prompt("held-up", held_up.words)
        elif view.turn:
            turn = Line("turn", self._turn(view.turn).words, Order.FOLLOWS, topic="your turn")
            yield f"turn {self.context.moment}", turn
        elif early := self._chip_with("early"):
            seat, trait = early
            yield f"early {round} {seat}", prompt("early", messages.chip_ignored("early", seat, trait).words)
        elif not view.last and not view.cards and not view.waits:
            yield f"opened {round}", prompt("how-to", self._opened().words)
        if waiting := self._waiting():
            yield f"wait {round}", Line("head-start", messages.head_start(waiting, 0).text)
        for free_us in sorted(set(view.waits.values())):
            if 0 <= now_us - free_us < _SECOND_US:
                seats = [seat for seat, us in view.waits.items() if us == free_us]
                yield f"go {free_us}", news("go", messages.go(seats), "card")
        if view.countdown and (seconds := self._seconds_left()) and view.countdown.reason != "all-placed":
            count = Line("countdown", verbatim(str(seconds)), Order.TIMED, Sound("tick"))
            yield f"count {view.countdown.ends_us} {seconds}", count

    def _urgent(self) -> Message | None:
        view = self.view
        if view.crowded:
            return messages.crowded(self._words)
        silent = next((pad for pad, card in view.cards.items() if card.masked), None)
        return messages.masked(self._trait(silent)) if silent and view.phase == "round" else None

    def _standing(self) -> Message:
        view, words = self.view, self._words
        if view.nothing_to_find and not view.table_deals:
            return messages.nothing_to_find(view.nothing_to_find)
        if view.phase == "waiting":
            return messages.turn_again(words, view.turn_again) if view.turn_again else self._next_animal()
        if held_up := self._held_up():
            return held_up
        if view.cleared:
            return messages.LAST_CALL
        if lost := self._chip_with("waiting"):
            seat, trait = lost
            card = view.cards[trait]
            if card.race and card.holder != seat:
                return messages.raced(card.race, trait, self._losers(card.race, trait))
            return messages.chip_ignored("own-chip" if card.holder == seat else "removed", seat, trait)
        if waiting := self._waiting():
            return messages.head_start(
                waiting, min(self._seconds_until(view.waits[seat]) for seat in waiting)
            )
        idle = next(((status, *found) for status in _IDLE if (found := self._chip_with(status))), None)
        if view.turn and (not idle or self._chip_with("early", view.turn)):
            return self._turn(view.turn)
        if idle:
            return messages.chip_ignored(*idle)
        return self._opened() if self._seconds_left() is None else messages.LAST_CALL

    def _held_up(self) -> Message | None:
        """Why the round is not going on as usual."""
        view, words = self.view, self._words
        if view.reopened:
            return self._named(messages.REOPENED)
        if view.interrupted:
            return self._named(messages.INTERRUPTED)
        if view.kept_open:
            pad, *more = view.kept_open
            return messages.kept_open(words, None if more or pad == CENTRE else self._trait(pad))
        if view.cleared:
            return None if view.countdown or view.table_deals else messages.cleared(words)
        return messages.astray(words, view.chips_on_centre[0].seat) if view.chips_on_centre else None

    def _opened(self) -> Message:
        return alone.message_for(self.context, messages.opened(self._words))

    def _named(self, message: Message) -> Message:
        message = alone.message_for(self.context, message)
        card = self.view.animal if self.view.table_deals else None
        return dealing.with_the_card(message, card, self._card_name(card)) if card else message

    def _turn(self, seat: str) -> Message:
        pictures, text = [face(seat), chip(seat)], tr("Your turn, {name}.", name=self.name(seat))
        if self.view.passed:
            passer = self.view.passed[-1]
            pictures.insert(0, face(passer, "skip"))
            text = joined([tr("{name} passes.", name=self.name(passer)), text])
        if self._chip_with("early", seat):
            pictures[-1] = chip(seat, "23F0")
            return Message(pictures, text, tr("Lift your chip and put it down again."), seat)
        return Message(pictures, text, seat=seat, look="turn")

    def _next_animal(self) -> Message:
        """Who turns the next card, and what kind of round it will be."""
        view, notes = self.view, []
        if view.practice:
            notes.append(tr("This round is just for practice."))
        elif view.tie_break:
            notes.append(tr("A tie-break for {who}.", who=listed(map(self.name, view.tie_break))))
        if view.table_deals:
            return dealing.before_a_card(view, joined(notes) if notes else None)
        if self._chip_with("leftover"):
            notes.append(alone.text_for(self.context, tr("First take all your chips back.")))
        note = joined(notes) if notes else None
        face_down = Picture(self._words.face_down)
        if view.turner is None:
            return Message([face_down], self._words.turn_one, note)
        text = self._words.turn_one_by(self.name(view.turner))
        return Message([face(view.turner), face_down], text, note, view.turner)

    def _after_the_game(self) -> Message:
        view, winners = self.view, self.context.winners
        if view.offer_tie_break:
            level = Message([Picture("1F91D")], tr("You are level!"))
            offer = tr("You share the win. Or start a tie-break on the tablet.")
            return replace(level, note=offer, look="tie-break") if self._card_left() else level
        if view.tie_broken and len(winners) == 1:
            # The winner of a tie-break can end with fewer pigs than somebody who only watched it.
            who = listed(map(self.name, view.tie_broken))
            return Message(
                [face(winners[0], "1F3C1")],
                tr("{name} has won the tie-break.", name=self.name(winners[0])),
                tr("{who} were level in front, so only they could win.", who=who),
                winners[0],
            )
        return Message([PIGLET, Picture("1F389")], tr("Well played, everybody!"))

    def _trait(self, id: str) -> Trait:
        return trait_of(self.context, id)

    def _card_name(self, id: str) -> Text:
        return unpunctuated(self.piece_name(id))

    def _card_left(self) -> bool:
        """A tie-break takes one more card, and a small deck may have none left."""
        cards = worth_playing(self.context.pieces.values(), self.context.pads)
        return any(each.id not in self.view.scored for each in cards)

    def _chip_with(self, status: str, seat: str | None = None) -> tuple[str, str] | None:
        """The seat and the trait of the first such chip."""
        chips = ((each, trait) for trait, card in self.view.cards.items() for each in card.chips)
        found = ((each.seat, trait) for each, trait in chips if each.status == status)
        return next((each for each in found if seat in (None, each[0])), None)

    def _waiting(self) -> list[str]:
        """Who must still wait out another's head start."""
        return [seat for seat, us in self.view.waits.items() if us > self.context.now_us]

    def _seconds_until(self, us: int) -> int:
        return max(0, ceil((us - self.context.now_us) / _SECOND_US))

    def _seconds_left(self) -> int | None:
        countdown = self.view.countdown
        if countdown is None or self.context.now_us < countdown.from_us:
            return None
        return self._seconds_until(countdown.ends_us)

    def _time_left(self) -> float | None:
        countdown, seconds = self.view.countdown, self._seconds_left()
        if countdown is None or seconds is None:
            return None
        return min(1, seconds * _SECOND_US / max(1, countdown.ends_us - countdown.from_us))

    def _changes_in_ms(self) -> int | None:
        """At the start of the countdown, and at each second of it or of a head start, and as a card turns."""
        countdown, now_us = self.view.countdown, self.context.now_us
        ends = [
            *self.view.waits.values(),
            *([countdown.ends_us] if countdown and self._seconds_left() else []),
        ]
        waits_us = [(us - now_us - 1) % _SECOND_US + 1 for us in ends if us > now_us]
        if countdown and now_us < countdown.from_us:
            waits_us.append(countdown.from_us - now_us)
        if self.view.shown_us and now_us < self.view.shown_us:
            waits_us.append(self.view.shown_us - now_us)
        return ceil(min(waits_us) / 1000) if waits_us else None
