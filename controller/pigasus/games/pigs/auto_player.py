"""On screen, clears up between rounds of Pigs and plays the computer's seats."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.auto_player import AutoCommand, AutoMove, AutoPlayer
from pigasus.games.kit.reaction import reaction_us
from pigasus.games.pigs import centre, dealing
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.state import Round, State
from pigasus.games.seating import Seating
from pigasus.pieces import Piece
from pigasus.pieces.chips import SEAT_OF

SECOND_US = 1_000_000
FIRST_ANIMAL_US = 4 * SECOND_US
SHOW_SCORING_US = 20 * SECOND_US
CLEAR_AFTER_US = SECOND_US
AHEAD_US = 100_000
"""A hand this near its card is past stopping, which is how close races come about."""
SETTLE_US = 700_000
"""The table needs this long to have told the game what a hand did."""

# A computer plays like a child of eight or nine: quick with the obvious, and wrong now and then.
_FIRST_CHIP_S, _NEXT_CHIP_S, _TAKE_BACK_S, _LOOK_S = 3.4, 2.3, 1.3, 0.7
_KNOWS_RIGHT, _KNOWS_SURPRISE, _FALLS_FOR_SURPRISE, _SLIPS = 0.8, 0.35, 0.3, 0.02


@dataclass(slots=True)
class _Plan:
    """What one computer player means to do in this round."""

    chance: random.Random
    guesses: list[str]
    next_us: int
    aim: str | None = None
    """The card that it is reaching for. It no longer looks whether that is free."""


class PigsAutoPlayer(AutoPlayer[State]):
    """Shuffles the animals by the game's seed, and turns one when it is the computer's turn."""

    def __init__(self, seating: Seating, pieces: Sequence[Piece]) -> None:
        super().__init__(pieces)
        self._seed = seating.seed
        self._computers = seating.computers
        self._deck = sorted(piece.id for piece in pieces if piece.kind == "card")
        random.Random(f"{self._seed} deck").shuffle(self._deck)
        self._worth: set[str] | None = None
        """The cards that have something to find. A large deck is searched only once."""
        self._scene: object = None
        self._since_us = self._turned_us = 0
        self._plans: dict[str, _Plan] = {}
        self._leftovers: dict[str, str] = {}

    def delay(self, by_us: int) -> None:
        self._since_us += by_us
        self._turned_us += by_us
        for plan in self._plans.values():
            plan.next_us += by_us

    def tray(self, state: State, seat: str) -> Sequence[str]:
        if seat not in state.seated:
            return []
        return [chip for chip, owner in SEAT_OF.items() if owner == seat][: state.rules.seats[seat].chips]

    def supply(self, state: State) -> Sequence[str]:
        if self._worth is None:
            cards = () if state.rules.table_deals else dealing.worth_playing(self._pieces, state.rules.traits)
            self._worth = {card.id for card in cards}
        gone = {each.animal.id for each in (*state.scored, state.round) if each}
        return [id for id in self._deck if id in self._worth and id not in gone]

    def moves(self, state: State, lying: Mapping[str, str], now_us: int) -> Sequence[AutoMove | AutoCommand]:
        round = state.round
        scene = (len(state.scored), state.tie_break, round and (round.animal.id, round.start, round.reopened))
        if scene != self._scene:
            self._begin(state, lying, now_us)
            self._scene = scene
        moves: list[AutoMove | AutoCommand] = list(self._clear(state, lying, now_us))
        if round is None:
            moves += self._turn_animal(state, lying, now_us)
        elif not (round.reopened or round.interrupted or centre.newcomers(state)):
            for seat, plan in self._plans.items():
                if seat in state.playing and plan.next_us <= now_us + AHEAD_US:
                    moves += self._play(state, round, seat, plan, lying, max(now_us, plan.next_us))
        return moves

    def _begin(self, state: State, lying: Mapping[str, str], now_us: int) -> None:
        self._since_us, self._plans = now_us, {}
        if (round := state.round) is None:
            self._leftovers = {id: pad for id, pad in lying.items() if id in SEAT_OF or state.is_scored(id)}
            return
        if round.animal.id in self._deck:
            # If this round is given up for another animal, that is not this one again.
            self._deck.remove(round.animal.id)
            self._deck.append(round.animal.id)
        if state.scored and state.scored[-1].at_us == round.start.by_us:
            # This animal ended the last round, so there was no pause in which to clear up.
            self._leftovers = {id: spot.pad for id, spot in state.lying.items()}
        self._leftovers = {
            id: pad
            for id, pad in lying.items()
            if (self._leftovers.get(id) == pad or (id not in SEAT_OF and pad == CENTRE))
            and id != round.animal.id
            and not round.claim_of(id)
        }
        for seat in state.playing:
            if seat in self._computers:
                chance = random.Random(f"{self._seed} {state.number} {round.animal.id} {seat}")
                begins_us = max(now_us, round.start.by_us + state.wait_us(seat))
                # Whoever sits out a head start has had time to think.
                median_s = (
                    _LOOK_S if state.wait_us(seat) > _FIRST_CHIP_S * SECOND_US else _FIRST_CHIP_S - _LOOK_S
                )
                guesses = self._guesses(round, state.rules.traits, chance)
                self._plans[seat] = _Plan(chance, guesses, begins_us + reaction_us(chance, median_s))
        plans = list(self._plans.values())
        if len(plans) == len(state.playing) and not any(plan.guesses for plan in plans):
            # A round waits for its first chip, and no person is there to put one down.
            for plan in plans:
                plan.guesses = [trait for trait in round.animal.traits if trait in state.rules.traits][:1]

    def _guesses(self, round: Round, traits: Sequence[str], chance: random.Random) -> list[str]:
        right, surprising = round.animal.traits, round.animal.why
        # The same traits leap to everybody's eye, so hands meet on them.
        eye = random.Random(f"{self._seed} {round.animal.id}")
        ranked = []
        for trait in traits:
            if trait in right:
                odds = _KNOWS_SURPRISE if trait in surprising else _KNOWS_RIGHT
            else:
                odds = _FALLS_FOR_SURPRISE if trait in surprising else _SLIPS
            rank = eye.random() + chance.random() / 2
            if chance.random() < odds:
                ranked.append((rank, trait))
        return [trait for _, trait in sorted(ranked)]

    def _clear(self, state: State, lying: Mapping[str, str], now_us: int) -> Iterator[AutoMove]:
        if state.round or now_us >= self._since_us + CLEAR_AFTER_US:
            yield from (
                AutoMove(now_us, id, None) for id, pad in self._leftovers.items() if lying.get(id) == pad
            )
            self._leftovers = {}

    def _turn_animal(self, state: State, lying: Mapping[str, str], now_us: int) -> Iterator[AutoMove]:
        wait_us = SHOW_SCORING_US if state.scored and not state.tie_break else FIRST_ANIMAL_US
        if state.finished or state.turner not in self._computers:
            return
        if self.listening or now_us < max(self._since_us + wait_us, self._turned_us):
            return
        self._turned_us = now_us + FIRST_ANIMAL_US
        supply = self.supply(state)
        if stuck := [id for id in supply if lying.get(id) == CENTRE]:
            # It has lain there since before an undo, or on another; a person's fresh card is left alone.
            yield from (AutoMove(now_us, id, None) for id in stuck if id in state.centre)
        elif supply:
            yield AutoMove(now_us, supply[0], CENTRE)

    def _play(
        self, state: State, round: Round, seat: str, plan: _Plan, lying: Mapping[str, str], at_us: int
    ) -> Iterator[AutoMove | AutoCommand]:
        chips = self.tray(state, seat)
        free = [chip for chip in chips if chip not in lying and not _holds(round, chip)]
        if plan.aim and free:
            yield AutoMove(at_us, free[0], plan.aim)
            plan.aim = None
            plan.next_us = at_us + SETTLE_US + reaction_us(plan.chance, _NEXT_CHIP_S - 2 * _LOOK_S)
        elif lost := [
            chip for chip in chips if chip in lying and chip in state.lying and not _holds(round, chip)
        ]:
            yield AutoMove(at_us, lost[0], None)
            plan.next_us = at_us + SETTLE_US + reaction_us(plan.chance, _TAKE_BACK_S - _LOOK_S)
        else:
            taken = {claim.trait for claim in round.claims if claim.holds}
            plan.guesses = [trait for trait in plan.guesses if trait not in taken]
            if free and plan.guesses and state.chips_left(seat) > 0 and round.turn in (None, seat):
                plan.aim = plan.guesses.pop(0)
            elif free and round.turn == seat and not round.held:
                # Nobody has played yet, so it tries its luck.
                plan.aim = plan.chance.choice(state.rules.traits)
            elif round.turn == seat:
                yield AutoCommand(at_us, "pass")
                at_us += SETTLE_US
            plan.next_us = at_us + reaction_us(plan.chance, _LOOK_S)


def _holds(round: Round, chip: str) -> bool:
    claim = round.claim_of(chip)
    return claim is not None and claim.holds
