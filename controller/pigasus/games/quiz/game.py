"""The quiz, as the rest of Pigasus sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pigasus.games.base import CommandSpec, Game, Lesson, Pad, Standing
from pigasus.games.events import Event
from pigasus.games.kit.race_report import PastRace
from pigasus.games.needs import Need
from pigasus.games.occasion import Occasion
from pigasus.games.quiz import questions, step
from pigasus.games.quiz.auto_player import QuizAutoPlayer
from pigasus.games.quiz.narrator import QuizNarrator
from pigasus.games.quiz.outcomes import ANSWERS
from pigasus.games.quiz.result import QuizResult, races, result
from pigasus.games.quiz.state import HEAR_OUT, QUESTIONS, State
from pigasus.games.quiz.view import QuizView, view
from pigasus.games.seating import Seating
from pigasus.games.settings import LIFT, REST
from pigasus.games.topics import TOPIC
from pigasus.pieces import Deck, Piece
from pigasus.pieces.chips import CHIPS, SEATS
from pigasus.pieces.topics import BUILT_IN
from pigasus.table.referee import beats
from pigasus.words import Json, Refused, tr


class Quiz(Game[State]):
    """The table asks about a card and a trait, and the first right chip earns a pig. See docs/quiz.md."""

    id = "quiz"
    names = tr("Quiz")
    state_type = State
    seats = SEATS
    pads = (Pad("yes", tr("Yes"), "yes"), Pad("no", tr("No"), "no"))
    piece_sets = (CHIPS,)
    topics = BUILT_IN
    deck: Deck = BUILT_IN[0]
    fewest_players = 1
    settings = (TOPIC, HEAR_OUT, QUESTIONS, REST, LIFT)
    commands = (
        *(CommandSpec(name, parent=False) for name in ("again", "go-on", "told")),
        CommandSpec("undo", parent=True, names=tr("The last step was taken back")),
        CommandSpec("end-game", parent=True, names=tr("The game was ended early")),
    )
    button = "again"
    computer_plays = True
    narrator = QuizNarrator

    def layout(self, places: int) -> list[str | None]:
        """On a ring they lie left and right, so that no side of the table is near to both."""
        if places <= len(ANSWERS):
            return list(ANSWERS)
        ring = places - 1
        right = round(ring / 4)
        at = {1 + right: "no", 1 + (ring - right if right else 1): "yes"}
        return [at.get(position) for position in range(places)]

    def needs(self, seating: Seating, pieces: Sequence[Piece]) -> Sequence[Need]:
        return [replace(need, fewest=1) for need in super().needs(seating, pieces)]

    def prepared(self, seating: Seating, occasion: Occasion) -> Seating:
        named = questions.read(str(QUESTIONS.value(seating)))
        questions.check(named, self.deck, self.cards)
        asked = named or questions.draw(self.deck, self.cards, occasion.missed, seating.seed)
        return replace(seating, settings={**seating.settings, QUESTIONS.id: questions.written(asked)})

    def start(self, seating: Seating) -> State:
        asked = questions.read(str(QUESTIONS.value(seating)))
        return State(seating, asked, telling=bool(HEAR_OUT.value(seating)))

    def step(self, state: State, event: Event) -> step.Step:
        return step.step(state, event)

    def deadline_us(self, state: State) -> int | None:
        return step.deadline_us(state)

    def after_presentation(self, state: State) -> str | None:
        return "told" if state.telling and not state.finished else None

    def in_round(self, state: State) -> bool:
        return state.opened is not None

    def racing(self, state: State) -> frozenset[str]:
        """Between questions too, so that the readers are at their fastest when the next one opens."""
        return frozenset(() if state.finished else ANSWERS)

    def moment(self, state: State) -> str:
        return f"{len(state.scored)}.{state.ended:d}.{state.opened.by_us if state.opened else 'none'}"

    def check_move(self, state: State, seat: str | None, piece: str, pad: str) -> None:
        if not state.opened:
            raise Refused("no-question", tr("Wait for the question."))
        if seat in state.chips:
            raise Refused("has-answered", tr("Your first chip is your answer."))

    def open_cards(self, state: State) -> Sequence[str]:
        return [state.question.card] if state.question else []

    def standing(self, state: State) -> Standing:
        return Standing(state.pigs, state.finished, step.winners(state), len(state.scored))

    def lessons(self, state: State) -> Sequence[Lesson]:
        """Every first chip, unless the table had told the answer before."""
        return [
            Lesson(seat, scored.card, scored.trait, said == scored.answer, denied=said == "no")
            for scored in state.scored
            if scored.number not in state.asked_twice
            for seat, said in scored.said.items()
            if said == scored.answer or not scored.close_call
        ]

    def holders(self, state: State) -> Mapping[str, str]:
        """In a question, whoever was clearly first on each pad. After it, the winner on the right one."""
        if not state.opened:
            return {each.answer: each.winner for each in state.scored[-1:] if each.winner}
        chips = state.chips.values()
        return {
            chip.answer: seat
            for seat, chip in state.chips.items()
            if all(
                other is chip or other.answer != chip.answer or beats(chip.span, other.span)
                for other in chips
            )
        }

    def races(self, outcomes: Sequence[Json]) -> Sequence[PastRace]:
        return races(outcomes)

    def result(self, state: State) -> QuizResult:
        return result(state)

    def view(self, state: State) -> QuizView:
        return view(state, self.deck, self.cards)

    def auto_player(self, seating: Seating, pieces: Sequence[Piece]) -> QuizAutoPlayer:
        return QuizAutoPlayer(pieces)
