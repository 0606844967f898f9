"""On screen, clears the pads after each question and answers for the computer's seats."""

import random
from collections.abc import Iterator, Mapping, Sequence

from pigasus.games.auto_player import AutoMove, AutoPlayer
from pigasus.games.kit.reaction import reaction_us
from pigasus.games.quiz.state import State
from pigasus.pieces import Piece

CLEAR_AFTER_US = 2_000_000
"""Where the table does not wait for its scoring, the chips still lie for this long."""

# A computer leaves a small child time to hear the question and to think, and is wrong now and then.
_THINKS_S, _FOLLOWS_S = 7.0, 1.2
_KNOWS, _KNOWS_SURPRISE = 0.8, 0.5


class QuizAutoPlayer(AutoPlayer[State]):
    """Each player gets one chip."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        super().__init__(pieces)
        self._scene: object = None
        self._since_us = 0
        self._hurried_us: int | None = None
        """When the first chip came."""

    def delay(self, by_us: int) -> None:
        self._since_us += by_us
        self._hurried_us = None

    def tray(self, state: State, seat: str) -> Sequence[str]:
        return super().tray(state, seat)[:1]

    def moves(self, state: State, lying: Mapping[str, str], now_us: int) -> Sequence[AutoMove]:
        if (scene := (len(state.scored), state.opened)) != self._scene:
            self._scene, self._since_us, self._hurried_us = scene, now_us, None
            # A chip that lay there before the question or a restart is no answer, and must be put anew.
            waiting = state.seating.computers - state.chips.keys() if state.opened else ()
            if left := [chip for seat in sorted(waiting) for chip in self.tray(state, seat) if chip in lying]:
                return [AutoMove(now_us, chip, None) for chip in left]
        if state.opened:
            return list(self._answer(state, lying, now_us))
        if self.listening or now_us < self._since_us + CLEAR_AFTER_US:
            return ()
        return [AutoMove(now_us, chip, None) for chip in lying]

    def _answer(self, state: State, lying: Mapping[str, str], now_us: int) -> Iterator[AutoMove]:
        if state.chips and self._hurried_us is None:
            self._hurried_us = now_us
        if (question := state.question) is None:
            return
        for seat in sorted(state.seating.computers - state.chips.keys()):
            chance = random.Random(f"{state.seating.seed} {len(state.scored)} {seat}")
            thinks_us, follows_us = reaction_us(chance, _THINKS_S), reaction_us(chance, _FOLLOWS_S)
            follows = self._hurried_us is not None and now_us >= self._hurried_us + follows_us
            if follows or now_us >= self._since_us + thinks_us:
                knows = chance.random() < (_KNOWS_SURPRISE if question.trait in state.answers.why else _KNOWS)
                answer = "yes" if (question.trait in state.answers.traits) == knows else "no"
                yield from (AutoMove(now_us, id, answer) for id in self.tray(state, seat) if id not in lying)
