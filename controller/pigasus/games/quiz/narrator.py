"""Turns the outcomes and the view of a quiz into the lines and the scene of the show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pigasus.games.kit.race_report import closeness
from pigasus.games.kit.scoring import GameFinished
from pigasus.games.narrator import Narrator, face, prompt
from pigasus.games.outcome import Outcome
from pigasus.games.quiz.outcomes import (
    QuestionAnswered,
    QuestionAsked,
    QuestionScored,
    QuestionUndone,
)
from pigasus.games.quiz.view import QuestionView, QuizView
from pigasus.pieces.chips import SEAT_OF
from pigasus.show.cues import RIGHT, WHITE, WRONG, Light, Sound
from pigasus.show.lines import Line, Message, Order, Picture, Scene
from pigasus.words import Text, joined, listed, tr, tr_plural

_PAD_LIGHTS = {"yes": Light(RIGHT.colour), "no": Light(WRONG.colour)}
"""Each pad keeps its colour, also where no is the right answer."""
_STACKED = Light(WHITE, "blink")
_PAD_NAMES = {"yes": tr("Yes"), "no": tr("No")}
_PIG = Picture("/pictures/quiz/piglet.svg")
_THINKING = Picture("1F914")
_SCORING_MS = 3000
_READY = Message([_THINKING], tr("Get ready!"))
_UNDONE = Message([Picture("undo")], tr("The scoring is taken back."), tr("I will ask again."))


class QuizNarrator(Narrator[QuizView]):
    """Asks each question, and presents its answer. The game waits until a presentation is over."""

    def lines(self, outcomes: Sequence[Outcome]) -> Iterator[Line]:
        question = self.view.question
        for outcome in outcomes:
            match outcome:
                case QuestionAsked(again=True) if question and self.view.phase == "question":
                    yield Line(outcome.kind, question.text, Order.REPLACES, topic="question")
                case QuestionAnswered(seat=seat):
                    yield Line(outcome.kind, sound=self.sound("click", seat))
                case QuestionScored() if question and self.view.last == outcome:
                    yield from self._presentation(outcome, question)
                case QuestionUndone(number=None):
                    yield Line(outcome.kind, order=Order.INTERRUPTS, topic="winner")
                case QuestionUndone():
                    yield Line(outcome.kind, _UNDONE.words, Order.INTERRUPTS, topic="winner", step={})
                case GameFinished() if self.context.finished:
                    yield self.winner()

    def left_open(self) -> str | None:
        view = self.view
        if view.phase == "question":
            return "The question is not scored yet: the others still have time" if view.said else None
        if view.phase == "finished" or not view.lying:
            return None
        return f"The next question waits for these to be lifted: {', '.join(view.lying)}"

    def scene(self) -> Scene:
        view, moment = self.view, self.context.moment
        if view.phase == "finished":
            well_done = Message([_PIG, Picture("1F389")], tr("Well played!"))
            return Scene(well_done, lights=dict.fromkeys(self.context.pads, *self.winners_lights().values()))
        if view.phase == "question" and view.question:
            return self._open(view.question)
        lines = dict(self._introduction()) if view.phase == "start" and view.telling else {}
        message = _UNDONE if view.phase == "undone" else _READY
        if view.last and view.question:
            message = replace(self._verdict(view.last), note=view.question.why)
        lights = {pad: self.light(SEAT_OF[chip], "blink") for chip, pad in view.lying.items()}
        lights |= dict.fromkeys(view.masked, _STACKED)
        # On screen the table takes the chips off by itself.
        if lights and not self.context.on_screen:
            message = self._take_back()
            lines[f"take back {moment}"] = prompt("take-back", message.text)
        return Scene(message, lights=lights, lines=lines)

    def ending(self) -> Text:
        """One child alone has beaten nobody."""
        if len(self.context.scores) > 1 or not self.context.winners:
            return super().ending()
        ((seat, pigs),) = self.context.scores.items()
        if not pigs:
            return tr("No pig this time, {name}. Try again!", name=self.name(seat))
        return tr_plural(
            "{name}, you have won a pig!", "{name}, you have won {n} pigs!", pigs, name=self.name(seat)
        )

    def _introduction(self) -> Iterator[tuple[str, Line]]:
        """Each pad is shown in turn, because on a ring nothing else says where they are."""
        said = {"yes": tr("For yes, put your chip here."), "no": tr("And for no, here.")}
        for pad, text in said.items():
            message, lights = Message([Picture(pad, "pad")], text, pad=pad), {pad: _PAD_LIGHTS[pad]}
            line = Line("how-to", text, Order.FOLLOWS, lights=lights, message=message, step={})
            yield f"{pad} {self.context.moment}", line

    def _open(self, question: QuestionView) -> Scene:
        view, moment = self.view, self.context.moment
        # As a line of the scene, it is said again after a restart or a pause.
        asked = Line("asked", question.text, Order.INTERRUPTS, Sound("card"), topic="question")
        lines, lights = {f"ask {moment}": asked}, dict(_PAD_LIGHTS)
        pictures = [Picture(question.card_picture), Picture(question.trait_picture)]
        message = Message(pictures, question.text, look="question")
        for pad in view.masked:
            lights[pad] = _STACKED
            message = Message([Picture(pad, "pad"), Picture("2194")], tr("Move the chips apart, please."))
            lines[f"masked {moment}"] = Line("masked", message.text)
        for pad in view.kept_open:
            text = tr("I cannot see “{trait}”, so I am waiting.", trait=_PAD_NAMES[pad])
            message = Message([Picture(pad, "pad", "1FA79")], text)
            lines[f"kept open {moment}"] = prompt("held-up", text)
        return Scene(message, lights=lights, lines=lines)

    def _presentation(self, scored: QuestionScored, question: QuestionView) -> Iterator[Line]:
        verdict = self._verdict(scored)
        lights: dict[str, Light] = {scored.answer: replace(_PAD_LIGHTS[scored.answer], rhythm="right")}
        sound = self.sound("right", scored.winner) if scored.winner else Sound("wrong")
        line = Line(scored.kind, verdict.words, Order.INTERRUPTS, sound, lights, verdict, step={})
        yield replace(line, least_ms=_SCORING_MS)
        if why := question.why:
            message = Message([Picture("1F4A1")], why, look="why")
            yield Line("why", why, Order.FOLLOWS, lights=lights, message=message, step={})

    def _verdict(self, scored: QuestionScored) -> Message:
        text = tr("The answer is yes.") if scored.answer == "yes" else tr("The answer is no.")
        notes = list(self._pigs(scored))
        pictures = [Picture(scored.answer, "pad"), *([face(scored.winner), _PIG] if scored.winner else [])]
        return Message(pictures, text, joined(notes) if notes else None, scored.winner)

    def _pigs(self, scored: QuestionScored) -> Iterator[Text]:
        if scored.winner:
            yield tr_plural("A pig for {name}.", "{n} pigs for {name}.", 1, name=self.name(scored.winner))
        yield from closeness(scored.race) if scored.race else ()
        if also := [
            self.name(s) for s, said in scored.said.items() if said == scored.answer and s != scored.winner
        ]:
            yield tr_plural("{names} knew it too.", "{names} knew it too.", len(also), names=listed(also))
        if losers := [self.name(seat) for seat, gain in scored.gains.items() if gain < 0]:
            yield tr_plural(
                "{names} gives a pig back.",
                "{names} each give a pig back.",
                len(losers),
                names=listed(losers),
            )

    def _take_back(self) -> Message:
        if self.view.masked:
            pads = [Picture(pad, "pad", "undo") for pad in self.view.masked]
            return Message(pads, tr("First take all your chips back."))
        seats = list(dict.fromkeys(SEAT_OF[chip] for chip in self.view.lying))
        who = listed(map(self.name, seats))
        text = tr_plural("{who}, take your chip off.", "{who}, take your chips off.", len(seats), who=who)
        chips = [Picture(f"/pictures/chips/chip-{seat}.svg", badge="undo") for seat in seats]
        return Message(chips, text, seat=seats[0] if len(seats) == 1 else None)
