"""Turns the outcomes and the view of Chordata into the lines and the scene of the show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pigasus.games.chordata.layout import CENTRE, DISCARD, PLACES
from pigasus.games.chordata.outcomes import CardPlayed, CardRefused, CardsRecounted, MoveUndone
from pigasus.games.chordata.show import messages
from pigasus.games.chordata.state import Reason
from pigasus.games.chordata.view import ChordataView
from pigasus.games.kit.scoring import GameFinished
from pigasus.games.narrator import Narrator, news, prompt, score_sentence
from pigasus.games.outcome import Outcome
from pigasus.pieces.dance_cards import FACES
from pigasus.show.cues import HERE, RIGHT, WRONG, Light
from pigasus.show.lines import Line, Message, Order, Picture, Scene
from pigasus.words import Text, joined, tr

FIRST_MOVES = 6
"""So many moves come with a word on how to make one."""
_SCORE_EVERY = 10
"""The score is said after so many moves."""


class ChordataNarrator(Narrator[ChordataView]):
    """Calls each move and the next player, and lights the open doors."""

    def lines(self, outcomes: Sequence[Outcome]) -> Iterator[Line]:
        for outcome in outcomes:
            match outcome:
                case CardPlayed():
                    yield from self._played(outcome)
                case CardRefused():
                    yield self._refused(outcome)
                case MoveUndone():
                    yield Line(outcome.kind, order=Order.INTERRUPTS, topic="winner")
                    yield news(outcome.kind, messages.undone(outcome, self.context))
                case CardsRecounted():
                    yield news(outcome.kind, messages.RECOUNTED)
                case GameFinished() if self.context.finished:
                    yield Line("score", self._score(), Order.FOLLOWS)
                    yield self.winner()

    def scene(self) -> Scene:
        view, context = self.view, self.context
        shown = {seat: message for seat in context.names if (message := self._for_seat(seat))}
        if view.turn is None:
            return Scene(for_seats=shown, lights=self.winners_lights())
        lines = {}
        if not view.moves and not context.on_screen:
            lines["deal"] = prompt("deal", messages.DEAL.text)
        if view.turn not in context.computers:
            lines[f"turn {context.moment}"] = prompt("turn", self._to_do(view.turn).text)
        return Scene(for_seats=shown, lights=self._doors(view.turn), lines=lines)

    def explain(self, outcome: Outcome) -> Message | None:
        if not isinstance(outcome, CardRefused):
            return None
        return messages.refused(outcome, self.view.stolen.get(outcome.seat), self.context)

    def _played(self, move: CardPlayed) -> Iterator[Line]:
        """Whatever was still to be said of the move before is out of date."""
        message = messages.played(move, self.context)
        sound = self.sound("right" if move.points else "card", move.seat)
        yield Line(move.kind, order=Order.REPLACES)
        yield Line(move.kind, message.text, sound=sound, lights={move.pad: RIGHT})
        if message.note:
            yield Line("draw", message.note)
        if move.skipped:
            yield Line("skipped", messages.skipped(self.name(move.skipped)).text)
        if move.turn and self.view.moves % _SCORE_EVERY == 0:
            yield Line("score", self._score())

    def _refused(self, refusal: CardRefused) -> Line:
        message = messages.refused(refusal, self.view.stolen.get(refusal.seat), self.context)
        lights = {refusal.pad: WRONG}
        if refusal.reason is Reason.WRONG_CLASS:
            lights[f"{refusal.seat}-{FACES[refusal.piece].class_}"] = HERE
        elif refusal.reason is Reason.BELONGS_ON_CENTRE:
            lights[CENTRE] = HERE
        return replace(news(refusal.kind, message, "refused", refusal.kind), lights=lights)

    def _score(self) -> Text:
        return score_sentence(self.context.scores, self.name)

    def _for_seat(self, seat: str) -> Message | None:
        view, context = self.view, self.context
        if view.turn is None:
            return messages.ending(seat, context)
        own = messages.played(view.last, context) if view.last and view.last.seat == seat else None
        if view.turn == seat:
            return replace(self._to_do(seat), note=own.note if own else None)
        if not view.moves and not context.on_screen:
            return messages.DEAL
        if view.choosing:
            return messages.robbed(self.name(view.turn))
        if own is None and not view.hands[seat] and seat not in view.stolen:
            return messages.skipped(self.name(seat))
        return own

    def _to_do(self, seat: str) -> Message:
        """What the player whose turn it is has to do."""
        view, context, name = self.view, self.context, self.name(seat)
        if view.choosing:
            return messages.choosing(seat, context)
        if seat in view.stolen:
            return messages.placing(seat, view.stolen[seat], context)
        if seat in context.computers:
            return Message([Picture("1F4AD")], tr("{name} is thinking.", name=name), look="prompt")
        text = tr("{name}, your turn!", name=name)
        if view.moves < FIRST_MOVES and not context.on_screen and view.open:
            text = joined([text, tr("Your open doors are shining.")])
        return Message([Picture("1F449")], text, look="turn")

    def _doors(self, turn: str) -> dict[str, Light]:
        """Each open door shines in its owner's colour. The centre and the discard say whose turn it is."""
        view = self.view
        doors = {
            door: self.light(PLACES[door][0])
            for door, line in view.lines.items()
            if PLACES[door][1] in view.open and not line.locked
        }
        return doors | dict.fromkeys((CENTRE, f"{turn}-{DISCARD}"), self.light(turn, "slow"))
