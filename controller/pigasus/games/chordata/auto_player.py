"""On screen, deals the cards of Chordata, slides them off the pads, and plays the computer's seats."""

import random
from collections.abc import Mapping, Sequence

from pigasus.games.auto_player import AutoMove, AutoPlayer
from pigasus.games.chordata import computer, rules
from pigasus.games.chordata.layout import HAND, SEATS
from pigasus.games.chordata.state import Recount, State, dealt
from pigasus.games.seating import Seating
from pigasus.games.settings import REST
from pigasus.pieces import Piece

THINK_US = 2_600_000
AFTER_UNDO_US = 10_000_000
"""Long enough for a parent to take back the move before the computer's too."""
ON_PAD_US = 500_000
"""How much longer than it takes to rest a card stays on its pad."""


def hands(state: State, seed: int) -> dict[str, list[str]]:
    """Dealt from the seed and played through anew, so that they come back after an undo or a restart."""
    at = dealt(state.situation.rules)
    deck = at.rules.cards
    random.Random(f"{seed} deal").shuffle(deck)
    held = {seat: [deck.pop() for _ in range(HAND)] for seat in SEATS}
    for act in state.acts:
        if not isinstance(act, Recount) and act.piece not in at.played:
            # A script or a parent may play a card that was dealt elsewhere.
            next(pile for pile in (*held.values(), deck) if act.piece in pile).remove(act.piece)
        at = rules.after(at, act)
        for seat, hand in held.items():
            while len(hand) > at.hands[seat]:
                deck.append(hand.pop())
        for seat, hand in held.items():
            hand += [deck.pop() for _ in range(at.hands[seat] - len(hand))]
    return held


class ChordataAutoPlayer(AutoPlayer[State]):
    """The only part of the table that knows the players' hands."""

    def __init__(self, seating: Seating, pieces: Sequence[Piece]) -> None:
        super().__init__(pieces)
        self._seed = seating.seed
        self._computers = seating.computers
        self._stay_us = int(REST.value(seating)) * 1000 + ON_PAD_US
        self._put_us: dict[tuple[str, str], int] = {}
        self._acts: Sequence[object] | None = None
        self._think_until_us = 0

    def delay(self, by_us: int) -> None:
        self._think_until_us += by_us

    def tray(self, state: State, seat: str) -> Sequence[str]:
        at = state.situation
        if at.finished:
            return []
        if at.choosing and at.turn == seat:
            return rules.takeable(at)
        return ([at.stolen[seat]] if seat in at.stolen else []) + hands(state, self._seed)[seat]

    def moves(self, state: State, lying: Mapping[str, str], now_us: int) -> Sequence[AutoMove]:
        self._put_us = {place: self._put_us.get(place, now_us) for place in lying.items()}
        done = [place for place, put_us in self._put_us.items() if now_us >= put_us + self._stay_us]
        for place in done:
            del self._put_us[place]
        moves = [AutoMove(now_us, piece, None) for piece, _ in done]

        at = state.situation
        if state.acts is not self._acts:
            undone = len(state.acts) < len(self._acts or ())
            self._acts, self._think_until_us = state.acts, now_us + (AFTER_UNDO_US if undone else THINK_US)
        if at.turn in self._computers and not at.finished and not lying and now_us >= self._think_until_us:
            self._think_until_us = now_us + self._stay_us + THINK_US
            chance = random.Random(f"{self._seed} {len(state.acts)}")
            play = computer.choose(at, hands(state, self._seed)[at.turn], chance)
            moves.append(AutoMove(now_us, play.piece, play.pad))
        return moves
