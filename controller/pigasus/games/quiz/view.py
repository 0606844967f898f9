"""What every tablet may know of a quiz: no answer before its scoring, and no question before it is asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pigasus.games.quiz import step
from pigasus.games.quiz.outcomes import Answer, QuestionScored
from pigasus.games.quiz.state import State
from pigasus.games.quiz.wording import question_text
from pigasus.pieces import Card, Deck, Trait, address_of
from pigasus.words import Text, verbatim


@dataclass(frozen=True, slots=True)
class QuestionView:
    """A question in words and pictures. `why` explains its answer, once it is scored."""

    number: int
    card: str
    trait: str
    text: Text
    card_names: Text
    card_picture: str
    trait_names: Text
    trait_picture: str
    why: Text | None


@dataclass(frozen=True, slots=True)
class QuizView:
    """The question that is open, or else the one that was scored last."""

    phase: Literal["start", "question", "scored", "undone", "finished"]
    questions: int
    question: QuestionView | None
    said: Mapping[str, Answer]
    """Each player's answer to it, in the order in which they came."""
    last: QuestionScored | None
    """Its scoring."""
    winners: Sequence[str | None]
    """Who has won each question so far."""
    lying: Mapping[str, str]
    """The pad of each chip that lies on one."""
    telling: bool
    masked: Sequence[str]
    kept_open: Sequence[str]
    """The pads that cannot be read, and for which the question waits."""
    undo: Literal["end-game", "scoring"] | None


def view(state: State, deck: Deck, cards: Sequence[Card]) -> QuizView:
    undone = len(state.scored) < state.revealed and not state.finished
    last = state.scored[-1] if state.scored and not (state.opened or undone) else None
    shown = None
    if question := state.question:
        shown = _question(len(state.scored) + 1, question.card, question.trait, deck, cards, scored=False)
    elif last:
        shown = _question(last.number, last.card, last.trait, deck, cards, scored=True)
    return QuizView(
        phase=_phase(state, undone),
        questions=len(state.questions),
        question=shown,
        said=last.said if last else {seat: chip.answer for seat, chip in state.chips.items()},
        last=last,
        winners=[each.winner for each in state.scored],
        lying=state.lying,
        telling=state.telling,
        masked=state.masked,
        kept_open=state.unreadable if step.kept_open(state) else (),
        undo="end-game" if state.ended else "scoring" if state.scored else None,
    )


def _phase(state: State, undone: bool) -> Literal["start", "question", "scored", "undone", "finished"]:
    if state.finished:
        return "finished"
    if state.opened:
        return "question"
    return "undone" if undone else "scored" if state.scored else "start"


def _question(
    number: int, card_id: str, trait_id: str, deck: Deck, cards: Sequence[Card], *, scored: bool
) -> QuestionView:
    # A finished game stays on the table, though the family may have deleted either since.
    card = next((each for each in cards if each.id == card_id), None)
    card = card or Card(card_id, verbatim(card_id), frozenset(), "own")
    trait = next((each for each in deck.traits if each.id == trait_id), None)
    trait = trait or Trait(trait_id, verbatim(trait_id), deck.blank_picture, None, verbatim(trait_id))
    return QuestionView(
        number=number,
        card=card.id,
        trait=trait.id,
        text=question_text(deck, card, trait),
        card_names=card.names,
        card_picture=address_of(deck.picture_of(card)),
        trait_names=trait.names,
        trait_picture=address_of(trait.picture),
        why=card.why.get(trait.id) if scored else None,
    )
