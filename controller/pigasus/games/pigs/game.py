"""Pigs, as the rest of Pigasus sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from pigasus.games.base import Game, Lesson, Standing
from pigasus.games.dealing import CardWanted
from pigasus.games.events import Command, Deadline, Doubt, Event
from pigasus.games.kit.race_report import PastRace
from pigasus.games.needs import Need
from pigasus.games.occasion import Occasion
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import choosing, commands, dealing, layout, rules, scoring, step
from pigasus.games.pigs.auto_player import PigsAutoPlayer
from pigasus.games.pigs.lessons import lessons
from pigasus.games.pigs.refusals import refusing_in
from pigasus.games.pigs.result import PigsResult, races, result
from pigasus.games.pigs.show.narrator import PigsNarrator
from pigasus.games.pigs.state import State
from pigasus.games.pigs.topic_words import words_for
from pigasus.games.pigs.view import PigsView, view
from pigasus.games.seating import Seating
from pigasus.pieces import Card, Deck, Piece
from pigasus.pieces.animals import ANIMALS, TRAIT_CARDS
from pigasus.pieces.chips import CHIPS, SEATS
from pigasus.pieces.topics import BUILT_IN
from pigasus.words import Json, tr


class Pigs(Game[State]):
    """Players race to put their chips on the traits of the animal on the centre. See docs/pigs.md."""

    id = "pigs"
    names = tr("Can pigs fly?")
    state_type = State
    seats = SEATS
    pads = layout.pads(ANIMALS)
    piece_sets = (CHIPS, ANIMALS, TRAIT_CARDS)
    topics = BUILT_IN
    deck: Deck = ANIMALS
    settings = rules.SETTINGS
    commands = commands.specs([trait.id for trait in ANIMALS.traits])
    fewest_players = 1
    button = "ask-to-end"
    computer_plays = True
    narrator = PigsNarrator

    @property
    def fewest_readers(self) -> int:
        """The centre and five traits, or all those of a smaller topic."""
        return 1 + min(choosing.FEWEST_TRAITS, len(self.deck.traits))

    def on(self, deck: Deck, cards: Sequence[Card] | None = None, traits: Sequence[str] = ()) -> Self:
        game = super().on(deck, cards, traits)
        game.pads, game.piece_sets = layout.pads(deck, traits), (CHIPS, deck, deck.trait_cards)
        game.commands = commands.specs([trait.id for trait in game.traits])
        return game

    def layout(self, places: int) -> list[str | None]:
        return layout.spread(self.deck, places)

    @property
    def layout_id(self) -> str:
        return self.id if self.deck is ANIMALS else f"{self.id}.{self.deck.id}"

    def needs(self, seating: Seating, pieces: Sequence[Piece]) -> Sequence[Need]:
        chosen, cards = (
            rules.rules_of(seating),
            dealing.worth_playing(pieces, [pad.id for pad in self.traits]),
        )
        chips = super().needs(seating, pieces)
        return [
            *(replace(need, fewest=chosen.seats[str(need.seat)].chips) for need in chips),
            *dealing.cards_needed(self.deck.names, cards, chosen),
        ]

    def prepared(self, seating: Seating, occasion: Occasion) -> Seating:
        return choosing.with_traits_that_fit(seating, [each.id for each in self.traits], self.cards, occasion)

    def start(self, seating: Seating) -> State:
        return State(replace(rules.rules_of(seating), traits=tuple(trait.id for trait in self.traits)))

    def step(self, state: State, event: Event) -> tuple[State, Sequence[Outcome]]:
        with refusing_in(words_for(self.deck)):
            return step.step(state, event)

    def deadline_us(self, state: State) -> int | None:
        return step.deadline_us(state)

    def card_wanted(self, state: State) -> CardWanted | None:
        return dealing.wanted(state)

    def next_card(self, state: State, at_us: int) -> Event:
        return dealing.next_card(state, self.pieces(), at_us)

    def doubts(self, state: State, event: Command | Deadline) -> Sequence[Doubt]:
        return step.doubts(state, event)

    def in_round(self, state: State) -> bool:
        # A round's clock starts when its animal is first seen, which is before the round is known.
        touched = any(each.pad == layout.CENTRE for each in state.touching)
        waiting = any(each.span for each in state.centre.values())
        return not state.finished and (state.round is not None or touched or waiting)

    def moment(self, state: State) -> str:
        round = f"{state.round.start.by_us}.{state.round.turns}" if state.round else "none"
        return f"{len(state.scored)}.{len(state.corrections)}.{state.finished:d}.{round}"

    def check_move(self, state: State, seat: str | None, piece: str, pad: str) -> None:
        with refusing_in(words_for(self.deck)):
            step.check_move(state, seat, piece, pad)

    def open_cards(self, state: State) -> Sequence[str]:
        return [state.round.animal.id] if state.round else []

    def standing(self, state: State) -> Standing:
        winners = scoring.winners(state)
        return Standing(state.pigs, state.finished, winners, len(state.scored), scoring.table_won(state))

    def lessons(self, state: State) -> Sequence[Lesson]:
        return list(lessons(state))

    def holders(self, state: State) -> Mapping[str, str]:
        """Between rounds, those of the round that was scored last."""
        claims = state.round.claims if state.round else state.scored[-1].claims if state.scored else ()
        return {claim.trait: claim.seat for claim in claims if claim.holds}

    def races(self, outcomes: Sequence[Json]) -> Sequence[PastRace]:
        return races(outcomes)

    def result(self, state: State) -> PigsResult:
        return result(state)

    def view(self, state: State) -> PigsView:
        return view(state, self.deck.cards)

    def auto_player(self, seating: Seating, pieces: Sequence[Piece]) -> PigsAutoPlayer:
        return PigsAutoPlayer(seating, pieces)
