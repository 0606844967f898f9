"""A game of Pigs in which the table deals: when it wants the next card, and which that is."""

import random
from collections.abc import Collection, Iterable, Iterator

from pigasus.games.dealing import CardWanted
from pigasus.games.events import Command, Dealt
from pigasus.games.needs import Need
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import centre
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.refusals import refused
from pigasus.games.pigs.rules import Rules
from pigasus.games.pigs.state import Animal, State
from pigasus.pieces import Answers, Piece
from pigasus.pieces.chips import SEAT_OF
from pigasus.table.referee import Span
from pigasus.words import Text, tr, tr_plural

LATE_PRESS_US = 2_000_000
"""A press this soon after a round has closed or opened was meant to bring that about."""


def worth_playing(pieces: Iterable[Piece], traits: Collection[str]) -> tuple[Piece, ...]:
    """The cards that have something to find among these traits."""
    played = frozenset(traits)
    return tuple(each for each in pieces if each.answers and not played.isdisjoint(each.answers.traits))


def cards_needed(names: Text, cards: tuple[Piece, ...], rules: Rules) -> Iterator[Need]:
    """Each round takes a card of its own, so a small deck makes a short game."""
    nothing = tr("No card in the deck has anything to find. Put cards into it, or choose other traits.")
    yield Need(names, cards, 1, may_be_dealt=True, if_too_few=nothing)
    practice = rules.practice and len(cards) > 1
    yield Need(
        names,
        cards,
        rules.rounds + rules.practice,
        house_rule="rounds",
        may_be_dealt=True,
        if_too_few=tr_plural(
            "There is only {n} card to play with, and each round takes one. Play fewer rounds.",
            "There are only {n} cards to play with, and each round takes one. Play fewer rounds.",
            len(cards),
        ),
        instead={"rounds": len(cards) - practice, "practice": practice},
    )


def wanted(state: State) -> CardWanted | None:
    """A chip that is left on the ring would be early, so the table waits for it unless it is asked."""
    if not _is_between_rounds(state):
        return None
    if state.card_asked:
        return CardWanted.NOW
    return None if chips_on_the_ring(state) else CardWanted.SOON


def chips_on_the_ring(state: State) -> bool:
    """Nobody waits for a player who has left, nor for a chip on the centre."""
    spots = (*state.lying.values(), *state.touching)
    return any(spot.pad != CENTRE and SEAT_OF[spot.piece] in state.seated for spot in spots)


def next_card(state: State, pieces: Iterable[Piece], at_us: int) -> Dealt | Command:
    """One that was dealt and never scored has been seen, so it comes last. With none left, the game ends."""
    deck = sorted(worth_playing(pieces, state.rules.traits), key=lambda card: card.id)
    random.Random(f"{state.rules.seed} deck").shuffle(deck)
    left = [card for card in deck if not state.is_scored(card.id)]
    if not left:
        return Command(at_us, "end-game")
    card = min(left, key=lambda card: card.id in state.dealt)
    return Dealt(at_us, card.id, answers=card.answers)


def open_round(state: State, dealt: Dealt) -> Iterator[Outcome]:
    """The card lies nowhere, so a tagged one that is put down anyway acts as the next card always does."""
    if _is_between_rounds(state) and not state.is_scored(dealt.piece):
        state.dealt += (dealt.piece,)
        centre.forget_waiting(state)
        animal = Animal.with_answers(dealt.piece, dealt.answers or Answers(), state.rules.traits)
        yield from centre.open_round(state, animal, Span.exactly(dealt.at_us), dealt.naming_us)


def ask(state: State, _: Command) -> tuple[Outcome, ...]:
    """The command `deal`. In a round it does nothing, since two children may tap at once."""
    if not state.rules.table_deals:
        raise refused("not-dealing")
    state.card_asked = _is_between_rounds(state)
    return ()


def takes_press(state: State, at_us: int) -> bool:
    """Whether a press of the button is about the next card, and so ends no round."""
    if not state.rules.table_deals:
        return False
    if round := state.round:
        just_dealt = round.is_dealt and at_us < round.start.by_us + LATE_PRESS_US
        return just_dealt and not round.claims
    if not state.scored or at_us >= state.scored[-1].at_us + LATE_PRESS_US:
        state.card_asked = _is_between_rounds(state)
    return True


def forget_asking(state: State) -> None:
    """A request for a card does not outlast a round, a parent's pause or the game."""
    state.card_asked &= _is_between_rounds(state)


def _is_between_rounds(state: State) -> bool:
    return state.rules.table_deals and not (state.round or state.finished or state.waits_for_parent)
